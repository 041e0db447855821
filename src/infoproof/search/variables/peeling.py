"""Take terms off a claim one at a time, as long as what is left still holds on every uniform code.

What is left of a true claim after a step of its proof is true. The codes tell nearly all wrong steps from right ones,
so that a greedy descent finds short proofs in which sets are uncrossed in no common order.
"""

from collections.abc import Iterator
from functools import cache, reduce
from itertools import combinations
from random import Random
from typing import Any

import numpy as np

from infoproof.kernel.shannon_linear import add
from infoproof.search.attempts import Deadline
from infoproof.search.linear.numbers import integers
from infoproof.search.variables.grids import LONG, Array, summing_type
from infoproof.search.variables.questions import Question, Triple, expand, triple

MAX_BLOCKS = 64
MAX_SETS = 160
# With more blocks than this, the codes are a sample.
ALL_CODES = 13
SAMPLE = 60_000

# Joint entropies with whole coefficients.
Whole = dict[Any, Any]


class Peeler:
    def __init__(self, question: Question, deadline: Deadline) -> None:
        self.blocks, self.deadline, self.random = question.blocks, deadline, Random(0)
        self.excess: Whole = integers(question.excess)
        self._ranks: dict[int, Array] = {}
        self._sizes = sum(map(abs, self.excess.values()))

    def applies(self) -> bool:
        """Whether the claim is of a size to peel, and seems to hold without the givens."""
        small = len(self.blocks) <= MAX_BLOCKS and len(self.excess) <= MAX_SETS and self._sizes < LONG
        return small and bool(self.excess) and bool((self._slack() >= 0).all())

    def peel(self, *, shuffle: bool) -> tuple[list[Triple], Whole]:
        """The terms taken off, and what is left when no further one can be."""
        rest, slack = dict(self.excess), self._slack()
        terms: list[Triple] = []
        # The slack only shrinks, so a term that does not fit never will.
        excluded: set[Triple] = set()
        while rest and len(terms) < 4 * len(self.excess):
            self.deadline.check()
            if not (moves := list(self._best_moves(rest, slack, excluded))):
                break
            term, weight, value = self.random.choice(moves) if shuffle else max(moves, key=lambda move: move[2].sum())
            slack -= value.astype(slack.dtype) * weight
            add(rest, expand(term), -weight)
            terms.append(term)
        return terms, rest

    def _best_moves(self, rest: Whole, slack: Array, excluded: set[Triple]) -> Iterator[tuple[Triple, int, Array]]:
        """The terms that fit and settle the most sets. If none fits with its full weight, one that fits in part."""
        best, partial = None, None
        for gain, term, weight in sorted(_moves(rest, excluded), reverse=True):
            if best is not None and gain < best:
                return
            value = self._value(term)
            if (value > slack).any():
                excluded.add(term)
            elif weight == 1 or (value.astype(slack.dtype) * weight <= slack).all():
                best = gain
                yield term, weight, value
            else:
                partial = partial or (term, int((slack[value > 0] // value[value > 0]).min()), value)
        if best is None and partial:
            yield partial

    def _slack(self) -> Array:
        kind = summing_type(self._sizes * len(self.blocks))
        return np.asarray(
            reduce(np.add, (self._rank(mask).astype(kind) * weight for mask, weight in self.excess.items()))
        )

    def _value(self, term: Triple) -> Array:
        first, second, given = term
        return np.asarray(self._rank(first) - self._rank(given) + self._rank(second) - self._rank(first | second))

    def _rank(self, mask: int) -> Array:
        """The entropy of a set on each code."""
        if mask not in self._ranks:
            if len(self._ranks) > 1000:
                self._ranks.clear()
            supports, ranks = _codes(len(self.blocks))
            local = sum(1 << k for k, block in enumerate(self.blocks) if block & mask)
            self._ranks[mask] = np.minimum(np.bitwise_count(supports & local).view(np.int8), ranks)
        return self._ranks[mask]


def _moves(rest: Whole, excluded: set[Triple]) -> list[tuple[int, Triple, int]]:
    """Terms that use up the surplus of some sets: how many sets each settles, the term, and its largest weight."""
    surplus = [mask for mask in rest if rest[mask] > 0]
    lacking = [0, *(mask for mask in rest if rest[mask] < 0)]
    terms = [triple(first, second, first & second) for first, second in combinations(surplus, 2)]
    terms += [(mask, mask, part) for mask in surplus for part in lacking if mask & part == part]
    moves = []
    for term in terms:
        first, second, given = term
        if term not in excluded and first != given:
            results = [-rest[mask] for mask in (given, first | second) if rest.get(mask, 0) < 0]
            weight = min(rest[first], rest[second], *results)
            moves.append((2 * len(results) - (first == second), term, weight))
    return moves


@cache
def _codes(count: int) -> tuple[Array, Array]:
    """Supports and ranks of uniform codes: all, or a sample that favours small supports and extreme ranks."""
    if count <= ALL_CODES:
        supports, ranks = np.meshgrid(np.arange(1 << count, dtype=np.uint16), np.arange(1, count + 1, dtype=np.int8))
        useful = np.bitwise_count(supports) > ranks - (ranks == 1)
        return supports[useful], ranks[useful]
    random = np.random.default_rng(0)
    sizes = np.minimum(random.geometric(0.25, SAMPLE) + 1, count)
    picks = np.uint64(1) << random.integers(count, size=(SAMPLE, count), dtype=np.uint64)
    supports = np.bitwise_or.reduce(picks * (np.arange(count) < sizes[:, None]), axis=1)
    highest = np.maximum(np.bitwise_count(supports).astype(int) - 1, 1)
    ranks = np.clip(random.integers(-highest // 2, highest * 3 // 2 + 2), 1, highest)
    singles = np.uint64(1) << np.arange(count, dtype=np.uint64)
    return np.concatenate([singles, supports]), np.concatenate([np.ones(count), ranks]).astype(np.int8)
