"""Code tables and decision trees inside a derivation."""

from collections.abc import Callable, Mapping, Sequence
from pathlib import Path
from typing import Any

from infoproof.codes.tables import CodeTable, code_table
from infoproof.derive.editions import Bilingual
from infoproof.derive.failures import Origin
from infoproof.derive.formulas import Formula, term_of
from infoproof.derive.passages import quoted
from infoproof.derive.settings import SECONDS_FOR_A_STEP, Setting
from infoproof.documents import model
from infoproof.kernel.reflection import to_term
from infoproof.notation import read_expression, to_text
from infoproof.terms import InputError

SHOWN_ROWS = 64


def code_for(p: Formula, believed: Formula, method: str | None, setting: Setting) -> tuple[CodeTable, model.Cell]:
    values = [setting.value(term_of(listed)) for listed in (p, believed) if listed is not None]
    arguments = [quoted(to_text(to_term(value))) for value in values] + [f"method={quoted(method)}"] * bool(method)
    return code_table(*values, method=method), model.Cell(f"infoproof.code({', '.join(arguments)})")


def outcome_names(outcomes: Any, code: CodeTable) -> list[Any] | None:
    """A list of names, or the pair of an English and a Korean list."""
    if outcomes is None:
        return None
    lists = outcomes if isinstance(outcomes, tuple) and isinstance(outcomes[0], list) else (outcomes, outcomes)
    if any(len(names) != len(code.p) for names in lists):
        raise InputError(f"the code has {len(code.p)} outcomes, and each needs one name")
    return [Bilingual(str(en), str(ko)) for en, ko in zip(*lists, strict=True)]


def edge_table(formula: Formula, floats: bool, setting: Setting) -> tuple[model.Table, model.Cell]:
    """The values and limits of a formula at its edges, or what floating point makes of it there."""
    from infoproof.boundaries.studies import study
    from infoproof.documents.views.edges import edges_document
    from infoproof.documents.views.floats import floating_blocks

    term = term_of(formula)
    givens = setting.about([term])
    found = study(read_expression(term, givens, setting.unit), SECONDS_FOR_A_STEP)
    if floats:
        blocks = [block for floating in found.floating for block in floating_blocks(floating, named=False)]
    else:
        blocks = list(edges_document(found, "en").blocks) if found.edges else []
    table = next((block for block in blocks if isinstance(block, model.Table)), None)
    if table is None:
        raise InputError(f"{to_text(term)} has no edges to show")
    arguments = (quoted(to_text(term)), quoted(list(map(to_text, givens))), quoted(setting.unit))
    return table, model.Cell(f"infoproof.edges({', '.join(arguments)})")


class Data:
    """A table of examples with the decision tree that predicts its column `target`.

    `source` is a file beside the script, or the name of a bundled table. `ko` translates headers and cells.
    """

    def __init__(self, source: str | Path, target: str, *, ko: Mapping[str, str] | None = None) -> None:
        from infoproof.readers.tables import read_rows, read_table
        from infoproof.trees.examples import EXAMPLES
        from infoproof.trees.growth import grow

        beside = Path(Origin.of_caller().file).parent / source
        is_bundled = source in EXAMPLES and not beside.is_file()
        rows = list(read_rows(EXAMPLES[str(source)] if is_bundled else beside, None))
        self.cell = model.Cell(f"infoproof.tree({quoted(str(source if is_bundled else beside))}, {quoted(target)})")
        self._editions = []
        for words in ({}, ko or {}):
            table = [{words.get(k, k): words.get(str(v), str(v)) for k, v in row.items()} for row in rows]
            self._editions.append((table, grow(read_table(table), words.get(target, target))))

    def _each(self, lay_out: Callable[[list[dict[str, str]], Any], object]) -> Any:
        return Bilingual(*(lay_out(*edition) for edition in self._editions))

    def table(self, caption: model.Text, label: str | None) -> model.Block:
        def lay_out(rows: list[dict[str, str]], _: object) -> model.Table:
            shown = [tuple(row.values()) for row in rows[:SHOWN_ROWS]] + [("…",)] * (len(rows) > SHOWN_ROWS)
            return model.Table(tuple(rows[0]), tuple(shown), caption=caption, label=label)

        block: model.Block = self._each(lay_out)
        return block

    def drawing(self) -> model.Drawing:
        from infoproof.documents.views.trees import drawing

        drawn: model.Drawing = self._each(lambda _, tree: drawing(tree))
        return drawn

    def working(self, branches: Sequence[str], unit: str) -> Sequence[model.Block]:
        """The choice of the question at the node that these branches, named in English, lead to."""
        from infoproof.documents.views.tree_working import node_working

        nodes = [tree.root for _, tree in self._editions]
        for branch in branches:
            if branch not in nodes[0].children:
                raise InputError(f"there is no branch {branch!r} here: choose from {', '.join(nodes[0].children)}")
            place = list(nodes[0].children).index(branch)
            nodes = [list(node.children.values())[place] for node in nodes]
        if not nodes[0].candidates:
            raise InputError("this node is a leaf, or too deep to have kept its working")
        worked = (node_working(tree, node, unit) for (_, tree), node in zip(self._editions, nodes, strict=True))
        blocks: list[Any] = [Bilingual(*pair) for pair in zip(*worked, strict=True)]
        return blocks
