"""Linear codes whose ranks are a corner of Shannon's cone at which the claim fails."""

from collections import defaultdict
from collections.abc import Hashable, Iterator, Sequence
from fractions import Fraction
from itertools import product
from math import inf, lcm
from random import Random

from infoproof.kernel.shannon_linear import ONE
from infoproof.search.attempts import Deadline
from infoproof.search.variables.grids import Grid
from infoproof.search.variables.mixtures import Condition
from infoproof.search.variables.models import Model, linear_code
from infoproof.search.variables.programs import NON_NEGATIVE, Bounds, Program
from infoproof.search.variables.questions import expand, members, triple

MAX_BLOCKS = 9
CORNERS = 4
PRIMES = (2, 3, 5, 7)
MAX_POINTS = 2500
# Subspaces built for one corner and prime.
BUDGET = 12_000


def corner_codes(grid: Grid, conditions: Sequence[Condition], deadline: Deadline) -> Iterator[Model]:
    """The last condition is the one to meet best: that the claim fails."""
    if not 0 < len(grid.blocks) <= MAX_BLOCKS:
        return
    random, seen = Random(0), []
    for _ in range(CORNERS):
        ranks = _corner(grid, conditions, random, deadline)
        if ranks is None or ranks in seen:
            continue
        seen.append(ranks)
        for prime in PRIMES:
            if ranks[-1] < 12 and prime ** ranks[-1] <= MAX_POINTS:
                forms = _Space(prime, ranks[-1], random).represent(ranks, deadline)
                if forms is not None:
                    blocks = grid.blocks
                    yield linear_code(prime, ranks[-1], {blocks[k] & -blocks[k]: rows for k, rows in forms.items()})
                    break


def _corner(grid: Grid, conditions: Sequence[Condition], random: Random, deadline: Deadline) -> list[int] | None:
    """Whole ranks of all subsets, proportional to a solution of Shannon's inequalities and the conditions."""
    count, full = len(grid.blocks), len(grid.subsets) - 1
    rows: dict[Hashable, Bounds] = {}
    columns: defaultdict[int | str, dict[Hashable, float]] = defaultdict(dict, {s: {} for s in range(1, full + 1)})
    terms = [triple(1 << k, 1 << k, full ^ 1 << k) for k in range(count)]
    for given in range(full):
        rest = list(members(full ^ given))
        terms += [triple(first, second, given) for k, first in enumerate(rest) for second in rest[:k]]
    for term in terms:
        rows[term] = NON_NEGATIVE
        for subset, value in expand(term).items():
            columns[subset][term] = value
    local = [
        {grid.local(key) if isinstance(key, int) else key: value for key, value in row.linear.items() if key != ONE}
        for row in conditions
    ]
    for k, condition in enumerate(conditions):
        rows[k] = (-condition.linear[ONE], -condition.linear[ONE] if condition.relation == "=" else inf)
    # The gain is bounded by its own positive part, so that a corner which only just fails still stands out.
    gains = {key: value for key, value in local[-1].items() if isinstance(key, int) and value > 0}
    homogeneous = not any(condition.linear[ONE] for condition in conditions)
    rows["scale"] = (1, 1) if homogeneous and gains else (0, 16)
    for name, linear in [*enumerate(local), ("scale", gains if homogeneous and gains else {full: 1.0})]:
        for key, value in linear.items():
            columns[key][name] = value
    # A small random cost picks one of the best corners, and one of low ranks.
    costs = [1e-2 / full * random.random() ** 3 * isinstance(key, int) - local[-1].get(key, 0) for key in columns]
    bounds = [NON_NEGATIVE if isinstance(key, int) else (-1e3, 1e3) for key in columns]
    solution = Program(list(columns.values()), costs, rows, bounds).solve(deadline)
    if solution is None or solution[full - 1] < 1e-9:
        return None
    ratios = [Fraction(value / solution[full - 1]).limit_denominator(24) for value in solution[:full]]
    common = lcm(*(ratio.denominator for ratio in ratios))
    return [0, *(int(ratio * common) for ratio in ratios)]


class _Space:
    """Vectors over a prime field, by number. A subspace is the bit mask of its vectors."""

    def __init__(self, prime: int, dimension: int, random: Random) -> None:
        self.prime, self.random = prime, random
        self.vectors = list(product(range(prime), repeat=dimension))
        self.numbers = {vector: k for k, vector in enumerate(self.vectors)}
        self.dimensions = {prime**k: k for k in range(dimension + 1)}
        self.budget = BUDGET
        self._spans: dict[tuple[int, int], int] = {}

    def represent(self, ranks: Sequence[int], deadline: Deadline) -> dict[int, list[tuple[int, ...]]] | None:
        """For each variable, a basis of a subspace, such that their sums have the given ranks. It restarts at random."""
        order = list(range(len(ranks).bit_length() - 1))
        while self.budget > 0:
            deadline.check()
            sums, bases = {0: 1}, {}
            for variable in order:
                placed = next(filter(None, (self._place(sums, 1 << variable, ranks) for _ in range(3))), None)
                if placed is None:
                    break
                sums |= placed[0]
                bases[variable] = [self.vectors[vector] for vector in placed[1]]
            else:
                return bases
            self.random.shuffle(order)
        return None

    def _place(self, sums: dict[int, int], bit: int, ranks: Sequence[int]) -> tuple[dict[int, int], list[int]] | None:
        grown, basis = {subset | bit: space for subset, space in sums.items()}, []
        for left in range(ranks[bit], 0, -1):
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
            step, span = self.vectors[vector], 0
            for bit in members(space):
                start = self.vectors[bit.bit_length() - 1]
                for times in range(self.prime):
                    span |= (
                        1 << self.numbers[tuple((x + times * y) % self.prime for x, y in zip(start, step, strict=True))]
                    )
                self.budget -= 1
            self._spans[space, vector] = span
        return self._spans[space, vector]
