"""Words as strings of digits: their spelling, whether they can be told apart, and reading them back."""

import re
from bisect import bisect_right
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from heapq import heapify, heappop, heappush
from itertools import pairwise
from string import ascii_lowercase, digits

from infoproof.terms import InputError

# For each outcome its word, or None if it has none.
Words = Sequence[str | None]

MAX_SEARCH_DIGITS = 200_000_000

_DIGITS = digits + ascii_lowercase
_DIGIT = re.compile(r"\[\d+\]|.", re.DOTALL)


def spell(value: int, length: int, arity: int) -> str:
    """A number as a word of this length. Digits run 0-9 and a-z; a larger alphabet writes them `[0]`, `[1]`, ...."""
    if arity == 2:
        return f"{value:0{length}b}" if length else ""
    spelled = []
    for _ in range(length):
        value, digit = divmod(value, arity)
        spelled.append(_DIGITS[digit] if arity <= len(_DIGITS) else f"[{digit}]")
    return "".join(reversed(spelled))


def digits_of(word: str) -> Sequence[str]:
    return _DIGIT.findall(word) if "[" in word else word


def canonical_words(lengths: Sequence[int | None], arity: int) -> Words:
    """The prefix code of these lengths that counts upwards, shorter words first and then in the outcomes' order."""
    words: list[str | None] = [None] * len(lengths)
    value = previous = 0
    for length, outcome in sorted((length, k) for k, length in enumerate(lengths) if length is not None):
        value *= arity ** (length - previous)
        words[outcome] = spell(value, length, arity)
        value, previous = value + 1, length
    return words


def _sorted(words: Words) -> list[tuple[str, int]]:
    return sorted((word, outcome) for outcome, word in enumerate(words) if word is not None)


def prefix_pair(words: Words) -> tuple[int, int] | None:
    """Two outcomes such that the first one's word begins the second one's, unless the code is prefix-free."""
    neighbours = pairwise(_sorted(words))
    return next(((first, second) for (short, first), (long, second) in neighbours if long.startswith(short)), None)


@dataclass(frozen=True, slots=True)
class Ambiguity:
    """A string, and two different lists of outcomes that both encode to it."""

    text: str
    readings: tuple[tuple[int, ...], tuple[int, ...]]


def find_ambiguity(words: Words) -> Ambiguity | None:
    """A shortest ambiguous string, unless the code is uniquely decodable. This is Sardinas and Patterson's test.

    Two readings start with different words. The one that is ahead leaves a dangling suffix, which the other's next
    word must match. The code is ambiguous exactly if the suffix can become empty.
    """
    index = _Index(words)
    if "" in index.outcomes and len(index.ordered) > 1:
        empty, other = index.ordered[0][1], index.ordered[1][1]
        return Ambiguity(words[other] or "", ((other,), (empty, other)))
    # Each entry holds the length of the longer reading, the dangling suffix, and the readings ahead and behind.
    queue: list[tuple[int, str, tuple[int, ...], tuple[int, ...]]] = [
        (len(word), word[len(start) :], (outcome,), (other,))
        for word, outcome in index.ordered
        for start, other in index.starting(word)
        if other != outcome
    ]
    heapify(queue)
    seen, budget = set(), MAX_SEARCH_DIGITS
    while queue:
        length, suffix, ahead, behind = heappop(queue)
        if not suffix:
            return Ambiguity("".join(words[k] or "" for k in ahead), (min(ahead, behind), max(ahead, behind)))
        if suffix in seen:
            continue
        seen.add(suffix)
        steps = [(length, suffix[len(word) :], ahead, (*behind, k)) for word, k in index.starting(suffix)]
        for word, k in index.extending(suffix):
            steps.append((length + len(word) - len(suffix), word[len(suffix) :], (*behind, k), ahead))
        for step in steps:
            if (budget := budget - 50 - step[0]) < 0:
                raise InputError("these words overlap in too many ways to test whether they are uniquely decodable")
            if step[1] not in seen:
                heappush(queue, step)
    return None


class _Index:
    """The words, for looking up by how a text begins."""

    def __init__(self, words: Words) -> None:
        self.ordered = _sorted(words)
        self.lengths = sorted({len(word) for word, _ in self.ordered})
        self.outcomes: dict[str, list[int]] = {}
        for word, outcome in self.ordered:
            self.outcomes.setdefault(word, []).append(outcome)

    def starting(self, text: str, start: int = 0) -> Iterator[tuple[str, int]]:
        """The words with which the text goes on at `start`. Of outcomes that share a word, two show the ambiguity."""
        for length in self.lengths[: bisect_right(self.lengths, len(text) - start)]:
            word = text[start : start + length]
            for outcome in self.outcomes.get(word, ())[:2]:
                yield word, outcome

    def extending(self, text: str) -> Iterator[tuple[str, int]]:
        """The longer words that begin with the text."""
        for place in range(bisect_right(self.ordered, text, key=lambda entry: entry[0]), len(self.ordered)):
            if not self.ordered[place][0].startswith(text):
                return
            yield self.ordered[place]


def decode(words: Words, text: str) -> list[int]:
    """The one list of outcomes that encodes to the text. The code need not be prefix-free."""
    index = _Index(words)
    if "" in index.outcomes:
        raise InputError("the code has an empty word, so the digits cannot tell how often it was sent")
    # For each place that some reading reaches: the last outcome of such a reading, and whether there are several.
    reached: dict[int, tuple[int, bool]] = {0: (0, False)}
    for start in range(len(text)):
        if start in reached:
            for word, outcome in index.starting(text, start):
                end = start + len(word)
                reached[end] = outcome, reached[start][1] or end in reached
    if (end := len(text)) not in reached:
        raise InputError("no word of the code matches here", text, max(reached))
    if reached[end][1]:
        raise InputError(
            "these digits can be read in more than one way, since the code is not uniquely decodable", text
        )
    outcomes = []
    while end:
        outcomes.append(reached[end][0])
        end -= len(words[outcomes[-1]] or "")
    return outcomes[::-1]
