"""A code with the distribution that it serves, and what it costs there. Every amount is exact and counted in digits."""

from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from fractions import Fraction
from functools import cached_property
from typing import cast

from infoproof.codes.constructions import METHODS, read_method
from infoproof.codes.own_words import WrittenWords, alphabet_size, no_outcome, outcome_key, read_words
from infoproof.codes.words import Ambiguity, Words, decode, digits_of, find_ambiguity, prefix_pair
from infoproof.kernel.definitions import unfold
from infoproof.kernel.evaluation import Scope
from infoproof.kernel.forms import ZERO, Form, total
from infoproof.kernel.lists import as_distribution
from infoproof.kernel.numeric import sign
from infoproof.kernel.values import INFINITY, Infinite, Label, Scalar, Table, Value, common_outcomes
from infoproof.terms import Call, InputError, Name, Term, call
from infoproof.terms.limits import MAX_OUTCOMES

_P, _Q = Name("p"), Name("q")
_BLOCK = 500


@dataclass(frozen=True, repr=False)
class CodeTable:
    """Outcomes follow `p`. The code was built for `q`, or for `p` if that is None. A user's own has no `method`."""

    labels: Sequence[Label]
    p: Sequence[Form]
    q: Sequence[Form] | None
    words: Words
    arity: int
    method: str | None

    @cached_property
    def names(self) -> list[str]:
        return list(map(outcome_key, self.labels))

    @cached_property
    def lengths(self) -> list[int | None]:
        return [None if word is None else len(digits_of(word)) for word in self.words]

    @cached_property
    def unsendable(self) -> list[int]:
        """The outcomes that occur but have no word."""
        return [k for k, word in enumerate(self.words) if word is None and sign(self.p[k])]

    @cached_property
    def expected_length(self) -> Scalar:
        costs = (chance * Form.of(length) for chance, length in zip(self.p, self.lengths, strict=True) if length)
        return INFINITY if self.unsendable else total(costs)

    @cached_property
    def entropy(self) -> Form:
        return cast(Form, self._summed(call("entropy", _P)))

    @cached_property
    def cross_entropy(self) -> Scalar:
        return self.entropy if self.q is None else self._summed(call("cross_entropy", _P, _Q))

    @cached_property
    def divergence(self) -> Scalar:
        return ZERO if self.q is None else self._summed(call("KL", _P, _Q))

    @property
    def waste(self) -> Scalar:
        """The expected length less the entropy."""
        return INFINITY if isinstance(self.expected_length, Infinite) else self.expected_length - self.entropy

    @property
    def correction(self) -> Form | None:
        """The expected length less the cross-entropy, of either sign. None if one of them is infinite."""
        length, ideal = self.expected_length, self.cross_entropy
        return length - ideal if isinstance(length, Form) and isinstance(ideal, Form) else None

    @cached_property
    def kraft_sum(self) -> Form:
        counts = Counter(length for length in self.lengths if length is not None)
        return total(Form.of(Fraction(count, self.arity**length)) for length, count in counts.items())

    @cached_property
    def shortest_length(self) -> Form:
        """The least expected length of any uniquely decodable code for p."""
        if self.method == "huffman" and self.q is None:
            return cast(Form, self.expected_length)
        return cast(Form, Scope({"p": Table(self.p)}).value(call("huffman_length", _P, self.arity)))

    @cached_property
    def prefix_pair(self) -> tuple[int, int] | None:
        return prefix_pair(self.words)

    @cached_property
    def ambiguity(self) -> Ambiguity | None:
        return find_ambiguity(self.words) if self.prefix_pair else None

    @property
    def optimal(self) -> bool:
        length = self.expected_length
        return self.ambiguity is None and isinstance(length, Form) and sign(length - self.shortest_length) == 0

    def in_digits(self, bits: Term) -> Term:
        return bits if self.arity == 2 else call("/", bits, call("log2", self.arity))

    def encode(self, message: Iterable[object]) -> str:
        return "".join(map(self._word, message))

    def decode(self, digits: str) -> list[Label]:
        return [self.labels[outcome] for outcome in decode(self.words, digits)]

    def _word(self, label: object) -> str:
        if (key := outcome_key(label)) not in self._words_by_name:
            raise no_outcome(label, self.names)
        if (word := self._words_by_name[key]) is None:
            raise InputError(f"the outcome {key} has no word in this code")
        return word

    @cached_property
    def _words_by_name(self) -> dict[str, str | None]:
        return dict(zip(self.names, self.words, strict=True))

    def _summed(self, measure: Call) -> Scalar:
        """A measure by its defining sum, a block of outcomes at a time so that few summands are alive at once."""
        formula, q = self.in_digits(unfold(measure)), self.q or self.p
        blocks = (slice(start, start + _BLOCK) for start in range(0, len(q), _BLOCK))
        return Scope().add([Scope({"p": Table(self.p[b]), "q": Table(q[b])}).number(formula) for b in blocks])


def code_table(
    p: Value,
    believed: Value | None = None,
    *,
    method: str | None = None,
    arity: int | None = None,
    words: WrittenWords | None = None,
) -> CodeTable:
    """The code that the method (Huffman's by default) builds for the belief, or else the user's own words."""
    if arity is not None and (type(arity) is not int or not 2 <= arity <= MAX_OUTCOMES):
        raise InputError(f"the arity must be a whole number from 2 to {MAX_OUTCOMES:,}, not {arity!r}")
    labels, columns = _aligned([as_distribution(Scope(), value) for value in (p, believed) if value is not None])
    q = None if believed is None else columns[1]
    if words is None:
        method, arity = read_method(method or "huffman"), arity or 2
        return CodeTable(labels, columns[0], q, METHODS[method](columns[-1], arity), arity, method)
    if method is not None:
        raise InputError("give either your own words or a method that builds them, not both")
    own = read_words(words, list(map(outcome_key, labels)))
    return CodeTable(labels, columns[0], q, own, alphabet_size(own, arity), None)


def _aligned(tables: list[Table]) -> tuple[Sequence[Label], list[list[Form]]]:
    """The outcomes, and each table's probabilities in their order. A belief without labels follows the truth's."""
    first, last = tables[0], tables[-1]
    if last.labels is None and len(last.entries) == len(first.entries):
        return first.outcomes, [cast(list[Form], table.entries) for table in tables]
    labels = common_outcomes(tables) or first.outcomes
    if len(set(map(outcome_key, labels))) < len(labels):
        raise InputError("two outcomes are spelled alike, one as a number and one as text")
    return labels, [[cast(Form, table.at(label)) for label in labels] for table in tables]
