"""Floating-point looks at a case. They only choose what to try, and spare the work of proving what is false."""

import math
from collections.abc import Iterable, Mapping
from random import Random
from weakref import WeakKeyDictionary

from infoproof.kernel.cases import Case
from infoproof.kernel.forms import Atom, Form, product
from infoproof.kernel.knowledge import Fact, cofactor, has_sums
from infoproof.kernel.signs import NULL, Signs

Point = dict[Atom, float]

POINTS, TRIES = 14, 40
NOISE = 1e-9
_FUNCTIONS = {
    "ln": lambda x: math.log(abs(x)),
    "exp": math.exp,
    "abs": abs,
    "floor": math.floor,
    "pi": lambda _: math.pi,
}


def unknowns(*forms: Form) -> list[Atom]:
    return sorted({atom for form in forms for atom in form.deep_atoms() if atom.kind in ("variable", "sum")})


def _terms(form: Form, point: Point) -> list[float]:
    terms = []
    for monomial, value in form.terms.items():
        term = float(value)
        for atom, exponent in monomial:
            if atom.kind == "exp":
                term *= math.exp(sum(_terms(atom.argument, point)) * exponent)
                continue
            inside = point[atom] if atom.kind in ("variable", "sum") else sum(_terms(atom.argument, point))
            term *= math.pow(_FUNCTIONS.get(atom.kind, float)(inside), exponent)  # type: ignore[operator]
        terms.append(term)
    return terms


def estimate(form: Form, point: Point) -> float:
    """The value, which is 0 if it is lost in rounding and nan if there is none."""
    try:
        terms = _terms(form, point)
    except (ArithmeticError, ValueError):
        return math.nan
    value = sum(terms)
    return 0.0 if abs(value) <= NOISE * sum(map(abs, terms)) < math.inf else value


def _sign(value: float) -> int:
    return (value > 0) - (value < 0)


class Sampler:
    def __init__(self) -> None:
        self._drawn: WeakKeyDictionary[Case, dict[tuple[Atom, ...], tuple[list[Point], bool]]] = WeakKeyDictionary()

    def points(self, case: Case, *forms: Form) -> list[Point]:
        """Values for the forms' variables that meet the case's facts, or failing that its linear ones."""
        return self._draw(case, forms)[0]

    def seen(self, case: Case, form: Form) -> Signs:
        """The signs that the form takes at points that are known to lie in the case. Of sums nothing is known."""
        points, inside = self._draw(case, (form,))
        values = [estimate(form, point) for point in points] if inside else []
        return frozenset(_sign(value) for value in values if not math.isnan(value))

    def _draw(self, case: Case, forms: Iterable[Form]) -> tuple[list[Point], bool]:
        drawn = self._drawn.setdefault(case, {})
        if (wanted := tuple(unknowns(*forms))) not in drawn:
            atoms, facts = _bearing_on(case, wanted)
            plain = not any(has_sums(Form.of(atom)) for atom in atoms) and not _has_exclusions(case, atoms)
            points, inside = _random_points(case, atoms, facts)
            drawn[wanted] = points, inside and plain
        return drawn[wanted]


def _has_exclusions(case: Case, atoms: list[Atom]) -> bool:
    """Whether an exclusion might rule out a point, because it leaves a sign of the point's variables open."""
    return bool(case.exclusions) and any(atom.indices and len(case.factor_signs(atom)) > 1 for atom in atoms)


def _bearing_on(case: Case, wanted: tuple[Atom, ...]) -> tuple[list[Atom], list[Fact]]:
    """The wanted variables with all that the facts tie to them, and those facts."""
    waiting = [(form := product(dict(key)), signs, unknowns(form)) for key, signs in case.known.items()]
    atoms, facts = set(wanted), []
    while tied := [entry for entry in waiting if not atoms.isdisjoint(entry[2])]:
        waiting = [entry for entry in waiting if entry not in tied]
        atoms.update(*(entry[2] for entry in tied))
        facts += [entry[:2] for entry in tied]
    return sorted(atoms, key=lambda atom: (atom.name.startswith("between "), atom)), facts


def _random_points(case: Case, atoms: list[Atom], facts: list[Fact]) -> tuple[list[Point], bool]:
    rng = Random(0)
    facts = facts + [(Form.of(atom), case.factor_signs(atom)) for atom in atoms]
    facts += [
        fact
        for atom in atoms
        if atom.kind == "sum"
        for fact in case.facts_about(Form.of(atom))
        if unknowns(fact[0]) == [atom]
    ]
    last = {fact: max(map(atoms.index, unknowns(fact[0]))) for fact in facts}
    bounds = {
        atom: [fact for fact in facts if last[fact] == place and _is_bound(fact[0], atom)]
        for place, atom in enumerate(atoms)
    }
    inside, near = [], []
    for _ in range(TRIES):
        point: Point = {}
        for atom in atoms:
            point[atom] = _between(*_range(atom, bounds[atom], point), rng)
        if all(not math.isnan(value := estimate(form, point)) and _sign(value) in signs for form, signs in facts):
            inside.append(point)
            if len(inside) == POINTS:
                break
        elif not any(map(math.isnan, point.values())):
            near.append(point)
    return inside or near[:POINTS], bool(inside)


def _is_bound(fact: Form, atom: Atom) -> bool:
    slope = cofactor(fact, atom)
    return bool(slope) and atom not in unknowns(slope, fact - slope * Form.of(atom))


def _range(atom: Atom, bounds: list[Fact], point: Mapping[Atom, float]) -> tuple[float, float]:
    low, high = -math.inf, math.inf
    for fact, signs in bounds:
        at_zero = estimate(fact, {**point, atom: 0.0})
        if slope := estimate(cofactor(fact, atom), dict(point)):
            sides = {sign * _sign(slope) for sign in signs - NULL}
            low = low if -1 in sides else max(low, -at_zero / slope)
            high = high if 1 in sides else min(high, -at_zero / slope)
    return low, high


def _between(low: float, high: float, rng: Random) -> float:
    """Often near an end, where inequalities tend to fail."""
    if low > high:
        return math.nan
    if math.isfinite(low) and math.isfinite(high):
        return low + (high - low) / (1 + math.exp(rng.gauss(0, 2.5)))
    reach = math.exp(rng.gauss(0, 1.6))
    return low + reach if math.isfinite(low) else high - reach if math.isfinite(high) else rng.choice((-1, 1)) * reach
