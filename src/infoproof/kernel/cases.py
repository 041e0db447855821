"""One case of a proof: the indices in scope, and all that is assumed of them. Each step makes a new Case."""

from collections.abc import Callable, Iterator, Sequence
from contextlib import suppress
from copy import copy
from itertools import permutations, product
from typing import Self

from infoproof.kernel import functions, sums
from infoproof.kernel.failures import Undecided
from infoproof.kernel.forms import ZERO, Atom, Exponent, Form, Monomial, total
from infoproof.kernel.forms import product as powers
from infoproof.kernel.functions import unwrapped
from infoproof.kernel.knowledge import Fact, cofactor, has_sums, is_polynomial
from infoproof.kernel.reduction import Reduction
from infoproof.kernel.signs import (
    ANY,
    NONNEGATIVE,
    NONPOSITIVE,
    NONZERO,
    NULL,
    POSITIVE,
    Signs,
    of_power,
    of_product,
    of_sum,
)
from infoproof.kernel.splits import OpenExistence
from infoproof.kernel.sums import SIZE, free_indices, renamed
from infoproof.kernel.values import SLOTS


class Case(Reduction):
    def __init__(self) -> None:
        super().__init__()
        self.indices: tuple[str, ...] = ()
        self.universal: tuple[Fact, ...] = ()
        self.exclusions: tuple[OpenExistence, ...] = ()
        self.empty = False
        # The variables in scope, and the places in lists that are written out.
        self.names: frozenset[str] = frozenset()
        self.places: frozenset[str] = frozenset()
        self._views: dict[str, Self] = {}

    def changed(self, **changes: object) -> Self:
        case = copy(self)
        case.__dict__.update(changes, memo={}, _views={})
        return case

    def _view(self, name: str, make: Callable[[], Self]) -> Self:
        if name not in self._views:
            self._views[name] = make()
        return self._views[name]

    # Sums

    def summand_signs(self, atom: Atom) -> Signs:
        if atom == SIZE:
            return frozenset({1})
        if (key := (atom, "summand")) not in self.memo:
            inner = self.glimpse()
            body = sums.summand(atom, inner.indices[-1])
            signs = of_sum([inner.signs_or_zero(body)] * 2)
            if signs in (NONNEGATIVE, NONPOSITIVE):
                for carrier in self._carriers(body):
                    if 0 not in inner.assuming(carrier, POSITIVE).signs_or_zero(body):
                        signs -= NULL
            self.memo[key] = signs
        return self.memo[key]

    def _carriers(self, body: Form) -> Iterator[Form]:
        """The entries in a summand that are positive at some index, because their own sum is."""
        for atom in dict.fromkeys(body.deep_atoms()):
            if atom.kind == "variable" and atom.indices == self.next_indices(1):
                (mass,) = sums.plain_sum(Form.of(atom), atom.indices[0]).atoms()
                value = self.solved.get(mass, ZERO).constant
                if (value is not None and value > 0) or self.known.get(((mass, 1),)) == POSITIVE:
                    yield Form.of(atom)

    def summands(self, atom: Atom) -> list[Form]:
        if atom == SIZE:
            return [atom.argument]
        found, case = [], self if self.inside_sum else self._view("summands", lambda: self.changed(inside_sum=True))
        for index in self.indices:
            with suppress(Undecided):
                found.append(case.reduced(case.defined_part(sums.summand(atom, index))))
        return found

    # Contradictions

    def is_empty(self) -> bool:
        """Whether the assumptions plainly contradict each other."""
        totals = ((atom, value) for atom, value in self.solved.items() if atom.kind == "sum")
        return (
            self.empty
            or self.is_excluded()
            or (bool(self.universal) and self.glimpse().empty)
            or any(not signs & found for key, signs in self.known.items() for found in self._other_views(key))
            or any(not self.summand_signs(atom) & self.signs(value) for atom, value in totals)
        )

    def _other_views(self, key: Monomial) -> Iterator[Signs]:
        if len(key) == 1:
            return self.evident_signs(key[0][0])
        return iter([of_product(of_power(self.factor_signs(atom), power) for atom, power in key)])

    def is_excluded(self) -> bool:
        return any(all(map(self._is_known, conditions)) for conditions in self._excluded_signs(self.indices))

    def _excluded_signs(self, involved: Sequence[str]) -> Iterator[list[Fact]]:
        """Each exclusion at the indices in scope: signs that cannot all hold together."""
        for exclusion in self.exclusions:
            for chosen in permutations(self.indices, len(exclusion.names)):
                names = dict(zip(exclusion.names, chosen, strict=True))
                with suppress(Undecided):
                    if not set(chosen).isdisjoint(involved):
                        yield [(renamed(form, names), signs) for form, signs in exclusion.conditions]

    def _is_known(self, fact: Fact) -> bool:
        return self.signs_or_zero(fact[0]) <= fact[1]

    # Forms in this case

    def admitted(self, form: Form) -> Form:
        """What any form is worth in this case, if its undefined monomials count as 0."""
        form = self.reduced(self.defined_part(form))
        if all(atom.kind != "sum" for atom in form.atoms()):
            return form
        return functions.rebuild(form, self._resummed)

    def _resummed(self, atom: Atom, exponent: Exponent) -> Form:
        """A power of an atom. A sum is taken anew if this case simplifies its summand at every index."""
        if atom.kind == "sum" and atom != SIZE and exponent > 0 and exponent.denominator == 1:
            inner = self.glimpse()
            body = sums.summand(atom, inner.indices[-1])
            with suppress(Undecided):
                if (simpler := inner.admitted(body)) != body:
                    return self.total(simpler, inner.indices[-1]) ** int(exponent)
        return powers({atom: exponent})

    def total(self, form: Form, index: str) -> Form:
        """The sum of a form over an index that is not in scope."""
        return total(self.reduced(self.defined_part(factor) * inside) for factor, inside in sums.summed(form, index))

    # New assumptions

    def next_indices(self, count: int) -> tuple[str, ...]:
        return tuple(f"i{len(self.indices) + n}" for n in range(count))

    def with_indices(self, count: int) -> Self:
        """The case with more indices, of which nothing is known but what holds at all indices."""
        return self._view(f"{count} more", lambda: self._extended(self.next_indices(count), self.inside_sum))

    def _extended(self, new: tuple[str, ...], inside_sum: bool) -> Self:
        case = self.changed(indices=self.indices + new, inside_sum=inside_sum)
        for form, signs in self.universal:
            if not (inside_sum and has_sums(form)):
                case = case._instances(form, signs, new)
        return case.propagated(new)

    def propagated(self, indices: Sequence[str]) -> Self:
        """What follows for the last open factor of a known product, and for the last open sign of an exclusion."""
        case = self
        for key, signs in self.known.items():
            if len(key) > 1 and len(self.open_factors(form := powers(dict(key)))[1]) == 1:
                case = case.assuming(form, signs)
        for conditions in case._excluded_signs(indices):
            if not any(self.inside_sum and has_sums(form) for form, _ in conditions):
                unknown = [fact for fact in conditions if not case._is_known(fact)]
                if len(unknown) == 1 and is_polynomial(unknown[0][0]):
                    case = case.assuming(unknown[0][0], ANY - unknown[0][1])
        return case

    def glimpse(self) -> Self:
        """The case at one more index, without the facts about sums, whose signs would need a further one."""
        return self._view("glimpse", lambda: self._extended(self.next_indices(1), inside_sum=True))

    def assuming_everywhere(self, form: Form, signs: Signs) -> Self:
        """The case in which a form has these signs at all values of its SLOTS."""
        return self.changed(universal=(*self.universal, (form, signs)))._instances(form, signs, self.indices)

    def _instances(self, form: Form, signs: Signs, new: Sequence[str]) -> Self:
        slots = [slot for slot in SLOTS if slot in free_indices(form)]
        case = self
        for chosen in product(self.indices, repeat=len(slots)):
            if not slots or set(chosen) & set(new):
                with suppress(Undecided):
                    case = case.assuming(renamed(form, dict(zip(slots, chosen, strict=True)), defined=True), signs)
        return case

    def assuming(self, form: Form, signs: Signs) -> Self:
        """The case in which a defined form has one of these signs."""
        form = self.reduced(form)
        possible = self.signs(form)
        if self.empty or not possible & signs:
            return self.changed(empty=True)
        settled, factors = self.open_factors(form)
        if possible <= signs and (len(possible) == 1 or len(factors) != 1):
            return self
        signs = of_product([settled, signs & possible])
        case = self.changed(known=dict(self.known))
        if len(factors) > 1:
            case.known[factors] = signs
        for atom, power in factors if len(factors) == 1 or 0 not in signs else ():
            allowed = signs if len(factors) == 1 else NONZERO
            kept = frozenset(sign for sign in self.factor_signs(atom) if of_power(frozenset({sign}), power) & allowed)
            case.known[((atom, 1),)] = kept
        return case._solving(factors[0][0]) if len(factors) == 1 and case.known[((factors[0][0], 1),)] == NULL else case

    def _solving(self, zero: Atom) -> Self:
        """Use a factor that is zero to eliminate a variable or a sum, if it is linear in one."""
        equation = unwrapped(zero)
        if zero.kind == "abs":
            return self.assuming(zero.argument, NULL)
        for atom in sorted(equation.atoms(), key=_eliminated_first):
            slope = cofactor(equation, atom)
            if (atom.kind == "variable" or (atom.kind == "sum" and slope.closed)) and 0 not in self.signs(slope):
                value = (slope * Form.of(atom) - equation) / slope
                if atom not in value.deep_atoms():
                    return self._substituting(atom, value)
        return self

    def _substituting(self, atom: Atom, value: Form) -> Self:
        stale = {
            key: signs for key, signs in self.known.items() if any(atom in unwrapped(a).deep_atoms() for a, _ in key)
        }
        fresh = {key: signs for key, signs in self.known.items() if key not in stale}
        case = self.changed(solved={**self.solved, atom: value}, known=fresh)
        for other, old in self.solved.items():
            with suppress(Undecided):
                case.solved[other] = case.changed(solved={atom: value}).reduced(old)
        for key, signs in stale.items():
            with suppress(Undecided):
                case = case.assuming(powers(dict(key)), signs)
        if atom.kind == "sum":
            case = case._with_total(atom, value, self.summand_signs(atom))
        return case

    def _with_total(self, atom: Atom, value: Form, signs: Signs) -> Self:
        """A sum that is eliminated keeps its sign, and still bounds its terms if they are all of one sign."""
        case = self.assuming(value - 1, NONNEGATIVE) if atom == SIZE else self.assuming(value, signs)
        body = sums.summand(atom, SLOTS[0])
        if atom != SIZE and is_polynomial(body) and signs | NULL in (NONNEGATIVE, NONPOSITIVE):
            return case.assuming_everywhere(value - body, signs | NULL)
        return case


def _eliminated_first(atom: Atom) -> tuple[list[int], bool, bool, list[int]]:
    """Entries at the latest index go first, then other variables from the end of the alphabet, then sums."""
    latest = max(sums.atom_indices(atom), default="\0")
    return [-ord(char) for char in latest], atom.kind == "sum", atom == SIZE, [-ord(char) for char in atom]
