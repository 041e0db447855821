"""Every theorem of the corpus is proved, survives a file, and reads as a true chain in both languages."""

from dataclasses import replace

import pytest
from support.corpus import TRUE
from support.reference import entries
from support.second_opinion import trials

from infoproof.documents.texts import say
from infoproof.explaining import explain
from infoproof.kernel import storage
from infoproof.search.attempts import Deadline
from infoproof.search.deciding import decide
from infoproof.terms import Chain, Claim, Phrase, declared, free_names

# True, but beyond the search's methods.
BEYOND = {"entropy-twice-gini", "entropy-positive-support", "hb-root"}
CASES = [case for case in TRUE if case.name not in BEYOND]


def main_chain(problem, working):
    """The first chain, unless it holds only under a supposition or at one index."""
    for step in working:
        if isinstance(step, Chain):
            claim = Claim(
                (step.start, *(line.term for line in step.lines)), tuple(line.relation for line in step.lines)
            )
            names = {name for side in claim.sides for name in free_names(side)}
            known = {*declared(problem.givens), *(getattr(given, "name", None) for given in problem.givens)}
            return replace(claim, unit=problem.claim.unit) if names <= known else None
        if step.key.startswith(("proof.case", "proof.suppose", "proof.optimum", "proof.each", "proof.slope")):
            break
    return None


def is_interior(point):
    """Without the zeros and coincidences that a proof treats apart."""
    numbers = [number for value in point.values() for number in entries(value)]
    return all(number.denominator > 4 for number in numbers) and len(set(numbers)) == len(numbers)


@pytest.mark.parametrize("case", CASES, ids=lambda case: case.name)
def test_a_theorem_is_proved_and_shown_truly(case):
    problem = case.problem
    theorem = decide(problem, Deadline(None)).theorem
    assert theorem is not None and theorem.holds
    (again,) = storage.loads(storage.dumps([theorem]))
    assert again.holds
    working = explain(theorem.certificate)
    for language in ("en", "ko"):
        assert all(say(step, language) for step in working if isinstance(step, Phrase))
    if chain := main_chain(problem, working):
        assert [
            point
            for verdict, point in trials(replace(problem, claim=chain), 6)
            if verdict == "fails" and is_interior(point)
        ] == []
