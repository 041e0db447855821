"""Text (plain, Unicode, Python, LaTeX) to terms, and terms to text, LaTeX and Typst."""

from infoproof.notation.latex import to_latex
from infoproof.notation.parsing import parse, parse_claim, parse_given, parse_term
from infoproof.notation.reading import read_expression, read_problem
from infoproof.notation.text import to_text
from infoproof.notation.typst import to_typst
from infoproof.notation.vocabulary import read_unit

__all__ = [
    "parse", "parse_claim", "parse_given", "parse_term", "read_expression", "read_problem", "read_unit", "to_latex",
    "to_text", "to_typst",
]  # fmt: skip
