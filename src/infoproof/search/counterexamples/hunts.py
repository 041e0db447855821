"""One search's instruments. A point is read in floats, then in balls if it looks bad, and only then by the kernel."""

from collections.abc import Iterable, Iterator, Sequence
from contextlib import suppress
from functools import partial
from typing import NamedTuple, TypeVar

from flint import ctx

from infoproof.kernel.failures import Rejected
from infoproof.kernel.theorems import Certificate, Theorem
from infoproof.search.attempts import Deadline
from infoproof.search.counterexamples.arithmetic import FLOATS, balls
from infoproof.search.counterexamples.compiling import Meter, Misfit
from infoproof.search.counterexamples.equations import repaired
from infoproof.search.counterexamples.points import FLOAT_BITS, Point
from infoproof.search.counterexamples.questions import Question
from infoproof.search.counterexamples.screens import Link, Reading, Screen
from infoproof.search.counterexamples.spelling import bindings
from infoproof.terms import Problem

FAILURES = (Reading.FAILS, Reading.DIVERGES)

T = TypeVar("T")


class Catch(NamedTuple):
    point: Point
    reading: Reading
    theorem: Theorem


class Hunt:
    """`checks` is how many points the kernel may turn down, and `ties` how many ties in floats get a closer look."""

    def __init__(self, problem: Problem, deadline: Deadline, checks: int, ties: int) -> None:
        self.question, self.deadline, self.checks, self.ties = Question(problem), deadline, checks, ties
        self.meter = Meter()
        self.rough = Screen(self.question, FLOATS, self.meter)
        self.misfits: set[int] = set()
        self._precise: dict[int, Screen] = {}
        self._rejected: set[Point] = set()

    def spending(self, work: int, trials: Iterable[T]) -> Iterator[T]:
        """The trials, until so much more work has been done."""
        limit = self.meter.work + work
        for trial in trials:
            self.deadline.check()
            yield trial
            self.meter.work += 10
            if self.meter.work > limit:
                return

    def read(self, point: Point) -> Reading:
        try:
            if point.bits > FLOAT_BITS:
                return self._read_precisely(point)
            reading = self.rough.read(point.size, [value.floats for value in point.values])
            if reading is Reading.TIED and self.ties > 0:
                self.ties -= 1
            elif reading not in (Reading.UNSURE, *FAILURES):
                return reading
            return self._read_precisely(point)
        except Misfit:
            self.misfits.add(point.size)
            return Reading.EXCLUDED

    def _read_precisely(self, point: Point) -> Reading:
        # Enough for the cube of a small entry, and for a tiny one beside 1.
        needed = 100 + min(4 * point.bits, 300 + 3 * point.bits // 2) + 2 * self.question.bits
        bits = 128 * (1 + needed // 128)
        start = self.meter.work
        with ctx.workprec(bits):
            if bits not in self._precise:
                self._precise[bits] = Screen(self.question, balls(bits), self.meter)
            screen = self._precise[bits]
            reading = screen.read(point.size, [list(map(screen.number, value.entries)) for value in point.values])
        self.meter.work += (self.meter.work - start) * (1 + bits * bits.bit_length() ** 2 // 50_000)
        return reading

    def settled(self, point: Point, also: Sequence[Link] = ()) -> Point:
        """The point moved onto the equations among the givens, and `also` these, where that can be done."""
        links = [*self.rough.equations, *also]
        if links and point.bits <= FLOAT_BITS:
            with suppress(Misfit):
                residuals = partial(self.rough.residuals, links, point.size)
                return repaired(self.question.unknowns, point, residuals) or point
        return point

    def confirm(self, point: Point, reading: Reading) -> Catch | None:
        if reading not in (Reading.UNSURE, *FAILURES) or self.checks <= 0 or point in self._rejected:
            return None
        evidence = {"rule": "counterexample", "point": bindings(self.question, point)}
        try:
            return Catch(point, reading, Theorem(Certificate(self.question.problem, evidence)))
        except Rejected:
            self.checks -= 1
            self._rejected.add(point)
            return None

    def first(self, points: Iterable[Point]) -> Catch | None:
        """The first counterexample with finite sides and a real choice of outcomes, or else the first of any kind."""
        spare: list[tuple[Point, Reading]] = []
        for point in map(self.settled, points):
            reading = self.read(point)
            if reading is Reading.DIVERGES or (reading is Reading.FAILS and point.size == 1):
                spare.append((point, reading))
            elif catch := self.confirm(point, reading):
                return catch
        spare.sort(key=lambda entry: entry[0].size == 1)
        return next(filter(None, (self.confirm(*entry) for entry in spare)), None)
