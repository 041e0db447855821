"""Moves a point onto equations by Newton's method, changing as few entries as it can."""

from collections.abc import Callable, Iterator, Sequence
from fractions import Fraction
from typing import NamedTuple, TypeAlias

from infoproof.search.counterexamples.points import Entry, Point, Unknown, Value
from infoproof.search.counterexamples.spelling import identified, nearby_fraction

Floats: TypeAlias = list[list[float]]

# The gaps that should all be 0 at some values, or None where they are undefined.
Residuals: TypeAlias = Callable[[Floats], list[float] | None]

MAX_STEPS = 16
MAX_MOVES = 24
TOLERANCE = 1e-11


class Move(NamedTuple):
    """Raise an entry of one value. In a distribution, the `donor` entry pays for it."""

    place: int
    entry: int
    donor: int | None = None

    def applied(self, values: Floats, amount: float) -> Floats:
        entries = list(values[self.place])
        entries[self.entry] += amount
        if self.donor is not None:
            entries[self.donor] -= amount
        return [*values[: self.place], entries, *values[self.place + 1 :]]


def solved(unknowns: Sequence[Unknown], values: Floats, residuals: Residuals) -> Floats | None:
    moves = list(_moves(unknowns, values))[:MAX_MOVES]
    for _ in range(MAX_STEPS):
        if (gaps := residuals(values)) is None:
            return None
        if not any(gaps):
            laws = (value for unknown, value in zip(unknowns, values, strict=True) if unknown.kind == "distribution")
            return values if all(min(law) > -TOLERANCE for law in laws) else None
        if not (step := _newton_step(values, gaps, moves, residuals)):
            return None
        for move, amount in step:
            values = move.applied(values, amount)
    return None


def _moves(unknowns: Sequence[Unknown], values: Floats) -> Iterator[Move]:
    """The last names and entries first, so that the first ones keep their simple values."""
    for place, unknown in reversed(list(enumerate(unknowns))):
        entries = values[place]
        donor = entries.index(max(entries)) if unknown.kind == "distribution" else None
        if unknown.kind != "sample":
            yield from (Move(place, entry, donor) for entry in reversed(range(len(entries))) if entry != donor)


def _newton_step(
    values: Floats, gaps: list[float], moves: list[Move], residuals: Residuals
) -> list[tuple[Move, float]]:
    """Gaussian elimination that takes moves one at a time, and stops as soon as they can close the gaps."""
    pivots: list[tuple[int, list[float]]] = []
    # After the gaps, a vector holds the amount of each move that makes it.
    rest = [*gaps, *[0.0] * len(moves)]
    for number, move in enumerate(moves):
        nudge = 1e-6 * (abs(values[move.place][move.entry]) or 1)
        if (moved := residuals(move.applied(values, nudge))) is None:
            continue
        slopes = [(after - before) / nudge for before, after in zip(gaps, moved, strict=True)]
        column = [*slopes, *(float(other == number) for other in range(len(moves)))]
        for row, pivot in pivots:
            column = _eliminated(column, row, pivot)
        row = max(range(len(gaps)), key=lambda row: abs(column[row]))
        if abs(column[row]) > 1e-5 * max(map(abs, slopes)):
            pivots.append((row, column))
            rest = _eliminated(rest, row, column)
            if max(map(abs, rest[: len(gaps)])) <= 1e-6 * max(map(abs, gaps)):
                return [(move, amount) for move, amount in zip(moves, rest[len(gaps) :], strict=True) if amount]
    return []


def _eliminated(vector: list[float], row: int, pivot: list[float]) -> list[float]:
    factor = vector[row] / pivot[row]
    return [x - factor * y for x, y in zip(vector, pivot, strict=True)]


def repaired(unknowns: Sequence[Unknown], point: Point, residuals: Residuals) -> Point | None:
    """A point near this one that meets the equations, if its new entries are numbers that can be written down."""
    if (values := solved(unknowns, [value.floats for value in point.values], residuals)) is None:
        return None
    for place, (unknown, floats) in enumerate(zip(unknowns, values, strict=True)):
        if floats != point.values[place].floats:
            if (value := exact_value(unknown, floats, TOLERANCE)) is None:
                return None
            point = point.changed(place, value)
    return point


def exact_value(unknown: Unknown, floats: list[float], tolerance: float) -> Value | None:
    if unknown.kind == "distribution":
        shares = [share for x in floats if (share := nearby_fraction(x, tolerance)) is not None and share >= 0]
        return Value(tuple(shares)) if len(shares) == len(floats) and sum(shares, Fraction(0)) == 1 else None
    entries: list[Entry] = [entry for x in floats if (entry := identified(x, tolerance)) is not None]
    return Value(tuple(entries)) if len(entries) == len(floats) else None
