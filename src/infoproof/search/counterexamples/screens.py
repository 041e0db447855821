"""A whole problem in approximate arithmetic: whether a point seems to meet the givens, and to break the claim."""

import math
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import suppress
from dataclasses import replace
from enum import Enum, auto
from fractions import Fraction
from typing import NamedTuple, TypeAlias

from infoproof.search.counterexamples.arithmetic import Approximate, Arithmetic, NoValue
from infoproof.search.counterexamples.compiling import (
    SIZE,
    Closure,
    Compiler,
    Meter,
    Misfit,
    Names,
    Unsupported,
    entrywise,
    flattened,
)
from infoproof.search.counterexamples.points import Entry
from infoproof.search.counterexamples.questions import Question, varies
from infoproof.terms import RELATIONS, Binding, Call, Claim, Term, call, free_names

Values: TypeAlias = Sequence[list[Approximate]]

# What goes wrong when a number leaves the range of its arithmetic, or a term is ill-formed.
BREAKDOWNS = (ArithmeticError, LookupError, TypeError, ValueError)


class Reading(Enum):
    EXCLUDED = auto()
    HOLDS = auto()
    TIED = auto()  # It holds, unless two sides that seem equal differ by a hair.
    UNSURE = auto()
    DIVERGES = auto()  # It fails, and a side is infinite or undefined.
    FAILS = auto()


class Link(NamedTuple):
    """One relation, compiled. `scale` is the size of its sides' parts, beside which a gap is large or small."""

    relation: str
    left: Closure
    right: Closure
    scale: Callable[[], Closure]
    names: frozenset[str]
    varies: bool


class Screen:
    """It leaves out the givens that it cannot compile. If that goes for the claim too, it is never sure."""

    def __init__(self, question: Question, numbers: Arithmetic, meter: Meter) -> None:
        self.question, self.numbers, self.meter = question, numbers, meter
        lists = frozenset(unknown.name for unknown in question.unknowns if unknown.kind != "real")
        laws = frozenset(u.name for u in question.unknowns if u.kind == "distribution" and not u.joint)
        self._compiler = Compiler(numbers, question.problem.unit, lists, laws, question.labels, meter)
        self._known = {unknown.name for unknown in question.unknowns}
        self._fixed: Names = {}
        self._derived: list[tuple[str, Closure]] = []
        for given in question.problem.givens:
            if isinstance(given, Binding):
                with suppress(Unsupported, NoValue, Misfit, *BREAKDOWNS):
                    self._bind(given)
        givens = [link for link in map(self._link, question.hypotheses) if link]
        # A point can be moved onto an equation, unless it is one like `size(p) = 3`.
        self.equations = [link for link in givens if link.relation == "=" and link.varies]
        self.conditions = [link for link in givens if link not in self.equations]
        goals = list(map(self._link, question.problem.claim.links()))
        self.goals = [goal for goal in goals if goal]
        self.is_complete = None not in goals

    def _bind(self, binding: Binding) -> None:
        closure = self.compiled(binding.value, binding.unit)
        if self._fixed.keys() >= set(free_names(binding.value)):
            self._fixed[binding.name] = closure(self._fixed)
        else:
            self._derived.append((binding.name, closure))
        self._known.add(binding.name)
        if self._compiler.is_list(binding.value):
            self._compiler = replace(self._compiler, lists=self._compiler.lists | {binding.name})

    def compiled(self, term: Term, unit: str | None = None) -> Closure:
        if not self._known.issuperset(free_names(term)):
            raise Unsupported
        return (replace(self._compiler, unit=unit) if unit else self._compiler).closure(term)

    def _link(self, link: Claim) -> Link | None:
        def scale() -> Closure:
            parts = (part for side in link.sides for part in _summands(side) if not self._compiler.is_list(part))
            return self.compiled(call("+", 0, *(call("abs", part) for part in parts)), link.unit)

        try:
            left, right = (self.compiled(side, link.unit) for side in link.sides)
        except (Unsupported, NoValue, *BREAKDOWNS):
            return None
        both = call("+", *link.sides)
        return Link(link.relations[0], left, right, scale, frozenset(free_names(both)), varies(both))

    def number(self, entry: Entry) -> Approximate:
        return self.numbers.rational(entry) if isinstance(entry, Fraction) else self.compiled(entry.term)({})

    def names(self, size: int, values: Values) -> Names:
        self.meter.work += self.question.nodes + size + 8 * len(values)
        names = {**self._fixed, SIZE: size}
        for unknown, entries in zip(self.question.unknowns, values, strict=True):
            names[unknown.name] = unknown.shaped(entries, size)
        for name, closure in self._derived:
            names[name] = closure(names)
        return names

    def gaps(self, left: Approximate, right: Approximate) -> list[Approximate]:
        """`left - right` at each outcome, where an infinity equals itself."""
        if isinstance(left, list) or isinstance(right, list):
            return flattened(entrywise(lambda a, b: self.gaps(a, b)[0], [left, right]))
        return [self.numbers.zero if left == right else self.numbers.total((left, -right))]

    def meets(self, links: Iterable[Link], names: Names) -> bool:
        try:
            return all(self._judge(link, names) in (Reading.HOLDS, Reading.TIED) for link in links)
        except NoValue:
            return False

    def _judge(self, link: Link, names: Names) -> Reading:
        left, right = link.left(names), link.right(names)
        signs = {(gap > 0) - (gap < 0) for gap in self.gaps(left, right)}
        if link.relation == "!=" and isinstance(left, list) and isinstance(right, list) and signs != {0}:
            return Reading.HOLDS
        if signs <= RELATIONS[link.relation]:
            return Reading.TIED if 0 in signs else Reading.HOLDS
        finite = all(abs(side) < self.numbers.inf for side in (left, right) if not isinstance(side, list))
        return Reading.FAILS if finite else Reading.DIVERGES

    def read(self, size: int, values: Values) -> Reading:
        """Raises Misfit if no point on an alphabet of this size can do."""
        try:
            names = self.names(size, values)
            if not self.meets(self.conditions, names) or not self.meets(self.equations, names):
                return Reading.EXCLUDED
        except NoValue:
            return Reading.EXCLUDED
        except BREAKDOWNS:
            return Reading.UNSURE
        try:
            readings = {self._judge(goal, names) for goal in self.goals}
        except NoValue:
            return Reading.DIVERGES
        except BREAKDOWNS:
            return Reading.UNSURE
        if not self.is_complete:
            readings.add(Reading.UNSURE)
        return max(readings, key=lambda reading: reading.value)

    def residuals(self, links: Sequence[Link], size: int, values: Values) -> list[float] | None:
        try:
            names = self.names(size, values)
            gaps = [gap for link in links for gap in self.gaps(link.left(names), link.right(names))]
        except (NoValue, *BREAKDOWNS):
            return None
        return gaps if all(map(math.isfinite, gaps)) else None

    def equation(self, left: Term, right: Term) -> Link | None:
        return self._link(Claim((left, right), ("=",), self.question.problem.claim.unit))


def _summands(term: Term) -> Iterator[Term]:
    if isinstance(term, Call) and term.head in ("+", "neg"):
        for arg in term.args:
            yield from _summands(arg)
    else:
        yield term
