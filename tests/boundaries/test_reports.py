"""Whole reports, against values worked out with mpmath and from the definition of the IEEE formats."""

import math
from functools import cache

import mpmath
import pytest

import infoproof

LOG2 = mpmath.log(2)
# A positive number rounds to 0 at half the smallest subnormal, and 1 - d rounds to 1 at half the gap below 1.
TO_ZERO = {"float16": 2.0**-25, "float32": 2.0**-150, "float64": mpmath.mpf(2) ** -1075}
TO_ONE = {"float16": 2.0**-12, "float32": 2.0**-25, "float64": 2.0**-54}


@cache
def report(formula, *givens):
    return infoproof.edges(formula, list(givens), timeout=120).to_dict()


def edge(found, *condition):
    (row,) = [row for row in found["edges"] if row["condition"] == list(condition)]
    return row


def findings(found, *condition, side=0):
    one = edge(found, *condition)["sides"][side]
    value = one["value"] and (one["value"]["exact"] or one["value"]["status"])
    return value, [limit["exact"] for limit in one["limits"]], one["agreement"]


def probe(found, *at, side=0):
    return next(row for row in found["floating_point"][side]["probes"] if row["at"] == list(at))


def scan(found, approach):
    return next(row for row in found["floating_point"][0]["breaks"] if row["approach"] == approach)


def last_number(text):
    return mpmath.mpf(text.split()[-1])


def close(number, expected, tolerance=1e-4):
    return abs(mpmath.mpf(number) / expected - 1) < tolerance


def binary_entropy(x):
    return -(x * mpmath.log(x) + (1 - x) * mpmath.log1p(-x)) / LOG2


def binary_kl(p, q):
    return (p * mpmath.log(p / q) + (1 - p) * mpmath.log((1 - p) / (1 - q))) / LOG2


def test_kl_at_a_zero_of_p_of_q_and_of_both():
    found = report("KL(p||q)")
    assert findings(found, "p0 = 0") == ("-log2(1 - q0)", ["-log2(1 - q0)"], "agree")
    assert findings(found, "q0 = 0") == ("inf", ["inf"], "agree")
    assert edge(found, "q0 = 0")["others"] == ["0 < p0 < 1"]
    assert findings(found, "p0 = 0", "q0 = 0") == ("0", ["0", "inf", "c/ln(2)"], "path")
    assert edge(found, "p0 = 0", "q0 = 0")["sides"][0]["reach"] == "any value ≥ 0"
    t = mpmath.mpf("1e-9")
    assert close(binary_kl(t, mpmath.exp(-3 / t)), 3 / LOG2)


def test_kl_as_written_is_nan_at_a_zero_of_p_and_negative_for_close_distributions():
    found = report("KL(p||q)")
    row = probe(found, "p0 = 0", "q0 = 0.3")
    assert close(row["exact"], -mpmath.log(mpmath.mpf("0.7")) / LOG2, 1e-14)
    assert [row[format]["value"] for format in TO_ZERO] == ["nan"] * 3
    assert row["cause"] == "p[0] is 0, and 0 * log 0 is NaN"
    for format in ("float32", "float64"):
        negative = scan(found, "q0 → p0 from above")[format]["wrong_sign"]
        with mpmath.workdps(60):
            p = mpmath.mpf("0.4")
            assert close(negative["exact"], binary_kl(p, p + last_number(negative["at"])), 1e-15)
        assert negative["value"] < 0


def test_the_chain_rule_holds_on_every_edge_but_only_as_infinities_where_q_is_zero():
    found = report("H(p,q) = H(p) + KL(p||q)")
    assert (found["claim"]["verdict"], found["weakest_hypotheses"]) == ("proved", [])
    assert [(row["condition"], row["verdict"], row["only_as_infinities"]) for row in found["edges"]] == [
        (["p0 = 0"], "proved", False),
        (["q0 = 0"], "proved", True),
        (["p0 = 0", "q0 = 0"], "proved", False),
        (["p0 = 0", "q0 = 1"], "proved", True),
    ]
    assert "splits log(p0/q0)" in (step := edge(found, "q0 = 0")["invalid_step"]) and "log(q0) is not" in step
    assert "weight is 0" in edge(found, "p0 = 0")["invalid_step"]
    assert close(probe(found, "q0 = 1e-46", "p0 = 0.4")["exact"], 0.4 * 46 * math.log2(10), 1e-12)


@pytest.mark.parametrize("format", TO_ZERO)
def test_the_binary_loss_turns_infinite_where_q_rounds_to_an_end(format):
    found = report("-(0.7 ln q + 0.3 ln(1-q))")
    assert findings(found, "q = 0") == findings(found, "q = 1") == ("inf", ["inf"], "agree")
    low, high = (scan(found, approach)[format]["not_finite"] for approach in ("q → 0+", "q → 1-"))
    assert close(last_number(low["at"]), TO_ZERO[format]) and close(last_number(high["at"]), TO_ONE[format])
    assert (low["cause"], high["cause"]) == ("q rounds to 0", "1 - q cancels to 0")


def test_the_binary_loss_from_logits_keeps_its_digits():
    _, remedy = report("-(0.7 ln q + 0.3 ln(1-q))")["floating_point"][0]["stable"]
    row = next(row for row in remedy["probes"] if row["at"] == ["q = 1 - 1e-8"])
    exact = -(0.7 * math.log1p(-1e-8) + 0.3 * math.log(1e-8))
    assert (
        remedy["logits"] == ["q"] and close(row["exact"], exact, 1e-14) and close(row["float32"]["value"], exact, 1e-6)
    )
    assert row["float32"]["error"] == pytest.approx(abs(row["float32"]["value"] / exact - 1), rel=1e-5)


def test_x_log_x():
    found = report("x log x")
    assert findings(found, "x = 0") == ("0", ["0"], "agree")
    assert findings(found, "x = inf") == (None, ["inf"], "unreached")
    assert probe(found, "x = 0")["float64"] == {"value": "nan", "error": None, "wrong": True}
    (remedy,) = found["floating_point"][0]["stable"]
    assert remedy["uses"] == ["xlogy"] and remedy["probes"][0]["float16"]["value"] == 0
    largest = mpmath.findroot(lambda x: x * mpmath.log(x, 2) - (2 - mpmath.mpf(2) ** -11) * 2**15, 5000)
    assert close(last_number(scan(found, "x → inf")["float16"]["not_finite"]["at"]), largest, 2e-3)


def test_jensen_shannon_is_finite_on_every_edge():
    found = report("JS(p,q)")
    assert {row["sides"][0]["agreement"] for row in found["edges"]} == {"agree"}
    assert findings(found, "p0 = 0", "q0 = 1")[0] == "1"
    exact = binary_entropy(mpmath.mpf("0.15")) - binary_entropy(mpmath.mpf("0.3")) / 2
    assert close(probe(found, "p0 = 0", "q0 = 0.3")["exact"], exact, 1e-14)
    assert close(found["libraries"][0]["calls"][0]["results"][0], mpmath.sqrt(exact * LOG2), 1e-12)


@pytest.mark.parametrize("format", TO_ZERO)
def test_the_logit_gap_at_which_the_loss_turns_infinite(format):
    found = report("H((1,0), softmax(0, z))")
    assert (findings(found, "z = inf")[1], findings(found, "z = -inf")[1]) == (["inf"], ["0"])
    broken = scan(found, "z → inf")[format]["not_finite"]
    assert close(last_number(broken["at"]), -mpmath.log(TO_ZERO[format]), 1e-3)
    assert broken["value"] == "inf" and broken["cause"].startswith("softmax(...)[0] underflows to 0")
    assert scan(found, "z → -inf")[format]["not_finite"]["value"] == "nan"
    stable = found["floating_point"][0]["stable"][0]["probes"][0]
    assert stable["at"] == ["z = 200"] and close(stable[format]["value"], 200 / LOG2, 1e-3)


def test_binary_entropy_over_x():
    found = report("Hb(x)/x")
    assert findings(found, "x = 0") == ("undefined", ["inf"], "limit_only")
    assert findings(found, "x = 1") == ("0", ["0"], "agree")
    lost = scan(found, "x → 0+")["float64"]["inaccurate"]
    x = last_number(lost["at"])
    # 1 - x is 1, so only the first term is left.
    assert close(lost["exact"], binary_entropy(x) / x, 1e-14) and close(lost["value"], -mpmath.log(x, 2), 1e-14)


def test_the_difference_of_the_two_divergences():
    found = report("KL(p||q) - KL(q||p)")
    assert (findings(found, "p0 = 0")[0], findings(found, "q0 = 0")[0]) == ("-inf", "inf")
    assert findings(found, "p0 = 0", "q0 = 1") == ("undefined", ["inf", "-inf", "-log2(c)"], "path")
    assert edge(found, "p0 = 0", "q0 = 1")["sides"][0]["reach"] == "any real value"
    t = mpmath.mpf("1e-9")
    assert close(binary_kl(t, 1 - 8 * t) - binary_kl(1 - 8 * t, t), -3)


@pytest.mark.parametrize(
    ("formula", "condition", "expected"),
    [
        ("p log(p/q)", ["p = 0", "q = 0"], ("0", ["0", "inf", "c/ln(2)"], "path")),
        ("(exp(x) - 1)/x", ["x = 0"], ("undefined", ["1"], "limit_only")),
        ("abs(x)/x", ["x = 0"], ("undefined", ["1", "-1"], "path")),
        ("1/(x^2 - 2)", ["x = sqrt(2)"], ("undefined", ["inf", "-inf"], "path")),
        ("(x - y)/(ln x - ln y)", ["y = x"], ("undefined", ["2/5"], "limit_only")),
        ("huffman_length(p)", ["p0 = 0"], ("0", ["1"], "differ")),
        ("perplexity(p, q)", ["p0 = 0"], ("1/(1 - q0)", ["1/(1 - q0)"], "agree")),
        ("ln(exp(a) + exp(b))", ["a = -inf"], (None, ["b"], "unreached")),
        ("H(counts(a, b))", ["a = 0", "b = 0"], ("undefined", ["1", "log2(3) - 2/3", "0"], "path")),
        ("diff(Hb(x), x)", ["x = 1"], ("-inf", ["-inf"], "agree")),
        ("H(X)", ["a = 1"], ("0", ["0"], "agree")),
        ("KL(p||uniform(4))", ["p0 = 1"], ("2", ["2"], "agree")),
    ],
)
def test_other_formulas(formula, condition, expected):
    assert findings(report(formula), *condition) == expected


def test_the_order_one_of_a_renyi_entropy_is_an_edge():
    one = edge(report("renyi((0.3, 0.7), a)"), "a = 1")["sides"][0]
    assert one["agreement"] == "agree" and close(one["limits"][0]["decimal"], binary_entropy(mpmath.mpf("0.3")))


def test_a_law_with_a_symbol_keeps_its_entries_from_going_negative():
    found = report("H(X|Y)", "X, Y ~ [[t, 0], [1/4, 3/4 - t]]")
    assert [row["condition"] for row in found["edges"]] == [["t = 0"], ["t = 3/4"]]
    assert close(edge(found, "t = 3/4")["sides"][0]["value"]["decimal"], binary_entropy(mpmath.mpf("0.25")))


def test_an_edge_that_the_givens_exclude_is_marked():
    found = report("x ln x", "0 < x <= 2")
    assert [(row["condition"], row["excluded"]) for row in found["edges"]] == [(["x = 0"], True), (["x = 2"], False)]


def test_zeros_that_were_not_located_are_admitted():
    assert any("not located" in note for note in report("1/(x^5 - 3x + 1)")["notes"])


@pytest.mark.parametrize(
    ("claim", "givens", "verdict", "weakest"),
    [
        ("H(p,q) - KL(p||q) = H(p)", (), "refuted", ["q > 0"]),
        ("x/x = 1", (), "refuted", ["x != 0"]),
        ("ln x <= x - 1", ("x > 0",), "proved", ["x >= 0"]),
        ("KL(p||q) >= 0", ("p > 0", "q > 0"), "proved", []),
    ],
)
def test_the_weakest_hypotheses(claim, givens, verdict, weakest):
    found = report(claim, *givens)
    assert (found["claim"]["verdict"], found["weakest_hypotheses"]) == (verdict, weakest)


def test_a_claim_fails_on_the_edge_where_infinities_are_subtracted():
    found = report("H(p,q) - KL(p||q) = H(p)")
    assert (edge(found, "p0 = 0")["verdict"], edge(found, "q0 = 0")["verdict"]) == ("proved", "refuted")


def test_the_tangent_step_of_gibbs_inequality_fails_at_a_zero():
    assert "ln u <= u - 1" in edge(report("KL(p||q) >= 0", "p > 0", "q > 0"), "p0 = 0")["invalid_step"]


def test_the_outcome_that_causes_the_infinity_is_named():
    found = report("KL(p||q)", "p = {owl: 0, cat: 0.8, fox: 0.2}", "q = {cat: 0.9, owl: 0.1}")["own_numbers"]
    assert found["values"][0]["exact"] == "inf"
    assert [(row["outcome"], row["contribution"]["exact"]) for row in found["outcomes"]] == [
        ("fox", "inf"),
        ("owl", "0"),
    ]


def test_a_masked_logit_is_nan_as_written_but_not_in_the_stable_form():
    found = report("H((0, 1, 0), softmax(2, 1, -inf))")
    assert probe(found)["cause"] == "softmax(...)[2] is 0, and 0 * log 0 is NaN"
    stable = found["floating_point"][0]["stable"][0]["probes"][0]
    assert close(stable["float64"]["value"], mpmath.log(1 + mpmath.e, 2), 1e-14)


def test_a_long_one_hot_label_is_summarised():
    logits = [(37 * k) % 150 for k in range(300)]
    found = infoproof.edges("H(p, softmax(z))", {"p": [1] + [0] * 299, "z": logits}, "nats").to_dict()
    assert found["own_numbers"]["more_outcomes"] + len(found["own_numbers"]["outcomes"]) == 299
    own = probe(found)
    assert close(own["exact"], mpmath.log(mpmath.fsum(map(mpmath.exp, logits))), 1e-14)
    assert own["float32"]["wrong"] and not own["float64"]["wrong"]
