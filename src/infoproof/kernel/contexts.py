"""Terms in one case of a proof, with names that range over all reals, sequences or distributions."""

from collections.abc import Callable, Iterator, Sequence
from contextlib import suppress
from typing import Self, TypeVar

from infoproof.kernel import numeric
from infoproof.kernel.cases import Case
from infoproof.kernel.evaluation import Scope
from infoproof.kernel.factoring import is_zero
from infoproof.kernel.failures import Undecided, Undefined
from infoproof.kernel.forms import ONE, ZERO, Atom, Form, variable
from infoproof.kernel.indexing import outer_index, ranges
from infoproof.kernel.knowledge import Fact
from infoproof.kernel.lists import OutOfDomain
from infoproof.kernel.signs import NONNEGATIVE
from infoproof.kernel.splits import OpenExistence, Split
from infoproof.kernel.sums import SIZE, free_indices, renamed
from infoproof.kernel.values import SLOTS, Family, FixedSize, Infinite, Scalar, Table, Value
from infoproof.terms import (
    Binding,
    Call,
    Claim,
    Given,
    Information,
    Name,
    Term,
    bound_names,
    call,
    declared,
    free_names,
    map_children,
    number,
    phrase,
)

MAX_CASES = 2_000

Outcome = TypeVar("Outcome")


class Index(str):
    """The name of an index of a Case, as the value of a sum's bound name."""


class Context(Scope):
    """A term's value here holds throughout `case`. Where it would not, evaluation raises a Split."""

    def __init__(self, givens: tuple[Given, ...], unit: str, values: dict[str, Value], case: Case) -> None:
        super().__init__(values, unit, [given for given in givens if isinstance(given, Binding)])
        self.givens, self.case = givens, case
        self.hypotheses = [given for given in givens if isinstance(given, Claim)]
        self.samples = declared(givens, "sample").keys() - self.bindings.keys()

    def at(self, case: Case) -> Self:
        context = self.child()
        context.case = case
        return context

    def sign(self, form: Form) -> int:
        return self.case.sign(form)

    def absolute(self, form: Form) -> Form:
        return self.case.absolute(form)

    def floor(self, form: Form) -> Form:
        form = self.case.reduced(form)
        return Form.of(numeric.floor(form)) if form.closed else Form.of(Atom("floor", form))

    def lookup(self, name: str) -> Value:
        if name in self.samples:
            raise Undecided("a sample is understood only through empirical(x) and mean(f(x[k]), k)")
        value = self.values[name] if name in self.values else self.bound_value(name)
        return self.case.reduced(value) if isinstance(value, Form) else value

    def value(self, term: Term) -> Value:
        if isinstance(term, Call) and term.head == "empirical" and (sample := self._sample(term.args[0])):
            return Family(variable(sample, SLOTS[0]))
        return super().value(term)

    def _sample(self, term: Term) -> str | None:
        return term.name if isinstance(term, Name) and term.name in self.samples - set(self.bound) else None

    def information(self, term: Information) -> Scalar:
        from infoproof.kernel.dependence import Dependence
        from infoproof.kernel.laws import Network

        # Here a law whose entries hold real names is as good as fixed, so Dependence is told that they have values.
        reals = [Binding(name, number(0)) for name, value in self.values.items() if isinstance(value, Form)]
        if not (dependence := Dependence([*reals, *self.givens])).fixes_law(term.variables):
            return super().information(term)
        outside = self.child(unit=self.default_unit)
        outside.bound = {}
        network = Network(dependence, outside)
        network.build()
        return network.information(term, self)

    def size(self, value: Value) -> Form:
        if isinstance(value, Family) and value.rank > 1:
            raise Undecided("the size of a joint law is ambiguous")
        return self.case.reduced(Form.of(SIZE)) if isinstance(value, Family) else super().size(value)

    def uniform(self, size: Value) -> Value:
        if isinstance(size, Form) and size.constant is None and size == self.case.reduced(Form.of(SIZE)):
            return Family(ONE / size)
        return super().uniform(size)

    def distribution(self, value: Value) -> Value:
        if isinstance(value, Table):
            # A copy, as a list that is a distribution in this case need not be one in another.
            return super().distribution(Table(value.entries, value.labels))
        if isinstance(value, Family) and self.sign(self._mass(value) - 1):
            raise Undefined(phrase("undefined.domain"))
        return value if isinstance(value, Family) else super().distribution(value)

    def check_weights(self, values: Sequence[Value], noun: str) -> None:
        families = [value for value in values if isinstance(value, Family)]
        if len(families) < len(values):
            super().check_weights(values, noun)
        elif self.sign_of(self.add([*map(self._mass, families)])) == 0 and noun == "counts":
            raise Undefined(phrase("undefined.domain"))

    def _mass(self, family: Family) -> Form:
        """The total of a list, whose entries must not be negative."""
        if family.rank > 1:
            raise Undecided("a measure of a joint law on any alphabet must be written as a sum")

        def entry(context: Context, index: Index) -> Form:
            value = renamed(family.entry, {SLOTS[0]: index}, defined=True)
            if not context.case.within(value, NONNEGATIVE):
                raise Undefined(phrase("undefined.domain"))
            return value

        if isinstance(mass := self._sum(entry), Infinite):
            raise Undecided("a list has an infinite entry")
        return mass

    def entry(self, term: Call) -> Value:
        base = self.value(term.args[0])
        indices = [self.bound.get(arg.name) if isinstance(arg, Name) else None for arg in term.args[1:]]
        abstract = [index for index in indices if isinstance(index, Index)]
        if isinstance(base, Family):
            if not len(abstract) == len(indices) == base.rank:
                raise Undecided("a list on any alphabet takes only the indices of sums")
            return self.case.reduced(renamed(base.entry, dict(zip(SLOTS, abstract, strict=False)), defined=True))
        if abstract:
            if isinstance(base, Table) and base.labels is None and len(indices) == 1:
                raise FixedSize(len(base.entries))
            raise Undecided("a list with labels meets one on any alphabet")
        return super().entry(term)

    def summation(self, term: Call) -> Scalar:
        name, body = outer_index(term)
        uses = ranges(body, name)
        if term.head == "mean" and uses and (sample := self._sample(uses[0][0])):
            if any(use != (Name(sample), 0) for use in uses):
                raise Undecided("a mean runs over one sample")
            return self._sample_mean(_at_outcome(body, Name(sample), name), sample, name)
        if not any(isinstance(self.value(base), Family) for base, _ in uses):
            return super().summation(term)
        scope = self.child()
        body = scope.hoisted(body, name)
        result = scope._sum(lambda context, index: context.child({name: index}).number(body))
        return self.divide(result, Form.of(SIZE)) if term.head == "mean" else result

    def _sample_mean(self, body: Term, sample: str, name: str) -> Scalar:
        """Each outcome counts by its frequency. One that is not in the sample is never looked at."""

        def share(context: Context, index: Index) -> Scalar:
            frequency = variable(sample, index)
            if context.sign(frequency) == 0:
                return ZERO
            return context.multiply([frequency, context.child({name: index}).number(body)])

        return self._sum(share)

    def _sum(self, summand: Callable[["Context", Index], Scalar]) -> Scalar:
        """The sum over the alphabet. It is infinite if a term at a known index is, and no term can spoil that."""
        seen = set()
        for index in self.case.indices:
            with suppress(Undecided):
                if isinstance(value := summand(self, Index(index)), Infinite):
                    seen.add(value)
        if len(seen) > 1:
            raise Undefined(phrase("undefined.infinite_difference"))
        inner = self.case.with_indices(1)
        index = Index(inner.indices[-1])
        finite = []
        for case, path, outcome in self.leaves(inner, lambda case: summand(self.at(case), index)):
            if isinstance(outcome, Form):
                finite.append((case, outcome))
            elif outcome not in seen and not case.is_empty():
                raise OpenExistence(self.case, len(case.indices) - len(self.case.indices), path)
        return seen.pop() if seen else self.case.total(self._common_form(finite, inner), index)

    def _common_form(self, finite: list[tuple[Case, Form]], inner: Case) -> Form:
        """One form that has the summand's value in every case."""

        def agrees(form: Form, case: Case, value: Form) -> bool:
            outcomes = self.leaves(case, lambda leaf: is_zero(leaf.admitted(form) - leaf.admitted(value)))
            return all(same is True or leaf.is_empty() for leaf, _, same in outcomes)

        for form in dict.fromkeys(case.reduced(value) for case, value in finite):
            if free_indices(form) <= set(inner.indices) and all(agrees(form, *other) for other in finite):
                return form
        if finite:
            raise Undecided("a summand has no single formula")
        return ZERO

    def leaves(
        self, start: Case, action: Callable[[Case], Outcome], everything: bool = False
    ) -> Iterator[tuple[Case, tuple[Fact, ...], Outcome | Undefined | OutOfDomain]]:
        """The action's outcome in each case that its questions about new indices lead to, with the answers given.

        Other questions are left to the caller, unless `everything` is to be answered here.
        """
        pending: list[tuple[Case, tuple[Fact, ...]]] = [(start, ())]
        for _ in range(MAX_CASES):
            if not pending:
                return
            case, path = pending.pop()
            if case.empty or case.is_excluded():
                continue
            try:
                outcome: Outcome | Undefined | OutOfDomain = action(case)
            except (Undefined, OutOfDomain) as failure:
                outcome = failure
            except Split as split:
                if not everything and split.indices <= set(self.case.indices):
                    raise split.posed_for(self.case) from None
                branches = zip(split.branches(case), split.answers(case), strict=True)
                pending += reversed([(branch, path + answer) for branch, answer in branches])
                continue
            yield case, path, outcome
        raise Undecided("a summand has too many cases")


def _at_outcome(term: Term, sample: Term, index: str) -> Term:
    """The term with the sample's k-th outcome replaced by the outcome k."""
    if term == call("index", sample, Name(index)):
        return Name(index)
    if {index, *free_names(sample)} & set(bound_names(term)):
        return term
    return map_children(term, lambda child: _at_outcome(child, sample, index))
