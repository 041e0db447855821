"""What every document reader gives: its paragraphs, headings, rows and code, with the mathematics marked."""

import re
from typing import Literal, NamedTuple, TypeAlias

# Private-use characters, which are removed from the source first. Mathematics stands between the first two, and the
# third stands for an operand that must not be read, such as inline code.
OPEN, CLOSE, OPAQUE = "\ue000", "\ue001", "\ue002"

# A `title` is a heading that starts no new worked example. `verbatim` is code in no language, which may well be
# working. A `sheet` goes on from the sheets before it in its file, and a `lone sheet` does not. `unfollowed` is a
# command that includes a file that was not found.
BlockKind: TypeAlias = Literal[
    "heading", "title", "paragraph", "item", "dashed item", "row", "code", "verbatim", "sheet", "lone sheet",
    "unfollowed",
]  # fmt: skip


class Place(NamedTuple):
    """A line, from 1. In a notebook it lies within a cell, from 1."""

    line: int
    cell: int | None = None

    def down(self, lines: int) -> "Place":
        return Place(self.line + lines, self.cell)


class Block(NamedTuple):
    """`text` has as many lines as it had in the source."""

    kind: BlockKind
    text: str
    place: Place


def tidied(source: str) -> str:
    """Text with one kind of line end and of space, and without the marks that readers use."""
    unix = source.replace("\r\n", "\n").replace("\r", "\n")
    spaced = re.sub(r"[^\S\n ]", " ", unix.replace("\t", "    "))
    return re.sub(f"[{OPEN}-{OPAQUE}\u200b\u2060\ufeff\u00ad]|\x1b\\[[0-9;]*+m", "", spaced)


def line_ends(text: str) -> str:
    """What is left of a text that is dropped, so that the lines after it keep their numbers."""
    return "\n" * text.count("\n")
