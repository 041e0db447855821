"""From a claim to a checked proof: the cases that make its sides finite or infinite, then the sign of their gap."""

from collections.abc import Iterator
from contextlib import contextmanager, suppress
from functools import partial

from infoproof.kernel.analysis import fixed_size
from infoproof.kernel.cases import Case
from infoproof.kernel.failures import Rejected, Undecided, Undefined
from infoproof.kernel.forms import Form
from infoproof.kernel.knowledge import INTERRUPTION, has_sums
from infoproof.kernel.lists import OutOfDomain
from infoproof.kernel.premises import assumed, goals, hypotheses, opening
from infoproof.kernel.signs import NULL, Signs
from infoproof.kernel.splits import Split
from infoproof.kernel.theorems import Certificate, Evidence, Theorem
from infoproof.kernel.values import FixedSize
from infoproof.search.attempts import Deadline
from infoproof.search.proving.prover import Exhausted, Prover
from infoproof.terms import Claim, Problem, number

# The depth of each round of search, with its counted budget. A shallow round finds the shortest proofs.
SHORT, LONG = ((2, 1_500),), ((4, 2_500), (7, 5_000))

Rounds = tuple[tuple[int, int], ...]


def prove(problem: Problem, deadline: Deadline, rounds: Rounds = SHORT + LONG) -> Theorem | None:
    proofs = []
    for link in problem.claim.links():
        if (proof := find_proof(Problem(link, problem.givens, problem.unit), deadline, rounds)) is None:
            return None
        proofs.append({"rule": "analysis", "proof": proof})
    with suppress(Rejected), _kernel_stopped_at(deadline):
        return Theorem(Certificate(problem, proofs[0] if len(proofs) == 1 else {"rule": "links", "links": proofs}))
    return None


def contradiction(problem: Problem, deadline: Deadline) -> Theorem | None:
    """A proof from the givens that 0 = 1."""
    return prove(Problem(Claim((number(0), number(1)), ("=",)), problem.givens, problem.unit), deadline, SHORT)


def find_proof(
    problem: Problem, deadline: Deadline, rounds: Rounds = SHORT + LONG, where_defined: bool = False
) -> Evidence | None:
    """A proof of one link, not checked yet."""
    for depth, budget in rounds:
        with suppress(Exhausted, RecursionError, Undecided), _kernel_stopped_at(deadline):
            if proof := _Search(Prover(deadline, budget), problem, depth, where_defined).proof():
                return proof
    return None


@contextmanager
def _kernel_stopped_at(deadline: Deadline) -> Iterator[None]:
    """Unfolding nested sums can take the kernel seconds, in which the search never sees the clock."""
    token = INTERRUPTION.set(deadline.check)
    try:
        yield
    finally:
        INTERRUPTION.reset(token)


class _Search:
    def __init__(
        self, prover: Prover, problem: Problem, depth: int, where_defined: bool, size: int | None = None
    ) -> None:
        self.prover, self.problem, self.depth, self.where_defined, self.size = (
            prover,
            problem,
            depth,
            where_defined,
            size,
        )
        self.root, self.waiting = opening(problem, size)

    def proof(self) -> Evidence | None:
        return self._settled(self.root.case, self.waiting) or self._written_out(self.root.case)

    def _settled(self, case: Case, waiting: list[int]) -> Evidence | None:
        return self.prover.in_cases(case, lambda here: self._attempt(here, waiting), self.depth)

    def _attempt(self, case: Case, waiting: list[int]) -> Evidence | None:
        try:
            found = goals(self.root.at(case), self.problem.claim)
        except FixedSize:
            return None
        except (Undefined, OutOfDomain):
            if self.where_defined:
                return {"step": "undefined"}
            return self._with_hypothesis(case, waiting) if waiting else self.prover.refute(case, self.depth)
        if waiting and not all(here.signs(here.admitted(gap)) <= signs for here, gap, signs in found):
            return self._with_hypothesis(case, waiting)
        proofs = []
        for goal in found:
            if (proof := self._shown(*goal)) is None:
                return None
            proofs.append(proof)
        return {"step": "compare", "proofs": proofs}

    def _shown(self, case: Case, gap: Form, signs: Signs) -> Evidence | None:
        """That two things are equal tends to follow by contradiction, and that one is larger, directly."""
        ways = (self.prover.by_contradiction, self.prover.show)
        gap = case.admitted(gap)
        for way in ways if signs == NULL and not has_sums(gap) else reversed(ways):
            if proof := self.prover.in_cases(case, partial(way, form=gap, wanted=signs, depth=self.depth), self.depth):
                return proof
        return self.prover.refute(case, self.depth)

    def _with_hypothesis(self, case: Case, waiting: list[int]) -> Evidence | None:
        """Take in the next hypothesis that needs cases. One that cannot be read here is left out."""
        first, *rest = waiting
        try:
            richer = assumed(self.root.at(case), hypotheses(self.problem)[first])
        except Split:
            raise
        except Undecided:
            return self._attempt(case, rest)
        proof = self._settled(richer, rest)
        return proof and {"step": "given", "number": first, "then": proof}

    def _written_out(self, case: Case) -> Evidence | None:
        """On an alphabet of a fixed size, each entry can be a variable of its own."""
        if self.size is not None or (size := fixed_size(self.root.at(case), self.problem)) is None:
            return None
        proof = _Search(self.prover, self.problem, self.depth, self.where_defined, size).proof()
        return proof and {"step": "size", "size": size, "proof": proof}
