"""The order of the methods: whatever is cheap comes first, be it a proof or a counterexample."""

from collections.abc import Callable, Iterable, Iterator
from contextlib import suppress
from dataclasses import replace
from fractions import Fraction
from itertools import chain
from math import ceil

from infoproof.kernel.failures import Rejected, Undecided, Undefined
from infoproof.kernel.shannon_facts import goals, hypotheses
from infoproof.kernel.shannon_linear import Reader
from infoproof.kernel.theorems import Certificate, Theorem
from infoproof.search.attempts import Deadline, Finding, OutOfTime
from infoproof.search.variables.goals import Case, Goal, Stage
from infoproof.search.variables.models import CONSTANT, MAX_OUTCOMES, Model
from infoproof.search.variables.proofs import Families
from infoproof.search.variables.questions import holds_for_constants, sets_of
from infoproof.search.variables.refutations import BITS_PER_UNIT, Candidate, Refuter
from infoproof.search.variables.trials import Point, names_in, trial_points
from infoproof.terms import Binding, Claim, InputError, Law, Phrase, Problem, Term, call, number, phrase

# How many blocks of variables each step of a plan copies.
SHORT_PLANS = ((1,), (2,), (1, 1))
LONG_PLANS = ((2, 1), (1, 2), (3,), (2, 2))
FEW_VARIABLES, FEW_OUTCOMES = 5, 16
ABSURD = Claim((number(0), number(1)), (">=",))


def decide(problem: Problem, deadline: Deadline) -> Finding:
    """Prove or refute a claim about random variables. Givens that are proved contradictory raise InputError."""
    search = Search(problem, deadline)
    try:
        theorem = search.run()
    except OutOfTime:
        return Finding(None, search.why(timed_out=True), tuple(search.tried))
    except Undecided:
        return Finding(None, phrase("shannon.undecided"), tuple(search.tried))
    return Finding(theorem) if theorem else Finding(None, search.why(timed_out=False), tuple(search.tried))


def find_example(problem: Problem, deadline: Deadline) -> Point | None:
    """A point that meets the givens, if one is found. Givens proved contradictory raise InputError."""
    search = Search(replace(problem, claim=ABSURD), deadline)
    if search.is_met_by_constants():
        return next(search.points((CONSTANT, {})))
    theorem = _require_consistent(search) or search.try_laws() or search.refute(Refuter.linear)
    theorem = theorem or search.try_small_laws(1)
    return list(theorem.certificate.evidence["point"]) if theorem else None


def _require_consistent(search: "Search") -> Theorem | None:
    """Search for `0 >= 1`, which every point that meets the givens refutes, and which only a contradiction proves."""
    if theorem := search.refute(Refuter.at_once) or search.refute(Refuter.simple):
        return theorem
    for goal in search.goals:
        goal.cases[0].prove_impossible()
        goal.split()
    if search.proved():
        raise InputError("the givens contradict each other: no random variables and numbers meet them all")
    return search.refute(Refuter.simple) if any(goal.splits for goal in search.goals) else None


class Search:
    def __init__(self, problem: Problem, deadline: Deadline) -> None:
        self.problem, self.deadline = problem, deadline
        self.reader = reader = Reader(problem)
        self.tried: dict[Phrase, None] = {}
        self._copied: set[tuple[int, ...]] = set()
        self._suspicion: Phrase | None = None
        try:
            wanted = [[]] if problem.claim is ABSURD else goals(reader)
        except Rejected:
            wanted = []
        self.linear, self.hypotheses = bool(wanted), hypotheses(reader)
        self.goals = [Goal(reader, options, self.hypotheses, deadline) for options in wanted]

    def run(self) -> Theorem | None:
        self.deadline.check()
        theorem = self._settle(Case.compare) or self.refute(Refuter.at_once) or self.prove(Families.quick)
        theorem = theorem or self._split() or self.refute(Refuter.simple)
        if (theorem is None or theorem.holds) and not self._allows_constants():
            with suppress(OutOfTime, Undecided):
                _require_consistent(Search(replace(self.problem, claim=ABSURD), self.deadline))
        theorem = theorem or self.prove(Families.thorough)
        theorem = theorem or self.try_small_laws(0) or self.try_laws()
        if not theorem and self._reads_all_givens() and any(case.refuter.seems_false() for case in self.open_cases()):
            self._suspicion = phrase("shannon.seems_false", count=MAX_OUTCOMES)
        # Without givens and with few variables, all single copies cost less than a search for linear codes.
        early = len(self.reader.bits) <= FEW_VARIABLES and not self.hypotheses[0]
        theorem = theorem or self.copy(SHORT_PLANS[:early]) or self.refute(Refuter.linear) or self.try_small_laws(1)
        theorem = theorem or (self.copy(SHORT_PLANS) if len(self.reader.bits) < FEW_VARIABLES else None)
        return theorem or self.try_small_laws(2) or self.copy(SHORT_PLANS + LONG_PLANS)

    def open_cases(self) -> list[Case]:
        return [case for goal in self.goals for case in goal.open_cases]

    def prove(self, stage: Stage) -> Theorem | None:
        return self._settle(lambda case: case.prove(stage))

    def _settle(self, method: Callable[[Case], None]) -> Theorem | None:
        for previous, goal in zip([None, *self.goals], self.goals, strict=False):
            self.tried[phrase("shannon.tried_inequalities")] = None
            if previous:
                goal.mirror(previous)
            for case in goal.open_cases:
                method(case)
        return self.proved()

    def _split(self) -> Theorem | None:
        for goal in self.goals:
            goal.split()
        return self.proved() or (self.refute(Refuter.at_once) if self.hypotheses[1] else None)

    def copy(self, plans: Iterable[tuple[int, ...]]) -> Theorem | None:
        for sizes in plans:
            if sizes not in self._copied and not self._suspicion:
                self._copied.add(sizes)
                for case in self.open_cases():
                    self.tried[phrase("shannon.tried_copies")] = None
                    case.prove_by_copies(sizes)
        return self.proved()

    def proved(self) -> Theorem | None:
        if not self.linear or self.open_cases():
            return None
        return Theorem(Certificate(self.problem, {"rule": "shannon", "proofs": [goal.proof for goal in self.goals]}))

    def refute(self, method: Callable[[Refuter], Iterator[Candidate]]) -> Theorem | None:
        candidates = (candidate for goal in self.goals for candidate in goal.candidates(method))
        return self._check(point for candidate in candidates for point in self.points(candidate))

    def try_small_laws(self, effort: int) -> Theorem | None:
        return self.refute(lambda refuter: refuter.nonlinear(effort))

    def try_laws(self) -> Theorem | None:
        """Blind trials can only add something where the linear reading leaves something out."""
        if self.linear and self._reads_all_givens():
            return None
        return self._check(trial_points(self.problem, self.deadline))

    def points(self, candidate: Candidate) -> Iterator[Point]:
        model, values = candidate
        self._require_time(model)
        variables, reals = names_in(self.problem)
        law = [model.law(variables, self.reader.bits)] if variables else []
        for convert in self._conversions():
            yield [*law, *(Binding(name, convert(values.get(name, Fraction(0)))) for name in reals)]

    def _require_time(self, model: Model) -> None:
        """The kernel cannot be interrupted, so it is not given a law that it would check past the deadline."""
        if len(model.weights) > FEW_OUTCOMES:
            links = chain(self.hypotheses[0].values(), *(goal.options for goal in self.goals[:1]))
            seconds = model.checking_time(mask for link in links for mask in sets_of(link.excess))
            if seconds > self.deadline.remaining:
                self._suspicion = phrase("shannon.unchecked", count=len(model.weights), seconds=ceil(2 * seconds))
                raise OutOfTime

    def _conversions(self) -> list[Callable[[Fraction], Term]]:
        """Ways to write so many bits in the problem's unit."""
        if (size := BITS_PER_UNIT[self.problem.unit]) == 1:
            return [number]
        return [
            lambda bits: number(Fraction(bits / size).limit_denominator(100)),
            lambda bits: call("*", bits, call("log", 2)) if bits else number(0),
        ]

    def _check(self, points: Iterable[Point]) -> Theorem | None:
        self.tried[phrase("shannon.tried_laws")] = None
        for point in points:
            self.deadline.check()
            try:
                return Theorem(Certificate(self.problem, {"rule": "counterexample", "point": point}))
            except (Rejected, Undefined):
                continue
        return None

    def is_met_by_constants(self) -> bool:
        """Whether the givens are plain enough to see, with no evaluation, that constant variables meet them."""
        return not self.reader.dependence.bindings and self._allows_constants() and self._reads_all_givens()

    def _allows_constants(self) -> bool:
        facts, choices = self.hypotheses
        options = [*([fact] for fact in facts.values()), *choices]
        return all(any(holds_for_constants(fact.excess, fact.relation) for fact in some) for some in options)

    def why(self, *, timed_out: bool) -> Phrase:
        if self._suspicion:
            return self._suspicion
        if not self.linear:
            return phrase("shannon.not_linear")
        if any(all(families.complete for families in case.attempts) for case in self.open_cases()):
            return phrase("shannon.not_shannon" if self._reads_all_givens() else "shannon.not_from_used")
        return phrase("shannon.out_of_time") if timed_out else phrase("shannon.too_large", count=len(self.reader.bits))

    def _reads_all_givens(self) -> bool:
        """Whether the facts say all that the givens do."""
        facts, choices = self.hypotheses
        read = {fact.link.sides for fact in chain(facts.values(), *choices)}
        givens = self.problem.givens
        links = (link for given in givens if isinstance(given, Claim) for link in given.links())
        structured = self.reader.dependence.arguments or any(isinstance(given, Law) for given in givens)
        return not structured and all(link.sides in read for link in links)
