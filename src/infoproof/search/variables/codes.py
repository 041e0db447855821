"""Linear codes whose ranks are a corner of Shannon's cone at which the claim fails."""

from collections import defaultdict
from collections.abc import Hashable, Iterator, Mapping, Sequence
from fractions import Fraction
from itertools import combinations, cycle, permutations, product
from math import inf, lcm
from random import Random
from typing import Any

from infoproof.kernel.shannon_linear import ONE, Key
from infoproof.search.attempts import Deadline
from infoproof.search.linear.programs import NON_NEGATIVE, Bounds, Program
from infoproof.search.variables.grids import Grid
from infoproof.search.variables.mixtures import MAX_BITS, Condition
from infoproof.search.variables.models import Model, linear_code
from infoproof.search.variables.questions import Triple, expand, members, triple, union

MAX_BLOCKS, MAX_WHOLE_BLOCKS = 9, 7
MAX_RANK = 11
PRIMES = (2, 3, 5, 7)
MAX_POINTS = 2500
# Subspaces built for one corner and prime.
BUDGET = 100_000

Vector = tuple[int, ...]
Row = tuple[Mapping[Any, Any], Bounds]


def corner_codes(grid: Grid, conditions: Sequence[Condition], deadline: Deadline) -> Iterator[Model]:
    """The last condition is the one to meet best: that the claim fails."""
    if not 0 < len(grid.blocks) <= MAX_BLOCKS:
        return
    random, seen = Random(0), []
    named = [grid.local(mask) for mask in grid.question.sets]
    for attempt, method in enumerate((_lowest, _corner, _corner, _corner, _lowest, _corner, _corner)):
        ranks = method(grid, conditions, _leanings(len(grid.blocks), attempt, random), deadline)
        if ranks is None or ranks in seen or _breaks_ingleton(ranks):
            continue
        seen.append(ranks)
        for prime in PRIMES:
            if ranks[-1] <= MAX_RANK and prime ** ranks[-1] <= MAX_POINTS:
                forms = _Space(prime, ranks[-1], random).represent(ranks, named, deadline)
                if forms is not None:
                    yield linear_code(prime, ranks[-1], {grid.leaders(bit): rows for bit, rows in forms.items()})
                    break


def _breaks_ingleton(ranks: list[int]) -> bool:
    """The ranks of subspaces obey `I(a;b) <= I(a;b|c) + I(a;b|d) + I(c;d)`, so such a corner has no code."""

    def information(first: int, second: int, given: int = 0) -> int:
        return ranks[first | given] + ranks[second | given] - ranks[first | second | given] - ranks[given]

    return any(
        information(a, b) > information(a, b, c) + information(a, b, d) + information(c, d)
        for (a, b), (c, d) in permutations(combinations(members(len(ranks) - 1), 2), 2)
    )


def _leanings(count: int, attempt: int, random: Random) -> list[float]:
    """Small costs that pick one of the best corners: of few dimensions, and in turn generic or tight."""
    full = (1 << count) - 1
    costs = [(-1, 1)[attempt % 3 == 2] * 1e-3 / full * random.random() for _ in range(full + 1)]
    for subset in (full, *members(full)):
        costs[subset] = 2e-3 * (1 + random.random())
    return costs


def _corner(grid: Grid, conditions: Sequence[Condition], leanings: list[float], deadline: Deadline) -> list[int] | None:
    """Whole ranks of all subsets, proportional to the solution at which the claim fails by most."""
    full, failure = len(grid.subsets) - 1, _local(grid, conditions[-1])
    homogeneous = not any(condition.linear[ONE] for condition in conditions)
    rows = [*(_row(grid, condition, homogeneous) for condition in conditions[:-1]), _row(grid, conditions[-1], 0)]
    # The least loss for a given gain, so that a corner at which the claim only just fails still stands out.
    gains = {key: value for key, value in failure.items() if value > 0 and homogeneous}
    rows.append((gains or {full: 1}, (1, inf)) if homogeneous else ({full: 1}, (0, MAX_BITS)))
    costs = {key: -value for key, value in failure.items() if key not in gains}
    ranks = _solve(full, rows, costs, leanings, deadline, whole=False)
    if ranks is None or ranks[full] < 1e-9:
        return None
    ratios = [Fraction(rank / ranks[full]).limit_denominator(24) for rank in ranks]
    common = lcm(*(ratio.denominator for ratio in ratios))
    return [int(ratio * common) for ratio in ratios]


def _lowest(grid: Grid, conditions: Sequence[Condition], leanings: list[float], deadline: Deadline) -> list[int] | None:
    """The lowest whole ranks at which the claim fails at all. They are simpler than a corner, if they are found."""
    if len(grid.blocks) > MAX_WHOLE_BLOCKS:
        return None
    full, rows = len(grid.subsets) - 1, [_row(grid, condition, 1e-4) for condition in conditions]
    ranks = _solve(full, [*rows, ({full: 1}, (1, MAX_RANK))], {}, leanings, deadline, whole=True)
    return None if ranks is None else [round(rank) for rank in ranks]


def _local(grid: Grid, condition: Condition) -> dict[Key, float]:
    return {grid.local(key) if isinstance(key, int) else key: x for key, x in condition.linear.items() if key != ONE}


def _row(grid: Grid, condition: Condition, margin: float) -> Row:
    return _local(grid, condition), condition.bounds(margin)


def _solve(
    full: int, rows: list[Row], costs: dict[Key, float], leanings: list[float], deadline: Deadline, *, whole: bool
) -> list[float] | None:
    """The entropy of each subset, under Shannon's inequalities and these rows."""
    rows = [*((expand(term), NON_NEGATIVE) for term in _elementals(full)), *rows]
    columns: defaultdict[Key, dict[Hashable, float]] = defaultdict(dict, {subset + 1: {} for subset in range(full)})
    for k, (row, _) in enumerate(rows):
        for key, value in row.items():
            columns[key][k] = value
    solution = Program(
        [*columns.values()],
        [costs.get(key, 0) + (leanings[key] if isinstance(key, int) else 0) for key in columns],
        {k: bounds for k, (_, bounds) in enumerate(rows)},
        [NON_NEGATIVE if isinstance(key, int) else (-1e3, 1e3) for key in columns],
        range(full if whole else 0),
    ).solve(deadline)
    return None if solution is None else [0.0, *solution[:full]]


def _elementals(full: int) -> Iterator[Triple]:
    yield from (triple(bit, bit, full ^ bit) for bit in members(full))
    for given in range(full):
        yield from (triple(*pair, given) for pair in combinations(members(full ^ given), 2))


class _Space:
    """Vectors over a prime field, by number. A subspace is the bit mask of its vectors."""

    def __init__(self, prime: int, dimension: int, random: Random) -> None:
        self.prime, self.random = prime, random
        self.vectors = list(product(range(prime), repeat=dimension))
        self.numbers = {vector: k for k, vector in enumerate(self.vectors)}
        self.dimensions = {prime**k: k for k in range(dimension + 1)}
        self.budget = BUDGET
        self._spans: dict[tuple[int, int], int] = {}

    def represent(self, ranks: list[int], named: list[int], deadline: Deadline) -> dict[int, list[Vector]] | None:
        """A basis of a subspace for each variable, such that the sums over the `named` subsets have these ranks.

        It restarts at random. Every other time it keeps to the ranks of all subsets, which guide but may mislead.
        """
        order = list(members(len(ranks) - 1))
        for watched in cycle([range(len(ranks)), [*named, *order]]):
            deadline.check()
            sums = {0: 1}
            bases: dict[int, list[Vector]] = {}
            for bit in order:
                done = union(bases) | bit
                smaller = {subset & done: sums[subset & done ^ bit] for subset in watched if subset & bit}
                placed = next(filter(None, (self._place(smaller, ranks[bit], ranks) for _ in range(3))), None)
                if placed is None:
                    break
                sums |= placed[0]
                bases[bit] = [self.vectors[vector] for vector in placed[1]]
            else:
                return bases
            if self.budget < 0:
                break
            self.random.shuffle(order)
        return None

    def _place(self, grown: dict[int, int], rank: int, ranks: list[int]) -> tuple[dict[int, int], list[int]] | None:
        """Choose one variable's vectors. `grown` holds, for each subset with it, the sum of the others' subspaces."""
        basis = []
        for left in range(rank, 0, -1):
            self.budget -= len(grown)
            allowed, optional = (1 << len(self.vectors)) - 1, []
            for subset, space in grown.items():
                missing = ranks[subset] - self.dimensions[space.bit_count()]
                if missing == left:
                    allowed &= ~space
                elif missing == 0:
                    allowed &= space
                else:
                    optional.append(space)
            if not allowed:
                return None
            # The new subspace must meet these too, and a vector that they share is the hardest to find later.
            self.random.shuffle(optional)
            for space in optional:
                allowed = allowed & space or allowed
            basis.append(vector := self.random.choice(list(members(allowed))).bit_length() - 1)
            grown = {subset: self._span(space, vector) for subset, space in grown.items()}
        return grown, basis

    def _span(self, space: int, vector: int) -> int:
        if space >> vector & 1:
            return space
        if (space, vector) not in self._spans:
            span = 0
            for bit in members(space):
                self.budget -= 1
                pairs = list(zip(self.vectors[bit.bit_length() - 1], self.vectors[vector], strict=True))
                for times in range(self.prime):
                    span |= 1 << self.numbers[tuple([(x + times * y) % self.prime for x, y in pairs])]
            self._spans[space, vector] = span
        return self._spans[space, vector]
