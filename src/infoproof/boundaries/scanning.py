"""Walk towards an edge, and find where each format first goes wrong."""

import math
from collections.abc import Sequence
from decimal import Context, Decimal

from infoproof.boundaries.benches import Bench, Place, compared, is_too_large
from infoproof.boundaries.causes import cause
from infoproof.boundaries.exact import Point, equation, literal
from infoproof.boundaries.findings import Breakdown, Failure, Scan
from infoproof.boundaries.locating import Approach
from infoproof.boundaries.running import FORMATS, run
from infoproof.search.attempts import Deadline
from infoproof.terms import Claim, Name, Term, call, minus, number, substitute

# Both grids end beyond the range of float64.
_INWARDS = tuple(Decimal(digit).scaleb(-k) for k in range(1, 19) for digit in (3, 1)) + tuple(
    Decimal(1).scaleb(-k) for k in (20, 25, 30, 35, 40, 43, 44, 45, 46, 50, 100, 200, 300, 310, 320, 323, 330)
)
_OUTWARDS = tuple(Decimal(digit).scaleb(k) for k in range(3) for digit in (1, 2, 3, 5, 7)) + tuple(
    Decimal(1).scaleb(k) for k in (*range(3, 19), 20, 30, 40, 100, 200, 300, 310)
)
_HALVINGS = 36
# A usual walk takes a fiftieth of this.
_PATIENCE_SECONDS = 5
_MARGIN = Decimal("0.01")
_SEARCH, _SHOWN = Context(prec=14), Context(prec=5)
_PLOTTED = (Decimal("1e-50"), Decimal(1000))


class Walk:
    def __init__(self, bench: Bench, approach: Approach, held: Point) -> None:
        self._bench, self._approach, self._held = bench, approach, held
        if approach.point is None:
            self._grid = [size for size in _OUTWARDS if size > 2 * approach.reach]
            self._start = approach.reach + _MARGIN
        else:
            self._grid = [gap for gap in _INWARDS if gap < approach.reach / 4]
            self._start = approach.reach * (1 - _MARGIN)
        self._exacts: list[Decimal | None] = []
        self._patience = Deadline(_PATIENCE_SECONDS)
        self._first: dict[str, tuple[Decimal | None, Decimal | None, Decimal | None]] = {}
        for format in FORMATS:
            self._first[format] = self._first_troubles(format)

    def point(self, distance: Decimal) -> Point:
        moved = substitute(self._approach.at(literal(distance)), self._held)
        return {self._approach.variable: moved, **self._held}

    def place(self, distance: Decimal) -> Place:
        where = (self._equation(distance), *self._bench.chart.named(self._held))
        return Place(where, self.point(distance), on_edge=False)

    def _value(self, distance: Decimal, format: str) -> float:
        return run(self._bench.program, self._bench.inputs(self.point(distance)), format)

    def _exact(self, distance: Decimal) -> Decimal | None:
        """Exact values get dearer towards the edge, so after one that is not known no nearer one is asked for."""
        for ahead in self._grid[len(self._exacts) : self._grid.index(distance) + 1]:
            is_open = None not in self._exacts[-1:] and self._patience.remaining > 0
            self._exacts.append(self._bench.exact(self.point(ahead)) if is_open else None)
        return self._exacts[self._grid.index(distance)]

    def _first_troubles(self, format: str) -> tuple[Decimal | None, Decimal | None, Decimal | None]:
        """The first distances of the grid with a large error, with the wrong sign, and with no finite result."""
        inaccurate = wrong_sign = None
        for distance in self._grid:
            value, exact = self._value(distance, format), self._exact(distance)
            if exact is not None and not exact.is_finite():
                break
            if not math.isfinite(value):
                return inaccurate, wrong_sign, distance
            if exact and inaccurate is None and compared(format, value, exact).wrong:
                inaccurate = distance
            if exact and wrong_sign is None and value and (value < 0) != (exact < 0):
                wrong_sign = distance
        return inaccurate, wrong_sign, None

    @property
    def is_telling(self) -> bool:
        """It is not if the result is infinite, or lost in float32, before the edge is even near."""
        if not self._grid or (exact := self._exact(self._grid[0])) is None or not exact.is_finite():
            return False
        return any(math.isfinite(self._value(distance, "float32")) for distance in (self._start, self._grid[0]))

    @property
    def changes_sign(self) -> bool:
        return any(wrong_sign is not None for _, wrong_sign, _ in self._first.values())

    def telling_distance(self) -> Decimal | None:
        """Where float32, or failing that another format, shows its worst, unless it is plain overflow."""
        for format in ("float32", "float64", "float16"):
            inaccurate, wrong_sign, not_finite = self._first[format]
            if worst := not_finite or wrong_sign or inaccurate:
                exact = self._exact(worst)
                return None if exact is None or is_too_large(exact, format) else worst
        return None

    def scan(self) -> Scan:
        held = self._bench.chart.named(self._held)
        breakdowns = tuple(map(self._breakdown, FORMATS))
        return Scan(self._approach.label, held, breakdowns, self._axis(), self._curves())

    def _breakdown(self, format: str) -> Breakdown:
        inaccurate, wrong_sign, not_finite = self._first[format]
        off, turned = (None if at is None else self._failure(at, format) for at in (inaccurate, wrong_sign))
        return Breakdown(format, off, turned, None if not_finite is None else self._threshold(not_finite, format))

    def _equation(self, distance: Decimal) -> Claim:
        return equation(self._approach.variable, self._approach.at(literal(distance)))

    def _failure(self, distance: Decimal, format: str) -> Failure:
        return Failure(self._equation(distance), self._value(distance, format), self._exact(distance))

    def _threshold(self, bad: Decimal, format: str) -> Failure:
        """Bisect between the last finite result of the grid and the first that is not."""
        good = [self._start, *self._grid][self._grid.index(bad)]
        if not math.isfinite(self._value(good, format)):
            bad = good
        else:
            for _ in range(_HALVINGS):
                middle = _SEARCH.sqrt(_SEARCH.multiply(good, bad))
                good, bad = (middle, bad) if math.isfinite(self._value(middle, format)) else (good, middle)
        value = self._value(bad, format)
        why = cause(self._bench.program, self._bench.inputs(self.point(bad)), format, on_edge=False)
        return Failure(self._equation(_SHOWN.plus(bad)), value, cause=why)

    def _axis(self) -> Term:
        variable, point, side = Name(self._approach.variable), self._approach.point, self._approach.side
        if point is None or point == number(0):
            return variable if side > 0 else call("neg", variable)
        return minus(variable, point) if side > 0 else minus(point, variable)

    def _curves(self) -> tuple[tuple[str, tuple[tuple[float, float], ...]], ...]:
        shown = [distance for distance in self._grid if _PLOTTED[0] <= distance <= _PLOTTED[1]]
        exact = [self._exact(distance) for distance in shown]
        curves = {"exact": [math.nan if value is None else float(value) for value in exact]}
        curves |= {format: [self._value(distance, format) for distance in shown] for format in FORMATS}
        return tuple((name, _finite_points(shown, values)) for name, values in curves.items())


def _finite_points(distances: Sequence[Decimal], values: Sequence[float]) -> tuple[tuple[float, float], ...]:
    return tuple((float(x), y) for x, y in zip(distances, values, strict=True) if math.isfinite(y))
