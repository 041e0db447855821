"""The cells of a delimited file, a workbook or a data frame, before any of them is given a meaning."""

import csv
import io
import re
from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from itertools import islice
from pathlib import Path
from typing import Any, TypeAlias

import numpy as np
import pandas as pd
from numpy.typing import NDArray

from infoproof.readers.files import read_bytes, read_text
from infoproof.readers.table_cells import MISSING, cell_text, label_key
from infoproof.terms import InputError
from infoproof.terms.limits import MAX_TABLE_BYTES

Codes: TypeAlias = NDArray[np.integer[Any]]

WORKBOOKS = (".xlsx", ".xlsm", ".xlsb", ".xls", ".ods")
# Where columns are aligned by two spaces or more, a single one may stand inside a cell.
ALIGNED = "  "
DELIMITERS = (",", ";", "\t", "|", ALIGNED, " ")
MAX_COLUMNS = 20_000
PREVIEW_ROWS = 200
_PREVIEW_BYTES = 1_000_000


@dataclass(frozen=True, slots=True, eq=False)
class Column:
    """Row k holds `values[codes[k]]`."""

    name: str
    values: Sequence[str]
    codes: Codes

    def rows_with(self, *texts: str) -> NDArray[np.bool_]:
        return np.array([value in texts for value in self.values], dtype=bool)[self.codes]


@dataclass(frozen=True, slots=True)
class Grid:
    """The columns below a header. `first_row` numbers the row after it, and `titles` counts the filled rows above."""

    columns: Sequence[Column]
    first_row: int = 1
    titles: int = 0
    sheet: str | None = None


def name_key(name: str) -> str:
    """What `Play Tennis`, `play_tennis` and `PlayTennis` have in common."""
    return re.sub(r"[\s_-]", "", label_key(cell_text(name)))


def read_grid(path: Path, wanted: str | None, sheet: str | None) -> Grid:
    """The file's table. The name of a `wanted` column helps to find the delimiter, the sheet and the header."""
    if path.suffix.lower() in WORKBOOKS:
        return _workbook_grid(path, wanted, sheet)
    if sheet is not None:
        raise InputError(f"{path} is not a workbook, so it has no sheet {sheet!r}")
    try:
        return _delimited_grid(read_text(path, MAX_TABLE_BYTES).encode(), wanted)
    except (csv.Error, pd.errors.ParserError) as error:
        cause = str(error).rpartition("C error: ")[2].strip()
        raise InputError(f"cannot read {path} as a table ({cause}): check the quotes and separators there") from error


def frame_grid(frame: Any) -> Grid:
    """A pandas or polars frame, a dict of columns, or a list of rows that are dicts."""
    if isinstance(frame, list | tuple) and all(isinstance(row, Mapping) for row in frame):
        frame = pd.DataFrame(frame, dtype=object)
    if hasattr(frame, "iter_columns"):
        frame = {series.name: series.to_numpy() for series in frame.iter_columns()}
    if not isinstance(frame, Mapping | pd.DataFrame):
        raise InputError(f"a table is a path, a data frame or a dict of columns, not {type(frame).__name__}")
    columns = [_typed_column(cell_text(name), cells) for name, cells in frame.items()]
    if len({len(column.codes) for column in columns}) > 1:
        raise InputError("the columns differ in length: " + ", ".join(f"{c.name} {len(c.codes)}" for c in columns))
    return Grid(columns)


def _typed_column(name: str, cells: Any) -> Column:
    if not pd.api.types.is_list_like(cells):
        raise InputError(f"the column {name} must be a list of cells")
    try:
        codes, values = pd.factorize(pd.Series(cells, dtype=None if hasattr(cells, "dtype") else object))
    except (TypeError, ValueError) as error:
        raise InputError(f"the cells of the column {name} must be labels or numbers") from error
    return _column(name, values.array, codes)


def _column(name: str, values: Any, codes: Codes) -> Column:
    # pandas codes a null as -1, which picks the last value.
    return Column(name, [*map(cell_text, values), MISSING], codes.astype(np.min_scalar_type(-len(values) - 2)))


def _delimited_grid(content: bytes, wanted: str | None) -> Grid:
    previews = {delimiter: _preview(content, delimiter) for delimiter in DELIMITERS}

    def merit(delimiter: str) -> tuple[bool, float]:
        # Labels hold spaces more often than spaces separate them.
        rows = previews[delimiter]
        return _has_column(rows, wanted), _regularity(rows) / (2 if " " in delimiter else 1)

    delimiter = max(DELIMITERS, key=merit)
    rows = previews[delimiter]
    header = _header_row(rows, wanted)
    if delimiter == ALIGNED:
        content, delimiter = _tabbed(content), "\t"
    if (width := max(map(len, rows))) > MAX_COLUMNS:
        raise InputError(f"the table has more than the limit of {MAX_COLUMNS:,} columns")
    # As categories, cells stay text: `None`, `NA` and `01` are labels. Blank lines keep the rows' numbers right.
    frame = pd.read_csv(
        io.BytesIO(content), sep=delimiter, header=None, names=range(width), dtype="category",
        na_filter=False, skipinitialspace=True, skip_blank_lines=False,
    )  # fmt: skip
    columns = [_column("", cells.array.categories.tolist(), cells.array.codes) for _, cells in frame.items()]
    return _below_header(columns, rows, header)


def _tabbed(content: bytes) -> bytes:
    return re.sub(rb"(?<=\S) {2,}+(?=\S)", b"\t", content)


def _preview(content: bytes, delimiter: str) -> list[list[str]]:
    if delimiter == ALIGNED:
        return _preview(_tabbed(content[:_PREVIEW_BYTES]), "\t")
    lines = io.TextIOWrapper(io.BytesIO(content), encoding="utf-8", newline="")
    return _first_rows(csv.reader(lines, delimiter=delimiter, skipinitialspace=True))


def _first_rows(rows: Any) -> list[list[str]]:
    return [list(map(cell_text, row[: MAX_COLUMNS + 1])) for row in islice(rows, PREVIEW_ROWS)]


def _workbook_grid(path: Path, wanted: str | None, sheet: str | None) -> Grid:
    from python_calamine import CalamineError, CalamineWorkbook

    try:
        book = CalamineWorkbook.from_filelike(io.BytesIO(read_bytes(path, MAX_TABLE_BYTES)))
        names = [name for name in book.sheet_names if sheet is None or name_key(name) == name_key(sheet)]
        # The library cannot list the merged cells of an OpenDocument sheet.
        sheets = {name: _sheet_rows(book, name, merged=path.suffix.lower() != ".ods") for name in names}
    except CalamineError as error:
        raise InputError(f"cannot read {path} as a workbook: {error}") from error
    if not sheets:
        raise InputError(f"{path} has no sheet {sheet!r}; its sheets are {', '.join(book.sheet_names)}")
    previews = {name: _first_rows(rows) for name, rows in sheets.items()}
    holders = [name for name in names if _has_column(previews[name], wanted)]
    name = holders[0] if holders else max(names, key=lambda name: sum(map(_filled, previews[name])))
    header = _header_row(previews[name], wanted)
    columns = [_typed_column("", list(cells)) for cells in zip(*sheets[name], strict=True)]
    return _below_header(columns, previews[name], header, name if len(holders) > 1 else None)


def _sheet_rows(book: Any, name: str, merged: bool) -> list[list[object]]:
    """The rows of a sheet. A cell merged over several rows stands in each of them."""
    sheet = book.get_sheet_by_name(name, load_merged_cells=merged)
    rows: list[list[object]] = sheet.to_python(skip_empty_area=False)
    for (top, left), (bottom, _) in sheet.merged_cell_ranges if merged else ():
        for row in rows[top + 1 : bottom + 1]:
            row[left : left + 1] = rows[top][left : left + 1]
    return rows


def _filled(row: Sequence[str]) -> int:
    return len(row) - row.count(MISSING)


def _regularity(rows: list[list[str]]) -> float:
    """The share of the rows that have the commonest width above 1."""
    widths = Counter(len(row) for row in rows if _filled(row))
    return max((count for width, count in widths.items() if width > 1), default=0) / max(widths.total(), 1)


def _wide_rows(rows: list[list[str]]) -> list[int]:
    """The rows that may be the header: more than half full, and not below the first full one."""
    filled = list(map(_filled, rows))
    most = max(filled, default=0)
    return [k for k in range(filled.index(most) + 1) if 2 * filled[k] > most] if most else []


def _names(row: Sequence[str], wanted: str | None) -> bool:
    return wanted is not None and name_key(wanted) in map(name_key, row)


def _has_column(rows: list[list[str]], wanted: str | None) -> bool:
    return any(_names(rows[k], wanted) and _filled(rows[k]) > 1 for k in _wide_rows(rows))


def _header_row(rows: list[list[str]], wanted: str | None) -> int:
    if not (candidates := _wide_rows(rows)):
        raise InputError("the table is empty")
    return max(candidates, key=lambda k: _names(rows[k], wanted))


def _below_header(columns: Sequence[Column], rows: list[list[str]], header: int, sheet: str | None = None) -> Grid:
    body = [Column(c.values[c.codes[header]], c.values, c.codes[header + 1 :]) for c in columns]
    last = max(k for k, column in enumerate(body) if column.name != MISSING)
    for column in body[last + 1 :]:
        if len(stray := np.flatnonzero(~column.rows_with(MISSING))):
            row, cell = header + 2 + stray[0], column.values[column.codes[stray[0]]]
            raise InputError(
                f"row {row} has a cell, {cell[:80]!r}, to the right of the last column, {body[last].name[:80]}: "
                "name its column, or put quotes around a cell that holds the separator"
            )
    return Grid(body[: last + 1], header + 2, sum(_filled(row) > 0 for row in rows[:header]), sheet)
