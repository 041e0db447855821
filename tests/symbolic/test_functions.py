import doctest
import math
import pickle
from importlib import import_module

import numpy as np
import pytest
import sympy
from scipy.special import rel_entr
from scipy.stats import entropy
from sympy import Idx, IndexedBase, Rational, Sum, lambdify, oo, symbols

import infoproof
from infoproof import symbolic
from infoproof.symbolic import KL, H, Hb, I, Vector, bernoulli, binomial, counts, from_sympy, log, softmax, uniform
from infoproof.terms.heads import DISTRIBUTIONS, MEASURES

p, q = symbols("p q", cls=IndexedBase)
x, X, Y = symbols("x X Y")
MOVING, FIXED = (x / 2, x / 2, 1 - x), (Rational(1, 4), 0, Rational(3, 4))

# One use of every measure and distribution, in terms of x.
USES = {
    "entropy": H(MOVING),
    "cross_entropy": H(FIXED, MOVING),
    "KL": KL(MOVING, FIXED),
    "JS": symbolic.JS(MOVING, FIXED),
    "TV": symbolic.TV(MOVING, FIXED),
    "Hb": Hb(x),
    "surprisal": symbolic.surprisal(x),
    "gini": symbolic.gini(MOVING),
    "renyi": symbolic.renyi(MOVING, 2) + symbolic.renyi(MOVING, 0) + symbolic.renyi(MOVING, oo),
    "perplexity": symbolic.perplexity(MOVING),
    "huffman_length": symbolic.huffman_length(MOVING),
    "shannon_length": symbolic.shannon_length(MOVING),
    "IG": symbolic.IG((x, 1), (2, 1 - x), (0, 0)),
    "split_info": symbolic.split_info((x, 1), (2, 0)),
    "gain_ratio": symbolic.gain_ratio((x, 1), (2, 0)),
    "kraft": symbolic.kraft(1, 2, 2 + x),
    "uniform": KL(MOVING, uniform(3)),
    "bernoulli": H(bernoulli(x)),
    "binomial": H(binomial(3, x)),
    "counts": H(counts(x, 1, 2)),
    "normalize": H(symbolic.normalize((x, 1))),
    "softmax": H(FIXED, softmax(x, 0, -1)),
    "empirical": H(symbolic.empirical("a", "b", "a"), {"a": x / 2, "b": 1 - x / 2}),
}


def test_every_measure_and_distribution_has_a_use():
    assert set(USES) == {*MEASURES, *DISTRIBUTIONS}


@pytest.mark.parametrize("place", [0, Rational(3, 10), 1])
@pytest.mark.parametrize("head", USES)
def test_every_route_gives_the_kernels_value(head, place):
    expr = USES[head]
    expected = pytest.approx(float(infoproof.evaluate(expr, given={x: place})))
    assert float(expr.subs(x, place).doit()) == expected
    assert float(expr.doit().subs(x, place)) == expected
    assert lambdify(x, expr)(float(place)) == expected


@pytest.mark.parametrize("head", ["entropy", "cross_entropy", "JS", "perplexity", "IG", "binomial", "softmax", "gini"])
def test_derivatives_are_slopes(head):
    function, step = lambdify(x, USES[head]), 1e-6
    slope = (function(0.3 + step) - function(0.3 - step)) / (2 * step)
    assert float(USES[head].diff(x).subs(x, Rational(3, 10))) == pytest.approx(slope, rel=1e-6)


def test_a_derivative_follows_the_unit():
    slope = Hb(x).diff(x).subs(x, Rational(1, 4))
    assert float(slope.doit(unit="nats")) == pytest.approx(math.log(3))
    assert float(infoproof.evaluate(slope, unit="bits")) == pytest.approx(math.log2(3))


def test_arrays_with_zeros_agree_with_scipy():
    function = lambdify((p, q), (H(p), KL(p, q)))
    generator = np.random.default_rng(0)
    for _ in range(20):
        weights = generator.integers(0, 4, (2, 5)) + np.eye(2, 5)
        a, b = weights / weights.sum(axis=1, keepdims=True)
        assert function(a, b) == pytest.approx((entropy(a, base=2), rel_entr(a, b).sum() / math.log(2)))


def test_an_entry_may_be_an_array_of_values():
    places = np.array([0, 0.5])
    assert list(lambdify(x, H(x, 1 - x))(places)) == [0, 1]
    assert list(lambdify(x, H(x * Vector(1, 0) + (1 - x) * Vector(0, 1)))(places)) == [0, 1]


def test_softmax_does_not_overflow():
    assert lambdify(x, H((1, 0), softmax(x, 1000)))(1000.0) == pytest.approx(1)


def test_limits_see_through_the_measures():
    assert sympy.limit(Hb(x), x, 0) == 0
    assert sympy.limit(KL((0.5, 0.5), (x, 1 - x)), x, 0) == oo


def test_a_measure_of_unknown_lists_stays_until_it_is_rewritten():
    assert KL(p, q).doit() == KL(p, q)
    assert KL(p, q).rewrite(Sum, unit="nats") == Sum(
        p[Idx("i")] * sympy.log(p[Idx("i")] / q[Idx("i")]), (Idx("i"), 1, symbolic.size(p))
    )


def test_latex_is_the_notations():
    assert sympy.latex(H(X, given=Y) ** 2) == r"\left(H(X \mid Y)\right)^{2}"
    assert r"\sin" in sympy.latex(Hb(sympy.sin(x)))


def test_objects_survive_pickling():
    expr = KL(p, q) + log(x) + I(X, Y) + H({"a": 1})
    assert from_sympy(pickle.loads(pickle.dumps(expr))) == from_sympy(expr)


def test_bad_arguments_are_refused():
    with pytest.raises(infoproof.InputError, match="1 argument"):
        KL(p)
    with pytest.raises(infoproof.InputError, match="sum to 1"):
        H((0.5, 0.6)).doit()


@pytest.mark.parametrize("module", ["assumptions", "functions", "logarithms", "reading", "variables", "writing"])
def test_docstrings(module):
    result = doctest.testmod(import_module(f"infoproof.symbolic.{module}"))
    assert result.attempted and not result.failed
