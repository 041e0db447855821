"""Counterexamples far from simple points: on large alphabets, in corners, a hair from equality, at large reals.

Each comes from a family of points with one whole parameter, so that bisection finds its mildest member that fails.
"""

from collections.abc import Callable, Iterator, Sequence
from fractions import Fraction
from functools import partial
from itertools import pairwise, product, zip_longest
from typing import NamedTuple, TypeAlias

from infoproof.search.counterexamples import pools
from infoproof.search.counterexamples.candidates import Candidates
from infoproof.search.counterexamples.hunts import FAILURES, Catch, Hunt
from infoproof.search.counterexamples.points import FLOAT_BITS, Point, Unknown, Value, normalised

Family: TypeAlias = Callable[[int], Point]

MAX_SIZE = 1 << 17
MAX_SHAPED_SIZE = 1 << 10
EXPONENTS = (4, 7, 11, 18, 30, 64, 256, 2048, 1 << 14)
FAR_FAMILY_WORK = 30_000


def _mildest(hunt: Hunt, family: Family, holding: int, failing: int) -> int:
    while failing - holding > 1:
        hunt.deadline.check()
        middle = (holding + failing) // 2
        fails = hunt.read(hunt.settled(family(middle))) in FAILURES
        holding, failing = (holding, middle) if fails else (middle, failing)
    return failing


def _round_number_above(exponent: int) -> int:
    """The least exponent that fails may do so by a hair, and `2^-110` reads better than `2^-102`."""
    step: int = 10 ** max(1, len(str(exponent)) - 2)
    return exponent if exponent <= 16 else exponent + step - exponent % step


def _along(
    hunt: Hunt, family: Family, ladder: Sequence[int], work: int, rounded: Callable[[int], int] = int
) -> Catch | None:
    for holding, rung in hunt.spending(work, pairwise((ladder[0] - 1, *ladder))):
        reading = hunt.read(point := hunt.settled(family(rung)))
        if reading in FAILURES:
            least = _mildest(hunt, family, holding, rung)
            return hunt.first(map(family, (rounded(least), least)))
        if catch := hunt.confirm(point, reading):
            return catch
    return None


def on_large_alphabets(candidates: Candidates, work: int) -> Catch | None:
    """Uniform distributions go furthest, since they take no room to write down."""
    hunt, unknowns = candidates.hunt, candidates.question.unknowns
    if not candidates.question.has_alphabet or hunt.misfits:
        return None
    sizes = sorted({*candidates.possible_sizes(), *(1 << power for power in range(4, MAX_SIZE.bit_length()))})
    sizes = [size for size in sizes if all(u.cells(size) <= MAX_SIZE for u in unknowns)]
    shaped = [size for size in sizes if all(unknown.cells(size) <= MAX_SHAPED_SIZE for unknown in unknowns)]
    limit = hunt.meter.work + work
    for places in pools.ranked([len(pools.SHAPES)] * len(unknowns)):
        family = partial(_shaped_point, candidates, places)
        if catch := _along(hunt, family, *((shaped, work // 40) if any(places) else (sizes, work // 3))):
            return catch
        if hunt.meter.work > limit:
            break
    return None


def _shaped_point(candidates: Candidates, places: Sequence[int], size: int) -> Point:
    def value(unknown: Unknown, place: int) -> Value:
        candidates.hunt.meter.work += 2 * unknown.cells(size)
        if unknown.kind == "distribution":
            return normalised(pools.SHAPES[place](unknown.cells(size)))
        if unknown.kind == "sample":
            return Value(tuple(map(Fraction, range(size))))
        pool = candidates.pool(unknown, 2) or candidates.unfiltered(unknown, 2)
        first, *_, last = pool[place % len(pool)].entries * 2
        return Value((first,) * (unknown.cells(size) - 1) + (last,))

    return Point(size, tuple(map(value, candidates.question.unknowns, places)))


def in_corners(candidates: Candidates, work: int) -> Catch | None:
    """Simple points, some of them outside the givens, with names moved off them by 2^-k."""
    hunt = candidates.hunt
    limit = hunt.meter.work + work
    for size in candidates.possible_sizes()[:3]:
        share = hunt.meter.work + (limit - hunt.meter.work) * 3 // 4
        choices = [_paths(candidates, unknown, size) for unknown in candidates.question.unknowns]
        for turn, places in enumerate(pools.ranked(list(map(len, choices)))):
            paths = [options[place] for options, place in zip(choices, places, strict=True)]
            # Thousands of digits are dear, so only the first families go all the way.
            ladder = EXPONENTS if turn < work // FAR_FAMILY_WORK else EXPONENTS[:-2]
            moves = any(any(path.steps) for path in paths)
            if moves and (catch := _along(hunt, partial(_moved_point, size, paths), ladder, work, _round_number_above)):
                return catch
            hunt.meter.work += 10
            if hunt.meter.work > share or hunt.checks <= 0:
                break
    return None


class Path(NamedTuple):
    """A value that leaves `start` by `steps` times an amount, which shrinks or grows with a parameter."""

    start: Value
    steps: Sequence[Fraction | int]
    amount: Callable[[int], Fraction]

    def at(self, exponent: int) -> Value:
        amount = self.amount(exponent)
        pairs = zip(self.start.entries, self.steps, strict=True)
        return Value(tuple(x + step * amount if step and isinstance(x, Fraction) else x for x, step in pairs))


def _tiny(exponent: int) -> Fraction:
    return Fraction(1, 1 << exponent)


def _small(exponent: int) -> Fraction:
    """Small, but still large once it is multiplied by the logarithm of the tiny amount."""
    return _tiny(max(3, exponent.bit_length() - 5))


def _huge(exponent: int) -> Fraction:
    return Fraction(1 << exponent)


def _moved_point(size: int, paths: Sequence[Path], exponent: int) -> Point:
    return Point(size, tuple(path.at(exponent) for path in paths))


def _paths(candidates: Candidates, unknown: Unknown, size: int) -> list[Path]:
    """Those that stay put take turns with those that move."""
    resting = [Path(value, [0] * len(value.entries), _tiny) for value in candidates.pool(unknown, size)[:8]]
    if unknown.kind == "sample":
        return resting
    starts = candidates.unfiltered(unknown, size)
    moving = _law_paths(starts[:7]) if unknown.kind == "distribution" else _real_paths(starts, unknown.cells(size))
    allowed = [path for path in moving if candidates.allows(unknown, size, path.at(FLOAT_BITS - 10))]
    return [path for pair in zip_longest(resting, allowed) for path in pair if path]


def _law_paths(starts: Sequence[Value]) -> Iterator[Path]:
    """Off the boundary, where the zeros take from the other entries, and then off inner points."""
    for start in sorted(starts, key=lambda value: all(value.entries)):
        if zeros := start.entries.count(Fraction(0)):
            steps = [-zeros * entry if entry else 1 for entry in start.entries if isinstance(entry, Fraction)]
            yield from (Path(start, steps, _tiny), Path(start, steps, _small))
        elif (others := len(start.entries) - 2) >= 0:
            yield from (Path(start, [sign, *[0] * others, -sign], _tiny) for sign in (1, -1))


def _real_paths(starts: Sequence[Value], length: int) -> Iterator[Path]:
    origin = Value((Fraction(0),) * length)
    directions = dict.fromkeys(((1,) * length, (0,) * (length - 1) + (1,)))
    for start in (origin, *starts[:16]):
        for direction, sign in product(directions, (1, -1)):
            steps = [sign * step for step in direction]
            yield Path(start, steps, _tiny)
            if start is origin or 0 in direction:
                yield Path(start, steps, _huge)
