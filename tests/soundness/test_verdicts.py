"""Whatever is proved holds at random points, and whatever is refuted fails at its own, by the second opinion.

The prover and the search for counterexamples are asked separately, so that neither can hide the other's mistake.
"""

from collections import Counter
from random import Random

import pytest
from support.corpus import FALSE, TRUE
from support.random_claims import changed_problem, described, random_problem
from support.second_opinion import CAMPAIGN, objection

from infoproof.search.attempts import Deadline, OutOfTime
from infoproof.search.counterexamples import quick
from infoproof.search.proving import prove
from infoproof.terms import InputError


class Patience(Deadline):
    """It passes after so many looks at the clock, on any machine."""

    def __init__(self, looks):
        super().__init__(None)
        self.looks = looks

    def check(self):
        self.looks -= 1
        if self.looks < 0:
            raise OutOfTime


def shallow_proof(problem):
    try:
        return prove(problem, Patience(2_000 if CAMPAIGN == 1 else 100_000))
    except (InputError, OutOfTime):
        return None


def changed_theorem(rng):
    return changed_problem(rng, rng.choice(TRUE).problem)


@pytest.mark.parametrize("draw", [random_problem, changed_theorem])
def test_the_second_opinion_agrees_with_every_verdict(draw):
    verdicts = Counter()
    for seed in range(40 * CAMPAIGN):
        problem = draw(Random(seed))
        theorems = [theorem for theorem in (shallow_proof(problem), quick(problem, Deadline(None))) if theorem]
        assert len(theorems) < 2, f"both proved and refuted: {described(problem)}"
        for theorem in theorems:
            assert objection(theorem, 10) is None, described(problem)
            verdicts[theorem.holds] += 1
    assert min(verdicts[True], verdicts[False]) >= 5


def test_no_false_claim_is_proved():
    cases = FALSE if CAMPAIGN > 1 else FALSE[::4]
    assert [case.name for case in cases if shallow_proof(case.problem)] == []
