"""Markdown with `$` mathematics, as GitHub, Jupyter and most editors show it. Figures are inside the file."""

import re
from base64 import b64encode
from collections.abc import Iterable
from string import ascii_lowercase

from infoproof.documents.model import Chapter, Document, Drawing, Fields, Heading, Items, Statement, Table, Text
from infoproof.documents.numbering import Place, contents
from infoproof.documents.writers.base import alignments, filled
from infoproof.documents.writers.illustrated import LATEX_RELATIONS, IllustratedWriter, headed_proof
from infoproof.documents.writers.terminal import SIGNS
from infoproof.notation import to_latex
from infoproof.terms import Chain, Given, Term, phrase

_RULES = {"l": ":--", "c": ":-:", "r": "--:"}


def write(document: Document) -> str:
    writer = MarkdownWriter(document)
    return writer.with_images(writer.whole()) + "\n"


def fragment(document: Document) -> str:
    """The document without its title, for display in a notebook."""
    writer = MarkdownWriter(document)
    return writer.with_images(writer.blocks(document.blocks))


def _latex(formula: Term | Given) -> str:
    """Bars are spelled out, because a bar ends a cell of a table even inside mathematics."""
    return re.sub(r"\\?\| ?", lambda bar: r"\Vert " if "\\" in bar[0] else r"\vert ", to_latex(formula)).strip()


def _paragraphs(*parts: str) -> str:
    return "\n\n".join(filter(None, parts))


def _fence(text: str, shortest: int) -> str:
    return "`" * max([shortest, *(len(run) + 1 for run in re.findall("`+", text))])


def _stressed(written: str, stars: str, element: str) -> str:
    """Stars do not count between punctuation and a letter, such as a Korean particle, so there it takes HTML."""
    if re.fullmatch(r"\w(.*[\w.])?", written):
        return f"{stars}{written}{stars}"
    return written and f"<{element}>{written}</{element}>"


def _own_line(written: str) -> str:
    """Keep text that starts a line from starting a list, a rule or a block of code."""
    return re.sub(r"^(\d+(?=[.)](?: |$))|(?=[-+=]))", r"\1\\", written.strip())


class MarkdownWriter(IllustratedWriter):
    def __init__(self, document: Document) -> None:
        super().__init__(document)
        self.images: dict[str, str] = {}

    def front_matter(self, preface: str) -> str:
        title = f"# {self.text(self.document.title)}" if self.document.title else ""
        subtitle = self.emphasis(self.text(self.document.subtitle))
        return _paragraphs(title, subtitle, preface, self._contents() if self.is_book else "")

    def _contents(self) -> str:
        entries = (
            "  " * (place.kind != "chapter") + "- " + self.link(self.text((place.number, " ", title)), place.anchor)
            for title, place in contents(self.document.blocks)
        )
        return _paragraphs(self.strong(self.text(phrase("document.contents"))), "\n".join(entries))

    def with_images(self, written: str) -> str:
        return _paragraphs(written, *(f"[{name}]: data:image/png;base64,{png}" for name, png in self.images.items()))

    def literal(self, text: str) -> str:
        escaped = re.sub(r"[\\`*_\[\]#|~]|!$", r"\\\g<0>", text.replace("&", "&amp;").replace("<", "&lt;"))
        # Jupyter looks for `$` again after it has read the Markdown, but not across elements.
        return escaped.replace(">", "&gt;").replace("$", r"<span>\$</span>")

    def mathematics(self, formula: Term | Given) -> str:
        return f"${_latex(formula)}$"

    def emphasis(self, written: str) -> str:
        return _stressed(written, "*", "em")

    def strong(self, written: str) -> str:
        return _stressed(written, "**", "strong")

    def code(self, text: str) -> str:
        fence, space = _fence(text, 1), " " * ("`" in text)
        return f"{fence}{space}{text}{space}{fence}" if text else ""

    def link(self, written: str, anchor: str) -> str:
        return f"[{written}](#{anchor})"

    def anchor(self, place: Place | None) -> str:
        return f'<a id="{place.anchor}"></a>' if place and (self.is_book or self.is_labelled(place)) else ""

    def mark(self, verdict: str, written: str) -> str:
        return f"{SIGNS[verdict]} {self.strong(written)}"

    def paragraph(self, text: Text) -> str:
        return _own_line(self.text(text))

    def _title(self, level: int, title: Text, place: Place) -> str:
        return _paragraphs(self.anchor(place), f"{'#' * level} {self.heading_number(place)}{self.text(title)}")

    def chapter(self, chapter: Chapter, place: Place) -> str:
        return _paragraphs(self._title(2, chapter.title, place), self.blocks(chapter.blocks))

    def heading(self, heading: Heading, place: Place) -> str:
        return self._title(1 + heading.level + self.is_book, heading.text, place)

    def statement(self, statement: Statement, place: Place) -> str:
        standing = f" · {self.emphasis(self.standing(statement))}" if statement.standing else ""
        head = self.anchor(place) + self.statement_name(statement, place) + standing
        proof = headed_proof(statement) if statement.proof else ()
        box = "∎" if proof and statement.kind != "problem" else ""
        return _paragraphs(head, self.blocks((*statement.body, *proof)), box)

    def equation(self, formula: Term | Given | Chain, place: Place | None) -> str:
        latex, notes = self._chain(formula) if isinstance(formula, Chain) else (_latex(formula), "")
        tag = rf" \tag{{{place.number}}}" if place else ""
        return _paragraphs(self.anchor(place), f"$$\n{latex}{tag}\n$$", notes)

    def _chain(self, chain: Chain) -> tuple[str, str]:
        """Reasons that are a few plain words stand beside their steps. Others are lettered, and listed below."""
        reasons = list(dict.fromkeys(line.reason for line in chain.lines if line.reason))
        beside = {reason: self.plain(reason) for reason in reasons}
        notes = []
        if not all(re.fullmatch(r"(?:[^\W_]|[ ,'-]){,36}", words) for words in beside.values()):
            beside = {reason: f"({ascii_lowercase[k % 26] * (1 + k // 26)})" for k, reason in enumerate(reasons)}
            notes = [f"- {beside[reason]} {self.text(reason)}" for reason in reasons]
        steps = (
            f"&{LATEX_RELATIONS[line.relation]} {_latex(line.term)}"
            + (rf" && \text{{{beside[line.reason]}}}" if line.reason else "")
            for line in chain.lines
        )
        rows = " \\\\\n".join(steps)
        return f"\\begin{{aligned}}\n{_latex(chain.start)} {rows}\n\\end{{aligned}}", "\n".join(notes)

    def table(self, table: Table, place: Place | None) -> str:
        sides = alignments(table)
        header, *body = (map(self.text, filled(row, len(sides))) for row in (table.header, *table.rows, *table.footer))
        rows = map(self._row, (header, (_RULES[side] for side in sides), *body))
        return _paragraphs(self.anchor(place) + self.caption(table.caption, place), "\n".join(rows) if sides else "")

    def _row(self, cells: Iterable[str]) -> str:
        return "| " + " | ".join(re.sub(r"(?<!\\)\|", r"\\|", cell) for cell in cells) + " |"

    def picture(self, drawing: Drawing, caption: Text, place: Place | None) -> str:
        from infoproof.documents.figures import image

        name = f"image-{len(self.images) + 1}.png"
        self.images[name] = b64encode(image(drawing, self.lang, "png").content).decode()
        shown = f"![{self.text(place.name) if place else ''}]{self.image_target(name)}"
        return _paragraphs(self.anchor(place) + shown, self.caption(caption, place))

    def image_target(self, name: str) -> str:
        return f"[{name}]"

    def items(self, items: Items) -> str:
        leads = (f"{count}." if items.ordered else "-" for count in range(1, len(items.items) + 1))
        return "\n".join(f"{lead} {self.paragraph(item)}" for lead, item in zip(leads, items.items, strict=True))

    def fields(self, fields: Fields) -> str:
        lines = (f"{self.strong(self.text(name))} {self.text(value)}" for name, value in fields.pairs)
        return "  \n".join(map(_own_line, lines))

    def listing(self, text: str, language: str) -> str:
        fence = _fence(text, 3)
        return f"{fence}{language}\n{text}\n{fence}"
