"""A form's logarithms as a sum of terms `-weight * ln(ratio)` with non-negative weights, ready for ln u <= u - 1."""

from collections.abc import Iterable, Iterator
from contextlib import suppress
from fractions import Fraction
from itertools import combinations, permutations
from math import gcd, lcm
from typing import NamedTuple

from flint import fmpq_mat

from infoproof.kernel import functions
from infoproof.kernel.cases import Case
from infoproof.kernel.factoring import cancel, primitive
from infoproof.kernel.failures import Undecided
from infoproof.kernel.forms import Atom, Form, fraction, grouped, product, total
from infoproof.kernel.sums import atom_indices, free_indices

MAX_WEIGHTS = 10
MAX_RATIO_DEGREE = 12


class Tangent(NamedTuple):
    """`weight * (ratio - 1 - ln ratio)`, which is not negative."""

    weight: Form
    ratio: Form

    @property
    def form(self) -> Form:
        return self.weight * (self.ratio - 1 - functions.ln(self.ratio))


class Group(NamedTuple):
    """`-weight * sum(power * log)`."""

    weight: Form
    powers: dict[Form, Fraction]

    @property
    def form(self) -> Form:
        return -self.weight * total(log * power for log, power in self.powers.items())

    def tangent(self, case: Case, exponent: Fraction = Fraction(1)) -> Tangent | None:
        """The tangent that removes these logarithms, at their ratio in lowest whole powers to the given exponent."""
        values = self.powers.values()
        unit = Fraction(gcd(*(value.numerator for value in values)), lcm(*(value.denominator for value in values)))
        if max(map(abs, values)) > MAX_RATIO_DEGREE * unit:
            return None
        with suppress(Undecided):
            inside = total(log * (power * exponent / unit) for log, power in self.powers.items())
            return Tangent(self.weight * (unit / exponent), functions.exp(inside, case.sign))
        return None

    def pieces(self) -> Iterator["Group"]:
        """Each logarithm alone and each quotient of two, at a weight of their own."""
        for log in self.powers:
            yield from (Group(self.weight, {log: Fraction(sign)}) for sign in (1, -1))
        for above, below in permutations(self.powers, 2):
            yield Group(self.weight, {above: Fraction(1), below: Fraction(-1)})


def exponents_in(forms: Iterable[Form]) -> list[Form]:
    """The arguments of the exponentials at any depth. Each is the logarithm of something that the problem knows."""
    found = []
    for atom in (atom for form in forms for atom in form.atoms() if not atom.closed):
        found += [atom.argument] if atom.kind == "exp" else []
        found += exponents_in([atom.argument])
    return list(dict.fromkeys(found))


def log_coefficients(form: Form, exponents: Iterable[Form] = ()) -> dict[Form, Form]:
    """The coefficient of each logarithm that is not a constant. The given exponents count as logarithms too."""
    parts: dict[Form, list[Form]] = {}
    for monomial, value in form.terms.items():
        powers = dict(monomial)
        logs = [Form.of(atom) for atom, power in monomial if atom.kind == "ln" and power == 1 and not atom.closed]
        logs += [log for log in exponents if all(powers.get(a) == n or a.closed for a, n in next(iter(log.terms)))]
        # Under a sum, the logarithm of a parameter is only a factor, as in l[i] ln D.
        if logs and (log := max(logs, key=lambda log: bool(free_indices(log)))):
            parts.setdefault(log, []).append(Form({monomial: value}) / log)
    coefficients = {log: cancel(total(terms)) for log, terms in sorted(parts.items(), key=lambda item: item[0].key)}
    return {log: coefficient for log, coefficient in coefficients.items() if coefficient}


def groups_of(case: Case, coefficients: dict[Form, Form], indices: Iterable[str] = ()) -> list[Group]:
    """The logarithms by weight. An entry at one of the indices is a weight of its own, and so is `1 - t`."""
    by_entry: dict[Form, dict[Form, Form]] = {}
    for log, coefficient in coefficients.items():
        for entries, factor in grouped(coefficient, lambda atom, _: _is_entry(atom, indices)).items():
            by_entry.setdefault(product(dict(entries)), {})[log] = factor
    groups = []
    for entry, factors in by_entry.items():
        if sign := case.one_sign(entry):
            for weight, powers in _by_weight(case, factors).items():
                groups.append(Group(entry * weight * sign, {log: -power * sign for log, power in powers.items()}))
    return groups


def one_by_one(groups: Iterable[Group]) -> list[Group]:
    """Each logarithm as a group of its own."""
    return [Group(group.weight, {log: power}) for group in groups for log, power in group.powers.items()]


def _is_entry(atom: Atom, indices: Iterable[str]) -> bool:
    return not atom_indices(atom).isdisjoint(indices)


def _by_weight(case: Case, factors: dict[Form, Form]) -> dict[Form, dict[Form, Fraction]]:
    """Each factor in terms of the smallest non-negative weights: those that are not sums of others."""
    parts = {log: _one_signed_parts(case, factor) for log, factor in factors.items()}
    weights = list(dict.fromkeys(weight for found in parts.values() for weight, _ in found))
    expansions = {weight: {weight: Fraction(1)} for weight in weights}
    for weight in weights if len(weights) <= MAX_WEIGHTS else ():
        others = [other for other in weights if other != weight and other in expansions[other]]
        subsets = (subset for size in (2, 3) for subset in combinations(others, size))
        if found := next((found for subset in subsets if (found := in_terms_of(weight, subset, positive=True))), None):
            expansions[weight] = found
    result: dict[Form, dict[Form, Fraction]] = {}
    for log, pending in parts.items():
        while pending:
            weight, amount = pending.pop(0)
            if weight in expansions[weight]:
                powers = result.setdefault(weight, {})
                powers[log] = powers.get(log, 0) + amount
            else:
                pending += [(smaller, amount * share) for smaller, share in expansions[weight].items()]
    return {weight: kept for weight, powers in result.items() if (kept := {k: n for k, n in powers.items() if n})}


def _one_signed_parts(case: Case, form: Form) -> list[tuple[Form, Fraction]]:
    scale, weight = primitive(form)
    if sign := case.one_sign(weight):
        return [(weight * sign, fraction(scale) * sign)]
    terms = [Form({monomial: value}) for monomial, value in form.terms.items()] if len(form.terms) > 1 else []
    return [part for term in terms for part in _one_signed_parts(case, term)]


def in_terms_of(form: Form, basis: Iterable[Form], positive: bool = False) -> dict[Form, Fraction] | None:
    """The form as a rational combination of others, the earlier ones preferred."""
    columns = [*basis, form]
    monomials = sorted({monomial for column in columns for monomial in column.terms})
    if not monomials or any(all(monomial not in column.terms for column in columns[:-1]) for monomial in form.terms):
        return None
    echelon, rank = fmpq_mat([[column.terms.get(monomial, 0) for column in columns] for monomial in monomials]).rref()
    result = {}
    for row in echelon.tolist()[:rank]:
        pivot = next(place for place, value in enumerate(row) if value)
        if pivot == len(columns) - 1 or (positive and row[-1] < 0):
            return None
        if row[-1]:
            result[columns[pivot]] = fraction(row[-1])
    return result


def as_one_logarithm(case: Case, form: Form) -> tuple[Form, Form] | None:
    """The form as `weight * ln(ratio)`, constants included, where the ratio is no more intricate than its parts."""
    coefficients = log_coefficients(form)
    if not coefficients:
        return None
    weight = primitive(next(iter(coefficients.values())))[1]
    powers = [cancel(coefficient / weight).rational for coefficient in coefficients.values()]
    if None in powers or case.signs(weight) not in ({1}, {-1}):
        return None
    known = [power for power in powers if power is not None]
    weight *= Fraction(gcd(*(power.numerator for power in known)), lcm(*(power.denominator for power in known)))
    inside = cancel(form / weight)
    rest = inside - total(log * cancel(coefficient / weight) for log, coefficient in coefficients.items())
    is_constant = all(atom.closed or atom.kind == "ln" for atom in rest.atoms())
    if not is_constant or any(abs(value) > MAX_RATIO_DEGREE * 100 for value in inside.terms.values()):
        return None
    return weight * case.sign(weight), functions.exp(inside * case.sign(weight), case.sign)
