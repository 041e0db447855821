"""The formulas of a document's prose, each with what its surroundings say about it."""

import re
from bisect import bisect_right
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from itertools import groupby
from typing import NamedTuple, TypeAlias

from infoproof.readers.blocks import CLOSE, OPAQUE, OPEN, Block, Place
from infoproof.readers.chains import RELATION, Chain, split_chains, without_layout
from infoproof.readers.listings import Listing, listed_in_prose, listed_in_table
from infoproof.readers.margins import may_have_begun, read_ending
from infoproof.readers.runs import TIMES_LETTER, find_runs
from infoproof.readers.sentences import Outline, Sentence

_STATEMENT = re.compile(rf"{RELATION}|\\sim\b|[~∼]|\\(?:to|rightarrow)\b")
_WORKING = re.compile(r"log|ln|[*×·+]|\\times|\\cdot")
# "Now q is (0.6, 0.4)": a letter, a few words, and a list.
_RESTATED = re.compile(r"(?<![^\W가-힣])([b-zB-HJ-Z])(?![^\W가-힣])(?:\W*+[a-z가-힣]{2,}+|[가-힣]){1,3}\W*+$")
_LIST = re.compile(r"[(\[][\d./ ]++(?:,[\d./ ]++)++[)\]]")
_ABOUT = re.compile(r"(?<=\))( ?)(?:= ?)?~(?= ?-?\d*+\.\d)")
_ASSIGNMENT = re.compile(
    r"^[ \t>]*+(?:for ([\w, ()]+?) in |([\w, ()]++)(?:\[[^\]\n]*+\] *+)?(?:[-+*/:]?=(?!=)|<-))(.*)", re.MULTILINE
)


@dataclass
class Formula:
    """A chain as written. It is `doubtful` if it may be only part of what was meant, or stands in a code block.

    Before a `dashed` one stands a dash that may be a bullet or a minus sign. `above` is unfinished working on the line
    before, which it may go on from.
    """

    place: Place
    sides: list[str]
    relations: list[str]
    sentence: Sentence
    paragraph: int
    example: int
    doubtful: bool = False
    dashed: bool = False
    above: str = ""

    @property
    def text(self) -> str:
        pairs = zip(["", *self.relations], self.sides, strict=True)
        return " ".join(part for pair in pairs for part in pair if part).replace(OPAQUE, "…")


class Assignment(NamedTuple):
    """Code or words that give a name a value, which is not taken over."""

    name: str
    value: str


class Listed(NamedTuple):
    """A distribution in words or in a table, and a formula without sides that says where."""

    listing: Listing
    source: Formula


Finding: TypeAlias = Formula | Assignment | Listed


class _Stretch(NamedTuple):
    """A run of mathematics, with the text on either side. It is `adjacent` if no word parts it from the last one."""

    text: str
    place: Place
    sentence: Sentence
    before: str
    after: str
    adjacent: bool


def find_formulas(blocks: Iterable[Block]) -> Iterator[Finding]:
    """A formula may still grow after it is yielded, when a later line starts with its next relation."""
    prose = [block for block in blocks if block.text.strip() or block.kind == "heading"]
    finder = _Finder()
    for kind, group in groupby(zip(prose, [*prose[1:], None], strict=False), lambda pair: pair[0].kind):
        pairs = list(group)
        for block, following in pairs:
            if kind == "code":
                for looped, assigned, value in _ASSIGNMENT.findall(block.text):
                    yield from (Assignment(name, value) for name in re.findall(r"\w+", looped or assigned))
            else:
                yield from finder.read(block, following.text if following and following.kind == "paragraph" else "")
        if kind == "row":
            yield from finder.placed(listed_in_table([block.text for block, _ in pairs]), pairs[0][0])


class _Finder:
    def __init__(self) -> None:
        self._outline = Outline()
        self._last: Formula | None = None
        self._last_side = ""

    def placed(self, listings: Iterable[Listing], block: Block) -> Iterator[Listed]:
        source = self._formula(Chain(0), block.place, Sentence("", "", ""), doubtful=False)
        return (Listed(listing, source) for listing in listings)

    def read(self, block: Block, following: str) -> Iterator[Finding]:
        text = block.text
        ends, sentences = zip(*self._outline.sentences(block, following), strict=True)
        line_ends = [found.start() for found in re.finditer("\n", text)]
        yield from self.placed(listed_in_prose(text), block)
        done = 0
        has_mathematics = _STATEMENT.search(text) or _LIST.search(text)
        for start, end in find_runs(text, in_table=block.kind == "row") if has_mathematics else ():
            listed = _LIST.fullmatch(text[start:end].strip(OPEN + CLOSE))
            if listed and (named := _RESTATED.search(text, max(0, start - 40), start)):
                yield Assignment(named[1], listed[0])
            if _STATEMENT.search(text, start, end) or _WORKING.search(text, start, end):
                place, sentence = block.place.down(bisect_right(line_ends, start)), sentences[bisect_right(ends, start)]
                margins = text[max(0, start - 40) : start], text[end : end + 60]
                adjacent = not text[done:start].strip()
                yield from self._formulas(block, _Stretch(text[start:end], place, sentence, *margins, adjacent))
                done = end
        if text[done:].strip():
            self._last, self._last_side = None, ""

    def _formulas(self, block: Block, stretch: _Stretch) -> Iterator[Formula]:
        written = without_layout(_unmarked(stretch.text))
        chains = [chain for chain in split_chains(written) if any(chain.sides)]
        place, counted = stretch.place, 0
        for chain, following in zip(chains, [*chains[1:], None], strict=False):
            place, counted = place.down(written.count("\n", counted, chain.start)), chain.start
            after = stretch.after if following is None else "" if following.relations else f", {following.sides[0]}"
            chain.sides[-1], cut_short = read_ending(chain.sides[-1], after)
            formula = self._formula(chain, place, stretch.sentence, cut_short or block.kind == "verbatim")
            is_first = chain is chains[0]
            if is_first and not stretch.text.startswith(OPEN):
                formula.dashed = block.kind == "dashed item" and not stretch.before.strip()
                formula.doubtful |= may_have_begun(chain.sides[0], stretch.before)
            yield from self._follow(formula, stretch.adjacent if is_first else chain.starts_row)

    def _formula(self, chain: Chain, place: Place, sentence: Sentence, doubtful: bool) -> Formula:
        outline = self._outline
        return Formula(place, chain.sides, chain.relations, sentence, outline.paragraph, outline.example, doubtful)

    def _follow(self, formula: Formula, adjacent: bool) -> Iterator[Formula]:
        """Join a line that starts with a relation to the formula before it."""
        if (
            adjacent
            and (formula.dashed or formula.sides[0].startswith(("-", "−")))
            and _WORKING.search(self._last_side)
        ):
            formula.above = self._last_side
        if adjacent and self._last and not formula.sides[0]:
            self._last.sides += formula.sides[1:]
            self._last.relations += formula.relations
            self._last.doubtful |= formula.doubtful
        elif formula.relations or _STATEMENT.search(formula.sides[0]):
            self._last = formula
            yield formula
        else:
            self._last = None
        self._last_side = formula.sides[-1]


def _unmarked(run: str) -> str:
    """A run as mathematics alone. Outside the marks, `x` between numbers is times, and `~` after a call is about."""
    pieces = re.split(f"[{OPEN}{CLOSE}]", run)
    pieces[::2] = [_ABOUT.sub(r"\1~=", re.sub(TIMES_LETTER, " * ", piece)) for piece in pieces[::2]]
    return " ".join(pieces)
