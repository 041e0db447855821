"""Curves and stacked bars."""

from itertools import cycle
from math import isfinite, isinf, nan

from matplotlib.artist import Artist
from matplotlib.axes import Axes
from matplotlib.figure import Figure
from matplotlib.patches import Patch

from infoproof.documents.figures.labels import INK, MUTED, NORMAL, PALETTE, SMALL, Labeller
from infoproof.documents.model import Bars, Marker, Plot, Text

_WIDTH = 4.6

# Where a marker's label may go: its direction from the marker, in the order of preference.
_DIRECTIONS = ((0, 1), (-1, 1), (1, 1), (0, -1), (-1, 0), (1, 0), (-1, -1), (1, -1))


def draw_plot(figure: Figure, plot: Plot, label: Labeller) -> None:
    figure.set_size_inches(_WIDTH, 2.55)
    axes = figure.add_subplot(xscale="log" if plot.log_x else "linear", yscale="log" if plot.log_y else "linear")
    keys: list[tuple[Artist, Text]] = []
    # Dashes tell the curves apart on paper without colour.
    for curve, colour, dashes in zip(plot.curves, cycle(PALETTE), cycle(("-", "-.", ":", "--"))):
        xs, ys = ([point[k] if isfinite(point[k]) else nan for point in curve.points] for k in (0, 1))
        keys.append((axes.plot(xs, ys, color=colour, linestyle=dashes, linewidth=1.4)[0], curve.label))
    for level, dashes in zip(plot.levels, cycle(("--", ":", "-."))):
        keys.append((axes.axhline(level.y, color=MUTED, linestyle=dashes, linewidth=0.9), level.label))
    markers = [marker for marker in plot.markers if isfinite(marker.x) and isfinite(marker.y)]
    axes.plot([marker.x for marker in markers], [marker.y for marker in markers], "o", color=INK, markersize=3.5)
    axes.margins(x=0.02, y=0.08)
    axes.set(xlabel=label(plot.x_label), ylabel=label(plot.y_label), ylim=plot.y_range)
    _lay_out(figure, keys, label)
    for marker in markers:
        _annotate(axes, marker, label(marker.label))


def _annotate(axes: Axes, marker: Marker, text: str) -> None:
    """Put the label on the side of its marker where it runs into the fewest things."""
    lines = [line.get_transform().transform_path(line.get_path()) for line in axes.lines[:-1]]
    taken = [other.get_window_extent() for other in axes.texts]
    note = axes.annotate(text, (marker.x, marker.y), (0, 0), textcoords="offset points", fontsize=SMALL)

    def collisions(offset: tuple[int, int, int]) -> int:
        across, up, distance = offset
        note.xyann = (distance * across, distance * up)
        note.set(ha=("center", "left", "right")[across], va=("center", "bottom", "top")[up])
        box = note.get_window_extent().padded(1)
        outside = not (axes.bbox.contains(box.x0, box.y0) and axes.bbox.contains(box.x1, box.y1))
        return 3 * outside + 2 * box.count_overlaps(taken) + sum(line.intersects_bbox(box, False) for line in lines)

    collisions(min(((*direction, far) for far in (5, 10) for direction in _DIRECTIONS), key=collisions))


def draw_bars(figure: Figure, bars: Bars, label: Labeller) -> None:
    figure.set_size_inches(_WIDTH, min(8.0, 0.95 + 0.36 * len(bars.bars)))
    axes = figure.add_subplot()
    longest = max((sum(filter(isfinite, bar.values)) for bar in bars.bars), default=0) or 1
    edge = longest * (1.3 if any(isinf(value) for bar in bars.bars for value in bar.values) else 1.02)
    for row, bar in enumerate(bars.bars):
        start = 0.0
        for value, colour in zip(bar.values, cycle(PALETTE)):
            length = min(value, edge - start)
            axes.barh(row, length, 0.66, start, color=colour, linewidth=0)
            shown = r"$\to \infty$" if isinf(value) else f"{value:.4g}"
            if length > edge * 0.018 * (4 if isinf(value) else len(shown) + 0.5):
                axes.text(start + length / 2, row, shown, color="white", ha="center", va="center_baseline", size=SMALL)
            start += length
    axes.set_yticks(range(len(bars.bars)), [label(bar.label) for bar in bars.bars], fontsize=NORMAL)
    axes.tick_params(axis="y", length=0)
    axes.set(xlabel=label(bars.axis_label), xlim=(0, edge), ylim=(len(bars.bars) - 0.4, -0.5))
    _lay_out(figure, [(Patch(facecolor=colour), part) for part, colour in zip(bars.parts, cycle(PALETTE))], label)


def _lay_out(figure: Figure, keys: list[tuple[Artist, Text]], label: Labeller) -> None:
    """Put the legend above the axes, where it hides nothing, and fix the layout."""
    figure.set_layout_engine("constrained")
    if named := [(handle, text) for handle, text in keys if text]:
        widths = [label.size(text, NORMAL) + 48 for _, text in named]
        columns = len(named) if sum(widths) < 72 * _WIDTH else max(1, int(72 * _WIDTH / max(widths)))
        handles, texts = [handle for handle, _ in named], [label(text) for _, text in named]
        figure.legend(handles, texts, loc="outside upper center", ncols=columns)
        figure.set_figheight(figure.get_figheight() + 0.2 * ((len(named) - 1) // columns))
    figure.draw_without_rendering()
    figure.set_layout_engine("none")
