"""A table of data as people save it, read into named columns of labels, with a note of all that was set aside."""

import re
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from os import PathLike
from pathlib import Path

import numpy as np
import pandas as pd
from numpy.typing import NDArray

from infoproof.readers.table_cells import MISSING, label_key
from infoproof.readers.table_grids import Codes, Column, Grid, frame_grid, name_key, read_grid
from infoproof.terms import InputError, Phrase, phrase

_TOTALS = re.compile(r"((grand )?totals?|sum|합 ?계|총 ?계|총 ?합):?", re.IGNORECASE)
_RULE = re.compile(r":?-{3,}:?|:-+:?|-+:")
_REMARK = re.compile(r"[#*※(].|.+: |\S+ \S+ \S")
_SHOWN = 5


@dataclass(frozen=True, slots=True)
class Table:
    """Each column's values are distinct, all in use, and in the order in which they first appear."""

    columns: tuple[Column, ...]
    notes: tuple[Phrase, ...]
    rows_left_out: int

    def column(self, name: str) -> Column:
        return self.columns[find_name(name, [column.name for column in self.columns])]


def read_table(
    source: object, *, target: str | None = None, sheet: str | None = None, keep_case: bool = False
) -> Table:
    """The table in a file or a frame. With a `target`, only the rows that have a value in that column."""
    grid = _grid(source, target, sheet)
    notes = [phrase("trees.sheet", sheet=grid.sheet)] if grid.sheet else []
    if grid.titles:
        notes.append(phrase("trees.titles", row=grid.first_row - 1))
    filled = ~np.logical_and.reduce([column.rows_with(MISSING) for column in grid.columns])
    kept = _data_rows(grid, filled, target, notes)
    tidy = [_tidy(column, kept, keep_case, notes) for column in grid.columns]
    return Table(tuple(tidy), tuple(notes), int(filled.sum()) - len(kept))


def read_rows(source: object, known_column: str | None) -> Iterator[dict[str, str]]:
    """The rows as they stand, to be answered one by one. Only a file's empty rows are left out."""
    columns = _grid(source, known_column, None).columns
    names = [column.name for column in columns]
    for cells in zip(*(map(column.values.__getitem__, column.codes.tolist()) for column in columns), strict=True):
        if cells.count(MISSING) < len(cells) or not isinstance(source, str | PathLike):
            yield dict(zip(names, cells, strict=True))


def find_name(name: str, names: Sequence[str]) -> int:
    """The place of a column's name, which may be typed in another case or spacing."""
    if name in names:
        return names.index(name)
    similar = [k for k, other in enumerate(names) if name_key(other) == name_key(name)]
    if len(similar) != 1:
        listed = ", ".join(other[:80] for other in names[:200]) + (", ..." if len(names) > 200 else "")
        raise InputError(f"there is no column {name!r}; the columns are {listed}")
    return similar[0]


def _grid(source: object, wanted: str | None, sheet: str | None) -> Grid:
    grid = read_grid(Path(source), wanted, sheet) if isinstance(source, str | PathLike) else frame_grid(source)
    return replace(grid, columns=_named(grid.columns))


def _named(columns: Sequence[Column]) -> list[Column]:
    """The columns, without those that have neither a name nor a value."""
    named = [
        column if column.name != MISSING else replace(column, name=f"column {place}")
        for place, column in enumerate(columns, 1)
        if column.name != MISSING or not column.rows_with(MISSING).all()
    ]
    if not named:
        raise InputError("the table is empty")
    name, count = Counter(column.name for column in named).most_common(1)[0]
    if count > 1:
        raise InputError(f"{count} columns are named {name!r}: the header must give each column its own name")
    return named


def _data_rows(grid: Grid, kept: NDArray[np.bool_], target: str | None, notes: list[Phrase]) -> Codes:
    rows = np.arange(len(kept))
    labels = None if target is None else grid.columns[find_name(target, [column.name for column in grid.columns])]
    if not kept.any():
        raise InputError("the table has no rows below its header")
    dropped = {"trees.not_data": _headers_and_totals(grid.columns, rows[kept][-1]) | _remarks(grid.columns)}
    if labels is not None:
        dropped["trees.no_target"] = labels.rows_with(MISSING)
    for key, marked in dropped.items():
        if len(numbers := rows[marked & kept] + grid.first_row):
            notes.append(phrase(key, count=len(numbers), rows=some(numbers[: _SHOWN + 1].tolist())))
        kept = kept & ~marked
    if not kept.any():
        raise InputError(f"no row has a value in the column {target}" if target else "the table has no rows of data")
    return rows[kept]


def _headers_and_totals(columns: Sequence[Column], last: int) -> NDArray[np.bool_]:
    """Marks the header where it comes again, rules such as `---`, and a last row of totals."""
    marked = np.ones(len(columns[0].codes), dtype=bool)
    for column in columns:
        if marked.any():
            marked &= column.rows_with(column.name, *filter(_RULE.fullmatch, column.values))
    first = columns[0]
    if _TOTALS.fullmatch(text := first.values[first.codes[last]]) and first.rows_with(text).sum() == 1:
        marked[last] = True
    return marked


def _remarks(columns: Sequence[Column]) -> NDArray[np.bool_]:
    """Marks the rows that hold only a remark, such as a source line, which would pass for a class of one row."""
    first, *others = columns
    marked = np.full(len(first.codes), len(others) > 1)
    for column in others:
        if marked.any():
            marked &= column.rows_with(MISSING)
    if marked.any():
        is_remark = np.array([bool(_REMARK.match(value)) for value in first.values])
        marked &= is_remark[first.codes] & ~np.isin(first.codes, first.codes[~marked])
    return marked


def _tidy(column: Column, rows: Codes, keep_case: bool, notes: list[Phrase]) -> Column:
    """The column on the given rows, with each label in its commonest spelling."""
    codes, used = pd.factorize(column.codes[rows])
    texts = [column.values[code] for code in used.tolist()]
    keys = texts if keep_case else list(map(label_key, texts))
    merged, distinct = pd.factorize(np.array(keys, dtype=object))
    if len(distinct) < len(texts):
        spellings: list[Counter[str]] = [Counter() for _ in distinct]
        for label, text, count in zip(merged.tolist(), texts, np.bincount(codes).tolist(), strict=True):
            spellings[label][text] += count
        codes, texts = merged[codes], [spelled.most_common(1)[0][0] for spelled in spellings]
        if varied := [" = ".join(spelled) for spelled in spellings if len(spelled) > 1]:
            notes.append(phrase("trees.spellings", column=column.name, spellings=some(varied)))
    return Column(column.name, texts, codes.astype(np.min_scalar_type(len(texts))))


def some(items: Sequence[object]) -> str:
    return ", ".join(map(str, items[:_SHOWN])) + (", ..." if len(items) > _SHOWN else "")
