"""What all writers share: the walk over a document, its numbers and its translation."""

from abc import ABC, abstractmethod
from collections.abc import Iterable
from typing import cast

from infoproof.documents.model import (
    Block,
    Cell,
    Chapter,
    Code,
    Document,
    Emphasis,
    Equation,
    Fields,
    Figure,
    Heading,
    Items,
    Listing,
    Mark,
    Notation,
    Paragraph,
    Reference,
    Statement,
    Strong,
    Table,
    Text,
    Widget,
)
from infoproof.documents.numbering import Numbering, Place, labelled_places
from infoproof.documents.texts import read_language, translate
from infoproof.terms import Chain, Given, InputError, Phrase, Term, phrase

# Control characters mean nothing on a page, and could steer a terminal.
CONTROLS = dict.fromkeys((*range(0x20), *range(0x7F, 0xA0), 0x2028, 0x2029), " ")


class Writer(ABC):
    """A subclass says how each kind of text and block looks in its format. One writer writes one document."""

    def __init__(self, document: Document) -> None:
        self.document, self.lang = document, read_language(document.lang)
        self.is_book = any(isinstance(block, Chapter) for block in document.blocks)
        self._labels = labelled_places(document.blocks)
        self._numbering = Numbering()
        self.numbers_headings = self.is_book or any(place.kind == "section" for place in self._labels.values())

    def text(self, text: Text) -> str:
        match text:
            case str():
                return self.literal(text.translate(CONTROLS))
            case Phrase():
                return self.text(translate(text, self.lang))
            case Emphasis():
                return self.emphasis(self.text(text.text))
            case Strong():
                return self.strong(self.text(text.text))
            case Code():
                return self.code(text.text.translate(CONTROLS))
            case Notation():
                return self.notation(text.source)
            case Reference():
                return self._reference(text)
            case Mark():
                return self.mark(text.verdict, self.text(phrase(f"document.mark_{text.verdict}")))
            case tuple():
                return "".join(map(self.text, cast(tuple[Text, ...], text)))
        return self.mathematics(text)

    def blocks(self, blocks: Iterable[Block]) -> str:
        return "\n\n".join(filter(None, map(self.block, blocks)))

    def block(self, block: Block) -> str:
        place = self._numbering.place(block)
        match block:
            case Chapter() if place:
                return self.chapter(block, place)
            case Heading() if place:
                return self.heading(block, place)
            case Statement() if place:
                return self.statement(block, place)
            case Paragraph():
                return self.paragraph(block.text)
            case Phrase():
                return self.paragraph(block)
            case Equation():
                return self.equation(block.formula, place)
            case Chain():
                return self.equation(block, None)
            case Table():
                return self.table(block, place)
            case Figure():
                return self.figure(block, place)
            case Widget():
                return self.widget(block, place)
            case Items():
                return self.items(block) if block.items else ""
            case Fields():
                return self.fields(block) if block.pairs else ""
            case Listing():
                lines = (line.expandtabs().translate(CONTROLS) for line in block.text.splitlines())
                return self.listing("\n".join(lines), block.language)
            case Cell():
                return self.cell(block.code)
        raise TypeError(f"{type(block).__name__} is not a block")

    def _reference(self, reference: Reference) -> str:
        if place := self._labels.get(reference.label):
            return self.link(self.text(place.name), place.anchor)
        if reference.otherwise is None:
            raise InputError(f"nothing has the label {reference.label!r}")
        return self.text(reference.otherwise)

    def is_labelled(self, place: Place) -> bool:
        return place in self._labels.values()

    def statement_name(self, statement: Statement, place: Place) -> str:
        return self.text((Strong(place.name), (" (", statement.title, ")") if statement.title else ""))

    def standing(self, statement: Statement) -> str:
        return self.text(phrase(f"document.standing_{statement.standing}")) if statement.standing else ""

    def caption(self, caption: Text, place: Place | None) -> str:
        return self.text((Strong((place.name, ".")), " ", caption)) if place else ""

    def widget(self, widget: Widget, place: Place | None) -> str:
        from infoproof.documents.widget import preset_table

        return self.table(preset_table(widget), place)

    def cell(self, code: str) -> str:
        return ""

    def paragraph(self, text: Text) -> str:
        return self.text(text)

    @abstractmethod
    def literal(self, text: str) -> str: ...
    @abstractmethod
    def mathematics(self, formula: Term | Given) -> str: ...
    @abstractmethod
    def notation(self, source: str) -> str: ...
    @abstractmethod
    def emphasis(self, written: str) -> str: ...
    @abstractmethod
    def strong(self, written: str) -> str: ...
    @abstractmethod
    def code(self, text: str) -> str: ...
    @abstractmethod
    def link(self, written: str, anchor: str) -> str: ...
    @abstractmethod
    def mark(self, verdict: str, written: str) -> str: ...
    @abstractmethod
    def chapter(self, chapter: Chapter, place: Place) -> str: ...
    @abstractmethod
    def heading(self, heading: Heading, place: Place) -> str: ...
    @abstractmethod
    def statement(self, statement: Statement, place: Place) -> str: ...
    @abstractmethod
    def equation(self, formula: Term | Given | Chain, place: Place | None) -> str: ...
    @abstractmethod
    def table(self, table: Table, place: Place | None) -> str: ...
    @abstractmethod
    def figure(self, figure: Figure, place: Place | None) -> str: ...
    @abstractmethod
    def items(self, items: Items) -> str: ...
    @abstractmethod
    def fields(self, fields: Fields) -> str: ...
    @abstractmethod
    def listing(self, text: str, language: str) -> str: ...


def proof_name(statement: Statement) -> Phrase:
    return phrase("document.solution" if statement.kind == "problem" else "document.proof")


def alignments(table: Table) -> str:
    """One of l, c, r for every column."""
    columns = max(map(len, (table.header, *table.rows, *table.footer)))
    return table.align[:columns].ljust(columns, "l")


def filled(row: tuple[Text, ...], columns: int) -> tuple[Text, ...]:
    return (*row, *[""] * (columns - len(row)))
