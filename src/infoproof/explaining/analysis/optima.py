"""The working for an optimum: where it lies, the inequality that shows it, and then the rest of the claim."""

from infoproof import explaining
from infoproof.explaining.analysis.proofs import explain_proof
from infoproof.kernel.optima import NO_VALUE, Optimum, obligations
from infoproof.kernel.theorems import Certificate, Evidence
from infoproof.search.deciding import why_undefined
from infoproof.terms import Claim, Problem, Working, phrase


def explain_optimum(problem: Problem, evidence: Evidence) -> Working:
    optimum = Optimum(problem, evidence["term"])
    bound, _, result = obligations(optimum, evidence)
    proof = explain_proof(bound, evidence["bound"], with_equality=False)
    if result == NO_VALUE:
        undefined = phrase("verdict.undefined", term=optimum.term, why=why_undefined(evidence))
        return (undefined, phrase("proof.everywhere", bound=bound.claim), *proof)
    place = Claim((optimum.variable, evidence["points"][0]), ("=",))
    opening = phrase(f"proof.optimum_{evidence['kind']}", place=place, value=evidence["value"], bound=bound.claim)
    conclusion = phrase("proof.so", fact=Claim((optimum.term, result), ("=",)))
    rest = optimum.replaced(result)
    is_done = len(set(rest.claim.sides)) == 1
    return (opening, *proof, conclusion, *(() if is_done else explaining.explain(Certificate(rest, evidence["then"]))))
