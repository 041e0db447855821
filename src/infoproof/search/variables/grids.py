"""All subsets of a few variables at once: the uniform codes on them, and the basic inequalities that a proof can use.

A uniform code of rank r on a support gives each set the entropy `min(r, its variables in the support)`. Rank 1 is a
shared bit, and the highest rank is parity. Such a code may refute the claim. If it meets the claim with equality, then
every term of every proof is 0 on it, which often rules out nearly all of the basic inequalities.
"""

from collections.abc import Iterator, Sequence
from functools import cache, cached_property
from typing import Any, TypeAlias

import numpy as np

from infoproof.kernel.shannon_linear import sign
from infoproof.search.attempts import Deadline
from infoproof.search.linear.numbers import integers
from infoproof.search.variables.questions import Question, Triple, sets_of, triple, union

Array: TypeAlias = np.ndarray[Any, Any]

MAX_BLOCKS = 16
MAX_CELLS = 12_000_000
# Sums of coefficients below this fit in 64 bits.
LONG = 2**36


def fits(question: Question, blocks: int) -> bool:
    sets, facts = len(question.sets), len(question.facts)
    return blocks <= MAX_BLOCKS and (sets + facts) << blocks <= MAX_CELLS and sets * facts << blocks <= 50 * MAX_CELLS


def summing_type(largest: int) -> type[np.int16 | np.int64]:
    return np.int16 if largest < 2**15 else np.int64


class Grid:
    """The subsets of some blocks of variables, as the numbers below `2^len(blocks)`."""

    def __init__(self, question: Question, blocks: Sequence[int]) -> None:
        self.question, self.blocks = question, blocks
        self.subsets = np.arange(1 << len(blocks))
        self._values: dict[int, Array] = {}

    def local(self, mask: int) -> int:
        return sum(1 << k for k, block in enumerate(self.blocks) if block & mask)

    def leaders(self, subset: int) -> int:
        """The first variable of each block of a subset, which can stand for its block in a law."""
        return union(block & -block for k, block in enumerate(self.blocks) if subset >> k & 1)

    @cached_property
    def masks(self) -> list[int]:
        """The variables in each subset."""
        masks = [0]
        for block in self.blocks:
            masks += [mask | block for mask in masks]
        return masks

    @cached_property
    def overlaps(self) -> Array:
        """How many blocks each of the question's sets has in each support."""
        sets = np.array([self.local(mask) for mask in self.question.sets], np.uint16)
        return np.asarray(np.bitwise_count(sets[:, None] & self.subsets.astype(np.uint16)))

    @cached_property
    def _coefficients(self) -> tuple[Array, dict[int, dict[int, int]]]:
        """A row for the excess and one for each fact. Those with long numbers are kept apart, by their places."""
        question, places = self.question, {mask: k for k, mask in enumerate(self.question.sets)}
        table, long = np.zeros((1 + len(question.facts), len(places)), np.int64), {}
        for k, excess in enumerate((question.excess, *(fact.excess for fact in question.facts.values()))):
            row = {places[mask]: value for mask, value in integers(excess).items()}
            if any(abs(value) >= LONG for value in row.values()):
                long[k] = row
            else:
                table[k, list(row)] = list(row.values())
        return table.astype(summing_type(int(abs(table).sum(axis=1).max()) * len(self.blocks))), long

    @property
    def has_sizes(self) -> bool:
        """Whether all values are right in size too, up to a factor for each row."""
        return not self._coefficients[1]

    def values(self, rank: int) -> Array:
        """For each support, the excess and then each fact, without reals and constants, and with the exact sign."""
        if rank not in self._values:
            (table, long), entropies = self._coefficients, np.minimum(self.overlaps, rank)
            # A matrix product would wake the threads of BLAS, which costs far more than it saves.
            self._values[rank] = values = np.einsum("ij,jk->ik", table, entropies.astype(table.dtype))
            for k, row in long.items():
                values[k] = np.sign(sum(entropies[place].astype(object) * value for place, value in row.items()))
        return self._values[rank]

    def allowed(self, rank: int) -> Array:
        """The supports on which adding the code spoils no fact."""
        values = self.values(rank)[1:]
        equal = [fact.relation == "=" for fact in self.question.facts.values()]
        harmless = (values >= 0).all(axis=0) & (values[equal] == 0).all(axis=0)
        return np.asarray(harmless & (np.bitwise_count(self.subsets) >= rank))

    def terms(self, *, prune: bool, deadline: Deadline) -> Array:
        """Rows (i, j, K) for `I(i; j | K)`, with i == j for `H(i | K)`: enough for any proof within these blocks."""
        below, count = self._below, len(self.blocks)
        spanned = np.ones(len(self.subsets), bool)
        for given, determined in [*self._functions(), *((1 << k, mask) for k, mask in enumerate(below))]:
            if determined != given:
                spanned &= (self.subsets & given != given) | (self.subsets & determined == determined)
        conditions = self.subsets[spanned]
        bits = 1 << np.arange(count)
        # A block can be added to a condition that holds all that is below it.
        addable = ((np.array(below, int) & ~conditions[:, None]) == bits) @ bits
        first, second = _pairs(count)
        pairs = bits[first] | bits[second]
        at, pair = np.nonzero(addable[:, None] & pairs == pairs)
        terms = np.stack([first[pair], second[pair], conditions[at]])
        # The other conditional entropies are sums of these terms.
        terms = terms[:, (terms[0] != terms[1]) | (np.bitwise_count(addable[at]) == 1)]
        return (self._pruned(terms, deadline) if prune else terms).T

    def _functions(self) -> Iterator[tuple[int, int]]:
        for zero in self.question.functions:
            determined, _, given = zero.term
            if not given & ~self.masks[-1]:
                yield self.local(given), self.local(determined)

    @cached_property
    def _below(self) -> list[int]:
        """For each block, those that are in every set which holds it and whose entropy the claim needs to be small.

        Letting a block carry these along can only hurt the claim, so a proof needs no set that parts them.
        """
        below = [len(self.subsets) - 1] * len(self.blocks)
        excess = self.question.excess
        for mask in {*self.question.fact_sets, *(mask for mask in sets_of(excess) if sign(excess[mask]) > 0)}:
            local = self.local(mask)
            below = [known & local if local >> k & 1 else known for k, known in enumerate(below)]
        # Blocks that are below each other are put in a row.
        return [
            known & ~sum(1 << other for other in range(k + 1, len(below)) if below[other] == known)
            for k, known in enumerate(below)
        ]

    def _pruned(self, terms: Array, deadline: Deadline) -> Array:
        """Drop each term that is positive on a uniform code which meets the facts and has no excess."""
        count, full = len(self.blocks), len(self.subsets) - 1
        tight = {rank: self.allowed(rank) & (self.values(rank)[0] == 0) for rank in range(1, max(count, 2))}
        sizes = np.bitwise_count(self.subsets)
        parity = np.logical_or.reduce([found & (sizes == rank + 1) for rank, found in tight.items()])
        first, second, given = terms
        shared = _partners(tight[1], count)[full ^ given, first]
        summed = _partners(parity, count)[given | 1 << first | 1 << second, first]
        terms = terms[:, (shared | summed * (first != second)) >> second & 1 == 0]
        for rank in range(2, count - 1):
            deadline.check()
            supports = self.subsets[tight[rank] & (sizes > rank + 1)][: MAX_CELLS // count // (terms.shape[1] + 1)]
            pairs, given = (1 << terms[0] | 1 << terms[1])[:, None], terms[2, :, None]
            positive = (supports & pairs == pairs) & (np.bitwise_count(supports & given) == rank - 1)
            terms = terms[:, ~positive.any(axis=1)]
        return terms

    def triples(self, terms: Array) -> list[Triple]:
        """The terms on the question's own variables, and those that raise its sets to ones that the terms span."""
        masks, blocks, below = self.masks, self.blocks, self._below
        found = [triple(blocks[first], blocks[second], masks[given]) for first, second, given in terms.tolist()]
        for mask in sets_of(self.question.excess):
            raised = mask
            for block, known in zip(blocks, below, strict=True):
                raised |= masks[known] if block & mask else 0
            found.append(triple(raised, raised, mask))
        return found


@cache
def _pairs(count: int) -> tuple[Array, ...]:
    return np.triu_indices(count)


def _partners(chosen: Array, count: int) -> Array:
    """For each subset and block, the union of the chosen supports that lie in the subset and hold the block."""
    supports = (np.arange(1 << count) * chosen).astype(np.uint16)[:, None]
    table = supports * (supports >> np.arange(count, dtype=np.uint16) & 1)
    for k in range(count):
        halves = table.reshape(-1, 2, count << k)
        halves[:, 1] |= halves[:, 0]
    return table
