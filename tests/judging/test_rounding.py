"""The rounding rules, and the verdict of a chain."""

from fractions import Fraction

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import infoproof
from infoproof.judging import judge
from infoproof.notation import read_problem

ROUNDED = """
Hb(0.4) = 0.971 | 0.97 = Hb(0.4) | Hb(0.4) = 97.1% | Hb(0.4) = 97% | Hb(0.49) = 1.000 | -Hb(0.4) = -0.971
5/8 = 0.62 | 5/8 = 0.63 | 1e-30 = 0.00 | 2^-10 = 9.8e-4 | 2^-10 = 9.8*10^-4 | 2^10 = 1.0e3
Hb(0.4) = 0.970... | Hb(0.4) = 0.971... | -Hb(0.4) = -0.970... | pi = 3...
3 ~= pi | -pi ~= -3 | Hb(0.49) ~= 100% | 2^10 ~= 1e3
0.3465 = 0.347 | 0.9403 = 0.94 | 0.333 + 0.333 + 0.333 = 1 | 2^1.585 = 3 | 0.247/1.577 = 0.156
1.585*(-1.585) = -log2(3)^2 | log2 3 - 1 = (1.58...) - 1
0.940 bits = 0.652 nats | 1 nat = 1.44 bits | softmax(2, 1, 0) = (0.665, 0.245, 0.090)
log2 3 <= 1.585 = 1.58 | 1/3 + 1/3 = 0.333 + 0.333 = 0.667 | Hb(0.4) = 0.971 ~= 1
"""

REFUTED = """
Hb(0.4) = 0.970 | Hb(0.49) = 1.0000 | Hb(0.49) = 1 | Hb(0.49) = 100% | 1e-30 = 0 | 2^10 = 1e3
Hb(0.4) = 0.969... | -Hb(0.4) = -0.972... | 347/1000 = 0.346... | Hb(0.4) ~= 0.98 | pi ~= 22/7
0.346 = 0.347 | 1 ~= 2 | 0.500 - 0.250 = 251/1000 | 2^1.58 = 3 | 0.247/1.577 = 0.158 | 1.58 - 2/3 = 0.92
1/(0.2465 - 0.246) = 5 | ln(2.718) = 1 | Hb(0.333) = Hb(1/3) | 1 + 1e-3 = 1.0014
log2 3 < 1.58 | log2 3 >= 1.585 | softmax(2, 1, 0) = (0.665, 0.244, 0.090)
1/0 = 1.0 | inf = 1.5 | 0.693 + inf = 5.0 | 1.44 = 1.445 = 1.45 | 1/3 + 1/3 = 0.333 + 0.333 = 0.666
"""


def claims(table):
    return [claim for line in table.strip().splitlines() for claim in line.split(" | ")]


@pytest.mark.parametrize("claim", claims(ROUNDED))
def test_rounded_claims_rest_on_proved_inequalities(claim):
    judgement = judge(read_problem(claim))
    assert judgement.verdict == "rounded"
    assert judgement.read_as_rounded
    assert judgement.theorems
    assert all(theorem.holds for theorem in judgement.theorems)
    assert judge(read_problem(claim), strict=True, remarks=False).verdict == "refuted"


@pytest.mark.parametrize("claim", claims(REFUTED))
def test_claims_beyond_rounding_are_refuted(claim):
    assert infoproof.prove(claim).verdict == "refuted"


@settings(derandomize=True, deadline=None, max_examples=150)
@given(st.integers(-300, 300), st.sampled_from([3, 7, 8, 16, 40]), st.integers(1, 3), st.integers(-2, 2))
def test_a_decimal_is_accepted_within_half_a_unit(top, bottom, places, shift):
    value, scale = Fraction(top, bottom), 10**places
    answer = Fraction(round(value * scale) + shift, scale)
    error = abs(answer - value) * scale
    expected = "proved" if error == 0 else "rounded" if error <= Fraction(1, 2) else "refuted"
    assert judge(read_problem(f"{value} = {float(answer):.{places}f}"), remarks=False).verdict == expected


def test_givens_are_exact():
    assert infoproof.prove("a + a + a = 1", ["a = 0.333"]).verdict == "refuted"


def test_only_the_decimals_that_need_it_are_read_as_rounded():
    assert judge(read_problem("0.125 + 1/3 = 0.46")).read_as_rounded == ("0.46",)
    assert judge(read_problem("1.585 - 2/3 = log2(3) - 2/3")).read_as_rounded == ("1.585",)


def test_two_places_in_working_are_rounded_only_on_request():
    assert judge(read_problem("1.58 - 2/3 = 0.92"), early_rounding=True).verdict == "rounded"
    assert judge(read_problem("1.58 - 2/3 = 0.94"), early_rounding=True).verdict == "refuted"


@pytest.mark.parametrize(
    ("tolerance", "verdict"), [("0.25", "rounded"), (0.249, "refuted"), (Fraction(1, 4), "rounded")]
)
def test_tolerance_is_an_absolute_error(tolerance, verdict):
    assert infoproof.prove("H(1/2, 1/4, 1/4) = 7/4", tolerance=tolerance).verdict == verdict


def test_a_chain_names_its_first_false_link():
    result = infoproof.prove("1 = 2/2 = 3 = 4")
    assert "Link 2" in str(result)
    assert result.judgement.theorems[0].certificate.problem == result.judgement.problem


def test_a_closed_link_is_rounded_beside_a_general_one():
    assert infoproof.prove("H(X|Y) <= H(X) = 0.92", ["X ~ (1/3, 2/3)"]).verdict == "rounded"
    assert infoproof.prove("H(X|Y) >= H(X) = 0.92", ["X ~ (1/3, 2/3)"]).verdict == "refuted"


def test_an_optimum_is_rounded():
    assert infoproof.prove("maximum(-x ln x, x) = 0.368", ["0 < x < 1"]).verdict == "rounded"
    assert infoproof.prove("argmax(-x ln x, x) = 0.367", ["0 < x < 1"]).hints == ["last-digit"]


def test_a_proof_says_when_no_case_was_found_that_meets_its_givens():
    assert "vacuously" in str(infoproof.prove("x^2 >= 0", ["exp(x) + x^5 = 7"]))
    assert "vacuously" not in str(infoproof.prove("x^2 >= 0", ["x > 7"]))
