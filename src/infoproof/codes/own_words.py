"""The words that a user brings: in the outcomes' order, or by label."""

import re
from collections.abc import Iterable, Mapping, Sequence
from typing import TypeAlias

from infoproof.codes.words import Words, digits_of
from infoproof.terms import InputError

WrittenWords: TypeAlias = str | Mapping[object, str | None] | Iterable[str | None]

_ENTRY = re.compile(r"""[\s,;]*(?:("[^"]*"|'[^']*'|\([^()]*\)|[^\s,;:=]+)\s*[:=]\s*)?("[^"]*"|'[^']*'|[^\s,;:="']+)""")


def read_words(written: WrittenWords, outcomes: Sequence[str]) -> Words:
    """From `0, 10, 11`, from `a: 0, b: 10, c: 11`, or from a list or a dict. An outcome not named has no word."""
    entries = _parsed(written) if isinstance(written, str) else written
    words = list(entries.values() if isinstance(entries, Mapping) else entries) if isinstance(entries, Iterable) else []
    if not any(isinstance(word, str) for word in words) or not all(isinstance(word, str | None) for word in words):
        raise InputError('words are strings, such as "0" and "10", since a number would lose its leading zeros')
    if not isinstance(entries, Mapping):
        if len(words) != len(outcomes):
            raise InputError(f"there are {len(outcomes):,} outcomes, but {len(words):,} words")
        return words
    by_label = {outcome_key(label): word for label, word in zip(entries, words, strict=True)}
    keys = list(map(outcome_key, outcomes))
    if strangers := sorted(by_label.keys() - set(keys)):
        raise no_outcome(strangers[0], outcomes)
    return [by_label.get(key) for key in keys]


def outcome_key(label: object) -> str:
    """A label as text, so that `1` finds the outcome 1 and `(0, 1)` the outcome (0,1)."""
    text = f"({','.join(map(outcome_key, label))})" if isinstance(label, tuple) else str(label)
    return text.replace(", ", ",") if text.startswith("(") else text


def no_outcome(label: object, outcomes: Sequence[str]) -> InputError:
    listed = ", ".join(outcomes[:20]) + (", ..." if len(outcomes) > 20 else "")
    return InputError(f"there is no outcome {label!r}; the outcomes are {listed}")


def alphabet_size(words: Words, arity: int | None) -> int:
    """The number of digits: as stated, or else as many as the words use."""
    used = sorted({digit for word in words if word for digit in digits_of(word)})
    if arity is not None and len(used) > arity:
        raise InputError(f"the words use {len(used)} digits ({' '.join(used[:40])}), but the arity is {arity}")
    return arity or max(2, len(used))


def _parsed(text: str) -> dict[object, str | None] | list[str | None]:
    body = text.strip()
    body = (body[1:-1] if body[:1] + body[-1:] in ("{}", "()", "[]") else body).rstrip(",; \t\n")
    pairs: list[tuple[str | None, str]] = []
    position = 0
    while position < len(body):
        if not (found := _ENTRY.match(body, position)):
            raise InputError('expected words such as "0, 10, 11" or "a: 0, b: 10, c: 11"', body, position)
        pairs.append((found[1] and _unquoted(found[1]), _unquoted(found[2])))
        position = found.end()
    labels = {label for label, _ in pairs}
    if labels <= {None}:
        return [word for _, word in pairs]
    if None in labels or len(labels) < len(pairs):
        raise InputError("give each word a label of its own, or give none a label", text)
    return dict(pairs)


def _unquoted(text: str) -> str:
    return text[1:-1] if text[0] in "\"'" else text
