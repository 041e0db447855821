"""Laws at which some facts hold and a goal fails, from the cheapest and simplest to the dearest."""

from collections.abc import Hashable, Iterator
from fractions import Fraction
from functools import cached_property
from math import inf, log2

import numpy as np

from infoproof.kernel.shannon_linear import add
from infoproof.search.attempts import Deadline
from infoproof.search.linear.programs import Bounds, Program
from infoproof.search.variables.codes import corner_codes
from infoproof.search.variables.decompositions import tied_codes
from infoproof.search.variables.grids import Array, Grid, fits
from infoproof.search.variables.mixtures import (
    Condition,
    Part,
    has_shared_sources,
    real_values,
    shared_sources,
    whole_mixture,
)
from infoproof.search.variables.models import CONSTANT, Model, alphabet, shared, together, uniform_code
from infoproof.search.variables.partitions import small_laws
from infoproof.search.variables.proofs import TINY
from infoproof.search.variables.questions import Question, holds_for_constants, sets_of, union

BITS_PER_UNIT = {"bits": 1.0, "nats": log2(np.e), "dits": log2(10)}
# Below this many cells, all uniform codes are tried before any proof, unless the whole program is as quick.
QUICK_CELLS = 100_000
MAX_PARTS = 300

Candidate = tuple[Model, dict[str, Fraction]]


class Refuter:
    """The goal fails where `-excess` stands in the relation `failure` to 0. Reals are proposed in bits."""

    def __init__(self, question: Question, failure: str, grid: Grid | None, unit: str, deadline: Deadline) -> None:
        self.question, self.failure, self.unit, self.deadline = question, failure, unit, deadline
        self.whole = grid
        self.rows = [(fact.excess, fact.relation) for fact in question.facts.values()]
        self.rows.append((add({}, question.excess, -1), failure))
        self.homogeneous = all(isinstance(key, int) for excess, _ in self.rows for key in excess)
        self._rank = 0

    @cached_property
    def conditions(self) -> list[Condition]:
        return [Condition.of(excess, relation, BITS_PER_UNIT[self.unit]) for excess, relation in self.rows]

    @cached_property
    def grid(self) -> Grid:
        """All blocks, or else as many as fit, those of the goal first. The others are constant."""
        if self.whole:
            return self.whole
        wanted = union(sets_of(self.question.excess))
        blocks = sorted(self.question.blocks, key=lambda block: not block & wanted)[:12]
        while blocks and not fits(self.question, len(blocks)):
            blocks.pop()
        return Grid(self.question, blocks)

    def at_once(self) -> Iterator[Candidate]:
        """What costs less than any proof."""
        if all(holds_for_constants(excess, relation) for excess, relation in self.rows):
            yield CONSTANT, {}
        if self.whole:
            count = len(self.whole.blocks)
            quick = count > TINY and len(self.question.sets) * len(self.rows) << count <= QUICK_CELLS
            yield from self._uniform_codes(count - 1 if quick else 1)

    def simple(self) -> Iterator[Candidate]:
        """Shared bits, parities and threshold codes, alone and then side by side."""
        if not self.homogeneous:
            yield from self._completed(CONSTANT)
        if not self.whole:
            yield from self._shared_bit()
        yield from self._uniform_codes(len(self.grid.blocks))
        yield from self._mixed([])
        supports = [support for support, _ in self._codes(1)]
        for model in shared_sources(self.conditions, supports, self.deadline):
            yield from self._completed(model)

    def seems_false(self) -> bool:
        """Whether floats find a law of shared sources, which need be neither small nor rational."""
        return has_shared_sources(self.conditions, [support for support, _ in self._codes(1)], self.deadline)

    def linear(self) -> Iterator[Candidate]:
        for model in tied_codes(self.grid, self.conditions, self.deadline) if self.whole else ():
            yield from self._completed(model)
        for model in corner_codes(self.grid, self.conditions, self.deadline) if self.whole else ():
            yield from self._completed(model)
            yield from self._mixed([model])

    def nonlinear(self, effort: int) -> Iterator[Candidate]:
        for model in small_laws(self.question, self.conditions, self.deadline, effort):
            yield from self._completed(model)

    def _completed(self, model: Model | None) -> Iterator[Candidate]:
        for reals in real_values(self.conditions, model, self.deadline) if model else ():
            yield model or CONSTANT, reals

    def _uniform_codes(self, limit: int) -> Iterator[Candidate]:
        strict = [k for k, (_, relation) in enumerate(self.rows[:-1], 1) if relation == ">" and self.homogeneous]
        while self._rank < limit:
            self.deadline.check()
            self._rank += 1
            values = self.grid.values(self._rank)
            fails = values[0] < 0 if self.failure == ">" else values[0] <= 0 if self.failure == ">=" else values[0] == 0
            if not fails.any():
                continue
            found = np.flatnonzero(fails & self.grid.allowed(self._rank) & (values[strict] > 0).all(axis=0))
            for subset in _smallest_first(found)[:3].tolist():
                model = uniform_code(self.grid.leaders(subset), self._rank)
                yield from [(model, {})] if model and self.homogeneous else self._completed(model)

    def _codes(self, rank: int) -> list[tuple[int, Part]]:
        """The uniform codes on which the vanishing terms vanish, one for each effect on the conditions."""
        grid, sources = self.grid, {zero.source for zero in self.question.zeros}
        values = grid.values(rank)
        vanishing = [k for k, source in enumerate(self.question.facts, 1) if source in sources]
        sizes = np.bitwise_count(grid.subsets)
        found = _smallest_first(np.flatnonzero((values[vanishing] == 0).all(axis=0) & (sizes > rank - (rank == 1))))
        if grid.has_sizes:
            found = found[np.sort(np.unique(values[:, found], axis=1, return_index=True)[1])]
        codes = []
        for subset in found[: MAX_PARTS // rank].tolist():
            bits = log2(alphabet(subset.bit_count(), rank))
            entropies = (np.minimum(grid.overlaps[:, subset], rank) * bits).tolist()
            codes.append(
                (self.grid.leaders(subset), Part(dict(zip(self.question.sets, entropies, strict=True)), rank * bits))
            )
        return codes

    def _mixed(self, models: list[Model]) -> Iterator[Candidate]:
        codes = [(rank, *code) for rank in range(1, min(len(self.grid.blocks), 4) + 1) for code in self._codes(rank)]
        parts = [
            Part({mask: model.entropy(mask) for mask in self.question.sets}, log2(len(model.weights)))
            for model in models
        ]
        amounts = whole_mixture(self.conditions, [*parts, *(part for _, _, part in codes)], self.deadline)
        if amounts and any(amounts):
            chosen = [model for model, amount in zip(models, amounts, strict=False) for _ in range(amount)]
            for (rank, support, _), amount in zip(codes, amounts[len(models) :], strict=True):
                chosen += filter(None, [uniform_code(support, rank)] * amount) if amount else ()
            yield from self._completed(together(chosen))

    def _shared_bit(self) -> Iterator[Candidate]:
        """Among too many variables to list their subsets, an integer program picks those that see one fair bit."""
        question = self.question
        rows: dict[Hashable, Bounds] = {}
        seeing: dict[int, dict[Hashable, float]] = {block: {} for block in question.blocks}
        reached: dict[int, dict[Hashable, float]] = {mask: {} for mask in question.sets}
        for mask, column in reached.items():
            self.deadline.check()
            inside = [block for block in question.blocks if block & mask]
            # The set has the bit exactly if one of its blocks has.
            rows["some", mask], rows["none", mask] = (0, inf), (-inf, 0)
            column |= {("some", mask): -1.0, ("none", mask): -float(len(inside))}
            for block in inside:
                seeing[block] |= {("some", mask): 1.0, ("none", mask): 1.0}
        for k, condition in enumerate(self.conditions):
            if not condition.reals:
                rows[k] = condition.bounds(1e-5)
                for mask in sets_of(condition.linear):
                    reached[mask][k] = condition.linear[mask]
        columns = [*seeing.values(), *reached.values()]
        costs = [float(k < len(seeing)) for k in range(len(columns))]
        solution = Program(columns, costs, rows, [(0, 1)] * len(columns), range(len(columns))).solve(self.deadline)
        if solution:
            support = union(block & -block for block, seen in zip(seeing, solution, strict=False) if seen > 0.5)
            yield from self._completed(shared(support, (1, 1)))


def _smallest_first(subsets: Array) -> Array:
    return subsets[np.bitwise_count(subsets).argsort(kind="stable")]
