"""Approximate extended reals, as floats or as balls. Their answers are guesses: the kernel has the last word."""

import math
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from fractions import Fraction
from typing import Any, TypeAlias

from flint import arb, fmpq

# A float or an arb, which have the same operators and infinities, or a list of them.
Approximate: TypeAlias = Any


class NoValue(Exception):
    """The term seems to be undefined at this point."""


@dataclass(frozen=True, slots=True)
class Arithmetic:
    """A sum that cancels to within `noise` of its largest part counts as 0."""

    rational: Callable[[Fraction], Approximate]
    log: Callable[[Approximate], Approximate]
    exp: Callable[[Approximate], Approximate]
    floor: Callable[[Approximate], Approximate]
    pi: Callable[[], Approximate]
    noise: Approximate
    zero: Approximate
    inf: Approximate

    def total(self, parts: Sequence[Approximate]) -> Approximate:
        found = sum(parts, self.zero)
        if abs(found) >= self.noise * max(map(abs, parts)):
            return found
        if self.inf in parts and -self.inf in parts:
            raise NoValue
        if not abs(found) < self.inf:
            raise FloatingPointError("all digits are lost")
        return self.zero

    def product(self, factors: Sequence[Approximate]) -> Approximate:
        return self.zero if 0 in factors else math.prod(factors)

    def quotient(self, above: Approximate, below: Approximate) -> Approximate:
        if below == 0 or (abs(below) == self.inf and abs(above) == self.inf):
            raise NoValue
        return above / below

    def ln(self, x: Approximate) -> Approximate:
        if x > 0:
            return self.zero if abs(x - 1) < self.noise else self.log(x)
        if x == 0:
            return -self.inf
        raise NoValue

    def power(self, base: Approximate, exponent: Approximate) -> Approximate:
        if (base == 0 and exponent < 0) or (base < 0 and self.round_down(exponent) != exponent):
            raise NoValue
        if base == 0:
            return self.zero if exponent > 0 else self.zero + 1
        return base**exponent

    def round_down(self, x: Approximate) -> Approximate:
        return x if abs(x) == self.inf else self.floor(x + self.noise * abs(x))


FLOATS = Arithmetic(float, math.log, math.exp, lambda x: float(math.floor(x)), lambda: math.pi, 1e-13, 0.0, math.inf)


def balls(bits: int) -> Arithmetic:
    """For use while flint works at that precision."""
    return Arithmetic(
        lambda x: arb(fmpq(x.numerator, x.denominator)),
        arb.log,
        arb.exp,
        arb.floor,
        arb.pi,
        arb(2) ** (-3 * bits // 4),
        arb(0),
        arb("inf"),
    )
