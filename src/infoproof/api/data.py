"""Python's numbers and containers as terms. NumPy and pandas objects are read without importing their libraries."""

import sys
from collections import Counter
from collections.abc import Iterable, Mapping, Set, Sized
from decimal import Decimal
from fractions import Fraction
from math import isfinite
from numbers import Integral, Rational, Real
from typing import Any

from infoproof.notation import parse_term
from infoproof.terms import Call, InputError, Name, Number, Term, Vector, number
from infoproof.terms.limits import MAX_NESTING, MAX_NUMBER_BITS, MAX_OUTCOMES


def is_sympy(value: object) -> bool:
    sympy = sys.modules.get("sympy")
    return sympy is not None and isinstance(value, sympy.Basic | sympy.MatrixBase)


def term_of_data(value: Any, depth: int = 0) -> Term:
    if isinstance(value, float):
        return _decimal(value)
    if isinstance(value, Term):
        return value
    if isinstance(value, str):
        return parse_term(value)
    if is_sympy(value):
        return _symbolic(value)
    if isinstance(value, bool):
        raise InputError(f"Python has already turned this into {value}: write a claim as text or with sympy.Eq")
    if isinstance(value, Rational):
        return _rational(Fraction(int(value.numerator), int(value.denominator)))
    if isinstance(value, Real | Decimal):
        return _decimal(value)
    if getattr(value, "ndim", None) == 0 and hasattr(value, "reshape"):
        return term_of_data(value.reshape(1)[0], depth + 1)
    return _container(value, depth)


def _symbolic(value: Any) -> Term:
    from infoproof.symbolic import from_sympy

    term = from_sympy(value)
    if not isinstance(term, Term):
        raise InputError(f"{value} is a statement, not a value")
    return term


def _rational(value: Fraction) -> Term:
    if max(value.numerator.bit_length(), value.denominator.bit_length()) > MAX_NUMBER_BITS:
        raise InputError(f"a number may have at most {MAX_NUMBER_BITS:,} bits")
    return Call("neg", (Number(-value),)) if value < 0 else Number(value)


def _decimal(value: Any) -> Term:
    """A float is the decimal that it prints as, at its own precision: a float32 0.1 is 1/10 too."""
    written = str(value)
    if written.startswith("-"):
        return Call("neg", (_decimal(-value),))
    decimal = Decimal(written)
    if decimal.is_nan():
        raise InputError("the data holds NaN, which is not a number")
    if decimal.is_infinite():
        return Call("inf")
    if abs(decimal.adjusted()) > MAX_NUMBER_BITS // 4:
        raise InputError(f"a number may have at most {MAX_NUMBER_BITS:,} bits")
    return Number(Fraction(decimal), written.lower())


def _container(value: Any, depth: int) -> Term:
    if not isinstance(value, Sized) or not isinstance(value, Iterable) or isinstance(value, Set | bytes):
        raise InputError(f"a {type(value).__name__} is not a number, a list, a dict or an array")
    if depth > MAX_NESTING:
        raise InputError(f"lists may nest at most {MAX_NESTING} deep")
    if not 0 < len(value) <= MAX_OUTCOMES:
        raise InputError(f"a list must have from 1 to {MAX_OUTCOMES:,} entries, not {len(value):,}")
    entries, labels = _entries_and_labels(value)
    vector = Vector(
        tuple(term_of_data(entry, depth + 1) for entry in entries),
        None if labels is None else tuple(map(_label, labels)),
    )
    return Call("empirical", (vector,)) if isinstance(value, Counter) else vector


def _entries_and_labels(value: Any) -> tuple[Iterable[Any], Iterable[Any] | None]:
    if isinstance(value, Mapping):
        return value.values(), value.keys()
    if not hasattr(value, "to_numpy"):
        return value, None
    # Iterating a Series would widen its float32 entries, and with that change how they print.
    index = getattr(value, "index", None) if value.to_numpy().ndim == 1 else None
    return value.to_numpy(), None if index is None or list(index) == list(range(len(value))) else index


def _label(label: Any) -> Term:
    if isinstance(label, tuple):
        return Vector(tuple(map(_label, label)))
    if isinstance(label, Integral):
        return number(int(label))
    if isinstance(label, Real) and isfinite(label):
        return Number(Fraction(str(label)))
    return Name(str(label))
