"""Exact values from the kernel: at a point, or as one formula that is proved for a whole range."""

import math
from collections.abc import Iterable, Mapping, Sequence
from decimal import Decimal
from fractions import Fraction
from typing import TypeAlias

from infoproof.boundaries.findings import Reading
from infoproof.explaining.brevity import is_short
from infoproof.explaining.decimals import decimal, to_float
from infoproof.kernel.evaluation import Scope
from infoproof.kernel.failures import Undecided, Undefined
from infoproof.kernel.forms import Form, variable
from infoproof.kernel.lists import OutOfDomain
from infoproof.kernel.reflection import Reflection, to_term
from infoproof.kernel.theorems import Theorem
from infoproof.kernel.values import Infinite, Scalar, Table, Value, leaves, scalar
from infoproof.notation import read_problem
from infoproof.search.attempts import Deadline
from infoproof.search.deciding import decide
from infoproof.terms import (
    Binding,
    Claim,
    InputError,
    Name,
    Number,
    Problem,
    Term,
    Vector,
    call,
    free_names,
    phrase,
    substitute,
)

Point: TypeAlias = Mapping[str, Term]

INFINITY = call("inf")
# Where variables rest while another moves. They differ, and sum to less than 1.
RESTS = tuple(map(Decimal, ("0.4", "0.3", "0.2", "0.05", "0.02", "0.01", "0.005", "0.002")))
_SHARES = 5
_MOST_TERMS = 1000
_SHOWN_DIGITS = 6
# Enough to measure the error of a float64.
_REFERENCE_DIGITS = 24
_NO_VALUE = (Undefined, Undecided, InputError)


def literal(value: Fraction | Decimal | int) -> Term:
    """A number as the notation would read it, with a Decimal in its own spelling."""
    if value < 0:
        return call("neg", literal(-value))
    if isinstance(value, Decimal):
        style = "f" if -4 <= value.adjusted() < 6 else "e"
        return Number(Fraction(value), format(value.normalize(), style).replace("+", ""))
    return Number(Fraction(value))


def read(term: Term, unit: str) -> Reading:
    """Bad probabilities make a term undefined here. In what the user typed they are an error: see `read_in`."""
    try:
        return read_in(Scope({}, unit), term)
    except OutOfDomain:
        return Reading("undefined", why=phrase("undefined.domain"))


def read_in(scope: Scope, term: Term) -> Reading:
    try:
        value = scope.value(term)
        if isinstance(value, Infinite):
            return Reading("infinite", to_term(value))
        if not isinstance(value, Form):
            raise InputError("edges needs a number or a claim, not a list; put it in a measure, such as H(...)")
        exact = to_term(value) if len(value.terms) <= _MOST_TERMS else None
        return Reading("finite", exact, decimal(value, _SHOWN_DIGITS))
    except Undefined as failure:
        return Reading("undefined", why=failure.why)
    except Undecided:
        return Reading("undecided", why=phrase("edges.undecided"))


def reference(scope: Scope, term: Term) -> Decimal | None:
    """The value to compare a float with. NaN stands for undefined, and None for not known."""
    try:
        value = scope.number(term)
        return (
            Decimal("Infinity") * value.sign
            if isinstance(value, Infinite)
            else Decimal(decimal(value, _REFERENCE_DIGITS))
        )
    except (Undefined, OutOfDomain):
        return Decimal("NaN")
    except (Undecided, InputError, ArithmeticError):
        return None


def floats(scope: Scope, term: Term) -> float | tuple[float, ...]:
    """The nearest float64 to a number, or to each entry of a list. It is NaN where there is no value."""
    try:
        value = scope.value(term)
        return tuple(map(_nearest, leaves(value))) if isinstance(value, Table) else _nearest(scalar(value))
    except _NO_VALUE:
        return math.nan


def _nearest(value: Scalar) -> float:
    if isinstance(value, Infinite):
        return math.inf * value.sign
    constant = value.constant
    return int(constant.p) / int(constant.q) if constant is not None and abs(constant) <= 1 else to_float(value)


def is_defined(term: Term, unit: str) -> bool:
    try:
        Scope({}, unit).value(term)
    except _NO_VALUE:
        return False
    return True


def holds(claim: Claim, unit: str) -> bool:
    """Whether the kernel finds the closed claim defined and true."""
    try:
        return Scope({}, unit).holds(claim)
    except _NO_VALUE:
        return False


def same(first: Reading, second: Reading, unit: str) -> bool:
    if first.term is None or second.term is None:
        return (first.status, first.decimal) == (second.status, second.decimal)
    if free_names(first.term) or free_names(second.term):
        return first.term == second.term
    return holds(Claim((first.term, second.term), ("=",)), unit)


class Sampled(Scope):
    """Keeps names as symbols, and guesses each sign from one sample. What it gives must still be proved."""

    def __init__(self, sample: Point, unit: str, bindings: Iterable[Binding] = ()) -> None:
        super().__init__({name: variable(name) for name in sample}, unit, bindings)
        self._sample, self._closed = sample, Scope({}, unit)

    def sign(self, form: Form) -> int:
        return self._closed.sign_of(self._closed.number(substitute(to_term(form), self._sample)))

    def reflect(self, value: Value) -> Term:
        if isinstance(value, Table):
            return Vector(tuple(map(self.reflect, value.entries)))
        return Reflection(self.sign).form(value) if isinstance(value, Form) else to_term(value)


def general(term: Term, sample: Point, ranges: Sequence[Claim], unit: str, deadline: Deadline) -> Reading | None:
    """A short formula for the term that is proved on all of the ranges, if the one that fits the sample is."""
    scope = Sampled(sample, unit)
    try:
        guess = scope.reflect(scope.number(term))
    except _NO_VALUE:
        return None
    if not is_short(guess, 26) or not is_proved(Claim((term, guess), ("=",)), ranges, unit, deadline):
        return None
    return Reading("finite", guess) if free_names(guess) else read(guess, unit)


def is_proved(claim: Claim, hypotheses: Sequence[Claim], unit: str, deadline: Deadline) -> bool:
    theorem = attempt(read_problem(claim, hypotheses, unit), deadline)
    return theorem is not None and theorem.holds


def attempt(problem: Problem, deadline: Deadline) -> Theorem | None:
    """A study asks many small questions, so none may take more than a share of its time."""
    return decide(problem, Deadline(deadline.remaining / _SHARES)).theorem


def equation(name: str, value: Term) -> Claim:
    return Claim((Name(name), value), ("=",))
