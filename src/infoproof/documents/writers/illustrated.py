"""What the writers of files share: typeset notation, anchors and pictures."""

from abc import abstractmethod
from pathlib import Path

from infoproof.documents.model import Document, Drawing, Figure, Listing, Text, Tree
from infoproof.documents.numbering import Place
from infoproof.documents.writers.base import Writer
from infoproof.documents.writers.terminal import TerminalWriter
from infoproof.notation import parse

LATEX_RELATIONS = {"=": "=", "~=": r"\approx", "!=": r"\ne", "<": "<", "<=": r"\le", ">": ">", ">=": r"\ge"}


def asset(name: str) -> str:
    return (Path(__file__).with_name("assets") / name).read_text(encoding="utf-8")


class IllustratedWriter(Writer):
    def __init__(self, document: Document) -> None:
        super().__init__(document)
        self._terminal = TerminalWriter(document)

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
    def anchor(self, place: Place | None) -> str: ...
    @abstractmethod
    def picture(self, drawing: Drawing, caption: Text, place: Place | None) -> str: ...
