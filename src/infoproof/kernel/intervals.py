"""Bounds on a form over a box, wherever it is defined. Ends are exact rationals, rounded outwards, or infinite."""

from collections.abc import Callable, Mapping
from fractions import Fraction
from math import inf
from typing import TypeAlias

from flint import arb, ctx, fmpq

from infoproof.kernel import numeric
from infoproof.kernel.forms import Atom, Exponent, Form, fraction
from infoproof.kernel.signs import Signs

End: TypeAlias = Fraction | float
Interval: TypeAlias = tuple[End, End]

EVERYTHING: Interval = (-inf, inf)
BITS = 80
# Beyond this, ends are widened to 0 or infinity, so that their digits stay few.
LARGEST = 1 << 4096
LARGEST_EXPONENT = 2000


def signs_in(interval: Interval) -> Signs:
    low, high = interval
    return frozenset(sign for sign, occurs in ((-1, low < 0), (0, low <= 0 <= high), (1, high > 0)) if occurs)


def enclosure(form: Form, box: Mapping[Atom, Interval]) -> Interval:
    known = dict(box)
    low: End = Fraction(0)
    high: End = Fraction(0)
    for monomial, value in form.terms.items():
        term: Interval = (fraction(value), fraction(value))
        for atom, exponent in monomial:
            if atom not in known:
                known[atom] = _atom_enclosure(atom, known)
            term = _times(term, _power(known[atom], exponent))
        low = -inf if -inf in (low, term[0]) else low + term[0]
        high = inf if inf in (high, term[1]) else high + term[1]
    return low, high


def _atom_enclosure(atom: Atom, box: Mapping[Atom, Interval]) -> Interval:
    if atom.closed and atom.kind != "base":
        return _around(numeric.ball(Form.of(atom), BITS))
    if atom.kind in ("variable", "sum"):
        return EVERYTHING
    low, high = inside = enclosure(atom.argument, box)
    match atom.kind:
        case "ln":
            return _increasing(arb.log, _magnitude(inside), -inf)
        case "exp":
            lowest = -inf if low < -LARGEST_EXPONENT else min(low, Fraction(LARGEST_EXPONENT))
            highest = inf if high > LARGEST_EXPONENT else max(high, Fraction(-LARGEST_EXPONENT))
            return _increasing(arb.exp, (lowest, highest), Fraction(0), start=-inf)
        case "abs":
            return _magnitude(inside)
        case "floor":
            return low if low == -inf else low - 1, high
    return inside


def _around(value: arb) -> Interval:
    with ctx.workprec(BITS):
        if not abs(value) < LARGEST:
            return EVERYTHING
        if not value.is_zero() and abs(value) * LARGEST < 1:
            return Fraction(-1, LARGEST), Fraction(1, LARGEST)
        (low, shift), (high, other) = value.lower().man_exp(), value.upper().man_exp()
    return int(low) * Fraction(2) ** int(shift), int(high) * Fraction(2) ** int(other)


def _increasing(function: Callable[[arb], arb], interval: Interval, least: End, start: End = Fraction(0)) -> Interval:
    """The image under a function that rises from `least` at `start` to infinity."""

    def image(end: End) -> Interval:
        if isinstance(end, float) or end == start:
            return (least, Fraction(0) if least == -inf else least) if end == start else (Fraction(0), inf)
        with ctx.workprec(BITS):
            return _around(function(arb(fmpq(end.numerator, end.denominator))))

    return max(least, image(interval[0])[0]), image(interval[1])[1]


def _magnitude(interval: Interval) -> Interval:
    low, high = interval
    return max(Fraction(0), low, -high), max(-low, high)


def _times(left: Interval, right: Interval) -> Interval:
    def times(a: End, b: End) -> End:
        if a == 0 or b == 0:
            return Fraction(0)
        return (inf if (a > 0) == (b > 0) else -inf) if isinstance(a, float) or isinstance(b, float) else a * b

    corners = [times(a, b) for a in left for b in right]
    return min(corners), max(corners)


def _power(interval: Interval, exponent: Exponent) -> Interval:
    if exponent == 1:
        return interval
    if exponent < 0:
        low, high = _power(interval, -exponent)
        if low < 0 < high or low == high == 0:
            return EVERYTHING
        return _inverse(high, -inf), _inverse(low, inf)
    order = fmpq(exponent.numerator, exponent.denominator)
    if exponent.denominator > 1 or exponent % 2 == 0 or interval[0] >= 0:
        return _increasing(lambda x: x ** arb(order), _magnitude(interval), Fraction(0))
    low, high = _power(_magnitude(interval), exponent)
    return -high, -low if interval[1] <= 0 else high


def _inverse(end: End, at_zero: End) -> End:
    return at_zero if end == 0 else Fraction(0) if isinstance(end, float) else 1 / end
