"""One self-contained page, with MathML. It loads nothing, and has a script only if it has a widget."""

import re
from base64 import b64encode
from collections.abc import Iterable

from math_core import LatexError, LatexToMathML

from infoproof.documents.fitting import formula_width, is_unwieldy, latex_pieces, unsized
from infoproof.documents.model import (
    Chapter,
    Code,
    Document,
    Drawing,
    Fields,
    Heading,
    Items,
    Statement,
    Table,
    Text,
    Widget,
)
from infoproof.documents.numbering import Place, contents
from infoproof.documents.writers import html_widget
from infoproof.documents.writers.base import alignments, filled, proof_name
from infoproof.documents.writers.html_tags import escape, tag
from infoproof.documents.writers.illustrated import LATEX_RELATIONS, IllustratedWriter, asset
from infoproof.documents.writers.terminal import SIGNS
from infoproof.notation import to_text
from infoproof.terms import Chain, Given, InputError, Term, phrase

_MATHML = LatexToMathML(fancy_error=False)

# A formula with the punctuation or Korean particle after it, which a browser would let start a line.
_LEANING = re.compile(r"<math>(?:(?!</math>).)*</math>[,.;:?!)가-힣]{1,4}")

# In characters: a longer first term may get a line of its own, and longer steps have their reasons underneath.
_SHORT_START, _LONG_STEP = 9, 52


def write(document: Document) -> str:
    writer = HtmlWriter(document)
    main = tag("main", _LEANING.sub(r'<span class="whole">\g<0></span>', writer.whole()))
    head = [
        '<meta charset="utf-8">',
        '<meta name="viewport" content="width=device-width, initial-scale=1">',
        '<link rel="icon" href="data:,">',
        tag("title", escape(writer.plain(document.title))),
        tag("style", "\n" + asset("page.css") + (asset("widget.css") if writer.widgets else "")),
    ]
    script = tag("script", html_widget.script(), type="module") if writer.widgets else ""
    page = tag("head", "\n".join(head)) + "\n" + tag("body", f"{main}\n{script}")
    return f"<!doctype html>\n{tag('html', page, lang=writer.lang)}\n"


def _mathml(latex: str) -> str:
    try:
        return _MATHML.convert_with_local_state(unsized(latex), displaystyle=False)
    except LatexError as error:
        raise InputError(f"the formula {latex} cannot be shown in HTML: {error}") from error


def _id(place: Place | None) -> str | None:
    return place.anchor if place else None


class HtmlWriter(IllustratedWriter):
    def __init__(self, document: Document) -> None:
        super().__init__(document)
        self.widgets = 0

    def front_matter(self, preface: str) -> str:
        subtitle = self.paragraph(self.document.subtitle) if self.document.subtitle else ""
        header = tag("header", tag("h1", self.text(self.document.title)) + subtitle) if self.document.title else ""
        if not self.is_book:
            return header
        entries = "\n".join(
            tag("li", self.link(self._numbered(title, place), place.anchor), class_=place.kind)
            for title, place in contents(self.document.blocks)
        )
        return header + preface + tag("nav", tag("h2", self.text(phrase("document.contents"))) + tag("ol", entries))

    def literal(self, text: str) -> str:
        return escape(text)

    def mathematics(self, formula: Term | Given, style: str = "") -> str:
        """Browsers do not break MathML, so a long formula is written as several pieces."""
        if is_unwieldy(formula):
            return self.text(Code(to_text(formula)))
        *pieces, last = latex_pieces(formula)
        return "<wbr>".join([*(_mathml(style + piece + "{}") for piece in pieces), _mathml(style + last)])

    def _displayed(self, formula: Term | Given) -> str:
        return self.mathematics(formula, r"\displaystyle ")

    def emphasis(self, written: str) -> str:
        return tag("em", written)

    def strong(self, written: str) -> str:
        return tag("strong", written)

    def code(self, text: str) -> str:
        return tag("code", escape(text))

    def link(self, written: str, anchor: str) -> str:
        return tag("a", written, href=f"#{anchor}")

    def anchor(self, place: Place | None) -> str:
        return tag("span", "", id=place.anchor) if place else ""

    def mark(self, verdict: str, written: str) -> str:
        return tag("strong", f"{tag('span', SIGNS[verdict], aria_hidden='true')} {written}", class_=f"mark {verdict}")

    def paragraph(self, text: Text) -> str:
        return tag("p", self.text(text))

    def _numbered(self, title: Text, place: Place) -> str:
        number = self.heading_number(place)
        return (tag("span", number, class_="count") if number else "") + self.text(title)

    def chapter(self, chapter: Chapter, place: Place) -> str:
        title = tag("h2", self._numbered(chapter.title, place), id=place.anchor)
        return tag("section", f"{title}\n{self.blocks(chapter.blocks)}", class_="chapter")

    def heading(self, heading: Heading, place: Place) -> str:
        return tag(f"h{1 + heading.level + self.is_book}", self._numbered(heading.text, place), id=place.anchor)

    def statement(self, statement: Statement, place: Place) -> str:
        name = tag("span", self.statement_name(statement, place))
        head = tag("p", f"{name} {tag('small', self.standing(statement))}", class_="head")
        written = tag("div", head + self.blocks(statement.body), class_=f"statement {statement.kind}", id=place.anchor)
        if not statement.proof:
            return written
        summary = tag("summary", self.text(proof_name(statement)))
        return written + tag("details", summary + self.blocks(statement.proof), class_="proof", open="")

    def equation(self, formula: Term | Given | Chain, place: Place | None) -> str:
        shown = (
            self._chain(formula)
            if isinstance(formula, Chain)
            else tag("div", self._displayed(formula), class_="formula")
        )
        number = tag("span", self.text(place.name), class_="number") if place else ""
        return tag("div", shown + number, class_="display", id=_id(place))

    def _chain(self, chain: Chain) -> str:
        cells = [tag("div", self._displayed(chain.start), class_="start")]
        for line in chain.lines:
            cells.append(tag("div", _mathml(LATEX_RELATIONS[line.relation]), class_="relation"))
            cells.append(tag("div", self._displayed(line.term), class_="term"))
            cells += [tag("div", self.text(line.reason), class_="reason")] if line.reason else []
        lead = formula_width(chain.start)
        reach = max((formula_width(line.term) for line in chain.lines), default=0)
        hanging = lead > _SHORT_START and lead + reach > _LONG_STEP
        crowded = reach + (0 if hanging else lead) > _LONG_STEP
        return tag("div", "\n".join(cells), class_="chain" + " hanging" * hanging + " crowded" * crowded)

    def table(self, table: Table, place: Place | None) -> str:
        sides = alignments(table)
        parts = (("thead", "th", [table.header]), ("tbody", "td", table.rows), ("tfoot", "td", table.footer))
        grid = "\n".join(tag(part, self._rows(rows, cell, sides)) for part, cell, rows in parts if any(rows))
        scroller = tag("div", tag("table", grid), class_="scroll")
        return tag("figure", self.legend(table.caption, place) + scroller, id=_id(place))

    def _rows(self, rows: Iterable[tuple[Text, ...]], cell_tag: str, sides: str) -> str:
        def cell(text: Text, side: str) -> str:
            return tag(cell_tag, self.text(text), class_=None if side == "l" else side)

        return "\n".join(tag("tr", "".join(map(cell, filled(row, len(sides)), sides))) for row in rows)

    def legend(self, caption: Text, place: Place | None) -> str:
        return tag("figcaption", self.caption(caption, place)) if place else ""

    def picture(self, drawing: Drawing, caption: Text, place: Place | None) -> str:
        from infoproof.documents.figures import image

        svg = image(drawing, self.lang, "svg")
        source = f"data:image/svg+xml;base64,{b64encode(svg.content).decode()}"
        size = f"width: {svg.points_wide * 1.5:.0f}px; min-width: {svg.points_wide * 0.85:.0f}px"
        shown = tag("img", None, src=source, alt=self.plain(caption), style=size)
        return tag("figure", tag("div", shown, class_="scroll") + self.legend(caption, place), id=_id(place))

    def widget(self, widget: Widget, place: Place | None) -> str:
        self.widgets += 1
        fallback = tag("noscript", super().widget(widget, None))
        controls = html_widget.controls(widget, self, f"widget-{self.widgets}")
        return tag("figure", controls + fallback + self.legend(widget.caption, place), id=_id(place))

    def items(self, items: Items) -> str:
        return tag("ol" if items.ordered else "ul", "\n".join(tag("li", self.text(item)) for item in items.items))

    def fields(self, fields: Fields) -> str:
        pairs = (tag("dt", self.text(name)) + tag("dd", self.text(value)) for name, value in fields.pairs)
        return tag("dl", "\n".join(pairs))

    def listing(self, text: str, language: str) -> str:
        return tag("pre", self.code(text))
