"""The codes of Huffman, Shannon and Fano for a distribution. An outcome of probability 0 gets no word."""

from bisect import bisect_left
from collections.abc import Callable, Sequence
from itertools import accumulate, pairwise
from typing import Any, cast

from flint import ctx, fmpq

from infoproof.codes.words import Words, canonical_words, spell
from infoproof.kernel.evaluation import Scope
from infoproof.kernel.forms import ONE, ZERO, Form
from infoproof.kernel.huffman import huffman_lengths
from infoproof.kernel.lists import ordered_weights
from infoproof.kernel.numeric import ball, floor, sign
from infoproof.kernel.values import Scalar
from infoproof.terms import InputError, Name, call

MAX_WORD_LENGTH = 20_000
MAX_CODE_LENGTH = 100_000_000

_FLOAT_BITS = 192


def surprisal(probability: Form, arity: int) -> Scalar:
    """The ideal length of a word, in digits."""
    return Scope({"q": probability}).number(call("/", call("surprisal", Name("q")), call("log", arity)))


def surprisal_float(probability: Form, arity: int) -> float | None:
    """The same as a float, quickly enough for every row of a large table. None stands for infinity."""
    if not sign(probability):
        return None
    with ctx.workprec(_FLOAT_BITS):
        return abs(float(ball(probability, _FLOAT_BITS).log_base(arity)))


def huffman(q: Sequence[Form], arity: int) -> Words:
    return canonical_words(_checked(huffman_lengths(_weights(q), arity)), arity)


def shannon(q: Sequence[Form], arity: int) -> Words:
    """Each word is the start of the total probability of the likelier outcomes, as long as its surprisal rounded up."""
    order = _likeliest_first(q)
    lengths, length, scale = [], 0, ONE
    for outcome in order:
        if sign(q[outcome] * scale - ONE) < 0:
            length = -floor(-cast(Form, surprisal(q[outcome], arity)))
            scale = Form.of(arity) ** length
        lengths.append(length)
    _checked(lengths)
    words: list[str | None] = [None] * len(q)
    before = ZERO
    for outcome, length in zip(order, lengths, strict=True):
        words[outcome] = spell(floor(before * Form.of(arity**length)), length, arity)
        before += q[outcome]
    return words


def shannon_fano(q: Sequence[Form], arity: int) -> Words:
    """Cut the outcomes, likeliest first, into groups of nearly equal probability, give each a digit, and repeat."""
    order = _likeliest_first(q)
    before = list(accumulate((q[outcome] for outcome in order), initial=ZERO))
    words: list[str | None] = [None] * len(q)
    pending = [(0, len(order), "")]
    while pending:
        start, end, word = pending.pop()
        if end - start == 1:
            words[order[start]] = word
            continue
        cuts = [start]
        for groups in range(min(arity, end - start), 1, -1):
            cuts.append(_fairest_cut(before, cuts[-1], end, groups))
        for digit, (low, high) in enumerate(pairwise([*cuts, end])):
            pending.append((low, high, word + spell(digit, 1, arity)))
    return words


def _fairest_cut(before: Sequence[Form], start: int, end: int, groups: int) -> int:
    """Where the first of so many groups ends: nearest to its share, and the earlier of two places equally near."""
    twice_goal = (before[start] + (before[end] - before[start]) / Form.of(groups)) * Form.of(2)
    return bisect_left(
        range(end), 0, start + 1, end - groups + 1, key=lambda cut: sign(before[cut] + before[cut + 1] - twice_goal)
    )


def _weights(q: Sequence[Form]) -> list[Any]:
    """Exactly ordered weights: whole numbers, which compare fastest, if the largest denominator serves them all."""
    weights = ordered_weights(Scope(), q)
    if not isinstance(weights[0], fmpq):
        return weights
    common = max(weight.q for weight in weights)
    return weights if any(common % weight.q for weight in weights) else [int(weight * common) for weight in weights]


def _likeliest_first(q: Sequence[Form]) -> list[int]:
    weights = _weights(q)
    return sorted((k for k, weight in enumerate(weights) if weight), key=weights.__getitem__, reverse=True)


def _checked(lengths: Sequence[int | None]) -> Sequence[int | None]:
    known = [length for length in lengths if length]
    if max(known, default=0) > MAX_WORD_LENGTH or sum(known) > MAX_CODE_LENGTH:
        raise InputError(f"a word may have at most {MAX_WORD_LENGTH:,} digits, and a code {MAX_CODE_LENGTH:,} in all")
    return lengths


METHODS: dict[str, Callable[[Sequence[Form], int], Words]] = {
    "huffman": huffman,
    "shannon": shannon,
    "shannon-fano": shannon_fano,
}


def read_method(name: str) -> str:
    key = "".join(filter(str.isalpha, str(name).lower()))
    method = "shannon-fano" if key in ("shannonfano", "fano") else key
    if method not in METHODS:
        raise InputError(f"there is no method {name!r}: choose from {', '.join(METHODS)}")
    return method
