"""The verdict on a claim: each link exactly, then by the rounding rules, and the weakest link for the chain."""

from collections.abc import Iterator
from contextlib import suppress
from dataclasses import replace
from fractions import Fraction
from itertools import groupby

from infoproof.explaining.brevity import abridged
from infoproof.judging.calculator import Calculator, few_collections, plain_refusals, with_optima_inlined
from infoproof.judging.hints import find_hints
from infoproof.judging.judgements import Judgement, Verdict, weakest
from infoproof.judging.refutations import refutation
from infoproof.judging.rounding import EQUALITIES, Rules, agreement
from infoproof.kernel.failures import Rejected, Undecided
from infoproof.kernel.points import is_closed
from infoproof.kernel.theorems import Certificate, Theorem
from infoproof.search.attempts import Deadline, Finding
from infoproof.search.deciding import decide, find_example, missing_hypothesis
from infoproof.terms import Binding, Claim, Declaration, Phrase, Problem, phrase


def judge(
    problem: Problem,
    *,
    timeout: float | None = 10,
    strict: bool = False,
    tolerance: Fraction | None = None,
    early_rounding: bool = False,
    remarks: bool = True,
) -> Judgement:
    """`early_rounding` reads two-place decimals in working as rounded too, as people mean them in their notes.

    Without `remarks`, nothing is searched for beyond the verdict: no slip, missing hypothesis or example.
    """
    problem, deadline = with_optima_inlined(problem), Deadline(timeout)
    calculator = Calculator(problem.givens, problem.unit, problem.claim_unit, deadline)
    with plain_refusals(), few_collections():
        judgement = _Chain(problem, calculator, Rules(strict, tolerance, early_rounding), remarks).judgement()
        if remarks and judgement.verdict.accepted and _may_be_vacuous(problem, calculator):
            return replace(judgement, notes=(*judgement.notes, phrase("verdict.no_example")))
    return judgement


def _may_be_vacuous(problem: Problem, calculator: Calculator) -> bool:
    if all(isinstance(given, Binding | Declaration) for given in problem.givens):
        return False
    with suppress(Undecided):
        if calculator.point.is_complete:
            return False
    return find_example(problem, calculator.deadline) is None


class _Chain:
    def __init__(self, problem: Problem, calculator: Calculator, rules: Rules, remarks: bool) -> None:
        self.problem, self.calculator, self.rules, self.remarks = problem, calculator, rules, remarks
        self.links = problem.claim.links()

    def judgement(self) -> Judgement:
        if len(self.links) > 1 and is_closed(self.problem):
            whole = decide(self.problem, self.calculator.deadline).theorem
            if whole is not None and whole.holds:
                return self._proved(whole)
        judged = self._judged_links()
        if weakest(one.verdict for one in judged.values()).accepted:
            ends = [self._judge_ends(link) for link in self._ends(judged)]
            if failed := [one for one in ends if not one.verdict.accepted]:
                return failed[0]
            return self._accepted([judged[k] for k in sorted(judged)], ends)
        return self._failed(judged)

    def _judged_links(self) -> dict[int, Judgement]:
        """Closed links come first, as they are quick. The others share the time that is left."""
        judged: dict[int, Judgement] = {}
        order = sorted(range(len(self.links)), key=lambda k: not self._is_closed(self.links[k]))
        for done, k in enumerate(order):
            waiting = 1 if self._is_closed(self.links[k]) else len(order) - done
            judged[k] = self._judge_link(self.links[k], Deadline(self.calculator.deadline.remaining / waiting))
            if judged[k].verdict is Verdict.REFUTED:
                break
        return judged

    def _is_closed(self, link: Claim) -> bool:
        return all(map(self.calculator.is_closed, link.sides))

    def _decide(self, claim: Claim, deadline: Deadline) -> Finding:
        return decide(replace(self.problem, claim=claim), deadline)

    def _judge_link(self, link: Claim, deadline: Deadline) -> Judgement:
        finding = self._decide(link, deadline)
        if finding.theorem is not None and finding.theorem.holds:
            return self._proved(finding.theorem)
        if self._is_closed(link) and (rounded := self._rounded(link)):
            return rounded
        if finding.theorem is None:
            why = finding.why or phrase("verdict.unknown")
            return Judgement(self.problem, Verdict.UNKNOWN, why, link=link, tried=finding.tried)
        judgement = refutation(self.problem, finding.theorem, self.calculator)
        if not self.remarks:
            return judgement
        if self._is_closed(link):
            return replace(judgement, hints=find_hints(link, self.calculator, self.rules))
        return replace(judgement, missing=missing_hypothesis(finding.theorem, deadline) or ())

    def _proved(self, theorem: Theorem) -> Judgement:
        problem = theorem.certificate.problem
        reason = (
            "verdict.exact"
            if is_closed(problem)
            else "verdict.always"
            if _is_restricted(problem)
            else "verdict.general"
        )
        return Judgement(self.problem, Verdict.PROVED, phrase(reason), (theorem,))

    def _rounded(self, link: Claim) -> Judgement | None:
        agreed = agreement(link, self.calculator, self.rules)
        if agreed is None:
            return None
        found = [self._decide(inequality, self.calculator.deadline).theorem for inequality in agreed.inequalities]
        theorems = tuple(theorem for theorem in found if theorem is not None and theorem.holds)
        if len(theorems) < len(found):
            unproved = phrase("verdict.rounding_unproved")
            return Judgement(self.problem, Verdict.UNKNOWN, unproved, link=link)
        worths = self.calculator.worths(link) if self.remarks else ()
        reason = phrase("verdict.rounded" if agreed.decimals else "verdict.tolerated")
        return Judgement(self.problem, Verdict.ROUNDED, reason, theorems, link, worths, read_as_rounded=agreed.decimals)

    def _ends(self, judged: dict[int, Judgement]) -> Iterator[Claim]:
        """Small errors add up along equalities, so the first and last closed sides of each run are compared too."""
        for equal, group in groupby(range(len(self.links)), lambda k: self.links[k].relations[0] in EQUALITIES):
            run = list(group)
            sides = self.problem.claim.sides
            closed = [k for k in range(run[0], run[-1] + 2) if self.calculator.is_closed(sides[k])]
            if equal and any(judged[k].verdict is Verdict.ROUNDED for k in run) and closed[-1] - closed[0] > 1:
                relation = "~=" if "~=" in self.problem.claim.relations[closed[0] : closed[-1]] else "="
                yield Claim((sides[closed[0]], sides[closed[-1]]), (relation,), self.problem.claim.unit)

    def _judge_ends(self, link: Claim) -> Judgement:
        judgement = self._judge_link(link, self.calculator.deadline)
        if judgement.verdict.accepted:
            return judgement
        return replace(judgement, notes=(phrase("verdict.ends", link=abridged(link)), *judgement.notes))

    def _accepted(self, links: list[Judgement], ends: list[Judgement]) -> Judgement:
        if len(links) == 1:
            return links[0]
        rounded = [one for one in (*ends, *links) if one.verdict is Verdict.ROUNDED]
        if not rounded:
            return self._proved(self._joined(dict(enumerate(links))))
        return replace(
            rounded[0],
            theorems=tuple(theorem for one in (*links, *ends) for theorem in one.theorems),
            read_as_rounded=tuple(dict.fromkeys(text for one in (*links, *ends) for text in one.read_as_rounded)),
        )

    def _failed(self, judged: dict[int, Judgement]) -> Judgement:
        verdict = weakest(one.verdict for one in judged.values())
        k = min(k for k in judged if judged[k].verdict is verdict)
        if len(self.links) == 1:
            return judged[k]
        note: Phrase = phrase(f"verdict.link_{verdict}", place=k + 1, link=abridged(self.links[k]))
        try:
            theorems = (self._joined({k: judged[k]}),) if verdict is Verdict.REFUTED else ()
        except Rejected:
            # The link fails only on an alphabet that another link rules out.
            return Judgement(self.problem, Verdict.UNKNOWN, phrase("search.no_method"), link=self.links[k])
        return replace(judged[k], theorems=theorems, notes=(note, *judged[k].notes))

    def _joined(self, judged: dict[int, Judgement]) -> Theorem:
        proofs = [judged[k].theorems[0].certificate.evidence if k in judged else None for k in range(len(self.links))]
        return Theorem(Certificate(self.problem, {"rule": "links", "links": proofs}))


def _is_restricted(problem: Problem) -> bool:
    return not all(isinstance(given, Declaration) for given in problem.givens)
