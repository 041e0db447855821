"""One standalone LaTeX file. The commands that it uses are defined in `assets/preamble.tex`."""

import re
from collections.abc import Iterable

from infoproof.documents.fitting import LONGEST_WORD, Panel, latex_pieces
from infoproof.documents.model import Chapter, Document, Drawing, Fields, Heading, Items, Statement, Text
from infoproof.documents.numbering import Place
from infoproof.documents.writers.illustrated import LATEX_RELATIONS, asset
from infoproof.documents.writers.latex_text import escape
from infoproof.documents.writers.paged import ROWS_KEPT_TOGETHER, PagedWriter
from infoproof.terms import Chain, Given, Term, phrase

_SIGNS = {"proved": r"\checkmark", "rounded": r"\approx", "refuted": r"\times", "unknown": "?", "error": "!"}
_KOREAN_STYLE = (r"\linespread{1.2}", r"\DeclareEmphSequence{\sffamily}")
_VAST = 1000
_RAGGED = {"l": r"\raggedright", "c": r"\centering", "r": r"\raggedleft"}


def write(document: Document) -> str:
    writer = LatexWriter(document)
    body = writer.whole()
    # Whatever LaTeX has a command for is ASCII by now. The rest, Hangul above all, needs a Unicode engine.
    if body.isascii():
        engine, fonts = "pdflatex", [r"\usepackage[T1]{fontenc}", r"\usepackage{lmodern}"]
    else:
        engine, fonts = "xelatex", [r"\usepackage{kotex}", *(_KOREAN_STYLE if writer.lang == "ko" else ())]
    lines = [
        f"% !TEX program = {engine}",
        f"% Compile with {engine}{', twice for the contents' if writer.is_book else ''}.",
        rf"\documentclass[11pt,a4paper]{{{'report' if writer.is_book else 'article'}}}",
        *fonts,
        *([r"\usepackage{tikz}"] if r"\begin{tikzpicture}" in body else []),
        asset("preamble.tex"),
        *([] if writer.numbers_headings else [r"\setcounter{secnumdepth}{0}"]),
        _environment("document", body),
    ]
    return "\n".join(lines) + "\n"


def _command(name: str, *arguments: str) -> str:
    return f"\\{name}" + "".join(f"{{{argument}}}" for argument in arguments)


def _environment(name: str, body: str, *arguments: str) -> str:
    return f"{_command('begin', name, *arguments)}\n{body}\n{_command('end', name)}"


def _breakable(text: str) -> str:
    """Escaped text in which a line may break anywhere within an overlong word."""
    parts = re.split(rf"([!-~]{{{LONGEST_WORD + 4},}})", text)
    cut = "\\cut\n" if len(text) > _VAST else "\\cut "  # TeX cannot read a line of any length.
    return "".join(cut.join(map(escape, part)) if k % 2 else escape(part) for k, part in enumerate(parts))


class LatexWriter(PagedWriter):
    BOX, BOX_AFTER_TEXT = r"\(\square\)", r"\finished"

    def front_matter(self, preface: str) -> str:
        title, subtitle = self.text(self.document.title), self.text(self.document.subtitle)
        if self.is_book:
            return _command("booktitle", title, subtitle, preface, self.text(phrase("document.contents")))
        return _command("papertitle", title, subtitle) if title else ""

    def literal(self, text: str) -> str:
        return _breakable(text)

    def typeset(self, formula: Term | Given) -> str:
        latex = "".join(piece + r"\cut" * piece.endswith(",") for piece in latex_pieces(formula))
        return f"\\({latex}\\)"

    def emphasis(self, written: str) -> str:
        return _command("emph", written)

    def strong(self, written: str) -> str:
        return _command("textbf", written)

    def code(self, text: str) -> str:
        written = _command("texttt", _breakable(text).replace("'", r"\textquotesingle{}"))
        return _command("vast", written) if len(text) > _VAST else written

    def link(self, written: str, anchor: str) -> str:
        return _command("hyperlink", anchor, _command("mbox", written))

    def mark(self, verdict: str, written: str) -> str:
        return _command("verdict", verdict, _SIGNS.get(verdict, "-"), written)

    def anchor(self, place: Place | None) -> str:
        return _command("anchor", place.anchor) if place else ""

    def _title(self, command: str, title: Text, place: Place) -> str:
        written, bookmark = self.text(title), escape(self.plain(title))
        shown = written if written == bookmark else _command("texorpdfstring", written, bookmark)
        return _command(command, shown) + self.anchor(place)

    def chapter(self, chapter: Chapter, place: Place) -> str:
        return f"{self._title('chapter', chapter.title, place)}\n\n{self.blocks(chapter.blocks)}"

    def heading(self, heading: Heading, place: Place) -> str:
        return self._title("section" if heading.level == 1 else "subsection", heading.text, place)

    def statement(self, statement: Statement, place: Place) -> str:
        name = self.anchor(place) + self.statement_name(statement, place)
        written = _environment("statement", self.blocks(statement.body), name, self.standing(statement))
        return f"{written}\n\n{self.proof(statement)}".rstrip()

    def lead_in(self, written: str) -> str:
        return written  # A display forbids the break itself.

    def display(self, formula: Term | Given | Chain, number: str) -> str:
        if not isinstance(formula, Chain):
            return _command("display", self.text(formula), number)
        steps = "".join(
            "  " + _command("step", LATEX_RELATIONS[line.relation], self.text(line.term), self.text(line.reason or ""))
            + "%\n"
            for line in formula.lines
        )  # fmt: skip
        return _command("chain", self.text(formula.start), f"%\n{steps}", number)

    def panel(self, panel: Panel, caption: Text, place: Place | None) -> str:
        table = panel.table
        wrapped = (
            rf">{{{_RAGGED[side]}\arraybackslash}}p{{\dimexpr{share - 0.001:.3f}\linewidth-2\tabcolsep}}"
            for side, share in zip(table.align, panel.shares, strict=False)
        )
        columns = "".join(wrapped) or table.align
        head = [r"\toprule", *([*self._rows([table.header]), r"\midrule"] if table.header else [])]
        foot = [r"\midrule", *self._rows(table.footer)] if table.footer else []
        body = [*self._rows(table.rows), *foot, r"\bottomrule"]
        title = _command("legend", self.anchor(place) + self.caption(caption, place)) + "\n" if place else ""
        if len(table.rows) > ROWS_KEPT_TOGETHER:
            return title + _environment("longrows", "\n".join([*head, r"\endhead", *body]), columns)
        tabular = _environment("tabular", "\n".join([*head, *body]), columns)
        return _environment("exhibit", title + _command("fit", rf"\rowstyle{tabular}"))

    def _rows(self, rows: Iterable[tuple[Text, ...]]) -> list[str]:
        return [" & ".join(map(self.text, row)) + r" \\" for row in rows]

    def picture(self, drawing: Drawing, caption: Text, place: Place | None) -> str:
        from infoproof.documents.figures import tikz

        legend = "\n" + _command("legend", self.caption(caption, place)) if place else ""
        return _environment("exhibit", self.anchor(place) + _command("fit", tikz(drawing, self.lang)) + legend)

    def items(self, items: Items) -> str:
        body = "\n".join(rf"\item {self.text(item)}" for item in items.items)
        return _environment("enumerate" if items.ordered else "itemize", r"\tight" + f"\n{body}")

    def fields(self, fields: Fields) -> str:
        pairs = "".join(f"  {_command('field', self.text(name), self.text(value))}%\n" for name, value in fields.pairs)
        return _command("fields", f"%\n{pairs}")

    def listing(self, text: str, language: str) -> str:
        # Not `verbatim`, which the text itself could end, and whose lines do not wrap.
        lines = (re.sub(r"(?<= ) ", r"\\ ", self.code(_unboxed(line))) for line in text.split("\n"))
        return _environment("listing", "\n".join(_command("codeline", line) for line in lines))


def _unboxed(line: str) -> str:
    """Typewriter fonts for pdflatex have no characters for drawing boxes."""
    return line.translate(str.maketrans("─│├└", "-||`"))
