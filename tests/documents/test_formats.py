"""Each format, read back by a program that did not write it."""

import html
import re

import nbformat
import pytest
from markdown_it import MarkdownIt
from mdit_py_plugins.dollarmath import dollarmath_plugin
from support.sample_documents import HOSTILE, book, figures, oversized
from support.typesetting import compile_tex, pdf_text, words_in_margin

from infoproof.documents import files
from infoproof.documents.model import Document, Figure, Items, Paragraph, Table, Tree
from infoproof.terms import InputError

KOREAN = "놀라움 코드표"


@pytest.fixture(scope="module")
def written(tmp_path_factory):
    folder = tmp_path_factory.mktemp("formats")
    return {format: files.save(book(HOSTILE), folder / f"book.{format}") for format in files.FORMATS}


def markdown_as_html(source):
    return MarkdownIt().enable("table").use(dollarmath_plugin).render(source)


def texts_of(page, element):
    inner = re.findall(rf"<{element}\b[^>]*>(.*?)</{element}>", page, re.DOTALL)
    return [html.unescape(re.sub("<[^>]+>", "", text)) for text in inner]


def unspaced(text):
    # Fonts draw these two as accents.
    return re.sub(r"\s", "", text).replace("ˆ", "^").replace("˜", "~")


@pytest.mark.parametrize("format", files.FORMATS)
def test_writing_twice_gives_the_same_bytes(written, format):
    assert files.render(book(HOSTILE), format) == written[format].read_bytes()


@pytest.mark.parametrize("format", ["html", "md"])
def test_a_hostile_label_stays_text_on_the_web(written, format):
    source = written[format].read_text(encoding="utf-8")
    page = markdown_as_html(source) if format == "md" else source
    assert "<b>" not in page
    for element in ("h1", "em", "strong", "code", "th", "td", "li"):
        assert HOSTILE in texts_of(page, element), element
    assert set(re.findall(r'href="#([^"]+)"', page)) <= set(re.findall(r'id="([^"]+)"', page))


def test_bars_in_formulas_do_not_end_a_markdown_cell(written):
    page = markdown_as_html(written["md"].read_text(encoding="utf-8"))
    assert texts_of(page, "td")[2:6:3] == ["✓ proved", "✗ refuted"]
    assert page.count('<img src="data:image/png;base64,') == 4


@pytest.mark.parametrize("start", ["- a", "+ a", "1. a", "2) a", "# a", "> a", "---", "===", "```", "[a]: b", "0.5"])
def test_markdown_text_starts_no_block(start):
    source = files.render(Document("", (Paragraph(start), Items((start,)))), "md").decode()
    assert texts_of(markdown_as_html(source), "p") == texts_of(markdown_as_html(source), "li") == [start]


def test_a_notebook_is_valid_and_alone_shows_the_cells(written):
    notebook = nbformat.read(written["ipynb"], as_version=4)
    nbformat.validate(notebook)
    assert [cell.source for cell in notebook.cells if cell.cell_type == "code"] == ["import infoproof"]
    assert sum(len(cell.get("attachments", ())) for cell in notebook.cells) == 4
    assert all(b"import infoproof" not in written[format].read_bytes() for format in ("md", "html", "tex"))


@pytest.mark.parametrize("format", ["pdf", "tex"])
def test_a_hostile_label_stays_text_on_paper(written, format):
    text = unspaced(pdf_text(compile_tex(written["tex"], passes=2) if format == "tex" else written["pdf"], "-raw"))
    assert text.count(unspaced(HOSTILE)) >= 20
    assert "Chapter1,Section1.1" in text


@pytest.mark.parametrize("format", ["pdf", "tex"])
def test_nothing_runs_off_the_page(tmp_path, format):
    saved = files.save(oversized(), tmp_path / f"large.{format}")
    pdf = compile_tex(saved) if format == "tex" else saved
    assert words_in_margin(pdf) == []
    assert "column 23" in pdf_text(pdf)


@pytest.mark.parametrize("format", ["pdf", "tex"])
def test_hangul_is_shown(tmp_path, format):
    saved = files.save(book(KOREAN, "ko"), tmp_path / f"book.{format}")
    assert unspaced(f"정리 1.1 ({KOREAN})") in unspaced(pdf_text(compile_tex(saved) if format == "tex" else saved))


@pytest.mark.parametrize(("label", "engine"), [("é θ ≤ ∞ ‖ x₂", "pdflatex"), (KOREAN, "xelatex")])
def test_tex_names_its_engine(tmp_path, label, engine):
    saved = files.save(Document("A title", (Paragraph(label),)), tmp_path / "a.tex")
    assert saved.read_text(encoding="utf-8").startswith(f"% !TEX program = {engine}\n")
    assert "A title" in pdf_text(compile_tex(saved))


@pytest.mark.parametrize("block", [Paragraph("🦜"), figures("🦜")[2]._replace(caption="")])
def test_a_missing_glyph_is_an_error(block):
    with pytest.raises(InputError, match="font"):
        files.render(Document("Parrot", (block,)), "pdf")


def test_a_tree_that_the_fonts_cannot_draw_is_an_outline():
    assert "└── 🦜" in files.render(Document("", (Figure(Tree("a", (Tree("🦜"),))),)), "md").decode()


@pytest.mark.parametrize("format", files.FORMATS)
def test_empty_blocks_are_harmless(format):
    blocks = (Table((), ()), Table(("a",), ()), Items(()), Paragraph(""))
    assert files.render(Document("", blocks), format)
