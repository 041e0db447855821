"""The simple hypothesis for want of which a claim fails."""

from collections.abc import Iterator
from contextlib import suppress
from itertools import combinations, islice

from infoproof.kernel.definitions import DEFINITIONS
from infoproof.kernel.failures import Rejected
from infoproof.kernel.theorems import Certificate, Theorem
from infoproof.search import counterexamples, proving
from infoproof.search.attempts import Deadline
from infoproof.terms import (
    Call,
    Claim,
    Name,
    Number,
    Problem,
    Term,
    call,
    children,
    declared,
    free_names,
    number,
)
from infoproof.terms.heads import LOGARITHMS

MAX_TRIES = 24
ZERO, ONE = number(0), number(1)


def missing_hypothesis(refutation: Theorem, deadline: Deadline) -> tuple[Claim, ...] | None:
    """The first of the simple hypotheses, weak ones first, that can be met and under which the claim is proved."""
    problem = refutation.certificate.problem
    simple = list(dict.fromkeys(_candidates(problem)))
    choices = [(one,) for one in simple] + [
        pair for pair in combinations(simple, 2) if _about(pair[0]) != _about(pair[1])
    ]
    positive = tuple(claim for claim in simple if claim.relations == (">",))
    for extra in (*islice(choices, MAX_TRIES), *([positive] if len(positive) > 2 else [])):
        stronger = Problem(problem.claim, (*problem.givens, *extra), problem.unit)
        if _also_refutes(refutation, stronger) or counterexamples.quick(stronger, deadline):
            continue
        if counterexamples.find_example(stronger, deadline) and proving.prove(stronger, deadline, rounds=proving.SHORT):
            return extra
    return None


def _also_refutes(refutation: Theorem, stronger: Problem) -> bool:
    with suppress(Rejected):
        return not Theorem(Certificate(stronger, refutation.certificate.evidence)).holds
    return False


def _about(claim: Claim) -> list[Term]:
    return [side for side in claim.sides if not isinstance(side, Number)]


def _candidates(problem: Problem) -> Iterator[Claim]:
    used = {name for side in problem.claim.sides for name in free_names(side)}
    kinds = {name: given.kind for name, given in declared(problem.givens).items()}
    for side in problem.claim.sides:
        for claim in _domain(side):
            if all(kinds.get(name) == "real" for part in claim.sides for name in free_names(part)) and any(
                map(free_names, claim.sides)
            ):
                yield claim
    lists = [Name(name) for name, kind in kinds.items() if kind in ("distribution", "sequence") and name in used]
    yield from (Claim((name, ZERO), (">=",)) for name in lists if kinds[name.name] == "sequence")
    yield from (Claim((name, ZERO), (">",)) for name in reversed(lists))
    if any(relation in ("<", ">", "!=") for relation in problem.claim.relations):
        yield from (Claim(pair, ("!=",)) for pair in combinations(lists, 2))
        yield from (
            Claim((name, call("uniform", call("size", name))), ("!=",))
            for name in lists
            if kinds[name.name] == "distribution"
        )


def _domain(term: Term) -> Iterator[Claim]:
    """What the term's own functions ask of their arguments."""
    for child in children(term):
        yield from _domain(child)
    match term:
        case Call("/", (_, below)):
            yield Claim((below, ZERO), ("!=",))
        case Call("Hb" | "bernoulli", (chance,)):
            yield from (Claim((ZERO, chance, ONE), (relation, relation)) for relation in ("<=", "<"))
        case Call("*", (Name() as weight, other)) if isinstance(other, Name) or (
            isinstance(other, Call) and other.head in DEFINITIONS
        ):
            yield from (Claim((ZERO, weight, ONE), (relation, relation)) for relation in ("<=", "<"))
        case Call(head, (argument, *_)) if head in (*LOGARITHMS, "sqrt", "surprisal"):
            for part in argument.args if isinstance(argument, Call) and argument.head in ("*", "/") else (argument,):
                yield from (Claim((part, ZERO), (relation,)) for relation in (">=", ">"))
