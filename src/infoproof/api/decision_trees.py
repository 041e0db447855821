"""`infoproof.tree`: a decision tree with its working."""

from collections.abc import Iterable
from numbers import Integral
from os import PathLike, fspath
from pathlib import Path
from typing import Any

from infoproof.api.reports import Report
from infoproof.documents.model import Document
from infoproof.documents.texts import read_language, say
from infoproof.documents.views.trees import rule, tree_document
from infoproof.notation import read_unit
from infoproof.readers.tables import read_rows, read_table
from infoproof.terms import InputError
from infoproof.trees.criteria import read_criterion
from infoproof.trees.examples import EXAMPLES
from infoproof.trees.features import Roles
from infoproof.trees.growth import WORKED_NODES, grow
from infoproof.trees.model import DecisionTree, Node

Columns = str | Iterable[str]


class TreeReport(Report):
    """A grown tree. `root` leads to every node, and `model` is the tree as plain data."""

    def __init__(self, model: DecisionTree, table: object, options: dict[str, Any]) -> None:
        self.model, self.root = model, model.root
        self._table, self._options, self._lang = table, options, options["lang"]

    @property
    def rules(self) -> list[str]:
        """One sentence for each leaf, from left to right."""
        return [say(rule(self.model, leaf), self._lang) for leaf in self.model.leaves()]

    @property
    def notes(self) -> list[str]:
        """What was left out of the table, and how its columns were read."""
        return [say(note, self._lang) for note in self.model.notes]

    def predict(self, rows: Any) -> str | list[str]:
        """The class of one row, given as a dict or a Series, or of each row of a list, a frame or a file.

        A value that a node has no branch for gets that node's majority.
        """
        row = dict(rows.items()) if hasattr(rows, "items") else {}
        if row and all(isinstance(cell, str) or not isinstance(cell, Iterable) for cell in row.values()):
            return self.model.predict(row)
        return list(map(self.model.predict, read_rows(_located(rows), self.root.feature)))

    def document(self) -> Document:
        return tree_document(self.model, self._lang, self._source(), self._options["unit"])

    def to_dict(self) -> dict[str, Any]:
        model = self.model
        return {
            "target": model.target,
            "criterion": model.criterion,
            "notes": self.notes,
            "root": self._node(self.root),
        }

    def inputs(self) -> tuple[Path, ...]:
        return (path,) if isinstance(path := _located(self._table), Path) else ()

    def _node(self, node: Node) -> dict[str, Any]:
        found: dict[str, Any] = {"counts": {k: n for k, n in zip(node.classes, node.counts, strict=True) if n}}
        if node.split is None:
            return found | {"label": node.label} | ({"tied": list(node.tied_labels)} if node.tied_labels else {})
        found["feature"] = node.feature
        if node.split.cut is not None:
            found["threshold"] = str(node.split.feature.numbers[node.split.cut])
        found["gains"] = self.model.gains(node)
        if self.model.criterion != "gain":
            found["scores"] = self.model.scores(node)
        if node.tied:
            found["tied"] = list(node.tied)
        return found | {"children": {branch: self._node(child) for branch, child in node.children.items()}}

    def _source(self) -> str:
        """The call that grows the tree again. A frame cannot be named, so for one it is a comment."""
        defaults = tree.__kwdefaults__ or {}
        options = "".join(f", {name}={value!r}" for name, value in self._options.items() if value != defaults[name])
        if isinstance(self._table, str | PathLike):
            table = fspath(self._table) if self._table in EXAMPLES else str(self.inputs()[0].resolve())
            return f"import infoproof\n\ninfoproof.tree({table!r}, {self.model.target!r}{options})"
        return f"# infoproof.tree(frame, {self.model.target!r}{options})"


def tree(
    table: object,
    target: str,
    *,
    criterion: str = "gain",
    max_depth: int | None = None,
    ignore: Columns = (),
    keep: Columns = (),
    numeric: Columns = (),
    categorical: Columns = (),
    keep_case: bool = False,
    sheet: str | None = None,
    working: int = WORKED_NODES,
    unit: str = "bits",
    lang: str = "en",
) -> TreeReport:
    """Grow an ID3 tree that predicts the column `target`.

    `table` is a CSV, TSV or spreadsheet file, a pandas or polars frame, a dict of columns, a list of rows that are
    dicts, or the name of a bundled example.

    >>> tree("play-tennis", "Play").predict({"Outlook": "Rain", "Wind": "Strong"})
    'No'
    """
    named = {"ignore": ignore, "keep": keep, "numeric": numeric, "categorical": categorical}
    roles = {role: _names(columns) for role, columns in named.items()}
    options: dict[str, Any] = {
        "criterion": read_criterion(criterion),
        "max_depth": None if max_depth is None else _count(max_depth, "the maximum depth"),
        "working": _count(working, "the number of worked splits"),
    }
    shown = {"unit": read_unit(unit), "lang": read_language(lang)}
    data = read_table(_located(table), target=str(target), sheet=sheet, keep_case=keep_case)
    model = grow(data, str(target), roles=Roles(**roles), **options)
    return TreeReport(model, table, options | roles | {"keep_case": keep_case, "sheet": sheet} | shown)


def _located(table: object) -> object:
    """A file of the user's own comes before a bundled example of the same name."""
    if isinstance(table, str) and table in EXAMPLES and not Path(table).is_file():
        return EXAMPLES[table]
    return Path(table) if isinstance(table, str | PathLike) else table


def _names(columns: Columns | None) -> tuple[str, ...]:
    several = isinstance(columns, Iterable) and not isinstance(columns, str)
    return () if columns is None else tuple(map(str, columns)) if several else (str(columns),)


def _count(value: object, noun: str) -> int:
    if not isinstance(value, Integral) or int(value) < 0:
        raise InputError(f"{noun} must be a whole number from 0 on, not {value!r}")
    return int(value)
