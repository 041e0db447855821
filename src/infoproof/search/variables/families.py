"""Small families of basic inequalities that are likely to hold a proof. None of them lists all subsets."""

from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from itertools import combinations, islice

from infoproof.kernel.shannon_linear import ONE, Linear
from infoproof.search.attempts import Deadline
from infoproof.search.variables.questions import Question, Triple, members, sets_of, triple, union

MAX_PAIRED = 2000
# With more joining terms than this for each set, the sets are so dense that the basic inequalities are fewer.
MAX_JOINS = 16
MAX_FAMILY = 100_000


def direct_terms(question: Question) -> list[Triple]:
    """The terms that join the question's own sets. They are the ones that a person would write."""
    sets = question.sets if len(question.sets) <= MAX_PAIRED else sets_of(question.excess)[:MAX_PAIRED]
    limit = MAX_JOINS * len(sets)
    joining = list(islice(_joining(sets), limit))
    return [(mask, mask, 0) for mask in sets] + (joining if len(joining) < limit else [])


def _joining(sets: Sequence[int]) -> Iterator[Triple]:
    known = {0, *sets}
    for first, second in combinations(sets, 2):
        both = first & second
        if both in (first, second):
            yield first | second, first | second, both
        elif both in known and first | second in known:
            yield triple(first, second, both)


def orders(question: Question) -> list[list[int]]:
    """Orders of the blocks: as the givens nest them, which follows a Markov chain, and the reverse."""
    counts: Counter[int] = Counter()
    separations = [zero.term for zero in question.separations]
    if separations:
        # One end of a chain is on the small side of the most lopsided separation.
        first, second, given = min(separations, key=lambda term: min(map(int.bit_count, term[:2])))
        end = min(first, second, key=int.bit_count) & ~given
        for first, second, given in separations:
            near = first if first & end else second
            counts.update(members(near))
            counts.update(members(near & ~given))
    order = sorted(question.blocks, key=lambda block: -counts[block & -block])
    return [order, order[::-1]]


def chain_terms(sets: Sequence[int], order: Sequence[int], joins: bool, deadline: Deadline) -> list[Triple]:
    """The chain rule along an order: each set is met, and perhaps joined, with every prefix of the order."""
    if len(sets) * len(order) > MAX_FAMILY:
        return []
    terms: list[Triple] = []
    prefix = 0
    for block in order:
        deadline.check()
        # The conditions under which the block's entropy occurs. A larger one gives no more entropy.
        conditions = {prefix, *(mask & prefix for mask in sets if mask & block)}
        if joins:
            conditions |= {mask | prefix for mask in sets if not mask & block}
        terms += _covers(block, conditions)
        prefix |= block
    return terms


def _covers(block: int, conditions: set[int]) -> Iterator[Triple]:
    ranked = sorted(conditions, key=lambda mask: (mask.bit_count(), mask))
    for k, smaller in enumerate(ranked):
        nearest: list[int] = []
        for larger in [mask for mask in ranked[k + 1 :] if mask & smaller == smaller]:
            if not any(larger & other == other for other in nearest):
                nearest.append(larger)
                yield triple(block, larger, smaller)
        if not nearest:
            yield triple(block, block, smaller)


def windows(question: Question, seed: Linear) -> Iterator[int]:
    """Growing sets of variables around some sets and reals: each takes in the facts that add the fewest."""
    window, reals = union(sets_of(seed)), seed.keys() - {ONE}
    facts = [(union(sets_of(fact.excess)), fact.excess.keys()) for fact in question.facts.values()]
    while True:
        yield window
        for mask, keys in facts:
            if not mask & ~window and mask & window:
                reals |= {key for key in keys if isinstance(key, str) and key != ONE}
        additions: defaultdict[int, int] = defaultdict(int)
        for mask, keys in facts:
            linked = any(isinstance(key, str) and key in reals for key in keys)
            if (new := mask & ~window) and (linked or mask & window):
                additions[0 if linked else new.bit_count()] |= new
        if not additions:
            return
        window |= additions[min(additions)]


def projections(question: Question, window: int) -> list[Triple]:
    """What the given independences say about the variables of a window."""
    terms = (zero.term for zero in question.separations)
    return [triple(first & window, second & window, given) for first, second, given in terms if not given & ~window]
