"""The English and Korean texts. The phrase `topic.key` is the table `[key]` of `topic.toml`.

In a text, `{name}` is a placeholder, `$...$` is notation and backticks hold code; neither of those holds a placeholder.
"""

import re
import tomllib
from functools import cache
from pathlib import Path
from typing import Any, cast

from infoproof.documents.model import Code, Notation, Text
from infoproof.terms import Claim, InputError, Number, Phrase, Quantity, phrase

LANGUAGES = ("en", "ko")

_MARKUP = re.compile(r"\\(?P<escaped>[$`{}])|\$(?P<notation>[^$]+)\$|`(?P<code>[^`]+)`|\{(?P<placeholder>\w+)\}")


def read_language(lang: str) -> str:
    if lang not in LANGUAGES:
        raise InputError(f"there is no language {lang!r}: choose from {', '.join(LANGUAGES)}")
    return lang


@cache
def topic_texts(topic: str) -> dict[str, dict[str, str]]:
    return tomllib.loads(Path(__file__).with_name(f"{topic}.toml").read_text(encoding="utf-8"))


def template(key: str, lang: str) -> str:
    topic, _, name = key.partition(".")
    return topic_texts(topic)[name][read_language(lang)]


def prose(source: str, values: dict[str, Text] | None = None) -> tuple[Text, ...]:
    """Read the markup of a text. Without `values`, braces are plain characters. A backslash escapes $, ` and braces."""
    parts: list[Text] = []
    position = 0
    for found in _MARKUP.finditer(source):
        parts.append(source[position : found.start()])
        position = found.end()
        if found["notation"]:
            parts.append(Notation(found["notation"]))
        elif found["code"]:
            parts.append(Code(found["code"]))
        elif found["placeholder"] and values is not None:
            parts.append(values[found["placeholder"]])
        else:
            parts.append(found["escaped"] or found[0])
    return (*parts, source[position:])


def translate(text: Phrase, lang: str) -> tuple[Text, ...]:
    return prose(template(text.key, lang), {name: _as_text(value, lang) for name, value in text.values})


def say(text: Text, lang: str = "en") -> str:
    """A phrase, or any other text, as one plain string."""
    from infoproof.documents.writers.terminal import plain

    return plain(text, lang)


def with_unit(shown: Text, unit: str, one: bool) -> Phrase:
    return phrase(f"document.amount_{unit}{'_one' * one}", value=shown)


def _as_text(value: Any, lang: str) -> Text:
    match value:
        # In a sentence the unit is a word of its language.
        case Quantity(amount, unit):
            return with_unit(amount, unit, isinstance(amount, Number) and amount.value == 1)
        case Claim((*others, Quantity(amount, unit))) if not any(isinstance(side, Quantity) for side in others):
            bare = Claim((*others, amount), value.relations)
            return with_unit(bare, unit, isinstance(amount, Number) and amount.value == 1)
    if type(value) in (tuple, list):
        parts: list[Text] = []
        for place, item in enumerate(value):
            parts += [template("document.and", lang) if place == len(value) - 1 else ", ", _as_text(item, lang)]
        return tuple(parts[1:])
    ours = type(value).__module__.startswith(("infoproof.terms.", "infoproof.documents."))
    return cast(Text, value) if ours else str(value)
