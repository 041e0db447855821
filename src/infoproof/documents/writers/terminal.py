"""Plain text for a terminal. Only prose is wrapped: mathematics and code stay whole, so that they can be pasted."""

import re
from collections.abc import Iterator, Sequence
from unicodedata import combining, east_asian_width, name

from infoproof.documents.model import Chapter, Document, Fields, Figure, Heading, Items, Statement, Table, Text, Tree
from infoproof.documents.numbering import Place
from infoproof.documents.writers.base import CONTROLS, Writer, alignments, filled, proof_name
from infoproof.terms import Chain, Given, Term

SIGNS = {"proved": "✓", "rounded": "≈", "refuted": "✗", "unknown": "?", "skipped": "–", "error": "!"}

_ASCII = {
    "✓": "+", "✗": "x", "≈": "~", "─": "-", "│": "|", "├": "|", "└": "`", "•": "*", "·": "*", "×": "x", "–": "-",
    "—": "-", "−": "-", "…": "...", "∞": "inf", "≤": "<=", "≥": ">=", "≠": "!=", "→": "->", "‖": "||", "‘": "'",
    "’": "'", "“": '"', "”": '"',
}  # fmt: skip

# Stands for a space at which no line may break. It is a control character, so no text of a user holds one.
_GLUE = "\x1f"


def write(document: Document, width: int = 100) -> str:
    return TerminalWriter(document, width).blocks(document.blocks).replace(_GLUE, " ")


def plain(text: Text, lang: str) -> str:
    return TerminalWriter(Document("", (), lang)).line(text)


def encodable(text: str, encoding: str) -> str:
    """The text with a readable stand-in for each character that the encoding lacks."""
    return re.sub(r"[^\x00-\x7f]", lambda found: _encodable_character(found[0], encoding), text)


def _encodable_character(character: str, encoding: str) -> str:
    if character.encode(encoding, "ignore"):
        return character
    greek = re.fullmatch(r"GREEK SMALL LETTER (\w+)", name(character, ""))
    return greek[1].lower() if greek else _ASCII.get(character, character.encode("ascii", "backslashreplace").decode())


def columns_of(text: str) -> int:
    """How many cells of a terminal the text fills."""
    if text.isascii():
        return len(text)
    return sum(2 if east_asian_width(character) in "WF" else 1 for character in text if not combining(character))


def _pad(text: str, width: int, side: str = "l") -> str:
    spare = width - columns_of(text)
    before = {"l": 0, "c": spare // 2, "r": spare}[side]
    return " " * before + text + " " * (spare - before)


def _indent(text: str) -> str:
    return "\n".join(f"  {line}" if line else "" for line in text.split("\n"))


class TerminalWriter(Writer):
    def __init__(self, document: Document, width: int = 100) -> None:
        super().__init__(document)
        self.width = width

    def line(self, text: Text) -> str:
        return self.text(text).replace(_GLUE, " ")

    def literal(self, text: str) -> str:
        return text

    def mathematics(self, formula: Term | Given) -> str:
        from infoproof.notation import to_text

        return self.code(to_text(formula))

    def notation(self, source: str) -> str:
        return self.code(source)

    def emphasis(self, written: str) -> str:
        return written

    def strong(self, written: str) -> str:
        return written

    def code(self, text: str) -> str:
        return text.translate(CONTROLS).replace(" ", _GLUE)

    def link(self, written: str, anchor: str) -> str:
        return written

    def mark(self, verdict: str, written: str) -> str:
        return self.code(f"{SIGNS[verdict]} {written}")

    def paragraph(self, text: Text) -> str:
        return self._wrap("", self.text(text))

    def chapter(self, chapter: Chapter, place: Place) -> str:
        return f"{self._underline(self.text((place.name, '. ', chapter.title)))}\n\n{self.blocks(chapter.blocks)}"

    def heading(self, heading: Heading, place: Place) -> str:
        return self._underline(self.text(heading.text)) if heading.level == 1 else self.text(heading.text)

    def statement(self, statement: Statement, place: Place) -> str:
        standing = f" [{self.standing(statement)}]" if statement.standing else ""
        parts = [self.statement_name(statement, place) + standing, _indent(self.blocks(statement.body))]
        if statement.proof:
            parts += ["\n" + self.text(proof_name(statement)), _indent(self.blocks(statement.proof))]
        return "\n".join(parts)

    def equation(self, formula: Term | Given | Chain, place: Place | None) -> str:
        shown = self._chain(formula) if isinstance(formula, Chain) else self.text(formula)
        return _indent(shown + (f"    {self.text(place.name)}" if place else ""))

    def _chain(self, chain: Chain) -> str:
        start = self.text(chain.start)
        sign_width = max((len(line.relation) for line in chain.lines), default=0)
        steps = [f"{line.relation:<{sign_width}} {self.text(line.term)}" for line in chain.lines]
        beside = steps and columns_of(start) <= self.width // 5
        margin = " " * (columns_of(start) + 1 if beside else 2)
        rows = [margin + step for step in steps]
        if beside:
            rows[0] = f"{start} {steps[0]}"
        reasons = [self.text(line.reason) if line.reason else "" for line in chain.lines]
        edge = max((columns_of(row) for row, reason in zip(rows, reasons, strict=True) if reason), default=0) + 3
        room = self.width - edge >= min(30, max(map(columns_of, reasons), default=0) + 4)
        for k, reason in enumerate(reasons):
            if reason and room:
                rows[k] = self._wrap(_pad(rows[k], edge), f"[{reason}]", self.width - 2)
            elif reason:
                rows[k] += "\n" + self._wrap(margin + " " * (sign_width + 3), f"[{reason}]", self.width - 2)
        return "\n".join(rows if beside else [start, *rows])

    def table(self, table: Table, place: Place | None) -> str:
        sides = alignments(table)
        groups = [
            [[self.text(cell) for cell in filled(row, len(sides))] for row in rows]
            for rows in ((table.header,) if table.header else (), table.rows, table.footer)
            if rows
        ]
        widths = [max(columns_of(row[k]) for rows in groups for row in rows) for k in range(len(sides))]
        rule = "  ".join("─" * width for width in widths)
        body = f"\n{rule}\n".join("\n".join(self._row(row, widths, sides) for row in rows) for rows in groups)
        return "\n".join(filter(None, [self._wrap("", self.caption(table.caption, place)), _indent(body)]))

    def _row(self, cells: Sequence[str], widths: Sequence[int], sides: str) -> str:
        return "  ".join(map(_pad, cells, widths, sides)).rstrip()

    def figure(self, figure: Figure, place: Place | None) -> str:
        if not isinstance(figure.drawing, Tree):
            return ""
        caption = self._wrap("", self.caption(figure.caption, place))
        return "\n".join(filter(None, [caption, _indent(self.outline(figure.drawing))]))

    def outline(self, tree: Tree) -> str:
        return "\n".join(self._branches(tree)).replace(_GLUE, " ")

    def _branches(self, tree: Tree) -> Iterator[str]:
        pending = [(tree, "", "")]
        while pending:
            node, lead, below = pending.pop()
            shown = ": ".join(filter(None, (self.text(node.edge), self.text(node.label)))) or "•"
            yield f"{lead}{shown}  {self.text(node.note)}".rstrip()
            pending += [(child, f"{below}└── ", f"{below}    ") for child in node.children[-1:]]
            pending += [(child, f"{below}├── ", f"{below}│   ") for child in reversed(node.children[:-1])]

    def items(self, items: Items) -> str:
        return "\n".join(
            self._wrap(f"  {count}. " if items.ordered else "  • ", self.text(item))
            for count, item in enumerate(items.items, 1)
        )

    def fields(self, fields: Fields) -> str:
        names = [self.text(field) for field, _ in fields.pairs]
        width = max(map(columns_of, names)) + 2
        values = (self.text(value) for _, value in fields.pairs)
        return "\n".join(self._wrap(_pad(field, width), value) for field, value in zip(names, values, strict=True))

    def listing(self, text: str, language: str) -> str:
        return _indent(text)

    def _underline(self, title: str) -> str:
        return f"{title}\n{'─' * min(columns_of(title), self.width)}"

    def _wrap(self, lead: str, text: str, width: int | None = None) -> str:
        """Fill lines after `lead`, hanging under its end. `textwrap` cannot, as it takes Hangul to be narrow."""
        margin = columns_of(lead)
        room = (width or self.width) - margin
        lines: list[str] = []
        for word in text.split(" "):
            if lines and columns_of(lines[-1]) + 1 + columns_of(word) <= room:
                lines[-1] += f" {word}"
            elif word or not lines:
                lines.append(word)
        return (lead + f"\n{' ' * margin}".join(line.rstrip(" ") for line in lines)).rstrip(" ")
