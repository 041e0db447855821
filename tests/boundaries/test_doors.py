"""The command, its files and languages, and bad input."""

import json
import re

import pytest

import infoproof
from infoproof.cli import main
from infoproof.documents.model import Figure


def refuse_constant(name):
    raise ValueError(f"{name} is not JSON")


def test_json_is_strict_and_equal_to_the_python_twin(capsys):
    assert main(["edges", "-ln q", "--given", "q = 0", "--json"]) == 0
    printed = json.loads(capsys.readouterr().out, parse_constant=refuse_constant)
    assert printed == infoproof.edges("-ln q", ["q = 0"]).to_dict()
    assert printed["floating_point"][0]["probes"][0]["float32"]["value"] == "inf"


def test_a_refuted_claim_sets_the_exit_status(capsys):
    assert main(["edges", "x/x = 1"]) == 1
    assert "divides by x" in capsys.readouterr().out


@pytest.mark.parametrize("formula", ["KL(p||q) = H(p, q) - H(p)", "H((1, 0), (0, 1))", "-ln(1/(1 + exp(-z)))/z"])
def test_a_korean_report_has_no_english_sentence(formula):
    text = str(infoproof.edges(formula, lang="ko"))
    assert "부동소수점" in text and not re.search(r"\b(the|is|and|of|at)\b", text)


def test_a_document_plots_the_approach(tmp_path):
    report = infoproof.edges("H((1,0), softmax(0, z))", unit="nats")
    plot = next(block.drawing for block in report.document().blocks if isinstance(block, Figure))
    exact, *formats = (dict(curve.points) for curve in plot.curves)
    assert exact[500] == pytest.approx(500) and [max(curve) for curve in formats] == [700, 100, 10]
    assert "<figure" in report.save(tmp_path / "edges.html").read_text(encoding="utf-8")
    assert report.save(tmp_path / "edges.pdf").read_bytes().startswith(b"%PDF")


def test_what_is_not_proved_in_time_is_stated_at_one_point():
    found = infoproof.edges("KL(p||q)", timeout=1e-9).to_dict()
    assert found["edges"][0]["others"] == ["q0 = 0.3"] and found["edges"][2]["sides"][0]["reach"] is None


@pytest.mark.parametrize(
    ("formula", "givens", "message"),
    [
        ("(1/2, 1/2)", [], "not a list"),
        ("KL(p||q)", ["p = (0.5, 0.6)"], "sum to 1"),
        ("x log x", ["x < -1"], "no point was found"),
        ("I(X;Y|Z)", [], "needs the joint law"),
        ("a + b + c + d + f + g + h + j + k", [], "at most 8 variables"),
        ("sum(r[i,j] log r[i,j], i, j)", [], "needs a value for r"),
    ],
)
def test_bad_input_is_refused_with_its_cause(formula, givens, message):
    with pytest.raises(infoproof.InputError, match=message):
        infoproof.edges(formula, givens)
