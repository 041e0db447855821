"""The working at one node of a decision tree: its impurity, each branch's, the weighted sums, the gains, the winner."""

from collections.abc import Sequence

from infoproof.documents.model import Block, Paragraph, Strong, Table, Text
from infoproof.documents.views.amounts import PLACES, equation, rounded
from infoproof.kernel.numeric import sign
from infoproof.readers.table_cells import MISSING
from infoproof.terms import Claim, Phrase, Term, call, minus, phrase
from infoproof.trees import criteria
from infoproof.trees.model import DecisionTree, Node, Split

SHOWN_FEATURES, SHOWN_BRANCHES, SHOWN_CLASSES, LONGEST_SUM, MOST_PLACES = 16, 8, 6, 4, 12

_LOGARITHMS = {"bits": "log2", "nats": "ln", "dits": "log10"}


def node_working(tree: DecisionTree, node: Node, unit: str = "bits") -> list[Block]:
    """For a node that has kept its candidates."""
    return _Working(tree, node, unit).blocks()


def shown_branch(branch: str) -> Text:
    return phrase("trees.missing") if branch == MISSING else branch


def class_counts(node: Node) -> str:
    present = [f"{label}: {count}" for label, count in zip(node.classes, node.counts, strict=True) if count]
    return f"({', '.join(present[:SHOWN_CLASSES])}{', …' * (len(present) > SHOWN_CLASSES)})"


def _share(part: int, whole: int) -> Term:
    """A fraction that is not reduced, so that the counts still show."""
    return call("/", part, whole)


def _added(terms: Sequence[Term]) -> Term:
    return call("+", *terms) if len(terms) > 1 else terms[0]


def _question(split: Split) -> str:
    return split.feature.name if split.cut is None else split.condition(split.branches[0])


class _Working:
    def __init__(self, tree: DecisionTree, node: Node, unit: str) -> None:
        self.node, self.criterion, self.unit = node, tree.criterion, unit
        self.measure = "gini" if tree.criterion == "gini" else "entropy"
        scores = tree.scores(node)
        leaders = [node.feature, *node.tied]
        ranked = sorted(scores, key=lambda name: (name not in leaders, -scores[name]))
        self.splits = [split for split in node.candidates if split.feature.name in ranked[:SHOWN_FEATURES]]
        # Enough places to tell the winner from the best feature that does not tie with it.
        top = [scores[name] for name in (ranked[0], *ranked[len(leaders) : len(leaders) + 1])]
        apart = (places for places in range(PLACES, MOST_PLACES) if len({round(x, places) for x in top}) == len(top))
        self.places = next(apart, MOST_PLACES)

    def blocks(self) -> list[Block]:
        node = self.node
        blocks: list[Block] = [
            phrase("trees.node", rows=f"{node.size:,}", counts=class_counts(node)),
            self.impurity(),
            self.branches(),
            self.gains(),
        ]
        if len(self.splits) < len(node.candidates):
            blocks.append(phrase("trees.features_cut", shown=len(self.splits), count=len(node.candidates)))
        return [*blocks, self.winner()]

    def impurity(self) -> Phrase:
        shares = [_share(count, self.node.size) for count in self.node.counts if count]
        if self.criterion == "gini":
            formula = minus(1, _added([call("^", share, 2) for share in shares]))
        else:
            formula = call("neg", _added([call("*", share, call(_LOGARITHMS[self.unit], share)) for share in shares]))
        value = criteria.impurity(self.node.counts, self.criterion, self.unit)
        digits, exact = rounded(value, self.places)
        short = len(shares) <= SHOWN_CLASSES
        shown = equation(value, formula, places=self.places, exact=False) if short else digits
        return phrase(f"trees.node_{self.measure}", sign="=" if short or exact else "≈", value=shown)

    def branches(self) -> Table:
        present = [k for k, count in enumerate(self.node.counts) if count]
        classes = present if len(present) <= SHOWN_CLASSES else []
        header: tuple[Text, ...] = (
            phrase("trees.feature"),
            phrase("trees.branch"),
            phrase("trees.rows"),
            *(self.node.classes[k] for k in classes),
            phrase(f"trees.{self.measure}"),
        )
        rows: list[tuple[Text, ...]] = []
        for split in self.splits:
            for place, counts in enumerate(split.table[:SHOWN_BRANCHES]):
                name = "" if place else split.feature.name
                numbers = (f"{count:,}" for count in (sum(counts), *(counts[k] for k in classes)))
                rows.append((name, shown_branch(split.branches[place]), *numbers, self.branch_impurity(counts)))
            if len(split.table) > SHOWN_BRANCHES:
                rows.append(("", phrase("trees.more_branches", count=f"{len(split.table) - SHOWN_BRANCHES:,}")))
        return Table(header, tuple(rows), "ll" + "r" * (len(header) - 2))

    def branch_impurity(self, counts: tuple[int, ...]) -> Term:
        return rounded(criteria.impurity(counts, self.criterion, self.unit), self.places)[0]

    def gains(self) -> Table:
        header = [phrase("trees.feature"), phrase("trees.weighted_sum"), phrase(f"trees.gain_{self.measure}")]
        if self.criterion == "gain-ratio":
            header += [phrase("trees.split_info"), phrase("trees.ratio")]
        return Table(tuple(header), tuple(map(self.gain_row, self.splits)), "lrrrr"[: len(header)])

    def gain_row(self, split: Split) -> tuple[Text, ...]:
        values = [criteria.score(split.table, "gini" if self.criterion == "gini" else "gain", self.unit)]
        if self.criterion == "gain-ratio":
            values += [criteria.split_information(split.table, self.unit), criteria.score(split.table, self.criterion)]
        name = Strong(_question(split)) if split.feature.name == self.node.feature else _question(split)
        return (name, self.weighted_sum(split), *(rounded(value, self.places)[0] for value in values))

    def weighted_sum(self, split: Split) -> Claim | Term:
        digits, exact = rounded(criteria.remainder(split.table, self.criterion, self.unit), self.places)
        if len(split.table) > LONGEST_SUM or self.node.size >= 1000:
            return digits
        parts = [rounded(criteria.impurity(counts, self.criterion, self.unit), self.places) for counts in split.table]
        weights = (_share(sum(counts), self.node.size) for counts in split.table)
        products = [call("*", weight, part) for weight, (part, _) in zip(weights, parts, strict=True)]
        return Claim((_added(products), digits), ("=" if exact and all(whole for _, whole in parts) else "~=",))

    def winner(self) -> Paragraph:
        node = self.node
        split = next(split for split in node.candidates if split.feature.name == node.feature)
        score = phrase(f"trees.score_{self.criterion.replace('-', '_')}")
        if node.tied:
            said = phrase(
                "trees.tie",
                features=(node.feature, *node.tied[:SHOWN_FEATURES]),
                score=score,
                winner=Strong(_question(split)),
            )
        elif len(node.candidates) == 1:
            said = phrase("trees.only_feature", winner=Strong(_question(split)))
        else:
            said = phrase("trees.winner", score=score, winner=Strong(_question(split)))
        gains_nothing = sign(criteria.score(split.table, self.criterion)) == 0
        return Paragraph((said, " ", phrase("trees.zero_gain")) if gains_nothing else said)
