"""Immutable expressions, claims and givens, exactly as written."""

from infoproof.terms.errors import InputError
from infoproof.terms.nodes import (
    Call,
    Information,
    Name,
    Number,
    Quantity,
    Term,
    Vector,
    bound_names,
    call,
    children,
    free_names,
    map_children,
    minus,
    number,
    substitute,
    walk,
)
from infoproof.terms.prose import Chain, Line, Phrase, Working, phrase
from infoproof.terms.statements import (
    RELATIONS,
    Binding,
    Claim,
    Declaration,
    Expression,
    Given,
    Independence,
    Kind,
    Law,
    Markov,
    Problem,
)

__all__ = [
    "RELATIONS", "Binding", "Call", "Chain", "Claim", "Declaration", "Expression", "Given", "Independence",
    "Information", "InputError", "Kind", "Law", "Line", "Markov", "Name", "Number", "Phrase", "Problem", "Quantity",
    "Term", "Vector", "Working", "bound_names", "call", "children", "free_names", "map_children", "minus", "number",
    "phrase", "substitute", "walk",
]  # fmt: skip
