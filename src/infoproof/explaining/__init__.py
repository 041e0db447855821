"""From a certificate to the working that a reader sees, at the grain of a textbook."""

from importlib import import_module

from infoproof.kernel.theorems import Certificate
from infoproof.terms import Chain, Phrase, Problem, Working, phrase

# For each rule, the module whose `explain(problem, evidence)` words it.
_EXPLAINERS = {
    "evaluation": "evaluation",
    "counterexample": "evaluation",
    "shannon": "shannon",
    "analysis": "analysis",
    "optimum": "analysis",
}


def explain(certificate: Certificate) -> Working:
    problem, evidence = certificate.problem, certificate.evidence
    if evidence["rule"] == "links":
        return _links(certificate)
    working: Working = import_module(f"{__name__}.{_EXPLAINERS[evidence['rule']]}").explain(problem, evidence)
    return working


def reason(certificate: Certificate) -> Phrase:
    """What a margin says of one proved link."""
    problem, evidence = certificate.problem, certificate.evidence
    if evidence["rule"] != "shannon":
        from infoproof.explaining import analysis

        return analysis.reason(problem, evidence)
    reasons = (line.reason for step in explain(certificate) if isinstance(step, Chain) for line in step.lines)
    return next(filter(None, reasons), phrase("proof.definition"))


def _links(certificate: Certificate) -> Working:
    from infoproof.explaining.brevity import abridged

    problem, working = certificate.problem, []
    for link, evidence in zip(problem.claim.links(), certificate.evidence["links"], strict=True):
        if evidence is not None and (
            steps := explain(Certificate(Problem(link, problem.givens, problem.unit), evidence))
        ):
            working.append((phrase("steps.link", link=abridged(link)), *steps))
    return tuple(step for steps in working for step in steps)
