"""Proofs beyond Shannon's inequalities: add copies of variables by the copy lemma, then look for a plain proof."""

from collections.abc import Iterator, Sequence
from itertools import combinations, islice
from typing import NamedTuple

from infoproof.kernel.shannon_facts import MAX_COPIED, Fact, copy_facts
from infoproof.kernel.shannon_linear import Reader
from infoproof.search.attempts import Deadline
from infoproof.search.variables.grids import Grid
from infoproof.search.variables.questions import Question, sets_of
from infoproof.search.variables.sums import Step, find_sum, steps_of

# The most blocks of variables in one program, copies included, and the most programs in one round.
MAX_BLOCKS = 8
MAX_PLANS = 2500

Names = tuple[str, ...]


class Copy(NamedTuple):
    copied: Names
    over: Names
    copies: Names


def prove_by_copies(
    question: Question, reader: Reader, sizes: Sequence[int], deadline: Deadline
) -> tuple[list[Copy], list[Step]] | None:
    """Try each plan that copies `sizes[0]` blocks, then `sizes[1]`, and so on."""
    blocks = [reader.names(block) for block in question.blocks]
    if len(blocks) + sum(sizes) > MAX_BLOCKS:
        return None
    for plan, every in islice(_plans(blocks, tuple(reader.bits), sizes), MAX_PLANS):
        if any(len(step.copied + step.over) > MAX_COPIED for step in plan):
            continue
        extended, facts = reader.branch(), dict(question.facts)
        new = [copy_facts(extended, *step) for step in plan]
        masks = [extended.mask(block) for block in every]
        for k, step_facts in enumerate(new):
            facts |= {("copy", k, part): fact for part, fact in enumerate(step_facts) if _keeps(masks, fact)}
        wider = Question(question.excess, question.strict, facts)
        grid = Grid(wider, wider.blocks)
        if found := find_sum(wider, grid.triples(grid.terms(prune=True, deadline=deadline)), deadline, insist=False):
            return plan, steps_of(wider, found, extended)
    return None


def _keeps(blocks: Sequence[int], fact: Fact) -> bool:
    """Whether a fact leaves together the variables that the question does."""
    return all(mask & block in (0, block) for mask in sets_of(fact.excess) for block in blocks)


def _plans(blocks: list[Names], taken: Names, sizes: Sequence[int]) -> Iterator[tuple[list[Copy], list[Names]]]:
    """Each plan, with all the blocks that there are after it."""
    if not sizes:
        yield [], blocks
        return
    # A copy over one block, or over all the others, adds nothing to Shannon's inequalities.
    for shared in range(2, len(blocks) - 1):
        for over in combinations(blocks, shared):
            for copied in combinations([block for block in blocks if block not in over], sizes[0]):
                copies: list[Names] = []
                for block in copied:
                    copies.append(_primed(block, sum(copies, taken)))
                step = Copy(sum(copied, ()), sum(over, ()), sum(copies, ()))
                for rest, every in _plans(blocks + copies, taken + step.copies, sizes[1:]):
                    yield [step, *rest], every


def _primed(names: Sequence[str], taken: Names) -> Names:
    fresh: list[str] = []
    for name in names:
        while name in taken or name in fresh:
            name += "'"
        fresh.append(name)
    return tuple(fresh)
