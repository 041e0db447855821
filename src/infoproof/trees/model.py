"""A grown tree: its nodes, its rules and its predictions."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from math import isnan

from infoproof.readers.table_cells import cell_text
from infoproof.readers.tables import find_name
from infoproof.terms import Phrase
from infoproof.trees.criteria import CountTable, Criterion
from infoproof.trees.estimates import Floats
from infoproof.trees.features import Feature


@dataclass(frozen=True, slots=True)
class Split:
    """A question, its answers, and the class counts of each. `cut` is the code of the threshold, if there is one."""

    feature: Feature
    cut: int | None
    branches: tuple[str, ...]
    table: CountTable

    @property
    def threshold(self) -> str | None:
        return None if self.cut is None else self.feature.values[self.cut]

    def condition(self, branch: str) -> str:
        """`Outlook = Sunny` or `Humidity <= 75`."""
        compares = self.cut is not None and branch.startswith(("<= ", "> "))
        return f"{self.feature.name} {branch}" if compares else f"{self.feature.name} = {branch}"


@dataclass(slots=True, eq=False, repr=False)
class Node:
    """The rows that reach one place. `tied` names the features that are exactly as good as the one that won.

    `estimates` holds the gain in bits and the score of each feature, or NaN where it does not vary. Only the top nodes
    keep their `candidates`, from which the working is made.
    """

    counts: tuple[int, ...]
    classes: Sequence[str]
    path: tuple[tuple[Split, str], ...]
    split: Split | None = None
    children: dict[str, "Node"] = field(default_factory=dict)
    tied: tuple[str, ...] = ()
    estimates: Floats | None = None
    candidates: tuple[Split, ...] = ()

    @property
    def size(self) -> int:
        return sum(self.counts)

    @property
    def pure(self) -> bool:
        return max(self.counts) == self.size

    @property
    def label(self) -> str:
        """The majority class; of tied ones, that which comes first in the table."""
        return self.classes[self.counts.index(max(self.counts))]

    @property
    def tied_labels(self) -> tuple[str, ...]:
        most = max(self.counts)
        return tuple(label for label, count in zip(self.classes, self.counts, strict=True) if count == most)[1:]

    @property
    def feature(self) -> str | None:
        return self.split.feature.name if self.split else None

    @property
    def conditions(self) -> tuple[str, ...]:
        """The answers that lead here, without a bound that a later one tightens."""
        latest = {(split.feature.name, branch[:2]): split.condition(branch) for split, branch in self.path}
        return tuple(latest.values())

    def __repr__(self) -> str:
        return f"Node({' and '.join(self.conditions) or 'root'}: {self.feature or self.label}, {self.counts})"


@dataclass(frozen=True, slots=True)
class DecisionTree:
    root: Node
    target: str
    classes: tuple[str, ...]
    criterion: Criterion
    features: tuple[Feature, ...]
    notes: tuple[Phrase, ...]

    def nodes(self) -> list[Node]:
        """All nodes, level by level."""
        nodes = [self.root]
        for node in nodes:
            nodes += node.children.values()
        return nodes

    def leaves(self) -> Iterator[Node]:
        """The leaves from left to right. Each is one rule."""
        pending = [self.root]
        while pending:
            node = pending.pop()
            pending += reversed(node.children.values())
            if not node.children:
                yield node

    def gains(self, node: Node) -> dict[str, float]:
        """The information gain in bits, to 12 places, of each feature that varies at a split node."""
        return self._by_feature(node, 0)

    def scores(self, node: Node) -> dict[str, float]:
        """Likewise the value of the tree's criterion."""
        return self._by_feature(node, 1)

    def _by_feature(self, node: Node, row: int) -> dict[str, float]:
        values = [] if node.estimates is None else node.estimates[row].tolist()
        return {feature.name: value for feature, value in zip(self.features, values, strict=False) if not isnan(value)}

    def predict(self, row: Mapping[str, object]) -> str:
        """The class of a row. A value that a node has no branch for gets that node's majority."""
        node = self.root
        while split := node.split:
            name = split.feature.name
            cell = row[name] if name in row else list(row.values())[find_name(name, list(map(cell_text, row)))]
            if (branch := split.feature.branch_of_cell(cell, split.cut)) not in node.children:
                break
            node = node.children[branch]
        return node.label
