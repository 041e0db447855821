"""The one interpreter of terms. Points, limits and proofs are subclasses that answer its questions differently."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from copy import copy
from fractions import Fraction
from functools import lru_cache
from itertools import count
from typing import Self

from infoproof.kernel import functions, lists
from infoproof.kernel.arithmetic import Arithmetic, NeedsZeroWeight
from infoproof.kernel.definitions import DEFINITIONS, LISTING
from infoproof.kernel.dependents import with_dependents_inlined
from infoproof.kernel.failures import Rejected, Undecided, Undefined
from infoproof.kernel.forms import ONE, PI, ZERO, Form
from infoproof.kernel.indexing import axes, has_own_scope, indexed_by, is_constant, outer_index, ranges
from infoproof.kernel.values import (
    INFINITY,
    Family,
    Infinite,
    Label,
    Scalar,
    Table,
    Value,
    common_outcomes,
    elementwise,
    is_list,
    label_of,
    leaves,
    scalar,
)
from infoproof.terms import (
    RELATIONS,
    Binding,
    Call,
    Claim,
    Information,
    InputError,
    Name,
    Number,
    Quantity,
    Term,
    Vector,
    free_names,
    map_children,
    phrase,
)
from infoproof.terms.heads import ARITY, DISTRIBUTION_ARGUMENTS, LOGARITHMS

LN_BASE = {"bits": functions.ln(Form.of(2)), "nats": ONE, "dits": functions.ln(Form.of(10))}
_PER_UNIT = {unit: size**-1 for unit, size in LN_BASE.items()}
_FIXED_UNIT = {"ln": "nats", "log2": "bits", "log10": "dits"}
# These change their base once, after the sum, which is quicker than in every term.
_SUMS_OF_LOGARITHMS = ("entropy", "cross_entropy", "KL")
_BRANCHED = ("IG", "split_info", "gain_ratio")


class Scope(Arithmetic):
    """Names with their values. `bindings` are evaluated when they are first used; `bound` holds local names."""

    def __init__(
        self, values: Mapping[str, Value] | None = None, unit: str = "bits", bindings: Iterable[Binding] = ()
    ) -> None:
        self.values = dict(values or {})
        self.unit = unit
        self.bindings = {binding.name: binding for binding in bindings}
        self.bound: dict[str, Value | Label] = {}
        self.default_unit = unit
        self.hypotheses: Sequence[Claim] = ()

    def child(self, bound: Mapping[str, Value | Label] | None = None, unit: str | None = None) -> Self:
        scope = copy(self)
        scope.bound, scope.unit = {**self.bound, **(bound or {})}, unit or self.unit
        return scope

    def holds(self, claim: Claim) -> bool:
        """Whether a chain is true. Every side is evaluated first, so that an undefined one raises."""
        scope = self.child(unit=claim.unit)
        sides = [scope.value(side) for side in claim.sides]
        return all(self.related(*link) for link in zip(claim.relations, sides[:-1], sides[1:], strict=True))

    def related(self, relation: str, left: Value, right: Value) -> bool:
        """Lists are compared at every outcome, except that two lists differ if they do at some outcome."""
        quantifier = any if relation == "!=" and is_list(left) and is_list(right) else all
        return quantifier(self.sign_of(gap) in RELATIONS[relation] for gap in leaves(self.gaps(left, right)))

    def gaps(self, left: Value, right: Value) -> Value:
        return elementwise(lambda pair: self.gap(scalar(pair[0]), scalar(pair[1])), [left, right])

    def value(self, term: Term) -> Value:
        if type(term) is Call:
            try:
                return self._call(term)
            except Undefined as failure:
                failure.term = failure.term or term
                raise
        match term:
            case Number():
                return Form.of(term.value)
            case Name():
                return self._local(term.name) if term.name in self.bound else self.lookup(term.name)
            case Vector():
                return self._table(term)
            case Quantity():
                amount = self.child(unit=term.unit).number(term.value)
                return self.multiply([amount, LN_BASE[term.unit] * _PER_UNIT[self.unit]])
            case Information():
                return self.information(term)
        raise Rejected(f"{term!r} is not a term")

    def number(self, term: Term) -> Scalar:
        return scalar(self.value(term))

    def lookup(self, name: str) -> Value:
        if name not in self.values:
            self.values[name] = self.bound_value(name)
        return self.values[name]

    def bound_value(self, name: str) -> Value:
        if name not in self.bindings:
            raise Undecided(f"{name} has no value")
        scope = self.child(unit=self.bindings[name].unit or self.default_unit)
        scope.bound = {}
        return scope.value(self.bindings[name].value)

    def information(self, term: Information) -> Scalar:
        raise Undecided("these random variables have no joint law")

    def _local(self, name: str) -> Value:
        value = self.bound[name]
        if isinstance(value, Form | Infinite | Table | Family):
            return value
        if isinstance(value, int | Fraction):
            return Form.of(value)
        raise Undecided(f"the outcome {name} is not a number")

    def _table(self, term: Vector) -> Table:
        entries = [self.value(entry) for entry in term.entries]
        # Rows with labels align by them, and so may differ in length.
        shapes = {bool(entry.labels) or -len(entry.entries) if isinstance(entry, Table) else 0 for entry in entries}
        if len(shapes) != 1:
            raise InputError("a list must not be empty, and the rows of a table must be of one length")
        return Table(entries, None if term.labels is None else [label_of(label) for label in term.labels])

    def _call(self, term: Call) -> Value:
        head, args = term.head, term.args
        least, most = ARITY.get(head, (1, 0))
        if len(args) < least or (most is not None and len(args) > most):
            raise InputError(f"there is no function {head} of {len(args)} arguments")
        if head in _STRUCTURAL:
            return _STRUCTURAL[head](self, term)
        if head in _ON_NUMBERS:
            return _ON_NUMBERS[head](self, *map(self.number, args))
        return self._measure(term)

    def _product(self, term: Call) -> Value:
        factors: list[Value] = []
        excused = None
        for factor in term.args:
            try:
                factors.append(self.value(factor))
            except NeedsZeroWeight as failure:
                if failure.term is not _without_signs(factor):
                    raise
                excused = failure
        if excused:
            if ZERO in factors or any(self.sign_of(scalar(factor)) == 0 for factor in factors):
                return ZERO
            raise excused
        if sum(map(is_list, factors)) > 1:
            raise InputError("two lists cannot be multiplied: write the sum over their entries")
        return self._lifted(self.multiply, factors)

    def _addition(self, term: Call) -> Value:
        values = [self.value(arg) for arg in term.args]
        if len(set(map(is_list, values))) > 1:
            raise InputError("a number cannot be added to a list")
        return self._lifted(self.add, values)

    def _quotient(self, term: Call) -> Value:
        above, below = self.value(term.args[0]), self.number(term.args[1])
        if is_list(above) and isinstance(below, Form):
            return self._lifted(self.multiply, [above, self.reciprocal(below)])
        return self._lifted(lambda pair: self.divide(*pair), [above, below])

    def _lifted(self, operation: Callable[[list[Scalar]], Scalar], values: list[Value]) -> Value:
        return elementwise(operation, values)  # type: ignore[arg-type]  # it hands numbers only to the operation

    def _logarithm(self, term: Call) -> Scalar:
        argument, *base = term.args
        scale = _PER_UNIT[_FIXED_UNIT.get(term.head, self.unit)]
        if base:
            if isinstance(size := self.ln(self.number(base[0])), Infinite):
                raise Undefined(phrase("undefined.base"))
            scale = self.reciprocal(size)
        ratio = argument.args if type(argument) is Call and argument.head == "/" else (argument,)
        return self.multiply([self.ln(*map(self.number, ratio)), scale])

    def _extreme(self, term: Call) -> Scalar:
        values = [self.value(arg) for arg in term.args]
        if any(isinstance(value, Family) for value in values):
            raise Undecided("the extreme entry of a list on any alphabet has no formula")
        numbers = [leaf for value in values for leaf in leaves(value)]
        return self.largest(numbers) if term.head == "max" else self.negate(self.largest([*map(self.negate, numbers)]))

    def _calculus(self, term: Call) -> Scalar:
        from infoproof.kernel.limits import derivative_value, limit_value

        term = with_dependents_inlined(self, term)
        result = (limit_value if term.head == "limit" else derivative_value)(self, term)
        if term.head == "diff" and isinstance(result, Infinite):
            raise Undefined(phrase("undefined.vertical_tangent"))
        return result

    def _measure(self, term: Call) -> Value:
        head = term.head
        values = [self.value(arg) for arg in term.args]
        try:
            return self._checked_measure(head, list(values))
        except lists.OutOfDomain as error:
            # Where names enter a formula, the mistake is in their values, and the term is merely undefined there.
            pairs = list(zip(term.args, values, strict=True))
            if any(free_names(arg) and not (isinstance(arg, Name) and is_list(value)) for arg, value in pairs):
                raise Undefined(phrase("undefined.domain")) from error
            checked = pairs[: DISTRIBUTION_ARGUMENTS.get(head, 0)]
            match [arg for arg, value in checked if isinstance(value, Table) and not value.known_distribution]:
                case [Name(name), *_]:
                    raise lists.OutOfDomain(f"in {name}, {error}") from None
            raise
        except Undefined as failure:
            raise Undefined(failure.why, term) from None

    def _checked_measure(self, head: str, values: list[Value]) -> Value:
        if head in LISTING and not (len(values) == 1 and is_list(values[0])):
            values = [Table([*map(scalar, values)])]
        for place in range(min(len(values), DISTRIBUTION_ARGUMENTS.get(head, 0))):
            values[place] = self.distribution(values[place])
        if head in ("counts", "kraft", *_BRANCHED):
            self.check_weights(values, "lengths" if head == "kraft" else "counts")
        if head in ("Hb", "bernoulli"):
            chance = scalar(values[0])
            lists.check_weights(
                self, [chance, self.add([ONE, self.negate(chance)])], "a probability and its complement"
            )
        match head:
            case "uniform":
                return self.uniform(values[0])
            case "size":
                return self.size(values[0])
            case "empirical":
                return self.empirical(values[0])
            case "binomial":
                return lists.binomial(self, *values)
            case "huffman_length":
                return lists.huffman_length(self, *values)
            case "renyi":
                return self._defined(head, values[:1], self._order(scalar(values[1])), order=values[1])
            case _ if head not in DEFINITIONS:
                raise Undecided(f"{head} has no value of its own here")
        return self._defined(head, values)

    def _defined(self, head: str, values: Sequence[Value], *fixed: Term, **named: Value) -> Value:
        scope = self.child(unit="nats" if head in _SUMS_OF_LOGARITHMS else None)
        scope.bound = {**{str(place): value for place, value in enumerate(values)}, **named}
        value = scope.value(_template(head, len(values), fixed))
        return value if scope.unit == self.unit else self.multiply([scalar(value), _PER_UNIT[self.unit]])

    def _order(self, order: Scalar) -> Term:
        """The order of a Renyi entropy as its definition needs it: written out, unless it is positive and not 1."""
        if isinstance(order, Form) and self.sign(order) > 0:
            return Name("order") if self.sign(order - ONE) else Number(Fraction(1))
        if order == INFINITY:
            return Call("inf")
        if isinstance(order, Infinite) or order.rational is None:
            raise Undecided("this order of a Renyi entropy is not supported")
        return Number(order.rational)

    def distribution(self, value: Value) -> Value:
        return lists.as_distribution(self, value)

    def check_weights(self, values: Sequence[Value], noun: str) -> None:
        if not all(map(is_list, values)):
            raise InputError(f"a number stands where a list of {noun} belongs")
        weights = lists.check_weights(self, [leaf for value in values for leaf in leaves(value)], noun)
        if noun == "counts" and self.sign_of(self.add(weights)) == 0:
            raise lists.OutOfDomain("counts must not all be zero")

    def uniform(self, size: Value) -> Value:
        return lists.uniform(size)

    def size(self, value: Value) -> Form:
        if not isinstance(value, Table):
            raise InputError("size(...) takes a list")
        if isinstance(value.entries[0], Table):
            raise Undecided("the size of a joint law is ambiguous")
        return Form.of(len(value.entries))

    def empirical(self, sample: Value) -> Value:
        return self._checked_measure("counts", [lists.tally(sample)])

    def entry(self, term: Call) -> Value:
        value = self.value(term.args[0])
        for index in term.args[1:]:
            if not isinstance(value, Table):
                raise InputError("only a list can be indexed, and only a table twice")
            value = value.at(self._outcome(index, value))
        return value

    def _outcome(self, index: Term, table: Table) -> Label:
        if type(index) is Name:
            local = self.bound.get(index.name)
            if local is not None and not isinstance(local, Form | Infinite | Table | Family):
                return local
            if local is None and index.name in table.by_label:
                return index.name
        return lists.outcome_of(self.value(index))

    def summation(self, term: Call) -> Scalar:
        """`sum` and `mean`, over the outcomes of the lists that the index runs through."""
        index, body = outer_index(term)
        scope = self.child()
        written, body = body, scope.hoisted(body, index)
        uses = indexed_by(body, index) or ranges(written, index)
        tables = [axis for base, depth in uses for axis in axes(scope.value(base), depth)]
        if not tables:
            raise InputError(f"the index {index} runs through no list")
        outcomes = common_outcomes(tables) or tables[0].outcomes
        if is_constant(body, index, tables):
            result = self.multiply([Form.of(len(outcomes)), scope.summand(body, index, outcomes[0])])
        else:
            result = self.add([scope.summand(body, index, outcome) for outcome in outcomes])
        return self.divide(result, Form.of(len(outcomes))) if term.head == "mean" else result

    def summand(self, body: Term, index: str, outcome: Label) -> Scalar:
        self.bound[index] = outcome
        return self.number(body)

    def hoisted(self, term: Term, index: str) -> Term:
        """The summand, with its costly parts that are the same at every outcome evaluated once and named."""
        taken = {index, *self.bound, *free_names(term)}
        names = (name for n in count() if (name := f"hoisted {n}") not in taken)

        def hoist(part: Term) -> Term:
            if isinstance(part, Name | Number):
                return part
            if index in free_names(part) or (isinstance(part, Call) and part.head in ("/", "neg", *LOGARITHMS)):
                return part if has_own_scope(part) else map_children(part, hoist)
            self.bound[name := next(names)] = self.value(part)
            return Name(name)

        return hoist(term)


def _without_signs(term: Term) -> Term:
    return _without_signs(term.args[0]) if isinstance(term, Call) and term.head == "neg" else term


@lru_cache(maxsize=256)
def _template(head: str, count: int, fixed: tuple[Term, ...]) -> Term:
    return DEFINITIONS[head](Name("i"), *(Name(str(place)) for place in range(count)), *fixed)


def _rounded_down(scope: Scope, value: Scalar) -> Scalar:
    return value if isinstance(value, Infinite) else scope.floor(value)


def _exclusive_or(scope: Scope, *values: Scalar) -> Form:
    result = 0
    for value in values:
        result ^= lists.whole_number(value, "an operand of xor", 0, 1 << 64)
    return Form.of(result)


_ON_NUMBERS: dict[str, Callable[..., Scalar]] = {
    "e": lambda scope: scope.exp(ONE),
    "pi": lambda _: PI,
    "inf": lambda _: INFINITY,
    "^": lambda scope, base, exponent: scope.power(base, exponent),
    "sqrt": lambda scope, value: scope.power(value, Form.of(Fraction(1, 2))),
    "abs": lambda scope, value: INFINITY if isinstance(value, Infinite) else scope.absolute(value),
    "floor": _rounded_down,
    "ceil": lambda scope, value: scope.negate(_rounded_down(scope, scope.negate(value))),
    "xor": _exclusive_or,
}

_STRUCTURAL: dict[str, Callable[[Scope, Call], Value]] = {
    "+": Scope._addition,
    "*": Scope._product,
    "/": Scope._quotient,
    "neg": lambda scope, term: scope._lifted(lambda one: scope.negate(*one), [scope.value(term.args[0])]),
    "exp": lambda scope, term: scope._lifted(lambda one: scope.exp(*one), [scope.value(term.args[0])]),
    "index": lambda scope, term: scope.entry(term),
    **dict.fromkeys(("sum", "mean"), lambda scope, term: scope.summation(term)),
    **dict.fromkeys(("min", "max"), Scope._extreme),
    **dict.fromkeys(("limit", "diff"), Scope._calculus),
    **dict.fromkeys(LOGARITHMS, Scope._logarithm),
}
