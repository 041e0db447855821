"""Counterexamples on thin sets: where a denominator vanishes, or where the two sides of a `!=` meet."""

from collections.abc import Iterator
from itertools import islice

from infoproof.search.counterexamples.candidates import Candidates
from infoproof.search.counterexamples.hunts import Catch
from infoproof.search.counterexamples.points import Point
from infoproof.terms import Call, Claim, Term, calls, free_names, number
from infoproof.terms.heads import LOGARITHMS

STARTS = 6


def on_seams(candidates: Candidates, work: int) -> Catch | None:
    return candidates.hunt.first(candidates.hunt.spending(work // 10, _points(candidates)))


def _points(candidates: Candidates) -> Iterator[Point]:
    hunt = candidates.hunt
    seams = (hunt.rough.equation(*pair) for pair in dict.fromkeys(_seams(hunt.question.problem.claim)))
    for seam in filter(None, seams):
        for size in candidates.possible_sizes()[:2]:
            yield from (hunt.settled(start, [seam]) for start in islice(candidates.in_order(size), STARTS))


def _seams(claim: Claim) -> Iterator[tuple[Term, Term]]:
    yield from ((link.sides[0], link.sides[1]) for link in claim.links() if link.relations == ("!=",))
    for term in calls(claim.sides, ("/", "abs", "sqrt", *LOGARITHMS)):
        delicate = term.args[1] if term.head == "/" else term.args[0]
        yield from ((factor, number(0)) for factor in _factors(delicate) if free_names(factor))


def _factors(term: Term) -> Iterator[Term]:
    match term:
        case Call("*", factors):
            for factor in factors:
                yield from _factors(factor)
        case Call("^" | "abs" | "neg" | "/", (inner, *_)):
            yield from _factors(inner)
        case _:
            yield term
