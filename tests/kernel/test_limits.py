"""Limits and derivatives in the kernel, against textbook values and against SymPy's Gruntz algorithm."""

import random

import pytest
import sympy

from infoproof.kernel.evaluation import Scope
from infoproof.kernel.failures import Undecided, Undefined
from infoproof.kernel.forms import ONE, ZERO, Form, variable
from infoproof.kernel.limits import form_limit
from infoproof.kernel.points import Point
from infoproof.kernel.reflection import to_term
from infoproof.kernel.values import INFINITY, Infinite
from infoproof.notation import parse_term, read_expression, read_problem
from infoproof.symbolic import to_sympy
from infoproof.terms import substitute


def holds(claim, *givens, unit="nats"):
    problem = read_problem(claim, givens, unit)
    return Point(problem.givens, unit).holds(problem.claim)


def value(text, *givens):
    expression = read_expression(text, givens, "nats")
    return Point(expression.givens, "nats").value(expression.term)


@pytest.mark.parametrize(
    "claim",
    [
        "limit(x ln x, x, 0+) = 0",
        "limit(-(0.2 ln q + 0.8 ln(1 - q)), q, 1-) = inf",
        "limit(Hb(x)/(x ln(1/x)), x, 0+) = 1",
        "limit(Hb(x)/x + ln x, x, 0+) = 1",
        "limit(KL((1/3 + t, 2/3 - t)||(1/3, 2/3))/t^2, t, 0) = 9/4",
        "limit(JS((t, 1 - t), (1 - t, t)), t, 0+) = ln 2",
        "limit(KL((t, 1 - t)||(exp(-3/t), 1 - exp(-3/t))), t, 0+) = 3",
        "limit(renyi((1/2, 1/3, 1/6), a), a, 1) = H(1/2, 1/3, 1/6)",
        "limit(renyi((1/2, 1/3, 1/6), a), a, inf) = ln 2",
        "limit(renyi((1/4, 3/4, 0), a), a, 0+) = ln 2",
        "limit(H((1, 0), softmax(0, z)) - z, z, inf) = 0",
        "limit(H((1, 0), softmax(0, z)) * exp(-z), z, -inf) = 1",
        "limit(H(softmax(1/T, 2/T, 2/T)), T, 0+) = ln 2",
        "limit(huffman_length((1 - 2t, t, t)), t, 0+) = 1",
        "limit(shannon_length((1/2 + t, 1/2 - t)), t, 0+) = 3/2",
        "limit((1 + 1/n)^n, n, inf) = e",
        "limit(n ((1 + 1/n)^n - e), n, inf) = -e/2",
        "limit((t^t - 1)/(t ln t), t, 0+) = 1",
        "limit((3^x + 5^x)^(1/x), x, inf) = 5",
        "limit(sqrt(x^2 + x) + x, x, -inf) = -1/2",
        "limit(exp(x + exp(-x)) - exp(x), x, inf) = 1",
        "limit(ln(ln x)/ln x, x, inf) = 0",
        "limit(x^1000 exp(-x), x, inf) = 0",
        "limit((ln x)^50/x^(1/50), x, inf) = 0",
        "limit(abs(x)/x, x, 0-) = -1",
        "limit(floor(x), x, 2-) = 1",
        "limit(x floor(1/x), x, 0+) = 1",
        "limit(shannon_length((1/2, 1/2), (t, 1 - t)), t, 0+) = inf",
        "limit(gain_ratio((a, 1), (1, 1)), a, inf) = 1/2",
        "limit(exp(x) (exp(1/x - exp(-x)) - exp(1/x)), x, inf) = -1",
        "limit(max(x, 2x)/x, x, 0-) = 1",
        "limit(limit(x/(x + y), y, 0+), x, 0+) = 1",
        "limit(limit(x/(x + y), x, 0+), y, 0+) = 0",
        "limit(limit(x^2, x, 3) + x, x, 1) = 10",
        "limit(diff(Hb(x), x), x, 1-) = -inf",
        "limit(diff(diff(Hb(x), x), x), x, 1/2) = -4",
        "limit(H((1/2, 1/2), (1, 0)) + t, t, 0+) = inf",
    ],
)
def test_a_known_limit(claim):
    assert holds(claim)


@pytest.mark.parametrize("text", ["limit(x ln x, x, 0)", "limit(H(bernoulli(x)), x, 0)", "limit(sqrt(-x), x, 0)"])
def test_a_side_outside_the_domain_does_not_count(text):
    assert value(text) == ZERO


@pytest.mark.parametrize(
    "text", ["limit(abs(x)/x, x, 0)", "limit(1/x, x, 0)", "limit(floor(x), x, 1)", "limit(ln x, x, 0-)"]
)
def test_a_limit_that_does_not_exist_is_undefined(text):
    with pytest.raises(Undefined):
        value(text)


@pytest.mark.parametrize(("text", "point"), [("abs(x)", "0"), ("sqrt(x)", "0"), ("1/x", "0"), ("floor(x)", "1")])
def test_a_kink_a_pole_or_a_jump_has_no_derivative(text, point):
    with pytest.raises(Undefined):
        value(f"diff({text}, x)", f"x = {point}")


@pytest.mark.parametrize("text", ["limit(1/x - floor(1/x), x, 0+)", "limit(H(uniform(n))/ln n, n, inf)"])
def test_what_has_no_series_is_undecided(text):
    with pytest.raises(Undecided):
        value(text)


def test_a_value_of_the_variable_does_not_leak_into_the_limit():
    assert holds("limit(x + 1, x, 0) + x = 6", "x = 5")
    assert holds("limit(H(q), t, 0+) = 0", "t = 1/2", "q = (t, 1 - t)")


@pytest.mark.parametrize("text", ["limit(H(X), t, 0+)", "limit(h, t, 0+)", "diff(H(X), t)"])
def test_a_law_in_the_variable_is_not_taken_for_a_constant(text):
    with pytest.raises(Undecided):
        value(text, "t = 1/3", "X ~ (t, 1 - t)", "h = H(X)")


class Asked(Exception):
    pass


class WithParameter(Scope):
    """Knows the parameter `a` only through signs, as a proof does."""

    def __init__(self, size):
        super().__init__({"a": variable("a")}, "nats")
        self.size_of_a = size

    def sign(self, form):
        if self.size_of_a is None and not form.closed:
            raise Asked
        return Scope().sign(Scope().value(substitute(to_term(form), {"a": parse_term(self.size_of_a or "0")})))


@pytest.mark.parametrize(
    ("text", "size", "expected"),
    [
        ("limit(-a ln q, q, 0+)", "2", INFINITY),
        ("limit(-a ln q, q, 0+)", "0", ZERO),
        ("limit(-a ln q, q, 0+)", "-2", Infinite(-1)),
        ("limit(q^a ln q, q, 0+)", "1/100", ZERO),
        ("limit(q^a ln q, q, 0+)", "0", Infinite(-1)),
        ("limit(q^a/q, q, 0+)", "1", ONE),
        ("limit(KL((a, 1 - a)||(q, 1 - q)), q, 0+)", "1/3", INFINITY),
        ("limit(KL((a, 1 - a)||(q, 1 - q)), q, 1-)", "1/3", INFINITY),
        ("limit((exp(a t) - 1)/t, t, 0)", "7", variable("a")),
    ],
)
def test_the_signs_of_parameters_come_from_the_enclosing_scope(text, size, expected):
    assert WithParameter(size).value(read_expression(text, [], "nats").term) == expected


def test_a_question_of_the_enclosing_scope_passes_through():
    with pytest.raises(Asked):
        WithParameter(None).value(parse_term("limit(-a ln q, q, 0)"))


@pytest.mark.parametrize(
    ("text", "point", "side", "expected"),
    [("a ln a - a", ONE, 1, -ONE), ("a ln a", ZERO, 1, ZERO), ("ln(a)/(a - 1)", ONE, -1, ONE)],
)
def test_the_limit_of_a_form(text, point, side, expected):
    form = WithParameter("1/2").value(parse_term(text))
    assert form_limit(Scope().sign, form, variable("a").atoms()[0], point, side) == expected


def positive_function(chance, depth):
    """A function that is positive for small t > 0."""
    if depth == 0:
        return chance.choice(["t", "t", "(1/t)", "2", "(1 - t)", "(1 + t)", "(-ln(t))", "(1/3)"])
    a, b = (positive_function(chance, chance.randrange(depth)) for _ in range(2))
    shapes = [f"({a} + {b})", f"({a}*{b})", f"({a}/{b})", f"sqrt({a})", f"ln(1 + {a})", f"exp(-{a})", f"({a})^({b})"]
    return chance.choice(shapes)


def random_function(seed):
    chance = random.Random(seed)
    a, b, c = (positive_function(chance, depth) for depth in (2, 2, 1))
    return chance.choice([f"({a} - {b})/{c}", f"{c}*ln({a}/{b})", f"({a} - 1)*{b}", f"{a}*ln({b}) + {c}"])


@pytest.mark.parametrize("seed", range(40))
def test_a_random_limit_agrees_with_sympy(seed):
    text, t = random_function(seed), sympy.Symbol("t", positive=True)
    ours = value(f"limit({text}, t, 0+)")
    theirs = sympy.gruntz(sympy.sympify(text.replace("^", "**"), {"t": t}), t, 0)
    if isinstance(ours, Form):
        assert abs(sympy.N(to_sympy(to_term(ours)) - theirs, 30)) < 1e-25
    else:
        assert theirs == ours.sign * sympy.oo
