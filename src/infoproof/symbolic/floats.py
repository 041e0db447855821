"""What `sympy.lambdify` calls: each measure in floating point and in bits, right at zeros."""

from collections import Counter
from collections.abc import Mapping
from fractions import Fraction
from functools import reduce
from math import comb
from typing import Any

import numpy as np

from infoproof.kernel.definitions import LISTING
from infoproof.kernel.huffman import huffman_lengths
from infoproof.symbolic.expansion import Entries, Expansion, NoFormula
from infoproof.symbolic.logarithms import weighted_ln
from infoproof.terms import Call, InputError, Number
from infoproof.terms.heads import DISTRIBUTION_ARGUMENTS

_FUNCTIONS: dict[str, Any] = {
    "ln": np.log,
    "exp": np.exp,
    "abs": np.abs,
    "ceil": np.ceil,
    "max": lambda *values: reduce(np.maximum, values),
}
_ALL_LISTS = ("size", "IG", "split_info", "gain_ratio")


class _Floats(Expansion):
    def number(self, value: Fraction) -> Any:
        return np.float64(value)

    def function(self, head: str, *values: Any) -> Any:
        return _FUNCTIONS[head](*values)

    def weighted(self, weight: Any, value: Any) -> Any:
        return np.where(weight == 0, 0.0, weight * value)[()]

    def weighted_ln(self, weight: Any, top: Any, bottom: Any) -> Any:
        return weighted_ln._imp_(weight, top, bottom)


def numeric_value(head: str, *args: Any) -> Any:
    """Outcomes run along the first axis of an array. The arguments are not checked to be distributions."""
    if head == "H":
        head, args = _reading_of_h(args)
    if head == "empirical" and not isinstance(args[0], Entries):
        args = (Counter(np.asarray(args[0]).tolist()),)
    takes_lists = head in _ALL_LISTS or (head in (*LISTING, "empirical") and len(args) == 1)
    lists = len(args) if takes_lists else DISTRIBUTION_ARGUMENTS.get(head, 0)
    values = [*map(_entries, args[:lists]), *(np.asarray(arg, dtype=float)[()] for arg in args[lists:])]
    try:
        with np.errstate(divide="ignore", invalid="ignore"):
            return _value(head, values) + 0  # -0.0 becomes 0.0
    except NoFormula:
        raise InputError(f"{head} has no numeric form: use infoproof.evaluate") from None


def _value(head: str, values: list[Any]) -> Any:
    match head, values:
        case "uniform", [outcomes]:
            return Entries([1 / outcomes] * int(outcomes))
        case "binomial", [trials, chance]:
            n = int(trials)
            return Entries([comb(n, k) * chance**k * (1 - chance) ** (n - k) for k in range(n + 1)])
        case "huffman_length", [p, *arity]:
            weights = [float(entry) for entry in p.table.entries]
            lengths = huffman_lengths(weights, int(arity[0]) if arity else 2)
            return sum(weight * (length or 0) for weight, length in zip(weights, lengths, strict=True))
        case "renyi", [p, order] if np.ndim(order) == 0:
            return _Floats(2).measure(head, [p], Call("inf") if order == np.inf else Number(Fraction(order)))
        case "softmax", _:
            # Shifting the scores changes nothing, and keeps their exponentials from overflowing.
            scores = values[0] if isinstance(values[0], Entries) else Entries(values)
            values = [scores - _FUNCTIONS["max"](*scores.table.entries)]
    return _Floats(2).measure("counts" if head == "empirical" else head, values)


def _reading_of_h(args: tuple[Any, ...]) -> tuple[str, tuple[Any, ...]]:
    if len(args) <= 2 and (isinstance(args[0], Entries | Mapping) or np.ndim(args[0])):
        return "entropy" if len(args) == 1 else "cross_entropy", args
    return ("Hb", args) if len(args) == 1 else ("entropy", (Entries(args),))


def _entries(value: Any) -> Entries:
    if isinstance(value, Entries):
        return value
    if isinstance(value, Mapping):
        return Entries([np.float64(entry) for entry in value.values()], list(value))
    return Entries(list(np.asarray(value, dtype=float)))
