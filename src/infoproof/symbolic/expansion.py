"""The kernel's definitions, carried out entry by entry in another arithmetic: SymPy's, or NumPy's."""

import operator
from abc import ABC, abstractmethod
from collections.abc import Callable, Mapping, Sequence
from fractions import Fraction
from functools import reduce
from typing import Any

from infoproof.kernel.definitions import DEFINITIONS, LISTING
from infoproof.kernel.forms import ZERO
from infoproof.kernel.indexing import indexed_by
from infoproof.kernel.values import Label, Table, common_outcomes, elementwise
from infoproof.terms import Call, InputError, Name, Number, Term, Vector, call


class NoFormula(Exception):
    """The value needs a list whose entries are not known, or a construction that is no formula."""


class Entries:
    """A list that can be scaled and added. Its entries are SymPy expressions, floats or arrays of floats."""

    # NumPy must leave `array * entries` to this class.
    __array_ufunc__ = None

    def __init__(self, entries: Sequence[Any], labels: Sequence[Label] | None = None) -> None:
        self.table = Table(entries, labels)

    def at(self, outcome: Label) -> Any:
        entry = self.table.at(outcome)
        return 0 if entry is ZERO else entry

    def __array__(self, dtype: Any = None, copy: bool | None = None) -> Any:
        import numpy as np

        return np.array(np.broadcast_arrays(*map(self.at, self.table.outcomes)), dtype=dtype)

    def __repr__(self) -> str:
        return repr(self.table.entries if self.table.labels is None else self.table.by_label)

    def __add__(self, other: Any) -> Any:
        return lifted(operator.add, self, other)

    def __sub__(self, other: Any) -> Any:
        return lifted(operator.sub, self, other)

    def __mul__(self, other: Any) -> Any:
        return lifted(operator.mul, self, other)

    def __truediv__(self, other: Any) -> Any:
        return lifted(operator.truediv, self, other)

    __rmul__ = __mul__


def lifted(operation: Callable[..., Any], *values: Any) -> Any:
    """An operation on numbers, applied at each outcome of the lists among the values."""
    tables = [value.table if isinstance(value, Entries) else value for value in values]
    result = elementwise(lambda row: operation(*(0 if entry is ZERO else entry for entry in row)), tables)
    return Entries(result.entries, result.labels) if isinstance(result, Table) else result


_OPERATORS: dict[str, Callable[..., Any]] = {
    "+": lambda *values: reduce(operator.add, values),
    "/": operator.truediv,
    "^": operator.pow,
    "neg": operator.neg,
}


class Expansion(ABC):
    """A subclass gives the numbers and the elementary functions."""

    def __init__(self, base: Any) -> None:
        self.base = base

    @abstractmethod
    def number(self, value: Fraction) -> Any: ...

    @abstractmethod
    def function(self, head: str, *values: Any) -> Any:
        """`ln`, `exp`, `abs`, `ceil` or `max`."""

    @abstractmethod
    def weighted(self, weight: Any, value: Any) -> Any:
        """The product, which is 0 at weight 0 whatever the value."""

    @abstractmethod
    def weighted_ln(self, weight: Any, top: Any, bottom: Any) -> Any:
        """`weight * ln(top/bottom)`, with the conventions at zero."""

    def measure(self, head: str, values: Sequence[Any], *written: Term) -> Any:
        """A defined head at these values. Arguments that decide the form of its definition are `written`."""
        if head == "log" and len(values) == 1:
            return self.weighted_ln(1, values[0], 1) / self.function("ln", self.base)
        if head == "log":
            return self.function("ln", values[0]) / self.function("ln", values[1])
        if head == "size" and isinstance(values[0], Entries):
            return len(values[0].table.entries)
        if head not in DEFINITIONS:
            raise NoFormula
        if head in LISTING and not isinstance(values[0], Entries):
            values = [Entries(values)]
        names = {str(place): value for place, value in enumerate(values)}
        return self._value(DEFINITIONS[head](Name("i"), *map(Name, names), *written), names)

    def _value(self, term: Term, names: Mapping[str, Any]) -> Any:
        match term:
            case Number(value):
                return self.number(value)
            case Name(name):
                return names[name]
            case Vector(entries):
                return Entries([self._value(entry, names) for entry in entries])
            case Call("sum", (body, Name(index))):
                return self._sum(body, index, names)
            case Call("index", (base, Name(index))):
                return self._value(base, names).at(names[index])
            case Call("*", (weight, Call("log", (argument,)))):
                return self._weighted_log(weight, argument, names) / self.function("ln", self.base)
            case Call("*", (weight, factor)):
                return self.weighted(self._value(weight, names), self._value(factor, names))
            case Call("log2", args):
                return self._value(call("log", *args, 2), names)
            case Call(head, args):
                return self._call(head, [self._value(arg, names) for arg in args])
        raise NoFormula

    def _call(self, head: str, values: list[Any]) -> Any:
        if head in _OPERATORS:
            return lifted(_OPERATORS[head], *values)
        if head == "max":
            return self.function(head, *values[0].table.entries)
        if head in ("exp", "abs", "ceil"):
            return lifted(lambda value: self.function(head, value), *values)
        return self.measure(head, values)

    def _weighted_log(self, weight: Term, argument: Term, names: Mapping[str, Any]) -> Any:
        ratio = argument if isinstance(argument, Call) and argument.head == "/" else call("/", argument, 1)
        return self.weighted_ln(*(self._value(part, names) for part in (weight, *ratio.args)))

    def _sum(self, body: Term, index: str, names: Mapping[str, Any]) -> Any:
        lists = [self._value(base, names) for base, _ in indexed_by(body, index)]
        if not all(isinstance(found, Entries) for found in lists):
            raise NoFormula
        if any(isinstance(found.table.entries[0], Entries) for found in lists):
            raise InputError("a table with symbols in it must be written as one flat list")
        outcomes = common_outcomes([found.table for found in lists]) or lists[0].table.outcomes
        return sum(self._value(body, {**names, index: outcome}) for outcome in outcomes)
