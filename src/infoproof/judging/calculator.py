"""Values of the closed terms of one problem. They guide rounding and hints; verdicts come from theorems alone."""

import gc
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import replace
from fractions import Fraction
from functools import cached_property, partial

from infoproof.explaining.brevity import abridged, is_short
from infoproof.explaining.decimals import nearest
from infoproof.explaining.numerals import Numerals, TooLong, is_workable
from infoproof.explaining.worths import Worth, lone_number, worth_of
from infoproof.kernel.dependence import Dependence
from infoproof.kernel.failures import Rejected, Undefined
from infoproof.kernel.forms import Form
from infoproof.kernel.laws import Unmet
from infoproof.kernel.points import Point
from infoproof.kernel.values import Value
from infoproof.notation import to_text
from infoproof.notation.reading import names_of
from infoproof.search.attempts import Deadline, OutOfTime
from infoproof.search.deciding import settle_optima
from infoproof.terms import (
    Binding,
    Call,
    Claim,
    Expression,
    Given,
    Information,
    InputError,
    Name,
    Problem,
    Term,
    calls,
    free_names,
    map_children,
    substitute,
)
from infoproof.terms.heads import CALCULUS, OPTIMA

# The ways in which a term that nobody typed may turn out to have no value.
NO_VALUE = (Undefined, Rejected, InputError, OutOfTime, ZeroDivisionError)

_LEAST_DIGITS = 6


@contextmanager
def plain_refusals() -> Iterator[None]:
    """Words the refusals that the kernel cannot: it knows no notation in which to quote a given."""
    try:
        yield
    except Unmet as unmet:
        raise InputError(f"{unmet.message}: {to_text(abridged(unmet.given))}") from unmet
    except RecursionError:
        raise InputError("the givens build on one another too deeply") from None


@contextmanager
def few_collections() -> Iterator[None]:
    """Forms hold no cycles, and on a large alphabet Python would spend half its time looking for some."""
    thresholds = gc.get_threshold()
    gc.set_threshold(max(thresholds[0], 200_000) if thresholds[0] else 0)
    try:
        yield
    finally:
        gc.set_threshold(*thresholds)


class RememberingPoint(Point):
    """Rounding and hints ask for the same measures again and again."""

    def __init__(self, givens: tuple[Given, ...], unit: str) -> None:
        self._measured: dict[tuple[Term, str], Value] = {}
        super().__init__(givens, unit)

    def value(self, term: Term) -> Value:
        if self.bound or not is_workable(term):
            return super().value(term)
        if (key := (term, self.unit)) not in self._measured:
            self._measured[key] = super().value(term)
        return self._measured[key]


class Calculator:
    """`unit` is the claim's own, and `default_unit` that of the givens."""

    def __init__(self, givens: tuple[Given, ...], default_unit: str, unit: str, deadline: Deadline) -> None:
        self.givens, self.default_unit, self.unit, self.deadline = givens, default_unit, unit, deadline
        self.dependence = Dependence(givens)
        self._optima: dict[Term, Term | Exception] = {}

    @cached_property
    def point(self) -> Point:
        return RememberingPoint(self.givens, self.default_unit).child(unit=self.unit)

    def is_closed(self, term: Term) -> bool:
        """Whether the term has one value, or is known to have none, once its optima are found."""
        try:
            return self.dependence.fixes(term) or self.dependence.fixes(self.settled(term))
        except Undefined:
            return True
        except (Rejected, OutOfTime):
            return False

    def settled(self, term: Term) -> Term:
        """The term with the proved value of each optimum in its place."""
        if self.dependence.fixes(term):
            return term
        if not (isinstance(term, Call) and term.head in OPTIMA):
            return map_children(term, self.settled)
        if term not in self._optima:
            try:
                self._optima[term] = settle_optima(
                    Expression(term, self._givens_in_own_units(), self.unit), self.deadline
                )
            except (Undefined, Rejected, OutOfTime) as failure:
                self._optima[term] = failure
        if isinstance(found := self._optima[term], Exception):
            raise found
        return found

    def _givens_in_own_units(self) -> tuple[Given, ...]:
        if self.unit == self.default_unit:
            return self.givens
        return tuple(
            replace(given, unit=given.unit or self.default_unit) if isinstance(given, Binding | Claim) else given
            for given in self.givens
        )

    def value(self, term: Term) -> Value:
        return self.point.value(self.settled(term))

    def accepts(self, claim: Claim) -> bool:
        try:
            return self.point.holds(claim.map_sides(self.settled))
        except NO_VALUE:
            return False

    def less(self, left: Term, right: Term, relation: str = "<") -> bool:
        return self.point.related(relation, self.value(left), self.value(right))

    def rounded(self, term: Term, places: int, *, cut: bool = False) -> Fraction | None:
        try:
            value = self.value(term)
            return nearest(value, places, cut=cut) if isinstance(value, Form) else None
        except NO_VALUE:
            return None

    def worth(self, term: Term, digits: int = _LEAST_DIGITS) -> Worth | None:
        try:
            return worth_of(term, self.value(term), self.point, digits)
        except NO_VALUE:
            return None

    def worths(self, link: Claim) -> tuple[Worth, ...]:
        """The values of both sides, with two digits more than an answer among them shows."""
        answers = (number.written or "" for side in link.sides if (number := lone_number(side)))
        digits = max([_LEAST_DIGITS, *(len(written.replace(".", "").lstrip("0")) + 2 for written in answers)])
        return tuple(worth for side in link.sides if (worth := self.worth(side, digits)))

    def inlined(self, term: Term) -> Term:
        """The term with each name that stands for a short formula replaced by that."""
        formulas: dict[str, Term] = {}
        for name, binding in self.point.bindings.items():
            is_formula = isinstance(binding.value, Call | Information) and is_short(binding.value)
            if is_formula and (binding.unit or self.default_unit) == self.unit and self._is_number(Name(name)):
                formula = substitute(binding.value, formulas)
                formulas |= {name: formula} if is_short(formula) else {}
        return term if any(calls([term], CALCULUS)) else substitute(term, formulas)

    def lists_in(self, term: Term) -> list[str]:
        return [name for name in free_names(term) if name in self.point.bindings and not self._is_number(Name(name))]

    def _is_number(self, term: Term) -> bool:
        return self.rounded(term, 0) is not None

    def written_out(self, term: Term, *, zeros: bool) -> Term:
        try:
            return Numerals(self.point, decimals=False, zeros=zeros).everywhere(term)
        except (TooLong, *NO_VALUE):
            return term


def with_optima_inlined(problem: Problem) -> Problem:
    """Search finds an optimum only where the claim spells it out, so a name for one is replaced by it."""
    units = {given.unit for given in (problem.claim, *problem.givens) if isinstance(given, Binding | Claim)}
    for given in reversed(problem.givens) if units == {None} else ():
        if isinstance(given, Binding) and any(calls([given.value], OPTIMA)):
            others = tuple(other for other in problem.givens if other is not given)
            if not any(given.name in names_of(other) for other in others):
                claim = problem.claim.map_sides(partial(substitute, values={given.name: given.value}))
                problem = Problem(claim, others, problem.unit)
    return problem
