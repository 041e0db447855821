"""Indices, and sums of forms over the alphabet.

Under a sum, a monomial counts as 0 wherever it is not defined. So each monomial is a total function of the index, and
sums of them are linear without conditions. `kernel.contexts` checks that a summand agrees with its form in every case.
"""

from collections.abc import Callable, Iterator, Mapping
from functools import lru_cache
from itertools import count
from typing import cast

from flint import fmpq

from infoproof.kernel.failures import Undecided
from infoproof.kernel.forms import ONE, Atom, Exponent, Form, Monomial, grouped, product, total


def atom_indices(atom: Atom) -> frozenset[str]:
    if "indices" not in atom.memo:
        own = frozenset(atom.indices)
        atom.memo["indices"] = (
            free_indices(atom.argument) - own if atom.kind == "sum" else own | free_indices(atom.argument)
        )
    return cast(frozenset[str], atom.memo["indices"])


def free_indices(form: Form) -> frozenset[str]:
    return frozenset().union(*(atom_indices(atom) for monomial in form.terms for atom, _ in monomial))


def with_atoms(form: Form, replacement: Callable[[Atom], Atom]) -> Form:
    """The form with each outermost atom replaced by another."""
    terms = []
    for monomial, value in form.terms.items():
        powers: dict[Atom, Exponent] = {}
        for atom, exponent in monomial:
            new = replacement(atom)
            powers[new] = powers.get(new, 0) + exponent
        terms.append(product(powers, value))
    return total(terms)


def renamed(form: Form, indices: Mapping[str, str], defined: bool = False) -> Form:
    """The form at other indices. Two may become one only if it is `defined` everywhere, as x/x would become 1."""
    free = free_indices(form)
    if not defined and len({indices.get(index, index) for index in free}) < len(free):
        raise Undecided("two indices of a summand coincide")
    return _renamed(form, tuple(sorted(item for item in indices.items() if item[0] in free)))


@lru_cache(maxsize=1 << 14)
def _renamed(form: Form, pairs: tuple[tuple[str, str], ...]) -> Form:
    indices = dict(pairs)

    def replacement(atom: Atom) -> Atom:
        if atom_indices(atom).isdisjoint(indices):
            return atom
        if atom.kind == "variable":
            return Atom("variable", name=atom.name, indices=tuple(indices.get(index, index) for index in atom.indices))
        if atom.kind != "sum":
            return Atom(atom.kind, renamed(atom.argument, indices, defined=True))
        spare = _spare(atom_indices(atom) | set(indices.values()))
        return _bound(renamed(atom.argument, {**indices, atom.indices[0]: spare}), spare)

    return with_atoms(form, replacement) if pairs else form


def _spare(taken: frozenset[str]) -> str:
    return next(name for n in count() if (name := f"~{n}") not in taken)


def _nested_sums(form: Form) -> Iterator[Atom]:
    for atom in form.atoms():
        if atom.kind == "sum":
            yield atom
        yield from _nested_sums(atom.argument)


def _bound(summand: Form, index: str) -> Atom:
    """A sum atom. Its index gets the first name that nothing inside uses, so that equal sums are equal atoms."""
    taken = (free_indices(summand) - {index}) | {atom.indices[0] for atom in _nested_sums(summand)}
    name = next(name for n in count(1) if (name := f"#{n}") not in taken)
    return Atom("sum", renamed(summand, {index: name}), indices=(name,))


def summand(atom: Atom, index: str) -> Form:
    return renamed(atom.argument, {atom.indices[0]: index})


def is_canonical(atom: Atom) -> bool:
    """Whether a sum and those inside it name their indices as `_bound` does."""
    spare = _spare(atom_indices(atom))
    return _bound(summand(atom, spare), spare) == atom


SIZE = _bound(ONE, "~0")


def _form(monomial: Monomial) -> Form:
    return Form({monomial: fmpq(1)})


def summed(form: Form, index: str) -> list[tuple[Form, Form]]:
    """The sum over an index, as pairs of a factor that is free of the index and a sum.

    The caller multiplies them, once it has dropped what is not defined from the factor.
    """
    groups = grouped(form, lambda atom, _: index in atom_indices(atom))
    return [(outside, _sum_of(inside, index)) for inside, outside in groups.items()]


def plain_sum(form: Form, index: str) -> Form:
    return Form.of(_bound(form, index))


@lru_cache(maxsize=1 << 12)
def _sum_of(monomial: Monomial, index: str) -> Form:
    """The sum of one monomial. Of the two orders of a double sum, it takes the shorter."""
    orders = [plain_sum(_form(monomial), index)]
    for place, (atom, exponent) in enumerate(monomial):
        if atom.kind == "sum" and exponent == 1:
            inner = _spare(free_indices(_form(monomial)))
            body = summand(atom, inner)
            if len(body.terms) == 1 and all(inner in atom_indices(factor) for factor in body.atoms()):
                orders += _exchanged(body * _form(monomial[:place] + monomial[place + 1 :]), index, inner)
    return min(orders, key=lambda form: (len(form.key), form.key))


def _exchanged(body: Form, first: str, second: str) -> list[Form]:
    """The double sum of a monomial with `first` innermost, unless that would let a power cancel."""
    ((inside, outside),) = grouped(body, lambda atom, _: first in atom_indices(atom)).items()
    inner_sum = _bound(_form(inside), first)
    return [] if inner_sum in outside.atoms() else [plain_sum(outside * Form.of(inner_sum), second)]
