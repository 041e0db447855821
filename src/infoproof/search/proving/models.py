"""Small alphabets on which the sums of a case have values, so that floats can tell when a form is negative."""

import math
from collections.abc import Iterator
from itertools import permutations
from random import Random

from infoproof.kernel import sums
from infoproof.kernel.cases import Case
from infoproof.kernel.forms import Atom, Form, product, variable
from infoproof.kernel.knowledge import Fact
from infoproof.kernel.signs import NULL
from infoproof.kernel.values import SLOTS
from infoproof.search.proving.floats import Point, estimate, meets, unknowns


class Model:
    """Each index of the case is an outcome of its own, and a few more outcomes follow."""

    def __init__(self, case: Case, start: Point, extra: int, rng: Random) -> None:
        self.case, self.rng = case, rng
        self.outcomes = (*case.indices, *(f"extra {n}" for n in range(extra)))
        self.values: Point = dict(start)
        # Lists near each other, or near the uniform one, are where most bounds are tight.
        self.spread = rng.choice((0.1, 0.1, 1.2))
        self.shared = {outcome: rng.gauss(0, rng.choice((0.1, 1.0))) for outcome in self.outcomes}

    def at(self, *forms: Form) -> Point:
        for atom in unknowns(*forms):
            if atom not in self.values:
                self._assign(atom)
        return self.values

    def _assign(self, atom: Atom) -> None:
        if atom.kind == "sum":
            bodies = [sums.renamed(atom.argument, {atom.indices[0]: k}, defined=True) for k in self.outcomes]
            terms = (estimate(body, self.at(body)) for body in bodies)
            self.values[atom] = sum(term for term in terms if not math.isnan(term))
        elif atom in self.case.solved:
            self.values[atom] = math.nan
            self.values[atom] = estimate(value := self.case.solved[atom], self.at(value))
        elif len(atom.indices) == 1 and atom.indices[0] in self.outcomes:
            self._fill(atom.name)
        else:
            self.values[atom] = math.nan if atom.indices else self.rng.random()

    def _fill(self, name: str) -> None:
        """The entries of a list that have no value yet, scaled to its total if that is known."""
        entries = {outcome: variable(name, outcome).atoms()[0] for outcome in self.outcomes}
        self.at(*(Form.of(atom) for atom in entries.values() if atom in self.case.solved))
        free = {
            a: math.exp(min(3, self.shared[k] + self.rng.gauss(0, self.spread)))
            for k, a in entries.items()
            if a not in self.values
        }
        (mass,) = sums.plain_sum(variable(name, SLOTS[0]), SLOTS[0]).atoms()
        if free and (total := self.case.solved.get(mass, Form.of(mass)).constant) is not None:
            left = float(total) - sum(self.values.get(atom, 0) for atom in entries.values())
            free = {atom: value * left / sum(free.values()) for atom, value in free.items()}
        self.values.update(free)

    def is_inside(self) -> bool:
        if any(all(map(self._meets, conditions)) for conditions in self._excluded()):
            return False
        return all(map(self._meets, self._facts()))

    def _meets(self, fact: Fact) -> bool:
        return meets(fact, self.at(fact[0]))

    def _facts(self) -> Iterator[Fact]:
        yield from ((Form.of(atom) - value, NULL) for atom, value in self.case.solved.items() if atom.kind == "sum")
        yield from ((product(dict(key)), signs) for key, signs in self.case.known.items())
        for form, signs in self.case.universal:
            for outcome in self.outcomes:
                yield sums.renamed(form, dict.fromkeys(SLOTS, outcome), defined=True), signs

    def _excluded(self) -> Iterator[list[Fact]]:
        for exclusion in self.case.exclusions:
            for chosen in permutations(self.outcomes, len(exclusion.names)):
                names = dict(zip(exclusion.names, chosen, strict=True))
                yield [(sums.renamed(form, names, defined=True), signs) for form, signs in exclusion.conditions]
