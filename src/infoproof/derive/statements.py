"""Theorems, definitions and counterexamples, checked and laid out."""

from collections.abc import Iterator
from contextlib import suppress
from dataclasses import replace
from itertools import starmap
from typing import Any

from infoproof import explaining
from infoproof.derive.amounts import Style, amount
from infoproof.derive.citations import Steps
from infoproof.derive.failures import Origin, StepError
from infoproof.derive.formulas import Calculation
from infoproof.derive.hypotheses import introduction, premise, searched_ranges
from infoproof.derive.settings import NoValue, Setting, prove
from infoproof.documents.model import Block, Equation, Paragraph
from infoproof.documents.views.amounts import PLACES
from infoproof.judging import Judgement, Verdict
from infoproof.kernel.theorems import Certificate
from infoproof.notation import to_text
from infoproof.terms import Binding, Call, Claim, InputError, Line, Name, Phrase, Problem, map_children, phrase

_EDGE_CASES = ("proof.edge", "proof.edge_somewhere")


def certificates(calculation: Calculation, setting: Setting) -> list[Certificate]:
    """The checked proof of each link. The first link that has none stops the script.

    The chain is read as a whole, so that a name means the same in every link.
    """
    whole = setting.problem(calculation.claim)
    links = zip(whole.claim.links(), calculation.origins, strict=True)
    return [prove(replace(whole, claim=link), origin).theorems[0].certificate for link, origin in links]


def proof(calculation: Calculation, setting: Setting, *, brief: bool) -> tuple[Block, ...]:
    """An author's steps get a reason each, and a claim without steps the kernel's whole proof.

    A `brief` proof shows only the author's steps, though as much is checked.
    """
    checked = certificates(calculation, setting)
    claim = calculation.claim
    if brief and (len(checked) == 1 or not calculation.has_steps):
        return ()
    if len(checked) == 1:
        return explaining.explain(checked[0])
    if not calculation.has_steps:
        parts = [(phrase("derive.part", claim=one.problem.claim), *explaining.explain(one)) for one in checked]
        return tuple(block for part in parts for block in part)
    lines = zip(
        claim.relations, claim.sides[1:], (_named(explaining.reason(one), one.problem) for one in checked), strict=True
    )
    steps = Steps(claim.sides[0], tuple(starmap(Line, lines)), tuple(one.problem for one in checked))
    return (steps, *(() if brief else _edge_cases(checked)))


def _edge_cases(checked: list[Certificate]) -> Iterator[Block]:
    """The cases that the proofs of the steps split off, each said once. A definition has none worth telling."""
    told: set[frozenset[object]] = set()
    for place, certificate in enumerate(checked, 1):
        if explaining.reason(certificate) == phrase("proof.definition"):
            continue
        remarks = [step for step in explaining.explain(certificate) if isinstance(step, Phrase)]
        cases = [remark for remark in remarks if remark.key in _EDGE_CASES and _conditions(remark) not in told]
        if cases:
            told.update(map(_conditions, cases))
            weightless = [phrase("derive.weightless")] * (phrase("proof.otherwise_zeros") in remarks)
            sentences = (
                phrase("derive.step_at_edges", place=place),
                *_named(tuple(cases), certificate.problem),
                *weightless,
            )
            yield Paragraph(tuple((sentence, " ") for sentence in sentences))


def _named(shown: Any, problem: Problem) -> Any:
    """A phrase in which the author's names stand for their formulas again, such as `n` for `size(p)`."""
    for given in problem.givens:
        if isinstance(given, Binding) and isinstance(given.value, Call) and shown == given.value:
            return Name(given.name)
    match shown:
        case Phrase(key, values):
            return Phrase(key, _named(values, problem))
        case Claim():
            return shown.map_sides(lambda side: _named(side, problem))
        case Call():
            return map_children(shown, lambda child: _named(child, problem))
        case tuple():
            return tuple(_named(item, problem) for item in shown)
    return shown


def _conditions(case: Phrase) -> frozenset[object]:
    values: dict[str, Any] = dict(case.values)
    return frozenset(values["conditions"])


def assertion(calculation: Calculation, setting: Setting, label: str | None) -> tuple[Block, ...]:
    """The conclusion after every hypothesis that any step may have used."""
    problem = setting.problem(calculation.claim)
    words, ranges = premise(problem), searched_ranges(problem)
    equation = Equation(calculation.conclusion, label, numbered=True)
    return (*([words] if words else []), equation, *([phrase("derive.over", conditions=ranges)] if ranges else []))


def refutation(claim: Claim, setting: Setting) -> tuple[Block, ...]:
    judgement = setting.judge(claim)
    if judgement.verdict is Verdict.UNKNOWN:
        raise StepError(judgement, Origin.of_caller())
    if judgement.verdict is not Verdict.REFUTED:
        raise InputError(f"{to_text(claim)} is proved, so it has no counterexample")
    verdict = phrase("derive.not_always" if judgement.counterexample else "derive.false_claim")
    return (verdict, Equation(claim), _failure(judgement, setting))


def _failure(judgement: Judgement, setting: Setting) -> Paragraph:
    point = judgement.counterexample or ()
    why = (
        _comparison(judgement.link or judgement.problem.claim, setting.including(point)) if point else judgement.reason
    )
    remedy = (" ", phrase("derive.remedy", conditions=judgement.missing)) if judgement.missing else ()
    return Paragraph((*introduction(point, setting), why, *remedy))


def _comparison(link: Claim, point: Setting) -> Phrase:
    """Both sides to a few places. Where those do not tell them apart, the verdict's own words do."""
    with suppress(NoValue):
        left, right = (amount(side, point, Style(PLACES)) for side in link.sides)
        if left != right:
            return phrase("derive.sides", left=left, right=right)
    return point.judge(link).reason


def check_quotable(claim: Claim, setting: Setting) -> None:
    """A claim that is quoted need not be proved, but must not be refuted."""
    judgement = setting.judge(claim, seconds=10)
    if judgement.verdict is Verdict.REFUTED:
        raise StepError(judgement, Origin.of_caller())
