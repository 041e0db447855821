"""Trees, drawn from the root down with square branches so that no label lies on a line."""

from collections.abc import Iterator
from typing import NamedTuple

from matplotlib.axes import Axes
from matplotlib.figure import Figure
from matplotlib.patches import FancyBboxPatch

from infoproof.documents.figures.labels import INK, MUTED, NORMAL, PALETTE, SMALL, TINT, Labeller
from infoproof.documents.model import Tree

# All lengths are in points, and y grows downwards.
_PADDING, _GAP, _BRANCH = 6, 10, 28
_WIDEST, _TALLEST, _MOST_NODES = 600, 560, 120


class _Placed(NamedTuple):
    """A subtree in a strip of its own. `x` is its root's offset in the strip, and each child has its strip's offset."""

    node: Tree
    box: tuple[float, float]
    x: float
    width: float
    height: float
    children: tuple[tuple[float, "_Placed"], ...]


def is_small(tree: Tree, label: Labeller) -> bool:
    nodes = [tree]
    for node in nodes:
        nodes += node.children
        if len(nodes) > _MOST_NODES:
            return False
    placed = _place(tree, label)
    return placed.width <= _WIDEST and placed.height <= _TALLEST


def draw_tree(figure: Figure, tree: Tree, label: Labeller) -> None:
    placed = _place(tree, label)
    figure.set_size_inches((placed.width + 8) / 72, (placed.height + 8) / 72)
    axes = figure.add_axes((0, 0, 1, 1), xlim=(-4, placed.width + 4), ylim=(placed.height + 4, -4))
    axes.set_axis_off()
    for subtree, left, top in _positions(placed, 0, 0):
        _draw_branches(axes, subtree, left, top, label)
        _draw_node(axes, subtree, left + subtree.x, top, label)


def _place(node: Tree, label: Labeller) -> _Placed:
    text_width = max(label.size(node.label, NORMAL), label.size(node.note, SMALL))
    box = (text_width + 2 * _PADDING, 6 + 12 * bool(node.label) + 11 * bool(node.note)) if text_width else (0, 0)
    children, end = [], -float(_GAP)
    for child in node.children:
        children.append((end + _GAP, placed := _place(child, label)))
        end += _GAP + placed.width
    x = sum(offset + child.x for offset, child in (children[0], children[-1])) / 2 if children else 0
    shift = max(0, box[0] / 2 - x)
    width = shift + max(end, x + box[0] / 2, x + 4 + label.size(node.edge, SMALL))
    height = box[1] + max((_BRANCH + child.height for _, child in children), default=0)
    return _Placed(node, box, x + shift, width, height, tuple((offset + shift, child) for offset, child in children))


def _positions(placed: _Placed, left: float, top: float) -> Iterator[tuple[_Placed, float, float]]:
    yield placed, left, top
    for offset, child in placed.children:
        yield from _positions(child, left + offset, top + placed.box[1] + _BRANCH)


def _draw_branches(axes: Axes, placed: _Placed, left: float, top: float, label: Labeller) -> None:
    x, bottom = left + placed.x, top + placed.box[1]
    fork = bottom + 9 if placed.box[1] else bottom
    for offset, child in placed.children:
        child_x, child_top = left + offset + child.x, bottom + _BRANCH
        axes.plot([x, x, child_x, child_x], [bottom, fork, fork, child_top], color=MUTED, linewidth=0.7, zorder=0)
        axes.text(child_x + 4, (fork + child_top) / 2 + 3, label(child.node.edge), size=SMALL, color=INK)


def _draw_node(axes: Axes, placed: _Placed, x: float, top: float, label: Labeller) -> None:
    node, (width, height) = placed.node, placed.box
    if not width:
        axes.plot([x], [top], "o", color=MUTED, markersize=3.5)
        return
    fill, outline = ("none", INK) if node.children else (TINT, PALETTE[0])
    corner, rounded = (x - width / 2, top), "round,pad=0,rounding_size=3"
    axes.add_patch(FancyBboxPatch(corner, width, height, boxstyle=rounded, fc=fill, ec=outline, linewidth=0.7))
    axes.text(x, top + 12.5, label(node.label), size=NORMAL, ha="center")
    axes.text(x, top + height - 5.5, label(node.note), size=SMALL, ha="center", color=MUTED)
