"""The kernel's case splits cover every point, and in each case its values and signs are the true ones."""

from random import Random

from support.followed_cases import disagreement
from support.random_claims import described, random_problem
from support.second_opinion import CAMPAIGN, trials

from infoproof.terms import Binding, InputError, minus


def test_each_point_lies_in_a_case_that_tells_the_truth_about_it():
    compared = 0
    for seed in range(40 * CAMPAIGN):
        problem = random_problem(Random(seed))
        if any(isinstance(given, Binding) for given in problem.givens):
            continue
        for _, point in trials(problem, 3, seed):
            size = next((len(value) for value in point.values() if isinstance(value, tuple)), 1)
            try:
                found = disagreement(problem, minus(*problem.claim.sides), point, size) if size <= 3 else None
            except InputError:
                continue
            assert not found, f"{described(problem)} at {point}"
            compared += found is not None
    assert compared > 50
