"""A computed value, laid out for a reader."""

from infoproof.documents.model import Block, Cell, Document, Equation, Fields, Heading, Paragraph
from infoproof.documents.views.verdicts import given_fields
from infoproof.explaining.brevity import LONGEST_LIST, abridged
from infoproof.judging import Computation
from infoproof.kernel.forms import Form
from infoproof.kernel.values import Table
from infoproof.terms import Claim, Working, phrase


def value_document(computation: Computation, working: Working, lang: str, code: str | None = None) -> Document:
    """With the `code` that recomputes it, the document is for a file, and repeats the givens."""
    expression, worth, value = computation.expression, computation.worth, computation.value
    blocks: list[Block] = [Fields(tuple(given_fields(expression.givens)))] if code else []
    formula = (
        worth.equation
        if worth
        else computation.formula and Claim((abridged(expression.term), computation.formula), ("=",))
    )
    if formula:
        blocks.append(Equation(formula) if code else Paragraph(formula))
    if isinstance(value, Table) and len(value.entries) > LONGEST_LIST:
        blocks.append(phrase("value.long_list", count=f"{len(value.entries):,}"))
    if isinstance(value, Form) and worth and worth.exact is None:
        blocks.append(phrase("value.long"))
    if computation.why:
        blocks.append(computation.why)
    if working:
        blocks += [Heading(phrase("verdict.working")), *working]
    return Document(phrase("value.title"), (*blocks, Cell(code)) if code else tuple(blocks), lang)
