"""The search for one goal of a claim: its cases, their proofs, and the laws that may refute it."""

from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from functools import cached_property
from itertools import product
from math import prod
from typing import Any

from infoproof.kernel.shannon_facts import Fact, Source
from infoproof.kernel.shannon_linear import ONE, Reader, add, sign
from infoproof.search.attempts import Deadline
from infoproof.search.variables.comparisons import compare
from infoproof.search.variables.copies import prove_by_copies
from infoproof.search.variables.proofs import Families, whole_grid
from infoproof.search.variables.questions import Question, Triple, holds_for_constants
from infoproof.search.variables.refutations import Candidate, Refuter
from infoproof.search.variables.sums import find_sum, mirrored, steps_of

MAX_CASES = 64

Proof = dict[str, Any]
Stage = Callable[[Families], Iterable[list[Triple]]]


class Case:
    """Some inequality among `options` is to be shown from the facts. With no options, the facts are to be refuted."""

    def __init__(self, reader: Reader, options: Sequence[Fact], facts: Mapping[Source, Fact], deadline: Deadline):
        self.reader, self.options, self.facts, self.deadline = reader, options, facts, deadline
        questions = [Question(option.excess, option.relation == ">", facts) for option in options]
        self.attempts = [Families(question, whole_grid(question), deadline) for question in questions]
        self.proof: Proof | None = None

    @cached_property
    def refuter(self) -> Refuter:
        if self.attempts:
            question, grid = self.attempts[0].question, self.attempts[0].grid
        else:
            grid = whole_grid(question := Question({ONE: -1}, False, self.facts))
        failure = "=" if len(self.attempts) > 1 else ">=" if question.strict else ">"
        return Refuter(question, failure, grid, self.reader.problem.unit, self.deadline)

    def compare(self) -> None:
        for goal, (option, families) in enumerate(zip(self.options, self.attempts, strict=True)):
            if self.proof is None and (found := compare(families.question, option.link, self.reader)):
                self.proof = {"goal": goal, "copies": [], "steps": steps_of(families.question, found, self.reader)}

    def prove(self, stage: Stage) -> None:
        for goal, families in enumerate(self.attempts):
            if self.proof is None and (steps := self._steps(families, stage)) is not None:
                self.proof = {"goal": goal, "copies": [], "steps": steps}

    def prove_by_copies(self, sizes: Sequence[int]) -> None:
        for goal, families in enumerate(self.attempts):
            if self.proof is None and (found := prove_by_copies(families.question, self.reader, sizes, self.deadline)):
                copies = [{key: list(names) for key, names in step._asdict().items()} for step in found[0]]
                self.proof = {"goal": goal, "copies": copies, "steps": found[1]}

    def prove_impossible(self) -> None:
        """Facts that contradict each other include one that constants fail, and the others prove its opposite."""
        for source, fact in self.facts.items():
            if self.proof is None and not holds_for_constants(fact.excess, fact.relation):
                direction = -1 if sign(fact.excess.get(ONE, 0)) > 0 else 1
                others = {key: other for key, other in self.facts.items() if key != source}
                question = Question(add({}, fact.excess, -direction), fact.relation != ">", others)
                steps = self._steps(Families(question, whole_grid(question), self.deadline), Families.quick)
                if steps is not None:
                    last = {"weight": direction, "fact": list(source)}
                    self.proof = {"goal": None, "copies": [], "steps": [*steps, last]}

    def _steps(self, families: Families, stage: Stage) -> list[Proof] | None:
        for terms in stage(families):
            if found := find_sum(families.question, terms, self.deadline):
                return steps_of(families.question, found, self.reader)
        return None


class Goal:
    """A goal is first one case. If that has no proof, `split` makes one for each way to settle the choices."""

    def __init__(
        self,
        reader: Reader,
        options: Sequence[Fact],
        hypotheses: tuple[Mapping[Source, Fact], Sequence[Sequence[Fact]]],
        deadline: Deadline,
    ) -> None:
        self.reader, self.options, self.deadline = reader, options, deadline
        self.facts, self.choices = hypotheses
        self.cases = [Case(reader, options, self.facts, deadline)]
        self.splits: list[int] = []

    @property
    def open_cases(self) -> list[Case]:
        return [case for case in self.cases if case.proof is None]

    @property
    def proof(self) -> Proof:
        return {"splits": self.splits, "cases": [case.proof for case in self.cases]}

    def mirror(self, other: "Goal") -> None:
        """If equalities alone prove the other half of an equation, the same steps with opposite weights prove this."""
        case, proof = self.cases[0], other.cases[0].proof
        if case.proof or not proof or proof["copies"] or self.splits or other.splits:
            return
        goal, done = self.options[0], other.options[0]
        opposite = goal.relation == done.relation == ">=" and not add(dict(goal.excess), done.excess)
        if opposite and (both := mirrored(case.attempts[0].question, proof["steps"], self.reader)):
            proof["steps"], case.proof = both[0], {**proof, "steps": both[1]}

    def split(self) -> None:
        if not self.open_cases or not self.choices:
            return
        self.splits = [k for k in range(len(self.choices)) if prod(map(len, self.choices[: k + 1])) <= MAX_CASES]
        self.cases = []
        for chosen in product(*(self.choices[k] for k in self.splits)):
            facts = {**self.facts, **{("case", k, 0): fact for k, fact in enumerate(chosen)}}
            self.cases.append(case := Case(self.reader, self.options, facts, self.deadline))
            case.prove(Families.quick)
            case.prove_impossible()

    def candidates(self, method: Callable[[Refuter], Iterator[Candidate]]) -> Iterator[Candidate]:
        for case in self.open_cases:
            yield from method(case.refuter)
