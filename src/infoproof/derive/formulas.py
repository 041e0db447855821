"""What an author writes as a formula or a hypothesis, SymPy or notation, as terms."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass, replace
from typing import Any, TypeAlias

from infoproof.derive.failures import Origin
from infoproof.notation import parse_claim, parse_given, parse_term, to_text
from infoproof.symbolic import assumptions_of, from_sympy
from infoproof.terms import Binding, Claim, Given, InputError, Name, Term

# A SymPy object, a number, a list or a string in the notation.
Formula: TypeAlias = Any

# One hypothesis, a dict of values, or a list of those.
Hypotheses: TypeAlias = Any


def term_of(formula: Formula) -> Term:
    term = parse_term(formula) if isinstance(formula, str) else from_sympy(formula)
    if isinstance(term, Claim):
        raise InputError(f"{to_text(term)} is a claim, where a value is needed")
    return term


def name_of(formula: Formula) -> str:
    term = term_of(formula)
    if not isinstance(term, Name):
        raise InputError(f"{to_text(term)} is not a name")
    return term.name


def carried_by(formula: Formula) -> tuple[Given, ...]:
    """The hypotheses that the formula's symbols carry, such as `positive=True`."""
    return () if isinstance(formula, str) else assumptions_of(formula)


def givens_of(hypotheses: Hypotheses) -> Iterator[Given]:
    if isinstance(hypotheses, Given):
        yield hypotheses
    elif isinstance(hypotheses, str):
        yield parse_given(hypotheses)
    elif isinstance(hypotheses, Mapping):
        for name, value in hypotheses.items():
            yield from (Binding(name_of(name), term_of(value)), *carried_by(name), *carried_by(value))
    elif isinstance(hypotheses, list | tuple):
        for hypothesis in hypotheses:
            yield from givens_of(hypothesis)
    else:
        yield from (_claim_of(hypotheses), *carried_by(hypotheses))


def _claim_of(formula: Formula) -> Claim:
    claim = parse_claim(formula) if isinstance(formula, str) else from_sympy(formula)
    if not isinstance(claim, Claim):
        raise InputError(f"{to_text(claim)} states nothing: it needs a relation such as = or <=")
    return claim


@dataclass(frozen=True)
class Calculation:
    """A chain of steps. Each method gives a longer chain, and remembers the line that it was called from."""

    claim: Claim
    carried: tuple[Given, ...] = ()
    origins: tuple[Origin, ...] = ()
    has_steps: bool = True

    def eq(self, formula: Formula) -> "Calculation":
        return self._then("=", formula)

    def le(self, formula: Formula) -> "Calculation":
        return self._then("<=", formula)

    def lt(self, formula: Formula) -> "Calculation":
        return self._then("<", formula)

    def ge(self, formula: Formula) -> "Calculation":
        return self._then(">=", formula)

    def gt(self, formula: Formula) -> "Calculation":
        return self._then(">", formula)

    def _then(self, relation: str, formula: Formula) -> "Calculation":
        claim = Claim((*self.claim.sides, term_of(formula)), (*self.claim.relations, relation))
        if {"<", ">"} <= set("".join(claim.relations)):
            raise InputError("a chain that goes both up and down says nothing about its ends")
        return Calculation(claim, (*self.carried, *carried_by(formula)), (*self.origins, Origin.of_caller()))

    @property
    def conclusion(self) -> Claim:
        """The relation between the two ends of a chain of steps. A claim that was written whole stays whole."""
        if not self.has_steps:
            return self.claim
        relation = next(strongest for strongest in ("<", ">", "<=", ">=", "=") if strongest in self.claim.relations)
        return replace(self.claim, sides=(self.claim.sides[0], self.claim.sides[-1]), relations=(relation,))


def calc(start: Formula) -> Calculation:
    """Begin a chain of steps: `calc(H(p, q)).eq(H(p) + KL(p, q)).ge(H(p))`."""
    return Calculation(Claim((term_of(start),), ()), carried_by(start))


def calculation_of(statement: Formula) -> Calculation:
    if not isinstance(statement, Calculation):
        claim = _claim_of(statement)
        return Calculation(claim, carried_by(statement), (Origin.of_caller(),) * len(claim.relations), has_steps=False)
    if not statement.claim.relations:
        raise InputError("this chain has no steps: continue it with .eq, .le, .lt, .ge or .gt")
    return statement
