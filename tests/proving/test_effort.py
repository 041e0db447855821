"""Search stops when it is told to, and spends nothing on what it already knows. No test here reads the clock."""

import pytest

from infoproof import prove
from infoproof.notation import read_problem
from infoproof.search import deciding, proving
from infoproof.search.attempts import Deadline, OutOfTime
from infoproof.search.proving.prover import Prover


def test_a_deadline_reaches_into_the_kernel(monkeypatch):
    monkeypatch.setattr(Prover, "spend", lambda *_: None)
    monkeypatch.setattr(Prover, "watched", lambda _, items: iter(items))
    problem = read_problem("H(p, q) = H(p) + KL(p||q)", [], "bits")
    with pytest.raises(OutOfTime):
        proving.find_proof(problem, Deadline(0))
    assert prove("H(p, q) = H(p) + KL(p||q)").verdict == "proved"


def test_no_proof_is_sought_under_a_hypothesis_that_the_counterexample_meets(monkeypatch):
    problem = read_problem("KL(p||q) = 0", ["H(p) = H(q)"], "bits")
    refutation = deciding.decide(problem, Deadline(None)).theorem
    monkeypatch.setattr(proving, "prove", lambda *_, **__: pytest.fail("a proof was sought"))
    assert deciding.missing_hypothesis(refutation, Deadline(None)) is None
