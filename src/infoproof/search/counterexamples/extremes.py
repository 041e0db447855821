"""Counterexamples far from simple points: on large alphabets, in corners, a hair from equality, at large reals.

Each comes from a family of points with one whole parameter, so that bisection finds its mildest member that fails.
"""

from collections.abc import Callable, Sequence
from fractions import Fraction
from functools import partial
from itertools import count
from random import Random
from typing import TypeAlias

from infoproof.search.counterexamples import pools
from infoproof.search.counterexamples.candidates import Candidates
from infoproof.search.counterexamples.hunts import FAILURES, Catch, Hunt
from infoproof.search.counterexamples.points import Point, Unknown, Value, normalised

Family: TypeAlias = Callable[[int], Point]
Path: TypeAlias = Callable[[Fraction], Value]

MAX_SIZE = 1 << 17
MAX_SHAPED_SIZE = 1 << 10
EXPONENTS = (4, 6, 8, 11, 16, 22, 32, 64, 128, 512, 2048, 1 << 14)


def _mildest(hunt: Hunt, family: Family, holding: int, failing: int) -> Catch | None:
    def member(parameter: int) -> Point:
        return hunt.settled(family(parameter))

    while failing - holding > 1:
        hunt.deadline.check()
        middle = (holding + failing) // 2
        holding, failing = (holding, middle) if hunt.read(member(middle)) in FAILURES else (middle, failing)
    return hunt.first([member(failing)])


def _along(hunt: Hunt, family: Family, ladder: Sequence[int], work: int) -> Catch | None:
    for rung, point in enumerate(hunt.spending(work, map(family, ladder))):
        reading = hunt.read(point := hunt.settled(point))
        if reading in FAILURES:
            return _mildest(hunt, family, ladder[rung - 1] if rung else 1, ladder[rung])
        if catch := hunt.confirm(point, reading):
            return catch
    return None


def on_large_alphabets(candidates: Candidates, work: int) -> Catch | None:
    """Uniform distributions go furthest, since they take no room to write down."""
    hunt, unknowns = candidates.hunt, candidates.question.unknowns
    if not candidates.question.has_alphabet:
        return None
    sizes = sorted({*candidates.sizes(), *(1 << power for power in range(3, MAX_SIZE.bit_length()))})
    sizes = [size for size in sizes if size not in hunt.misfits and all(u.cells(size) <= MAX_SIZE for u in unknowns)]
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
    """Simple points, some of them outside the givens, with random names moved off by 2^-k."""
    hunt, rng = candidates.hunt, Random(0)
    sizes = [size for size in candidates.sizes() if size not in hunt.misfits and next(candidates.in_order(size), None)]
    limit = hunt.meter.work + work
    for turn in count():
        if hunt.meter.work > limit or (hunt.checks <= 0):
            return None
        size = sizes[int(min(len(sizes), 3) * rng.random() ** 3)] if sizes else 2
        family = partial(_moved_point, size, _paths(candidates, size, rng))
        # Thousands of digits are dear, so only every few families go all the way.
        ladder = EXPONENTS if turn % 8 == 7 else EXPONENTS[:-2]
        if catch := _along(hunt, family, ladder, work):
            return catch
    return None


def _moved_point(size: int, paths: Sequence[Path], exponent: int) -> Point:
    return Point(size, tuple(path(Fraction(1, 1 << exponent)) for path in paths))


def _paths(candidates: Candidates, size: int, rng: Random) -> list[Path]:
    """Names of one kind often start from the same value, since that is where a bound tends to be tight."""
    unknowns = candidates.question.unknowns
    mover = rng.randrange(len(unknowns))
    starts: dict[tuple[str, bool], Value] = {}
    paths = []
    for place, (unknown, start) in enumerate(zip(unknowns, candidates.at_random(size, rng).values, strict=True)):
        if unknown.kind != "sample" and (place == mover or rng.random() < 0.3):
            start = rng.choice(candidates.unfiltered(unknown, size)[:14]) if rng.random() < 0.7 else start
            start = starts.setdefault(unknown[1:], start) if rng.random() < 0.5 else start
            paths.append(_path(unknown, start, rng))
        else:
            start = starts.setdefault(unknown[1:], start) if rng.random() < 0.5 else start
            paths.append(partial(_moved, start, [0] * len(start.entries), False))
    return paths


def _path(unknown: Unknown, start: Value, rng: Random) -> Path:
    length = len(start.entries)
    if unknown.kind == "distribution":
        donor = max(range(length), key=start.floats.__getitem__)
        takers = [
            place for place in range(length) if place != donor and (not start.entries[place] or rng.random() < 0.5)
        ]
        takers = takers or [(donor + 1) % length]
        steps = [int(place in takers) - len(takers) * (place == donor) for place in range(length)]
        if all(start.entries) and rng.random() < 0.5:
            steps = [-step for step in steps]
        return partial(_moved, start, steps, False)
    steps = [rng.choice((1, 1, -1, 0) if length > 1 else (1, 1, -1)) for _ in range(length)]
    return partial(_moved, start, steps, rng.random() < 0.3)


def _moved(start: Value, steps: Sequence[int], far: bool, amount: Fraction) -> Value:
    pairs = zip(start.entries, steps, strict=True)
    return Value(
        tuple(
            x if not step or not isinstance(x, Fraction) else step / amount if far else x + step * amount
            for x, step in pairs
        )
    )
