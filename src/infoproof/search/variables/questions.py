"""One linear inequality under linear facts, with the structure that search exploits."""

from collections.abc import Iterable, Iterator, Mapping
from functools import cached_property, reduce
from operator import or_
from typing import NamedTuple, TypeAlias

from infoproof.kernel.shannon_facts import Fact, Source
from infoproof.kernel.shannon_linear import ONE, Exact, Key, Linear, Reader, add, sign
from infoproof.terms import RELATIONS, Claim, Information, walk

# (P, Q, C), with C inside both P and Q, is I(P; Q | C). For P == Q that is H(P | C).
Triple: TypeAlias = tuple[int, int, int]


def triple(first: int, second: int, given: int) -> Triple:
    """The one spelling of `I(first; second | given)`."""
    first, second = first | given, second | given
    if first & second in (first, second):
        return first & second, first & second, given
    return (first, second, given) if first < second else (second, first, given)


def expand(term: Triple) -> Linear:
    first, second, given = term
    if first == given:
        return {}
    linear: Linear = {first: 1} if first == second else {first: 1, second: 1, first | second: -1}
    if given:
        linear[given] = -1
    return linear


def recognise(linear: Linear) -> tuple[Triple, Exact] | None:
    """The term of which `linear` is a multiple, and the factor."""
    if not 0 < len(linear) <= 4 or len(sets := sorted(sets_of(linear))) != len(linear):
        return None
    given = sets[0] if len(sets) % 2 == 0 else 0
    sides = sets[-3:-1] if len(sets) > 2 else sets[-1:]
    term, factor = triple(sides[0], sides[-1], given), linear[sides[0]]
    return (term, factor) if {key: factor * value for key, value in expand(term).items()} == linear else None


def terms_in(claims: Iterable[Claim], reader: Reader) -> dict[Triple, Information]:
    """The terms that some claims spell out, each in its first spelling."""
    found: dict[Triple, Information] = {}
    for node in (node for claim in claims for side in claim.sides for node in walk(side)):
        if isinstance(node, Information) and not node.events and len(node.groups) <= 2:
            first, second, given = map(reader.mask, (node.groups[0], node.groups[-1], node.given))
            found.setdefault(triple(first, second, given), node)
    return found


def holds_for_constants(excess: Linear, relation: str) -> bool:
    """Whether `excess relation 0` where every variable is constant and every real is 0."""
    return sign(excess.get(ONE, 0)) in RELATIONS[relation]


def sets_of(linear: Iterable[Key]) -> list[int]:
    return [key for key in linear if isinstance(key, int)]


def union(sets: Iterable[int]) -> int:
    return reduce(or_, sets, 0)


def members(mask: int) -> Iterator[int]:
    while mask:
        yield (bit := mask & -mask)
        mask ^= bit


class Zero(NamedTuple):
    """A fact whose excess is `factor` times a term, so that the term is 0."""

    term: Triple
    source: Source
    factor: Exact


class Question:
    """Is `excess >= 0`, or `> 0` if `strict`, wherever the facts hold?"""

    def __init__(self, excess: Linear, strict: bool, facts: Mapping[Source, Fact]) -> None:
        self.excess, self.strict, self.facts = excess, strict, facts
        self.zeros = [zero for source, fact in facts.items() if (zero := _as_zero(source, fact))]
        self.functions = [zero for zero in self.zeros if zero.term[0] == zero.term[1]]
        self.separations = [zero for zero in self.zeros if zero.term[0] != zero.term[1]]
        self._closures: dict[int, int] = {}

    @cached_property
    def fact_sets(self) -> list[int]:
        return list(dict.fromkeys(key for fact in self.facts.values() for key in sets_of(fact.excess)))

    @cached_property
    def sets(self) -> list[int]:
        return list(dict.fromkeys([*sets_of(self.excess), *self.fact_sets]))

    @cached_property
    def blocks(self) -> list[int]:
        """The variables, with those that always occur together joined."""
        blocks = [everything] if (everything := union(self.sets)) else []
        for mask in self.sets:
            if len(blocks) == everything.bit_count():
                break
            blocks = [part for block in blocks for part in (block & mask, block & ~mask) if part]
        return sorted(blocks, key=lambda block: block & -block)

    def derivation(self, mask: int) -> Iterator[tuple[Zero, int]]:
        """Each functional dependence that adds to what a set determines, with the set so far."""
        before = None
        while mask != before:
            before = mask
            for zero in self.functions:
                determined, _, given = zero.term
                if given & mask == given and determined & ~mask:
                    mask |= determined
                    yield zero, mask

    def closure(self, mask: int) -> int:
        """All that a set determines. It has the same entropy."""
        if mask not in self._closures:
            self._closures[mask] = mask | union(reached for _, reached in self.derivation(mask))
        return self._closures[mask]

    def closed(self, linear: Linear) -> Linear:
        if not self.functions:
            return linear
        total: Linear = {}
        for key, value in linear.items():
            key = self.closure(key) if isinstance(key, int) else key
            if key in total:
                add(total, {key: value})
            else:
                total[key] = value
        total.pop(self.closure(0), None)
        return total

    def separation(self, term: Triple) -> Zero | None:
        """A given conditional independence of which the term is a part."""
        first, second, given = term
        for zero in self.separations:
            left, right, known = zero.term
            if known & given == known and not given & ~(left | right):
                left, right = ~(left | given), ~(right | given)
                if not (first & left or second & right) or not (first & right or second & left):
                    return zero
        return None


def _as_zero(source: Source, fact: Fact) -> Zero | None:
    found = None if fact.relation == ">" else recognise(fact.excess)
    if found is None or (fact.relation == ">=" and sign(found[1]) > 0):
        return None
    return Zero(found[0], source, found[1])
