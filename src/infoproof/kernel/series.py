"""Asymptotic series as t falls to 0, with a rigorous order of the remainder.

A scale is a positive function of t, kept as its logarithm: a sum of multiples of functions that grow without bound,
the fastest first. Each of those is a scale again or, to end the descent, the integer k for the k-fold logarithm of
1/t. So t^a is ((1, -a),), ln(1/t) is ((2, 1),), and exp(-1/t) is ((the scale of 1/t, -1),). Of two scales, either they
are equal or one is negligible beside the other, as the sign of the first coefficient of their quotient tells.

Coefficients do not depend on t, but may hold parameters. Everything here is true for each fixed value of those.
"""

from collections.abc import Callable, Iterable
from dataclasses import dataclass
from fractions import Fraction
from functools import cmp_to_key
from math import factorial, prod
from typing import TypeAlias, TypeVar

from infoproof.kernel.failures import Undecided
from infoproof.kernel.forms import ONE, ZERO, Form
from infoproof.kernel.functions import Sign, exp, ln, power

Scale: TypeAlias = tuple[tuple["int | Scale", Form], ...]
Key = TypeVar("Key", bound="int | Scale")

UNIT: Scale = ()
MAX_COMPARISONS = 200_000


class TooShort(Undecided):
    """The terms that were kept have cancelled. A longer series may tell."""


@dataclass(frozen=True, slots=True)
class Series:
    """The sum of the terms, largest scale first, plus O(error). A coefficient may turn out to be 0."""

    terms: tuple[tuple[Scale, Form], ...]
    error: Scale | None = None

    @property
    def bound(self) -> Scale | None:
        """The whole series is O(bound). None is for an exact 0."""
        return self.terms[0][0] if self.terms else self.error


def constant(value: Form) -> Series:
    return Series(() if value == ZERO else ((UNIT, value),))


VARIABLE = Series(((((1, -ONE),), ONE),))


def _as_scale(key: int | Scale) -> Scale:
    return ((key + 1, ONE),) if isinstance(key, int) else key


class Calculus:
    """Arithmetic on series of at most `length` terms. `sign` decides the sign of a coefficient, or raises."""

    def __init__(self, sign: Sign, length: int) -> None:
        self._sign, self.length, self._comparisons = sign, length, 0
        self._orders: dict[tuple[int | Scale, int | Scale], int] = {}

    # Scales

    def compare(self, first: int | Scale, second: int | Scale) -> int:
        """1 if the second is negligible beside the first, -1 for the reverse, and 0 if they are one function."""
        self._comparisons += 1
        if self._comparisons > MAX_COMPARISONS:
            raise Undecided("the expansion of the limit is too long")
        if isinstance(first, int) and isinstance(second, int):
            return (first < second) - (first > second)
        if (first, second) not in self._orders:
            quotient = self._collect((*_as_scale(first), *((key, -weight) for key, weight in _as_scale(second))))
            self._orders[first, second] = next((sign for _, weight in quotient if (sign := self._sign(weight))), 0)
        return self._orders[first, second]

    def _collect(self, pairs: Iterable[tuple[Key, Form]]) -> tuple[tuple[Key, Form], ...]:
        """Add up the weights of equal keys, and put the largest key first."""
        collected: list[tuple[Key, Form]] = []
        rank = cmp_to_key(self.compare)
        for key, weight in sorted(pairs, key=lambda pair: rank(pair[0]), reverse=True):
            if collected and self.compare(collected[-1][0], key) == 0:
                weight += collected.pop()[1]
            collected.append((key, weight))
        return tuple((key, weight) for key, weight in collected if weight != ZERO)

    def _times(self, first: Scale | None, second: Scale | None) -> Scale | None:
        return None if first is None or second is None else self._collect((*first, *second))

    def _raised(self, scale: Scale, exponent: Fraction) -> Scale:
        return self._collect((key, weight * exponent) for key, weight in scale)

    # Series

    def _series(self, terms: Iterable[tuple[Scale, Form]], errors: Iterable[Scale | None]) -> Series:
        """A term that is not kept goes into the error."""
        collected = self._collect(terms)
        bounds = [error for error in errors if error is not None] + [scale for scale, _ in collected[self.length :][:1]]
        if not bounds:
            return Series(collected)
        error = max(bounds, key=cmp_to_key(self.compare))
        return Series(tuple(term for term in collected[: self.length] if self.compare(term[0], error) > 0), error)

    def add(self, parts: Iterable[Series]) -> Series:
        parts = list(parts)
        return self._series((term for part in parts for term in part.terms), (part.error for part in parts))

    def multiply(self, first: Series, second: Series) -> Series:
        terms = ((self._collect((*a, *b)), x * y) for a, x in first.terms for b, y in second.terms)
        return self._series(terms, (self._times(first.bound, second.error), self._times(first.error, second.bound)))

    def leading(self, series: Series) -> tuple[int, Series]:
        """The sign for all small enough t, and the series from its first coefficient that is not 0."""
        for place, (_, weight) in enumerate(series.terms):
            if sign := self._sign(weight):
                return sign, Series(series.terms[place:], series.error)
        if series.error is not None:
            raise TooShort("the leading terms of the limit cancel")
        return 0, Series(())

    def growing(self, series: Series) -> Series:
        """The known terms that grow without bound. Unless they are all 0, they outgrow the rest and the error."""
        return Series(tuple(term for term in series.terms if self.compare(term[0], UNIT) > 0))

    def parts(self, series: Series) -> tuple[Series, Form, Series]:
        """The terms that grow, the constant, and a rest that tends to 0."""
        if series.error is not None and self.compare(series.error, UNIT) >= 0:
            raise TooShort("the leading terms of the limit cancel")
        level = next((weight for scale, weight in series.terms if self.compare(scale, UNIT) == 0), ZERO)
        small = tuple(term for term in series.terms if self.compare(term[0], UNIT) < 0)
        return self.growing(series), level, Series(small, series.error)

    def _factor(self, series: Series, *, positive: bool) -> tuple[Form, Scale, Series]:
        """The series as c * scale * (1 + small), where c is not 0 and `small` tends to 0."""
        sign, series = self.leading(series)
        if sign == 0 or (positive and sign < 0):
            raise Undecided("the function may be undefined near the point of the limit")
        (scale, weight), *rest = series.terms
        inverse = Series(((self._raised(scale, Fraction(-1)), ONE / weight),))
        return weight, scale, self.multiply(Series(tuple(rest), series.error), inverse)

    def _taylor(self, coefficient: Callable[[int], Fraction], small: Series) -> Series:
        """A function that is analytic at 0, of a series that tends to 0."""
        parts, raised = [], constant(ONE)
        for order in range(self.length):
            parts.append(self.multiply(constant(ONE * coefficient(order)), raised))
            raised = self.multiply(raised, small)
        return self.add([*parts, Series((), raised.bound)])

    def power(self, series: Series, exponent: Fraction) -> Series:
        if exponent.denominator == 1 and exponent > 0:
            if exponent == 1:
                return series
            half = self.power(series, Fraction(exponent // 2))
            square = self.multiply(half, half)
            return self.multiply(square, series) if exponent % 2 else square
        weight, scale, small = self._factor(series, positive=exponent.denominator != 1)
        binomial = self._taylor(lambda k: Fraction(prod(exponent - j for j in range(k)), factorial(k)), small)
        return self.multiply(Series(((self._raised(scale, exponent), power(weight, exponent, self._sign)),)), binomial)

    def ln(self, series: Series) -> Series:
        """The logarithm of the absolute value."""
        weight, scale, small = self._factor(series, positive=False)
        growth = Series(tuple((_as_scale(key), multiple) for key, multiple in scale))
        mercator = self._taylor(lambda k: Fraction((-1) ** (k + 1), k) if k else Fraction(0), small)
        return self.add([growth, constant(ln(weight)), mercator])

    def exp(self, series: Series) -> Series:
        large, level, small = self.parts(series)
        lead = Series(((large.terms, exp(level, self._sign)),))
        return self.multiply(lead, self._taylor(lambda k: Fraction(1, factorial(k)), small))
