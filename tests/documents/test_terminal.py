import subprocess
import sys

import pytest
from support.sample_documents import book, chain

from infoproof.documents.model import (
    Code,
    Document,
    Equation,
    Fields,
    Figure,
    Mark,
    Paragraph,
    Reference,
    Table,
    Tree,
)
from infoproof.documents.writers import terminal
from infoproof.notation import parse, to_text
from infoproof.terms import InputError, phrase


def lines(*blocks, width=100):
    return terminal.write(Document("", blocks), width).split("\n")


def test_a_chain_aligns_its_relations_and_its_reasons():
    reason = phrase("document.proof")
    assert lines(chain("H(p)", ("=", "a + b", reason), ("<=", "c", reason))) == [
        "  H(p) =  a + b   [Proof]",
        "       <= c       [Proof]",
    ]


def test_a_reason_goes_under_a_step_that_leaves_it_no_room():
    shown = lines(chain("x", ("=", "a + b + c + d + f + g", phrase("document.standing_proved"))), width=32)
    assert [line.strip() for line in shown] == ["x = a + b + c + d + f + g", "[proved by the kernel]"]


def test_columns_line_up_with_hangul_in_them():
    shown = lines(Table(("말", "n"), (("가나다", "1"), ("abc", "22")), "lr"))
    assert {terminal.columns_of(line) for line in shown} == {12}


def test_prose_wraps_by_cells_but_what_is_pasted_stays_whole():
    given = parse("p = (" + ", ".join(["1/30"] * 30) + ")")
    shown = lines(Paragraph("놀라움 " * 30), Fields((("given", given), ("run", Code("a b " * 20 + "c")))), width=40)
    assert all(terminal.columns_of(line) <= 40 for line in shown[:-2])
    assert shown[-2:] == [f"given  {to_text(given)}", "run    " + "a b " * 20 + "c"]


def test_a_tree_is_an_outline():
    tree = Tree("wind", (Tree("rain", (Tree("no", edge="heavy"),), "weak"), Tree("yes", edge="strong", note="3/0")))
    assert lines(Figure(tree)) == ["  wind", "  ├── weak: rain", "  │   └── heavy: no", "  └── strong: yes  3/0"]


def test_a_label_cannot_steer_the_terminal():
    assert lines(Paragraph("a\x1b[2Jb\nc")) == ["a [2Jb c"]


def test_characters_that_the_encoding_lacks_have_stand_ins():
    text = terminal.write(Document("", (Paragraph((Mark("proved"), " θ ≤ ∞ 가")),)))
    assert terminal.encodable(text, "ascii") == r"+ proved theta <= inf \uac00"
    assert terminal.encodable(text, "cp949") == "+ proved θ ≤ ∞ 가"
    assert terminal.encodable(text, "utf-8") == text


def test_a_book_numbers_within_chapters_and_keeps_an_authors_own_number():
    text = terminal.write(book("x"))
    assert "(1.1) Figure 2.1" in text
    assert "Chapter 1, Section 1.1" in text
    assert "Problem 8 [computed]" in text


def test_a_reference_needs_its_label_or_something_else_to_show():
    assert lines(Paragraph(Reference("gibbs", "Gibbs' inequality"))) == ["Gibbs' inequality"]
    with pytest.raises(InputError, match="nothing has the label 'gibbs'"):
        lines(Paragraph(Reference("gibbs")))
    with pytest.raises(InputError, match="used twice"):
        lines(Equation(parse("x"), "a"), Equation(parse("y"), "a"))


def test_printing_a_report_loads_no_writer_of_files():
    heavy = {"matplotlib", "numpy", "sympy", "typst", "rich", "nbformat", "math_core", "pylatexenc"}
    probe = "import sys, infoproof.api.reports; print(*sys.modules)"
    loaded = subprocess.run([sys.executable, "-c", probe], capture_output=True, text=True, check=True).stdout.split()
    assert "infoproof.documents.writers.terminal" in loaded
    assert heavy.isdisjoint(loaded)
