"""A decision tree: the working at its top nodes, its picture and its rules."""

from collections.abc import Iterator, Sequence
from itertools import islice

from infoproof.documents.model import Block, Cell, Document, Figure, Heading, Items, Strong, Text, Tree
from infoproof.documents.views.tree_working import class_counts, node_working, shown_branch
from infoproof.terms import Phrase, phrase
from infoproof.trees.model import DecisionTree, Node

DRAWN_NODES, SHOWN_RULES, SHOWN_NOTES = 100, 60, 30


def tree_document(tree: DecisionTree, lang: str, source: str, unit: str = "bits") -> Document:
    """`source` is Python that grows the tree again."""
    nodes = tree.nodes()
    blocks = (
        *introduction(tree, unit),
        *working(tree, nodes, unit),
        Heading(phrase("trees.the_tree")),
        Figure(drawing(tree)),
        *_summary(nodes),
        Heading(phrase("trees.rules")),
        *rules(tree),
        Cell(source),
    )
    return Document(phrase("trees.title", target=tree.target), blocks, lang)


def introduction(tree: DecisionTree, unit: str) -> list[Block]:
    criterion = phrase(f"trees.by_{tree.criterion.replace('-', '_')}", unit=phrase(f"document.unit_{unit}"))
    lead = phrase(
        "trees.lead", target=tree.target, rows=f"{tree.root.size:,}", features=len(tree.features), criterion=criterion
    )
    notes: list[Text] = [*tree.notes[:SHOWN_NOTES], *_more("trees.more_notes", len(tree.notes) - SHOWN_NOTES)]
    return [lead, Items(tuple(notes))] if notes else [lead]


def working(tree: DecisionTree, nodes: Sequence[Node], unit: str) -> Iterator[Block]:
    splits = [node for node in nodes if node.split]
    worked = [node for node in splits if node.candidates]
    for node in worked:
        yield Heading(", ".join(node.conditions) or phrase("trees.root"))
        yield from node_working(tree, node, unit)
    if len(worked) < len(splits):
        yield phrase("trees.working_cut", shown=len(worked), count=f"{len(splits):,}")
    if not splits and (tree.root.pure or not tree.features):
        yield phrase("trees.one_class" if tree.root.pure else "trees.no_features")


def drawing(tree: DecisionTree, most: int = DRAWN_NODES) -> Tree:
    """The top of the tree, as many whole splits as fit in so many nodes. A node that is cut off says so."""
    opened, count, queue = set(), 1, [tree.root]
    for node in queue:
        if count + len(node.children) <= most or node is tree.root:
            opened.add(node)
            count += len(node.children)
            queue += islice(node.children.values(), most)

    def subtree(node: Node, edge: Text) -> Tree:
        if node.feature is None:
            return Tree(node.label, (), edge, class_counts(node))
        if node not in opened:
            return Tree(f"{node.feature}? …", (), edge, class_counts(node))
        children = [subtree(child, shown_branch(branch)) for branch, child in islice(node.children.items(), most)]
        rest = [Tree(more) for more in _more("trees.more_branches", len(node.children) - most)]
        return Tree(f"{node.feature}?", (*children, *rest), edge, class_counts(node))

    return subtree(tree.root, "")


def rules(tree: DecisionTree, most: int = SHOWN_RULES) -> list[Block]:
    leaves = list(tree.leaves())
    return [
        Items(tuple(rule(tree, leaf) for leaf in leaves[:most]), ordered=True),
        *_more("trees.more_rules", len(leaves) - most),
    ]


def rule(tree: DecisionTree, leaf: Node) -> Text:
    said = phrase(
        "trees.rule" if leaf.path else "trees.rule_always",
        conditions=leaf.conditions,
        outcome=Strong(f"{tree.target} = {leaf.label}"),
        right=f"{max(leaf.counts):,}",
        size=f"{leaf.size:,}",
    )
    return (said, " ", phrase("trees.tied_leaf", labels=leaf.tied_labels[:10])) if leaf.tied_labels else said


def _summary(nodes: Sequence[Node]) -> Iterator[Phrase]:
    leaves = [node for node in nodes if not node.children]
    yield phrase(
        "trees.summary",
        leaves=f"{len(leaves):,}",
        depth=len(nodes[-1].path),
        right=f"{sum(max(leaf.counts) for leaf in leaves):,}",
        rows=f"{nodes[0].size:,}",
    )
    if len(nodes) > DRAWN_NODES:
        yield phrase("trees.drawing_cut", count=f"{len(nodes):,}")
    if ties := sum(bool(node.tied) for node in nodes if not node.candidates):
        yield phrase("trees.more_ties", count=f"{ties:,}")


def _more(key: str, count: int) -> list[Phrase]:
    return [phrase(key, count=f"{count:,}")] if count > 0 else []
