"""Working as plain data, in no language and no format yet."""

from dataclasses import dataclass
from typing import TypeAlias

from infoproof.terms.nodes import Term


@dataclass(frozen=True, slots=True)
class Phrase:
    """A text by its key `topic.name` in `documents/texts/<topic>.toml`, with the values of its placeholders.

    Terms, claims and givens are typeset, phrases are translated, tuples become lists, and all else is plain text.
    """

    key: str
    values: tuple[tuple[str, object], ...] = ()


def phrase(key: str, /, **values: object) -> Phrase:
    return Phrase(key, tuple(values.items()))


@dataclass(frozen=True, slots=True)
class Line:
    relation: str
    term: Term
    reason: Phrase | None = None


@dataclass(frozen=True, slots=True)
class Chain:
    """A textbook calculation: a first term, then one relation, term and reason a line."""

    start: Term
    lines: tuple[Line, ...]


Working: TypeAlias = tuple[Phrase | Chain, ...]
