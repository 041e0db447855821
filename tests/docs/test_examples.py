"""The examples in the README and the manual print what they show, and the links between the pages lead somewhere."""

import doctest
import re
import shlex
from pathlib import Path

import pytest
from markdown_it import MarkdownIt

from infoproof.cli import main

ROOT = Path(__file__).parents[2]
PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md"))]
FLAGS = doctest.ELLIPSIS | doctest.NORMALIZE_WHITESPACE


def fences(page, language):
    tokens = MarkdownIt().parse(page.read_text(encoding="utf-8"))
    return [token.content for token in tokens if token.type == "fence" and token.info == language]


def pages_with(language):
    return pytest.mark.parametrize(
        "page", [page for page in PAGES if fences(page, language)], ids=lambda page: page.name
    )


@pytest.fixture(autouse=True)
def scratch_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


@pages_with("pycon")
def test_python_examples(page):
    examples = doctest.DocTestParser().get_doctest("\n".join(fences(page, "pycon")), {}, page.name, str(page), 0)
    result = doctest.DocTestRunner(optionflags=FLAGS).run(examples)
    assert result.attempted and not result.failed


@pages_with("console")
def test_command_examples(page, capsys):
    for command, shown in re.findall(r"^\$ (.*)\n((?:(?!\$ ).*\n)*)", "".join(fences(page, "console")), re.MULTILINE):
        program, *arguments = shlex.split(command)
        for sheet in (argument for argument in arguments if argument.endswith(".claims")):
            Path(sheet).write_text(fences(page, "claims")[0], encoding="utf-8")
        status = main(arguments)
        printed = "".join(capsys.readouterr())
        assert program == "infoproof" and (status != 2 or "error:" in shown), printed
        assert doctest.OutputChecker().check_output(shown, printed, FLAGS), f"{command}\n{printed}"


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_links(page):
    inlines = (token.children or [] for token in MarkdownIt().enable("table").parse(page.read_text(encoding="utf-8")))
    targets = [child.attrGet("href") or child.attrGet("src") or "" for children in inlines for child in children]
    local = {target.partition("#")[0] for target in targets if "://" not in target} - {""}
    assert [target for target in local if not (page.parent / target).exists()] == []
