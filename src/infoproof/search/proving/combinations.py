"""A form as a non-negative combination of bounds, facts and their products, found by a linear program."""

from collections.abc import Iterator, Sequence
from itertools import combinations
from math import prod
from typing import NamedTuple

from flint import fmpq

from infoproof.kernel.cases import Case
from infoproof.kernel.forms import ONE, Atom, Exponent, Form, Monomial, fraction, grouped, product
from infoproof.kernel.shannon_linear import Linear, sign
from infoproof.kernel.signs import NONNEGATIVE, NONPOSITIVE, POSITIVE
from infoproof.search.attempts import Deadline
from infoproof.search.proving.openings import Bound

MAX_COLUMNS = 600
MAX_PAIRED = 8
MAX_DENOMINATOR_TERMS = 60


class Column(NamedTuple):
    """A form that is not negative: `factor` times the sum of a bound, or without one, `factor` times `fact`."""

    form: Form
    factor: Form
    bound: Bound | None
    fact: Form = ONE


def oriented_facts(case: Case, form: Form) -> list[Form]:
    """The facts that bear on a form, each turned so that it is not negative."""
    facts = [
        oriented
        for fact, signs in case.facts_about(form)
        for oriented, side in ((fact, NONNEGATIVE), (-fact, NONPOSITIVE))
        if signs <= side and len(fact.terms) > 1
    ]
    return list(dict.fromkeys(facts))


def _non_negative(case: Case, monomial: Form) -> Iterator[Form]:
    signs = case.signs(monomial)
    yield from (form for form, side in ((monomial, NONNEGATIVE), (-monomial, NONPOSITIVE)) if signs <= side)


def _monomials(forms: Sequence[Form]) -> list[Monomial]:
    return list(dict.fromkeys(monomial for form in forms for monomial in sorted(form.terms)))


def _quotient(above: Monomial, below: Monomial) -> Form | None:
    """The quotient, if it brings no new denominator that could be zero."""
    powers: dict[Atom, Exponent] = dict(above)
    for atom, power in below:
        powers[atom] = powers.get(atom, 0) - power
        if powers[atom] < min(0, dict(above).get(atom, 0)) and not atom.closed and atom.kind != "exp":
            return None
    return product(powers)


def columns_for(
    case: Case, form: Form, bounds: Sequence[tuple[Form, Bound]], rounds: int, deadline: Deadline
) -> list[Column]:
    """Each bound and fact, times each signed monomial that makes one of its terms meet a term already there."""
    sources = [Column(value, ONE, bound) for value, bound in bounds if value]
    facts = oriented_facts(case, form)
    pairs = [one * other for one, other in combinations(facts[:MAX_PAIRED], 2)] if rounds > 1 else []
    sources += [Column(fact, ONE, None, fact) for fact in (*facts, *pairs) if case.signs(fact) <= NONNEGATIVE]
    columns = {column.form: column for column in sources}
    for _ in range(rounds):
        targets = _monomials(
            [form, *(value for value, column in columns.items() if column.bound is None and rounds > 1)]
        )
        for source in sources:
            deadline.check()
            quotients = (
                _quotient(target, own) for target in targets for own in source.form.terms if own or source.bound is None
            )
            for quotient in dict.fromkeys(quotient for quotient in quotients if quotient is not None):
                for factor in _non_negative(case, quotient) if len(columns) < MAX_COLUMNS else ():
                    columns.setdefault(value := factor * source.form, source._replace(form=value, factor=factor))
    for monomial in _monomials([form, *columns, ONE]):
        for factor in _non_negative(case, Form({monomial: fmpq(1)})):
            columns.setdefault(factor, Column(factor, factor, None))
    return list(columns.values())


def is_strict(case: Case, column: Column) -> bool:
    return case.signs(column.factor) == POSITIVE and (column.bound is not None or case.signs(column.fact) == POSITIVE)


def combination(
    form: Form, columns: Sequence[Column], strict: Sequence[bool] | None, deadline: Deadline
) -> list[tuple[Form, Column]] | None:
    """Multipliers that give the form. With `strict`, at least one of the columns so marked takes part."""
    from infoproof.search.linear.multipliers import find_multipliers

    denominator = _common_denominator([form, *(column.form for column in columns)])
    if prod(len(atom.argument.terms) ** power for atom, power in denominator.items()) > MAX_DENOMINATOR_TERMS:
        return None
    rows: dict[Monomial, int] = {}
    target, *vectors = (_vector(value, denominator, rows) for value in (form, *(column.form for column in columns)))
    usable = _usable(target, vectors)
    if usable is None:
        return None
    vectors = [vectors[place] for place in usable]
    costs = [1.0 + (columns[place].bound is not None) + len(columns[place].form.terms) / 8 for place in usable]
    if strict is not None:
        # Any positive multiple of the form will do, so the strict columns may as well add up to 1 or more.
        vectors = [
            {**vector, "strict": 1} if strict[place] else vector for place, vector in zip(usable, vectors, strict=True)
        ]
        vectors += [{"strict": -1}, {row: -value for row, value in target.items()}]
        costs, target = [*costs, 0.0, 0.0], {**target, "strict": 1}
    weights = find_multipliers(vectors, costs, target, 0, deadline) if target and all(vectors[:-1]) else None
    if weights is None:
        return None
    scale = 1 + Form.of(weights.get(len(usable) + 1, 0))
    return [(weight / scale, columns[usable[k]]) for k, weight in weights.items() if k < len(usable)]


def _common_denominator(forms: Sequence[Form]) -> dict[Atom, Exponent]:
    powers: dict[Atom, Exponent] = {}
    for monomial in _monomials(forms):
        for atom, power in monomial:
            if atom.kind == "base" and power < 0:
                powers[atom] = max(powers.get(atom, 0), -power)
    return powers


def _vector(form: Form, denominator: dict[Atom, Exponent], rows: dict[Monomial, int]) -> Linear:
    cleared = Form({})
    for shared, rest in grouped(form, lambda atom, _: atom in denominator).items():
        cleared += product({atom: dict(shared).get(atom, 0) + power for atom, power in denominator.items()}) * rest
    return {rows.setdefault(monomial, len(rows)): fraction(value) for monomial, value in cleared.terms.items()}


def _usable(target: Linear, vectors: list[Linear]) -> list[int] | None:
    """The columns all of whose terms something can cancel, or None if a term of the target is out of reach."""
    places = [place for place, vector in enumerate(vectors) if vector]
    while True:
        offered = {(row, sign(value) > 0) for place in places for row, value in vectors[place].items()}
        if any((row, sign(value) > 0) not in offered for row, value in target.items()):
            return None
        cancellers = offered | {(row, sign(value) < 0) for row, value in target.items()}
        kept = [
            place
            for place in places
            if all((row, sign(value) < 0) in cancellers for row, value in vectors[place].items())
        ]
        if len(kept) == len(places):
            return kept
        places = kept
