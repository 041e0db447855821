"""Expressions, exactly as written. Nothing here simplifies itself."""

from collections.abc import Callable, Container, Iterable, Iterator, Mapping
from dataclasses import dataclass, replace
from fractions import Fraction
from typing import TypeAlias

from infoproof.terms.heads import IN_THE_UNIT


@dataclass(frozen=True, slots=True)
class Number:
    """An exact rational. `written` keeps a decimal's own spelling (`1.20`, `97.1%`, `2.5e-3`, `0.246...`)."""

    value: Fraction
    written: str | None = None


@dataclass(frozen=True, slots=True)
class Name:
    name: str


@dataclass(frozen=True, slots=True)
class Call:
    """An operator, constant, function or measure. `terms.heads` lists the heads."""

    head: str
    args: tuple["Term", ...] = ()


@dataclass(frozen=True, slots=True)
class Vector:
    """A list of entries: a distribution, a row of counts or, nested, a table.

    A label is a Number, a Name or, for a joint outcome, a Vector of those. Labels are text, not subterms.
    """

    entries: tuple["Term", ...]
    labels: tuple["Term", ...] | None = None


@dataclass(frozen=True, slots=True)
class Information:
    """`H(A | C)` for one group of random variables, `I(A; B; ... | C)` for more. An event is `Y = label`."""

    groups: tuple[tuple[str, ...], ...]
    given: tuple[str, ...] = ()
    events: tuple[tuple[str, "Term"], ...] = ()

    @property
    def variables(self) -> tuple[str, ...]:
        named = (*(name for group in self.groups for name in group), *self.given, *(name for name, _ in self.events))
        return tuple(dict.fromkeys(named))


@dataclass(frozen=True, slots=True)
class Quantity:
    """A value with a unit after it, such as `0.611 nats`."""

    value: "Term"
    unit: str


Term: TypeAlias = Number | Name | Call | Vector | Information | Quantity


def number(value: int | Fraction) -> Number:
    return Number(Fraction(value))


def call(head: str, *args: Term | int | Fraction) -> Call:
    return Call(head, tuple(number(arg) if isinstance(arg, int | Fraction) else arg for arg in args))


def minus(left: Term | int, right: Term | int) -> Call:
    return call("+", left, call("neg", right))


def summands(term: Term) -> tuple[Term, ...]:
    return term.args if isinstance(term, Call) and term.head == "+" else (term,)


def children(term: Term) -> tuple[Term, ...]:
    match term:
        case Call():
            return term.args
        case Vector():
            return term.entries
        case Quantity():
            return (term.value,)
    return ()


def map_children(term: Term, change: Callable[[Term], Term]) -> Term:
    match term:
        case Call():
            return Call(term.head, tuple(map(change, term.args)))
        case Vector():
            return replace(term, entries=tuple(map(change, term.entries)))
        case Quantity():
            return Quantity(change(term.value), term.unit)
    return term


def walk(term: Term) -> Iterator[Term]:
    """The term and all its subterms, parents first and left to right."""
    pending = [term]
    while pending:
        yield (term := pending.pop())
        pending.extend(reversed(children(term)))


def calls(terms: Iterable[Term], heads: Container[str]) -> Iterator[Call]:
    """The calls with one of these heads, at any depth."""
    return (part for term in terms for part in walk(term) if isinstance(part, Call) and part.head in heads)


def is_in_unit(term: Term) -> bool:
    """Whether a node is a measure whose value follows the unit."""
    return isinstance(term, Information) or (isinstance(term, Call) and term.head in IN_THE_UNIT)


def follows_unit(term: Term) -> bool:
    """Whether a term holds such a measure, or a bare logarithm."""
    return any(map(is_in_unit, walk(term))) or any(len(log.args) == 1 for log in calls([term], ["log"]))


def bound_names(term: Term) -> tuple[str, ...]:
    """The names that this very node binds in its first argument. `diff` binds none: its value depends on the point."""
    match term:
        case Call("sum" | "mean", (_, *indices)):
            return tuple(index.name for index in indices if isinstance(index, Name))
        case Call("limit" | "argmin" | "argmax" | "minimum" | "maximum", (_, Name(name), *_)):
            return (name,)
    return ()


def free_names(term: Term) -> tuple[str, ...]:
    """The names that need a value, random variables included, in order of appearance."""
    match term:
        case Name(name):
            return (name,)
        case Information():
            return term.variables
        case Call("limit", (body, Name(name), *rest)):
            found = [free for free in free_names(body) if free != name]
            return tuple(dict.fromkeys([*found, *(free for arg in rest for free in free_names(arg))]))
    bound = bound_names(term)
    parts = (child for child in children(term) if not isinstance(child, Number))
    return tuple(dict.fromkeys(name for child in parts for name in free_names(child) if name not in bound))


def substitute(term: Term, values: Mapping[str, Term]) -> Term:
    """Replace free names, renaming a bound name that would capture a name of a replacement."""
    if isinstance(term, Name):
        return values.get(term.name, term)
    if not isinstance(term, Call) or not (bound := bound_names(term)):
        return map_children(term, lambda child: substitute(child, values))
    free = free_names(term)
    inside = {name: value for name, value in values.items() if name in free and name not in bound}
    incoming = {name for value in inside.values() for name in free_names(value)}
    taken = {*incoming, *free, *bound}
    for name in bound:
        if name in incoming:
            fresh = name
            while fresh in taken:
                fresh += "'"
            taken.add(fresh)
            inside[name] = Name(fresh)
    scope = 1 + len(bound)
    scoped = (substitute(arg, inside) for arg in term.args[:scope])
    return Call(term.head, (*scoped, *(substitute(arg, values) for arg in term.args[scope:])))
