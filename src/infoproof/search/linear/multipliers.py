"""Exact non-negative multipliers: solve in floats, make the solution exact on its support, and refine the error."""

from collections import defaultdict
from collections.abc import Sequence
from fractions import Fraction
from heapq import heapify, heappop, heappush
from math import inf
from typing import Any

from infoproof.kernel.shannon_linear import Exact, Key, Linear, add, sign
from infoproof.search.attempts import Deadline
from infoproof.search.linear.numbers import floats, largest, quotient, rational
from infoproof.search.linear.programs import Program

MAX_REFINEMENTS = 12
NEGLIGIBLE = 1e-9
# A multiplier this many times the error cannot reach 0 in one refinement.
FAR = 10**7

Weights = dict[int, Exact]


def find_multipliers(
    columns: Sequence[Linear], costs: Sequence[float], target: Linear, basic: int, deadline: Deadline
) -> Weights | None:
    """Cheap `y >= 0` with `sum(y[j] * columns[j]) == target` exactly. The first `basic` columns hold only ±1."""
    scales = [1] * basic + [largest(column.values()) for column in columns[basic:]]
    scaled: list[Any] = [*columns[:basic], *map(floats, columns[basic:], scales[basic:])]
    weights: Weights = {}
    rest, error, lower = target, largest(target.values()), [0.0] * len(columns)
    program = Program(scaled, costs, _fixed(rest, error))
    for attempt in range(MAX_REFINEMENTS):
        if (solution := program.solve(deadline)) is None:
            return None
        support = [j for j, value in enumerate(solution) if value - lower[j] > NEGLIGIBLE]
        if attempt == 0:
            weights = {j: quotient(_nearest(solution[j]) * error, scales[j]) for j in support}
            if not _rest(columns, weights, target):
                return weights
        weights = _solve_exactly({j: columns[j] for j in support}, target, deadline)
        rest = _rest(columns, weights, target)
        deficits = [weight * scales[j] for j, weight in weights.items() if sign(weight) < 0]
        if not rest and not deficits:
            return weights
        error, lower = largest([*rest.values(), *deficits]), [0.0] * len(columns)
        for j, weight in weights.items():
            room = Fraction(rational(weight) * scales[j], error)
            lower[j] = -inf if room > FAR else -float(room)
        program.move(_fixed(rest, error), lower)
    return None


def _fixed(target: Linear, scale: int | Fraction) -> dict[Key, tuple[float, float]]:
    return {key: (value, value) for key, value in floats(target, scale).items()}


def _nearest(value: float) -> int | Fraction:
    return round(value) if abs(value - round(value)) < NEGLIGIBLE else Fraction(value).limit_denominator(10_000)


def _rest(columns: Sequence[Linear], weights: Weights, target: Linear) -> Linear:
    rest = dict(target)
    for j, weight in weights.items():
        add(rest, columns[j], -weight)
    return rest


def _solve_exactly(columns: dict[int, Linear], target: Linear, deadline: Deadline) -> Weights:
    """Sparse Gaussian elimination, shortest row first. Rows that are left without a pivot may stay unmet."""
    numbers: dict[Key, int] = {}
    rows: defaultdict[int, Any] = defaultdict(dict)
    for j, column in [*columns.items(), (-1, target)]:
        for key, value in column.items():
            rows[numbers.setdefault(key, len(numbers))][j] = value
    # The rows that may hold each column. The target is column -1, and is never a pivot.
    holders = {j: {numbers[key] for key in column} for j, column in columns.items()}
    queue = [(len(row), k) for k, row in rows.items()]
    heapify(queue)
    pivots = []
    while queue:
        deadline.check()
        length, k = heappop(queue)
        if k not in rows or len(rows[k]) != length or not (unknowns := rows[k].keys() - {-1}):
            continue
        row, pivot = rows.pop(k), min(unknowns, key=lambda j: (len(holders[j]), j))
        pivots.append((pivot, row))
        for other in sorted(holders[pivot]):
            if other in rows and pivot in rows[other]:
                add(rows[other], row, -quotient(rows[other][pivot], row[pivot]))
                heappush(queue, (len(rows[other]), other))
                for j in unknowns:
                    holders[j].add(other)
    weights: Weights = {}
    for pivot, row in reversed(pivots):
        value = row.get(-1, 0) - sum(entry * weights[j] for j, entry in row.items() if j in weights)
        if sign(value):
            weights[pivot] = quotient(value, row[pivot])
    return dict(sorted(weights.items()))
