"""What a reader sees of a proof or a law."""

from random import Random

import pytest
from support.polymatroids import random_problem

from infoproof.documents.texts import say
from infoproof.explaining import explain
from infoproof.explaining.shannon_laws import describe_law
from infoproof.notation import parse_given, read_problem, to_text
from infoproof.search.attempts import Deadline
from infoproof.search.variables import decide
from infoproof.terms import Chain, Claim


def working(claim, *givens):
    return explain(decide(read_problem(claim, givens), Deadline(None)).theorem.certificate)


def written(steps, lang="en"):
    lines = []
    for step in steps:
        if isinstance(step, Chain):
            lines.append(to_text(step.start))
            lines += [f"{line.relation} {to_text(line.term)} ({say(line.reason, lang)})" for line in step.lines]
        else:
            lines.append(say(step, lang))
    return lines


def test_data_processing_reads_as_in_a_textbook():
    assert written(working("I(X;Z) <= I(X;Y)", "X -> Y -> Z", "H(Z) <= 1")) == [
        "I(X;Z)",
        "<= I(X;Z,Y) (information is never negative: I(X;Y|Z) >= 0)",
        "= I(X;Y) (by the Markov chain: I(X;Z|Y) = 0)",
        "The proof uses X -> Y -> Z.",
        "The proof does not need H(Z) <= 1.",
    ]


def test_the_converse_for_a_memoryless_channel_is_written_in_conditional_entropies():
    chains = "Y1 -> X1 -> (X2, Y2)", "Y2 -> X2 -> (X1, Y1)"
    _, first, *others = written(working("I(X1,X2;Y1,Y2) <= I(X1;Y1) + I(X2;Y2)", *chains))
    assert first.startswith("<= H(Y1) + H(Y2) - H(Y1,Y2|X1,X2) ")
    assert not any(" - " in line for line in others)


def test_a_long_proof_is_a_chain_if_its_lines_stay_simple():
    sizes = ["independent(A, B)", "H(A) = 1", "H(B) = 1", "H(U) <= M", "H(V) <= M", "H(X) <= R", "H(Y) <= R"]
    demands = ["H(A|U,X) = 0", "H(B|V,X) = 0", "H(B|U,Y) = 0", "H(A|V,Y) = 0"]
    chain, *_ = working("2 M + 2 R >= 3", *sizes, *demands)
    assert len(chain.lines) > 12
    assert not any(" - " in to_text(line.term) for line in chain.lines)


def test_a_proof_whose_lines_would_not_stay_simple_is_one_identity():
    _, chain = working("2 I(C;D) <= I(A;B) + I(A;C,D) + 3 I(C;D|A) + I(C;D|B)")
    assert [line.relation for line in chain.lines] == ["=", "=", ">="]


def test_constants_are_decimals_where_the_givens_are():
    lines = written(working("I(X;Y) = 0.4", "H(X) = 2.2", "H(Y) = 1.7", "H(X,Y) = 3.5"))
    assert lines[1].startswith("= H(X) + H(Y) - 3.5 ")


def test_terms_are_merged():
    assert written(working("H(A,B|C,D,E) <= H(A,B|E)"))[1:] == [
        "<= H(A,B|E) (conditioning reduces entropy: I(A,B;C,D|E) >= 0)"
    ]


def test_an_equation_that_equalities_prove_is_one_chain():
    chain, _ = working("I(T;S) = I(T;X)", "T -> X -> S", "T -> S -> X")
    assert [line.relation for line in chain.lines] == ["=", "="]


def test_a_given_that_splits_the_proof_counts_as_used():
    lines = written(working("H(X) > 0", "I(X;Y) != 0"))
    assert lines[0] == "The case I(X;Y) > 0:"
    assert lines[-1] == "The proof uses I(X;Y) != 0."


def test_a_copy_step_is_put_in_words():
    lines = written(working("I(A;B) <= I(A;B|C) + I(A;B|D) + I(C;D) + I(A;B|E) + I(A;E|B) + I(B;E|A)"))
    assert lines[0].startswith("Copy step: let E' be a copy of E over A, B.")


SPECIAL = [
    ("I(X;Y) <= min(H(X), H(Y))", []),
    ("H(X,Y) < 1.4 nats", ["H(X) <= 1 bit", "H(Y) <= 1"]),
    ("H(Z) >= H(X)", ["Z = X xor Y", "independent(X, Y)"]),
    ("I(X;Y) <= 1", ["X ~ (1/2, 1/2)"]),
    ("2 r <= H(X) + s", ["r = I(X;Y)", "s >= H(Y)"]),
    ("H(X,Y) = H(X) + H(Y|X)", []),
]


def test_every_line_of_a_chain_is_true_and_has_a_reason_in_both_languages():
    random = Random(7)
    drawn = [random_problem(random, 4 + k % 3) for k in range(24)]
    for claim, givens in [*SPECIAL, *((claim, givens) for claim, givens, truth in drawn if truth)]:
        steps, unit = working(claim, *givens), read_problem(claim).claim.unit
        assert written(steps, "ko") != written(steps)
        assumed = []
        for step in steps:
            if isinstance(step, Chain):
                sides = (step.start, *(line.term for line in step.lines))
                chain = Claim(sides, tuple(line.relation for line in step.lines), unit)
                assert decide(read_problem(chain, [*givens, *assumed]), Deadline(None)).theorem.holds
            else:
                assumed = dict(step.values).get("conditions", [])


@pytest.mark.parametrize(
    ("law", "words"),
    [
        (
            "X, Y, Z ~ {(0,0,0): 1/4, (0,1,1): 1/4, (1,0,1): 1/4, (1,1,0): 1/4}",
            "X and Y are independent fair bits. Z = X xor Y.",
        ),
        ("X, Y, Z ~ {(0,0,0): 1/2, (1,1,0): 1/2}", "X is a fair bit. Y = X. Z is constant."),
        ("X, Y ~ {(0,0): 1/3, (1,2): 1/3, (2,1): 1/3}", "X is uniform on 3 values. Y = 2*X modulo 3."),
        (
            "Z, X, Y ~ {(0,0,0): 1/4, (0,0,1): 1/4, (0,1,0): 1/4, (1,1,1): 1/4}",
            "X and Y are independent fair bits. Z = min(X, Y).",
        ),
        (
            "X, Y ~ {(0,0): 1/4, (1,1): 1/4, (2,1): 1/4, (3,0): 1/4}",
            "U1 and U2 are independent fair bits. X = (U1, U2). Y = U1 xor U2. "
            "A tuple lists the digits of a value in base 2.",
        ),
        ("X, Y ~ {(0,0): 1/2, (1,1): 1/3, (2,1): 1/6}", "X ~ {0: 1/2, 1: 1/3, 2: 1/6}. Y is a function of X."),
        ("X, Y ~ {(0,0): 1/2, (0,1): 1/3, (1,1): 1/6}", ""),
        ("X, Y ~ [[1/2, 0], [0, 1/2]]", ""),
        ("X ~ {a: 1/2, b: 1/2}", ""),
    ],
)
def test_a_law_with_structure_is_described(law, words):
    sentences = describe_law(parse_given(law))
    assert " ".join(written(sentences)) == words
    assert len(written(sentences, "ko")) == len(sentences)
