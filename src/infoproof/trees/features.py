"""Which columns a tree may ask about, and whether by label or by threshold."""

import re
from bisect import bisect_right
from collections.abc import Collection, Sequence
from dataclasses import dataclass, field
from decimal import MAX_PREC, Context, Decimal
from functools import cached_property
from itertools import takewhile
from string import ascii_uppercase

import numpy as np

from infoproof.readers.table_cells import MISSING, NumberStyle, cell_text, has_decimal_commas, label_key, number_style
from infoproof.readers.table_grids import Codes, Column
from infoproof.readers.tables import Table, some
from infoproof.terms import InputError, Phrase, phrase

# Up to this many different numbers, such as a rating from 1 to 5, are labels.
FEW_NUMBERS = 5

_MANY_CLASSES = 10
_EXACT = Context(prec=MAX_PREC)
_ID_NAME = re.compile(
    r"(?i:(.*[ _.-])?(id|name|no\.?|nr\.?)|#|index|row|unnamed: 0)|.*[a-z](Id|ID)|.*번호|순번|연번|학번|사번|이름|성명"
)
_THOUSANDS = re.compile(r"[1-9]\d{0,2}\.\d{3}")
_COUNTER = re.compile(r"(\D*)(\d{1,18})(\.0?|번)?", re.ASCII)


@dataclass(frozen=True)
class Feature:
    """A column as the tree sees it. The first values spell `numbers`, in rising order, and the rest are labels."""

    name: str
    values: Sequence[str] = field(repr=False)
    codes: Codes = field(repr=False)
    numbers: Sequence[Decimal] = field(default=(), repr=False)
    style: NumberStyle | None = None

    def cut_between(self, below: int, above: int) -> int:
        """C4.5's threshold between two values: the table's largest number that does not exceed their midpoint."""
        if above - below <= 1:
            return below
        middle = _EXACT.multiply(_EXACT.add(self.numbers[below], self.numbers[above]), Decimal("0.5"))
        return bisect_right(self.numbers, middle, below, above) - 1

    def branch(self, code: int, cut: int | None) -> str:
        """The name of the branch that a value takes."""
        if cut is not None and code < len(self.numbers):
            return self._side(code <= cut, cut)
        label = self.values[code]
        return f'"{label}"' if self.numbers and label.startswith(("<= ", "> ")) else label

    def branch_of_cell(self, cell: object, cut: int | None) -> str | None:
        """The branch for a cell of a new row, or None for a label that the table lacks."""
        text = cell_text(cell)
        if cut is not None and self.style is not None:
            number = (self.style if isinstance(cell, str) else NumberStyle()).read(text)
            if number is not None:
                return self._side(number <= self.numbers[cut], cut)
        code = self._label_codes.get(text, self._label_codes.get(label_key(text)))
        return None if code is None else self.branch(code, cut)

    def _side(self, below: bool, cut: int) -> str:
        return f"{'<=' if below else '>'} {self.values[cut]}"

    @cached_property
    def _label_codes(self) -> dict[str, int]:
        exact = {self.values[code]: code for code in range(len(self.numbers), len(self.values))}
        return {label_key(label): code for label, code in exact.items()} | exact


@dataclass(frozen=True, slots=True)
class Roles:
    """The columns that the user leaves out, keeps although they name the rows, or gives a kind."""

    ignore: Collection[str] = ()
    keep: Collection[str] = ()
    numeric: Collection[str] = ()
    categorical: Collection[str] = ()


def choose_features(table: Table, target: str, roles: Roles) -> tuple[list[Feature], list[Phrase]]:
    """The features in the table's order, and a note for each choice that the user did not make."""
    ignore, keep, numeric, categorical = (
        {table.column(name).name for name in names}
        for names in (roles.ignore, roles.keep, roles.numeric, roles.categorical)
    )
    asked = keep | numeric | categorical
    if clash := sorted(numeric & categorical | (ignore | {target}) & asked | ignore & {target}):
        raise InputError(f"the column {clash[0]} is given two roles that exclude each other")
    columns = [column for column in table.columns if column.name != target and column.name not in ignore]
    commas = any(has_decimal_commas(column.values) for column in table.columns)
    features, notes = [], []
    if (classes := len(_feature(table.column(target), False, commas).numbers)) > _MANY_CLASSES:
        notes.append(phrase("trees.numeric_target", column=target, count=classes))
    for column in columns:
        feature = _labels(column) if column.name in categorical else _feature(column, column.name in numeric, commas)
        # A table of x = 1, 2, 3, ... and a class has nothing but x to ask about.
        wanted = column.name in asked or (feature.numbers and len(columns) == 1 and not _ID_NAME.fullmatch(column.name))
        if not wanted and _names_rows(column, feature, table.rows_left_out):
            notes.append(phrase("trees.identifier", column=column.name))
        else:
            features.append(feature)
            notes += _number_notes(feature)
    if thresholded := [feature.name for feature in features if feature.numbers]:
        notes.append(phrase("trees.numeric", columns=some(thresholded)))
    return features, notes


def _labels(column: Column) -> Feature:
    return Feature(column.name, column.values, column.codes)


def _feature(column: Column, numeric: bool, decimal_comma: bool) -> Feature:
    style = number_style(column.values, decimal_comma)
    read = list(map(style.read, column.values))
    numbers = sorted({number for number in read if number is not None})
    labels = [code for code, number in enumerate(read) if number is None]
    if numeric and not numbers:
        raise InputError(f"the column {column.name} holds no numbers")
    many = len(numbers) > FEW_NUMBERS or len(numbers) > max(3, len(column.codes) / 2)
    if not numeric and not (many and len(numbers) > 2 * len(labels) - 2):
        return _labels(column)
    ranks = {number: rank for rank, number in enumerate(numbers)}
    label_ranks = iter(range(len(numbers), len(read)))
    recoded = [next(label_ranks) if number is None else ranks[number] for number in read]
    spellings = dict(zip(reversed(recoded), reversed(column.values), strict=True))
    values = [spellings[code] for code in range(len(spellings))]
    return Feature(column.name, values, np.array(recoded, dtype=column.codes.dtype)[column.codes], numbers, style)


def _names_rows(column: Column, feature: Feature, gaps: int) -> bool:
    """Whether the column only tells the rows apart. Measurements may all differ too, so numbers need more evidence."""
    values = [value for value in column.values if value != MISSING]
    rows = int((~column.rows_with(MISSING)).sum())
    if len(values) < max(3, 0.9 * rows, len(column.codes) / 2):
        return False
    is_text = not feature.numbers and rows > FEW_NUMBERS
    return is_text or bool(_ID_NAME.fullmatch(column.name)) or _counts_up(values, gaps + len(column.codes) - rows)


def _counts_up(values: Sequence[str], gaps: int) -> bool:
    """Whether the values run 1, 2, 3, ... or 101, 102, ... or D1, D2, ... or A, B, ..., but for rows left out."""
    if len(values) <= len(ascii_uppercase) and list(map(str.upper, values)) == list(ascii_uppercase[: len(values)]):
        return True
    found = list(takewhile(bool, map(_COUNTER.fullmatch, values)))
    if len(found) < len(values) or len({match[1] for match in found if match}) > 1:
        return False
    numbers = [int(match[2]) for match in found if match]
    if len(numbers) <= FEW_NUMBERS and numbers != sorted(numbers):
        return False
    first = min(numbers)
    return first % 100 <= 1 + gaps and max(numbers) - first < len(numbers) + gaps


def _number_notes(feature: Feature) -> list[Phrase]:
    if not feature.numbers:
        return []
    notes = []
    spelled = zip(feature.values, feature.numbers, strict=False)
    # Beside whole numbers, `1.200` may be meant as 1200.
    in_doubt = any(map(str.isdigit, feature.values)) and all(
        _THOUSANDS.fullmatch(text) for text in feature.values if "." in text
    )
    if marked := next(((text, n) for text, n in spelled if "," in text or (in_doubt and "." in text)), None):
        notes.append(phrase("trees.commas", column=feature.name, text=marked[0], number=str(marked[1])))
    if labels := [label for label in feature.values[len(feature.numbers) :] if label != MISSING]:
        notes.append(phrase("trees.not_numbers", column=feature.name, labels=some(labels)))
    return notes
