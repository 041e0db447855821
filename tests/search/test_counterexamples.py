import subprocess
import sys
from fractions import Fraction

import pytest
from support.corpus import FALSE, TRUE
from support.second_opinion import objection, opinion_at

from infoproof.notation import read_problem, to_text
from infoproof.search.attempts import Deadline, OutOfTime
from infoproof.search.counterexamples import find_example, quick, thorough
from infoproof.search.counterexamples.spelling import entry_term

NEVER = Deadline(None)
OPTIMA = ("argmin(", "argmax(", "minimum(", "maximum(")


def refutation(problem):
    return quick(problem, NEVER) or thorough(problem, NEVER)


def written(theorem):
    return "; ".join(map(to_text, theorem.certificate.evidence["point"]))


@pytest.mark.parametrize("case", [c for c in FALSE if not any(map(c.claim.count, OPTIMA))], ids=lambda case: case.name)
def test_a_false_claim_is_refuted_at_a_point_that_the_second_opinion_confirms(case):
    theorem = refutation(case.problem)
    assert theorem.holds is False
    assert objection(theorem) is None


@pytest.mark.parametrize(
    ("claim", "givens", "point"),
    [
        ("KL(p||q) = KL(q||p)", [], "p = (1/2, 1/2); q = (1/4, 3/4)"),
        ("H(p) > 0", [], "p = (1, 0)"),
        ("H(p) <= 2", [], "p = (1/5, 1/5, 1/5, 1/5, 1/5)"),
        ("H(p) <= 7", [], "p = uniform(129)"),
        ("H(p) > 0", ["p > 0"], "p = (1,)"),
        ("H(p, q) - KL(p||q) = H(p)", [], "p = (1/2, 1/2); q = (1, 0)"),
        ("Hb(x) <= 1500*x", ["0 < x < 1"], "x = 2^-1500"),
        ("x*ln(x) > -1/e", ["x > 0"], "x = 1/e"),
        ("x*y <= 1", ["3*x + 7*y = 11"], "x = 1; y = 8/7"),
        ("H(p, q) > H(p)", ["p = {rain: 1/5, sun: 4/5}"], "q = {rain: 1/5, sun: 4/5}"),
        ("H(X) <= t", ["X ~ (t, 1 - t)", "0 < t < 1"], "t = 1/2"),
    ],
)
def test_the_counterexample_is_the_one_for_the_board(claim, givens, point):
    assert written(refutation(read_problem(claim, givens))) == point


def test_finite_values_come_before_an_earlier_infinite_one():
    assert written(quick(read_problem("KL(p||q) <= 1.5"), NEVER)) == "p = (1, 0); q = (1/4, 3/4)"


def test_no_true_claim_is_refuted():
    assert [case.name for case in TRUE if quick(case.problem, NEVER)] == []


@pytest.mark.parametrize("claim", ["KL(p||q) >= 2*TV(p, q)^2", "ln(1 + exp(x)) > x"])
def test_a_tight_true_claim_survives_the_whole_search(claim):
    assert thorough(read_problem(claim, unit="nats"), NEVER) is None


def test_an_example_meets_the_givens_of_each_true_claim():
    for case in TRUE[::3]:
        point = find_example(case.problem, NEVER)
        assert opinion_at(read_problem("0 = 0", case.problem.givens, case.unit), point) == "holds", case


@pytest.mark.parametrize("givens", [["x > 1", "x < 0"], ["distribution(p)", "H(p) < 0"], ["x^2 = -1"]])
def test_contradictory_givens_have_no_example(givens):
    assert find_example(read_problem("0 = 0", givens), NEVER) is None


@pytest.mark.parametrize("search", [quick, thorough, find_example])
def test_a_passed_deadline_stops_the_search(search):
    with pytest.raises(OutOfTime):
        search(read_problem("H(p) >= 0"), Deadline(0))


@pytest.mark.parametrize(
    ("number", "text"),
    [
        (Fraction(51, 100), "51/100"),
        (1 - Fraction(1, 2**110), "1 - 2^-110"),
        (Fraction(1, 3) + Fraction(1, 2**40), "1/3 + 2^-40"),
        (Fraction(-(2**80)), "-2^80"),
        (Fraction(12345, 100003), "12345/100003"),
    ],
)
def test_long_numbers_are_written_with_powers_of_two(number, text):
    assert to_text(entry_term(number)) == text


def test_the_search_repeats_under_any_hash_seed_and_loads_no_heavy_library():
    script = (
        "import sys; from infoproof.notation import read_problem; from infoproof.search.attempts import Deadline;"
        "from infoproof.search.counterexamples import thorough;"
        "problem = read_problem('x + y >= 5.3', ['x*y = 7', 'x > 0']);"
        "print(thorough(problem, Deadline(None)).certificate.evidence, {'numpy', 'sympy'} & set(sys.modules))"
    )
    runs = {subprocess.check_output([sys.executable, "-c", script], env={"PYTHONHASHSEED": seed}) for seed in "12"}
    assert len(runs) == 1
    assert runs.pop().strip().endswith(b"set()")
