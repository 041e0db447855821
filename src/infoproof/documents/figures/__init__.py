"""Drawings as matplotlib figures, and those as SVG, PNG or TikZ. A user's matplotlib settings change nothing."""

import warnings
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from functools import cache
from io import BytesIO
from typing import Any, Literal, NamedTuple

import pylopdf_fonts_ko
from matplotlib import font_manager, style
from matplotlib.backends.backend_agg import FigureCanvasAgg
from matplotlib.figure import Figure

from infoproof.documents.figures.charts import draw_bars, draw_plot
from infoproof.documents.figures.labels import INK, NORMAL, SMALL, Labeller
from infoproof.documents.figures.tikz import to_tikz
from infoproof.documents.figures.trees import draw_tree, is_small
from infoproof.documents.model import Bars, Drawing, Plot, Tree
from infoproof.terms import InputError

__all__ = ["Image", "fits_page", "image", "tikz"]

_STYLE: dict[str, Any] = {
    "font.family": ["Noto Serif KR", "DejaVu Serif", "DejaVu Sans"],
    "font.size": NORMAL,
    "mathtext.fontset": "cm",
    "axes.edgecolor": INK,
    "axes.linewidth": 0.6,
    "axes.spines.top": False,
    "axes.spines.right": False,
    "xtick.labelsize": SMALL,
    "ytick.labelsize": SMALL,
    "xtick.major.width": 0.6,
    "ytick.major.width": 0.6,
    "legend.frameon": False,
    "figure.dpi": 72,
    "svg.hashsalt": "infoproof",
}


class Image(NamedTuple):
    content: bytes
    points_wide: float


def image(drawing: Drawing, lang: str, format: Literal["svg", "png"]) -> Image:
    """An SVG is transparent and has its text as outlines; a PNG is on white."""
    with _drawn(drawing, lang) as figure:
        stream = BytesIO()
        if format == "svg":
            figure.savefig(stream, format="svg", transparent=True, metadata={"Date": None, "Creator": None})
        else:
            figure.savefig(stream, format="png", dpi=144, metadata={"Software": None})
        return Image(stream.getvalue(), 72 * figure.get_figwidth())


def tikz(drawing: Drawing, lang: str) -> str:
    with _drawn(drawing, lang) as figure:
        return to_tikz(figure)


def fits_page(tree: Tree, lang: str) -> bool:
    """Whether the tree would be legible on a page, and the bundled fonts have all its characters."""
    with suppress(InputError), _styled():
        return is_small(tree, Labeller(lang))
    return False


@contextmanager
def _drawn(drawing: Drawing, lang: str) -> Iterator[Figure]:
    with _styled():
        figure, labeller = Figure(), Labeller(lang)
        FigureCanvasAgg(figure)
        match drawing:
            case Plot():
                draw_plot(figure, drawing, labeller)
            case Bars():
                draw_bars(figure, drawing, labeller)
            case Tree():
                draw_tree(figure, drawing, labeller)
        yield figure


@contextmanager
def _styled() -> Iterator[None]:
    _load_hangul_font()
    with style.context(["default", _STYLE]), warnings.catch_warnings():
        warnings.filterwarnings("error", "Glyph .* missing", UserWarning)
        try:
            yield
        except UserWarning as missing:
            raise InputError(f"a figure has a character that no bundled font can show: {missing}") from missing


@cache
def _load_hangul_font() -> None:
    font_manager.fontManager.addfont(pylopdf_fonts_ko.serif_path())
