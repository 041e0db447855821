"""The constructions and the test of decodability, against brute force."""

from fractions import Fraction
from itertools import combinations_with_replacement, product
from math import log

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import infoproof
from infoproof.codes.words import find_ambiguity

quick = settings(derandomize=True, deadline=None, max_examples=60)
counts = st.lists(st.integers(0, 12), min_size=1, max_size=6).filter(any)
arities = st.integers(2, 4)
methods = st.sampled_from(["huffman", "shannon", "shannon-fano"])


def shares(weights):
    return [Fraction(weight, sum(weights)) for weight in weights]


@quick
@given(counts, arities)
def test_huffman_is_as_short_as_the_best_lengths_that_kraft_allows(weights, arity):
    p = sorted(filter(None, shares(weights)), reverse=True)
    best = min(
        sum(chance * length for chance, length in zip(p, lengths, strict=True))
        for lengths in combinations_with_replacement(range(len(p)), len(p))
        if sum(Fraction(1, arity**length) for length in lengths) <= 1
    )
    table = infoproof.code(shares(weights), arity=arity)
    assert table.expected_length == best
    assert table.optimal


@quick
@given(counts, arities, methods)
def test_each_code_is_prefix_free_and_within_one_digit_of_the_entropy(weights, arity, method):
    table = infoproof.code(shares(weights), method=method, arity=arity)
    words = [word for word in table.words.values() if word is not None]
    assert [word is None for word in table.words.values()] == [weight == 0 for weight in weights]
    assert sum(long.startswith(short) for short, long in product(words, words)) == len(words)
    assert set("".join(words)) <= set("0123"[:arity])
    entropy = -sum(p * log(p, arity) for p in shares(weights) if p)
    shown = table.to_dict()
    assert shown["entropy"]["decimal"] == pytest.approx(entropy)
    assert entropy - 1e-12 <= table.expected_length < entropy + 1
    assert [row["surprisal"] for row in shown["rows"]] == [
        pytest.approx(-log(p, arity)) if p else None for p in shares(weights)
    ]


@quick
@given(st.lists(st.integers(1, 50), min_size=2, max_size=60), st.sampled_from([2, 3, 16, 40]), methods, st.data())
def test_a_message_comes_back_from_its_digits(weights, arity, method, data):
    table = infoproof.code(shares(weights), method=method, arity=arity)
    message = data.draw(st.lists(st.integers(0, len(weights) - 1)))
    assert table.decode(table.encode(message)) == message


@quick
@given(counts, counts)
def test_the_lengths_are_those_of_the_kernels_measures(first, second):
    p, q = (shares([*weights, *[0] * (6 - len(weights))]) for weights in (first, second))
    length = infoproof.evaluate("shannon_length(p, q)", {"p": p, "q": q})
    assert float(infoproof.code(p, q, method="shannon").expected_length) == pytest.approx(float(length))


@settings(derandomize=True, deadline=None, max_examples=300)
@given(st.lists(st.text("01", min_size=1, max_size=4), min_size=2, max_size=4))
def test_an_ambiguous_string_is_found_and_no_shorter_one_exists(words):
    ambiguity = find_ambiguity(words)
    if ambiguity is not None:
        one, other = ambiguity.readings
        assert one != other
        assert {"".join(words[k] for k in reading) for reading in (one, other)} == {ambiguity.text}
    texts, bound = [""], len(ambiguity.text) if ambiguity else 9
    for text in texts:
        texts += [text + word for word in words if len(text + word) < bound]
    assert len(set(texts)) == len(texts)


@pytest.mark.parametrize(
    ("distribution", "method", "words"),
    [
        ("counts(4, 2, 2, 1, 1)", "huffman", "00 01 10 110 111"),
        ("uniform(3)", "huffman", "0 10 11"),
        ("softmax(1, 0, 0, 0)", "huffman", "0 10 110 111"),
        ("softmax(0, 2, 1)", "huffman", "10 0 11"),
        ("(0.36, 0.18, 0.18, 0.12, 0.09, 0.07)", "shannon", "00 010 100 1011 1101 1110"),
        ("(1/2 - 10^-30, 1/2 + 10^-30)", "shannon", "10 0"),
        ("counts(15, 7, 6, 6, 5)", "Shannon–Fano", "00 01 10 110 111"),
    ],
)
def test_known_words(distribution, method, words):
    assert list(infoproof.code(distribution, method=method).words.values()) == words.split()
