"""Paths into a corner, where two variables reach their edges at once, and the values that a limit can take there."""

from collections.abc import Iterator, Sequence
from decimal import Decimal
from itertools import product
from typing import NamedTuple

from infoproof.boundaries.charts import fresh_name
from infoproof.boundaries.exact import Point, equation, general, holds, is_proved, literal, read, same
from infoproof.boundaries.findings import Limit, Reading
from infoproof.boundaries.locating import Locator, Site
from infoproof.search.attempts import Deadline
from infoproof.terms import Claim, Name, Phrase, Term, call, free_names, minus, number, phrase, substitute

# How far from the corner a path is checked to lie in the region.
_START = Decimal("0.05")


class Path(NamedTuple):
    label: Phrase
    limit: Term


class _Sweep(NamedTuple):
    """A family of paths. As c runs over all c > 0, the limit runs from `start` upwards (1) or downwards (-1).

    Without a start, it runs over all real numbers.
    """

    limit: Limit
    formula: Term
    start: Reading | None
    direction: int


class Corner:
    def __init__(self, locator: Locator, site: Site, deadline: Deadline) -> None:
        self._locator, self._chart, self._site, self._deadline = locator, locator.chart, site, deadline
        self._time, self._rate = (Name(fresh_name(name, self._chart.names)) for name in "tc")
        self._positive = Claim((self._rate, number(0)), (">",))

    def paths(self, side: Term) -> list[Path]:
        """Straight lines, parabolas, and curves flatter than any power."""
        t, square = self._time, call("^", self._time, 2)
        gaps = (t, call("*", 2, t), square, _flat(number(1), t), _flat(number(1), square))
        return [self._path(side, moves) for moves in self._open(gaps)]

    def _open(self, gaps: Sequence[Term]) -> Iterator[Point]:
        """The ways in on which one variable is t away from the corner and the other a gap, where the region allows."""
        start = min(_START, *(way.reach / 8 for way in self._site.approaches))
        soon = {self._time.name: literal(start), self._rate.name: number(2)}
        pairs = dict.fromkeys(pair for gap in gaps for pair in ((self._time, gap), (gap, self._time)))
        sides = ([way for way in self._site.approaches if way.variable == name] for name in self._site.targets)
        for ways, pair in product(product(*sides), pairs):
            moves = {way.variable: way.at(gap) for way, gap in zip(ways, pair, strict=True)}
            if self._locator.admits({**self._site.held, **{name: substitute(to, soon) for name, to in moves.items()}}):
                yield moves

    def _path(self, side: Term, moves: Point) -> Path:
        first, second = (equation(name, move) for name, move in moves.items())
        limit = call("limit", self._chart.instance(side, {**self._site.held, **moves}), self._time, 0, 1)
        return Path(phrase("edges.path", first=first, second=second), limit)

    def swept(self, side: Term, limits: Sequence[Limit]) -> tuple[list[Limit], Phrase | None]:
        """The limits with families in place of their members, and the values that the families are proved to reach."""
        unit, sweeps = self._chart.unit, list[_Sweep]()
        for moves in self._open([_flat(self._rate, self._time), call("*", self._rate, self._time)]):
            sweep = self._sweep(self._path(side, moves))
            if sweep and not any(old.start is None or old.direction == sweep.direction for old in sweeps):
                sweeps.append(sweep)
        if not sweeps:
            return list(limits), None
        members = [
            self._at(sweep.formula, rate) for sweep in sweeps for rate in (number(1), number(2), call("/", 1, 2))
        ]
        rest = [one for one in limits if not any(same(one.reading, read(member, unit), unit) for member in members)]
        return [*rest, *(sweep.limit for sweep in sweeps)], self._reach(sweeps, limits)

    def _at(self, formula: Term, rate: Term) -> Term:
        return substitute(formula, {self._rate.name: rate})

    def _sweep(self, path: Path) -> _Sweep | None:
        """A limit that is proved to be a + b*c, or a + b*ln c, with b not 0."""
        unit, rate = self._chart.unit, self._rate
        reading = general(path.limit, {rate.name: number(2)}, [self._positive], unit, self._deadline)
        if reading is None or (formula := reading.term) is None or not free_names(formula):
            return None
        limit = Limit(phrase("edges.family", path=path.label, range=self._positive), reading)
        for shape, at_zero, at_one in ((rate, number(0), number(1)), (call("ln", rate), number(1), call("e"))):
            start, one = self._at(formula, at_zero), self._at(formula, at_one)
            direction = holds(Claim((one, start), (">",)), unit) - holds(Claim((one, start), ("<",)), unit)
            line = Claim((formula, call("+", start, call("*", minus(one, start), shape))), ("=",))
            origin = read(start, unit)
            if direction and origin.status == "finite" and is_proved(line, [self._positive], unit, self._deadline):
                return _Sweep(limit, formula, origin if shape == rate else None, direction)
        return None

    def _reach(self, sweeps: Sequence[_Sweep], limits: Sequence[Limit]) -> Phrase:
        unit, (_, _, start, direction) = self._chart.unit, sweeps[0]
        if start is None or any(sweep.start is None for sweep in sweeps):
            return phrase("edges.reach_all")
        attained = any(same(limit.reading, start, unit) for limit in limits)
        if attained and any(sweep.start and same(sweep.start, start, unit) for sweep in sweeps[1:]):
            return phrase("edges.reach_all")
        kind = (("below", "at_most"), ("above", "at_least"))[direction > 0][attained]
        return phrase(f"edges.reach_{kind}", bound=start.term or start.decimal)


def _flat(rate: Term, time: Term) -> Term:
    return call("exp", call("neg", call("/", rate, time)))
