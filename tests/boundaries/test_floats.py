"""Printed code is the code that was measured, and the conventions are those of the real libraries."""

import math

import numpy as np
import pytest
import scipy.spatial
import scipy.special
import scipy.stats
import sklearn.metrics

from infoproof.boundaries import recipes
from infoproof.boundaries.libraries import CONVENTIONS
from infoproof.boundaries.programs import program_of
from infoproof.boundaries.running import FORMATS, listing, run
from infoproof.boundaries.stable import stabilise
from infoproof.notation import read_expression
from infoproof.terms import free_names

INPUTS = {"p": (0.2, 0.3, 0.5), "q": (0.6, 0.1, 0.3), "x": 0.3, "y": 0.8, "z": -1.7, "lambda": 0.4, "x'": 0.6}
STABILISED = [
    "KL(p||q)",
    "JS(p, q)",
    "perplexity(p, q)",
    "KL(p||softmax(x, y, z))",
    "KL(softmax(x, 0, 1)||softmax(0, y, z))",
    "H((1/3, 2/3), softmax(0, z))",
    "sum(p[i] * log(0.25/p[i]), i)",
    "Hb(x)/x",
    "IG((x, y), (2, 3))",
    "-(y ln(1/(1 + exp(-z))) + (1 - y) ln(1 - 1/(1 + exp(-z))))",
    "ln(exp(x)/(exp(x) + exp(y)))",
    "ln(exp(x)/(1 + exp(x))) - log10(exp(x) + exp(y) + 1)",
    "ln(1 - exp(y)/(exp(x) + exp(y)))",
    "ln(exp(z)/(exp(x) + exp(y)))",
    "ln(sum(exp(p[i]), i))",
    "(1 - exp(z))/(exp(x) - 1) + ln(2) log(1 + x)",
    "-x^2 log x - (-y) log(1 - x)",
    "lambda ln x' + log(x, 3)",
]
OTHERS = ["2^-x^2 - (x - (y - z))/(x*y)", "(x^2)^y + e^x + pi + min(x, y)", "gini(p) + TV(p, q) + size(p)"]


def program(formula):
    return program_of(read_expression(formula, [], "bits").term, "bits")


@pytest.mark.parametrize("formula", STABILISED + OTHERS)
def test_printed_code_gives_the_measured_result_in_the_same_format(formula):
    for one in filter(None, (program(formula), stabilise(program(formula), ("p", "q")))):
        module = {}
        exec(listing(one, "pasted"), module)
        for format in FORMATS:
            result = module["pasted"](*(INPUTS[name] for name in free_names(one)), dtype=getattr(np, format))
            assert result.dtype == format and float(result) == run(one, INPUTS, format)


@pytest.mark.parametrize("formula", STABILISED)
def test_a_stable_form_is_the_same_function(formula):
    stable = stabilise(program(formula), ("p", "q"))
    assert run(stable, INPUTS, "float64") == pytest.approx(run(program(formula), INPUTS, "float64"), rel=1e-12)


def test_no_stable_form_is_made_up():
    assert stabilise(program("log x + 1/y"), ()) is None


def test_the_stable_kl_of_close_distributions_is_not_negative():
    chance, stable = np.random.default_rng(0), stabilise(program("KL(p||q)"), ("p", "q"))
    pairs = [(p := chance.dirichlet(np.ones(5)), p * chance.normal(1, 1e-5, 5)) for _ in range(100)]
    inputs = [{"p": tuple(p), "q": tuple(q / q.sum())} for p, q in pairs]
    assert min(run(program("KL(p||q)"), one, "float32") for one in inputs) < 0
    assert min(run(stable, one, "float32") for one in inputs) > 0


@pytest.mark.parametrize("name", ["xlogy", "xlog1py", "rel_entr"])
def test_a_helper_agrees_with_scipy(name):
    x, y = np.meshgrid(*[[0, 1e-300, 1e-9, 0.3, 0.4, 1]] * 2)
    y = -y if name == "xlog1py" else y
    with np.errstate(all="ignore"):
        np.testing.assert_allclose(getattr(recipes, name)(x, y), getattr(scipy.special, name)(x, y), rtol=1e-12)


@pytest.mark.parametrize("name", ["softmax", "log_softmax", "logsumexp"])
def test_a_helper_on_logits_agrees_with_scipy(name):
    z = np.array([-800, 0, 3, 900.0, 899])
    np.testing.assert_allclose(getattr(recipes, name)(z), getattr(scipy.special, name)(z), rtol=1e-12)


def log_loss(p, q):
    return sklearn.metrics.log_loss(range(len(p)), [q] * len(p), sample_weight=p)


REAL = {
    "scipy.stats.entropy(p)": lambda p, _: scipy.stats.entropy(p),
    "scipy.stats.entropy(p, q)": scipy.stats.entropy,
    "scipy.spatial.distance.jensenshannon(p, q)": scipy.spatial.distance.jensenshannon,
    "sklearn.metrics.log_loss": log_loss,
    "scipy.special.xlogy(x, y)": lambda p, q: scipy.special.xlogy(p[0], q[0]),
    "scipy.special.rel_entr(x, y)": lambda p, q: scipy.special.rel_entr(p[0], q[0]),
}
ENDS = [(0, 1), (1e-300, 1), (1e-9, 1 - 1e-9), (0.3, 0.7), (1, 0)]


@pytest.mark.parametrize(
    ("family", "convention"),
    [(family, one) for family, some in CONVENTIONS.items() for one in some if one.checked],
    ids=lambda value: getattr(value, "call", value),
)
def test_a_convention_that_is_called_tested_agrees_with_the_real_library(family, convention):
    for p in ENDS:
        for q in ENDS:
            arguments = {"entropy": [p], "xlogy": [p[0], q[0]], "rel_entr": [p[0], q[0]]}.get(family, [p, q])
            assert convention.result(arguments) == pytest.approx(REAL[convention.call](p, q), rel=1e-6, abs=1e-18)


PAIRS = [
    ((0, 1), (0.3, 0.7)), ((0.4, 0.6), (0, 1)), ((0.4, 0.6), (1, 0)), ((0, 1), (0, 1)), ((0, 1), (1, 0)),
    ((0.4, 0.6), (1e-40, 1)), ((0.4, 0.6), (0.25, 0.75)), ((1, 0), (1, 0)), ((0.3, 0.7), (1e-9, 1 - 1e-9)),
]  # fmt: skip
LOGITS = [((1, 0), (0, 200)), ((1, 0), (0, -200)), ((0.5, 0.5), (1, 3)), ((1, 0), (0, -math.inf))]

# What PyTorch 2.13.0, and Keras 3.16.0 on top of it, return for those inputs in float32 on a CPU.
RECORDED = {
    "F.kl_div(q.log(), p, reduction='sum')": [
        0.356675, math.inf, math.inf, math.nan, math.inf, 36.1684, 0.0541153, math.nan, 5.60612,
    ],
    "F.binary_cross_entropy(q, y)": [0.356675, 40, 60, 0, 100, 40, 0.727127, 0, 30],
    "F.cross_entropy(logits, p)": [200, 0, 1.12693, math.nan],
    "keras.losses.kl_divergence(p, q)": [
        0.356673, 5.77423, 8.99785, 0, 16.1181, 5.77423, 0.0541153, 0, 4.22456,
    ],
    "keras.losses.categorical_crossentropy(p, q)": [
        0.356675, 6.44724, 9.67086, 1.19209e-07, 16.1181, 6.44724, 0.727127, 1.19209e-07, 4.83543,
    ],
    "keras.losses.binary_crossentropy(y, q)": [
        0.356675, 6.37695, 9.67086, 1.19209e-07, 16.1181, 6.37695, 0.727127, 1e-07, 4.78272,
    ],
    "keras.losses.categorical_crossentropy(p, logits, from_logits=True)": [200, 0, 1.12693, math.nan],
}  # fmt: skip


@pytest.mark.parametrize(
    "convention", [one for some in CONVENTIONS.values() for one in some if not one.checked], ids=lambda one: one.call
)
def test_an_emulated_convention_agrees_with_recorded_results(convention):
    results = [convention.result(pair) for pair in (LOGITS if convention.key == "logits" else PAIRS)]
    assert results == pytest.approx(RECORDED[convention.call], rel=1e-5, abs=2e-8, nan_ok=True)
