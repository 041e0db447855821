"""Claims that invite a wrong verdict. `unknown` is always allowed."""

import json

import pytest

import infoproof
from infoproof.kernel import storage
from infoproof.kernel.failures import Rejected
from infoproof.kernel.theorems import Certificate, Theorem
from infoproof.notation import parse_claim, parse_term, read_problem
from infoproof.terms import Binding, Problem

NOISE = "[[0.9, 0.1], [0.1, 0.9]]"


def verdict(claim, givens):
    return infoproof.prove(claim, givens, timeout=2).verdict


@pytest.mark.parametrize(
    ("claim", "givens"),
    [
        ("limit(limit(f, y, 0), x, 0) = 0", ["f = x + y"]),
        ("limit(x + limit(f, x, 1), x, 0) = 1", ["f = 2*x - 1"]),
        ("diff(g, x) = 0", ["f = x^2", "g = limit(f, x, 1)"]),
        ("limit(diff(f, y), x, 1) = 1", ["f = x*y", "y = x"]),
        ("diff(y, x) = 2*x", ["real(x, y)", "y = x^2"]),
        ("diff(y, x) = 2*x", ["x^2 = z", "real(y)", "y = z"]),
        ("diff(y^2, x) = 4", ["x = 1/2", "y = 2*x", "y = 1"]),
        ("limit(H(p), t, 0+) = 0", ["distribution(p)", "p = (t, 1 - t)"]),
        ("KL(p||(1/2, 1/2)) = 1 - H(p) >= 0", []),
        ("minimum(t, t) = 0", ["X ~ (t, 1 - t)"]),
        ("H(Y) = 1", ["X ~ (1/2, 1/2)", "W = X + 1", "Y = diff(W^2, X)"]),
        ("H(p) <= log(size(p))", ["p = [[1/4, 1/4], [1/4, 1/4]]"]),
        ('sum(p[i]*"hoisted 0"*(1 + 1), i) = 6', ["p = (1/2, 1/2)", '"hoisted 0" = 3']),
    ],
)
def test_a_true_claim_is_not_refuted(claim, givens):
    assert verdict(claim, givens) != "refuted"


@pytest.mark.parametrize(
    ("claim", "givens"),
    [
        ("limit(limit(f, y, 0), x, 0) = y", ["f = x + y"]),
        ("diff(y, x) = 0", ["x^2 = y"]),
        ("minimum((t - 2)^2 + a, t) = a", ["X ~ (t*a, 1 - t*a)", "a > 1"]),
        ("minimum((t - 2)^2 + a, t) = a", ["X ~ (1/2, 1/2)", "X ~ (t*a, 1 - t*a)", "a > 1"]),
        ("H(X|Y, Z) = 0", ["X ~ (1/2, 1/2)", "Y ~ (1/2, 1/2)", "Z = X + log(Y)"]),
        ("H(X) <= 1", ["X ~ [[a, b], [c, d]]"]),
        ("H(X) <= 1", ["X ~ (p/2, q/2)", "distribution(p, q)"]),
        ("H(Y|W) = 0", ["variable(X)", "W = t*X", "Y = diff(W, t)"]),
        ("KL(p||{0: 1/2, 1: 1/2}) < inf", ["size(p) = 2"]),
        ("H(X|W, Z) = 0", ["X ~ (1/2, 1/2)", "Y ~ (1/2, 1/2)", "W = log(Y)", "Z = X + W"]),
        ("I(Y;W|X) = 0", [f"Y|X ~ {NOISE}", "X ~ (1/2, 1/2)", "W ~ (1/2, 1/2)"]),
        ("I(Y;W|X) = 0", ["X ~ (1/2, 1/2)", "Y|X ~ [[1 - a, a], [a, 1 - a]]", "W ~ (1/2, 1/2)", "a = 0.1"]),
    ],
)
def test_a_false_claim_is_not_proved(claim, givens):
    assert verdict(claim, givens) in ("refuted", "unknown")


@pytest.mark.parametrize(
    ("claim", "givens", "expected"),
    [
        ("diff(f, x) = 2*x", ["f = x^2", "g = limit(f, x, 1)"], "proved"),
        ("diff(f, x) > 0", ["f = x^2", "f = 2*x", "x > 0"], "proved"),
        ("KL(p||(1/2, 1/2)) = 1 - H(p) > 0", [], "refuted"),
        ("maximum(H(X), t) = 1", ["X ~ (t, 1 - t)"], "proved"),
        ("I(Y;W|X) = 0", ["W ~ (1/2, 1/2)", f"Y|X ~ {NOISE}", "X ~ (1/2, 1/2)"], "proved"),
    ],
)
def test_a_neighbour_of_a_trap_is_decided(claim, givens, expected):
    assert infoproof.prove(claim, givens).verdict == expected


def test_a_list_is_not_spread_over_the_rows_of_a_table():
    with pytest.raises(infoproof.InputError, match="table"):
        verdict("(1/2, 1/2) = [[1/2, 1/2], [1/2, 1/2]]", [])


def test_a_point_gives_values_only_to_names_whose_kind_is_declared():
    evidence = {"rule": "counterexample", "point": [Binding("x", parse_term("inf"))]}
    with pytest.raises(Rejected):
        Theorem(Certificate(Problem(parse_claim("x < inf")), evidence))


@pytest.mark.parametrize("unit", ["bits", "nats"])
def test_a_name_for_an_amount_takes_the_unit_of_the_claim(unit):
    givens = ["p = (1/2, 1/2)", "h = H(p)", "g = 2 h"]
    assert infoproof.prove("g = ln(4) nats", givens, unit=unit).verdict == "proved"
    assert infoproof.prove("g = 2 nats", givens, unit=unit).verdict == "refuted"


def test_a_hypothesis_keeps_the_default_unit_and_the_reading_says_so():
    result = infoproof.prove("H(X) = ln(2) nats", ["h = H(X)", "h = 1"])
    assert result.verdict == "proved"
    assert "without a unit is in bits" in result.reading


def test_a_saved_given_cannot_hide_its_unit():
    saved = json.loads(storage.dumps(infoproof.prove("H(X) > 1", ["H(X) = 1 nats"]).judgement.theorems))
    assert storage.loads(json.dumps(saved))
    sides = saved["certificates"][0]["problem"]["givens"][-1]["sides"]
    sides[1] = sides[1]["value"]
    with pytest.raises(infoproof.InputError, match="malformed"):
        storage.loads(json.dumps(saved))


def test_a_counterexample_keeps_to_the_alphabet_of_an_optimum():
    (theorem,) = infoproof.prove("minimum(KL(q||(1/2, 1/2)), q) = 0").judgement.theorems
    problem = read_problem("minimum(KL(q||(1/2, 1/2)), q) >= H(q) - 1")
    then = {"rule": "counterexample", "point": [Binding("q", parse_term("uniform(3)"))]}
    with pytest.raises(Rejected, match="whole claim"):
        Theorem(Certificate(problem, {**theorem.certificate.evidence, "value": parse_term("0"), "then": then}))
