"""Joint laws as search builds them: weighted outcomes, with a column of values for each variable."""

from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from fractions import Fraction
from functools import reduce
from itertools import product
from math import log2, prod
from typing import NamedTuple

from infoproof.search.variables.questions import members
from infoproof.terms import Law, Term, Vector, call, number

MAX_OUTCOMES = 1 << 16
# A uniform law on more outcomes is written by its name.
MAX_LISTED = 8
# In seconds, for each outcome of the law and each of a marginal.
PER_OUTCOME, PER_CELL = 3e-6, 3e-5


class Model(NamedTuple):
    """`columns` is keyed by a variable's bit. A variable that it lacks is constant."""

    weights: tuple[int, ...]
    columns: Mapping[int, Sequence[int]]

    def entropy(self, mask: int) -> float:
        """In bits."""
        cells: Counter[tuple[int, ...]] = Counter()
        columns = [column for bit, column in self.columns.items() if bit & mask]
        for outcome, weight in zip(zip(*columns, strict=True), self.weights, strict=False):
            cells[outcome] += weight
        total = sum(self.weights)
        return sum(weight / total * log2(total / weight) for weight in cells.values())

    def checking_time(self, sets: Iterable[int]) -> float:
        """Roughly, the seconds that it takes to work out these entropies exactly, for the verdict and its report."""
        count, sizes = len(self.weights), {bit: max(column) + 1 for bit, column in self.columns.items()}
        cells = (min(count, prod(size for bit, size in sizes.items() if bit & mask)) for mask in sets)
        return sum(count * PER_OUTCOME + some * PER_CELL for some in cells)

    def law(self, names: Sequence[str], bits: Mapping[str, int]) -> Law:
        constant = [0] * len(self.weights)
        cells: Counter[tuple[int, ...]] = Counter()
        columns = [self.columns.get(bits.get(name, 0), constant) for name in names]
        for outcome, weight in zip(zip(*columns, strict=True), self.weights, strict=True):
            cells[outcome] += weight
        if len(names) == 1 and len(cells) > MAX_LISTED and len({*cells.values()}) == 1:
            return Law(tuple(names), call("uniform", len(cells)))
        total = sum(self.weights)
        return tabulate(names, {tuple(map(number, cell)): Fraction(cells[cell], total) for cell in sorted(cells)})


CONSTANT = Model((1,), {})


def tabulate(names: Sequence[str], chances: Mapping[tuple[Term, ...], Fraction]) -> Law:
    labels = tuple(Vector(outcome) if len(names) > 1 else outcome[0] for outcome in chances)
    return Law(tuple(names), Vector(tuple(map(number, chances.values())), labels))


def together(models: Sequence[Model]) -> Model:
    """Independent parts side by side, so that entropies add. A variable's parts are the digits of its value."""
    return reduce(_paired, models, CONSTANT)


def _paired(left: Model, right: Model) -> Model:
    columns = {}
    for bit in {**left.columns, **right.columns}:
        high, low = (model.columns.get(bit, [0] * len(model.weights)) for model in (left, right))
        base = max(low) + 1
        columns[bit] = [first * base + second for first, second in product(high, low)]
    return Model(tuple(map(prod, product(left.weights, right.weights))), columns)


def shared(mask: int, weights: Sequence[int]) -> Model:
    """One source that all these variables see."""
    return Model(tuple(weights), dict.fromkeys(members(mask), range(len(weights))))


def linear_code(prime: int, dimension: int, forms: Mapping[int, Sequence[Sequence[int]]]) -> Model:
    """Each variable sees some linear forms of a uniform vector over the integers modulo a prime."""
    points = list(product(range(prime), repeat=dimension))
    columns = {}
    for bit, rows in forms.items():
        columns[bit] = [0] * len(points)
        for row in rows:
            digits = (sum(map(int.__mul__, row, point)) % prime for point in points)
            columns[bit] = [value * prime + digit for value, digit in zip(columns[bit], digits, strict=True)]
    return Model((1,) * len(points), columns)


def uniform_code(support: int, rank: int) -> Model | None:
    """Any `rank` of the variables are independent and fix the rest. None if that takes too many outcomes."""
    bits = list(members(support))
    if rank == 1:
        return shared(support, (1, 1))
    units = [[int(k == j) for k in range(rank)] for j in range(rank)]
    prime = alphabet(len(bits), rank)
    if prime**rank > MAX_OUTCOMES:
        return None
    if len(bits) <= rank + 1:
        rows = [*units, [1] * rank]
    else:
        # Polynomials of low degree, read at the points of the projective line.
        rows = [units[0], units[-1], *([x**k for k in range(rank)] for x in range(1, prime))]
    return linear_code(prime, rank, {bit: [row] for bit, row in zip(bits, rows, strict=False)})


def alphabet(size: int, rank: int) -> int:
    """The number of values that each variable of a uniform code takes."""
    least = 2 if rank == 1 or size <= rank + 1 else size - 1
    return next(n for n in range(least, 2 * least) if all(n % divisor for divisor in range(2, n)))
