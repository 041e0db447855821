"""The exact values of a split, put together from the kernel's entropy and Gini index just as the working shows them.

A table has one row of class counts for each branch.
"""

from collections import Counter
from collections.abc import Sequence
from fractions import Fraction
from functools import lru_cache
from typing import Literal, TypeAlias, cast

from infoproof.kernel.evaluation import Scope
from infoproof.kernel.forms import Form, total
from infoproof.kernel.numeric import sign
from infoproof.terms import InputError, Vector, call, number

Criterion: TypeAlias = Literal["gain", "gain-ratio", "gini"]
CountTable: TypeAlias = tuple[tuple[int, ...], ...]

_SPELLINGS: dict[str, Criterion] = {
    **dict.fromkeys(("gain", "informationgain", "infogain", "ig", "entropy"), "gain"),
    **dict.fromkeys(("gainratio", "ratio"), "gain-ratio"),
    "gini": "gini",
}


def read_criterion(name: str) -> Criterion:
    key = "".join(filter(str.isalpha, str(name).lower()))
    if key not in _SPELLINGS:
        raise InputError(f"there is no criterion {name!r}: choose from gain, gain-ratio and gini")
    return _SPELLINGS[key]


def impurity(counts: Sequence[int], criterion: Criterion, unit: str = "bits") -> Form:
    """The Gini index or the entropy of some class counts."""
    return _measure("gini" if criterion == "gini" else "entropy", _shape(counts), unit)


def _shape(counts: Sequence[int]) -> tuple[int, ...]:
    """All that an impurity depends on. Small branches come in few shapes, however many there are."""
    return tuple(sorted(filter(None, counts)))


@lru_cache(maxsize=1 << 14)
def _measure(head: str, counts: tuple[int, ...], unit: str) -> Form:
    # Measures of counts are finite.
    return cast(Form, Scope(unit=unit).value(call(head, call("counts", Vector(tuple(map(number, counts)))))))


def remainder(table: CountTable, criterion: Criterion, unit: str = "bits") -> Form:
    """The branches' impurities, weighted by their shares of the rows."""
    size = sum(map(sum, table))
    return total(
        Form.of(Fraction(branches * sum(shape), size)) * impurity(shape, criterion, unit)
        for shape, branches in Counter(map(_shape, table)).items()
    )


def split_information(table: CountTable, unit: str = "bits") -> Form:
    return impurity(list(map(sum, table)), "gain", unit)


def score(table: CountTable, criterion: Criterion, unit: str = "bits") -> Form:
    """The information gain, the gain ratio, or the fall in the Gini index."""
    before = impurity(list(map(sum, zip(*table, strict=True))), criterion, unit)
    fall = before - remainder(table, criterion, unit)
    return fall / split_information(table, unit) if criterion == "gain-ratio" else fall


def best_tables(tables: Sequence[CountTable], criterion: Criterion) -> list[int]:
    """The places of all those splits of one node whose score is the highest, by exact comparison."""
    keys = [tuple(sorted(table)) for table in tables]
    best = [0]
    for place in range(1, len(keys)):
        order = 0 if keys[place] == keys[best[-1]] else _compare(keys[place], keys[best[-1]], criterion)
        best = [place] if order > 0 else [*best, place] if order == 0 else best
    return best


@lru_cache(maxsize=1 << 16)
def _compare(first: CountTable, second: CountTable, criterion: Criterion) -> int:
    return sign(score(first, criterion) - score(second, criterion))
