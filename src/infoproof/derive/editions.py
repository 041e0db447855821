"""A script is run once for both languages, and for the chapter alone as well as the book. This picks one edition."""

from collections.abc import Callable, Container, Iterator
from dataclasses import dataclass
from typing import Any, TypeAlias, TypeVar, cast

from infoproof.derive.failures import Origin
from infoproof.documents.model import Reference, Text
from infoproof.terms import InputError, phrase

Part = TypeVar("Part")

# One text for both languages, or the pair of the English and the Korean one.
Words: TypeAlias = str | tuple[str, str]


@dataclass(frozen=True)
class Bilingual:
    """Stands in a document wherever a text or a block does, until `edition` chooses."""

    en: object
    ko: object


@dataclass(frozen=True)
class Link:
    """A reference by number. One with `words` does without the number where its target is in another file."""

    label: str
    words: str | None
    origin: Origin


def bilingual(make: Callable[[Any], Part], words: Any, ko: str | None = None) -> Part:
    """What `make` gives for each language. Without a Korean text, the English one serves."""
    if isinstance(words, tuple) and len(words) == 2:
        return cast(Part, Bilingual(make(words[0]), make(words[1])))
    return make(words) if ko is None else cast(Part, Bilingual(make(words), make(ko)))


def literal(words: Words, ko: str | None = None) -> Text:
    """A title or a label, which is text whatever it holds."""
    return bilingual(str, words, ko)


def edition(part: Part, lang: str, labels: Container[str]) -> Part:
    """The part in one language, for a document that has these labels."""
    chosen: object = part
    if isinstance(part, Bilingual):
        chosen = edition(getattr(part, lang), lang, labels)
    elif isinstance(part, Link):
        chosen = _reference(part, labels)
    elif isinstance(part, tuple):
        items = (edition(item, lang, labels) for item in part)
        chosen = type(part)(*items) if hasattr(part, "_fields") else tuple(items)
    return cast(Part, chosen)


def links_in(part: object) -> Iterator[Link]:
    if isinstance(part, Link):
        yield part
    elif isinstance(part, Bilingual | tuple):
        for item in (part.en, part.ko) if isinstance(part, Bilingual) else part:
            yield from links_in(item)


def _reference(link: Link, labels: Container[str]) -> Text:
    if link.words is None:
        return Reference(link.label)
    if link.label not in labels:
        return link.words
    return phrase("derive.reference", words=link.words, place=Reference(link.label))


def check_links(part: object, own: Container[str], others: Container[str] | None) -> None:
    """`others` are the labels of the rest of the book, or None if that is not being built."""
    for link in links_in(part):
        if link.label in own or (link.words is not None and (others is None or link.label in others)):
            continue
        advice = f"; to refer to another chapter, write [some words](#{link.label})" if link.words is None else ""
        raise InputError(f"{link.origin}: nothing here has the label {link.label!r}{advice}")
