"""Paths into a corner, where two variables reach their edges at once, and the values that a limit can take there."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple, TypeAlias

from infoproof.boundaries.charts import fresh_name
from infoproof.boundaries.exact import Point, equation, general, holds, is_proved, read, same
from infoproof.boundaries.findings import Limit, Reading
from infoproof.boundaries.locating import Locator, Site
from infoproof.search.attempts import Deadline
from infoproof.terms import Claim, Name, Phrase, Term, call, free_names, minus, number, phrase, substitute

# The distances of the two variables from the corner.
Gaps: TypeAlias = tuple[Term, Term]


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
        return [self._path(side, pair) for pair in self._open(gaps)]

    def _open(self, gaps: Sequence[Term]) -> Iterator[Gaps]:
        soon = {self._time.name: call("/", 1, 20), self._rate.name: number(2)}
        for pair in dict.fromkeys(pair for gap in gaps for pair in ((self._time, gap), (gap, self._time))):
            moves = {name: substitute(move, soon) for name, move in self._moves(pair).items()}
            if self._locator.admits({**self._site.held, **moves}):
                yield pair

    def _moves(self, gaps: Gaps) -> Point:
        return {way.variable: way.at(gap) for way, gap in zip(self._site.approaches, gaps, strict=True)}

    def _path(self, side: Term, gaps: Gaps) -> Path:
        moves = self._moves(gaps)
        first, second = (equation(name, move) for name, move in moves.items())
        limit = call("limit", self._chart.instance(side, {**self._site.held, **moves}), self._time, 0, 1)
        return Path(phrase("edges.path", first=first, second=second), limit)

    def swept(self, side: Term, limits: Sequence[Limit]) -> tuple[list[Limit], Phrase | None]:
        """The limits with families in place of their members, and the values that the families are proved to reach."""
        unit, sweeps = self._chart.unit, list[_Sweep]()
        for gaps in self._open([_flat(self._rate, self._time), call("*", self._rate, self._time)]):
            sweep = self._sweep(self._path(side, gaps))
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
        return phrase("edges.reach", sign="<>"[direction > 0] + "=" * attained, bound=start.term or start.decimal)


def _flat(rate: Term, time: Term) -> Term:
    return call("exp", call("neg", call("/", rate, time)))
