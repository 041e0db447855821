"""The one entry to search: which methods a problem gets, in what order. Each is imported when it is reached."""

from collections.abc import Callable, Sequence
from contextlib import suppress
from dataclasses import replace
from functools import partial

from infoproof.kernel.dependence import Dependence
from infoproof.kernel.failures import Rejected, Undecided, Undefined
from infoproof.kernel.points import is_closed
from infoproof.kernel.theorems import Certificate, Evidence, Theorem
from infoproof.search.attempts import Deadline, Finding, OutOfTime
from infoproof.search.parts import has_variables, measures_variables, tied_to
from infoproof.terms import (
    Call,
    Claim,
    Declaration,
    Expression,
    Given,
    InputError,
    Law,
    Phrase,
    Problem,
    Term,
    calls,
    phrase,
)
from infoproof.terms.heads import OPTIMA


def decide(problem: Problem, deadline: Deadline) -> Finding:
    """A checked verdict, or what was tried. Givens that are proved to contradict each other are an InputError."""
    tried: list[Phrase] = []
    try:
        return _decide(problem, deadline, tried)
    except OutOfTime:
        return Finding(why=phrase("search.out_of_time"), tried=tuple(tried))


def _decide(problem: Problem, deadline: Deadline, tried: list[Phrase]) -> Finding:
    if (optimum := next(calls(problem.claim.sides, OPTIMA), None)) is not None:
        tried.append(phrase("search.optimum"))
        return _with_optimum(problem, optimum, deadline)
    if is_closed(problem):
        tried.append(phrase("search.evaluation"))
        with suppress(Undecided):
            return Finding(Theorem(Certificate(problem, {"rule": "evaluation"})))
    near, far = tied_to(problem.claim, problem.givens)
    if any(isinstance(given, Declaration) for given in far) and has_variables(problem.givens):
        # Each search finds points of its own kind only. A proof is found anew, as it numbers the givens.
        finding = _decide(replace(problem, givens=near), deadline, tried)
        if not (finding.theorem and finding.theorem.holds):
            return _with_others(problem, finding.theorem, far, deadline) if finding.theorem else finding
    if measures_variables((problem.claim, *near)):
        from infoproof.search import variables

        finding = variables.decide(problem, deadline)
        if finding.theorem or not _has_symbolic_law(problem):
            return finding
    if theorem := _in_general(problem, deadline, tried):
        return Finding(theorem)
    is_numeric = is_closed(problem) and not any(calls(problem.claim.sides, ("limit", "diff")))
    return Finding(why=phrase("search.too_close" if is_numeric else "search.no_method"), tried=tuple(tried))


def _in_general(problem: Problem, deadline: Deadline, tried: list[Phrase]) -> Theorem | None:
    """Counterexamples and proofs take turns, each first on a small budget."""
    from infoproof.search import counterexamples, proving

    stages: dict[Phrase, Callable[[Problem, Deadline], Theorem | None]] = {
        phrase("search.simple_points"): counterexamples.quick,
        phrase("search.short_proofs"): partial(proving.prove, rounds=proving.SHORT),
        phrase("search.extreme_points"): counterexamples.thorough,
        phrase("search.long_proofs"): partial(proving.prove, rounds=proving.LONG),
    }
    for name, stage in stages.items():
        tried.append(name)
        if theorem := stage(problem, deadline):
            return theorem
    return None


def _with_others(problem: Problem, refutation: Theorem, others: tuple[Given, ...], deadline: Deadline) -> Finding:
    """A refutation under some of the givens, extended by a point that meets the others."""
    point = refutation.certificate.evidence.get("point", ())
    if (more := find_example(replace(problem, givens=others), deadline)) is not None:
        with suppress(Rejected):
            return Finding(Theorem(Certificate(problem, {"rule": "counterexample", "point": [*point, *more]})))
    return Finding(why=phrase("search.no_case"))


def _has_symbolic_law(problem: Problem) -> bool:
    dependence = Dependence(problem.givens)
    return any(isinstance(given, Law) and not dependence.fixes(given.table) for given in problem.givens)


def _with_optimum(problem: Problem, term: Call, deadline: Deadline) -> Finding:
    from infoproof.kernel.optima import Optimum
    from infoproof.search.optima import settle

    with suppress(Rejected, Undefined):
        optimum = Optimum(problem, term)
        settled = settle(optimum, lambda part: _decide(part, deadline, []).theorem, deadline)
        if settled and (rest := optimum.replaced(settled[1])) != problem:
            finding = _decide(rest, deadline, [])
            then = finding.theorem and finding.theorem.certificate.evidence
            return Finding(Theorem(Certificate(problem, {**settled[0], "then": then}))) if then else finding
    return Finding(why=phrase("search.no_optimum", term=term), tried=(phrase("search.optimum"),))


def settle_optima(expression: Expression, deadline: Deadline) -> Term:
    """The term with each optimum replaced by its value, which the kernel has checked."""
    term = expression.term
    while (found := next(calls([term], OPTIMA), None)) is not None:
        from infoproof.kernel.optima import NO_VALUE, Optimum, check_settlement
        from infoproof.search.optima import settle

        optimum = Optimum(Problem(Claim((term, term), ("=",)), expression.givens, expression.unit), found)
        settled = settle(optimum, lambda part: _decide(part, deadline, []).theorem, deadline)
        simpler = optimum.replaced(check_settlement(optimum, settled[0])).claim.sides[0] if settled else term
        if not settled or simpler == term:
            raise Undecided("no proof was found of where this optimum lies")
        if settled[1] == NO_VALUE:
            raise Undefined(why_undefined(settled[0]), found)
        term = simpler
    return term


def why_undefined(evidence: Evidence) -> Phrase:
    one, other = evidence["points"]
    if evidence["kind"] == "tied":
        return phrase("undefined.tied", one=one, other=other)
    return phrase("undefined.unattained", value=evidence["value"], end=one)


def missing_hypothesis(refutation: Theorem, deadline: Deadline) -> tuple[Claim, ...] | None:
    from infoproof.search import hypotheses

    problem = refutation.certificate.problem
    with suppress(OutOfTime, InputError):
        if not has_variables(problem.givens) and next(calls(problem.claim.sides, OPTIMA), None) is None:
            return hypotheses.missing_hypothesis(refutation, deadline)
    return None


def find_example(problem: Problem, deadline: Deadline) -> list[Given] | None:
    """A point that meets the givens. If there is none to be found and they are proved contradictory, an InputError."""
    random, others = tied_to(Declaration("variable", ()), problem.givens)
    with suppress(OutOfTime):
        law = _example_with_variables(replace(problem, givens=random), deadline) if has_variables(random) else []
        values = _example(replace(problem, givens=others if has_variables(random) else problem.givens), deadline)
        return None if law is None or values is None else [*law, *values]
    return None


def _example_with_variables(problem: Problem, deadline: Deadline) -> Sequence[Given] | None:
    from infoproof.search import variables

    point = variables.find_example(problem, deadline)
    return _example(problem, deadline) if point is None and _has_symbolic_law(problem) else point


def _example(problem: Problem, deadline: Deadline) -> Sequence[Given] | None:
    if not problem.givens:
        return []
    from infoproof.search import counterexamples

    if (example := counterexamples.find_example(problem, deadline)) is None:
        from infoproof.search import proving

        if proving.contradiction(problem, deadline):
            raise InputError("the givens contradict each other")
    return example
