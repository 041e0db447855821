"""What all printers share: the precedence of operators, and one method for each kind of node."""

from abc import ABC, abstractmethod
from collections.abc import Sequence
from enum import IntEnum
from typing import NamedTuple

from infoproof.notation.vocabulary import ELLIPSIS
from infoproof.terms import (
    Binding,
    Call,
    Claim,
    Declaration,
    Given,
    Independence,
    Information,
    Law,
    Markov,
    Name,
    Number,
    Quantity,
    Term,
    Vector,
)
from infoproof.terms.heads import ARITY, CONSTANTS


class Level(IntEnum):
    """How tightly a printed term holds together. An OPEN one, such as a sum sign, takes in any factor after it."""

    XOR = 0
    SUM = 1
    QUANTITY = 2
    NEGATIVE = 3
    OPEN = 4
    PRODUCT = 5
    PREFIX = 6
    POWER = 7
    FRACTION = 8
    ATOM = 9


class Printed(NamedTuple):
    text: str
    level: Level = Level.ATOM


def _magnitude(term: Term) -> Term | None:
    """What follows the minus sign, for a term that starts with one."""
    match term:
        case Call("neg", (inner,)):
            return inner
        case Number(value, written) if value < 0:
            return Number(-value, written and written.lstrip("-"))
        case Call("*", (first, *rest)) if (unsigned := _magnitude(first)) is not None:
            return Call("*", (unsigned, *rest))
    return None


class Printer(ABC):
    def print(self, node: Term | Given) -> str:
        match node:
            case Claim(sides, relations):
                pairs = zip(relations, sides[1:], strict=True)
                return self.print(sides[0]) + "".join(f" {self.symbol(r)} {self.print(side)}" for r, side in pairs)
            case Binding(name, value):
                return f"{self.name(name)} = {self.print(value)}"
            case Law(variables, table, parents):
                left = self.names(variables) + (self.symbol("|") + self.names(parents) if parents else "")
                return f"{left} {self.symbol('~')} {self.print(table)}"
            case Declaration(kind, names):
                return self.applied(self.word(kind), self.names(names))
            case Markov(groups):
                return f" {self.symbol('->')} ".join(map(self._group, groups))
            case Independence(groups):
                return self.applied(self.word("independent"), ", ".join(map(self._group, groups)))
        return self.term(node).text

    def term(self, term: Term) -> Printed:
        if (magnitude := _magnitude(term)) is not None:
            return Printed("-" + self.at(Level.OPEN, magnitude), Level.NEGATIVE)
        match term:
            case Number():
                return self.number(term)
            case Name(name):
                return Printed(self.name(name))
            case Vector():
                return Printed(self.vector(term))
            case Information():
                return Printed(self.information(term))
            case Quantity(value, unit):
                unit = unit[:-1] if isinstance(value, Number) and value.value == 1 else unit
                return Printed(self.quantity(self.at(Level.NEGATIVE, value), unit), Level.QUANTITY)
            case Call(head) if head in ARITY or head == "H":
                return self._call(term)
        raise TypeError(f"cannot print {term!r}")

    def at(self, level: Level, term: Term) -> str:
        """A term, in brackets unless it holds together at this level."""
        printed = self.term(term)
        return printed.text if printed.level >= level else self.brackets(printed.text)

    def listed(self, terms: Sequence[Term]) -> str:
        return ", ".join(map(self.print, terms))

    def names(self, names: Sequence[str]) -> str:
        return ", ".join(map(self.name, names))

    def _group(self, names: Sequence[str]) -> str:
        return self.names(names) if len(names) == 1 else self.brackets(self.names(names))

    def _call(self, term: Call) -> Printed:
        match term.head, term.args:
            case "+", (first, *rest):
                return Printed(self.at(Level.QUANTITY, first) + "".join(map(self._summand, rest)), Level.SUM)
            case "xor", args:
                return Printed(f" {self.symbol('xor')} ".join(self.at(Level.SUM, arg) for arg in args), Level.XOR)
            case "*", args:
                return self.product(args)
            case "/", (top, bottom):
                return self.quotient(top, bottom)
            case "^", (base, exponent):
                return Printed(self.power(self.at(Level.ATOM, base), exponent), Level.POWER)
            case "KL", (first, second):
                return Printed(
                    self.applied(self.word("KL"), self.print(first) + self.symbol("||") + self.print(second))
                )
            case "empirical", (Vector(counts, tuple(labels)),) if all(map(_is_small_count, counts)):
                sample = [label for label, count in zip(labels, counts, strict=True) for _ in range(_count(count))]
                shown = ", ".join(map(self.label, sample)) if sample[1:] else self.vector(Vector(counts, labels))
                return Printed(self.applied(self.word("empirical"), shown))
        return Printed(self.symbol(term.head)) if term.head in CONSTANTS else self.function(term)

    def _summand(self, term: Term) -> str:
        magnitude = _magnitude(term)
        shown = term if magnitude is None else magnitude
        bare = isinstance(shown, Quantity) and _magnitude(shown.value) is None
        return (" + " if magnitude is None else " - ") + self.at(Level.QUANTITY if bare else Level.OPEN, shown)

    def information(self, term: Information) -> str:
        events = (f"{self.name(name)} = {self.label(label)}" for name, label in term.events)
        conditions = ", ".join((*map(self.name, term.given), *events))
        inside = "; ".join(map(self.names, term.groups)) + (self.symbol("|") + conditions if conditions else "")
        return self.applied("H" if len(term.groups) == 1 else "I", inside)

    def label(self, label: Term) -> str:
        if isinstance(label, Vector):
            return self.brackets(",".join(map(self.label, label.entries)) + ("" if label.entries[1:] else ","))
        return self.label_text(label.name) if isinstance(label, Name) else self.print(label)

    def vector(self, term: Vector) -> str:
        if term.labels is not None:
            return self.listing(", ".join(map(self._pair, term.labels, term.entries)), "{}")
        return self.listing(self.listed(term.entries) + ("" if term.entries[1:] else ","))

    def _pair(self, label: Term, entry: Term) -> str:
        shown = self.print(entry)
        return shown if entry == Name(ELLIPSIS) else f"{self.label(label)}{self.symbol(':')} {shown}"

    def applied(self, function: str, arguments: str) -> str:
        return function + self.listing(arguments)

    def listing(self, text: str, pair: str = "()") -> str:
        """Brackets around entries or arguments."""
        return self.brackets(text, pair)

    @abstractmethod
    def brackets(self, text: str, pair: str = "()") -> str: ...

    @abstractmethod
    def symbol(self, plain: str) -> str:
        """A relation, a separator or a constant, by its plain spelling."""

    @abstractmethod
    def word(self, word: str) -> str:
        """The name of a function."""

    @abstractmethod
    def name(self, name: str) -> str: ...

    @abstractmethod
    def label_text(self, text: str) -> str: ...

    @abstractmethod
    def number(self, term: Number) -> Printed:
        """A number that is not negative."""

    @abstractmethod
    def quantity(self, value: str, unit: str) -> str: ...

    @abstractmethod
    def product(self, factors: Sequence[Term]) -> Printed: ...

    @abstractmethod
    def quotient(self, top: Term, bottom: Term) -> Printed: ...

    @abstractmethod
    def power(self, base: str, exponent: Term) -> str: ...

    @abstractmethod
    def function(self, term: Call) -> Printed: ...


def _count(term: Term) -> int:
    return int(term.value) if isinstance(term, Number) and term.value.denominator == 1 else 0


def _is_small_count(term: Term) -> bool:
    return 0 < _count(term) <= 20
