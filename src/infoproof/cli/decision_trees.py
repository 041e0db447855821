"""`infoproof tree`."""

from typing import Annotated, get_args

from cyclopts import Parameter

from infoproof.api import decision_trees
from infoproof.cli.common import Flag, Json, Lang, Output, Unit, emit
from infoproof.trees.criteria import Criterion
from infoproof.trees.growth import WORKED_NODES

Columns = Annotated[tuple[str, ...], Parameter(negative=(), json_list=False, show_default=False)]


def tree(
    table: Annotated[str, Parameter(help="A CSV, TSV or spreadsheet file, or play-tennis for the bundled example.")],
    /,
    *,
    target: Annotated[str, Parameter(help="The column to predict.")],
    criterion: Annotated[
        str,
        Parameter(help="What a split maximises: gain, gain-ratio or gini.", completer=lambda _: get_args(Criterion)),
    ] = "gain",
    max_depth: Annotated[int | None, Parameter(help="Ask at most so many questions of a row.")] = None,
    ignore: Annotated[Columns, Parameter(help="A column to leave out. Repeat it for more.")] = (),
    keep: Annotated[Columns, Parameter(help="A column to use although it seems to name the rows.")] = (),
    numeric: Annotated[Columns, Parameter(help="A column to split at thresholds, however few its numbers.")] = (),
    categorical: Annotated[Columns, Parameter(help="A column of numbers to read as labels.")] = (),
    keep_case: Annotated[Flag, Parameter(help="Tell spellings such as Aa and AA apart.")] = False,
    sheet: Annotated[str | None, Parameter(help="The sheet of a workbook, if several have the target.")] = None,
    working: Annotated[int, Parameter(help="Show the working of so many splits, from the top.")] = WORKED_NODES,
    unit: Annotated[Unit, Parameter(help="The unit of the working: bits, nats or dits.")] = "bits",
    lang: Lang = "en",
    json: Json = False,
    output: Output = None,
) -> int:
    report = decision_trees.tree(
        table, target, criterion=criterion, max_depth=max_depth, ignore=ignore, keep=keep, numeric=numeric,
        categorical=categorical, keep_case=keep_case, sheet=sheet, working=working, unit=unit, lang=lang,
    )  # fmt: skip
    emit(report, json=json, output=output)
    return 0
