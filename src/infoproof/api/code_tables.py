"""`infoproof.code`: a code table with its exact costs."""

import math
from collections.abc import Iterable
from typing import Any

from infoproof.api.inputs import to_expression
from infoproof.api.reports import Report
from infoproof.codes.constructions import surprisal_float
from infoproof.codes.own_words import WrittenWords
from infoproof.codes.tables import CodeTable, code_table
from infoproof.documents.model import Document
from infoproof.documents.texts import read_language, say
from infoproof.documents.views.amounts import exact_term
from infoproof.documents.views.codes import code_document, remarks
from infoproof.explaining.decimals import to_float
from infoproof.kernel.evaluation import Scope
from infoproof.kernel.failures import Undecided, Undefined
from infoproof.kernel.reflection import to_term
from infoproof.kernel.values import Infinite, Label, Scalar
from infoproof.notation import to_text
from infoproof.terms import InputError, Term, free_names

SAVED_ROWS, LONGEST_EXACT = 1000, 500

_AMOUNTS = ("expected_length", "entropy", "cross_entropy", "divergence", "correction", "waste", "kraft_sum")


def _exact(name: str, meaning: str) -> Any:
    def read(report: "CodeReport") -> Any:
        value = getattr(report.model, name)
        if value is None or isinstance(value, Infinite):
            return None if value is None else math.inf
        if value.rational is not None:
            return value.rational
        from infoproof.symbolic import to_sympy

        return to_sympy(to_term(value))

    return property(read, doc=meaning)


class CodeReport(Report):
    """A code and its costs in digits. Each cost is exact: a Fraction, `math.inf`, or else a SymPy expression."""

    expected_length = _exact("expected_length", "The mean length of a word under p.")
    entropy = _exact("entropy", "H(p).")
    cross_entropy = _exact("cross_entropy", "H(p, q), which is H(p) if nothing else is believed.")
    divergence = _exact("divergence", "KL(p||q), the waste that comes from the belief.")
    correction = _exact("correction", "The expected length less H(p, q), or None if one of them is infinite.")
    waste = _exact("waste", "The expected length less H(p).")
    kraft_sum = _exact("kraft_sum", "The sum over the words of the arity to the power of minus their length.")

    def __init__(self, model: CodeTable, distributions: list[Term], lang: str) -> None:
        self.model, self._distributions, self._lang = model, distributions, lang

    @property
    def words(self) -> dict[Label, str | None]:
        return dict(zip(self.model.labels, self.model.words, strict=True))

    @property
    def lengths(self) -> dict[Label, int | None]:
        return dict(zip(self.model.labels, self.model.lengths, strict=True))

    @property
    def prefix_free(self) -> bool:
        return self.model.prefix_pair is None

    @property
    def uniquely_decodable(self) -> bool:
        return self.model.ambiguity is None

    @property
    def ambiguous(self) -> str | None:
        """A shortest string that reads in two ways, if there is one."""
        return None if self.model.ambiguity is None else self.model.ambiguity.text

    @property
    def optimal(self) -> bool:
        return self.model.optimal

    def encode(self, message: Iterable[object]) -> str:
        """The digits for a list of outcomes, or for the characters of a string."""
        return self.model.encode(message)

    def decode(self, digits: str) -> list[Label]:
        """The outcomes that the digits spell. Digits with no reading, or with several, are an InputError."""
        return self.model.decode(digits)

    def document(self) -> Document:
        return code_document(self.model, self._lang)

    def full_document(self) -> Document:
        model = self.model
        arguments = [repr(to_text(term)) for term in self._distributions]
        own = {name: word for name, word in zip(model.names, model.words, strict=True) if word is not None}
        arguments.append(f"method={model.method!r}" if model.method else f"words={own!r}")
        source = f"import infoproof\n\ninfoproof.code({', '.join(arguments)}, arity={model.arity}, lang={self._lang!r})"
        return code_document(model, self._lang, source, SAVED_ROWS)

    def to_dict(self) -> dict[str, Any]:
        model, ambiguity = self.model, self.model.ambiguity
        readings = [[model.names[k] for k in reading] for reading in ambiguity.readings] if ambiguity else None
        return {
            "method": model.method,
            "arity": model.arity,
            "rows": self._rows(),
            **{name: _amount(getattr(model, name)) for name in _AMOUNTS},
            "prefix_free": self.prefix_free,
            "uniquely_decodable": self.uniquely_decodable,
            "ambiguous": readings and {"text": self.ambiguous, "readings": readings},
            "optimal": self.optimal,
            "optimal_length": _amount(model.shortest_length),
            "notes": [say(remark, self._lang) for remark in remarks(model)],
        }

    def _rows(self) -> list[dict[str, Any]]:
        model = self.model
        p, q = ([to_text(to_term(chance)) for chance in chances] for chances in (model.p, model.q or ()))
        columns = {
            "outcome": model.names,
            "p": p,
            "q": q or p,
            "surprisal": [surprisal_float(chance, model.arity) for chance in model.q or model.p],
            "word": model.words,
            "length": model.lengths,
        }
        return [dict(zip(columns, row, strict=True)) for row in zip(*columns.values(), strict=True)]


def code(
    distribution: Any,
    believed: Any = None,
    *,
    method: str | None = None,
    arity: int | None = None,
    words: WrittenWords | None = None,
    lang: str = "en",
) -> CodeReport:
    """The code for a distribution, or for a `believed` one, and what it costs. With `words`, examine that code instead.

    `method` is huffman (the default), shannon or shannon-fano. A distribution is text, a list, a dict or a Counter.

    >>> code({"a": 0.5, "b": 0.25, "c": 0.25}).encode("abc")
    '01011'
    """
    terms = [_closed(distribution)] + ([] if believed is None else [_closed(believed)])
    try:
        table = code_table(*map(Scope().value, terms), method=method, arity=arity, words=words)
    except Undefined as failure:
        raise InputError(f"the distribution is undefined: {say(failure.why)}") from failure
    except Undecided as failure:
        raise InputError(f"the distribution cannot be worked with exactly: {failure}") from failure
    return CodeReport(table, terms, read_language(lang))


def _closed(distribution: Any) -> Term:
    if isinstance(distribution, str) and "," in distribution and not set(distribution) & set("([{"):
        distribution = f"{{{distribution}}}" if ":" in distribution else f"({distribution})"
    term = to_expression(distribution).term
    if names := free_names(term):
        raise InputError(f"a code needs numbers, and {names[0]} has no value. Write (1/2, 1/2) or {{a: 1/2, b: 1/2}}")
    return term


def _amount(value: Scalar | None) -> dict[str, Any] | None:
    if value is None:
        return None
    term = exact_term(value, LONGEST_EXACT)
    # JSON has no infinity.
    decimal = None if isinstance(value, Infinite) else to_float(value)
    return {"exact": None if term is None else to_text(term), "decimal": decimal}
