"""Points as givens that paste back, and floats as the simple numbers that they are close to."""

import math
from collections.abc import Callable, Sequence
from fractions import Fraction

from infoproof.search.counterexamples.points import Entry, Irrational, Point, Unknown, Value
from infoproof.search.counterexamples.questions import Question
from infoproof.terms import Binding, Term, Vector, call, minus, number

LONGEST_FLAT_LIST = 8
LONGEST_PLAIN_NUMBER = 10**4

# The irrational numbers that claims of this field turn on: a head, its function, and the function's inverse.
IRRATIONALS: tuple[tuple[str, Callable[[float], float], Callable[[float], float]], ...] = (
    ("exp", math.exp, math.log),
    ("sqrt", math.sqrt, lambda x: x * x),
    ("ln", math.log, math.exp),
    ("log2", math.log2, math.exp2),
)


def bindings(question: Question, point: Point) -> list[Binding]:
    labels = question.labels if len(question.labels) == point.size else None
    return [
        Binding(unknown.name, _value_term(unknown, value, point.size, None if unknown.kind == "sample" else labels))
        for unknown, value in zip(question.unknowns, point.values, strict=True)
    ]


def _value_term(unknown: Unknown, value: Value, size: int, labels: tuple[Term, ...] | None) -> Term:
    long_law = unknown.kind == "distribution" and not unknown.joint and size > LONGEST_FLAT_LIST
    if long_law and not labels and len(set(value.entries)) == 1:
        return call("uniform", size)
    return _nested(unknown.shaped(list(map(entry_term, value.entries)), size), labels)


def _nested(terms: Term | Sequence[Term | Sequence[Term]], labels: tuple[Term, ...] | None) -> Term:
    return Vector(tuple(_nested(term, labels) for term in terms), labels) if isinstance(terms, Sequence) else terms


def entry_term(entry: Entry) -> Term:
    """A long fraction is written as a short one and a power of two, where it is that: `1 - 2^-110`."""
    if isinstance(entry, Irrational):
        return entry.term
    if max(abs(entry.numerator), entry.denominator) <= LONGEST_PLAIN_NUMBER:
        return number(entry)
    near = entry.limit_denominator(64) if abs(entry) < LONGEST_PLAIN_NUMBER else Fraction(0)
    if (rest := _dyadic(abs(entry - near))) is None:
        return number(entry)
    if near == 0:
        return rest if entry > 0 else call("neg", rest)
    return call("+", near, rest) if entry > near else minus(number(near), rest)


def _dyadic(x: Fraction) -> Term | None:
    if x == 0:
        return None
    exponent = (x.numerator & -x.numerator).bit_length() - (x.denominator & -x.denominator).bit_length()
    odd = x / Fraction(2) ** exponent
    if max(odd.numerator, odd.denominator) > 100:
        return None
    power = call("^", 2, number(exponent) if exponent >= 0 else call("neg", -exponent))
    scaled = power if odd.numerator == 1 else call("*", odd.numerator, power)
    return scaled if odd.denominator == 1 else call("/", scaled, odd.denominator)


def nearby_fraction(x: float, tolerance: float) -> Fraction | None:
    """A fraction that is too simple to be this close by chance."""
    near = Fraction(x).limit_denominator(int(0.1 / math.sqrt(tolerance)))
    return near if abs(near - x) <= tolerance * max(1, abs(x)) else None


def identified(x: float, tolerance: float) -> Entry | None:
    if (near := nearby_fraction(x, tolerance)) is not None:
        return near
    if not 1e-3 < abs(x) < 100:
        return None
    for head, function, inverse in IRRATIONALS:
        inner = Fraction(inverse(abs(x))).limit_denominator(12)
        if (head == "exp" or 0 < inner < 1000) and math.isclose(
            rough := function(float(inner)), abs(x), rel_tol=tolerance
        ):
            term = _applied(head, inner)
            return Irrational(term, rough) if x > 0 else Irrational(call("neg", term), -rough)
    return None


def _applied(head: str, inner: Fraction) -> Term:
    if head == "exp" and abs(inner) == 1:
        return call("e") if inner > 0 else call("/", 1, call("e"))
    return call(head, inner)
