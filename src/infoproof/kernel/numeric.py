"""Signs and digits of closed forms. Zero comes from algebra alone, and any other sign from balls alone."""

from collections.abc import Iterator
from typing import cast

from flint import arb, ctx, fmpq

from infoproof.kernel.factoring import is_zero
from infoproof.kernel.failures import Undecided
from infoproof.kernel.forms import ONE, Atom, Exponent, Form, total
from infoproof.kernel.functions import applied, ln, power, rebuild, unwrapped
from infoproof.kernel.integers import FACTORED_BITS, over_coprime_basis

FIRST_BITS = 64


def ball(form: Form, bits: int) -> arb:
    """A ball that holds the value of a closed form, worked out at the given precision."""
    with ctx.workprec(bits):
        result = arb(0)
        for monomial, value in form.terms.items():
            term = arb(value)
            for atom, exponent in monomial:
                factor = _atom_ball(atom, bits)
                term *= factor if exponent == 1 else factor ** arb(fmpq(exponent.numerator, exponent.denominator))
            result += term
        return result


def _atom_ball(atom: Atom, bits: int) -> arb:
    if bits not in atom.memo:
        if not atom.closed:
            raise Undecided(f"{atom.name or 'a sum'} has no value")
        inside = ball(atom.argument, bits)
        function = {
            "pi": lambda _: arb.pi(),
            "ln": lambda x: abs(x).log(),
            "exp": arb.exp,
            "abs": abs,
            "floor": arb.floor,
        }
        atom.memo[bits] = function[atom.kind](inside) if atom.kind in function else inside  # type: ignore[operator]
    return cast(arb, atom.memo[bits])


def precisions(form: Form, first: int = FIRST_BITS) -> Iterator[int]:
    """Rising precisions, up to one that suits the size of the form's own numbers."""
    yield first
    last = first + min((1 << 17) + 32 * len(form.key), max(1 << 11, (1 << 25) // max(1, len(form.terms))))
    while (first := 4 * first) <= last:
        yield first


def sign(form: Form) -> int:
    if (constant := form.constant) is not None:
        return 1 if constant > 0 else -1 if constant else 0
    for bits in precisions(form):
        value = ball(form, bits)
        if value > 0:
            return 1
        if value < 0:
            return -1
        if bits == FIRST_BITS and (is_zero(form) or is_zero(over_coprime_integers(form))):
            return 0
    raise Undecided("two numbers agree to thousands of digits, but no identity shows that they are equal")


def floor(form: Form) -> int:
    if (constant := form.constant) is not None:
        return int(constant.floor())
    for bits in precisions(form):
        value = ball(form, bits)
        with ctx.workprec(bits):
            if value.rad() < 0.25 and abs(value) < arb(2) ** (bits - 8):
                nearest = int(cast(int, (value.mid() + 0.5).mid().floor().unique_fmpz()))
                return nearest - (sign(form - Form.of(nearest)) < 0)
    raise Undecided("this number is too large to round")


def over_coprime_integers(form: Form) -> Form:
    """The same number, with the integers under its logarithms and roots made pairwise coprime."""
    integers = {atom: int(value.p) for atom in form.deep_atoms() if (value := _integer_inside(atom)) is not None}
    if all(number.bit_length() <= FACTORED_BITS for number in integers.values()):
        return form
    factors = over_coprime_basis(integers.values())

    def power_of(atom: Atom, exponent: Exponent) -> Form:
        if atom not in integers:
            inside = unwrapped(atom) if atom.kind == "pi" else applied(atom, rebuild(atom.argument, power_of), sign)
            return power(inside, exponent, sign)
        if atom.kind == "ln":
            return power(total(ln(Form.of(n)) * Form.of(k) for n, k in factors[integers[atom]]), exponent, sign)
        result = ONE
        for base, count in factors[integers[atom]]:
            result *= power(Form.of(base), count * exponent, sign)
        return result

    return rebuild(form, power_of)


def _integer_inside(atom: Atom) -> fmpq | None:
    value = atom.argument.constant
    return value if atom.kind in ("ln", "base") and value is not None and value > 0 and value.q == 1 else None
