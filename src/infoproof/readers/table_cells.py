"""What one cell of a table says: its text, the label that it spells, and the number that it may hold."""

import re
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from datetime import datetime, time
from decimal import Decimal
from unicodedata import normalize

import numpy as np
import pandas as pd

MISSING = "?"

_LONGEST_NUMBER = 200
_INVISIBLE = re.compile("\x1b\\[[0-9;]*m|[\x00-\x08\x0e-\x1b\x7f\u200b\u2060\ufeff]")
_AFFIXES = re.compile(r"(-?)([$€£¥₩]?) ?(.*\d\.?) ?([^\d\s.,()+-]{0,5})")
_ACCOUNTANTS_MINUS = re.compile(r"\((.+)\)|(.+)-")
_WITH_POINT = re.compile(r"[+-]?((\d+|[1-9]\d{0,2}([, ]\d{3})+)(\.\d*)?|\.\d+)([eE][+-]?\d{1,3})?", re.ASCII)
_WITH_COMMA = re.compile(r"-?\d[\d.]{0,50},(\d\d?|\d{4,})")
_PLAIN = re.compile(r"-?[0-9]{1,50}(\.[0-9]{1,50})?")
_SWAP_MARKS = str.maketrans(".,", ",.")


def cell_text(cell: object) -> str:
    """The cell as one line of text. An empty one is MISSING, and a spreadsheet's 1.0 is `1`."""
    if not isinstance(cell, str):
        cell = _typed_text(cell)
    if not cell.isprintable():
        cell = _INVISIBLE.sub("", cell)
    return normalize("NFC", " ".join(cell.split())) or MISSING


def _typed_text(cell: object) -> str:
    if pd.isna(cell) is True:
        return ""
    if isinstance(cell, float | np.floating):
        return str(cell).removesuffix(".0")
    if isinstance(cell, datetime) and cell.time() == time():
        return str(cell.date())
    return str(cell)


def label_key(text: str) -> str:
    """What `Yes`, `YES`, `Ｙｅｓ` and `yes.` have in common, and likewise `1` and `1.0`."""
    key = normalize("NFKC", text).casefold()
    whole, point, rest = key.rpartition(".")
    if point and (whole[-1:].isalnum() if not rest else whole.lstrip("-").isdigit() and not rest.strip("0")):
        return whole
    return key


@dataclass(frozen=True, slots=True)
class NumberStyle:
    """How one column writes its numbers: `1,234.5` or `1.234,5`, and the currency sign or unit that they share."""

    decimal_comma: bool = False
    affixes: tuple[str, str] = ("", "")

    def read(self, text: str) -> Decimal | None:
        if not self.decimal_comma and _PLAIN.fullmatch(text):
            return Decimal(text)
        prefix, digits, suffix = _split_affixes(text)
        if (prefix, suffix) not in (("", ""), self.affixes):
            return None
        if self.decimal_comma:
            digits = digits.translate(_SWAP_MARKS)
        return Decimal(digits.replace(",", "").replace(" ", "")) if _WITH_POINT.fullmatch(digits) else None


def _split_affixes(text: str) -> tuple[str, str, str]:
    """The currency sign, the signed digits and the unit. All are empty for what cannot be a number."""
    text = normalize("NFKC", text).replace("−", "-") if len(text) <= _LONGEST_NUMBER else ""
    if negative := _ACCOUNTANTS_MINUS.fullmatch(text):
        text = f"-{negative[1] or negative[2]}"
    found = _AFFIXES.fullmatch(text)
    return (found[2], found[1] + found[3], found[4]) if found else ("", "", "")


def has_decimal_commas(texts: Sequence[str]) -> bool:
    """Whether the first texts hold a number such as `85,5`, whose comma cannot part thousands."""
    return any(map(_WITH_COMMA.fullmatch, texts[:100]))


def number_style(texts: Sequence[str], decimal_comma: bool = False) -> NumberStyle:
    """The style that reads most of the texts. Where both do, as for `1,234`, `decimal_comma` decides."""
    sample = texts[:: len(texts) // 1000 + 1]
    affixes = Counter((prefix, suffix) for prefix, digits, suffix in map(_split_affixes, sample) if digits)
    shared = max(affixes, key=affixes.__getitem__, default=("", ""))
    styles = NumberStyle(decimal_comma, shared), NumberStyle(not decimal_comma, shared)
    return max(styles, key=lambda style: sum(style.read(text) is not None for text in sample))
