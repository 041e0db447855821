"""A document as immutable data, in no format yet.

The classes are named tuples because every command loads them, and dataclasses take five times as long to define.
"""

from fractions import Fraction
from typing import Literal, NamedTuple, TypeAlias

from infoproof.terms import Chain, Given, Phrase, Term

Standing: TypeAlias = Literal["proved", "computed", "quoted"]
StatementKind: TypeAlias = Literal["theorem", "lemma", "corollary", "definition", "example", "problem", "remark"]


class Emphasis(NamedTuple):
    text: "Text"


class Strong(NamedTuple):
    text: "Text"


class Code(NamedTuple):
    """Verbatim text inside a line."""

    text: str


class Notation(NamedTuple):
    """Mathematics still in the notation, such as what stands between two `$` in a text."""

    source: str


class Reference(NamedTuple):
    """A link to the block with this label. It reads "Theorem 2.1", "Chapter 3" or, for an equation, "(2.4)".

    `otherwise` is shown if the document has no such block, as when a chapter is built alone.
    """

    label: str
    otherwise: "Text | None" = None


class Mark(NamedTuple):
    """A verdict as a sign and a translated word: proved, rounded, refuted, unknown, skipped or error."""

    verdict: str


# A string is always literal. Terms, claims and givens are typeset, phrases are translated, and the parts of a tuple
# run together with nothing between them. `texts.prose` makes a Text from a string with `$...$` in it.
Text: TypeAlias = (
    str | Term | Given | Phrase | Emphasis | Strong | Code | Notation | Reference | Mark | tuple["Text", ...]
)


class Curve(NamedTuple):
    """Points that are not finite are left out."""

    label: Text
    points: tuple[tuple[float, float], ...]


class Level(NamedTuple):
    """A dashed horizontal line, such as the floor under a loss."""

    label: Text
    y: float


class Marker(NamedTuple):
    label: Text
    x: float
    y: float


class Plot(NamedTuple):
    curves: tuple[Curve, ...]
    x_label: Text
    y_label: Text
    levels: tuple[Level, ...] = ()
    markers: tuple[Marker, ...] = ()
    log_x: bool = False
    log_y: bool = False
    y_range: tuple[float, float] | None = None


class Bar(NamedTuple):
    """One value for each part of the Bars. A value may be infinite."""

    label: Text
    values: tuple[float, ...]


class Bars(NamedTuple):
    """Horizontal stacked bars. `parts` names the segments from left to right."""

    parts: tuple[Text, ...]
    bars: tuple[Bar, ...]
    axis_label: Text = ""


class Tree(NamedTuple):
    """A node. `edge` is written on the branch that leads to it, and `note` is a smaller line under its label."""

    label: Text = ""
    children: tuple["Tree", ...] = ()
    edge: Text = ""
    note: Text = ""


Drawing: TypeAlias = Plot | Bars | Tree


class Figure(NamedTuple):
    """The terminal shows a tree as an outline, and leaves out plots and bars."""

    drawing: Drawing
    caption: Text = ""
    label: str | None = None


class Preset(NamedTuple):
    """A button of the widget. Presets may differ in their number of outcomes; `unit` switches the widget to it."""

    label: Text
    p: tuple[Fraction, ...]
    q: tuple[Fraction, ...]
    outcomes: tuple[str, ...] = ()
    unit: Literal["bits", "nats"] = "bits"


class Widget(NamedTuple):
    """Sliders for p and q with live H(p), KL and H(p, q), starting at the first preset. On paper, a table."""

    presets: tuple[Preset, ...]
    caption: Text = ""
    label: str | None = None


class Heading(NamedTuple):
    """A section (level 1) or a subsection (level 2)."""

    text: Text
    level: int = 1
    label: str | None = None


class Paragraph(NamedTuple):
    text: Text


class Equation(NamedTuple):
    """Displayed mathematics. It has a number if it has a label or is `numbered`."""

    formula: Term | Given | Chain
    label: str | None = None
    numbered: bool = False


class Statement(NamedTuple):
    """A numbered theorem, example or the like, with its standing and its proof, or a problem with its solution.

    An author's own `number` is shown as it is, and is not counted.
    """

    kind: StatementKind
    body: tuple["Block", ...]
    standing: Standing | None = None
    title: Text = ""
    proof: tuple["Block", ...] = ()
    label: str | None = None
    number: str | None = None


class Table(NamedTuple):
    """`align` has one of l, c, r for each column; the rest are left-aligned. A table with a caption has a number."""

    header: tuple[Text, ...]
    rows: tuple[tuple[Text, ...], ...]
    align: str = ""
    footer: tuple[tuple[Text, ...], ...] = ()
    caption: Text = ""
    label: str | None = None


class Items(NamedTuple):
    items: tuple[Text, ...]
    ordered: bool = False


class Fields(NamedTuple):
    """Names and their values, one pair a line. An empty name continues the one above."""

    pairs: tuple[tuple[Text, Text], ...]


class Listing(NamedTuple):
    """Verbatim lines, such as those meant for pasting."""

    text: str
    language: str = ""


class Cell(NamedTuple):
    """Python that recomputes a result. Only notebooks show it."""

    code: str


class Chapter(NamedTuple):
    title: Text
    blocks: tuple["Block", ...]
    label: str | None = None


# A bare Phrase is a paragraph and a bare Chain is displayed, so a Working can be spliced in as it is.
Block: TypeAlias = (
    Chapter | Heading | Paragraph | Phrase | Equation | Chain | Statement | Table | Items | Fields | Listing | Cell
    | Figure | Widget
)  # fmt: skip


class Document(NamedTuple):
    """With chapters among its blocks it is a book, and has contents. The terminal leaves out the title."""

    title: Text
    blocks: tuple[Block, ...]
    lang: str = "en"
    subtitle: Text = ""
