"""A step that follows from an earlier result says so in its margin.

The step has its own proof already. A citation changes only its note, and needs a second proof: that the step follows
from instances of the result when every measure in them is an unknown number.
"""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from functools import cache
from typing import NamedTuple

from infoproof.documents.model import Block, Reference, Statement
from infoproof.notation import read_problem
from infoproof.notation.reading import names_of
from infoproof.search.attempts import Deadline
from infoproof.search.deciding import decide
from infoproof.terms import (
    Call,
    Chain,
    Claim,
    Declaration,
    Given,
    InputError,
    Line,
    Name,
    Problem,
    Term,
    calls,
    declared,
    map_children,
    phrase,
    substitute,
)
from infoproof.terms.heads import CALCULUS, DISTRIBUTION_ARGUMENTS, SUMS

_SECONDS = 10


class Result(NamedTuple):
    """A proved statement that has a label."""

    label: str
    problem: Problem


@dataclass(frozen=True)
class Steps(Chain):
    """An author's chain, with what each of its lines was proved as."""

    problems: tuple[Problem, ...]


def citing(block: Block, results: Sequence[Result]) -> Block:
    """The block, with each step of its proof citing the first of the results that it follows from."""
    if not isinstance(block, Statement) or not block.proof or not isinstance(steps := block.proof[0], Steps):
        return block
    lines = (_cited(line, step, results) for line, step in zip(steps.lines, steps.problems, strict=True))
    return block._replace(proof=(replace(steps, lines=tuple(lines)), *block.proof[1:]))


def _cited(line: Line, step: Problem, results: Sequence[Result]) -> Line:
    label = next((result.label for result in results if _follows(step, result.problem)), None)
    return line if label is None else replace(line, reason=phrase("derive.cited", result=Reference(label)))


@cache
def _follows(step: Problem, result: Problem) -> bool:
    instances = list(_instances(result, step))
    return (
        bool(instances)
        and _is_proved_opaquely(step, instances)
        and not _is_proved_opaquely(step, ())
        and (result.claim_unit == step.claim_unit or _is_proved(result.claim, result.givens, step.claim_unit))
    )


def _instances(result: Problem, step: Problem) -> Iterator[Claim]:
    """The result at the arguments of the step's measures, wherever those are proved to meet its hypotheses."""
    names = set(declared(result.givens, "distribution"))
    hypotheses = [given for given in result.givens if not isinstance(given, Declaration)]
    claims = [claim for claim in (result.claim, *hypotheses) if isinstance(claim, Claim)]
    if len(claims) <= len(hypotheses) or any(not names.issuperset(names_of(claim)) for claim in claims):
        return
    for values in _matches(result.claim, names, step.claim):
        conclusion, *needed = (_at(claim, values) for claim in claims)
        if all(_is_proved(hypothesis, step.givens, step.unit) for hypothesis in needed):
            yield conclusion


def _matches(pattern: Claim, names: set[str], claim: Claim) -> Iterator[dict[str, Term]]:
    """The values that the names take where a measure of exactly these names has a twin in the claim."""
    for measure in calls(pattern.sides, DISTRIBUTION_ARGUMENTS):
        arguments = [argument.name for argument in measure.args if isinstance(argument, Name)]
        if len(arguments) == len(measure.args) and sorted(arguments) == sorted(names):
            twins = (twin for twin in calls(claim.sides, (measure.head,)) if len(twin.args) == len(arguments))
            yield from (dict(zip(arguments, twin.args, strict=True)) for twin in twins)


def _at(claim: Claim, values: dict[str, Term]) -> Claim:
    return claim.map_sides(lambda side: substitute(side, values))


def _is_proved_opaquely(step: Problem, instances: Iterable[Claim]) -> bool:
    taken = {name for part in (step.claim, *step.givens) for name in names_of(part)}
    stem = "m" * (1 + max(map(len, taken), default=0))
    unknowns: dict[Term, Name] = {}

    def hide(term: Term) -> Term:
        if isinstance(term, Call) and term.head in DISTRIBUTION_ARGUMENTS:
            return unknowns.setdefault(term, Name(f"{stem}{len(unknowns)}"))
        # Under a sum or a limit, a measure need not be one number.
        return term if isinstance(term, Call) and term.head in SUMS | CALCULUS else map_children(term, hide)

    claim, *facts = (one.map_sides(hide) for one in (step.claim, *dict.fromkeys(instances)))
    return _is_proved(claim, (*step.givens, *facts), step.unit)


def _is_proved(claim: Claim, givens: Iterable[Given], unit: str) -> bool:
    try:
        theorem = decide(read_problem(claim, givens, unit), Deadline(_SECONDS)).theorem
    except InputError:
        return False
    return theorem is not None and theorem.holds
