"""One information against another, by the argument for data processing. It needs no linear program.

Both are at most the information between their joined sides. The larger one reaches it if the givens close the gap.
"""

from collections.abc import Iterator
from itertools import permutations

from infoproof.kernel.shannon_linear import Exact, Reader, add, sign
from infoproof.search.variables.questions import Question, Triple, expand, terms_in, triple
from infoproof.search.variables.sums import Sum
from infoproof.terms import Claim

# Two terms with the same condition have at most this many joint entropies between them.
MAX_SETS = 6


def compare(question: Question, link: Claim, reader: Reader) -> Sum | None:
    if question.strict or not 0 < len(question.excess) <= MAX_SETS:
        return None
    for smaller, larger in permutations(terms_in([link], reader), 2):
        if smaller[2] == larger[2] and (weight := _multiple(question, smaller, larger)):
            for turned in (smaller, (smaller[1], smaller[0], smaller[2])):
                joined = turned[0] | larger[0], turned[1] | larger[1]
                # A gap that functional dependence closes is left to the steps that every sum ends with.
                gaps = [gap for gap in _gaps(larger, *joined) if question.closed(expand(gap))]
                terms = dict.fromkeys(_gaps(turned, *joined), weight)
                if all(gap not in terms and question.separation(gap) for gap in gaps):
                    return Sum(terms | dict.fromkeys(gaps, -weight), {})
    return None


def _multiple(question: Question, smaller: Triple, larger: Triple) -> Exact | None:
    """The positive number of times that the excess holds the difference of the terms."""
    difference = add(expand(larger), expand(smaller), -1)
    weight = next((question.excess.get(mask, 0) * value for mask, value in difference.items() if value in (1, -1)), 0)
    return weight if sign(weight) > 0 and add({}, difference, weight) == question.excess else None


def _gaps(term: Triple, left: int, right: int) -> Iterator[Triple]:
    """What the chain rule adds to a term as its sides grow to these."""
    return filter(expand, (triple(left, term[1], term[0]), triple(left, right, term[1])))
