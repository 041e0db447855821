"""Distributions that a document lists in its prose or in a table, outside any formula."""

import re
from collections.abc import Iterator, Sequence
from fractions import Fraction
from itertools import zip_longest
from typing import NamedTuple

from infoproof.notation import parse
from infoproof.notation.numerals import plain_value
from infoproof.readers.blocks import CLOSE, OPEN
from infoproof.terms import InputError, Term, Vector

_SHARE = (
    r"(?:\d{1,9}+/\d{1,9}+|\d{1,3}+(?:\.\d{1,9}+)?+\\?%|[01]?\.\d{1,9}+|[01]|[¼-¾⅐-⅞]|\\[dt]?frac(?:\{\d++\}|\d){2})"
)
_ENTRY = re.compile(rf"(?<![\d./^_]){_SHARE}(?![\d/]|\.\d)")
# Between two entries: a comma or "and", and perhaps the label of the next, as in `P(b) = 0.3` or `b: 0.3`.
_BETWEEN = re.compile(r"\W{0,3}?(?:,|,? and|[와과])\s*+(?:[^\s=:,]{1,20}+ ?[=:] ?|[^\W\d]{1,20}+ )?")
_CELL_END = re.compile(rf"{OPEN}[^{CLOSE}]*+{CLOSE}|(?P<end>[|;])")
_HEADER = re.compile(r"(?:[^\W\d]{2,}+ )*+\(?([a-zA-Z])(?:\([a-zA-Z]\)|_\{?[ijkx]\}?|[ᵢⱼ])?\)?")


class Listing(NamedTuple):
    """Probabilities that sum to 1. In a table they have the `name` that heads their row or column, if one does."""

    entries: Vector
    name: str = ""


def listed_in_prose(text: str) -> Iterator[Listing]:
    text = _unmarked(text)
    written: list[str] = []
    end = 0
    for entry in _ENTRY.finditer(text):
        if not _BETWEEN.fullmatch(text, end, entry.start()):
            yield from _listing(written)
            written = []
        written.append(entry[0])
        end = entry.end()
    yield from _listing(written)


def listed_in_table(rows: Sequence[str]) -> Iterator[Listing]:
    grid = [cells for row in rows if (cells := _cells(row)) and not re.fullmatch(r"[-:=+\s]*+", "".join(cells))]
    for head, *cells in (*grid, *zip_longest(*grid, fillvalue="")):
        named = _HEADER.fullmatch(head)
        shares = [cell for cell in cells if cell]
        if all(map(_ENTRY.fullmatch, shares)):
            # A last 1 may be the total.
            found = _listing(shares) or _listing(shares[:-1] if shares[-1:] in (["1"], ["1.0"], ["1.00"]) else [])
            yield from (listing._replace(name=named[1] if named else "") for listing in found)


def _unmarked(text: str) -> str:
    return text.replace(OPEN, "").replace(CLOSE, "")


def _cells(row: str) -> list[str]:
    parted = _CELL_END.sub(lambda found: "\0" if found["end"] else found[0], row.strip().removeprefix("|"))
    return [_unmarked(cell).strip() for cell in parted.split("\0")]


def _listing(written: Sequence[str]) -> list[Listing]:
    try:
        entries = parse(f"({', '.join(written)})") if written[1:] else None
        return [Listing(entries)] if isinstance(entries, Vector) and sum(shares_of(entries) or ()) == 1 else []
    except InputError:
        return []


def shares_of(term: Term) -> list[Fraction] | None:
    """The entries of a list, if each is a numeral or a quotient of two."""
    shares = list(map(plain_value, term.entries)) if isinstance(term, Vector) else [None]
    return None if None in shares else [share for share in shares if share is not None]
