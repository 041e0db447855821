"""Sums of joint entropies, written back in few terms such as `H(X | Y)` and `I(X; Y, Z | W)`."""

from collections.abc import Iterator, Sequence
from fractions import Fraction
from itertools import combinations

from infoproof.explaining.decimals import fixed_point
from infoproof.explaining.numerals import has_decimals
from infoproof.kernel.reflection import signed_sum, to_term
from infoproof.kernel.shannon_linear import ONE, Exact, Key, Linear, Reader, add, ratio, sign
from infoproof.search.linear.numbers import quotient
from infoproof.search.variables.questions import Triple, expand, sets_of, terms_in, triple
from infoproof.search.variables.sums import information
from infoproof.terms import Call, Claim, Name, Term, call, number

# Beyond so many joint entropies, no shorter spelling is looked for.
MAX_SETS = 24
# Up to so many, several spellings are compared.
FEW_SETS, BRANCHES = 12, 2
MAX_PLACES = 8

Parts = list[tuple[Triple, Exact]]


def multiple(weight: Exact, term: Term) -> tuple[bool, Term]:
    """Whether the weight is negative, and its size times the term."""
    size = sign(weight) * weight
    factor = number(size) if isinstance(size, int | Fraction) else to_term(size)
    return sign(weight) < 0, term if size == 1 else factor if term == number(1) else call("*", factor, term)


def summed(parts: Sequence[tuple[bool, Term]]) -> Term:
    return signed_sum(list(parts))


class Writer:
    """Writes in the unit of one link, and with the link's own terms where they serve."""

    def __init__(self, reader: Reader, link: Claim) -> None:
        self.reader, self.unit = reader, link.unit or reader.problem.unit
        claims = (link, *(given for given in reader.problem.givens if isinstance(given, Claim)))
        self.familiar = terms_in(claims, reader)
        self._decimals = has_decimals(side for claim in claims for side in claim.sides)
        self._known: dict[frozenset[tuple[Key, Exact]], Parts] = {}

    def read(self, term: Term) -> Linear:
        return self.reader.linear(term, self.unit)

    def write(self, linear: Linear) -> Term:
        return self._sum(self.parts(linear), linear)

    def write_plainly(self, linear: Linear) -> Term:
        return self._sum([((mask, mask, 0), linear[mask]) for mask in sorted(sets_of(linear))], linear)

    def difficulty(self, linear: Linear) -> float:
        return self._effort(self.parts(linear)) + len(linear) - len(sets_of(linear))

    def _effort(self, parts: Parts) -> float:
        """Each term counts, and more so if it is long or subtracted. The reader has seen the familiar ones."""
        return sum(
            (0.6 if term in self.familiar else 1 + (term[0] | term[1]).bit_count() / 8) + (sign(weight) < 0)
            for term, weight in parts
        )

    def parts(self, linear: Linear) -> Parts:
        entropies: Linear = {mask: linear[mask] for mask in sets_of(linear)}
        return self._best(entropies, wide=len(entropies) <= FEW_SETS)

    def _best(self, rest: Linear, *, wide: bool) -> Parts:
        """Take out the term that accounts for the most joint entropies, or if `wide`, the best of the first few."""
        if rest and (key := frozenset(rest.items())) not in self._known:
            ranked = sorted(self._candidates(rest), key=lambda part: self._merit(rest, *part), reverse=True)
            spellings = (
                [(term, weight), *self._best(add(dict(rest), expand(term), -weight), wide=wide)]
                for term, weight in ranked[: BRANCHES if wide else 1]
            )
            self._known[key] = min(spellings, key=self._effort)
        return self._known[key] if rest else []

    def _candidates(self, rest: Linear) -> Iterator[tuple[Triple, Exact]]:
        sets = sorted(sets_of(rest))
        terms = [(mask, mask, 0) for mask in sets]
        for first, second in combinations(sets, 2) if len(sets) <= MAX_SETS else ():
            both = first & second
            if both == first or (first | second in rest and (not both or both in rest)):
                terms.append((second, second, first) if both == first else triple(first, second, both))
        for term in terms:
            weights = [rest[mask] * value for mask, value in expand(term).items()]
            if len(set(map(sign, weights))) == 1:
                yield term, next(w for w in weights if all(sign(w) * sign(v - w) >= 0 for v in weights))

    def _merit(self, rest: Linear, term: Triple, weight: Exact) -> tuple[int, ...]:
        """Among terms that account for as much, a positive, a familiar or a small one wins."""
        pattern = expand(term)
        settled = sum(rest[mask] == weight * value for mask, value in pattern.items())
        size = (term[0] | term[1]).bit_count() - 2 * term[2].bit_count()
        return settled + len(pattern) + 2 * sign(weight), sign(weight), term in self.familiar, -size

    def _sum(self, parts: Parts, linear: Linear) -> Term:
        parts = sorted(parts, key=lambda part: sign(part[1]) < 0)
        scale = ratio(self.reader.problem.unit, self.unit)
        terms = [
            multiple(quotient(weight, scale), self.familiar.get(term) or information(self.reader, term))
            for term, weight in parts
        ]
        extremes: dict[str, Call] = {key: term for (term, _), key in self.reader.extremes.items()}
        reals = [key for key in linear if isinstance(key, str) and key != ONE]
        terms += [multiple(linear[key], extremes.get(key) or Name(key)) for key in reals]
        return summed([*terms, *([self._constant(linear[ONE])] if ONE in linear else [])])

    def _constant(self, value: Exact) -> tuple[bool, Term]:
        """A decimal, if the problem is written in decimals and this is a short one."""
        if self._decimals and isinstance(value, Fraction):
            for places in range(1, MAX_PLACES + 1):
                if 10**places % value.denominator == 0:
                    return value < 0, fixed_point(abs(value), places)
        return multiple(value, number(1))
