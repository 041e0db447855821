"""The exact values of a split, from the kernel's measures. A table has one row of class counts for each branch."""

from collections.abc import Sequence
from fractions import Fraction
from functools import lru_cache
from typing import Literal, TypeAlias, cast

from infoproof.kernel.evaluation import Scope
from infoproof.kernel.forms import Form, total
from infoproof.kernel.numeric import sign
from infoproof.terms import InputError, Term, Vector, call, number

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


def _value(term: Term, unit: str) -> Form:
    # Measures of counts are finite.
    return cast(Form, Scope(unit=unit).value(term))


def _vector(counts: Sequence[int]) -> Vector:
    return Vector(tuple(map(number, counts)))


@lru_cache(maxsize=4096)
def impurity(counts: tuple[int, ...], criterion: Criterion, unit: str = "bits") -> Form:
    """The Gini index or the entropy of some class counts."""
    return _value(call("gini" if criterion == "gini" else "entropy", call("counts", _vector(counts))), unit)


def remainder(table: CountTable, criterion: Criterion, unit: str = "bits") -> Form:
    """The branches' impurities, weighted by their shares of the rows."""
    size = sum(map(sum, table))
    return total(Form.of(Fraction(sum(counts), size)) * impurity(counts, criterion, unit) for counts in table)


def split_information(table: CountTable, unit: str = "bits") -> Form:
    return _value(call("split_info", *map(_vector, table)), unit)


@lru_cache(maxsize=1 << 16)
def score(table: CountTable, criterion: Criterion, unit: str = "bits") -> Form:
    """The information gain, the gain ratio, or the fall in the Gini index."""
    if criterion == "gini":
        return impurity(tuple(map(sum, zip(*table, strict=True))), criterion) - remainder(table, criterion)
    return _value(call("IG" if criterion == "gain" else "gain_ratio", *map(_vector, table)), unit)


def best_tables(tables: Sequence[CountTable], criterion: Criterion) -> list[int]:
    """The places of all the tables whose score is the highest, by exact comparison."""
    keys = [tuple(sorted(table)) for table in tables]
    best = [0]
    for place in range(1, len(keys)):
        order = 0 if keys[place] == keys[best[-1]] else _compare(keys[place], keys[best[-1]], criterion)
        best = [place] if order > 0 else [*best, place] if order == 0 else best
    return best


@lru_cache(maxsize=1 << 16)
def _compare(first: CountTable, second: CountTable, criterion: Criterion) -> int:
    return sign(score(first, criterion) - score(second, criterion))
