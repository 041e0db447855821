"""What else a failing claim of an unmarked document may mean. If that holds, the claim is skipped."""

from collections.abc import Callable, Iterator
from dataclasses import replace
from fractions import Fraction
from itertools import combinations, permutations, product

from infoproof.checking.context import Setting, is_list, read_side
from infoproof.explaining.worths import lone_number
from infoproof.judging.rounding import places_of
from infoproof.notation import read_problem
from infoproof.notation.numerals import is_integer
from infoproof.notation.reading import defined_by
from infoproof.terms import (
    Binding,
    Call,
    Claim,
    Given,
    Law,
    Number,
    Phrase,
    Problem,
    Term,
    Vector,
    call,
    free_names,
    map_children,
    minus,
    number,
    phrase,
    summands,
    walk,
)
from infoproof.terms.heads import OPERATORS

# From here on a whole answer may be a count that was rounded up or down, as in "50000/128 = 391 steps".
_MANY = 20


def other_readings(problem: Problem, setting: Setting) -> Iterator[tuple[Phrase, Problem]]:
    claim, formula = problem.claim, setting.formula
    for givens in _with_lists(problem.givens, setting.rivals):
        yield phrase("check.other_list"), replace(problem, givens=givens)
    first, *others = summands(claim.sides[0])
    terms = [call("neg", first) if formula.dashed else first, *others]
    if formula.dashed:
        yield phrase("check.dash"), _starting_with(problem, terms)
    if formula.above and isinstance(above := read_side(formula.above), Term) and not free_names(above):
        yield phrase("check.continued"), _starting_with(problem, [above, *terms])
    for change in (_with_fractions, _with_powers):
        if (changed := _changed(problem, change)) != problem:
            yield phrase("check.rounded_argument"), changed
    answer = claim.sides[-1]
    if claim.relations == ("=",) and isinstance(answer, Number) and is_integer(answer) and answer.value >= _MANY:
        gap = call("abs", minus(*claim.sides))
        yield phrase("check.rough"), replace(problem, claim=Claim((gap, number(1)), ("<",), claim.unit))
    heads = {term.head for side in claim.sides for term in walk(side) if isinstance(term, Call)}
    if claim.unit == "bits" and heads - OPERATORS.keys() == {"ln"}:
        # "ln 2 = 1 bit" takes a natural logarithm to be in nats.
        yield phrase("check.other_meaning"), replace(problem, claim=replace(claim, unit="nats"))


def _with_lists(givens: tuple[Given, ...], lists: list[Vector]) -> Iterator[tuple[Given, ...]]:
    """The givens with one of their distributions replaced by one of the lists, or with two of them by two."""
    places = [k for k, g in enumerate(givens) if isinstance(g, Law) or (isinstance(g, Binding) and is_list(g.value))]
    for count in (1, 2):
        for chosen, values in product(combinations(places[:3], count), permutations(lists[-4:], count)):
            new = dict(zip(chosen, values, strict=True))
            yield tuple(_with_list(given, new[k]) if k in new else given for k, given in enumerate(givens))


def _with_list(given: Given, entries: Vector) -> Given:
    return replace(given, table=entries) if isinstance(given, Law) else Binding(defined_by(given)[0], entries)


def _starting_with(problem: Problem, terms: list[Term]) -> Problem:
    """The problem with this sum for its first side."""
    sides = (Call("+", tuple(terms)) if terms[1:] else terms[0], *problem.claim.sides[1:])
    return read_problem(replace(problem.claim, sides=sides), problem.givens, problem.unit)


def _changed(problem: Problem, change: Callable[[Term], Term]) -> Problem:
    claim = problem.claim.map_sides(lambda side: side if lone_number(side) else change(side))
    givens = (replace(g, value=change(g.value)) if isinstance(g, Binding) else g for g in problem.givens)
    return replace(problem, claim=claim, givens=tuple(givens))


def _with_fractions(term: Term, inside: bool = False) -> Term:
    """`log(0.357)` as `log(5/14)`, and `0.33` as 1/3: an argument is exact, but people round what they put in."""
    if not isinstance(term, Number):
        inside = inside or not isinstance(term, Call) or term.head not in OPERATORS
        return map_children(term, lambda child: _with_fractions(child, inside))
    if not inside or not 2 <= (places := places_of(term)) <= 6:
        return term
    simple = term.value.limit_denominator(14 if places == 2 else 40)
    is_round = (term.value * 20).denominator == 1
    return Number(simple) if not is_round and abs(simple - term.value) * 10**places <= Fraction(1, 2) else term


def _with_powers(term: Term) -> Term:
    """`exp(2.303)` as `e^2.303`, whose exponent is working and so may be rounded."""
    if isinstance(term, Call) and term.head == "exp":
        return call("^", call("e"), *term.args)
    return map_children(term, _with_powers)
