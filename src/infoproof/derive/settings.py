"""The hypotheses and the unit in force at one place of a script."""

from collections.abc import Iterable
from dataclasses import dataclass, replace
from fractions import Fraction
from functools import cached_property

from infoproof.derive.failures import Origin, StepError
from infoproof.documents.texts import say
from infoproof.judging import Judgement, Verdict, compute, judge
from infoproof.kernel.values import Value
from infoproof.notation import read_expression, read_problem, read_unit, to_text
from infoproof.notation.reading import as_binding, names_of
from infoproof.terms import (
    LISTS,
    Binding,
    Claim,
    Declaration,
    Given,
    InputError,
    Law,
    Name,
    Problem,
    Term,
    call,
    declared,
    free_names,
    number,
    walk,
)

# A build must not depend on how busy the machine is, so this is far above what a step takes.
SECONDS_FOR_A_STEP = 60


class NoValue(InputError):
    """A term is undefined at the values in force."""


@dataclass(frozen=True)
class Setting:
    unit: str
    givens: tuple[Given, ...] = ()

    def including(self, givens: Iterable[Given], unit: str | None = None) -> "Setting":
        """A new value of a name replaces the old one, and must meet the hypotheses about that name."""
        new = self.read(givens)
        valued = {name for given in new for name in _defined_by(given)}
        kept = [given for given in self.givens if valued.isdisjoint(_defined_by(given))]
        setting = Setting(read_unit(unit or self.unit), tuple(dict.fromkeys((*kept, *new))))
        return setting._without_met_hypotheses() if valued else setting

    def read(self, givens: Iterable[Given]) -> list[Given]:
        """`x = 1/2` and `n = size(p)` give values, but `p = q` is a hypothesis if `p` is declared."""
        givens = list(dict.fromkeys(givens))
        taken = declared((*self.givens, *givens))
        return [
            binding if (binding := as_binding(given)) and not (binding.name in taken and free_names(binding.value))
            else given
            for given in givens
        ]  # fmt: skip

    def at(self, name: str, value: Fraction) -> "Setting":
        """The values alone, with one more. A plot runs up to the ends of a range that its hypotheses leave open."""
        kept = (given for given in self.givens if _defined_by(given) and name not in _defined_by(given))
        return Setting(self.unit, (Binding(name, number(value)), *kept))

    def _without_met_hypotheses(self) -> "Setting":
        values = Setting(self.unit, tuple(given for given in self.givens if _defined_by(given)))
        valued = {name for given in values.givens for name in _defined_by(given)}
        closed = {name for name in valued if values._is_closed(Name(name))}
        givens: list[Given] = []
        for given in self.givens:
            if isinstance(given, Declaration):
                for name in given.names:
                    if name in closed and given.kind == "distribution":
                        values._require(Claim((call("entropy", Name(name)), number(0)), (">=",)))
                if names := tuple(name for name in given.names if name not in valued):
                    givens.append(replace(given, names=names))
            elif isinstance(given, Claim) and closed.issuperset(names_of(given)):
                values._require(given)
            else:
                givens.append(given)
        return Setting(self.unit, tuple(givens))

    def _is_closed(self, term: Term) -> bool:
        givens = self.about([term])
        valued = {name for given in givens for name in _defined_by(given)}
        return all(valued.issuperset(names_of(given)) for given in givens)

    def _require(self, hypothesis: Claim) -> None:
        if self.judge(hypothesis).verdict is not Verdict.PROVED:
            values = ", ".join(map(to_text, self.about(hypothesis.sides)))
            raise InputError(f"the hypothesis {to_text(hypothesis)} is not met by {values}")

    def about(self, terms: Iterable[Term]) -> tuple[Given, ...]:
        """The givens that bear on these terms, directly or through other givens."""
        names = {name for term in terms for node in walk(term) for name in _mentioned(node)}
        while True:
            found = [given for given in self.givens if self._bears_on(given, names)]
            reached = {name for given in found if not isinstance(given, Declaration) for name in names_of(given)}
            if reached <= names:
                return tuple(_narrowed(given, names) for given in found)
            names |= reached

    def _bears_on(self, given: Given, names: set[str]) -> bool:
        if isinstance(given, Binding):
            constrained = any(isinstance(other, Claim) and given.name in names_of(other) for other in self.givens)
            return given.name in names or (constrained and not names.isdisjoint(names_of(given)))
        if isinstance(given, Claim) and not names.isdisjoint(self._lists):
            # Lists share one alphabet, so a hypothesis about one may limit the size of all.
            names = names | self._lists
        return not names.isdisjoint(names_of(given))

    @cached_property
    def _lists(self) -> set[str]:
        return set(declared(self.givens, *LISTS))

    def problem(self, claim: Claim) -> Problem:
        return read_problem(claim, self.about(claim.sides), self.unit)

    def value(self, term: Term) -> Value:
        found = compute(read_expression(term, self.about([term]), self.unit), timeout=SECONDS_FOR_A_STEP)
        if found.standing == "exact" and found.value is not None:
            return found.value
        why = "it depends on names that have no value" if found.why is None else say(found.why)
        raise (NoValue if found.standing == "undefined" else InputError)(f"{to_text(term)} cannot be computed: {why}")

    def judge(self, claim: Claim, seconds: float = SECONDS_FOR_A_STEP) -> Judgement:
        return judge(self.problem(claim), timeout=seconds, strict=True)


def prove(problem: Problem, origin: Origin) -> Judgement:
    judgement = judge(problem, timeout=SECONDS_FOR_A_STEP, strict=True)
    if judgement.verdict is not Verdict.PROVED:
        raise StepError(judgement, origin)
    return judgement


def _defined_by(given: Given) -> tuple[str, ...]:
    return (given.name,) if isinstance(given, Binding) else given.variables if isinstance(given, Law) else ()


def _mentioned(node: Term) -> tuple[str, ...]:
    """Bound names count too: the givens about the variable of an `argmin` are its range."""
    return (node.name,) if isinstance(node, Name) else getattr(node, "variables", ())


def _narrowed(given: Given, names: set[str]) -> Given:
    if not isinstance(given, Declaration):
        return given
    return replace(given, names=tuple(name for name in given.names if name in names))
