"""Finds where an optimum lies, or that it is tied or not attained, with the evidence that `kernel.optima` asks for."""

import math
from collections.abc import Callable, Iterator
from contextlib import suppress
from itertools import combinations
from typing import NamedTuple

from infoproof.kernel import slopes
from infoproof.kernel.cases import Case
from infoproof.kernel.contexts import Context
from infoproof.kernel.factoring import cancel
from infoproof.kernel.failures import Rejected, Undecided, Undefined
from infoproof.kernel.forms import ZERO, Atom, Form, variable
from infoproof.kernel.limits import form_limit
from infoproof.kernel.optima import Optimum, obligations
from infoproof.kernel.premises import opening
from infoproof.kernel.reflection import Reflection, to_term
from infoproof.kernel.signs import NULL
from infoproof.kernel.theorems import Evidence, Theorem
from infoproof.kernel.values import Infinite, Scalar
from infoproof.search.attempts import Deadline
from infoproof.search.proving import find_proof
from infoproof.search.proving.calculus import ends, roots
from infoproof.search.proving.floats import Point, estimate
from infoproof.search.proving.samples import Sampler
from infoproof.terms import (
    InputError,
    Name,
    Problem,
    Term,
    Vector,
    call,
    declared,
    free_names,
    substitute,
    walk,
)

Decide = Callable[[Problem], Theorem | None]


class Place(NamedTuple):
    """A candidate: where, the function's value or limit there, and a float for ranking. `near` is beside an end."""

    point: Term
    value: Term
    rank: float
    side: int = 0
    near: Term | None = None


def settle(optimum: Optimum, decide: Decide, deadline: Deadline) -> tuple[Evidence, Term] | None:
    """The evidence but for its `then`, and what the optimum is."""
    for guess in _list_guesses(optimum) if optimum.is_list else _guesses(optimum):
        with suppress(Rejected, InputError):
            bound, others, result = obligations(optimum, guess)
            checks = []
            for problem in others:
                if not ((theorem := decide(problem)) and theorem.holds):
                    break
                checks.append(theorem.certificate.evidence)
            else:
                if proof := find_proof(bound, deadline, where_defined=True):
                    return {"rule": "optimum", "term": optimum.term, **guess, "bound": proof, "checks": checks}, result
    return None


def _guess(kind: str, value: Term, *points: Term, side: int = 0) -> Evidence:
    return {"kind": kind, "value": value, "points": list(points), "side": side}


def _list_guesses(optimum: Optimum) -> Iterator[Evidence]:
    """Over distributions, an optimum tends to be at one of the others, or at the uniform one."""
    samples = declared(optimum.others, "sample")
    names = [name for name in free_names(optimum.function) if name not in optimum.moving]
    points: list[Term] = [call("empirical", Name(name)) if name in samples else Name(name) for name in names]
    points.append(call("uniform", call("size", optimum.variable)))
    points += [part for part in walk(optimum.function) if isinstance(part, Vector)]
    for point in points:
        value = substitute(optimum.function, {optimum.variable.name: point})
        yield _guess("unique" if optimum.is_place else "attained", value, point)


def _guesses(optimum: Optimum) -> Iterator[Evidence]:
    found = (place for place in dict.fromkeys(_places(optimum)) if not math.isnan(place.rank))
    places = sorted(found, key=lambda place: place.rank if optimum.is_least else -place.rank)
    best = [
        place
        for place in places
        if place.rank == places[0].rank or math.isclose(place.rank, places[0].rank, abs_tol=1e-12)
    ]
    for place in best:
        # The function with the point put in reads better than its normal form, where that is all there is to do.
        is_direct = optimum.moving == {optimum.variable.name} and free_names(place.value)
        value = substitute(optimum.function, {optimum.variable.name: place.point}) if is_direct else place.value
        yield _guess("unique" if optimum.is_place else "attained", value, place.point)
    distinct = {place.point: place for place in best}.values()
    for one, other in combinations(distinct if optimum.is_place else (), 2):
        yield _guess("tied", one.value, one.point, other.point)
    for place in best:
        if place.near is not None:
            yield _guess("unattained", place.value, place.point, place.near, side=place.side)


def _places(optimum: Optimum) -> Iterator[Place]:
    """The stationary points, corners and ends of each open stretch on which the function has one formula."""
    root, _ = opening(optimum.bounded(optimum.function, False))
    (atom,) = variable(optimum.variable.name).atoms()
    for case, form in _formulas(root.child(unit=optimum.problem.claim_unit), optimum.function):
        for fact, signs in list(case.facts()):
            case = case.assuming(fact, signs - NULL or NULL)
        for sample in Sampler().points(case, form, Form.of(atom))[:1]:
            with suppress(Undecided, Undefined):
                yield from _places_on_stretch(case, form, atom, sample)


def _places_on_stretch(case: Case, form: Form, atom: Atom, sample: Point) -> Iterator[Place]:
    """The parameters' values in the sample decide which end is the nearest, and which value is the best."""

    def height(mark: Scalar) -> float:
        return mark.sign * math.inf if isinstance(mark, Infinite) else estimate(mark, sample)

    def place(mark: Scalar, side: int, near: Form | None = None) -> Place:
        value = form_limit(case.sign, form, atom, mark, side)
        return Place(
            _term(case, mark), _term(case, value), height(value), side, None if near is None else _term(case, near)
        )

    marks: list[Scalar] = [Infinite(-1), Infinite(1), *ends(case, atom)]
    low = max((mark for mark in marks if height(mark) < sample[atom]), key=height)
    high = min((mark for mark in marks if height(mark) > sample[atom]), key=height)
    slope = cancel(slopes.derivative(form, atom))
    inside = roots(case, slope, atom) if slope else [_towards(low, high, 1)]
    yield from (place(mark, 1) for mark in inside if height(low) < height(mark) < height(high))
    yield place(low, 1, _towards(low, high, 1))
    yield place(high, -1, _towards(high, low, -1))


def _formulas(root: Context, function: Term) -> Iterator[tuple[Case, Form]]:
    """Each case of full dimension in which the function is finite and has no absolute value left."""

    def formula(case: Case) -> Scalar:
        value = root.at(case).number(function)
        for atom in value.deep_atoms() if isinstance(value, Form) else ():
            if atom.kind == "abs":
                raise case.question(atom.argument)
        return value

    for case, path, outcome in root.leaves(root.case, formula, everything=True):
        if isinstance(outcome, Form) and all(0 not in signs for _, signs in path):
            yield case, outcome


def _towards(end: Scalar, other: Scalar, side: int) -> Form:
    """A point strictly between two ends."""
    if isinstance(end, Form):
        return (end + other) / 2 if isinstance(other, Form) else end + side
    return other - side if isinstance(other, Form) else ZERO


def _term(case: Case, value: Scalar) -> Term:
    return Reflection(case.one_sign).form(value) if isinstance(value, Form) else to_term(value)
