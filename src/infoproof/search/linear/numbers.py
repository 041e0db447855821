"""Exact coefficients as the floats and integers that search computes with."""

from collections.abc import Iterable
from fractions import Fraction
from math import lcm

from infoproof.kernel.numeric import ball
from infoproof.kernel.shannon_linear import Exact, Key, Linear, plain

PRECISION = 256
DELICATE = 10**5


def rational(value: Exact) -> int | Fraction:
    """The value itself if it is rational, and otherwise a close fraction."""
    if isinstance(value, int | Fraction):
        return value
    mantissa, exponent = ball(value, PRECISION).mid().man_exp()
    return int(mantissa) * Fraction(2) ** int(exponent)


def quotient(top: Exact, bottom: Exact) -> Exact:
    return top if bottom == 1 else plain(Fraction(1) * top / bottom)


def largest(values: Iterable[Exact]) -> int | Fraction:
    """A scale for the values: the largest size, or 1 if all are 0."""
    return max((max(value, -value) for value in map(rational, values)), default=0) or 1


def floats(linear: Linear, scale: int | Fraction) -> dict[Key, float]:
    """Dividing comes first, so that numbers beyond the range of floats do no harm."""
    return {key: float(rational(value) / scale) for key, value in linear.items()}


def integers(linear: Linear) -> dict[int, int]:
    """A positive multiple of the joint entropies alone, with whole coefficients."""
    values = {key: rational(value) for key, value in linear.items() if isinstance(key, int)}
    common = lcm(*(value.denominator for value in values.values()))
    return {key: value.numerator * (common // value.denominator) for key, value in values.items()}


def is_delicate(linear: Linear) -> bool:
    """Whether the rational coefficients need more digits than a solver in floats is sure to respect."""
    values = [value for value in linear.values() if isinstance(value, int | Fraction)]
    return any(max(abs(value.numerator), value.denominator) > DELICATE for value in values)
