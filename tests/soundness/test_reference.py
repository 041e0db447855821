"""The second opinion must itself be right, and must be able to object."""

import math
from fractions import Fraction

import pytest
from support.corpus import FALSE, TRUE
from support.reference import NoValue, Reference
from support.second_opinion import failing_point, trials

from infoproof.notation import read_expression


def value(text, unit="bits"):
    return Reference(unit, 0).value(read_expression(text).term, {})


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("H((1/2, 1/4, 1/8, 1/8), (1/8, 1/8, 1/4, 1/2))", 2.625),
        ("KL((1, 0)||(1/4, 3/4))", 2),
        ("KL((1/2, 1/2)||(1, 0))", math.inf),
        ("JS((1, 0), (0, 1))", 1),
        ("TV((1/2, 1/2), (1/8, 7/8))", 0.375),
        ("renyi((1/2, 1/2, 0), 3)", 1),
        ("huffman_length((0.4, 0.3, 0.2, 0.1))", 1.9),
        ("shannon_length((0.4, 0.3, 0.2, 0.1))", 2.4),
        ("0*log(0/0) + 0*inf", 0),
    ],
)
def test_known_values(text, expected):
    assert float(value(text)) == pytest.approx(expected)


@pytest.mark.parametrize("text", ["inf - inf", "log(0/0)", "0*(1/0)", "0*ln(-1)", "sqrt(-1)"])
def test_undefined_terms(text):
    with pytest.raises(NoValue):
        value(text)


def test_a_hair_is_not_a_tie():
    reference = Reference("nats", 0)
    assert reference.sign(value("ln(6)"), value("ln(2) + ln(3)")) == 0
    assert reference.sign(value("ln(6)"), reference.total((value("ln(6)"), Fraction(1, 10**60)))) == -1


def test_the_true_claims_hold_at_random_points():
    for case in TRUE:
        opinions = {opinion for opinion, _ in trials(case.problem, 2)}
        assert "fails" not in opinions, case


def test_random_points_expose_many_false_claims():
    cases = FALSE[::6]
    assert sum(failing_point(case.problem, 10) is not None for case in cases) > len(cases) / 4
