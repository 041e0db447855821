"""Forms back to terms, as a person would write them. This is for display: no verdict rests on it."""

from collections.abc import Callable, Mapping
from fractions import Fraction

from flint import fmpq

from infoproof.kernel import numeric
from infoproof.kernel.factoring import cancel
from infoproof.kernel.forms import ONE, Atom, Exponent, Form, Monomial, fraction, grouped, total
from infoproof.kernel.values import Family, Infinite, Label, Table, Value
from infoproof.terms import Call, Name, Number, Term, Vector, call, number

_LN_2 = Atom("ln", Form.of(2))
_LN_5 = Atom("ln", Form.of(5))
_LN_10 = Atom("base", Form.of(_LN_2) + Form.of(_LN_5))
_BASES = {_LN_2: "log2", _LN_10: "log10"}


def label_term(label: Label) -> Term:
    if isinstance(label, tuple):
        return Vector(tuple(map(label_term, label)))
    return Name(label) if isinstance(label, str) else number(label)


def to_term(value: Value) -> Term:
    """A term with this value in every unit: its logarithms are `ln`, `log2` and `log10`."""
    match value:
        case Infinite(sign):
            return Call("inf") if sign > 0 else call("neg", Call("inf"))
        case Table():
            labels = None if value.labels is None else tuple(map(label_term, value.labels))
            return Vector(tuple(map(to_term, value.entries)), labels)
        case Family():
            return Reflection().form(value.entry)
    return Reflection().form(value)


def signed_sum(parts: list[tuple[bool, Term]]) -> Term:
    """The sum of terms that are each marked as negative or not, with a positive one first if there is one."""
    first = next((part for part in parts if not part[0]), None)
    ordered = [first, *(part for part in parts if part is not first)] if first else parts
    terms = [call("neg", term) if negative else term for negative, term in ordered]
    return call("+", *terms) if len(terms) > 1 else terms[0] if terms else number(0)


def joined(factors: list[Term]) -> Term:
    return call("*", *factors) if len(factors) > 1 else factors[0] if factors else number(1)


def _is_denominator(atom: Atom, power: Exponent) -> bool:
    return atom.kind == "base" and power < 0 and len(atom.argument.terms) > 1 and atom != _LN_10


def tidied(form: Form) -> Form:
    """The form with what cancels in the coefficient of each logarithm cancelled, where that shortens it."""
    if not any(_is_denominator(*factor) for monomial in form.terms for factor in monomial):
        return form
    groups = grouped(form, lambda atom, _: atom.kind == "ln").items()
    shorter = total(Form({logs: fmpq(1)}) * min(rest, cancel(rest), key=_length) for logs, rest in groups)
    return min(shorter, cancel(form), key=_length)


def _length(form: Form) -> int:
    return len(form.key)


class Reflection:
    """`sign` gives the sign of a symbolic form where it is known, and `names` the terms of special atoms."""

    def __init__(
        self, sign: Callable[[Form], int | None] = lambda _: None, names: Mapping[str, Term] | None = None
    ) -> None:
        self.sign, self.names = sign, dict(names or {})

    def form(self, form: Form) -> Term:
        parts: list[tuple[bool, Term]] = []
        for below, above in grouped(tidied(form), _is_denominator).items():
            if below and len(above.terms) > 1:
                divisors = [self.power(atom, -power) for atom, power in below]
                parts.append((False, call("/", self.form(above), joined(divisors))))
            else:
                terms = (above * Form({below: fmpq(1)})).terms
                order = sorted(terms, key=lambda monomial: [(len(atom), atom, power) for atom, power in monomial])
                parts += [(terms[monomial] < 0, self.monomial(monomial, terms[monomial])) for monomial in order]
        return signed_sum(parts)

    def monomial(self, monomial: Monomial, value: fmpq) -> Term:
        """The monomial times the size of its coefficient, with logarithms last."""
        powers, size = dict(monomial), abs(fraction(value))
        logarithms: list[Term] = []
        for base, head in _BASES.items():
            inside = next((atom for atom, power in powers.items() if atom.kind == "ln" and power == 1), None)
            if inside is not None and powers.get(base) == -1:
                logarithms.append(call(head, self.magnitude(inside.argument)))
                del powers[inside], powers[base]
        ordered = sorted(powers.items(), key=lambda factor: (factor[0].kind == "ln", factor[0].kind != "variable"))
        above = [self.power(atom, power) for atom, power in ordered if power > 0 or atom.kind == "exp"]
        below = [self.power(atom, -power) for atom, power in ordered if power < 0 and atom.kind != "exp"]
        if not below:
            return joined([*([Number(size)] if size != 1 else []), *above, *logarithms])
        above = [*([number(size.numerator)] if size.numerator != 1 else []), *above, *logarithms]
        return call(
            "/", joined(above), joined([*([number(size.denominator)] if size.denominator != 1 else []), *below])
        )

    def power(self, atom: Atom, exponent: Exponent) -> Term:
        if atom.kind == "exp":
            inside = atom.argument * Form.of(exponent)
            if _LN_2 in atom.argument.atoms():
                return call("^", 2, self.form(inside / Form.of(_LN_2)))
            return Call("e") if inside == ONE else call("exp", self.form(inside))
        term = self.atom(atom)
        return (
            term if exponent == 1 else call("sqrt", term) if exponent == Fraction(1, 2) else call("^", term, exponent)
        )

    def magnitude(self, form: Form) -> Term:
        sign = numeric.sign(form) if form.closed else self.sign(form)
        return call("abs", self.form(form)) if sign is None else self.form(-form if sign < 0 else form)

    def atom(self, atom: Atom) -> Term:
        indices = [self.names.get(index, Name(index)) for index in atom.indices]
        match atom.kind:
            case "variable":
                name = self.names.get(atom.name, Name(atom.name))
                return call("index", name, *indices) if indices else name
            case "pi":
                return Call("pi")
            case "ln":
                return call("ln", self.magnitude(atom.argument))
            case "sum":
                return call("sum", self.form(atom.argument), *indices)
            case "abs" | "floor":
                return call(atom.kind, self.form(atom.argument))
        return self.form(atom.argument)
