"""Every measure against SciPy or mpmath, the digits, and the worked steps."""

import heapq
import math
from fractions import Fraction
from itertools import pairwise

import mpmath
import numpy as np
import pytest
import sympy
from hypothesis import given, settings
from hypothesis import strategies as st
from scipy import special, stats
from scipy.spatial import distance

import infoproof
from infoproof.explaining.evaluation import work_out
from infoproof.kernel.points import Point
from infoproof.notation import read_expression
from infoproof.terms import Chain, Claim, call, minus

seeded = settings(derandomize=True, deadline=None, max_examples=25)


def counts(size):
    return st.lists(st.sampled_from([0, 0, 1, 2, 3, 7, 50, 999]), min_size=size, max_size=size).filter(any)


pairs = st.integers(2, 6).flatmap(lambda size: st.tuples(counts(size), counts(size)))
tables = st.tuples(st.integers(2, 4), st.integers(2, 3)).flatmap(
    lambda shape: counts(shape[0] * shape[1]).map(lambda cells: np.reshape(cells, shape))
)


def exact(weights):
    return [Fraction(int(weight), int(np.sum(weights))) for weight in weights]


def bits(weights):
    return stats.entropy(np.ravel(weights), base=2) if np.any(weights) else 0


def cross_entropy(p, q):
    return -special.xlogy(p, q).sum() / math.log(2)


def huffman(p):
    heap, length = sorted(p[p > 0]), 0
    while len(heap) > 1:
        length += (merged := heapq.heappop(heap) + heapq.heappop(heap))
        heapq.heappush(heap, merged)
    return length


OF_DISTRIBUTIONS = {
    "H(p)": lambda p, q: bits(p),
    "H(p, q)": cross_entropy,
    "KL(p||q)": lambda p, q: stats.entropy(p, q, base=2),
    "JS(p, q)": lambda p, q: distance.jensenshannon(p, q, base=2) ** 2,
    "TV(p, q)": lambda p, q: distance.cityblock(p, q) / 2,
    "Hb(p[0])": lambda p, q: stats.bernoulli(p[0]).entropy() / math.log(2),
    "surprisal(p[0])": lambda p, q: -special.xlogy(1, p[0]) / math.log(2),
    "perplexity(p)": lambda p, q: 2 ** bits(p),
    "perplexity(p, q)": lambda p, q: 2 ** cross_entropy(p, q),
    "gini(p)": lambda p, q: 1 - p @ p,
    "renyi(p, 0)": lambda p, q: math.log2(np.count_nonzero(p)),
    "renyi(p, 1/2)": lambda p, q: 2 * math.log2(np.sqrt(p).sum()),
    "renyi(p, 1)": lambda p, q: bits(p),
    "renyi(p, 3)": lambda p, q: -math.log2((p**3).sum()) / 2,
    "renyi(p, inf)": lambda p, q: -math.log2(p.max()),
    "huffman_length(p)": lambda p, q: huffman(p),
    "shannon_length(p, q)": lambda p, q: p[p > 0] @ np.ceil(-special.xlogy(1, q[p > 0]) / math.log(2) - 1e-12),
    "kraft(p)": lambda p, q: np.exp2(-p).sum(),
    "H(softmax(p), q)": lambda p, q: cross_entropy(special.softmax(p), q),
    "H(binomial(5, p[0]))": lambda p, q: bits(stats.binom.pmf(range(6), 5, p[0])),
    "H(p/3 + 2 q/3)": lambda p, q: bits(p + 2 * q),
}


def gain(table):
    return bits(table.sum(0)) - sum(row.sum() * bits(row) for row in table) / table.sum()


@pytest.mark.parametrize("measure", OF_DISTRIBUTIONS)
@seeded
@given(pair=pairs)
def test_measures_of_distributions_agree_with_scipy(measure, pair):
    value = infoproof.evaluate(measure, dict(zip("pq", map(exact, pair), strict=True)))
    expected = OF_DISTRIBUTIONS[measure](*(np.array(weights) / sum(weights) for weights in pair))
    assert float(value) == pytest.approx(expected, abs=1e-12)


@seeded
@given(tables)
def test_measures_of_variables_and_splits_agree_with_scipy(table):
    law = {"X, Y": [[Fraction(int(cell), int(table.sum())) for cell in row] for row in table]}
    branches, split = tuple(map(tuple, table.tolist())), bits(table.sum(1))
    expected = {
        "H(X)": split,
        "H(X, Y)": bits(table),
        "H(Y|X)": bits(table) - split,
        "H(Y|X=0)": bits(table[0]) if table[0].any() else math.nan,
        "I(X;Y)": gain(table),
        f"IG{branches}": gain(table),
        f"split_info{branches}": split,
        f"gain_ratio{branches}": gain(table) / split if split else math.nan,
    }
    found = {measure: float(infoproof.evaluate(measure, law)) for measure in expected}
    assert found == pytest.approx(expected, abs=1e-12, nan_ok=True)


@pytest.mark.parametrize(("unit", "base"), [("bits", 2), ("nats", mpmath.e), ("dits", 10)])
@seeded
@given(weights=counts(4), digits=st.integers(1, 200))
def test_every_digit_agrees_with_mpmath(unit, base, weights, digits):
    value = infoproof.evaluate("H(counts(w))", {"w": weights}, unit, digits=digits)
    with mpmath.workdps(digits + 30):
        expected = -mpmath.fsum(
            mpmath.mpf(w) / sum(weights) * mpmath.log(mpmath.mpf(w) / sum(weights), base) for w in weights if w
        )
        last = mpmath.floor(mpmath.log10(expected or 1)) + 1 - digits
        assert abs(mpmath.mpf(value.decimal) - expected) <= mpmath.mpf(10) ** last * mpmath.mpf("0.50000000001")


@pytest.mark.parametrize(
    ("expression", "digits", "decimal"),
    [
        ("21/8", 10, "2.625"),
        ("-2/3", 4, "-0.6667"),
        ("9996/10000", 3, "1.00"),
        ("1 - exp(-100)", 5, "1.0000"),
        ("1200", 10, "1200"),
        ("2^64", 4, "1.845e19"),
        ("1 - Hb(1/2 + 10^-40)", 3, "2.89e-80"),
        ("exp(-10^9)", 3, "1.25e-434294482"),
        ("-ln 0", 3, "inf"),
    ],
)
def test_decimals(expression, digits, decimal):
    assert infoproof.evaluate(expression, digits=digits).decimal == decimal


@pytest.mark.parametrize("measure", ["H(p)", "KL(p||q)", "JS(p, q)", "perplexity(p)"])
def test_a_long_softmax_has_right_digits_and_a_short_summary(measure):
    a, b = np.random.default_rng(0).normal(size=(2, 400)).round(4)
    value = infoproof.evaluate(measure, {"a": a, "b": b, "p": "softmax(a)", "q": "softmax(b)"}, steps=True)
    assert float(value) == pytest.approx(OF_DISTRIBUTIONS[measure](special.softmax(a), special.softmax(b)), rel=1e-11)
    assert len(str(value)) < 600


def test_long_sums_that_cancel_are_exactly_zero():
    logits = np.arange(250) / 8
    assert infoproof.evaluate("KL(softmax(a)||softmax(b))", {"a": logits, "b": logits + 1}).exact == "0"


@pytest.mark.parametrize(
    "expression",
    [
        *OF_DISTRIBUTIONS,
        "IG((2, 3), (4, 0), (0, 0)) + gain_ratio((1, 2), (3, 1)) - split_info((1, 2), (3, 1))",
        "I(X;Y) + H(X|Y=1) + I(X;Y;Z) + H(X, Z|Y)",
        "sum(r[i,j] log(r[i,j]), i, j) + mean(-log(q[x[k]]), k)",
        "-(0.7 ln 0.99 + 0.3 ln 0.01) + 1 nat",
        "limit(H((t, 1 - t)), t, 0+) + h",
    ],
)
@pytest.mark.parametrize("unit", ["bits", "nats"])
def test_every_worked_line_is_true(expression, unit):
    givens = ["p = (0.5, 0.3, 0.2, 0)", "q = counts(1, 2, 2, 4)", "X, Y ~ [[1/8, 3/8], [1/2, 0]]", "Z = X xor Y"]
    read = read_expression(expression, [*givens, "r = [[1/2, 0], [1/4, 1/4]]", "x = (0, 1, 1)", "h = 2 H(q)"], unit)
    point = Point(read.givens, unit)
    chains = [step for step in work_out([read.term], point) if isinstance(step, Chain)]
    assert chains[-1].start == read.term
    for chain in chains:
        for (left, right), line in zip(
            pairwise([chain.start, *(line.term for line in chain.lines)]), chain.lines, strict=True
        ):
            near = Claim((call("abs", minus(left, right)), call("/", 1, 500)), ("<",))
            assert point.holds(Claim((left, right), ("=",)) if line.relation == "=" else near)


def test_steps_read_like_a_students():
    steps = infoproof.evaluate("H(p)", ["p = (1/2, 1/4, 1/4, 0)"]).steps
    assert [step.split("  [")[0] for step in steps] == [
        "H(p) = -sum(p[i]*log(p[i]), i)",
        "= -(1/2*log2(1/2) + 1/4*log2(1/4) + 1/4*log2(1/4))",
        "= 1/2*1 + 1/4*2 + 1/4*2",
        "= 3/2",
        "= 1.5 bits",
    ]


def test_an_undefined_value_says_why():
    value = infoproof.evaluate("1 + log(2 - 3)")
    assert (value.standing, value.status, value.expr) == ("undefined", 1, sympy.nan)
    assert value.reason == "log(2 - 3) is undefined: it takes the logarithm of a negative number."


def test_a_formula_is_exact_only_once_the_kernel_agrees():
    x = sympy.Symbol("x", real=True)
    checked, unchecked = (infoproof.evaluate("diff(x ln x, x)", givens) for givens in (["x > 0"], []))
    assert (checked.standing, unchecked.standing) == ("exact", "unchecked")
    assert str(checked.expr) == str(sympy.log(x) + 1)
    assert "SymPy" in str(unchecked)


@pytest.mark.parametrize(
    ("expression", "givens", "message"),
    [
        ("H(p)", [], "p has no value"),
        ("H(X)", ["X ~ (t, 1 - t)"], "t has no value"),
        ("I(X;Y)", ["X ~ (1/2, 1/2)", "Y ~ (1/2, 1/2)"], "do not fix the joint law"),
        ("KL(p||q)", ["p = (0.5, 0.5)", "q = (0.3, 0.6)"], r"in q, .*sum to 0\.9"),
        ("H(0.333, 0.333, 0.333)", [], r"sum to 0\.999.*normalize"),
        ("x", ["x = 1", "x > 2"], "contradict.*x > 2"),
    ],
)
def test_bad_input_names_its_cause(expression, givens, message):
    with pytest.raises(infoproof.InputError, match=message):
        infoproof.evaluate(expression, givens)


def test_values_that_need_a_proof():
    assert infoproof.evaluate("limit(-a ln q, q, 0+)", ["a > 0"]).exact == "inf"
    assert infoproof.evaluate("limit(-a ln q, q, 0+)", ["a >= 0"]).standing == "unknown"
    assert infoproof.evaluate("argmin((x - a)^2, x)").exact == "a"
    named = infoproof.evaluate("2 m", ["m = maximum(x (1 - x), x)"])
    assert (named.exact, bool(named.steps)) == ("1/2", True)
