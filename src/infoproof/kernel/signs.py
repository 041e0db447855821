"""Arithmetic on sets of possible signs. The empty set means that no point is left."""

from collections.abc import Iterable
from functools import cache, lru_cache, reduce
from typing import TypeAlias

from infoproof.kernel.forms import Exponent

Signs: TypeAlias = frozenset[int]

ANY: Signs = frozenset({-1, 0, 1})
NULL: Signs = frozenset({0})
POSITIVE: Signs = frozenset({1})
NEGATIVE: Signs = frozenset({-1})
NONZERO = ANY - NULL
NONNEGATIVE = ANY - NEGATIVE
NONPOSITIVE = ANY - POSITIVE


def negated(signs: Signs) -> Signs:
    return frozenset(-sign for sign in signs)


def of_sum(parts: Iterable[Signs]) -> Signs:
    result = NULL
    for part in parts:
        if (result := _added(result, part)) == ANY:
            break
    return result


@cache
def _added(left: Signs, right: Signs) -> Signs:
    if (1 in left and -1 in right) or (-1 in left and 1 in right):
        return ANY
    return frozenset(a or b for a in left for b in right)


def of_product(parts: Iterable[Signs]) -> Signs:
    return reduce(_multiplied, parts, POSITIVE)


@cache
def _multiplied(left: Signs, right: Signs) -> Signs:
    return frozenset(a * b for a in left for b in right)


@lru_cache(maxsize=256)
def of_power(signs: Signs, exponent: Exponent) -> Signs:
    """The signs of a power, where it is defined."""
    if exponent < 0:
        signs -= NULL
    if exponent.denominator > 1:
        return signs - NEGATIVE
    return signs if exponent % 2 else frozenset(map(abs, signs))
