"""The numbers of chapters, statements, equations, figures and tables. Every format shows the same ones."""

from collections import Counter
from collections.abc import Iterable, Iterator
from typing import NamedTuple

from infoproof.documents.model import Block, Chapter, Equation, Figure, Heading, Statement, Table, Text, Widget
from infoproof.terms import InputError, Phrase, phrase


class Place(NamedTuple):
    kind: str
    number: str
    anchor: str  # An identifier that is safe in every format, whatever label the author chose.

    @property
    def name(self) -> Phrase:
        return phrase(f"document.{self.kind}", number=self.number)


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
                return self._within_chapter("chapter")
            case Heading(level=1):
                self._counts["subsection"] = 0
                return self._next("section", "section")
            case Heading():
                self._counts["subsection"] += 1
                return self._within_chapter("section", self._counts["section"], self._counts["subsection"])
            case Statement() if block.number:
                return self._next(f"own-{block.kind}", "own")._replace(kind=block.kind, number=block.number)
            case Statement():
                return self._next(block.kind, "statement")
            case Equation() if block.numbered or block.label:
                return self._next("equation", "equation")
            case Widget() if block.caption or block.label:
                return self._next("widget", "widget")
            case Figure() if block.caption or block.label:
                return self._next("figure", "figure")
            case Table() if block.caption or block.label:
                return self._next("table", "table")
        return None

    def _next(self, kind: str, counter: str) -> Place:
        self._counts[counter] += 1
        return self._within_chapter(kind, self._counts[counter])

    def _within_chapter(self, kind: str, *counts: int) -> Place:
        parts = [str(count) for count in ((self._chapters, *counts) if self._chapters else counts)]
        return Place(kind, ".".join(parts), "-".join([kind, *parts]))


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


def contents(blocks: Iterable[Block]) -> Iterator[tuple[Text, Place]]:
    for block, place in places(blocks):
        if isinstance(block, Chapter):
            yield block.title, place
        elif isinstance(block, Heading) and block.level == 1:
            yield block.text, place


def labelled_places(blocks: Iterable[Block]) -> dict[str, Place]:
    found: dict[str, Place] = {}
    for block, place in places(blocks):
        if label := getattr(block, "label", None):
            if label in found:
                raise InputError(f"the label {label!r} is used twice")
            found[label] = place
    return found
