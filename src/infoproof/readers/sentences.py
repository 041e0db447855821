"""The sentence that a formula stands in, with the words that lead to it and the heading above it."""

import re
from collections.abc import Iterator
from functools import cached_property
from itertools import pairwise

from infoproof.readers.blocks import CLOSE, OPEN, Block
from infoproof.readers.chains import RELATION
from infoproof.readers.cues import Cue, cues_in, is_assumption, offers_choices

_REACH = 500
_END = re.compile(
    rf"{OPEN}[^{CLOSE}]*+(?:(?<![.?]){CLOSE})?|\b(?:e\.g|i\.e|i\.i\.d|cf|vs|Eq)\.|(?P<end>[.!?。{CLOSE}](?=\s))"
    # In a column of formulas, one a line, each line stands for itself.
    rf"|(?P<line>(?<![-+=,])(?<!\ (?:if|or))(?<!\ (?:and|for))(?<!\ (?:when|with|then))\n)"
    rf"(?=[ \t]*+(?:{OPEN}|[-−]?[\d(]|[-−]?\w{{1,4}}+ ?[(=\d_])[^\n]{{0,200}}?(?:{RELATION}))"
)
_NEW_EXAMPLE = re.compile(
    r"\W*+(?:(?:problem|example|exercise|question|task|q)\.?\s*+\d|(?:연습)?(?:문제|예제)\s*+\d)", re.IGNORECASE
)
_CONCLUDES = re.compile(
    r"\W*+(?:(?:Then|Hence|Thus|Therefore|So|In th(?:is|at) case)\b|그러면|그럼|이때|따라서|그래서)"
)
_GOES_ON = re.compile(r"\s*+(?:[a-z]{2}|\(|단[, ]|여기서|일 때)")
_OPTION = re.compile(rf"\s*+(?:\(?(?:[a-hA-H]|[ivx]++|[ㄱ-ㅁ])[.)]|\(\d\)|[①-⓿㉠-㉻]|{OPEN})")
_ANSWER = re.compile(r"\W*+(?:answer|solution|정답|답|풀이|해설)", re.IGNORECASE)
_PARTS = ("item", "dashed item", "row", "verbatim")


class Sentence:
    """Its words are searched only if a formula in it fails."""

    def __init__(self, text: str, lead: str, heading: str) -> None:
        self._text, self._lead, self._heading = text, lead, heading

    @cached_property
    def cues(self) -> Cue:
        own, lead = cues_in(self._text), cues_in(self._lead)
        return own | (lead & ~(Cue.CONDITION | Cue.SPECIAL | Cue.SOMETIMES) if Cue.ALWAYS in own else lead)

    @cached_property
    def heading_cues(self) -> Cue:
        """Those of the heading, and of what its section has assumed so far."""
        return cues_in(self._heading)


class Outline:
    """Follows a document block by block, counting its paragraphs and its worked examples."""

    def __init__(self) -> None:
        self.paragraph = self.example = 0
        self._heading = self._title = self._assumed = self._columns = self._lead = self._previous = ""
        self._previous_kind = self._question = ""

    def sentences(self, block: Block, following: str) -> Iterator[tuple[int, Sentence]]:
        """Each sentence of the next block, with the offset of its end. `following` is the paragraph after it."""
        self._enter(block)
        text, lead = block.text, self._lead
        found = () if block.kind == "row" else _END.finditer(text)
        ends = [end for end in found if end.lastgroup and text[end.end() : end.end() + 50].strip()]
        for start, end in pairwise([0, *(end.end() for end in ends), len(text)]):
            words = text[start:end]
            if end == len(text) and words.rstrip(" \n,").endswith(CLOSE) and _GOES_ON.match(following):
                words += " " + following[:_REACH].partition(". ")[0]
            lead = f"{lead} {self._previous}"[-_REACH:] if _CONCLUDES.match(words) else lead
            self._question = "" if _ANSWER.match(words) else self._question
            above = f"{self._heading} {self._title} {self._assumed}"
            yield end, Sentence(words, f"{self._question} {lead} {self._columns}", above)
            self._question = words[:_REACH] if offers_choices(words) else self._question
            self._assumed = words[:_REACH] if is_assumption(words) else self._assumed
            self._previous = f"{lead} {words}"[-_REACH:]
            if not text.startswith("\n", end - 1):
                lead = ""
            elif not re.search(RELATION, words) or words.rstrip().endswith(":"):
                lead = self._previous

    def _enter(self, block: Block) -> None:
        is_display = block.text.lstrip().startswith(OPEN) and block.text.rstrip(" \n.,").endswith(CLOSE)
        unfinished = self._previous_kind == "paragraph" and not self._previous.rstrip(f" \n{CLOSE}").endswith(
            (".", "!")
        )
        if unfinished and (is_display or block.kind in _PARTS or _GOES_ON.match(block.text)):
            self._lead = self._previous
        elif self._previous_kind not in _PARTS or not (is_display or block.kind in _PARTS):
            self._lead = ""
        if not _OPTION.match(block.text):
            self._question = ""
        self.paragraph += not (unfinished and is_display and not self._previous.rstrip().endswith(CLOSE))
        if block.kind == "heading" or _NEW_EXAMPLE.match(block.text):
            self.example += 1
            self._assumed = ""
        if block.kind == "heading":
            self._heading, self._title = block.text[:_REACH], ""
        elif block.kind == "title":
            self._title = block.text[:_REACH]
        if block.kind != "row" or self._previous_kind != "row":
            self._columns = block.text[:_REACH] if block.kind == "row" and "=" not in block.text else ""
        self._previous_kind = block.kind
