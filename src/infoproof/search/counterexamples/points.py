"""What a search varies: the size of the alphabet, and a value for each declared name."""

from collections.abc import Iterable
from dataclasses import dataclass
from fractions import Fraction
from functools import cached_property
from typing import NamedTuple, TypeAlias, TypeVar

from infoproof.terms import Kind, Term

# Entries with more bits than this lose too much in a float, as in `1 - 2^-60`.
FLOAT_BITS = 34

T = TypeVar("T")


class Unknown(NamedTuple):
    name: str
    kind: Kind
    joint: bool = False

    def cells(self, size: int) -> int:
        return 1 if self.kind == "real" else size * size if self.joint else size

    def shaped(self, entries: list[T], size: int) -> T | list[T] | list[list[T]]:
        if self.joint:
            return [entries[row : row + size] for row in range(0, len(entries), size)]
        return entries[0] if self.kind == "real" else entries


class Irrational(NamedTuple):
    """A closed term such as `1/e`, with its rough value."""

    term: Term
    rough: float

    def __float__(self) -> float:
        return self.rough


Entry: TypeAlias = Fraction | Irrational


@dataclass(frozen=True)
class Value:
    """The entries of one name, flat: one for a real, the rows in turn for a joint law, the draws for a sample."""

    entries: tuple[Entry, ...]

    @cached_property
    def bits(self) -> int:
        exact = (entry for entry in self.entries if isinstance(entry, Fraction))
        return max((max(abs(x.numerator), x.denominator).bit_length() for x in exact), default=FLOAT_BITS)

    @cached_property
    def floats(self) -> list[float]:
        return list(map(float, self.entries))


class Point(NamedTuple):
    size: int
    values: tuple[Value, ...]

    @property
    def bits(self) -> int:
        return max((value.bits for value in self.values), default=0)

    def changed(self, place: int, value: Value) -> "Point":
        return Point(self.size, (*self.values[:place], value, *self.values[place + 1 :]))


def normalised(weights: Iterable[int]) -> Value:
    listed = list(weights)
    total = sum(listed)
    shares = {weight: Fraction(weight, total) for weight in set(listed)}
    return Value(tuple(shares[weight] for weight in listed))
