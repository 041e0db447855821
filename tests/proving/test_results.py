"""What a user gets back for general claims: proofs, equality, missing hypotheses, optima and timeouts."""

import os
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor

import pytest

import infoproof
from infoproof import prove

LOSS = "-(p*ln(q) + (1 - p)*ln(1 - q))"


def proof_text(claim, *givens):
    result = prove(claim, givens, timeout=None)
    assert result.verdict == "proved"
    return "\n".join(result.steps)


def test_a_derivative_of_a_derivative_starts_from_a_fixed_point():
    assert "is 3/2*ln(2) - 1 at 3/4" in (text := proof_text("Hb(x) >= 4*x*(1 - x)", "1/2 < x < 3/4"))
    assert "value at the start" not in text
    assert "simplifying" not in text


def test_a_point_between_keeps_its_own_name_beside_the_variable(monkeypatch):
    monkeypatch.setattr("infoproof.search.proving.calculus._outer_ends", lambda *_: [])
    assert "For s < x" in proof_text("Hb(x) >= 4*x*(1 - x)", "1/2 < x < 3/4")


def test_gibbs_inequality_fits_in_ten_lines():
    lines = [line for line in proof_text("KL(p||q) >= 0").splitlines() if line.strip()]
    assert len(lines) <= 10
    assert "p[i] > 0 and q[i] = 0" in lines[0]
    assert any("ln(u) <= u - 1 at u = q[i]/p[i]" in line for line in lines)


def test_the_split_of_cross_entropy_treats_the_zeros():
    text = proof_text("H(p, q) = H(p) + KL(p||q)")
    assert "both sides are infinite" in text
    assert "weight zero" in text


@pytest.mark.parametrize(
    ("claim", "givens", "condition"),
    [
        ("H(p, q) >= H(p)", [], "p = q"),
        ("H(p) <= log(size(p))", [], "p = uniform(size(p))"),
        ("ln(x) <= x - 1", ["x > 0"], "x = 1"),
        ("Hb(x) <= 1", ["0 <= x <= 1"], "x = 1/2"),
    ],
)
def test_a_proof_says_when_equality_holds(claim, givens, condition):
    assert f"Equality holds exactly when {condition}." in proof_text(claim, *givens)


def test_no_condition_is_stated_where_equality_has_other_causes():
    assert "Equality" not in proof_text("H(t*p + (1-t)*q) >= t*H(p) + (1-t)*H(q)", "0 <= t <= 1")


@pytest.mark.parametrize(
    ("claim", "missing"),
    [
        ("H(p) = H(p, q) - KL(p||q)", ["q > 0"]),
        ("x/x = 1", ["x != 0"]),
        ("KL(p||q) > 0", ["p != q"]),
        ("Hb(x) >= 0", ["0 <= x <= 1"]),
        ("KL(p||q) = KL(q||p)", []),
    ],
)
def test_a_missing_hypothesis_is_named(claim, missing):
    result = prove(claim, timeout=None)
    assert (result.verdict, list(result.missing)) == ("refuted", missing)


@pytest.mark.parametrize(
    ("claim", "givens", "verdict"),
    [
        (f"argmin({LOSS}, q) = p", ["0 < p < 1"], "proved"),
        (f"argmin({LOSS}, q) = p", ["0 <= p <= 1"], "proved"),
        (f"argmin({LOSS}, q) = 1 - p", ["0 < p < 1"], "refuted"),
        (f"minimum({LOSS}, q) = 0.611", ["p = 0.7"], "rounded"),
        ("argmin(L, q) = 1/4", ["L = -(ln(q) + 3*ln(1 - q))"], "proved"),
        ("argmin(abs(x - 1), x) = 1", [], "proved"),
        ("maximum(1/x, x) = 1", ["x >= 1"], "proved"),
        ("minimum(Hb(x), x) = 0", ["0 <= x <= 1"], "proved"),
        ("argmin(H(p, q), q) = p", [], "proved"),
        ("maximum(H(q), q) = log(size(q))", [], "proved"),
        ("maximum(H(q), q) = 1", [], "refuted"),
        ("argmin(mean(-log(q[x[k]]), k), q) = empirical(x)", ["sample(x)", "distribution(q)"], "proved"),
        ("argmax(I(X;Y), t) = 3/5", ["X ~ (t, 1 - t)", "Y|X ~ [[1, 0], [1/2, 1/2]]", "0 <= t <= 1"], "proved"),
    ],
)
def test_optima(claim, givens, verdict):
    assert prove(claim, givens, timeout=None).verdict == verdict


@pytest.mark.parametrize(
    ("claim", "givens", "why"),
    [
        ("argmin((x^2 - 1)^2, x) = 1", [], "tied"),
        ("minimum(exp(x), x) = 0", [], "not attained"),
        ("maximum(x, x) = 1", ["x < 1"], "not attained"),
    ],
)
def test_an_undefined_optimum_says_why(claim, givens, why):
    result = prove(claim, givens, timeout=None)
    assert result.verdict == "refuted"
    assert why in result.reason


def test_a_channel_with_a_parameter():
    givens = ["X ~ (t, 1 - t)", "Y|X ~ [[1 - f, f], [f, 1 - f]]", "0 < f < 1", "0 < t < 1"]
    assert prove("I(X;Y) <= 1 - Hb(f)", givens, timeout=None).verdict == "proved"


@pytest.mark.parametrize(
    ("claim", "givens", "verdict"),
    [
        ("1 < R", ["independent(X, W)"], "refuted"),
        ("KL(p||q) >= 0", ["H(X) = 1"], "proved"),
        ("KL(p||q) = KL(q||p)", ["X -> Y -> Z", "H(X) = 1"], "refuted"),
        ("I(X;Z) <= I(X;Y)", ["distribution(p)", "p > 0"], "refuted"),
    ],
)
def test_givens_about_another_topic_do_not_get_in_the_way(claim, givens, verdict):
    assert prove(claim, givens, timeout=None).verdict == verdict


@pytest.mark.parametrize("givens", [["x > 2", "x < 1"], ["KL(p||q) < 0"]])
def test_contradictory_givens_are_an_input_error(givens):
    with pytest.raises(infoproof.InputError, match="contradict"):
        prove("x > 5", givens, timeout=None)


def test_a_timeout_in_a_worker_thread_gives_unknown_with_what_was_tried():
    with ThreadPoolExecutor(1) as pool:
        result = pool.submit(prove, "TV(p, q) <= sqrt(1 - exp(-KL(p||q)))", timeout=0.05).result()
    assert result.verdict == "unknown"
    assert "time ran out" in result.reason
    assert "small fractions" in str(result)


def test_a_proof_is_the_same_on_every_run():
    script = "import infoproof; print(infoproof.prove('JS(p, q) <= TV(p, q)', timeout=None))"
    outputs = {
        subprocess.run(
            [sys.executable, "-c", script], env={**os.environ, "PYTHONHASHSEED": seed}, capture_output=True, check=True
        ).stdout
        for seed in ("1", "2")
    }
    assert len(outputs) == 1
    assert b"proved" in outputs.pop()
