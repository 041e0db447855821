"""Each slip is found by making it, and is explained in both languages."""

import pytest

import infoproof

CODES = ["p = (1/2, 1/4, 1/8, 1/8)", "q = (1/8, 1/8, 1/4, 1/2)"]
COINS = ["p = (0.5, 0.5)", "q = (0.9, 0.1)"]
PAIR = ["X, Y ~ [[2/5, 1/10], [1/10, 2/5]]"]
UNEVEN = ["X, Y ~ [[1/2, 0], [1/4, 1/4]]"]
SPLIT = "((5, 1), (1, 3))"

SLIPS = {
    "wrong-base": [
        ("H(0.5, 0.3, 0.2) = 1.03", []),
        ("0.447 = -0.5 log 0.5 - 0.3 log 0.3 - 0.2 log 0.2", []),
        ("-0.5 ln 0.5 - 0.3 ln 0.3 - 0.2 ln 0.2 = 1.485", []),
        ("H(0.5, 0.3, 0.2) = 1.485 nats", []),
        ("H(1/2, 1/2) = ln 2", []),
        ("h = 0.693", ["p = (1/2, 1/2)", "h = H(p)"]),
        ("I(X;Y) = 0.193", PAIR),
        ("perplexity((1/2, 1/4, 1/4)) = 4.48", []),
        ("KL(p||q) = 0.368", COINS),
    ],
    "swapped-arguments": [
        ("KL(p||q) = 0.531", COINS),
        ("KL(p||q) = 0.368", COINS),
        ("H(p, q) - H(p) = 0.531", COINS),
        ("sum(p[i] log(p[i]/q[i]), i) = 0.531", COINS),
        ("0.5 ln(0.5/0.9) + 0.5 ln(0.5/0.1) = 0.368", []),
        ("-0.7 ln 0.99 - 0.3 ln 0.01 = 0.365", []),
        ("H(X|Y) = 1/2", UNEVEN),
    ],
    "unweighted-average": [
        ("H(p, q) = 2.25", CODES),
        ("H(p) = 9", CODES),
        ("H(p) = (1 + 2 + 3 + 3)/4", CODES),
        ("huffman_length(p) = 9/4", CODES),
        ("3*1/2 + 3*1/4 + 2*1/8 + 1*1/8 = 2.25", []),
        ("1/2*3 + 1/4*3 + 1/8*2 + 1/8 = 2.25", []),
        ("H((1/2, 1/2, 0), (1/2, 1/4, 1/4)) = 5/3", []),
        (f"IG{SPLIT} = 0.240", []),
        ("0.971 - 6/10*0.650 - 4/10*0.811 = 0.240", []),
        ("H(X|Y) = 0.459", UNEVEN),
        ("I(Y;X) = 0.541", UNEVEN),
        ("-(600 ln 0.25 + 300 ln 0.25 + 100 ln 0.5)/1000 = 1.155", []),
    ],
    "wrong-sign": [
        ("0.5 log2 0.5 + 0.5 log2 0.5 = 1", []),
        ("KL(p||q) = -0.875", CODES),
        ("KL(p||q) = 4.375", CODES),
        (f"IG{SPLIT} = 1.685", []),
        ("-0.7 log2 0.7 - 0.3 log2 0.3 = -0.161", []),
    ],
    "wrong-measure": [
        ("H(p, q) = 0.875", CODES),
        ("H(p, q) - H(p) = 2.625", CODES),
        ("0.5 ln(0.5/0.9) + 0.5 ln(0.5/0.1) = 1.204", []),
        (f"IG{SPLIT} = 0.715", []),
        (f"IG{SPLIT} = 0.163", []),
        (f"gain_ratio{SPLIT} = 0.256", []),
        ("0.971 - 6/10*0.650 - 4/10*0.811 = 0.714", []),
        ("H(counts(6, 4)) = 0.48", []),
        ("JS((0.9, 0.1), (0.2, 0.8)) = 0.630", []),
        ("TV((0.9, 0.1), (0.2, 0.8)) = 1.4", []),
        ("perplexity((1/2, 1/4, 1/4)) = 1.5", []),
        ("I(X;Y) = 0.722", PAIR),
        ("H(X,Y) = 2", PAIR),
    ],
    "last-digit": [
        ("Hb(0.4) = 0.970", []),
        ("-Hb(0.4) = -97.0%", []),
        ("2/3 = 0.6", []),
        ("pi + 1/2 ~= 3", []),
        ("H(counts(9, 5)) = 0.943", []),
        ("1/3 + 1/3 + 1/3 + 1/3 + 1/3 + 1/3 + 1/3 = 2.31", []),
    ],
}


@pytest.mark.parametrize(("name", "claim", "givens"), [(name, *case) for name in SLIPS for case in SLIPS[name]])
def test_the_slip_is_named_and_explained(name, claim, givens):
    result = infoproof.prove(claim, givens, lang="ko")
    assert result.verdict == "refuted"
    assert name in result.hints
    assert len(result.hints) <= 2
    assert all("다" in sentence for sentence in result.to_dict()["explanations"])


@pytest.mark.parametrize("claim", ["Hb(0.4) = 0.5", "Hb(0.4) = 0.123", "H(1/2, 1/4, 1/4) < -1.5", "2 + 2 = 5"])
def test_an_error_that_no_slip_explains_has_no_hint(claim):
    assert infoproof.prove(claim).hints == []


def test_strictness_is_no_slip():
    assert infoproof.prove("Hb(0.4) = 0.971", strict=True).hints == []


def test_a_hint_gives_the_right_value():
    (explanation,) = infoproof.prove("H(p, q) = 2.25", CODES).to_dict()["explanations"]
    assert "plain average of the lengths" in explanation
    assert "2.625" in explanation
