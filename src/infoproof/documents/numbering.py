"""The numbers of chapters, statements, equations, figures and tables. Every format shows the same ones."""

from collections import Counter
from collections.abc import Iterable, Iterator
from typing import NamedTuple

from infoproof.documents.model import Block, Chapter, Equation, Figure, Heading, Statement, Table, Widget
from infoproof.terms import InputError, Phrase, phrase


class Place(NamedTuple):
    kind: str
    number: str

    @property
    def name(self) -> Phrase:
        return phrase(f"document.{self.kind}", number=self.number)

    @property
    def anchor(self) -> str:
        """An identifier that is safe in every format, whatever label the author chose."""
        return f"{self.kind}-{self.number.replace('.', '-')}"


class Numbering:
    """Gives each block its place, when shown the blocks in reading order."""

    def __init__(self) -> None:
        self._chapters = 0
        self._counts: Counter[str] = Counter()

    def place(self, block: Block) -> Place | None:
        match block:
            case Chapter():
                self._chapters += 1
                self._counts.clear()
                return Place("chapter", str(self._chapters))
            case Heading(level=1):
                self._counts["subsection"] = 0
                return self._next("section", "section")
            case Heading():
                self._counts["subsection"] += 1
                return self._within_chapter("section", self._counts["section"], self._counts["subsection"])
            case Statement():
                return self._next(block.kind, "statement")
            case Equation() if block.numbered or block.label:
                return self._next("equation", "equation")
            case Figure() if block.caption or block.label:
                return self._next("figure", "figure")
            case Table() | Widget() if block.caption or block.label:
                return self._next("table", "table")
        return None

    def _next(self, kind: str, counter: str) -> Place:
        self._counts[counter] += 1
        return self._within_chapter(kind, self._counts[counter])

    def _within_chapter(self, kind: str, *counts: int) -> Place:
        return Place(kind, ".".join(map(str, (self._chapters, *counts) if self._chapters else counts)))


def walk_blocks(blocks: Iterable[Block]) -> Iterator[Block]:
    for block in blocks:
        yield block
        if isinstance(block, Chapter):
            yield from walk_blocks(block.blocks)
        elif isinstance(block, Statement):
            yield from walk_blocks((*block.body, *block.proof))


def places(blocks: Iterable[Block]) -> list[tuple[Block, Place]]:
    numbering = Numbering()
    return [(block, place) for block in walk_blocks(blocks) if (place := numbering.place(block))]


def labelled_places(blocks: Iterable[Block]) -> dict[str, Place]:
    found: dict[str, Place] = {}
    for block, place in places(blocks):
        if label := getattr(block, "label", None):
            if label in found:
                raise InputError(f"the label {label!r} is used twice")
            found[label] = place
    return found
