"""PDF through Typst, with bundled fonts only. The functions that the source calls are in `assets/style.typ`."""

import re
from collections.abc import Iterable
from functools import cache

import pylopdf_fonts_ko
import typst

from infoproof.documents.fitting import LONGEST_PIECE, LONGEST_WORD, Panel, formula_width
from infoproof.documents.model import Chapter, Document, Drawing, Fields, Heading, Items, Statement, Text
from infoproof.documents.numbering import Place
from infoproof.documents.writers.illustrated import asset
from infoproof.documents.writers.paged import ROWS_KEPT_TOGETHER, PagedWriter
from infoproof.documents.writers.terminal import SIGNS
from infoproof.notation import to_typst
from infoproof.terms import Chain, Given, InputError, Term, phrase

_RELATIONS = {"~=": "approx"}
_SIDES = {"l": "left", "c": "center", "r": "right"}


def write(document: Document) -> bytes:
    source = f"{asset('style.typ')}\n{TypstWriter(document).whole()}".encode("utf-8", "replace")
    try:
        # Only under PDF/A is a missing glyph an error. It wants a date, and a fixed one keeps builds the same.
        return typst.compile(source, font_paths=_fonts(), pdf_standards=["a-2b"], timestamp=0)
    except typst.TypstError as error:
        raise InputError(f"the PDF cannot be made: {error.message}") from error


@cache
def _fonts() -> typst.Fonts:
    return typst.Fonts(include_system_fonts=False, font_paths=[pylopdf_fonts_ko.serif_path().parent])


def _string(text: str) -> str:
    return '"' + re.sub(r'["\\]', r"\\\g<0>", text).replace("\n", r"\n") + '"'


def _array(items: Iterable[str]) -> str:
    return "(" + "".join(f"{item}, " for item in items) + ")"


def _call(function: str, *arguments: str) -> str:
    return f"#{function}({', '.join(arguments)})"


def _anchor(place: Place | None) -> str:
    return f"[#metadata(none)<{place.anchor}>]" if place else "none"


class TypstWriter(PagedWriter):
    """Text is always written as string literals, so that none of it is read as markup."""

    BOX, BOX_AFTER_TEXT = "$square$", "#finished"

    def front_matter(self, preface: str) -> str:
        document = self.document
        contents = self._content(phrase("document.contents")) if self.is_book else "none"
        title = (_string(self.plain(document.title)), self._content(document.title))
        opening = (self._content(document.subtitle), f"[{preface}]", contents)
        return _call("show: manuscript.with", _string(self.lang), *title, *opening)

    def _content(self, text: Text | None) -> str:
        return f"[{written}]" if text and (written := self.text(text)) else "none"

    def literal(self, text: str) -> str:
        return f"#{_string(text)}" if text else ""

    def typeset(self, formula: Term | Given) -> str:
        written, width = f"${to_typst(formula).strip()}$", formula_width(formula)
        if width <= LONGEST_WORD:
            return _call("box", written)
        return _call("long", written) if width > LONGEST_PIECE else written

    def emphasis(self, written: str) -> str:
        return f"#emph[{written}]"

    def strong(self, written: str) -> str:
        return f"#strong[{written}]"

    def code(self, text: str) -> str:
        return _call("raw", _string(text))

    def link(self, written: str, anchor: str) -> str:
        return _call("link", f"<{anchor}>", f"box[{written}]")

    def mark(self, verdict: str, written: str) -> str:
        return _call("verdict", _string(verdict), _string(SIGNS[verdict]), f"[{written}]")

    def _title(self, level: int, title: Text, place: Place) -> str:
        number = f"(..) => {_string(place.number)}" if self.numbers_headings else "none"
        return f"#heading(level: {level}, numbering: {number})[{self.text(title)}] <{place.anchor}>"

    def chapter(self, chapter: Chapter, place: Place) -> str:
        return f"#pagebreak(weak: true)\n{self._title(1, chapter.title, place)}\n\n{self.blocks(chapter.blocks)}"

    def heading(self, heading: Heading, place: Place) -> str:
        return self._title(heading.level + self.is_book, heading.text, place)

    def statement(self, statement: Statement, place: Place) -> str:
        name, standing = f"[{self.statement_name(statement, place)}]", f"[{self.standing(statement)}]"
        body = f"[\n{self.blocks(statement.body)}\n]"
        written = _call("statement", _anchor(place), _string(statement.kind), name, standing, body)
        return f"{written}\n\n{self.proof(statement)}"

    def lead_in(self, written: str) -> str:
        return _call("block", "sticky: true", f"par[{written}]")

    def display(self, formula: Term | Given | Chain, number: str) -> str:
        margin = f"[{number}]" if number else "none"
        if not isinstance(formula, Chain):
            return _call("displayed", margin, self._content(formula))
        steps = (
            (f"${_RELATIONS.get(line.relation, line.relation)}$", self._content(line.term), self._content(line.reason))
            for line in formula.lines
        )
        return _call("chain", margin, self._content(formula.start), _array(map(_array, steps)))

    def panel(self, panel: Panel, caption: Text, place: Place | None) -> str:
        table = panel.table
        widths = _array(f"{share:.3f}fr" for share in panel.shares) if panel.shares else str(len(table.align))
        groups = (
            _array(self._content(cell) for row in rows for cell in row)
            for rows in ((table.header,), table.rows, table.footer)
        )
        sides, long = _array(_SIDES[side] for side in table.align), len(table.rows) > ROWS_KEPT_TOGETHER
        return _call("tabular", _anchor(place), self._legend(caption, place), widths, sides, str(long).lower(), *groups)

    def picture(self, drawing: Drawing, caption: Text, place: Place | None) -> str:
        from infoproof.documents.figures import image

        svg = image(drawing, self.lang, "svg")
        source, width = _string(svg.content.decode()), f"{svg.points_wide:.1f}pt"
        return _call("picture", _anchor(place), self._legend(caption, place), source, width)

    def _legend(self, caption: Text, place: Place | None) -> str:
        return f"[{self.caption(caption, place)}]" if place else "none"

    def anchor(self, place: Place | None) -> str:
        return f"#{_anchor(place)}"

    def items(self, items: Items) -> str:
        return _call("enum" if items.ordered else "list", *(f"[{self.text(item)}]" for item in items.items))

    def fields(self, fields: Fields) -> str:
        return _call("fields", *(_array(f"[{self.text(part)}]" for part in pair) for pair in fields.pairs))

    def listing(self, text: str, language: str) -> str:
        return _call("raw", _string(text), "block: true")
