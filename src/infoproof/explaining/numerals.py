"""Measures and sums written out with their numbers, one step of definition at a time, as a student would."""

from collections.abc import Iterable
from dataclasses import replace
from fractions import Fraction

from infoproof.explaining.decimals import fixed_point
from infoproof.kernel.definitions import DEFINITIONS, unfold
from infoproof.kernel.forms import ONE, ZERO, Form, total
from infoproof.kernel.huffman import huffman_lengths
from infoproof.kernel.indexing import outer_index, ranges
from infoproof.kernel.laws import marginal
from infoproof.kernel.lists import flattened
from infoproof.kernel.points import Point
from infoproof.kernel.reflection import label_term, to_term
from infoproof.kernel.values import Table, Value, common_outcomes, leaves
from infoproof.terms import (
    Call,
    Information,
    Name,
    Number,
    Quantity,
    Term,
    Vector,
    call,
    map_children,
    minus,
    number,
    walk,
)  # fmt: skip
from infoproof.terms.heads import CALCULUS, MEASURES

MOST_TERMS = 64

_LOGARITHM = {"bits": "log2", "nats": "ln", "dits": "log10"}
_MOST_PLACES = 8


class TooLong(Exception):
    """A sum has more terms than anyone would write out."""

    def __init__(self, count: int) -> None:
        super().__init__(count)
        self.count = count


def is_workable(term: Term) -> bool:
    return isinstance(term, Information) or (isinstance(term, Call) and term.head in (*MEASURES, "sum", "mean"))


def has_decimals(terms: Iterable[Term]) -> bool:
    return any(isinstance(node, Number) and node.written for term in terms for node in walk(term))


class Numerals:
    """With `decimals`, 3/10 is written 0.3, as the user did. A term of weight 0 is dropped, unless `zeros`."""

    def __init__(self, point: Point, decimals: bool, *, zeros: bool = False) -> None:
        self.point, self.decimals, self.zeros, self.dropped_zero = point, decimals, zeros, False

    def everywhere(self, term: Term) -> Term:
        """The term with each outermost measure written out."""
        if is_workable(term):
            return self.written_out(term)
        if isinstance(term, Quantity):
            inside = Numerals(self.point.child(unit=term.unit), self.decimals, zeros=self.zeros)
            return Quantity(inside.everywhere(term.value), term.unit)
        return term if isinstance(term, Call) and term.head in CALCULUS else map_children(term, self.everywhere)

    def written_out(self, term: Term) -> Term:
        match term:
            case Information():
                return self._information(term)
            case Call("IG", branches):
                return self._gain([self._table(branch) for branch in branches])
            case Call("Hb", (chance,)):
                return self.written_out(call("entropy", Vector((chance, minus(1, chance)))))
            case Call("huffman_length", (distribution, *arity)):
                return self._huffman(term, self._table(distribution), arity)
            case Call("perplexity", args) if self.point.unit == "bits":
                return call("^", 2, Call("cross_entropy" if args[1:] else "entropy", args))
            case Call("perplexity", args) if self.point.unit == "nats":
                return call("exp", Call("cross_entropy" if args[1:] else "entropy", args))
            case Call(head, args) if head in DEFINITIONS:
                return self._filled(unfold(Call(head, tuple(map(self._argument, args)))), self.point)
        return self._filled(term, self.point)

    def _argument(self, term: Term) -> Term:
        value = self.point.value(term)
        return self.numeral(self._table(term) if isinstance(value, Table) else value)

    def numeral(self, value: Value) -> Term:
        if isinstance(value, Table):
            labels = tuple(map(label_term, value.labels)) if value.labels else None
            return Vector(tuple(map(self.numeral, value.entries)), labels)
        rational = value.rational if isinstance(value, Form) else None
        if self.decimals and rational is not None and rational.denominator > 1:
            for places in range(1, _MOST_PLACES + 1):
                if 10**places % rational.denominator == 0:
                    return fixed_point(rational, places)
        return to_term(value)

    def _table(self, term: Term) -> Table:
        value = self.point.value(term)
        table = flattened(value) if isinstance(value, Table) else Table([value])
        if len(table.entries) > MOST_TERMS:
            raise TooLong(len(table.entries))
        return table

    def _filled(self, term: Term, point: Point) -> Term:
        match term:
            case Call("sum" | "mean"):
                return self._sum(term, point)
            case Name() | Call("index" | "size"):
                return self.numeral(point.value(term))
            case Call("log", (argument,)):
                return call(_LOGARITHM[point.unit], self._filled(argument, point))
            case Call(head, args) if head in MEASURES:
                return Call(head, tuple(self._inner_argument(arg, point) for arg in args))
            case Call(head) if head in CALCULUS:
                return self.numeral(point.value(term))
        return map_children(term, lambda child: self._filled(child, point))

    def _inner_argument(self, term: Term, point: Point) -> Term:
        match term:
            case Call("counts", (Vector(entries),)):
                return call("counts", *(self.numeral(point.value(entry)) for entry in entries))
        return self.numeral(point.value(term))

    def _sum(self, term: Call, point: Point) -> Term:
        index, body = outer_index(term)
        lists = [(point.value(base), depth) for base, depth in ranges(body, index)]
        axes = [table.entries[0] if depth else table for table, depth in lists if isinstance(table, Table)]
        tables = [axis for axis in axes if isinstance(axis, Table)]
        outcomes = common_outcomes(tables) or tables[0].outcomes
        if len(outcomes) > MOST_TERMS:
            raise TooLong(len(outcomes))
        summands = [self._filled(body, point.child({index: outcome})) for outcome in outcomes]
        kept = [summand for summand in summands if self.zeros or not _has_zero_weight(summand)]
        self.dropped_zero |= len(kept) < len(summands)
        return call("/", added(kept), len(outcomes)) if term.head == "mean" else added(kept)

    def _gain(self, branches: list[Table]) -> Term:
        if len(branches) > MOST_TERMS:
            raise TooLong(len(branches))

        def entropy(counts: Table) -> Term:
            return call("entropy", call("counts", *map(self.numeral, counts.entries)))

        sizes = [total(leaf for leaf in leaves(branch) if isinstance(leaf, Form)) for branch in branches]
        shares = [call("/", self.numeral(size), self.numeral(total(sizes))) for size in sizes]
        weighted = zip(sizes, shares, branches, strict=True)
        parts: list[Term] = [call("*", share, entropy(branch)) for size, share, branch in weighted if size]
        return minus(entropy(self._table(added([self.numeral(branch) for branch in branches]))), added(parts))

    def _huffman(self, term: Term, table: Table, arity: list[Term]) -> Term:
        values = [*table.entries, *(self.point.value(digits) for digits in arity or [number(2)])]
        *weights, digits = [value.rational if isinstance(value, Form) else None for value in values]
        if digits is None or None in weights:
            return self.numeral(self.point.value(term))
        words = zip(table.entries, huffman_lengths(weights, int(digits)), strict=True)
        return added([call("*", self.numeral(mass), length) for mass, length in words if length is not None])

    def _information(self, term: Information) -> Term:
        *leading, last = term.groups
        if leading:
            before = replace(term, groups=tuple(leading))
            return minus(before, replace(before, given=tuple(dict.fromkeys((*last, *term.given)))))
        names = tuple(dict.fromkeys(term.given or last))
        masses = marginal(self.point.network.conditional(term), term.variables, names)
        if len(masses) > MOST_TERMS:
            raise TooLong(len(masses))
        if not term.given:
            return call("entropy", self.numeral(Table([*masses.values(), *[ZERO] * (list(masses.values()) == [ONE])])))
        events = {outcome: (*zip(names, map(label_term, outcome), strict=True), *term.events) for outcome in masses}
        return added(
            [call("*", self.numeral(mass), Information((last,), (), events[key])) for key, mass in masses.items()]
        )


def added(terms: list[Term]) -> Term:
    return Call("+", tuple(terms)) if len(terms) > 1 else terms[0] if terms else number(0)


def _has_zero_weight(term: Term) -> bool:
    return isinstance(term, Call) and term.head == "*" and Number(Fraction(0)) in term.args
