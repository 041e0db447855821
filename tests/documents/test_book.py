"""The bundled book as a reader gets it: compiled by TeX, run by Jupyter and driven in a browser."""

import re

import nbformat
import pytest
from nbclient import NotebookClient
from support.typesetting import chromium, compile_tex, opened, pdf_text, readouts, scrolls_sideways, words_in_margin

import infoproof

WORDS = {
    "en": {"contents": "Contents", "problem": "Problem", "proved": "proved by the kernel"},
    "ko": {"contents": "차례", "problem": "문제", "proved": "커널이 증명함"},
}

pytestmark = pytest.mark.xdist_group("book")


@pytest.fixture(scope="module")
def built(tmp_path_factory):
    return infoproof.build(output=tmp_path_factory.mktemp("book"), lang=list(WORDS))


@pytest.fixture(scope="module")
def browser():
    with chromium() as running:
        yield running


def book(built, lang, suffix):
    return built.folder / f"book{'' if lang == 'en' else f'.{lang}'}{suffix}"


def code_of(notebook):
    return [cell.source for cell in notebook.cells if cell.cell_type == "code"]


@pytest.mark.parametrize("suffix", [".pdf", ".tex"])
@pytest.mark.parametrize("lang", WORDS)
def test_the_book_is_typeset_within_its_margins(built, lang, suffix):
    pdf = compile_tex(book(built, lang, suffix), passes=2) if suffix == ".tex" else book(built, lang, suffix)
    text = re.sub(r"\s", "", pdf_text(pdf))
    assert all(word.replace(" ", "") in text for word in WORDS[lang].values())
    assert words_in_margin(pdf) == []


def test_every_english_file_is_for_pdflatex_and_a_chapter_compiles_alone(built):
    sources = [
        path for volume in built.volumes if volume.lang == "en" for path in volume.files if path.suffix == ".tex"
    ]
    assert {path.read_text(encoding="utf-8").split("\n")[0] for path in sources} == {"% !TEX program = pdflatex"}
    assert "1.204" in pdf_text(compile_tex(built.folder / "cross_entropy.tex"))


def test_every_notebook_runs(built):
    notebooks = [nbformat.read(path, as_version=4) for path in built.files if path.suffix == ".ipynb"]
    # Running a notebook runs only its code, so two with the same code need one run.
    for notebook in {tuple(code_of(notebook)): notebook for notebook in notebooks}.values():
        nbformat.validate(notebook)
        NotebookClient(notebook, timeout=120).execute()
        outputs = [output for cell in notebook.cells for output in cell.get("outputs", ())]
        assert any("text/markdown" in output.get("data", ()) for output in outputs)


@pytest.mark.parametrize("lang", WORDS)
def test_the_widget_shows_the_numbers_of_the_problems(built, browser, lang):
    with opened(browser, book(built, lang, ".html")) as page:
        problem = WORDS[lang]["problem"]
        widget = page.locator(".widget", has_text=f"{problem} 8").first
        model = widget.locator("input[data-name=q]:visible").first
        widget.get_by_role("button", name=f"{problem} 7").click()
        assert readouts(widget) == ("1.750", "0.875", "2.625")
        widget.get_by_role("button", name=f"{problem} 8").click()
        assert readouts(widget) == ("0.693", "0.511", "1.204")
        model.fill("1")
        assert readouts(widget) == ("0.693", "∞", "∞")
        widget.get_by_role("button", name=f"{problem} 9").click()
        assert readouts(widget) == ("0.611", "0.778", "1.389")
        model.fill("0.7")
        assert readouts(widget) == ("0.611", "0.000", "0.611")


@pytest.mark.parametrize("lang", WORDS)
def test_the_page_fits_a_phone_and_its_links_lead_somewhere(built, browser, lang):
    with opened(browser, book(built, lang, ".html"), viewport={"width": 360, "height": 700}) as page:
        assert not scrolls_sideways(page)
        assert page.evaluate("[...document.links].map(link => !!document.querySelector(link.hash))").count(False) == 0
        assert page.locator("nav a").count() > 9
