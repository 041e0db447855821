"""Entropy and mutual information of random variables, as SymPy objects."""

from typing import Any

import sympy

from infoproof.symbolic.base import Expr, Written
from infoproof.terms import InputError


class Condition(sympy.Basic):  # type: ignore[misc]
    """What stands after the bar: random variables, and events such as `Eq(Y, 1)`."""


def _members(group: object, allowed: Any = sympy.Symbol) -> tuple[Expr, ...]:
    members = tuple(group) if isinstance(group, list | tuple | sympy.Tuple) else (group,)
    for member in members:
        if not isinstance(member, allowed):
            raise InputError(f"a random variable is a Symbol, not {member!r}; to condition, write H(X, given=Y)")
    return members


class I(Written):  # noqa: E742
    """Mutual information. A tuple is a group of variables, and `given` conditions.

    >>> X, Y, Z = sympy.symbols("X Y Z")
    >>> I(X, (Y, Z)) - I(X, Y, given=Z)
    -I(X; Y | Z) + I(X; Y, Z)
    """

    head = "I"

    def __new__(cls, *groups: object, given: object = (), **options: object) -> Expr:
        if groups and isinstance(last := groups[-1], Condition):
            groups, given = groups[:-1], last.args
        if not groups:
            raise InputError("I needs random variables")
        condition = Condition(*_members(given, sympy.Symbol | sympy.Eq))
        return sympy.Basic.__new__(cls, *(sympy.Tuple(*_members(group)) for group in groups), condition)

    def _sympystr(self, printer: Any) -> str:
        groups = "; ".join(", ".join(map(printer._print, group)) for group in self.args[:-1])
        given = ", ".join(map(printer._print, self.args[-1].args))
        return f"{'H' if len(self.args) == 2 else 'I'}({groups}{' | ' if given else ''}{given})"
