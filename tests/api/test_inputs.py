"""Python's containers, floats and SymPy objects as input."""

from collections import Counter
from decimal import Decimal
from fractions import Fraction

import numpy as np
import pandas as pd
import pytest
import sympy

import infoproof
from infoproof import InputError

TENTHS = [0.1, 0.2, 0.7]


@pytest.mark.parametrize(
    "p",
    [
        TENTHS,
        tuple(TENTHS),
        np.array(TENTHS),
        np.array(TENTHS, dtype=np.float32),
        pd.Series(TENTHS),
        pd.Series(TENTHS, dtype="float32"),
        pd.Series(TENTHS, index=["sun", "light rain", "눈"]),
        [Fraction(1, 10), Decimal("0.2"), "70%"],
        [sympy.Rational(1, 10), sympy.Rational(1, 5), np.array(0.7)],
        dict(zip("abc", TENTHS, strict=True)),
        Counter("abbccccccc"),
        "(0.1, 0.2, 0.7)",
    ],
    ids=lambda p: type(p).__name__,
)
def test_containers_are_read_exactly(p):
    result = infoproof.prove("H(p) = H(1/10, 2/10, 7/10)", {"p": p})
    assert result.verdict == "proved"
    assert infoproof.prove(result.claim, result.to_dict()["given"]).verdict == "proved"


def test_labels_align():
    given = {"p": pd.Series({"a": 0.25, "b": 0.75}), "q": Counter("bbba")}
    assert infoproof.evaluate("KL(p||q)", given).exact == "0"


@pytest.mark.parametrize(
    "given",
    [
        {"X": [0.5, 0.5], "Y|X": np.eye(2)},
        {"X, Y": np.eye(2) / 2},
        {"X, Y": pd.DataFrame(np.eye(2) / 2)},
        {"X, Y": {(0, "a"): 0.5, (1, "b"): 0.5}},
        {"X, Y": Counter([(0, 1), (1, 0)])},
        {"X": "uniform(2)", "Y": "1 - X"},
    ],
)
def test_keys_may_be_heads_of_laws(given):
    assert float(infoproof.evaluate("I(X;Y)", given)) == 1


def test_a_float32_softmax_is_not_normalised_silently():
    weights = np.exp(np.arange(5, dtype=np.float32))
    given = {"p": weights / weights.sum()}
    with pytest.raises(InputError, match="normalize"):
        infoproof.evaluate("H(p)", given)
    assert infoproof.prove("H(normalize(p)) = 1.443", given)


@pytest.mark.parametrize(
    "given",
    [
        {"p": [0.5, float("nan")]},
        {"p": []},
        {"p": {0.5, 0.25}},
        {"p": None},
        {"p": [True, False]},
        {"p": [1j, 0]},
        {"p": [Decimal("1e999999999")]},
        {"p": range(10**12)},
        {"p + 1": [1]},
        {3: [1]},
        [[0.5, 0.5]],
        5,
    ],
    ids=repr,
)
def test_bad_data_is_bad_input(given):
    with pytest.raises(InputError):
        infoproof.evaluate("H(p)", given)


@pytest.mark.parametrize(
    "options",
    [{"unit": "bytes"}, {"lang": "fr"}, {"timeout": 0}, {"timeout": "1"}, {"tolerance": -1}, {"tolerance": "x"}],
)
def test_bad_options_are_bad_input(options):
    with pytest.raises(InputError):
        infoproof.prove("1 = 1", **options)


def test_sympy_objects_keep_their_meaning():
    x = sympy.Symbol("x", positive=True)
    assert infoproof.evaluate(sympy.log(x), {x: 2}).expr == sympy.log(2)
    assert infoproof.evaluate("H(1/3, 2/3)").expr.equals(sympy.log(3, 2) - sympy.Rational(2, 3))
    assert infoproof.prove(sympy.log(x) <= x - 1).verdict == "proved"
    with pytest.raises(InputError, match="contradict"):
        infoproof.evaluate(sympy.log(x), {x: -1})


def test_results_display_and_save_themselves(tmp_path):
    for result in (infoproof.evaluate("Hb(1/4)"), infoproof.prove("Hb(1/4) = 0.56", lang="ko")):
        assert "0.811" in result._repr_markdown_()
        assert "\n" not in repr(result)
        for suffix in ("md", "tex", "html", "ipynb"):
            assert "0.811" in result.save(tmp_path / f"result.{suffix}").read_text(encoding="utf-8")


@pytest.mark.parametrize(
    ("claim", "givens"),
    [
        ("KL(p||q) = KL(q||p)", []),
        ("H(p) <= H(q)", ["distribution(p, q)", "p > 0"]),
        ("x/x = 1", []),
        ("R <= 1", ["R = I(X;Y)"]),
        ("I(X;Y) = 0", ["X ~ (1/2, 1/2)", "Y ~ (1/2, 1/2)"]),
        ("I(X;Z) >= I(X;Y)", ["X -> Y -> Z"]),
        ("H(Y) = 1", ["Y|X ~ [[0.9, 0.1], [0.1, 0.9]]"]),
    ],
)
def test_a_counterexample_pastes_back(claim, givens):
    point = infoproof.prove(claim, givens).counterexample
    again = infoproof.prove(claim, [*givens, *point], strict=True)
    assert again.verdict == "refuted"
    assert again.counterexample is None
