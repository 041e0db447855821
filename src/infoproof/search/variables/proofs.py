"""Proofs of Shannon type: small families of basic inequalities first, and all that can matter last."""

from collections.abc import Iterator
from functools import cached_property

from infoproof.search.attempts import Deadline
from infoproof.search.variables.families import chain_terms, direct_terms, orders, projections, windows
from infoproof.search.variables.grids import Grid, fits
from infoproof.search.variables.peeling import Peeler
from infoproof.search.variables.questions import Question, Triple, sets_of

# Up to this many blocks, the whole program is as quick as a part of it.
TINY = 5
SMALL_WINDOW, MAX_WINDOW = 6, 8
# A program of this many terms is solved without trying smaller ones first.
FEW_TERMS, QUICK_BLOCKS = 300, 12
QUICK_PEELS, MORE_PEELS = 3, 16
MAX_TERMS = 170_000


class Families:
    """The families to try for one question. After the last, `complete` tells whether it held every proof."""

    def __init__(self, question: Question, grid: Grid | None, deadline: Deadline) -> None:
        self.question, self.grid, self.deadline = question, grid, deadline
        self.complete = False
        self._pool: list[Triple] = []

    def quick(self) -> Iterator[list[Triple]]:
        question, count = self.question, len(self.question.blocks)
        if self.grid and count <= TINY:
            yield self._direct + self.grid.triples(self.grid.terms(prune=False, deadline=self.deadline))
            self.complete = True
            return
        yield from self._windows(range(SMALL_WINDOW + 1))
        order, reverse = orders(question)
        yield self._chain(sets_of(question.excess), order, joins=False)
        yield from self._peeled(QUICK_PEELS)
        if count <= QUICK_BLOCKS:
            yield from self._everything(FEW_TERMS)
        if self.complete:
            return
        chain = self._chain(question.sets, order, joins=True)
        yield from sorted([chain, self._neighbourhoods()], key=len) if question.facts else [chain]
        if question.facts:
            yield self._chain(question.sets, reverse, joins=True)
            yield from self._windows(range(SMALL_WINDOW + 1, MAX_WINDOW + 1))

    def thorough(self) -> Iterator[list[Triple]]:
        if not self.complete:
            yield from self._peeled(MORE_PEELS)
            yield from self._everything(MAX_TERMS)

    def _everything(self, limit: int) -> Iterator[list[Triple]]:
        if self.grid and len(terms := self.grid.terms(prune=True, deadline=self.deadline)) <= limit:
            yield self._direct + self.grid.triples(terms)
            self.complete = True

    def _peeled(self, attempts: int) -> Iterator[list[Triple]]:
        """Each descent adds its terms, with all that can prove what it left. The program may mix the descents."""
        for _ in range(attempts) if self._peeler.applies() else ():
            terms, rest = self._peeler.peel(shuffle=bool(self._pool))
            self._pool += terms
            if rest and (grid := whole_grid(left := Question(rest, False, {}))):
                self._pool += direct_terms(left)
                if len(needed := grid.terms(prune=True, deadline=self.deadline)) <= FEW_TERMS:
                    self._pool += grid.triples(needed)
            yield self._pool

    @cached_property
    def _direct(self) -> list[Triple]:
        return direct_terms(self.question)

    @cached_property
    def _peeler(self) -> Peeler:
        return Peeler(self.question, self.deadline)

    def _chain(self, sets: list[int], order: list[int], *, joins: bool) -> list[Triple]:
        return self._direct + chain_terms(sets, order, joins, self.deadline)

    def _windows(self, sizes: range) -> Iterator[list[Triple]]:
        """Leave out the variables that are far from the claim."""
        question = self.question
        for window in windows(question, question.excess) if question.facts else ():
            size = len(self._blocks(window))
            if size >= sizes.stop or size == len(question.blocks):
                return
            if size in sizes:
                yield self._within(window)

    def _neighbourhoods(self) -> list[Triple]:
        """A claim about many variables may be a sum of claims about a few that the givens tie together."""
        chosen = {}
        for mask in sets_of(self.question.excess):
            for window in windows(self.question, {mask: 1}):
                self.deadline.check()
                if len(self._blocks(window)) > SMALL_WINDOW:
                    break
                chosen[mask] = window
        terms = [term for window in dict.fromkeys(chosen.values()) for term in self._within(window)]
        return self._direct + terms

    def _blocks(self, window: int) -> list[int]:
        return [block for block in self.question.blocks if block & window]

    def _within(self, window: int) -> list[Triple]:
        grid = Grid(self.question, self._blocks(window))
        return projections(self.question, window) + grid.triples(grid.terms(prune=False, deadline=self.deadline))


def whole_grid(question: Question) -> Grid | None:
    return Grid(question, question.blocks) if fits(question, len(question.blocks)) else None
