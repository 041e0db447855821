"""Linear codes that are put together from small ones, each of which reveals a secret to only some who should have it.

The secrets of the parts are then tied together, as the symbols of an erasure code are, so that enough of them give the
whole. In ranks, this contracts a generic subspace of the secret's. It is Stinson's construction for secret sharing.
"""

from collections.abc import Iterator, Sequence
from math import inf
from random import Random

import numpy as np
from flint import nmod_mat

from infoproof.search.attempts import Deadline
from infoproof.search.linear.programs import Bounds, Program
from infoproof.search.variables.grids import Array, Grid
from infoproof.search.variables.mixtures import Condition
from infoproof.search.variables.models import MAX_OUTCOMES, Model, linear_code
from infoproof.search.variables.questions import sets_of

MAX_BLOCKS = 10
MAX_PARTS = 1500
TRIES = 150
# What a variable may see of a part, which has two digits. The secret sees the first.
FORMS = ((0, 0), (1, 0), (0, 1), (1, 1))
# The rank of some forms, by the bit mask of their numbers.
RANKS = np.minimum(np.bitwise_count(np.arange(1 << len(FORMS)) >> 1), 2)


def tied_codes(grid: Grid, conditions: Sequence[Condition], deadline: Deadline) -> Iterator[Model]:
    """Each block that some others determine is tried as the secret."""
    if len(grid.blocks) > MAX_BLOCKS:
        return
    for place, block in enumerate(grid.blocks):
        if sum(bool(block & first & ~given) for (first, _, given), *_ in grid.question.functions) > 1:
            deadline.check()
            if found := _decomposition(grid, place, conditions, deadline):
                yield from _tied(grid, place, *found, deadline)


def _ranks(grid: Grid, parts: Array, mask: int) -> Array:
    """The entropy of a set in each part. A part is a column with the number of each block's form."""
    inside = [bool(block & mask) for block in grid.blocks]
    return np.asarray(RANKS[np.bitwise_or.reduce(1 << parts[inside], axis=0)], int)


def _parts(grid: Grid, place: int) -> Array:
    """The smallest parts that keep the given independences and reveal the secret to someone."""
    parts = np.indices([len(FORMS)] * (len(grid.blocks) - 1), np.uint8).reshape(len(grid.blocks) - 1, -1)
    parts = np.insert(parts, place, 1, axis=0)
    for (first, second, given), *_ in grid.question.separations:
        left, right, both, known = (_ranks(grid, parts, mask) for mask in (first, second, first | second, given))
        parts = parts[:, left + right == both + known]
    return parts[:, (parts > 0).sum(axis=0).argsort(kind="stable")[:MAX_PARTS]]


def _decomposition(
    grid: Grid, place: int, conditions: Sequence[Condition], deadline: Deadline
) -> tuple[Array, int] | None:
    """Some parts and a number of ties that meet the conditions. Each tie takes 1 off the sets that hold the secret."""
    secret, parts, question = grid.blocks[place], _parts(grid, place), grid.question
    rows: dict[object, Bounds] = {}
    # Each row as its entry for every part and, last, for the ties.
    entries: dict[object, Array] = {}
    entropies = {}
    for mask in dict.fromkeys([secret, *question.sets]):
        alone, joined = _ranks(grid, parts, mask & ~secret), _ranks(grid, parts, mask | secret)
        holds = bool(question.closure(mask) & secret)
        entropies[mask] = np.append(joined, -1) if holds else np.append(alone, 0)
        if not mask & secret:
            # The ties make up for all that a set lacks of the secret, or else they tell it nothing new.
            entries["ties", mask], rows["ties", mask] = np.append(joined - alone, -1), (-inf, 0) if holds else (0, inf)
    entries["secret"], rows["secret"] = entropies[secret], (1, inf)
    for k, condition in enumerate(conditions):
        if not condition.reals and (sets := sets_of(condition.linear)):
            entries[k] = np.sum([condition.linear[mask] * entropies[mask] for mask in sets], axis=0)
    size = np.append(_ranks(grid, parts, grid.masks[-1]), -1)
    entries["size"], rows["size"] = size, (0, np.log2(MAX_OUTCOMES))
    table = np.array([*entries.values()]).T
    columns = [{row: value for row, value in zip(entries, column, strict=True) if value} for column in table.tolist()]
    # A claim may fail by less than floats can see.
    for margin in (1e-3, 0):
        rows |= {k: condition.bounds(margin) for k, condition in enumerate(conditions) if k in entries}
        if amounts := Program(columns, size.tolist(), rows, whole=range(len(columns))).solve(deadline):
            return np.repeat(parts, [round(amount) for amount in amounts[:-1]], axis=1), round(amounts[-1])
    return None


def _tied(grid: Grid, place: int, parts: Array, ties: int, deadline: Deadline) -> Iterator[Model]:
    """Make the parts' secrets random forms of a shorter one, until every set has the rank that generic forms give."""
    count, random, question = parts.shape[1], Random(0), grid.question
    length, secret = count - ties, grid.blocks[place]
    wanted = {
        mask: min(_ranks(grid, parts, mask).sum(), _ranks(grid, parts, mask | secret).sum() - ties)
        for mask in question.sets
    }
    keys = np.diag(parts.max(axis=0) > 1)
    keys = keys[:, keys.any(axis=0)]
    for prime in (2, 3, 5):
        for _ in range(TRIES) if prime ** (length + keys.shape[1]) <= MAX_OUTCOMES else ():
            deadline.check()
            pieces = np.array([random.choices(range(prime), k=length) for _ in range(count)])
            pieces[~pieces.any(axis=1), 0] = 1
            forms = {
                block: np.hstack([seen[:, :1] * pieces, seen[:, 1:] * keys])[seen.any(axis=1)].tolist()
                for block, seen in zip(grid.blocks, np.array(FORMS)[parts], strict=True)
            }
            forms[secret] = np.eye(length, length + keys.shape[1], dtype=int).tolist()
            sums = ([row for block, rows in forms.items() if block & mask for row in rows] for mask in wanted)
            if all(nmod_mat(rows, prime).rank() == rank for rows, rank in zip(sums, wanted.values(), strict=True)):
                yield linear_code(prime, length + keys.shape[1], {block & -block: forms[block] for block in forms})
                return
