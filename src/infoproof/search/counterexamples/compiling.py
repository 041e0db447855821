"""Terms as closures over approximate numbers, which try a point a hundred times faster than the kernel can."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from fractions import Fraction
from functools import cache, lru_cache
from operator import itemgetter, neg
from typing import TypeAlias

from infoproof.kernel.definitions import DEFINITIONS, LISTING, unfold
from infoproof.kernel.huffman import huffman_lengths
from infoproof.kernel.indexing import indexed_by, outer_index
from infoproof.search.counterexamples.arithmetic import Approximate, Arithmetic, NoValue
from infoproof.terms import Call, Name, Number, Quantity, Term, Vector, call, free_names, walk
from infoproof.terms.heads import DISTRIBUTION_ARGUMENTS, DISTRIBUTIONS, LOGARITHMS
from infoproof.terms.limits import MAX_OUTCOMES

Names: TypeAlias = dict[str, Approximate]
Closure: TypeAlias = Callable[[Names], Approximate]

# Where the names keep the size of the alphabet.
SIZE = "#"

_BASES: dict[str, Term] = {"bits": Number(Fraction(2)), "nats": Call("e"), "dits": Number(Fraction(10))}
_FIXED_UNITS = {"ln": "nats", "log2": "bits", "log10": "dits"}


class Unsupported(Exception):
    """Only the kernel can evaluate this term."""


class Misfit(Exception):
    """Lists of different lengths meet, so the alphabet cannot have this size."""


class ZeroOverZero(NoValue):
    """A logarithm that a zero weight excuses."""


@dataclass(slots=True)
class Meter:
    """The work done so far, in nodes of terms. Budgets count this, not time, so that searches repeat."""

    work: int = 0


@dataclass(frozen=True, slots=True)
class Compiler:
    """`lists` are the names of lists, `laws` those known to be distributions, and `labels` all outcomes' labels."""

    numbers: Arithmetic
    unit: str
    lists: frozenset[str] = frozenset()
    laws: frozenset[str] = frozenset()
    labels: tuple[Term, ...] = ()
    meter: Meter = field(default_factory=Meter)

    def is_list(self, term: Term) -> bool:
        match term:
            case Name(name):
                return name in self.lists
            case Call("+" | "neg" | "*" | "/" | "exp", args):
                return any(map(self.is_list, args))
        return isinstance(term, Vector) or (isinstance(term, Call) and term.head in DISTRIBUTIONS)

    def closure(self, term: Term) -> Closure:
        match term:
            case Number(value):
                return _constant(self.numbers.rational(value))
            case Name(name):
                return itemgetter(name)
            case Vector(entries, labels):
                if labels is not None:
                    labelled = dict(zip(labels, entries, strict=True))
                    entries = tuple(labelled.get(label, Number(Fraction(0))) for label in self.labels)
                parts = list(map(self.closure, entries))
                return lambda names: [part(names) for part in parts]
            case Quantity(value, unit):
                amount, rate = replace(self, unit=unit).closure(value), self.closure(call("log", _BASES[unit]))({})
                return lambda names: rate * amount(names)
            case Call(head, args):
                return self._call(head, args)
        raise Unsupported

    def _call(self, head: str, args: tuple[Term, ...]) -> Closure:
        if head in LOGARITHMS:
            return self._logarithm(head, args)
        if head in DEFINITIONS:
            return self._defined(head, args)
        if head in ("sum", "mean"):
            return self._sum(Call(head, args))
        if head == "index":
            return self._entry(args)
        if head == "huffman_length":
            return _applied(self._huffman_length, [self._law(args[0]), *map(self.closure, args[1:])])
        if head == "empirical" and isinstance(args[0], Name):
            return _applied(self._empirical, [self.closure(args[0]), itemgetter(SIZE)])
        if head == "empirical":
            return self._call("counts", args)
        if head not in _OPERATIONS:
            raise Unsupported
        operation, parts = _OPERATIONS[head](self.numbers), list(map(self.closure, args))
        if self.is_list(Call(head, args)) and head != "uniform":
            return lambda names: entrywise(operation, [part(names) for part in parts])
        return self._product(parts) if head == "*" else _applied(operation, parts)

    def _product(self, parts: list[Closure]) -> Closure:
        product, zero = self.numbers.product, self.numbers.zero

        def weighted(names: Names) -> Approximate:
            factors, excused = [], False
            for part in parts:
                try:
                    factors.append(part(names))
                except ZeroOverZero:
                    excused = True
            if excused and zero not in factors:
                raise NoValue
            return product(factors)

        return weighted

    def _logarithm(self, head: str, args: tuple[Term, ...]) -> Closure:
        numbers, argument = self.numbers, args[0]
        if args[1:]:
            return self.closure(call("/", call("ln", argument), call("ln", args[1])))
        scale = 1 / numbers.log(self.closure(_BASES[_FIXED_UNITS.get(head, self.unit)])({}))
        if not (isinstance(argument, Call) and argument.head == "/"):
            inside = self.closure(argument)
            return lambda names: scale * numbers.ln(inside(names))
        top, bottom = map(self.closure, argument.args)

        def of_ratio(names: Names) -> Approximate:
            above, below = top(names), bottom(names)
            if below != 0:
                return scale * numbers.ln(numbers.quotient(above, below))
            if above > 0:
                return numbers.inf
            raise ZeroOverZero

        return of_ratio

    def _entry(self, args: tuple[Term, ...]) -> Closure:
        match args:
            case (Name(table), Name(index)):
                return lambda names: names[table][_place(names[index])]
        table_of, index_of = self._entry(args[:-1]) if args[2:] else self.closure(args[0]), self.closure(args[-1])
        return lambda names: table_of(names)[_place(index_of(names))]

    def _sum(self, term: Call) -> Closure:
        index, body = outer_index(term)
        summand, nodes = self.closure(body), sum(1 for _ in walk(body))
        axes = [(self.closure(table), depth) for table, depth in dict.fromkeys(indexed_by(body, index))]
        total, meter = self.numbers.total, self.meter

        def summed(names: Names) -> Approximate:
            length = _length([table(names)[0] if depth else table(names) for table, depth in axes])
            meter.work += length * nodes
            inner, parts = names.copy(), []
            for inner[index] in range(length):
                parts.append(summand(inner))
            return total(parts) / length if term.head == "mean" else total(parts)

        return summed

    def _defined(self, head: str, args: tuple[Term, ...]) -> Closure:
        """A measure by its definition, with each argument evaluated once."""
        if head in LISTING and not (len(args) == 1 and self.is_list(args[0])):
            args = (Vector(args),)
        law_count = DISTRIBUTION_ARGUMENTS.get(head, 0)
        parts = {
            str(place): self._law(arg) if place < law_count else self.closure(arg)
            for place, arg in enumerate(args)
            if not (isinstance(arg, Number) or arg == Call("inf"))
        }
        lists = frozenset(name for name in parts if self.is_list(args[int(name)]))
        formula = _formula(head, tuple(Name(str(k)) if str(k) in parts else arg for k, arg in enumerate(args)))
        body = replace(self, lists=lists, laws=lists if law_count else frozenset()).closure(formula)

        def applied(names: Names) -> Approximate:
            return body({name: part(names) for name, part in parts.items()})

        if any(map(free_names, args)):
            return applied
        once = cache(lambda: applied({}))
        return lambda _: once()

    def _law(self, term: Term) -> Closure:
        values, total = self.closure(term), self.numbers.total

        def checked(names: Names) -> Approximate:
            entries = flattened(values(names))
            self.meter.work += len(entries)
            if min(entries) < 0 or total([total(entries), -1]) != 0:
                raise NoValue
            return entries

        return values if isinstance(term, Name) and term.name in self.laws else checked

    def _empirical(self, sample: list[Approximate], size: int) -> list[Approximate]:
        draws = list(map(_place, sample))
        self.meter.work += size * len(draws) // 10
        return [self.numbers.rational(Fraction(draws.count(outcome), len(draws))) for outcome in range(size)]

    def _huffman_length(self, law: list[Approximate], arity: Approximate = 2) -> Approximate:
        self.meter.work += 20 * len(law)
        if arity < 2:
            raise NoValue
        lengths = huffman_lengths(list(map(float, law)), _place(arity))
        return self.numbers.total([share * (length or 0) for share, length in zip(law, lengths, strict=True)])


@lru_cache(maxsize=256)
def _formula(head: str, args: tuple[Term, ...]) -> Term:
    return unfold(Call(head, args))


def _constant(value: Approximate) -> Closure:
    return lambda _: value


def _applied(operation: Callable[..., Approximate], parts: list[Closure]) -> Closure:
    """The common arities are written out, because this is the inner loop."""
    match parts:
        case [only]:
            return lambda names: operation(only(names))
        case [first, second]:
            return lambda names: operation(first(names), second(names))
    return lambda names: operation(*[part(names) for part in parts])


def _place(index: Approximate) -> int:
    return index if type(index) is int else int(float(index))


def _length(tables: Sequence[list[Approximate]]) -> int:
    length = len(tables[0])
    for table in tables:
        if len(table) != length:
            raise Misfit
    return length


def flattened(value: Approximate) -> list[Approximate]:
    if not isinstance(value, list):
        return [value]
    return [leaf for row in value for leaf in flattened(row)] if isinstance(value[0], list) else value


def entrywise(operation: Callable[..., Approximate], args: list[Approximate]) -> Approximate:
    if not (tables := [arg for arg in args if isinstance(arg, list)]):
        return operation(*args)
    length = _length(tables)
    rows = zip(*(arg if isinstance(arg, list) else [arg] * length for arg in args), strict=True)
    if any(isinstance(table[0], list) for table in tables):
        return [entrywise(operation, list(row)) for row in rows]
    return [operation(*row) for row in rows]


def _uniform(size: Approximate) -> list[Approximate]:
    if not 1 <= size <= MAX_OUTCOMES or size != _place(size):
        raise NoValue
    return [1 / size] * _place(size)


_OPERATIONS: Mapping[str, Callable[[Arithmetic], Callable[..., Approximate]]] = {
    "e": lambda numbers: lambda: numbers.exp(numbers.zero + 1),
    "pi": lambda numbers: numbers.pi,
    "inf": lambda numbers: lambda: numbers.inf,
    "+": lambda numbers: lambda *parts: numbers.total(parts),
    "*": lambda numbers: lambda *factors: numbers.product(factors),
    "neg": lambda _: neg,
    "/": lambda numbers: numbers.quotient,
    "^": lambda numbers: numbers.power,
    "sqrt": lambda numbers: lambda x: numbers.power(x, numbers.zero + 0.5),
    "exp": lambda numbers: numbers.exp,
    "abs": lambda _: abs,
    "floor": lambda numbers: numbers.round_down,
    "ceil": lambda numbers: lambda x: -numbers.round_down(-x),
    "min": lambda _: lambda *args: min(leaf for arg in args for leaf in flattened(arg)),
    "max": lambda _: lambda *args: max(leaf for arg in args for leaf in flattened(arg)),
    "size": lambda numbers: lambda table: numbers.zero + len(table),
    "uniform": lambda _: _uniform,
}
