"""Simple values, in the order in which a lecturer would reach for them."""

import math
from collections.abc import Callable, Iterator, Sequence
from fractions import Fraction
from functools import cache
from itertools import accumulate, chain, islice, pairwise

from infoproof.search.counterexamples.points import Value, normalised

_PLAINEST = "1/2 1 2 1/4 0 3/4 -1 3/2"
_PLAIN = "3 1/3 1/10 9/10 2/3 -1/2 4 10 -2 1/5 2/5 3/5 4/5 1/100 99/100 100 -10"
PLAINEST_REALS, PLAIN_REALS = (tuple(map(Fraction, text.split())) for text in (_PLAINEST, _PLAIN))

# Weights on an alphabet of any size above 1.
SHAPES: tuple[Callable[[int], list[int]], ...] = (
    lambda n: [1] * n,
    lambda n: [n - 1] + [1] * (n - 1),
    lambda n: [1] + [0] * (n - 1),
    lambda n: [1] * (n - 1) + [n - 1],
    lambda n: [1] * (n - 1) + [0],
    lambda n: [0] + [1] * (n - 1),
    lambda n: [0] * (n - 1) + [1],
    lambda n: [1] * (n // 2) + [0] * (n - n // 2),
    lambda n: [0] * (n // 2) + [1] * (n - n // 2),
    lambda n: [9 * (n - 1)] + [1] * (n - 1),
    lambda n: [n - 1] + [3] * (n - 1),
    lambda n: [2 ** max(0, min(n, 12) - 2 - k) for k in range(n)],
    lambda n: list(range(1, n + 1)),
)


def compositions(total: int, limits: Sequence[int]) -> Iterator[tuple[int, ...]]:
    """The ways to write a total as a sum of parts, each below its limit."""
    room = list(accumulate((limit - 1 for limit in reversed(limits)), initial=0))[::-1]
    pending: list[tuple[tuple[int, ...], int]] = [((), total)] if total <= room[0] else []
    while pending:
        parts, rest = pending.pop()
        if rest == 0:
            yield (*parts, *[0] * (len(limits) - len(parts)))
        else:
            options = range(max(0, rest - room[len(parts) + 1]), min(rest + 1, limits[len(parts)]))
            pending += [((*parts, part), rest - part) for part in reversed(options)]


def ranked(lengths: Sequence[int]) -> Iterator[tuple[int, ...]]:
    """Every way to pick a place in each of several lists, early places first."""
    for total in range(sum(lengths) - len(lengths) + 1):
        yield from compositions(total, lengths)


@cache
def laws(size: int) -> tuple[Value, ...]:
    if size == 1:
        return (normalised([1]),)
    if size == 2:
        pairs = ((1, 1), (1, 3), (3, 1), (1, 0), (0, 1), (1, 2), (2, 1), (1, 7), (9, 1), (2, 3), (1, 99), (51, 49))
        return tuple(map(normalised, pairs))
    totals = {3: (2, 3, 4, 5), 4: (2, 4)}.get(size, ())
    grid = (weights for total in totals for weights in compositions(total, [total + 1] * size))
    return tuple(dict.fromkeys(map(normalised, chain((shape(size) for shape in SHAPES), grid))))


@cache
def tables(size: int) -> tuple[Value, ...]:
    """Joint laws: independent and uniform, a copy, a noisy copy, and then any law on the cells."""
    diagonal = [int(row == column) for row in range(size) for column in range(size)]
    couplings = ([1] * len(diagonal), diagonal, [1 + 2 * cell for cell in diagonal])
    return tuple(dict.fromkeys((*map(normalised, couplings), *laws(size * size))))


@cache
def samples(size: int) -> tuple[Value, ...]:
    """Each one draws the last outcome, so that it tells the size of its alphabet."""
    each = list(range(size))
    draws = (each, [0, *each], each[-1:], [*each, *each[-1:] * 2], [0, *each[-1:]])
    return tuple(dict.fromkeys(Value(tuple(map(Fraction, drawn))) for drawn in draws))


def sequences(numbers: Sequence[Fraction], length: int) -> Iterator[Value]:
    """Constant ones, ones with a single odd entry, ramps, and laws."""
    steps = (Value((numbers[a],) * (length - 1) + (numbers[b],)) for a, b in ranked([len(numbers)] * 2))
    ramp = Value(tuple(map(Fraction, range(1, length + 1))))
    yield from islice(steps, 6)
    yield from (ramp, *laws(length)[:5])
    yield from (Value((number,) * length) for number in numbers)
    yield from islice(steps, 30)


def reals(constants: Sequence[Fraction]) -> list[Fraction]:
    """The usual numbers, then the problem's own constants and the simplest numbers around them."""
    ends = sorted({*constants, Fraction(0)})
    between = (_simplest_between(low, high) for low, high in pairwise(ends))
    beyond = (Fraction(math.floor(ends[-1]) + 1), Fraction(math.ceil(ends[0]) - 1), 2 * ends[-1], -ends[-1])
    return list(dict.fromkeys((*PLAINEST_REALS, *constants, *between, *beyond, *PLAIN_REALS)))


def _simplest_between(low: Fraction, high: Fraction) -> Fraction:
    middle = (low + high) / 2
    near = (middle.limit_denominator(4**power) for power in range(12))
    return next((x for x in near if low < x < high), middle)
