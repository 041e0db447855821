"""What a script makes: a Document with its figures and tables, or the Book that orders such documents."""

from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import Any

from infoproof.derive import exhibits, topics
from infoproof.derive.drafts import Draft
from infoproof.derive.editions import Words, edition, literal
from infoproof.derive.formulas import Formula, Hypotheses, carried_by
from infoproof.derive.passages import IMPORTS, Passage
from infoproof.documents import files, model
from infoproof.documents.numbering import walk_blocks
from infoproof.documents.texts import read_language
from infoproof.documents.views import codes
from infoproof.terms import InputError, phrase


class Document(Draft):
    """One chapter. A figure or a table takes a `caption`, a `label` to refer to it by, and values in `where`."""

    subtitle: model.Text = ""

    def labels(self) -> list[str]:
        blocks = walk_blocks(edition(self.blocks, "en", ()))
        return [label for block in blocks if (label := getattr(block, "label", None))]

    def alone(self, lang: str = "en") -> model.Document:
        """This chapter as a document of its own."""
        laid_out = model.Document(self.title, (IMPORTS, *self.blocks), read_language(lang))
        return edition(laid_out, lang, set(self.labels()))

    def save(self, path: files.PathLike, lang: str = "en") -> Path:
        """Write this chapter in the format of the path's suffix, without `build`."""
        return files.save(self.alone(lang), path)

    def _repr_markdown_(self) -> str:
        return files.render(self.alone(), "md").decode()

    def plot(
        self,
        *curves: Formula,
        over: Sequence[Formula],
        level: Formula = None,
        mark: Formula = None,
        where: Hypotheses = (),
        caption: Words = "",
        label: str | None = None,
    ) -> None:
        """Curves over `(variable, start, end)`, with a horizontal `level` and a `mark` on the first curve."""
        passage = self._passage(where)
        self._figure(exhibits.plot(curves, over, level, mark, passage.setting), passage, caption, label)

    def bars(
        self, parts: Formula, cases: Mapping[Words, Hypotheses], *, caption: Words = "", label: str | None = None
    ) -> None:
        """One stacked bar of the `parts` for each of the named `cases`."""
        self._figure(exhibits.bars(parts, cases, self._setting), self._passage(), caption, label)

    def table(
        self,
        columns: Sequence[Formula],
        rows: Sequence[Hypotheses],
        *,
        places: int | None = None,
        where: Hypotheses = (),
        caption: Words = "",
        label: str | None = None,
    ) -> None:
        """The value of each column at the values of each row."""
        passage = self._passage(where)
        self._table(exhibits.table(columns, rows, places, passage), passage, caption, label)

    def widget(self, *presets: model.Preset, caption: Words = "", label: str | None = None) -> None:
        """Sliders for p and q in HTML, with a button for each `preset`. On paper it is a table of the presets."""
        if not presets or not all(isinstance(preset, model.Preset) for preset in presets):
            raise InputError("a widget takes one or more preset(label, p, q)")
        self._blocks.append(model.Widget(presets, self._passage().text(caption), label))

    def code_table(
        self,
        p: Formula,
        *,
        believed: Formula = None,
        method: str | None = None,
        outcomes: Any = None,
        caption: Words = "",
        label: str | None = None,
    ) -> None:
        """The code for `p`, or for a `believed` distribution. `outcomes` is a list of names, or a pair of lists."""
        code, cell = topics.code_for(p, believed, method, self._setting)
        self._table(codes.rows_table(code, topics.outcome_names(outcomes, code)), self._passage(), caption, label)
        _, mean_length = codes.costs(code).pairs[0]
        self._blocks += [phrase("derive.mean_length", length=mean_length), cell]

    def code_tree(
        self,
        p: Formula,
        *,
        method: str | None = None,
        outcomes: Any = None,
        caption: Words = "",
        label: str | None = None,
    ) -> None:
        code, _ = topics.code_for(p, None, method, self._setting)
        tree = codes.code_tree(code, topics.outcome_names(outcomes, code))
        if tree is None:
            raise InputError(f"a code tree needs from 2 to {codes.DRAWN_WORDS} words")
        self._figure(tree, self._passage(), caption, label)

    def edges(
        self,
        formula: Formula,
        *,
        floats: bool = False,
        where: Hypotheses = (),
        caption: Words = "",
        label: str | None = None,
    ) -> None:
        """A formula's values and limits at its edges or, with `floats`, what floating point makes of it there."""
        passage = self._passage([where, *carried_by(formula)])
        table, cell = topics.edge_table(formula, floats, passage.setting)
        self._table(table, passage, caption, label)
        self._blocks.append(cell)

    def data_table(self, data: topics.Data, *, caption: Words = "", label: str | None = None) -> None:
        self._blocks.append(data.table(self._passage().text(caption), label))

    def gains(self, data: topics.Data, *branches: str, title: Words = "", label: str | None = None) -> None:
        """Work out which question a decision tree asks at its root, or at the end of these branches."""
        working = tuple(data.working(branches, self._setting.unit))
        self._blocks.append(model.Statement("example", working, "computed", literal(title), label=label))

    def decision_tree(self, data: topics.Data, *, caption: Words = "", label: str | None = None) -> None:
        self._figure(data.drawing(), self._passage(), caption, label)
        self._blocks.append(data.cell)

    def _figure(self, drawing: model.Drawing, passage: Passage, caption: Words, label: str | None) -> None:
        self._blocks += [model.Figure(drawing, passage.text(caption), label), *passage.cells()]

    def _table(self, table: model.Table, passage: Passage, caption: Words, label: str | None) -> None:
        self._blocks += [table._replace(caption=passage.text(caption), label=label), *passage.cells()]


class Book(Document):
    """The title and the preface of a folder's book. `chapters` orders its scripts by name; others follow them."""

    def __init__(
        self, title: str, *, ko: str | None = None, subtitle: Words = "", chapters: Sequence[str] = ()
    ) -> None:
        super().__init__(title, ko=ko)
        self.subtitle, self.chapters = literal(subtitle), tuple(chapters)
