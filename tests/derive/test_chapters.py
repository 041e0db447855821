"""What the bundled chapters say. tests/documents/test_book.py typesets them, runs their notebooks and their page."""

import ast
import re
from pathlib import Path

import pytest
from scipy.stats import entropy

import infoproof
from infoproof.derive.scripts import bundled, find_scripts, run_script
from infoproof.derive.volumes import volumes
from infoproof.documents.files import render
from infoproof.documents.model import Cell, Statement
from infoproof.documents.numbering import walk_blocks
from infoproof.documents.writers import terminal

pytestmark = pytest.mark.xdist_group("chapters")


def cross_entropy(p, q, base=None):
    return entropy(p, base=base) + entropy(p, q, base)


TRUTH, MODEL, WEATHER = (0.5, 0.3, 0.2), (0.25, 0.25, 0.5), (4, 2, 1, 1)
NUMBERS = {
    "code_table": [f"{cross_entropy(WEATHER, q, 2):g}" for q in (WEATHER, (1, 1, 1, 1), (1, 1, 2, 4))]
    + ["7/8", "21/8"],
    "cross_entropy": [f"{cross_entropy((1, 1), (9, 1)):.3f}", f"{entropy((1, 1), (9, 1)):.3f}"],
    "likelihood": [
        f"{value:.4f}"
        for value in (
            entropy(TRUTH),
            entropy(TRUTH, MODEL),
            cross_entropy(TRUTH, MODEL),
            cross_entropy((473, 315, 212), MODEL),
        )
    ],
    "binary_loss": [f"{cross_entropy((7, 3), q):.3f}" for q in ((99, 1), (7, 3))],
    "information_gain": [f"{entropy((9, 5), base=2) - 10 / 14 * entropy((2, 3), base=2):.3f}"],
}


@pytest.fixture(scope="module")
def editions():
    scripts = [run_script(path) for path in find_scripts([bundled()])]
    return {lang: dict(volumes(scripts, lang)) for lang in ("en", "ko")}


@pytest.mark.parametrize("lang", ["en", "ko"])
@pytest.mark.parametrize("chapter", NUMBERS)
def test_the_numbers_agree_with_scipy_and_none_is_typed_in(editions, chapter, lang):
    shown = re.findall(r"\d+(?:[./]\d+)?", terminal.write(editions[lang][chapter]))
    assert set(NUMBERS[chapter]) <= set(shown)
    source = (bundled() / f"{chapter}.py").read_text(encoding="utf-8")
    assert not [number for number in NUMBERS[chapter] if len(number) > 1 and number in source]


def test_only_kraft_mcmillan_is_quoted_and_every_result_has_a_standing(editions):
    statements = [block for block in walk_blocks(editions["en"]["book"].blocks) if isinstance(block, Statement)]
    assert [statement.title for statement in statements if statement.standing == "quoted"] == ["Kraft–McMillan"]
    assert {statement.kind for statement in statements if statement.standing is None} == {"definition"}


def test_the_korean_book_has_no_english_sentence(editions):
    assert re.findall(r"\b(?:the|and|of|is|by|for|if|let)\b", terminal.write(editions["ko"]["book"]), re.I) == []


def test_the_cells_compute_what_the_text_shows(editions):
    results = []
    names = {"infoproof": infoproof, "display": results.append}
    _, *cells = (block for block in editions["en"]["likelihood"].blocks if isinstance(block, Cell))
    for cell in cells:
        exec(cell.code, names)
    verdicts = {result.verdict for result in results if isinstance(result, infoproof.Result)}
    values = {f"{float(result):.4f}" for result in results if isinstance(result, infoproof.Value)}
    assert (verdicts, values) == ({"proved"}, set(NUMBERS["likelihood"]))


def test_running_a_script_again_gives_the_same_bytes(editions):
    ((name, again),) = volumes([run_script(bundled() / "cross_entropy.py")], "en")
    assert render(again, "ipynb") == render(editions["en"][name], "ipynb")


def test_the_scripts_use_only_public_names():
    trees = [ast.parse(path.read_text(encoding="utf-8")) for path in find_scripts([bundled()])]
    nodes = [node for tree in trees for node in ast.walk(tree)]
    assert {node.module for node in nodes if isinstance(node, ast.ImportFrom)} == {"sympy", "infoproof.derive"}
    assert not [node.attr for node in nodes if isinstance(node, ast.Attribute) and node.attr.startswith("_")]


def test_the_script_in_the_manual_builds(tmp_path):
    manual = (Path(__file__).parents[2] / "docs/derivations.md").read_text(encoding="utf-8")
    (tmp_path / "price.py").write_text(re.search(r"```python\n(.*?)```", manual, re.DOTALL)[1], encoding="utf-8")
    built = infoproof.build(tmp_path / "price.py", tmp_path, format="md")
    assert built.volumes[0].statements == {"proved": 2, "computed": 1, "quoted": 0}
