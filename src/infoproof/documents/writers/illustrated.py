"""What the writers of files share: typeset notation, anchors and pictures."""

from abc import abstractmethod
from pathlib import Path

from infoproof.documents.model import (
    Block,
    Chapter,
    Document,
    Drawing,
    Emphasis,
    Figure,
    Listing,
    Paragraph,
    Statement,
    Text,
    Tree,
)
from infoproof.documents.numbering import Place
from infoproof.documents.writers.base import Writer, proof_name
from infoproof.documents.writers.terminal import TerminalWriter
from infoproof.notation import parse
from infoproof.terms import Phrase

LATEX_RELATIONS = {"=": "=", "~=": r"\approx", "!=": r"\ne", "<": "<", "<=": r"\le", ">": ">", ">=": r"\ge"}


def asset(name: str) -> str:
    return (Path(__file__).with_name("assets") / name).read_text(encoding="utf-8")


def headed_proof(statement: Statement) -> tuple[Block, ...]:
    """The proof, with the word "Proof" run into its first paragraph."""
    name = Emphasis((proof_name(statement), "."))
    match statement.proof:
        case (Paragraph(text) | (Phrase() as text), *rest):
            return (Paragraph((name, " ", text)), *rest)
    return (Paragraph(name), *statement.proof)


class IllustratedWriter(Writer):
    def __init__(self, document: Document) -> None:
        super().__init__(document)
        self._terminal = TerminalWriter(document)

    def whole(self) -> str:
        """The document. What stands before the first chapter of a book is its preface, and precedes the contents."""
        blocks = self.document.blocks
        start = next((k for k, block in enumerate(blocks) if isinstance(block, Chapter)), 0)
        return "\n\n".join(filter(None, [self.front_matter(self.blocks(blocks[:start])), self.blocks(blocks[start:])]))

    def plain(self, text: Text) -> str:
        return self._terminal.line(text)

    def notation(self, source: str) -> str:
        return self.mathematics(parse(source))

    def figure(self, figure: Figure, place: Place | None) -> str:
        from infoproof.documents.figures import fits_page

        if not isinstance(figure.drawing, Tree) or fits_page(figure.drawing, self.lang):
            return self.picture(figure.drawing, figure.caption, place)
        outline = self.block(Listing(self._terminal.outline(figure.drawing)))
        return f"{self.anchor(place)}{self.caption(figure.caption, place)}\n\n{outline}"

    def heading_number(self, place: Place) -> str:
        return f"{place.number} " if self.numbers_headings else ""

    @abstractmethod
    def front_matter(self, preface: str) -> str: ...
    @abstractmethod
    def anchor(self, place: Place | None) -> str: ...
    @abstractmethod
    def picture(self, drawing: Drawing, caption: Text, place: Place | None) -> str: ...
