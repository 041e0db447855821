"""The one entry to search: which methods a problem gets, and in what order. Each method is imported when it is reached."""

from collections.abc import Iterator, Sequence
from contextlib import suppress

from infoproof.kernel.dependence import Dependence
from infoproof.kernel.failures import Rejected, Undecided, Undefined
from infoproof.kernel.points import is_closed
from infoproof.kernel.theorems import Certificate, Theorem
from infoproof.search.attempts import Deadline, Finding, OutOfTime
from infoproof.terms import (
    Binding,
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
    phrase,
    walk,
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
    if (optimum := next(_optima(problem.claim.sides), None)) is not None:
        tried.append(phrase("search.optimum"))
        return _with_optimum(problem, optimum, deadline)
    if is_closed(problem):
        tried.append(phrase("search.evaluation"))
        with suppress(Undecided):
            return Finding(Theorem(Certificate(problem, {"rule": "evaluation"})))
    if _is_about_variables(problem):
        from infoproof.search import variables

        finding = variables.decide(problem, deadline)
        if finding.theorem or not _has_symbolic_law(problem):
            return finding
    for method, theorem in _general_methods(problem, deadline):
        tried += [method] if method not in tried else []
        if found := theorem():
            return Finding(found)
    return Finding(
        why=phrase("search.too_close" if is_closed(problem) and not _has_calculus(problem) else "search.no_method"),
        tried=tuple(tried),
    )


def _general_methods(problem: Problem, deadline: Deadline):  # type: ignore[no-untyped-def]
    from infoproof.search import counterexamples

    yield phrase("search.simple_points"), lambda: counterexamples.quick(problem, deadline)
    from infoproof.search import proving

    yield phrase("search.short_proofs"), lambda: proving.prove(problem, deadline, rounds=slice(1))
    yield phrase("search.extreme_points"), lambda: counterexamples.thorough(problem, deadline)
    yield phrase("search.long_proofs"), lambda: proving.prove(problem, deadline, rounds=slice(1, None))


def _optima(terms: Sequence[Term]) -> Iterator[Call]:
    return (part for term in terms for part in walk(term) if isinstance(part, Call) and part.head in OPTIMA)


def _has_calculus(problem: Problem) -> bool:
    return any(
        isinstance(part, Call) and part.head in ("limit", "diff") for side in problem.claim.sides for part in walk(side)
    )


def _is_about_variables(problem: Problem) -> bool:
    return any(
        isinstance(given, Law) or (isinstance(given, Declaration) and given.kind == "variable")
        for given in problem.givens
    ) and _uses_variables(problem)


def _uses_variables(problem: Problem) -> bool:
    """Whether a random variable occurs in the claim, in a hypothesis, or in a value."""
    from infoproof.terms import Information

    terms = [*problem.claim.sides]
    for given in problem.givens:
        terms += given.sides if isinstance(given, Claim) else [given.value] if isinstance(given, Binding) else []
    return any(isinstance(part, Information) for term in terms for part in walk(term))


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
    while (found := next(_optima([term]), None)) is not None:
        from infoproof.kernel.optima import NO_VALUE, Optimum, check_settlement
        from infoproof.search.optima import settle

        optimum = Optimum(Problem(Claim((term, term), ("=",)), expression.givens, expression.unit), found)
        settled = settle(optimum, lambda part: _decide(part, deadline, []).theorem, deadline)
        if (
            settled is None
            or (simpler := optimum.replaced(check_settlement(optimum, settled[0])).claim.sides[0]) == term
        ):
            raise Undecided("no proof was found of where this optimum lies")
        if settled[1] == NO_VALUE:
            raise Undefined(why_undefined(settled[0]), found)
        term = simpler
    return term


def why_undefined(evidence: dict) -> Phrase:  # type: ignore[type-arg]
    one, other = evidence["points"]
    if evidence["kind"] == "tied":
        return phrase("undefined.tied", one=one, other=other)
    return phrase("undefined.unattained", value=evidence["value"], end=one)


def missing_hypothesis(problem: Problem, deadline: Deadline) -> tuple[Claim, ...] | None:
    from infoproof.search import hypotheses

    with suppress(OutOfTime, InputError):
        if not _is_about_variables(problem) and next(_optima(problem.claim.sides), None) is None:
            return hypotheses.missing_hypothesis(problem, deadline)
    return None


def find_example(problem: Problem, deadline: Deadline) -> Sequence[Given] | None:
    """A point that meets the givens. If there is none to be found and they are proved contradictory, an InputError."""
    with suppress(OutOfTime):
        if _is_about_variables(problem):
            from infoproof.search import variables

            if (point := variables.find_example(problem, deadline)) is not None or not _has_symbolic_law(problem):
                return point
        from infoproof.search import counterexamples, proving

        if (example := counterexamples.find_example(problem, deadline)) is None and proving.contradiction(
            problem, deadline
        ):
            raise InputError("the givens contradict each other")
        return example
    return None
