"""A joint law in words, where it has structure: which variables are free, and how the others follow from them."""

from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from fractions import Fraction
from itertools import combinations, count
from typing import NamedTuple, TypeAlias

from infoproof.explaining.brevity import abridged
from infoproof.terms import Claim, Law, Name, Number, Phrase, Term, Vector, Working, call, number, phrase

MAX_CELLS = 40_000
PRIMES = (2, 3, 5, 7, 11, 13)

Column: TypeAlias = tuple[int, ...]


def describe_law(law: Law) -> Working:
    """Sentences about a law that lists rational chances by whole-number outcome. Other laws get none."""
    table = _read(law)
    if table is None:
        return ()
    columns, chances = table
    constants = [name for name, column in columns.items() if len(set(column)) == 1]
    varying = {name: column for name, column in columns.items() if name not in constants}
    sentences = _by_variables(varying, chances, vague=False) or _by_digits(varying, chances, law.variables)
    sentences = sentences or _by_variables(varying, chances, vague=True)
    if constants and (sentences or not varying):
        sentences.append(_about("constant", constants))
    return tuple(sentences)


def _read(law: Law) -> tuple[dict[str, Column], list[Fraction]] | None:
    table = law.table
    if law.parents or not isinstance(table, Vector) or not table.labels:
        return None
    if len(table.entries) * len(law.variables) > MAX_CELLS:
        return None
    outcomes, chances = [], []
    for label, entry in zip(table.labels, table.entries, strict=True):
        values = label.entries if isinstance(label, Vector) else (label,)
        whole = [int(part.value) for part in values if isinstance(part, Number) and part.value == abs(int(part.value))]
        if not isinstance(entry, Number) or len(whole) != len(law.variables):
            return None
        if entry.value:
            outcomes.append(whole)
            chances.append(entry.value)
    return dict(zip(law.variables, zip(*outcomes, strict=True), strict=True)), chances


def _marginal(columns: Sequence[Column], chances: Sequence[Fraction]) -> dict[tuple[int, ...], Fraction]:
    law: dict[tuple[int, ...], Fraction] = {}
    for row, chance in enumerate(chances):
        outcome = tuple(column[row] for column in columns)
        law[outcome] = law.get(outcome, 0) + chance
    return law


def _is_uniform(column: Column, chances: Sequence[Fraction]) -> bool:
    law = _marginal([column], chances)
    return len(set(law.values())) == 1 and max(column) == len(law) - 1


def _free(columns: Mapping[str, Column], chances: Sequence[Fraction], *, finest: bool = False) -> dict[str, Column]:
    """As many mutually independent variables as a greedy choice finds, the uniform or the `finest` ones first."""
    free: dict[str, Column] = {}
    for name in sorted(
        columns, key=lambda name: -len({*columns[name]}) if finest else not _is_uniform(columns[name], chances)
    ):
        known, own = _marginal([*free.values()], chances), _marginal([columns[name]], chances)
        joint = _marginal([*free.values(), columns[name]], chances)
        if len(own) > 1 and all(chance == known[key[:-1]] * own[key[-1:]] for key, chance in joint.items()):
            free[name] = columns[name]
    return free


def _determines(sources: Sequence[Column], column: Column) -> bool:
    return len(set(zip(*sources, strict=True))) == len(set(zip(*sources, column, strict=True)))


class Formula(NamedTuple):
    """With a `modulus`, the term is to be reduced by it."""

    term: Term
    modulus: int | None = None


def _formula(column: Column, free: Mapping[str, Column]) -> Formula | None:
    """The column as a copy, a sum modulo a prime, or a simple gate of the free ones."""
    rows = dict(zip(zip(*free.values(), strict=True), column, strict=True))
    prime = max(map(max, [column, *free.values()])) + 1
    for name, source in free.items():
        if source == column:
            return Formula(Name(name))
    units = [tuple(int(j == k) for j in range(len(free))) for k in range(len(free))]
    if prime in PRIMES and all(point in rows for point in [*units, (0,) * len(free)]):
        offset = rows[(0,) * len(free)]
        slopes = [(rows[unit] - offset) % prime for unit in units]
        if all((offset + sum(map(int.__mul__, slopes, point))) % prime == value for point, value in rows.items()):
            parts: list[Term] = [
                Name(n) if k == 1 else call("*", k, Name(n)) for n, k in zip(free, slopes, strict=True) if k
            ]
            parts += [number(offset)] if offset or not parts else []
            term = parts[0] if len(parts) == 1 else call("xor" if prime == 2 else "+", *parts)
            return Formula(term, None if prime == 2 or isinstance(term, Name) else prime)
    for pair in combinations(free, 2):
        for head, gate in (("min", min), ("max", max)):
            if tuple(map(gate, free[pair[0]], free[pair[1]])) == column:
                return Formula(call(head, *map(Name, pair)))
    return None


def _by_variables(columns: Mapping[str, Column], chances: Sequence[Fraction], *, vague: bool) -> list[Phrase]:
    """Some variables are independent and fix the others. If `vague`, a function need have no formula."""
    free = _free(columns, chances, finest=vague)
    sentences = list(_sources(free, chances))
    equal: dict[Column, list[str]] = {}
    for name in sorted(columns, key=lambda name: name in free):
        equal.setdefault(columns[name], []).append(name)
    for column, names in equal.items():
        others = [name for name in names if name not in free]
        if others and not _determines([*free.values()], column):
            return []
        if others and (formula := _formula(column, free)):
            sentences.append(_equation(others, formula))
        elif others and vague:
            sentences += [
                phrase("shannon.law_function", name=Name(name), sources=tuple(map(Name, free))) for name in others
            ]
        elif others:
            return []
    return sentences


def _by_digits(columns: Mapping[str, Column], chances: Sequence[Fraction], taken: Sequence[str]) -> list[Phrase]:
    """The digits of each variable, in some prime base, are formulas in hidden uniform digits."""
    base = next((prime for prime in PRIMES if len(chances) % prime == 0), None)
    if base is None or len(set(chances)) > 1:
        return []
    digits = {name: _digits(column, base) for name, column in columns.items()}
    every = {f"{name} {place}": digit for name in digits for place, digit in enumerate(digits[name])}
    names = (name for k in count(1) if (name := f"U{k}") not in taken)
    hidden = {next(names): digit for digit in _free(every, chances).values()}
    if len(set(zip(*hidden.values(), strict=True))) < len(chances):
        return []
    sentences = list(_sources(hidden, chances))
    for name in columns:
        formulas = [formula for digit in digits[name] if (formula := _formula(digit, hidden))]
        if len(formulas) < len(digits[name]) or any(formula.modulus not in (None, base) for formula in formulas):
            return []
        term = Vector(tuple(formula.term for formula in formulas)) if len(formulas) > 1 else formulas[0].term
        sentences.append(_equation([name], Formula(term, base if any(f.modulus for f in formulas) else None)))
    if any(len(parts) > 1 for parts in digits.values()):
        sentences.append(phrase("shannon.law_digits", base=base))
    return sentences


def _digits(column: Column, base: int) -> list[Column]:
    places = next(places for places in count(1) if max(column) < base**places)
    return [tuple(value // base**place % base for value in column) for place in reversed(range(places))]


def _sources(free: Mapping[str, Column], chances: Sequence[Fraction]) -> Iterator[Phrase]:
    sizes = Counter(max(column) + 1 for column in free.values() if _is_uniform(column, chances))
    for size in sizes:
        names = [name for name, column in free.items() if max(column) + 1 == size and _is_uniform(column, chances)]
        yield _about("bit", names) if size == 2 else _about("uniform", names, size=size)
    for name, column in free.items():
        if not _is_uniform(column, chances):
            law = sorted(_marginal([column], chances).items())
            table = Vector(tuple(number(chance) for _, chance in law), tuple(number(value) for (value,), _ in law))
            yield phrase("shannon.law_own", law=abridged(Law((name,), table)))
    if len(free) > 1 and len(free) not in sizes.values():
        yield phrase("shannon.law_independent", names=tuple(map(Name, free)))


def _about(what: str, names: Sequence[str], **values: object) -> Phrase:
    return phrase(f"shannon.law_{what}{'s' if len(names) > 1 else ''}", names=tuple(map(Name, names)), **values)


def _equation(names: Sequence[str], formula: Formula) -> Phrase:
    equation = Claim((*map(Name, names), formula.term), ("=",) * len(names))
    if formula.modulus:
        return phrase("shannon.law_modulo", equation=equation, modulus=formula.modulus)
    return phrase("shannon.law_equation", equation=equation)
