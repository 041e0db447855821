import contextlib
from decimal import Decimal
from unicodedata import normalize

import numpy as np
import pandas as pd
import polars as pl
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from support.workbooks import write_workbook

from infoproof.readers.table_cells import number_style
from infoproof.readers.tables import read_table
from infoproof.terms import InputError

CLEAN = "Sky,Wind speed,Go\n맑음,None,No\n비,NA,Yes\n맑음,01,Yes\n비,?,No\n"
CELLS = {"Sky": ["맑음", "비", "맑음", "비"], "Wind speed": ["None", "NA", "01", "?"], "Go": ["No", "Yes", "Yes", "No"]}
ROWS = [line.split(",") for line in CLEAN.splitlines()]


def cells(table):
    return {column.name: [column.values[code] for code in column.codes] for column in table.columns}


def notes(table):
    return {note.key.removeprefix("trees."): dict(note.values) for note in table.notes}


@pytest.fixture
def read(tmp_path):
    def read(text, encoding="utf-8", target="Go", **options):
        (path := tmp_path / "table.csv").write_bytes(text.encode(encoding))
        return read_table(path, target=target, **options)

    return read


SAVED = {
    "clean": CLEAN,
    "semicolons": CLEAN.replace(",", ";"),
    "tabs": CLEAN.replace(",", "\t"),
    "aligned by spaces": CLEAN.replace("Wind speed", '"Wind speed"').replace(",", "   "),
    "aligned, with spaces inside cells": CLEAN.replace(",", "  "),
    "markdown": "".join(f"| {' | '.join(row)} |\n" for row in [ROWS[0], ["---", ":-:", "--:"], *ROWS[1:]]),
    "spaces": CLEAN.replace(",", " , "),
    "spaces before quotes": "".join(", ".join(f'"{cell}"' for cell in row) + "\n" for row in ROWS),
    "windows": CLEAN.replace("\n", "\r\n"),
    "old mac": CLEAN.replace("\n", "\r"),
    "empty rows": "\n" + CLEAN.replace("\n", "\n\n,,\n  \n"),
    "empty columns": "".join(f",{line},,\n" for line in CLEAN.splitlines()),
    "empty cell": CLEAN.replace("?", ""),
    "title": "Shall we go? A survey\n\n" + CLEAN,
    "title that names the target": "Go,,\n,,\n" + CLEAN,
    "metadata": "Exported,today\n" + CLEAN,
    "separator hint": "sep=;\n" + CLEAN.replace(",", ";"),
    "repeated header": CLEAN.replace("맑음,01", "Sky,Wind speed,Go\n맑음,01"),
    "totals": CLEAN + "Total,3,2\n",
    "footnote": CLEAN + "\nSource: a survey\n",
    "decomposed": normalize("NFD", CLEAN),
    "other case": CLEAN.replace("01,Yes", "01,YES."),
}


@pytest.mark.parametrize("text", SAVED.values(), ids=SAVED)
def test_a_table_reads_the_same_however_it_was_saved(read, text):
    assert cells(read(text)) == CELLS


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "cp949"])
def test_a_table_reads_the_same_in_any_encoding(read, encoding):
    assert cells(read(CLEAN, encoding)) == CELLS


def test_a_column_is_found_in_another_case_and_spacing(read):
    assert read(CLEAN, target="wind_speed").column("WINDSPEED").name == "Wind speed"


def test_rows_without_a_target_are_counted_with_their_places(read):
    table = read("Title\n\n" + CLEAN + "\n눈,x,\n눈,y,?\n")
    assert cells(table) == CELLS
    assert notes(table) == {"titles": {"row": 3}, "no_target": {"count": 2, "rows": "9, 10"}}


def test_spellings_merge_into_the_commonest_unless_case_is_kept(read):
    text = "Gene,Go\nAA,1\nAa,1.0\nAa,0\n"
    assert cells(read(text)) == {"Gene": ["Aa"] * 3, "Go": ["1", "1", "0"]}
    assert [dict(note.values)["spellings"] for note in read(text).notes] == ["AA = Aa", "1 = 1.0"]
    assert cells(read(text, keep_case=True))["Gene"] == ["AA", "Aa", "Aa"]


def test_decimal_commas_do_not_hide_the_semicolons(read):
    assert cells(read("x;Go\n1,5;a\n2,5;b\n")) == {"x": ["1,5", "2,5"], "Go": ["a", "b"]}


def test_an_unnamed_index_does_not_hide_the_header(read):
    assert list(cells(read(",x,Go\n0,a,Go\n1,b,Stay\n"))) == ["column 1", "x", "Go"]


@pytest.mark.parametrize(
    ("text", "target", "cause"),
    [
        ("Title\n" + CLEAN.replace(",", ";"), "Goal", "no column 'Goal'; the columns are Sky, Wind speed, Go$"),
        (CLEAN, "Yes", "no column 'Yes'"),
        ("", "Go", "empty"),
        ("Sky,Go\n", "Go", "no rows"),
        ("Sky,Go\nblue,\n", "Go", "no row has a value in the column Go"),
        ("a,a,Go\n1,2,3\n", "Go", "2 columns are named 'a'"),
        (CLEAN + "rain, heavy,NA,No\n", "Go", "row 6 has a cell, 'No', to the right"),
        ("a,Go\n" + "x,y\n" * 300 + "x,y,z\n", "Go", "line 302"),
        (CLEAN + '"rain,NA,No\n', "Go", "quotes"),
    ],
)
def test_a_broken_table_is_refused_with_the_cause(read, text, target, cause):
    with pytest.raises(InputError, match=cause):
        read(text, target=target)


def test_a_workbook_gives_the_sheet_that_has_the_target(tmp_path):
    sheets = {"Notes": [["Read me"]], "Data": [["Survey"], [], *([None, *row] for row in ROWS)]}
    path = write_workbook(tmp_path / "book.xlsx", sheets)
    assert cells(read_table(path, target="Go")) == CELLS
    with pytest.raises(InputError, match="its sheets are Notes, Data"):
        read_table(path, sheet="Other")


def test_a_workbook_fills_merged_cells_and_writes_whole_numbers_whole(tmp_path):
    path = write_workbook(tmp_path / "book.xlsx", {"Data": [["x", "y"], [1, 0.1], [None, 2.5]]}, ["A2:A3"])
    assert cells(read_table(path)) == {"x": ["1", "1"], "y": ["0.1", "2.5"]}


def test_text_named_as_a_workbook_is_refused(tmp_path):
    (path := tmp_path / "book.xlsx").write_text(CLEAN, encoding="utf-8")
    with pytest.raises(InputError, match="as a workbook"):
        read_table(path)


@pytest.mark.parametrize("frame", [pd.DataFrame, pl.DataFrame, dict, lambda data: pd.DataFrame(data).convert_dtypes()])
def test_frames_keep_labels_and_turn_nulls_into_missing(frame):
    data = {"a": ["None", None, "x"], "b": [1, None, 3], "c": [True, False, True], "d": np.float32([0.1, 2, np.nan])}
    expected = {"a": ["None", "?", "x"], "b": ["1", "?", "3"], "c": ["True", "False", "True"], "d": ["0.1", "2", "?"]}
    assert cells(read_table(frame(data))) == expected


@pytest.mark.parametrize("source", [5, {"a": [1], "b": [1, 2]}, {"a": "text"}, {"a": [[1], [2]]}, {}, [[1, 2]]])
def test_what_is_no_table_is_refused(source):
    with pytest.raises(InputError):
        read_table(source)


@pytest.mark.parametrize(
    "texts",
    [
        ["1234.5", "-2"], ["1,234.5", "−2"], ["1.234,5", "-2"], ["1 234,5", "-2,0"], ["1.2345e3", "-２"],
        ["$1,234.50", "$-2"], ["1234.5 kg", "-2kg"], ["1234.5%", "2-"], ["$1234.5", "($2)"], ["₩1,234.5", "-₩2"],
    ],
)  # fmt: skip
def test_a_column_reads_its_numbers_in_its_own_style(texts):
    assert list(map(number_style(texts).read, texts)) == [Decimal("1234.5"), -2]


@settings(derandomize=True, deadline=None, max_examples=150)
@given(st.lists(st.sampled_from(["Go", "a", "1", "?", *',,,;\t" \n\n\r|'])))
def test_any_text_gives_a_table_or_an_input_error(tmp_path_factory, pieces):
    (path := tmp_path_factory.getbasetemp() / "any.csv").write_bytes("".join(["a,Go\n", *pieces]).encode())
    with contextlib.suppress(InputError):
        assert len({len(column.codes) for column in read_table(path, target="Go").columns}) == 1
