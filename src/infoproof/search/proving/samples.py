"""Random points of a case, the same on every run."""

import math
from contextlib import suppress
from random import Random
from weakref import WeakKeyDictionary

from infoproof.kernel.cases import Case
from infoproof.kernel.failures import Undecided
from infoproof.kernel.forms import Atom, Form, product
from infoproof.kernel.knowledge import Fact, cofactor
from infoproof.kernel.signs import NONNEGATIVE, NULL, Signs
from infoproof.kernel.sums import SIZE
from infoproof.search.proving.floats import Point, estimate, meets, sign_of, unknowns
from infoproof.search.proving.models import Model

POINTS, TRIES = 14, 40
MODELS, MODEL_TRIES = 8, 16

Draw = tuple[list[Point], bool]


class Sampler:
    def __init__(self) -> None:
        self._drawn: WeakKeyDictionary[Case, dict[tuple[Atom, ...], Draw]] = WeakKeyDictionary()
        self._models: WeakKeyDictionary[Case, list[Model]] = WeakKeyDictionary()

    def points(self, case: Case, *forms: Form) -> list[Point]:
        """Values for the forms' variables and sums that meet the case's facts, or failing that its linear ones."""
        return self._draw(case, tuple(unknowns(*forms)))[0]

    def seen(self, case: Case, form: Form, throughout: bool = False) -> Signs:
        """The signs that the form takes at points that meet the facts about it, or `throughout`, all the facts."""
        atoms = _bearing_on(case, tuple(unknowns(form)))[0]
        if not any(atom.kind == "sum" or (throughout and set(atom.indices) & set(case.indices)) for atom in atoms):
            return self.seen_freely(case, form)
        with suppress(Undecided):
            return _signs_at(form, [model.at(form) for model in self._models_of(case)])
        return frozenset()

    def seen_freely(self, case: Case, form: Form) -> Signs:
        """The signs that the form takes if its sums are just numbers that meet the facts."""
        points, inside = self._draw(case, tuple(unknowns(form)))
        return _signs_at(form, points if inside else [])

    def _draw(self, case: Case, wanted: tuple[Atom, ...]) -> Draw:
        drawn = self._drawn.setdefault(case, {})
        if wanted not in drawn:
            drawn[wanted] = _random_points(case, *_bearing_on(case, wanted))
        return drawn[wanted]

    def _models_of(self, case: Case) -> list[Model]:
        if case not in self._models:
            models = self._models.setdefault(case, [])
            rng = Random(0)
            facts = [fact for fact in _facts(case) if all(atom.kind == "variable" for atom in unknowns(fact[0]))]
            starts, inside = _random_points(case, unknowns(*(form for form, _ in facts)), facts)
            for attempt in range(MODEL_TRIES if inside else 0):
                model = Model(case, starts[attempt % len(starts)], 2 + attempt % 2 - len(case.indices[:1]), rng)
                if len(models) < MODELS and model.is_inside():
                    models.append(model)
        return self._models[case]


def _signs_at(form: Form, points: list[Point]) -> Signs:
    return frozenset(sign_of(value) for point in points if not math.isnan(value := estimate(form, point)))


def _facts(case: Case) -> list[Fact]:
    return [(product(dict(key)), signs) for key, signs in case.known.items()]


def _bearing_on(case: Case, wanted: tuple[Atom, ...]) -> tuple[list[Atom], list[Fact]]:
    """The wanted variables with all that the facts tie to them, and those facts."""
    waiting = {fact: unknowns(fact[0]) for fact in _facts(case)}
    atoms, facts = set(wanted), []
    while tied := [fact for fact, inside in waiting.items() if not atoms.isdisjoint(inside)]:
        atoms.update(*map(waiting.pop, tied))
        facts += tied
    return sorted(atoms, key=lambda atom: (atom.name.startswith("between "), atom)), facts


def _random_points(case: Case, atoms: list[Atom], facts: list[Fact]) -> Draw:
    """Each variable in turn is drawn between the bounds that the earlier ones leave to it."""
    rng = Random(0)
    facts = facts + [(Form.of(atom), case.factor_signs(atom)) for atom in atoms]
    facts += [(Form.of(SIZE) - 1, NONNEGATIVE)] if SIZE in atoms else []
    bounds: dict[Atom, list[Fact]] = {atom: [] for atom in atoms}
    for fact in facts:
        last = max(unknowns(fact[0]), key=atoms.index)
        bounds[last] += [fact] if _is_bound(fact[0], last) else []
    inside, near = [], []
    for _ in range(TRIES):
        point: Point = {}
        for atom in atoms:
            point[atom] = _between(*_range(atom, bounds[atom], point), rng)
        if all(meets(fact, point) for fact in facts):
            inside.append(point)
        elif not any(map(math.isnan, point.values())):
            near.append(point)
        if len(inside) == POINTS:
            break
    return inside or near[:POINTS], bool(inside)


def _is_bound(fact: Form, atom: Atom) -> bool:
    slope = cofactor(fact, atom)
    return bool(slope) and atom not in unknowns(slope, fact - slope * Form.of(atom))


def _range(atom: Atom, bounds: list[Fact], point: Point) -> tuple[float, float]:
    low, high = -math.inf, math.inf
    for fact, signs in bounds:
        at_zero = estimate(fact, {**point, atom: 0.0})
        if slope := estimate(cofactor(fact, atom), point):
            sides = {sign * sign_of(slope) for sign in signs - NULL}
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
    if math.isfinite(low) or math.isfinite(high):
        return low + reach if math.isfinite(low) else high - reach
    return rng.choice((-1, 1)) * reach
