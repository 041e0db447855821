"""`evaluate` and its result."""

import math
from dataclasses import dataclass
from functools import cached_property
from typing import Any

from infoproof.api.inputs import Givens, to_expression, to_timeout
from infoproof.api.reports import Report
from infoproof.api.scripts import recomputing, written_givens
from infoproof.documents.model import Document
from infoproof.documents.texts import read_language, say
from infoproof.documents.views.values import value_document
from infoproof.documents.views.verdicts import reading
from infoproof.documents.views.working import working_lines
from infoproof.explaining import explain
from infoproof.explaining.decimals import to_float
from infoproof.judging import Computation, compute
from infoproof.judging.computing import equality
from infoproof.kernel.forms import Form
from infoproof.kernel.reflection import to_term
from infoproof.kernel.theorems import Theorem
from infoproof.kernel.values import Infinite
from infoproof.notation import to_text
from infoproof.search.attempts import Deadline
from infoproof.terms import InputError, Term, Working


def evaluate(
    expression: Any,
    given: Givens = (),
    unit: str = "bits",
    *,
    digits: int = 10,
    steps: bool = False,
    timeout: float | None = 10,
    lang: str = "en",
) -> "Value":
    """The exact value of an expression, written as text or in SymPy.

    >>> print(evaluate("H(p)", given={"p": [0.5, 0.25, 0.25]}))
    H(p) = 3/2 = 1.5 bits
    """
    lang = read_language(lang)
    computation = compute(to_expression(expression, given, unit), digits=digits, timeout=to_timeout(timeout))
    return Value(computation, digits, lang, steps, timeout)


@dataclass(frozen=True, repr=False)
class Value(Report):
    """`float()` gives the nearest float, or NaN if there is no value. `reason` then says why."""

    computation: Computation
    digits: int = 10
    lang: str = "en"
    shows_steps: bool = False
    timeout: float | None = 10

    @property
    def standing(self) -> str:
        """`exact`, `undefined`, `unknown`, or `unchecked` for a value that only SymPy vouches for."""
        return self.computation.standing

    @property
    def status(self) -> int:
        return {"exact": 0, "undefined": 1}.get(self.standing, 3)

    @property
    def reason(self) -> str | None:
        return say(self.computation.why, self.lang) if self.computation.why else None

    @property
    def exact(self) -> str | None:
        """The exact value in the notation, however long it is."""
        return to_text(self._term) if self._term else None

    @property
    def expr(self) -> Any:
        """The exact value as a SymPy object, in which `log` is natural. Without a value it is `nan`."""
        from sympy import nan

        from infoproof.symbolic import to_sympy

        return nan if self._term is None else to_sympy(self._term)

    @property
    def decimal(self) -> str | None:
        worth = self.computation.worth
        return (worth.decimal or to_text(worth.digits)) if worth else None

    @property
    def steps(self) -> list[str]:
        return working_lines(self._working, self.lang)

    @cached_property
    def _term(self) -> Term | None:
        return self.computation.formula if self.computation.value is None else to_term(self.computation.value)

    @cached_property
    def _working(self) -> Working:
        from infoproof.explaining.evaluation import work_out

        expression, point = self.computation.expression, self.computation.point
        if point is not None and point.dependence.fixes(expression.term):
            return work_out([expression.term], point, self.digits)
        return explain(self._theorem.certificate) if self._theorem else ()

    @cached_property
    def _theorem(self) -> Theorem | None:
        """That the expression equals its exact value."""
        if self.standing != "exact" or self._term is None:
            return None
        return equality(self.computation.expression, self._term, Deadline(self.timeout))

    def __float__(self) -> float:
        value = self.computation.value
        if isinstance(value, Form):
            return to_float(value)
        if isinstance(value, Infinite):
            return value.sign * math.inf
        if self.standing in ("undefined", "unknown"):
            return math.nan
        raise TypeError("a list or a formula is not one number: use .expr")

    def __repr__(self) -> str:
        return f"<{str(self).splitlines()[0]}>"

    def to_dict(self) -> dict[str, Any]:
        expression, worth = self.computation.expression, self.computation.worth
        exact = worth.exact if worth else self.computation.formula
        return {
            "expression": to_text(expression.term),
            "given": written_givens(expression.givens),
            "unit": expression.unit,
            "reading": say(reading(expression.givens, expression.unit), self.lang),
            "standing": self.standing,
            "exact": exact and to_text(exact),
            "decimal": self.decimal,
            "reason": self.reason,
            "steps": self.steps if self.shows_steps else [],
        }

    def document(self) -> Document:
        return value_document(self.computation, self._working if self.shows_steps else (), self.lang)

    def full_document(self) -> Document:
        expression = self.computation.expression
        options = {"unit": expression.unit, "digits": self.digits, "steps": True, "lang": self.lang}
        code = recomputing("evaluate", expression.term, expression.givens, **options)
        return value_document(self.computation, self._working, self.lang, code)

    def certificate_json(self) -> str:
        from infoproof.kernel.storage import dumps

        if self._theorem is None:
            raise InputError("there is no checked value, so there is no certificate to save; --json prints the result")
        return dumps([self._theorem])
