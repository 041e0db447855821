"""The blocks of a Markdown document."""

import re
from collections.abc import Iterator
from functools import cache
from itertools import pairwise

from markdown_it import MarkdownIt
from markdown_it.token import Token
from mdit_py_plugins.front_matter import front_matter_plugin

from infoproof.readers.blocks import CLOSE, OPEN, Block, BlockKind, Place
from infoproof.readers.macros import Macros
from infoproof.readers.markup import marked, unquoted

_STARTS: dict[str, BlockKind] = {
    "heading_open": "heading", "hr": "heading", "paragraph_open": "paragraph", "html_block": "paragraph",
    "list_item_open": "item", "tr_open": "row", "code_block": "verbatim", "fence": "paragraph",
}  # fmt: skip
_FENCES: dict[str, BlockKind] = {
    "claims": "sheet",
    **dict.fromkeys(("math", "latex", "tex", "katex"), "paragraph"),
    **dict.fromkeys(("", "text", "txt", "plain", "plaintext"), "verbatim"),
}
_MARKER = re.compile(r"\A\s*+(?:#++|[-*+]|\d++[.)])\s(?:\[[ xX]\])?")


@cache
def _parser() -> MarkdownIt:
    return MarkdownIt("commonmark").enable("table").disable("inline").use(front_matter_plugin)


def markdown_blocks(source: str, macros: Macros, cell: int | None = None) -> Iterator[Block]:
    lines = unquoted(source).split("\n")
    starts: dict[int, BlockKind] = {0: "paragraph"}
    fenced: dict[int, Block] = {}
    for token in _parser().parse(source):
        if token.map and token.type in ("fence", "front_matter"):
            first, end = token.map
            lines[first:end] = [""] * len(lines[first:end])
            if token.type == "fence":
                fenced[first] = _fenced(token, Place(first + 2, cell), macros)
        if token.map and token.type in _STARTS and starts.get(token.map[0], "paragraph") == "paragraph":
            starts[token.map[0]] = _STARTS[token.type]
    lines = marked("\n".join(lines), macros).split("\n")
    inside = _lines_inside_mathematics(lines)
    edges = sorted(line for line in starts if line not in inside)
    for first, end in pairwise([*edges, len(lines)]):
        yield _block(starts[first], "\n".join(lines[first:end]), Place(first + 1, cell))
        if first in fenced:
            yield fenced[first]


def _fenced(token: Token, place: Place, macros: Macros) -> Block:
    language = token.info.lower().strip("{}. ").partition(" ")[0]
    kind = _FENCES.get(language, "code")
    if kind == "verbatim" and re.search(r"^(?:>>>|\$|import|def) ", token.content, re.MULTILINE):
        kind = "code"
    if kind != "paragraph":
        return Block(kind, token.content, place)
    text = marked(token.content, macros)
    return Block(kind, text if OPEN in text else OPEN + macros.expand(token.content) + CLOSE, place)


def _lines_inside_mathematics(lines: list[str]) -> set[int]:
    """A row of a formula that starts with `-` or `=` looks like the start of a block, but is none."""
    inside, depth = set(), 0
    for number, line in enumerate(lines):
        if depth:
            inside.add(number)
        depth += line.count(OPEN) - line.count(CLOSE)
    return inside


def _block(kind: BlockKind, text: str, place: Place) -> Block:
    if kind == "row":
        # In a table `\|` is how one bar is written, in mathematics too.
        text = text.replace("\\|", "|")
    elif kind == "verbatim" and OPEN in text:
        kind = "paragraph"
    elif kind in ("heading", "item"):
        kind = "dashed item" if kind == "item" and text.lstrip().startswith("-") else kind
        text = _MARKER.sub("", text)
    return Block(kind, text, place)
