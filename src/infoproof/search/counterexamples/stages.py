"""Which searches run in what order, and how much work each may do."""

from itertools import chain, takewhile
from random import Random

from infoproof.kernel.theorems import Theorem
from infoproof.search.attempts import Deadline
from infoproof.search.counterexamples.candidates import Candidates
from infoproof.search.counterexamples.hunts import Catch, Hunt
from infoproof.search.counterexamples.screens import Reading
from infoproof.terms import Binding, Claim, Problem, number

# A unit of work takes about a quarter of a microsecond.
QUICK_WORK = 9_000
THOROUGH_WORK = 1_000_000


def quick(problem: Problem, deadline: Deadline) -> Theorem | None:
    """The simplest counterexample among a hundred or so simple points."""
    hunt = Hunt(problem, deadline, checks=3, ties=2)
    catch = hunt.first(Candidates(hunt).simple(QUICK_WORK)) if hunt.question.unknowns else None
    return catch.theorem if catch else None


def thorough(problem: Problem, deadline: Deadline) -> Theorem | None:
    """A counterexample wherever a second or so can find one, made as simple as it will go."""
    from infoproof.search.counterexamples.descent import downhill
    from infoproof.search.counterexamples.extremes import in_corners, on_large_alphabets
    from infoproof.search.counterexamples.seams import on_seams

    hunt = Hunt(problem, deadline, checks=0, ties=1000)
    if not hunt.question.unknowns:
        return None
    candidates = Candidates(hunt)
    # A short round first, so that the last stage need not wait for all the work of the others.
    for work in (THOROUGH_WORK // 10, THOROUGH_WORK):
        for stage in (_among_simple_points, on_seams, on_large_alphabets, in_corners, downhill):
            # Where the screen cannot read the claim, the kernel tries every point itself.
            hunt.checks = 4 if hunt.rough.is_complete else 30
            if catch := stage(candidates, work):
                return _simplified(candidates, catch).theorem
    return None


def _among_simple_points(candidates: Candidates, work: int) -> Catch | None:
    """With many names, the order of simplicity stays among the first few values of each, so chance joins in."""
    hunt, rng, sizes = candidates.hunt, Random(0), candidates.possible_sizes()[:2] or [1]
    drawn = (candidates.at_random(rng.choice(sizes), rng) for _ in range(4 ** len(hunt.question.unknowns[:5])))
    turned = (point for size in sizes for point in candidates.rotated(size))
    return hunt.first(chain(candidates.simple(work // 2), hunt.spending(work // 4, chain(turned, drawn))))


def _simplified(candidates: Candidates, catch: Catch) -> Catch:
    """Each name in turn takes the simplest value at which the claim still fails, and as plainly."""
    hunt = candidates.hunt
    hunt.checks = 10
    for place, unknown in enumerate(hunt.question.unknowns):
        point = catch.point
        pool = candidates.pool(unknown, point.size) if point.size <= 16 else []
        simpler = (point.changed(place, value) for value in takewhile(point.values[place].__ne__, pool))
        better = hunt.first(hunt.spending(THOROUGH_WORK // 20, simpler))
        if better and better.point.bits <= max(point.bits, 3) and better.reading in (Reading.FAILS, catch.reading):
            catch = better
    return catch


def find_example(problem: Problem, deadline: Deadline) -> list[Binding] | None:
    """Values for the declared names at which the kernel finds every given true: a counterexample to `0 = 1`."""
    never = Problem(Claim((number(0), number(1)), ("=",)), problem.givens, problem.unit)
    hunt = Hunt(never, deadline, checks=3, ties=0)
    catch = hunt.first(Candidates(hunt).simple(4 * QUICK_WORK))
    return list(catch.theorem.certificate.evidence["point"]) if catch else None
