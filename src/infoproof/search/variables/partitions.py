"""Laws with a few outcomes of unequal weight, which reach where linear codes do not, as with AND and OR of two bits.

A variable is a partition of the outcomes, and a set of variables is the common refinement of theirs.
"""

from collections.abc import Iterator, Sequence
from functools import cache

import numpy as np

from infoproof.kernel.shannon_linear import ONE
from infoproof.search.attempts import Deadline
from infoproof.search.variables.grids import Array
from infoproof.search.variables.mixtures import TOLERANCE, Condition
from infoproof.search.variables.models import Model
from infoproof.search.variables.questions import Question

MAX_CELLS = 1_500_000
# For each effort: the number of outcomes, and the most values that a variable takes.
SHAPES = ([(4, 2)], [(2, 2), (3, 3), (4, 2), (5, 2)], [(4, 4), (6, 2), (5, 3)])
ODDS = (2, 6, 25, 200, 5000, 10**6)


def small_laws(question: Question, conditions: Sequence[Condition], deadline: Deadline, effort: int) -> Iterator[Model]:
    """For each shape and weighting, the law that meets the strict conditions by most. Effort 0 is two fair bits."""
    conditions = [condition for condition in conditions if not condition.reals]
    if not conditions or not question.sets:
        return
    matrix = np.array([[condition.linear.get(mask, 0.0) for mask in question.sets] for condition in conditions])
    constants = np.array([[condition.linear[ONE]] for condition in conditions])
    equal, strict = ([condition.relation == relation for condition in conditions] for relation in "=>")
    for outcomes, values in SHAPES[effort]:
        choices = _choices(
            outcomes, values, len(question.blocks), MAX_CELLS // max(len(question.sets), len(conditions))
        )
        refinements = _refinements(question, outcomes, choices)
        for weights in _weightings(outcomes)[: None if effort else 1]:
            deadline.check()
            excess = np.einsum("ij,jk->ik", matrix, _entropies(weights)[refinements]) + constants
            met = (excess >= -TOLERANCE).all(axis=0) & (excess[equal] <= TOLERANCE).all(axis=0)
            margin = np.where(met, excess[strict].min(axis=0, initial=1.0), 0)
            if margin[best := np.round(margin, 13).argmax()] > TOLERANCE:
                labels = (_partitions(outcomes)[k] for k in choices[:, best])
                yield Model(weights, {block & -block: row for block, row in zip(question.blocks, labels, strict=True)})


def _weightings(count: int) -> list[tuple[int, ...]]:
    """Equal weights, some outcomes rarer than the others, weights that fall off, and nearly equal ones."""
    found = [(1,) * count]
    for odds in ODDS:
        found += [(odds,) * common + (1,) * (count - common) for common in range(count - 1, 0, -1)]
        found += [(odds**2,) + (odds,) * (count - 2) + (1,), (odds + 1,) + (odds,) * (count - 1)]
    return found


@cache
def _partitions(count: int) -> list[tuple[int, ...]]:
    """Each as the labels of the outcomes, in order of first use. The first has one class."""
    if count == 1:
        return [(0,)]
    return [(*labels, label) for labels in _partitions(count - 1) for label in range(max(labels) + 2)]


@cache
def _meets(count: int) -> Array:
    """The number of the common refinement of each two partitions."""
    labels = np.array(_partitions(count))
    same = (labels[:, :, None] == labels[:, None, :]).reshape(len(labels), -1) @ (1 << np.arange(count**2))
    order = same.argsort()
    return np.asarray(order[np.searchsorted(same[order], same[:, None] & same)])


def _choices(outcomes: int, values: int, variables: int, limit: int) -> Array:
    """A partition for each variable, by columns: all choices, or a sample in which many variables are constant."""
    palette = np.array([k for k, labels in enumerate(_partitions(outcomes)) if max(labels) < values])
    if len(palette) ** variables <= limit:
        return palette[np.indices([len(palette)] * variables).reshape(variables, -1)]
    random, shape = np.random.default_rng(0), (variables, max(1, min(limit, MAX_CELLS // variables)))
    return np.where(random.random(shape) < 4.5 / variables, random.choice(palette, shape), 0)


def _refinements(question: Question, outcomes: int, choices: Array) -> Array:
    meets, rows = _meets(outcomes), []
    for mask in question.sets:
        row = np.zeros(choices.shape[1], int)
        for block, choice in zip(question.blocks, choices, strict=True):
            row = meets[row, choice] if block & mask else row
        rows.append(row)
    return np.array(rows)


def _entropies(weights: tuple[int, ...]) -> Array:
    labels, chances = np.array(_partitions(len(weights))), np.array(weights, float) / sum(weights)
    classes = (labels[:, :, None] == labels[:, None, :]) @ chances
    return np.asarray(-np.log2(classes) @ chances)
