"""No change to a valid certificate, in its evidence or in its claim, makes a wrong verdict replay."""

from random import Random

import pytest
from support.corpus import FALSE, TRUE
from support.forgeries import forged
from support.random_claims import changed_problem, described
from support.second_opinion import CAMPAIGN, failing_point, objection

from infoproof.kernel.failures import Rejected
from infoproof.kernel.theorems import Certificate, Theorem
from infoproof.search.attempts import Deadline
from infoproof.search.counterexamples import quick
from infoproof.search.deciding import decide

# Between them, their proofs use every kind of step.
PROVED = (
    "gibbs-renamed", "split-any", "entropy-max-four", "strict-cross-entropy", "equality-kl-both", "entropy-midpoint",
    "gibbs-fixed-truth", "jensen-exp", "mle-floor", "ln-pade", "hb-tent", "xlnx-bits", "exp-strict", "optimum-xlnx",
    "limit-loss",
)  # fmt: skip


def replayed(problem, evidence):
    try:
        return Theorem(Certificate(problem, evidence))
    except (Rejected, ValueError):
        return None


@pytest.mark.parametrize("case", [case for case in TRUE if case.name in PROVED], ids=lambda case: case.name)
def test_a_proof_never_serves_for_a_false_claim(case):
    rng, problem = Random(0), case.problem
    evidence = decide(problem, Deadline(None)).theorem.certificate.evidence
    refused = 0
    for _ in range(4 * CAMPAIGN):
        other = changed_problem(rng, problem)
        attempts = [evidence, *(forged(rng, evidence) for _ in range(4)), forged(rng, forged(rng, evidence))]
        if any(theorem.holds for attempt in attempts if (theorem := replayed(other, attempt))):
            assert failing_point(other, 15) is None, described(other)
        else:
            refused += 1
    assert refused


def test_a_changed_counterexample_is_refused_or_is_one():
    rng, accepted = Random(0), 0
    for case in FALSE[:: 1 if CAMPAIGN > 1 else 3]:
        if theorem := quick(case.problem, Deadline(None)):
            evidence = theorem.certificate.evidence
            for _ in range(2 * CAMPAIGN):
                for attempt in ((changed_problem(rng, case.problem), evidence), (case.problem, forged(rng, evidence))):
                    if other := replayed(*attempt):
                        assert objection(other) is None, described(attempt[0])
                        accepted += 1
    assert accepted > 10
