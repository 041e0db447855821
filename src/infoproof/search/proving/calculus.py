"""A sign from a value at one point and the sign of the derivative on the way from there."""

import math
from collections.abc import Iterator
from contextlib import suppress
from fractions import Fraction
from typing import TYPE_CHECKING

from infoproof.kernel import functions, slopes
from infoproof.kernel.analysis import between
from infoproof.kernel.cases import Case
from infoproof.kernel.factoring import cancel, factorize
from infoproof.kernel.failures import Undecided
from infoproof.kernel.forms import ONE, ZERO, Atom, Form, Monomial, grouped
from infoproof.kernel.functions import unwrapped
from infoproof.kernel.knowledge import cofactor
from infoproof.kernel.limits import form_limit
from infoproof.kernel.signs import NONNEGATIVE, POSITIVE, negated
from infoproof.kernel.theorems import Evidence
from infoproof.kernel.values import Infinite, Scalar
from infoproof.search.proving.evidence import derived, lemma, proved
from infoproof.search.proving.floats import Point, estimate, unknowns
from infoproof.search.proving.logarithms import as_one_logarithm

if TYPE_CHECKING:
    from infoproof.search.proving.prover import Prover

MAX_VARIABLES = 4
MAX_ANCHORS = 3
# How far along the way from the anchor the derivative is sampled.
STOPS = (0.002, 0.05, 0.25, 0.5, 0.75, 0.97)


def roots(case: Case, form: Form, atom: Atom) -> list[Form]:
    """Values of a variable at which a factor of the form vanishes, where that can be solved in closed form."""
    found = []
    for factor, power in factorize(form)[1]:
        if power > 0 and slopes.depends(factor, atom) and factor.kind != "exp":
            with suppress(Undecided, ZeroDivisionError):
                found += _solutions(case, unwrapped(factor), atom)
    return list(dict.fromkeys(map(cancel, found)))


def _solutions(case: Case, equation: Form, atom: Atom) -> list[Form]:
    groups = grouped(equation, lambda inner, _: slopes.depends(inner, atom))
    moving = [monomial for monomial in groups if monomial]
    if len(moving) == 1 and len(moving[0]) == 1:
        ((inner, power),) = moving[0]
        value = -groups.get((), ZERO) / groups[moving[0]]
        if inner.kind == "exp":
            return roots(case, inner.argument * power - functions.ln(value), atom) if value else []
        values = [functions.power(value, 1 / Fraction(power), case.sign) if value else value]
        values += [-values[0]] if power % 2 == 0 else []
        if inner == atom:
            return values
        if inner.kind == "ln":
            values = [sign * functions.exp(value, case.sign) for value in values for sign in (1, -1)]
        return [root for value in values for root in roots(case, inner.argument - value, atom)]
    if (found := as_one_logarithm(case, equation)) is not None:
        return roots(case, found[1] - 1, atom)
    return _quadratic_roots(case, groups, atom)


def _quadratic_roots(case: Case, groups: dict[Monomial, Form], atom: Atom) -> list[Form]:
    powers: list[Monomial] = [(), ((atom, 1),), ((atom, 2),)]
    if set(groups) != set(powers):
        return []
    c, b, a = (groups[power] for power in powers)
    if case.signs(discriminant := b * b - 4 * a * c) != POSITIVE:
        return []
    spread = functions.power(discriminant, Fraction(1, 2), case.sign)
    return [(sign * spread - b) / (2 * a) for sign in (1, -1)]


def ends(case: Case, atom: Atom) -> list[Form]:
    """The values at which a fact that is linear in the variable becomes tight."""
    linear = (fact for fact, _ in case.facts_about(Form.of(atom)) if cofactor(fact, atom).constant)
    found = (Form.of(atom) - fact / cofactor(fact, atom) for fact in linear)
    return [end for end in dict.fromkeys(found) if atom not in unknowns(end)]


def _outer_ends(case: Case, form: Form, atom: Atom) -> list[Form]:
    """The fixed ends of all the ranges around a point between. To start at an end that moves would be a detour."""
    if unknowns(form) != [atom] or not atom.name.startswith("between "):
        return []
    around = [atom]
    for inner in around:
        around += [outer for outer in _tied(case, inner) if outer not in around]
    return [end for inner in around for end in ends(case, inner) if end.closed]


def _anchors(case: Case, form: Form, slope: Form, atom: Atom) -> Iterator[Scalar]:
    yield from roots(case, slope, atom)
    yield from _outer_ends(case, form, atom)
    yield from ends(case, atom)
    yield from (Form.of(other) for other in unknowns(form) if other != atom)
    for inner in form.deep_atoms():
        yield from roots(case, inner.argument - 1, atom) if inner.kind == "ln" else []
    yield from (ONE, ZERO, ONE / 2, Infinite(1), Infinite(-1))


def _looks_monotone(form: Form, slope: Form, atom: Atom, anchor: Scalar, points: list[Point]) -> bool:
    """Whether, at each point, the form is not negative near the anchor and rises from there."""
    for point in points:
        here = point[atom]
        if isinstance(anchor, Infinite):
            way = [here + anchor.sign * (1 + abs(here)) * (1 / stop - 1) for stop in STOPS]
        else:
            start = estimate(anchor, point)
            way = [start + (here - start) * stop for stop in (1e-12, *STOPS)]
        if estimate(form, {**point, atom: way[0]}) < -1e-7:
            return False
        for place in way[1:]:
            rise = estimate(slope, {**point, atom: place}) * (here - place)
            if rise < 0 or (math.isnan(rise) and not isinstance(anchor, Infinite)):
                return False
    return bool(points)


def by_slope(prover: "Prover", case: Case, form: Form, strict: bool, depth: int) -> Evidence | None:
    variables = unknowns(form)
    tried = 0
    for atom in sorted(variables, key=lambda atom: _promise(form, atom))[:MAX_VARIABLES]:
        try:
            slope = cancel(slopes.derivative(form, atom))
        except Undecided:
            continue
        for anchor in dict.fromkeys(_anchors(case, form, slope, atom)):
            if isinstance(anchor, Form) and not set(unknowns(anchor)) <= {*variables, *_tied(case, atom)} - {atom}:
                continue
            points = prover.sampler.points(case, form, anchor if isinstance(anchor, Form) else ZERO)
            if _looks_monotone(form, slope, atom, anchor, points):
                if found := _from_anchor(prover, case, form, atom, anchor, strict, depth):
                    return found
                if (tried := tried + 1) == MAX_ANCHORS:
                    return None
    return None


def _tied(case: Case, atom: Atom) -> list[Atom]:
    return unknowns(*ends(case, atom))


def _promise(form: Form, atom: Atom) -> tuple[bool, int]:
    """Go on with the variable of an enclosing derivative, or else take one that few atoms hold."""
    return not atom.name.startswith("between "), sum(slopes.depends(inner, atom) for inner in form.atoms())


def _from_anchor(
    prover: "Prover", case: Case, form: Form, atom: Atom, anchor: Scalar, strict: bool, depth: int
) -> Evidence | None:
    wanted = POSITIVE if strict else NONNEGATIVE

    def attempt(here: Case) -> Evidence | None:
        value = here.admitted(form)
        start = here.admitted(anchor) if isinstance(anchor, Form) else anchor
        if atom not in unknowns(value) or (isinstance(start, Form) and here.sign(Form.of(atom) - start) == 0):
            return prover.show(here, value, wanted, depth - 1)
        node = _slope_node(prover, here, value, atom, start, strict, depth)
        return node and derived(node)

    proof = prover.in_cases(case, attempt, depth)
    return proof and proved(form, wanted, proof)


def _slope_node(
    prover: "Prover", case: Case, form: Form, atom: Atom, anchor: Scalar, strict: bool, depth: int
) -> Evidence | None:
    inner, middle, side = between(case, atom, anchor)
    function = slopes.moved(form, atom, middle)
    guards = [prover.show(inner, guard, signs, 1) for guard, signs in slopes.guards(function, middle)]
    if None in guards:
        return None
    start = form_limit(case.sign, function, middle, anchor, side)
    if isinstance(start, Infinite):
        return None
    height = POSITIVE if strict and case.admitted(start) else NONNEGATIVE
    if (level := prover.show(case, start, height, depth - 1)) is None and height == POSITIVE:
        level = prover.show(case, start, height := NONNEGATIVE, depth - 1)
    rise = POSITIVE if strict and height != POSITIVE else NONNEGATIVE
    rise = rise if side > 0 else negated(rise)
    if level is None or (steep := prover.show(inner, slopes.derivative(function, middle), rise, depth - 1)) is None:
        return None
    return {
        "by": "slope",
        "form": form,
        "variable": Form.of(atom),
        "anchor": anchor.sign if isinstance(anchor, Infinite) else anchor,
        "guards": guards,
        "start": lemma(height, level),
        "slope": lemma(rise, steep),
    }
