"""Fitting things to the width of a page: estimates in characters, and what to do when they are too large."""

import re
from collections.abc import Callable
from itertools import pairwise
from typing import NamedTuple

from infoproof.documents.model import Table, Text
from infoproof.documents.writers.base import alignments, filled
from infoproof.documents.writers.illustrated import LATEX_RELATIONS
from infoproof.documents.writers.terminal import columns_of
from infoproof.notation import to_latex, to_text
from infoproof.terms import Binding, Call, Claim, Given, Law, Number, Term, Vector, children, terms_of

PAGE = 88
LONGEST_PIECE = 64
LONGEST_FORMULA = 10 * PAGE
LONGEST_WORD = 16
_GUTTER = 3
_SYMBOLS = {"+": "", "entropy": "H", "cross_entropy": "H", "sum": "∑", "log2": "log"}
_UNBREAKABLE = ("/", "^", "sqrt", "index")


def formula_width(formula: Term | Given) -> float:
    """About how many characters wide the formula is when typeset."""
    match formula:
        case Number(value, None):
            return max(value.numerator.bit_length(), value.denominator.bit_length()) * 0.31 + 1
        case Call("/", parts):
            return max(map(formula_width, parts)) + 1
        case Call("index" | "^", (base, *scripts)):
            return formula_width(base) + 0.7 * sum(map(formula_width, scripts))
        case Call("*" | "neg", factors):
            return sum(formula_width(factor) + 0.5 for factor in factors)
        case Call(head, arguments):
            return len(_SYMBOLS.get(head, head)) + sum(formula_width(argument) + 1.5 for argument in arguments)
        case Vector(entries, labels):
            return sum(formula_width(part) + 1 for part in (*entries, *(labels or ())))
        case Claim() | Binding() | Law():
            return sum(formula_width(part) + 3 for part in _parts(formula))
    return columns_of(to_text(formula))


def _parts(formula: Term | Given) -> tuple[Term, ...]:
    return children(formula) if isinstance(formula, Term) else terms_of(formula)


def _widest_piece(formula: Term | Given) -> float:
    """The width of the longest stretch in which no line can break."""
    head = formula.head if isinstance(formula, Call) else None
    if head in _UNBREAKABLE or not (parts := _parts(formula)):
        return formula_width(formula)
    return sum(_widest_piece(part) + 1 for part in parts) if head == "*" else max(map(_widest_piece, parts))


def is_unwieldy(formula: Term | Given) -> bool:
    """Whether the formula is better shown in the notation, which can break anywhere, than typeset."""
    return _widest_piece(formula) > LONGEST_PIECE or formula_width(formula) > LONGEST_FORMULA


def latex_pieces(formula: Term | Given) -> list[str]:
    """The formula's LaTeX, cut wherever a line may break: after a comma, sign or relation outside all groups."""
    latex, width = to_latex(formula), formula_width(formula)
    if width <= LONGEST_WORD:
        return [latex]
    if width > LONGEST_PIECE:  # Brackets that stretch would hold everything between them together.
        latex = re.sub(r"\\(l)eft\b|\\(r)ight\b", r"\\Big\1\2", latex)
    return [latex[start:end] for start, end in pairwise((0, *_cuts(latex), len(latex)))]


def _cuts(latex: str) -> list[int]:
    cuts: list[int] = []
    opened, depth = [], 0
    for token in re.finditer(r"\\[a-zA-Z]+|\\.|[{}(),]|(?<= )[-+=<>](?= )", latex):
        depth += (token[0] in ("{", r"\left")) - (token[0] in ("}", r"\right"))
        if token[0] == "(":
            opened.append((token.end(), len(cuts)))
        elif token[0] == ")" and opened:
            start, earlier = opened.pop()
            if token.end() - start <= 2 * LONGEST_WORD:  # A short bracket stays whole.
                del cuts[earlier:]
        elif depth == 0 and token[0] in (",", "+", "-", *LATEX_RELATIONS.values()):
            cuts.append(token.end())
    return cuts


def unsized(latex: str) -> str:
    """Without slightly enlarged brackets, which matplotlib lacks and browsers pad."""
    return re.sub(r"\\big[lr]", "", latex)


class Panel(NamedTuple):
    """Some columns of a table. `shares` gives each a part of the page's width, or is empty if they need no wrapping."""

    table: Table
    shares: tuple[float, ...]


def panels(table: Table, plain: Callable[[Text], str]) -> list[Panel]:
    """The table in pieces that each fit the page. Every piece repeats the first column."""
    sides = alignments(table)
    rows = [filled(row, len(sides)) for row in (table.header, *table.rows, *table.footer)]
    widths = [max(_cell_width(row[k], plain) for row in rows) + _GUTTER for k in range(len(sides))]
    groups: list[list[int]] = [[0]] if sides else []
    for column in range(1, len(sides)):
        if sum(min(widths[k], LONGEST_WORD) for k in (*groups[-1], column)) > PAGE:
            groups.append([0])
        groups[-1].append(column)
    return [Panel(_columns(table, group), _shares([widths[k] for k in group])) for group in groups]


def _cell_width(cell: Text, plain: Callable[[Text], str]) -> float:
    if isinstance(cell, Term | Given):
        return formula_width(cell)
    return columns_of(plain(cell))


def _columns(table: Table, chosen: list[int]) -> Table:
    sides = alignments(table)

    def cut(row: tuple[Text, ...]) -> tuple[Text, ...]:
        whole = filled(row, len(sides))
        return tuple(whole[k] for k in chosen)

    header = cut(table.header) if table.header else ()
    align = "".join(sides[k] for k in chosen)
    return Table(header, tuple(map(cut, table.rows)), align, tuple(map(cut, table.footer)))


def _shares(widths: list[float]) -> tuple[float, ...]:
    """Narrow columns keep their width, and the wide ones share what is left."""
    if sum(widths) <= PAGE:
        return ()
    room = 0.85 * PAGE  # Bold or wide letters must not make a narrow column wrap.
    cap = next(cap for cap in range(PAGE, 0, -1) if sum(min(width, cap) for width in widths) <= room)
    total = sum(min(width, cap) for width in widths)
    return tuple(min(width, cap) / total for width in widths)
