"""The formulas of a document's prose, each with what its surroundings say about it."""

import re
from bisect import bisect_right
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from functools import cached_property

from infoproof.readers.blocks import CLOSE, OPAQUE, OPEN, Block, Place
from infoproof.readers.chains import RELATION, UNIT, Chain, split_chains, without_layout
from infoproof.readers.cues import NO_CUE, Cue, cues_in
from infoproof.readers.runs import Run, find_runs

_SENTENCE_END = re.compile(
    rf"{OPEN}[^{CLOSE}]*+(?<![.?]){CLOSE}|\b(?:e\.g|i\.e|i\.i\.d|cf|vs|Eq)\.|(?P<end>(?:[.!?。]|{CLOSE})(?=\s))"
    rf"|{OPEN}[^{CLOSE}]*+"
)
_NEW_EXAMPLE = re.compile(
    r"\W*+(?:(?:problem|example|exercise|question|task|q)\.?\s*+\d|(?:연습)?(?:문제|예제)\s*+\d)", re.I
)
_STATEMENT = re.compile(rf"{RELATION}|\\sim\b|[~∼]|\\(?:to|rightarrow)\b")
_ANSWER = r"[-−]?[\d.]++…?%?"
_WORKING = re.compile(r"\d.*(?:log|ln|[*×·+]|\\times|\\cdot)")
_WORDED = re.compile(
    rf"({_ANSWER})[ ~]*+[(\[]?(?:\\(?:text\w*+|mathrm|mbox) ?\{{[ ~(\[]*+([^{{}}]*+)\}}|({UNIT}))[)\]]?"
)
_UNIT_AFTER = re.compile(rf" ?(?:\(|in )?({UNIT})")
# After a number these may change what it means: `1 KB`, `2만`, `1 in 4`, `3개 + 4개`, `0.5, 0.3, 0.2`.
_MAY_GO_ON = re.compile(
    r"\s*+(?:%|percent|per ?cent|thousand|[mb]illion|dozen|[kmgt]i?(?:b|bits?|bps|bytes?)?\b|bytes?|db\b|ms\b|out of"
    r"|(?:in|to) \d|and a half|[만억천조](?![이큼약])|[만억천]이|퍼센트|프로|[가-힣]{0,2}바이트|분의|,\s*+[-−]?[\d./]++\s*+(?:[,.]\s|$)"
    r"|[^\W\d_]++ ?[+×*/÷]\s*+\d|[가-힣]++ [-−] \d)",
    re.IGNORECASE,
)
_MAY_HAVE_BEGUN = re.compile(r"(?:(?:half|root|log|%|\d) of|twice|base|[\d)]의|분의|배의) *+$|[\d)]  $")
_ASSIGNMENT = re.compile(
    r"^[ \t>]*+(?:for )?([\w, ()]++)(?:\[[^\]\n]*+\] *+)?(?:[-+*/:]?=(?!=)|<-|(?<= )in )(.*)", re.M
)


class Sentence:
    """Its words are searched only if a formula in it fails. A `lead` introduces its list, table or display."""

    def __init__(self, text: str, lead: str = "", heading: str = "") -> None:
        self.text, self._lead, self._heading = text, lead, heading

    @cached_property
    def cues(self) -> Cue:
        own, lead = cues_in(self.text), cues_in(self._lead)
        return own | (lead & ~(Cue.CONDITION | Cue.SPECIAL) if Cue.ALWAYS in own else lead)

    @cached_property
    def heading_cues(self) -> Cue:
        return cues_in(self._heading) if self._heading else NO_CUE


@dataclass
class Formula:
    """A chain as written. It is `doubtful` if it may be only part of what was meant, or stands in a code block.

    Before a `dashed` one stands a dash that may be a bullet or a minus sign.
    """

    place: Place
    sides: list[str]
    relations: list[str]
    sentence: Sentence
    paragraph: int
    example: int
    doubtful: bool = False
    dashed: bool = False

    @property
    def text(self) -> str:
        pairs = zip(["", *self.relations], self.sides, strict=True)
        return " ".join(part for pair in pairs for part in pair if part).replace(OPAQUE, "…")


@dataclass
class Assignment:
    """A line of code that gives a name a value, which is not read."""

    name: str
    value: str


def find_formulas(blocks: Iterable[Block]) -> Iterator[Formula | Assignment]:
    prose = [block for block in blocks if block.text.strip() or block.kind == "heading"]
    finder = _Finder()
    for block, following in zip(prose, [*prose[1:], None], strict=False):
        if block.kind == "code":
            for targets, value in _ASSIGNMENT.findall(block.text):
                yield from (Assignment(name, value) for name in re.findall(r"\w+", targets))
        else:
            yield from finder.read(block, following.text if following and following.kind == "paragraph" else "")


class _Finder:
    def __init__(self) -> None:
        self._heading = self._title = self._lead = self._columns = self._last_sentence = ""
        self._paragraph = self._example = 0
        self._previous_kind = ""
        self._last: Formula | None = None

    def read(self, block: Block, following: str) -> Iterator[Formula]:
        text = block.text.replace("\t", "  ")
        self._enter(block)
        ends = [found.end() for found in _SENTENCE_END.finditer(text) if found["end"] and block.kind != "row"]
        sentences = self._sentences(text, ends, following)
        line_ends = [found.start() for found in re.finditer("\n", text)]
        done = 0
        for run in find_runs(text, in_table=block.kind == "row") if _STATEMENT.search(text) else ():
            if _STATEMENT.search(text, *run):
                adjacent = not text[done : run.start].strip()
                place = block.place.down(bisect_right(line_ends, run.start))
                yield from self._formulas(block, text, run, place, sentences[bisect_right(ends, run.start)], adjacent)
                done = run.end
        if text[done:].strip():
            self._last = None

    def _enter(self, block: Block) -> None:
        """Note what a block is under: its heading, and the sentence or the table header that leads to it."""
        self._paragraph += 1
        if block.kind == "heading" or _NEW_EXAMPLE.match(block.text):
            self._example += 1
        if block.kind == "heading":
            self._heading, self._title = block.text, ""
        elif block.kind == "title":
            self._title = block.text
        if block.kind != "row":
            self._columns = ""
        elif self._previous_kind != "row":
            self._columns = block.text
        is_part = block.kind in ("item", "dashed item", "row", "verbatim") or block.text.lstrip().startswith(OPEN)
        introduces = not self._last_sentence.rstrip(f" \n{CLOSE}$").endswith((".", "!"))
        if self._previous_kind == "paragraph" and introduces:
            self._lead = (self._lead if is_part and self._last_sentence.lstrip().startswith(OPEN) else "")[-500:]
            self._lead += " " + self._last_sentence
        elif not is_part or self._previous_kind in ("paragraph", "heading", "title"):
            self._lead = ""
        self._previous_kind = block.kind

    def _sentences(self, text: str, ends: list[int], following: str) -> list[Sentence]:
        parts = [text[start:end] for start, end in zip([0, *ends], [*ends, len(text)], strict=True)]
        last = next((place for place in reversed(range(len(parts))) if parts[place].strip()), 0)
        self._last_sentence = parts[last][-500:]
        if parts[last].rstrip(" \n,").endswith(CLOSE) and re.match(
            r"\s*+[a-z(]|\s*+(?:단|여기서|이때|일 때)", following
        ):
            parts[last] += " " + re.split(r"\.\s", following[:300])[0]
        heading = f"{self._heading} {self._title}".strip()
        return [Sentence(part, f"{'' if k else self._lead} {self._columns}", heading) for k, part in enumerate(parts)]

    def _formulas(
        self, block: Block, text: str, run: Run, place: Place, sentence: Sentence, adjacent: bool
    ) -> Iterator[Formula]:
        written = without_layout(_unmarked(text[run.start : run.end]))
        chains = [chain for chain in split_chains(written) if any(chain.sides)]
        before, after = text[max(0, run.start - 40) : run.start], text[run.end : run.end + 60]
        counted = 0
        for chain, following in zip(chains, [*chains[1:], None], strict=False):
            place, counted = place.down(written.count("\n", counted, chain.start)), chain.start
            if not chain.relations and not _STATEMENT.search(chain.sides[0]):
                continue
            cut_short = _read_ending(chain, after if following is None else _as_ending(following))
            is_first = chain is chains[0]
            if is_first and adjacent and self._last and not chain.sides[0]:
                self._last.sides += chain.sides[1:]
                self._last.relations += chain.relations
                self._last.doubtful |= cut_short
                continue
            formula = Formula(place, chain.sides, chain.relations, sentence, self._paragraph, self._example)
            if is_first and text[run.start] != OPEN:
                formula.dashed = block.kind == "dashed item" and not before.strip()
                cut_short |= _is_cut_off(chain.sides[0], before)
            follows = adjacent if is_first else "\\\\" in written[max(0, chain.start - 20) : chain.start]
            formula.doubtful = cut_short or block.kind == "verbatim" or (follows and self._may_continue(formula))
            self._last = formula
            yield formula

    def _may_continue(self, formula: Formula) -> bool:
        """A line that starts with a minus sign may go on from a formula that has no answer yet."""
        signed = formula.dashed or formula.sides[0].startswith(("-", "−"))
        return signed and self._last is not None and bool(_WORKING.search(self._last.sides[-1]))


def _unmarked(run: str) -> str:
    """A run as mathematics alone. Outside the marks, an `x` between numbers is a times sign."""
    pieces = re.split(f"[{OPEN}{CLOSE}]", run)
    pieces[::2] = [re.sub(r"(?<=[\d)]) ?[xX](?= ?[\d(.]| (?:log|ln))", " * ", piece) for piece in pieces[::2]]
    return " ".join(pieces)


def _as_ending(following: Chain) -> str:
    return "" if following.relations else f", {following.sides[0]}"


def _read_ending(chain: Chain, after: str) -> bool:
    """Keep the unit after a chain's answer and drop other words. True if what follows may belong to the answer."""
    if worded := _WORDED.fullmatch(chain.sides[-1]):
        chain.sides[-1], after = worded[1], worded[2] or worded[3] or ""
    if (unit := _UNIT_AFTER.match(after)) and not re.search(UNIT, chain.sides[-1]):
        chain.sides[-1] += f" {unit[1]}"
    return bool(_MAY_GO_ON.match(after))


def _is_cut_off(side: str, before: str) -> bool:
    """Whether the words before unmarked mathematics may be part of its side, as in "the entropy of 9/14 = 0.94"."""
    if re.fullmatch(r"[\d./ ]++", side) and re.search(r"\b(?:of|for|at) *+$", before):
        return True
    return bool(_MAY_HAVE_BEGUN.search(before) or (re.match(r"[-−–] ", side) and re.search(r"[)\]] *+$", before)))
