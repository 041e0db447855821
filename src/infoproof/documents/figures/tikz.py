"""A matplotlib figure as a TikZ picture, so that a .tex file needs no other file.

matplotlib's own PGF backend runs TeX to measure text, and documents must build without TeX.
"""

from collections.abc import Iterator
from typing import Any

from matplotlib.backend_bases import RendererBase
from matplotlib.figure import Figure
from matplotlib.path import Path

from infoproof.documents.writers.latex_text import escape


def to_tikz(figure: Figure) -> str:
    width, height = figure.bbox.size
    renderer = _TikzRenderer(width, height)
    figure.patch.set_visible(False)
    figure.draw(renderer)
    opening = r"\begin{tikzpicture}[x=1bp, y=1bp, inner sep=0pt, line join=round]"
    frame = rf"\useasboundingbox (0,0) rectangle ({width:.1f},{height:.1f});"
    return "\n".join([opening, frame, *renderer.commands, r"\end{tikzpicture}"])


def _colour(rgb: Any) -> str:
    red, green, blue = (round(255 * part) for part in rgb[:3])
    return f"{{rgb,255:red,{red};green,{green};blue,{blue}}}"


def _segments(path: Path, transform: Any, clip: Any) -> Iterator[str]:
    last = (0.0, 0.0)
    for numbers, code in path.iter_segments(transform, clip=clip):
        points = list(zip(numbers[::2], numbers[1::2], strict=True))
        if code == Path.CURVE3:  # TikZ has only cubic curves.
            (x, y), end = points
            points = [((ex + 2 * x) / 3, (ey + 2 * y) / 3) for ex, ey in (last, end)] + [end]
        written, last = [f"({x:.2f},{y:.2f})" for x, y in points], points[-1]
        if code == Path.CLOSEPOLY:
            yield "-- cycle"
        elif len(written) == 3:
            yield ".. controls {} and {} .. {}".format(*written)
        else:
            yield f"-- {written[0]}" if code == Path.LINETO else written[0]


class _TikzRenderer(RendererBase):
    def __init__(self, width: float, height: float) -> None:
        super().__init__()
        self._size = (width, height)
        self.commands: list[str] = []

    def flipy(self) -> bool:
        return False

    def get_canvas_width_height(self) -> tuple[float, float]:
        return self._size

    def draw_path(self, gc: Any, path: Path, transform: Any, rgbFace: Any = None) -> None:
        options = [f"fill={_colour(rgbFace)}"] if rgbFace is not None and tuple(rgbFace[3:]) != (0,) else []
        frame = None if options else gc.get_clip_rectangle()
        if gc.get_linewidth() and gc.get_rgb()[3]:
            options += [f"draw={_colour(gc.get_rgb())}", f"line width={gc.get_linewidth():g}bp"]
        if dashes := gc.get_dashes()[1]:
            pattern = (f"{('on', 'off')[k % 2]} {length:.2f}bp" for k, length in enumerate(dashes))
            options.append(f"dash pattern={' '.join(pattern)}")
        if options and (route := " ".join(_segments(path, transform, frame.extents if frame else None))):
            self.commands.append(rf"\path[{', '.join(options)}] {route};")

    def draw_text(
        self, gc: Any, x: float, y: float, s: str, prop: Any, angle: float, ismath: Any = False, mtext: Any = None
    ) -> None:
        # TeX's font has other widths, so the text is hung from the point at which it is aligned.
        side = "center" if angle or mtext is None else mtext.get_horizontalalignment()
        share, anchor = {"left": (0, "base west"), "center": (0.5, "base"), "right": (1, "base east")}[side]
        along = share * self.get_text_width_height_descent(s, prop, ismath)[0]
        at = f"({x:.2f},{y + along:.2f})" if angle else f"({x + along:.2f},{y:.2f})"
        parts = s.replace(r"\mathdefault", "").split("$") if ismath else [s]
        text = "".join(f"${part}$" if k % 2 else escape(part) for k, part in enumerate(parts))
        font = rf"\fontsize{{{prop.get_size_in_points():g}}}{{10}}\selectfont"
        options = rf"anchor={anchor}, rotate={angle:g}, text={_colour(gc.get_rgb())}, font={font}"
        self.commands.append(rf"\node[{options}] at {at} {{{text}}};")
