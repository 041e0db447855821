"""Logarithms, exponentials and roots of forms, and the rebuilding of a form from its atoms."""

from collections.abc import Callable
from functools import lru_cache
from typing import TypeAlias, cast

from flint import fmpq, fmpz

from infoproof.kernel.factoring import factorize, primitive
from infoproof.kernel.forms import ONE, Atom, Exponent, Form, Monomial, fraction, product, total
from infoproof.kernel.integers import split_integer

Sign: TypeAlias = Callable[[Form], int]

# exp(c ln f) becomes a power of f only while that stays small enough to write down.
MAX_CANCELLED_EXPONENT = 10_000


def unwrapped(atom: Atom) -> Form:
    """The value of an atom as a form."""
    return atom.argument if atom.kind == "base" else Form({((atom, 1),): fmpq(1)})


def ln(form: Form) -> Form:
    """ln|form|, wherever the form is not zero. The absolute value is what lets every product split."""
    if (constant := form.constant) is not None:
        # The two are coprime, so they share no term.
        return Form(_ln_integer(abs(int(constant.p)), 1).terms | _ln_integer(int(constant.q), -1).terms)
    coefficient, factors = _factors(form)
    return total([ln(Form.of(coefficient)), *(_ln_atom(atom) * Form.of(exponent) for atom, exponent in factors)])


def _factors(form: Form) -> tuple[fmpq, tuple[tuple[Atom, Exponent], ...]]:
    if len(form.terms) != 1:
        return factorize(form)
    ((monomial, coefficient),) = form.terms.items()
    return coefficient, monomial


@lru_cache(maxsize=1 << 16)
def _ln_integer(number: int, sign: int) -> Form:
    if number == 0:
        raise ZeroDivisionError("the logarithm of zero is not a form")
    return Form({_ln_factor(base): fmpq(sign * power) for base, power in split_integer(number)})


@lru_cache(maxsize=1 << 16)
def _ln_factor(base: int) -> Monomial:
    return ((Atom("ln", Form.of(base)), 1),)


def _ln_atom(atom: Atom) -> Form:
    if atom.kind == "exp":
        return atom.argument
    if atom.kind == "abs" or (atom.kind == "base" and len(atom.argument.terms) == 1):
        return ln(atom.argument)
    if "ln" not in atom.memo:
        scale, inside = primitive(unwrapped(atom))
        atom.memo["ln"] = ln(Form.of(scale)) + Form.of(Atom("ln", inside))
    return cast(Form, atom.memo["ln"])


def exp(form: Form, sign: Sign) -> Form:
    powers: dict[Atom, Exponent] = {}
    result = ONE
    for monomial, value in form.terms.items():
        atom, exponent = monomial[0] if len(monomial) == 1 else (None, 0)
        if atom is None or atom.kind != "ln" or exponent != 1 or abs(value) > MAX_CANCELLED_EXPONENT:
            powers[Atom("exp", Form({monomial: fmpq(1)}))] = fraction(value)
        elif atom.argument.constant is not None:
            powers[Atom("base", atom.argument)] = fraction(value)
        else:
            result *= power(atom.argument * Form.of(sign(atom.argument)), fraction(value), sign)
    return result * product(powers)


def power(form: Form, exponent: Exponent, sign: Sign) -> Form:
    """A whole power of any form, or a fractional power of a positive one."""
    if exponent.denominator == 1:
        return form ** int(exponent)
    coefficient, factors = _factors(form)
    result = _root(abs(int(coefficient.p)), exponent) * _root(int(coefficient.q), -exponent)
    powers: dict[Atom, Exponent] = {}
    for atom, inner in factors:
        positive = Atom("base", -unwrapped(atom)) if sign(unwrapped(atom)) < 0 else atom
        powers[positive] = powers.get(positive, 0) + inner * exponent
    return result * product(powers)


def _root(number: int, exponent: Exponent) -> Form:
    if number == 0:
        raise ZeroDivisionError("a root needs a positive argument")
    powers: dict[Atom, Exponent] = {}
    for base, count in split_integer(number):
        degree = exponent.denominator
        if degree < base.bit_length() and (root := fmpz(base).root(degree)) ** degree == base:
            base, count = int(root), count * degree
        atom = Atom("base", Form.of(base))
        powers[atom] = powers.get(atom, 0) + count * exponent
    return product(powers)


def rebuild(form: Form, power_of: Callable[[Atom, Exponent], Form]) -> Form:
    """The form with each power of an atom replaced."""
    terms = []
    for monomial, value in form.terms.items():
        term = Form.of(value)
        for atom, exponent in monomial:
            term *= power_of(atom, exponent)
        terms.append(term)
    return total(terms)


def applied(atom: Atom, argument: Form, sign: Sign) -> Form:
    """The atom's function at another argument, where it is defined."""
    match atom.kind:
        case "ln":
            return ln(argument)
        case "exp":
            return exp(argument, sign)
        case "base" | "group":
            return argument
        case "floor" if argument.constant is not None:
            return Form.of(int(argument.constant.floor()))
    return Form.of(Atom(atom.kind, argument))
