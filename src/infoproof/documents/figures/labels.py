"""The colours of figures, and their texts as matplotlib wants them."""

import re

from matplotlib.font_manager import FontProperties
from matplotlib.textpath import text_to_path

from infoproof.documents.fitting import unsized
from infoproof.documents.model import Document, Text
from infoproof.documents.writers.terminal import TerminalWriter, plain
from infoproof.notation import parse, to_latex
from infoproof.terms import Given, Term

INK, MUTED, TINT = "#222222", "#666666", "#e9f0f7"

# Blue and orange come first, as they differ under every kind of colour blindness.
PALETTE = ("#2f6ca3", "#dd8033", "#3f8f6b", "#9a5b9e", "#b8484a", "#7a7a7a")

NORMAL, SMALL = 9.0, 8.0  # Sizes of text, in points.

_FENCE = "\x00"


class Labeller(TerminalWriter):
    """Plain text, with mathematics between `$` where matplotlib can typeset all of it."""

    def __init__(self, lang: str) -> None:
        super().__init__(Document("", (), lang))

    def __call__(self, text: Text) -> str:
        parts = self.text(text).split(_FENCE)
        words, formulas = "".join(parts[::2]), "".join(parts[1::2])
        if formulas and formulas.isascii() and not re.search(r"[$\\]", words) and _can_typeset("$".join(parts)):
            return "$".join(parts)
        return plain(text, self.lang).replace("$", r"\$")

    def size(self, text: Text, points: float) -> float:
        """How many points wide the text is."""
        label = self(text)
        return _width(label, points, typeset=is_typeset(label)) if label else 0.0

    def mathematics(self, formula: Term | Given) -> str:
        # Stacked digits would be too small to read.
        latex = re.sub(r"\\t?frac\{(\d+)\}\{(\d+)\}(?![ \\]*[\w(])", r"\1/\2", to_latex(formula))
        return _FENCE + unsized(latex) + _FENCE

    def notation(self, source: str) -> str:
        return self.mathematics(parse(source))

    def code(self, text: str) -> str:
        return text


def is_typeset(label: str) -> bool:
    return bool(re.search(r"(?<!\\)\$", label))


def _width(label: str, points: float, *, typeset: bool) -> float:
    return float(text_to_path.get_text_width_height_descent(label, FontProperties(size=points), typeset)[0])


def _can_typeset(label: str) -> bool:
    try:
        _width(label, 10, typeset=True)
    except ValueError:
        return False
    return True
