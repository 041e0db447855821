"""At one edge: the value by convention, the limits on approach, and whether they agree."""

from collections.abc import Callable, Sequence

from infoproof.boundaries.corners import Corner, Path
from infoproof.boundaries.exact import general, is_proved, read, same
from infoproof.boundaries.findings import Agreement, Behaviour, Limit, Reading
from infoproof.boundaries.locating import Locator, Site
from infoproof.search.attempts import Deadline
from infoproof.terms import Claim, Name, Term, call, substitute


class _NotGeneral(Exception):
    """A finding was not proved for the whole range."""


class Examiner:
    def __init__(self, locator: Locator, site: Site, deadline: Deadline) -> None:
        self._locator, self._chart, self._site, self._deadline = locator, locator.chart, site, deadline
        self._corner = Corner(locator, site, deadline) if site.is_corner else None

    @property
    def ranges(self) -> tuple[Claim, ...]:
        return tuple(claim for name in self._site.held for claim in self._locator.range_of(name))

    @property
    def is_reachable(self) -> bool:
        """Two edges of a region need not meet in it."""
        return bool(self._paths(self._chart.sides[0]))

    def in_general(self) -> tuple[Behaviour, ...] | None:
        """With the other variables anywhere in their ranges, if every finding can be proved so."""

        unit, held = self._chart.unit, self._site.held
        proved: list[Reading] = []

        def prove(term: Term) -> Reading:
            """Formulas are compared as they are written, so one that fits is tried before a new one is guessed."""
            here = read(substitute(term, held), unit)
            for old in proved:
                if old.term and same(here, read(substitute(old.term, held), unit), unit):
                    if is_proved(Claim((term, old.term), ("=",)), self.ranges, unit, self._deadline):
                        return old
                    raise _NotGeneral
            if (reading := general(term, held, self.ranges, unit, self._deadline)) is None:
                raise _NotGeneral
            proved.append(reading)
            return reading

        if self._chart.concrete or self._corner or not self._site.held:
            return None
        try:
            behaviours = tuple(self._behaviour(side, prove) for side in self._chart.varying_sides)
        except _NotGeneral:
            return None
        # Formulas that differ at one point need not differ at all.
        return behaviours if all(one.agreement in ("agree", "unreached") for one in behaviours) else None

    def at_rest(self) -> tuple[Behaviour, ...]:
        def evaluate(term: Term) -> Reading:
            return read(substitute(term, self._site.held), self._chart.unit)

        return tuple(self._behaviour(side, evaluate) for side in self._chart.varying_sides)

    def _paths(self, side: Term) -> list[Path]:
        if self._corner:
            return self._corner.paths(side)
        formula = self._chart.instance(side)
        return [
            Path(
                way.label, call("limit", formula, Name(way.variable), way.target, 0 if way.point is None else way.side)
            )
            for way in self._site.approaches
        ]

    def _behaviour(self, side: Term, reader: Callable[[Term], Reading]) -> Behaviour:
        unit = self._chart.unit
        value = reader(self._chart.instance(side, self._site.targets)) if self._site.is_finite else None
        limits: list[Limit] = []
        for path in self._paths(side):
            reading = reader(path.limit)
            if not any(same(reading, limit.reading, unit) for limit in limits):
                limits.append(Limit(path.label, reading))
        agreement = _agreement(value, [limit.reading for limit in limits], unit)
        if self._corner and agreement == "path":
            limits, reach = self._corner.swept(side, limits)
            return Behaviour(side, value, tuple(limits), agreement, reach)
        return Behaviour(side, value, tuple(limits), agreement)


def _agreement(value: Reading | None, limits: Sequence[Reading], unit: str) -> Agreement:
    known = [limit for limit in limits if limit.status != "undecided"]
    if len(known) > 1:
        return "path"
    if not known or len(known) < len(limits) or (value is not None and value.status == "undecided"):
        return "undecided"
    if value is None:
        return "unreached"
    if value.status == "undefined":
        return "neither" if known[0].status == "undefined" else "limit_only"
    return "agree" if same(value, known[0], unit) else "differ"
