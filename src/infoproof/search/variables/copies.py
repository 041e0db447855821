"""Proofs beyond Shannon's inequalities: add copies of variables by the copy lemma, then look for a plain proof."""

from collections.abc import Iterator, Sequence
from itertools import combinations
from typing import NamedTuple

from infoproof.kernel.shannon_facts import copy_facts
from infoproof.kernel.shannon_linear import Reader
from infoproof.search.attempts import Deadline
from infoproof.search.variables.grids import Grid
from infoproof.search.variables.questions import Question, union
from infoproof.search.variables.sums import Step, find_sum, steps_of

# The most variables in one program, copies included, and the most programs in one round.
MAX_VARIABLES = 8
MAX_PLANS = 2500


class Copy(NamedTuple):
    copied: tuple[str, ...]
    over: tuple[str, ...]
    copies: tuple[str, ...]


def prove_by_copies(
    question: Question, reader: Reader, sizes: Sequence[int], deadline: Deadline
) -> tuple[list[Copy], list[Step]] | None:
    """Try each plan that copies `sizes[0]` variables, then `sizes[1]`, and so on."""
    names = reader.names(union(question.sets))
    if len(names) + sum(sizes) > MAX_VARIABLES:
        return None
    for _, plan in zip(range(MAX_PLANS), _plans(names, tuple(reader.bits), sizes), strict=False):
        extended, facts = reader.branch(), dict(question.facts)
        for k, step in enumerate(plan):
            facts |= {("copy", k, part): fact for part, fact in enumerate(copy_facts(extended, *step))}
        wider = Question(question.excess, question.strict, facts)
        grid = Grid(wider, wider.blocks)
        if found := find_sum(wider, grid.triples(grid.terms(prune=True, deadline=deadline)), deadline):
            return plan, steps_of(wider, found, extended)
    return None


def _plans(names: tuple[str, ...], taken: tuple[str, ...], sizes: Sequence[int]) -> Iterator[list[Copy]]:
    if not sizes:
        yield []
        return
    # A copy over one variable, or over all the others, adds nothing to Shannon's inequalities.
    for shared in range(2, len(names) - 1):
        for over in combinations(names, shared):
            for copied in combinations([name for name in names if name not in over], sizes[0]):
                copies = _primed(copied, taken)
                for rest in _plans(names + copies, taken + copies, sizes[1:]):
                    yield [Copy(copied, over, copies), *rest]


def _primed(names: Sequence[str], taken: tuple[str, ...]) -> tuple[str, ...]:
    fresh: list[str] = []
    for name in names:
        while name in taken or name in fresh:
            name += "'"
        fresh.append(name)
    return tuple(fresh)
