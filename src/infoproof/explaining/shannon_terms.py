"""Sums of joint entropies, written back in few terms such as `H(X | Y)` and `I(X; Y, Z | W)`."""

from collections.abc import Iterator, Sequence
from fractions import Fraction
from itertools import combinations

from infoproof.kernel.reflection import signed_sum, to_term
from infoproof.kernel.shannon_linear import ONE, Exact, Linear, Reader, add, ratio, sign
from infoproof.search.linear.numbers import quotient
from infoproof.search.variables.questions import Triple, expand, sets_of, terms_in, triple
from infoproof.search.variables.sums import information
from infoproof.terms import Call, Claim, Name, Term, call, number

# Beyond so many joint entropies, no shorter spelling is looked for.
MAX_SETS = 24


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

    def read(self, term: Term) -> Linear:
        return self.reader.linear(term, self.unit)

    def write(self, linear: Linear) -> Term:
        return self._sum(self.parts(linear), linear)

    def write_plainly(self, linear: Linear) -> Term:
        return self._sum([((mask, mask, 0), linear[mask]) for mask in sorted(sets_of(linear))], linear)

    def difficulty(self, linear: Linear) -> tuple[int, int]:
        parts = self.parts(linear)
        negative = sum(sign(weight) < 0 for _, weight in parts)
        return len(parts) + 2 * negative + len(linear) - len(sets_of(linear)), len(linear)

    def parts(self, linear: Linear) -> list[tuple[Triple, Exact]]:
        """Take out, one by one, the term that accounts for the most joint entropies."""
        rest: Linear = {mask: linear[mask] for mask in sets_of(linear)}
        parts = []
        while rest:
            parts.append(max(self._candidates(rest), key=lambda part: self._merit(rest, *part)))
            add(rest, expand(parts[-1][0]), -parts[-1][1])
        return parts

    def _candidates(self, rest: Linear) -> Iterator[tuple[Triple, Exact]]:
        sets = sorted(sets_of(rest))
        terms = [(mask, mask, 0) for mask in sets]
        for first, second in combinations(sets, 2) if len(sets) <= MAX_SETS else ():
            both = first & second
            terms.append((second, second, first) if both == first else triple(first, second, both))
        for term in terms:
            pattern = expand(term)
            if all(mask in rest for mask in pattern):
                weights = [rest[mask] * value for mask, value in pattern.items()]
                if len(set(map(sign, weights))) == 1:
                    yield term, next(w for w in weights if all(sign(w) * sign(v - w) >= 0 for v in weights))

    def _merit(self, rest: Linear, term: Triple, weight: Exact) -> tuple[int, ...]:
        """A minus sign is the last resort. Among terms that account for as much, a familiar or a small one wins."""
        settled = len(rest) - len(add(dict(rest), expand(term), -weight))
        size = (term[0] | term[1]).bit_count() - 2 * term[2].bit_count()
        return sign(weight), settled + len(expand(term)), term in self.familiar, -size

    def _sum(self, parts: Sequence[tuple[Triple, Exact]], linear: Linear) -> Term:
        scale = ratio(self.reader.problem.unit, self.unit)
        terms = [
            multiple(quotient(weight, scale), self.familiar.get(term) or information(self.reader, term))
            for term, weight in parts
        ]
        extremes: dict[str, Call] = {key: term for (term, _), key in self.reader.extremes.items()}
        reals = [key for key in linear if isinstance(key, str) and key != ONE]
        terms += [multiple(linear[key], extremes.get(key) or Name(key)) for key in reals]
        return summed([*terms, *([multiple(linear[ONE], number(1))] if ONE in linear else [])])
