"""ID3, a level at a time."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from infoproof.readers.table_grids import Column
from infoproof.readers.tables import Table
from infoproof.terms import InputError, phrase
from infoproof.trees import estimates
from infoproof.trees.criteria import Criterion, best_tables
from infoproof.trees.estimates import Floats, Integers
from infoproof.trees.features import Feature, Roles, choose_features
from infoproof.trees.model import DecisionTree, Node, Split
from infoproof.trees.partitions import Level, Partition, partition

MAX_CLASSES = 1000
MAX_DEPTH = 200
WORKED_NODES = 12


def grow(
    table: Table,
    target: str,
    criterion: Criterion = "gain",
    *,
    max_depth: int | None = None,
    roles: Roles | None = None,
    working: int = WORKED_NODES,
) -> DecisionTree:
    """Split until each node is pure or no column varies. The top `working` splits keep their rivals' counts."""
    labels = table.column(target)
    if len(labels.values) > MAX_CLASSES:
        raise InputError(
            f"the target {labels.name} has {len(labels.values):,} different values, and the limit is {MAX_CLASSES:,}: "
            "a decision tree predicts classes, so group the values first"
        )
    features, notes = choose_features(table, labels.name, roles or Roles())
    grower = _Grower(features, labels, criterion, working)
    for _ in range(MAX_DEPTH if max_depth is None else min(max_depth, MAX_DEPTH)):
        if grower.open:
            grower.split_level()
    if grower.open:
        notes.append(phrase("trees.depth_limit", depth=len(grower.open[0].path)))
    return DecisionTree(
        grower.root, labels.name, tuple(labels.values), criterion, tuple(features), (*table.notes, *notes)
    )


@dataclass(frozen=True, slots=True)
class _Offer:
    """What one feature offers to each node of a level. Where it does not vary, the score is minus infinity."""

    feature: Feature
    branches: Partition
    last_left: Integers
    gains: Floats
    scores: Floats
    errors: Floats

    def split(self, node: int) -> Split:
        codes = self.branches.codes[self.branches.starts[node] : self.branches.starts[node + 1]].tolist()
        cut = None
        if (last_left := int(self.last_left[node])) >= 0:
            has_right = codes[1] < len(self.feature.numbers)
            cut = self.feature.cut_between(last_left, codes[1]) if has_right else last_left
        names = tuple(self.feature.branch(code, cut) for code in codes)
        return Split(self.feature, cut, names, self.branches.table(node))


class _Grower:
    """The tree so far. `open` lists the nodes of the lowest level that are not pure."""

    def __init__(self, features: Sequence[Feature], labels: Column, criterion: Criterion, working: int) -> None:
        self.features, self.labels, self.criterion, self.working = features, labels, criterion, working
        counts = np.bincount(labels.codes)
        self.root = Node(tuple(counts.tolist()), labels.values, ())
        self.open = [self.root] if len(counts) > 1 and features else []
        rows = np.arange(len(labels.codes))
        self.level = Level(counts[np.newaxis], rows, np.zeros_like(rows), labels.codes.astype(np.int64))

    def split_level(self) -> None:
        offers = [self._offer(feature) for feature in self.features]
        scores, errors = np.array([o.scores for o in offers]).T, np.array([o.errors for o in offers]).T
        varies = np.isfinite(scores)
        close = varies & (scores + errors >= (scores - errors).max(axis=1, keepdims=True))
        gains = np.array([offer.gains for offer in offers]).T
        shown = np.where(varies, np.stack([gains, scores]).round(12), np.nan)
        winners = np.full(len(self.open), -1)
        for k, rivals in enumerate(close.tolist()):
            if contenders := [place for place, is_close in enumerate(rivals) if is_close]:
                winners[k] = self._split_node(k, offers, contenders, shown[:, k])
        self._descend(offers, winners)

    def _offer(self, feature: Feature) -> _Offer:
        branches, last_left = partition(self.level, feature, self.criterion)
        counted = self.level.counts, branches.nodes, branches.counts
        scores, errors = estimates.scores(*counted, self.criterion)
        gains = scores if self.criterion == "gain" else estimates.scores(*counted, "gain")[0]
        varies = np.diff(branches.starts) > 1
        return _Offer(feature, branches, last_left, gains, np.where(varies, scores, -np.inf), errors)

    def _split_node(self, k: int, offers: list[_Offer], best: list[int], estimated: Floats) -> int:
        """Give the k-th open node its split and its children. Returns the place of the feature."""
        node = self.open[k]
        if len(best) > 1:
            tables = [offers[place].branches.table(k) for place in best]
            best = [best[winner] for winner in best_tables(tables, self.criterion)]
            node.tied = tuple(self.features[place].name for place in best[1:])
        node.split, node.estimates = offers[best[0]].split(k), estimated
        if self.working > 0:
            self.working -= 1
            node.candidates = tuple(offer.split(k) for offer in offers if offer.scores[k] > -np.inf)
        for branch, counts in zip(node.split.branches, node.split.table, strict=True):
            node.children[branch] = Node(counts, node.classes, (*node.path, (node.split, branch)))
        return best[0]

    def _descend(self, offers: list[_Offer], winners: Integers) -> None:
        """Send each row to its child, and open the children that are not pure."""
        level = self.level
        children = [child for node in self.open for child in node.children.values()]
        first_child = np.cumsum([0, *(len(node.children) for node in self.open)])
        # The rows of a node that was not split go to one place past the children.
        child_of_row = np.full(len(level.rows), len(children))
        winner_of_row = winners[level.nodes]
        for place in np.unique(winners[winners >= 0]).tolist():
            feature, branches = offers[place].feature, offers[place].branches
            moved = np.flatnonzero(winner_of_row == place)
            nodes, size = level.nodes[moved], len(feature.values)
            keys = nodes * size + feature.codes[level.rows[moved]]
            branch = np.searchsorted(branches.nodes * size + branches.codes, keys, side="right") - 1
            child_of_row[moved] = first_child[nodes] + branch - branches.starts[nodes]
        is_open = np.array([*(not child.pure for child in children), False])
        self.open = [child for child, opens in zip(children, is_open.tolist(), strict=False) if opens]
        kept = is_open[child_of_row]
        counts = np.array([node.counts for node in self.open])
        self.level = Level(counts, level.rows[kept], (is_open.cumsum() - 1)[child_of_row[kept]], level.classes[kept])
