"""The blocks of plain text, judged by the look of its lines."""

import re
from collections.abc import Iterator

from infoproof.readers.blocks import CLOSE, OPEN, Block, BlockKind, Place
from infoproof.readers.macros import Macros
from infoproof.readers.markup import marked, unquoted

_CODE = re.compile(
    r"""\s*+(?:>>>|In\ \[|(?:import|def|return|assert)\ [\w(]|from\ \S++\ import\b|print\(|(?:for|while|if)\ .*\w\(.*:$)
    | \s*+[\w, \[\]]++[-+*/]?=.*\b[a-z]\w*+\.(?!log|exp|sqrt)[a-z]\w++\(""",
    re.VERBOSE,
)
_BULLET = re.compile(r"\s*+(?:[-*•▪◦●○■□▶※]|\d{1,2}[.)])\s")
_RULE = re.compile(r"\s*+([-=_*~─━])\1{2,}+\s*+$")
_HEADING = re.compile(r"#++ |[^a-z=]*[A-Z]{3}[^a-z=]*+$|\d+(?:\.\d+)*+\.? [^\W\d][^=.]{0,60}$")
_TITLE = re.compile(r"[^\W\d_][^=≈<>≤≥.!?]{0,60}$")
_OPEN_FORMULA = re.compile(r"=(?!\s*+-?[\d.]++\s*+\w*+[.,;]?\s*+$)[^=]*[\d)]\s*+$")


def plain_blocks(source: str, macros: Macros) -> Iterator[Block]:
    lines = marked(unquoted(source), macros).split("\n")
    kind: BlockKind = "paragraph"
    first, depth = 0, 0
    for number, line in enumerate(lines):
        if not depth and (new := _start(lines, number, kind)):
            yield _block(kind, lines[first:number], first)
            kind, first = new, number
        depth += line.count(OPEN) - line.count(CLOSE)
    yield _block(kind, lines[first:], first)


def _start(lines: list[str], number: int, current: BlockKind) -> BlockKind | None:
    """The kind of the block that a line starts, if it starts one."""
    line, previous = lines[number], lines[number - 1] if number else ""
    after_gap = not previous.strip()
    if not line.strip() or (current == "heading" and _RULE.match(line)):
        return None
    if _CODE.match(line) or (current == "code" and not after_gap and line.lstrip().startswith("#")):
        return "code"
    underlined = number + 1 < len(lines) and _RULE.match(lines[number + 1]) and "=" not in line
    if _RULE.match(line) or (after_gap and (underlined or _HEADING.match(line))):
        return "heading"
    if _BULLET.match(line) and not (current == "paragraph" and _OPEN_FORMULA.search(previous[-200:])):
        return "dashed item" if line.lstrip().startswith("-") else "item"
    if line.count(" | ") > 1 or line.lstrip().startswith("| "):
        return "row"
    if after_gap and _TITLE.match(line) and OPEN not in line and not line.rstrip().endswith((",", ":")):
        return "title"
    return "paragraph" if after_gap or current in ("heading", "title", "code", "row") else None


def _block(kind: BlockKind, lines: list[str], first: int) -> Block:
    text = "\n".join(lines)
    bullet = _BULLET.match(text) if kind in ("item", "dashed item") else None
    return Block(kind, text[bullet.end() :] if bullet else text, Place(first + 1))
