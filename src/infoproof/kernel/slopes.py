"""Derivatives of forms, for the rule that a function with a slope of one sign is monotone."""

from infoproof.kernel.failures import Undecided
from infoproof.kernel.forms import ONE, ZERO, Atom, Form, product, total
from infoproof.kernel.functions import unwrapped
from infoproof.kernel.knowledge import Fact
from infoproof.kernel.signs import NONZERO, POSITIVE
from infoproof.kernel.sums import with_atoms


def depends(atom: Atom, on: Atom) -> bool:
    """Sums are constants here, whatever is inside them."""
    return atom == on or (atom.kind != "sum" and any(depends(inner, on) for inner in atom.argument.atoms()))


def moved(form: Form, old: Atom, new: Atom) -> Form:
    """The form with a new variable in the place of an atom."""

    def replacement(atom: Atom) -> Atom:
        return new if atom == old else Atom(atom.kind, moved(atom.argument, old, new)) if depends(atom, old) else atom

    return with_atoms(form, replacement)


def guards(form: Form, by: Atom) -> list[Fact]:
    """The signs under which the form is smooth, innermost first."""
    found = []
    for monomial in sorted(form.terms):
        for atom, exponent in monomial:
            if depends(atom, by):
                found += guards(atom.argument, by) if atom != by else []
                if atom.kind == "ln":
                    found.append((atom.argument, NONZERO))
                if atom.kind != "exp" and (exponent < 0 or exponent.denominator > 1):
                    found.append((unwrapped(atom), POSITIVE if exponent.denominator > 1 else NONZERO))
    return list(dict.fromkeys(found))


def derivative(form: Form, by: Atom) -> Form:
    """The derivative, wherever the form's guards hold."""
    return total(
        product({**dict(monomial), atom: exponent - 1}, value) * exponent * _atom_derivative(atom, by)
        for monomial, value in form.terms.items()
        for atom, exponent in monomial
        if depends(atom, by)
    )


def _atom_derivative(atom: Atom, by: Atom) -> Form:
    if atom == by:
        return ONE
    inner = derivative(atom.argument, by)
    match atom.kind:
        case "ln":
            return inner / atom.argument if inner else ZERO
        case "exp":
            return inner * Form.of(atom)
        case "base" | "group":
            return inner
    raise Undecided(f"{atom.kind} has no derivative")
