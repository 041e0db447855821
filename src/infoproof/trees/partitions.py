"""How one feature divides every node of a level, counted for the whole level at once."""

from dataclasses import dataclass
from typing import TypeAlias

import numpy as np
from numpy.typing import NDArray

from infoproof.terms import InputError
from infoproof.trees import estimates
from infoproof.trees.criteria import CountTable, Criterion, best_tables
from infoproof.trees.estimates import Integers
from infoproof.trees.features import Feature

MAX_COUNTS = 100_000_000


@dataclass(frozen=True, slots=True)
class Level:
    """The nodes that are being split, with their class counts, and the node and class of each row that reaches one."""

    counts: Integers
    rows: Integers
    nodes: Integers
    classes: Integers


Mask: TypeAlias = NDArray[np.bool_]


@dataclass(frozen=True, slots=True)
class Partition:
    """The branches of all nodes, in order. Those of node k are `starts[k]` up to `starts[k + 1]`.

    A branch holds the values from its code up to the next branch's, which for a label is that label alone.
    """

    starts: Integers
    nodes: Integers
    codes: Integers
    counts: Integers

    def table(self, node: int) -> CountTable:
        return tuple(map(tuple, self.counts[self.starts[node] : self.starts[node + 1]].tolist()))


def partition(level: Level, feature: Feature, criterion: Criterion) -> tuple[Partition, Integers]:
    """The feature's branches at each node, and the code of the last number that goes left there, or -1."""
    size = len(feature.values)
    keys, counts = _tally(level.nodes * size + feature.codes[level.rows], len(level.counts) * size, level)
    by_value = _partition(*np.divmod(keys, size), counts, level)
    last_left = np.full(len(level.counts), -1)
    if not feature.numbers:
        return by_value, last_left
    is_number = by_value.codes < len(feature.numbers)
    is_first = np.diff(by_value.nodes, prepend=-1) > 0
    cuts = _best_cuts(level, by_value, is_number, criterion)
    last_left[by_value.nodes[cuts]] = by_value.codes[cuts]
    begins = is_first | ~is_number
    begins[cuts[cuts + 1 < len(begins)] + 1] = True
    firsts = np.flatnonzero(begins)
    merged = np.add.reduceat(counts, firsts)
    return _partition(by_value.nodes[firsts], by_value.codes[firsts], merged, level), last_left


def _partition(nodes: Integers, codes: Integers, counts: Integers, level: Level) -> Partition:
    return Partition(np.searchsorted(nodes, np.arange(len(level.counts) + 1)), nodes, codes, counts)


def _tally(keys: Integers, size: int, level: Level) -> tuple[Integers, Integers]:
    """The keys below `size` that occur, in order, and the class counts of each."""
    classes = level.counts.shape[1]
    present, keys = (np.arange(size), keys) if size <= len(keys) else np.unique(keys, return_inverse=True)
    if len(present) * classes > MAX_COUNTS:
        raise InputError(
            f"{classes:,} classes are too many for so many branches: set a maximum depth, or merge classes"
        )
    counts = np.bincount(keys * classes + level.classes, minlength=len(present) * classes).reshape(-1, classes)
    occurs = estimates.row_sums(counts) > 0
    return present[occurs], counts[occurs]


def _best_cuts(level: Level, by_value: Partition, is_number: Mask, criterion: Criterion) -> Integers:
    """For each node with numbers, the branch after which to cut: the best, and the lowest of equally good ones."""
    places = np.flatnonzero(is_number)
    if not len(places):
        return places
    nodes, counts = by_value.nodes[places], by_value.counts[places]
    firsts = np.flatnonzero(np.diff(nodes, prepend=-1))
    sizes = np.diff(firsts, append=len(nodes))
    running = counts.cumsum(axis=0)
    left = running - (running - counts)[firsts].repeat(sizes, axis=0)
    right = left[firsts + sizes - 1].repeat(sizes, axis=0) - left
    # As in C4.5, the gain ratio ranks features, but the gain picks each one's threshold.
    by: Criterion = "gini" if criterion == "gini" else "gain"
    cost = estimates.mass(left, by) + estimates.mass(right, by)
    cost[(firsts + sizes - 1)[sizes > 1]] = np.inf
    error = estimates.mass_error(level.counts, 2)[nodes]
    close = np.flatnonzero(cost <= np.minimum.reduceat(cost, firsts).repeat(sizes) + 2 * error)
    starts = np.flatnonzero(np.diff(nodes[close], prepend=-1))
    best, rivals = close[starts], np.diff(starts, append=len(close))
    for k in np.flatnonzero(rivals > 1).tolist():
        cuts = close[starts[k] : starts[k] + rivals[k]]
        tables = list(zip(map(tuple, left[cuts].tolist()), map(tuple, right[cuts].tolist()), strict=True))
        best[k] = cuts[best_tables(tables, by)[0]]
    return places[best]
