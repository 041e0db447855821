"""The value of an expression, or why it has none."""

from contextlib import suppress
from dataclasses import dataclass, replace
from typing import Literal

from infoproof.explaining.brevity import abridged
from infoproof.explaining.worths import Worth, worth_of
from infoproof.judging.calculator import Calculator, few_collections, plain_refusals, with_optima_inlined
from infoproof.kernel.failures import Undecided, Undefined
from infoproof.kernel.points import Point, at_point
from infoproof.kernel.theorems import Theorem
from infoproof.kernel.values import Value
from infoproof.search.attempts import Deadline, OutOfTime
from infoproof.search.deciding import decide, find_example
from infoproof.terms import (
    Claim,
    Expression,
    Information,
    InputError,
    Phrase,
    Problem,
    Term,
    calls,
    declared,
    free_names,
    phrase,
    walk,
)
from infoproof.terms.heads import CALCULUS
from infoproof.terms.limits import MAX_DIGITS

Standing = Literal["exact", "unchecked", "undefined", "unknown"]


@dataclass(frozen=True, slots=True)
class Computation:
    """An `exact` result is the kernel's. One that is `unchecked` is SymPy's word, and `why` says so.

    A closed result has a `value` and its `worth`. One that depends on free names has only a `formula`.
    """

    expression: Expression
    standing: Standing
    value: Value | None = None
    worth: Worth | None = None
    formula: Term | None = None
    why: Phrase | None = None
    point: Point | None = None


def compute(expression: Expression, *, digits: int = 10, timeout: float | None = 10) -> Computation:
    if not isinstance(digits, int) or not 1 <= digits <= MAX_DIGITS:
        raise InputError(f"the number of digits must be from 1 to {MAX_DIGITS:,}, not {digits}")
    inlined = with_optima_inlined(Problem(Claim((expression.term,), ()), expression.givens, expression.unit))
    expression = Expression(term := inlined.claim.sides[0], inlined.givens, expression.unit)
    calculator = Calculator(expression.givens, expression.unit, expression.unit, Deadline(timeout))
    with plain_refusals(), few_collections():
        try:
            return _computed(expression, calculator, digits)
        except Undefined as failure:
            why = phrase("verdict.undefined", term=abridged(failure.term or term), why=failure.why)
            return Computation(expression, "undefined", why=why)
        except (Undecided, OutOfTime) as failure:
            why = phrase("value.unknown", why=str(failure)) if str(failure) else phrase("value.out_of_time")
            return _by_sympy(expression, calculator, digits) or Computation(expression, "unknown", why=why)


def _computed(expression: Expression, calculator: Calculator, digits: int) -> Computation:
    settled = calculator.settled(expression.term)
    if calculator.dependence.fixes(settled):
        point, value = _evaluated(settled, expression, calculator)
        return Computation(expression, "exact", value, worth_of(expression.term, value, point, digits), point=point)
    if not any(calls([expression.term], CALCULUS)):
        raise InputError(_lacking(expression, calculator))
    if any(calls([settled], CALCULUS)):
        raise Undecided("the result depends on names that have no value")
    return Computation(expression, "exact", formula=settled)


def _evaluated(term: Term, expression: Expression, calculator: Calculator) -> tuple[Point, Value]:
    if any(calls([term, *calculator.dependence.bindings.values()], ["softmax"])):
        from infoproof.judging.vocabularies import CoarsePoint

        with suppress(Undecided):
            point = CoarsePoint(expression.givens, expression.unit)
            return point, point.checked_value(term)
    return calculator.point, calculator.point.value(term)


def _by_sympy(expression: Expression, calculator: Calculator, digits: int) -> Computation | None:
    """SymPy's answer to a limit or a derivative. It is exact if the kernel can be brought to agree."""
    if not any(calls([expression.term], CALCULUS)) or calculator.deadline.remaining <= 0:
        return None
    from infoproof.judging.guesses import guess

    if (formula := guess(expression) or _constant(expression, calculator.deadline)) is None:
        return None
    proved = equality(expression, formula, calculator.deadline) is not None
    standing: Standing = "exact" if proved else "unchecked"
    why = None if proved else phrase("value.unchecked")
    worth = calculator.worth(formula, digits) if calculator.dependence.fixes(formula) else None
    if worth is None:
        return Computation(expression, standing, formula=formula, why=why)
    return Computation(expression, standing, calculator.value(formula), replace(worth, term=expression.term), why=why)


def _constant(expression: Expression, deadline: Deadline) -> Term | None:
    """The value at one point, if it is proved to be the value at all of them."""
    problem = Problem(Claim((expression.term, expression.term), ("=",)), expression.givens, expression.unit)
    point = find_example(problem, deadline)
    there = Calculator(at_point(problem, point or ()).givens, expression.unit, expression.unit, deadline)
    worth = there.worth(expression.term) if point else None
    return worth.exact if worth and worth.exact and equality(expression, worth.exact, deadline) else None


def equality(expression: Expression, value: Term, deadline: Deadline) -> Theorem | None:
    """The proof that an expression has a value, if one is found."""
    claim = Claim((expression.term, value), ("=",))
    theorem = decide(Problem(claim, expression.givens, expression.unit), deadline).theorem
    return theorem if theorem is not None and theorem.holds else None


def _lacking(expression: Expression, calculator: Calculator) -> str:
    used = set(free_names(expression.term))
    for name, value in reversed(calculator.dependence.bindings.items()):
        used.update(free_names(value) if name in used else ())
    kinds = declared(expression.givens)
    open_names = [(given.kind, name) for name, given in kinds.items() if name not in calculator.dependence.bindings]
    if not open_names and any(isinstance(node, Information) for node in walk(expression.term)):
        return "the givens do not fix the joint law of these variables: give it, a channel, or independent(...)"
    kind, name = min(open_names, key=lambda pair: pair[1] not in used, default=("real", "a name"))
    example = {"variable": "~ (1/2, 1/2)", "real": "= 1/2", "sample": "= (0, 1, 0)"}.get(kind, "= (1/2, 1/2)")
    return f'{name} has no value: give it one, as in --given "{name} {example}"'
