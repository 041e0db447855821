import json
import math
from collections import Counter
from fractions import Fraction

import pytest
import sympy

import infoproof
from infoproof.cli import main

P = "{가: 1/2, 나: 1/4, 다: 1/8, 라: 1/8}"


def prose(report):
    return " ".join(str(report).split())


@pytest.mark.parametrize(
    ("believed", "words", "length"),
    [(None, "0 10 110 111", "7/4"), ("uniform(4)", "00 01 10 11", "2"), ("1/8, 1/8, 1/4, 1/2", "110 111 10 0", "21/8")],
)
def test_a_dyadic_belief_costs_exactly_the_cross_entropy(believed, words, length):
    table = infoproof.code(P, believed)
    assert table.words == dict(zip("가나다라", words.split(), strict=True))
    assert table.expected_length == table.cross_entropy == Fraction(length)
    assert table.waste == table.divergence == Fraction(length) - Fraction(7, 4)
    assert (table.correction, table.kraft_sum, table.optimal) == (0, 1, believed is None)


@pytest.mark.parametrize(("p", "sign", "said"), [("(0.9, 0.1)", 1, "adds to"), ("(0.5, 0.5)", -1, "happens to lessen")])
def test_whole_digits_may_add_to_the_divergence_or_take_from_it(p, sign, said):
    table = infoproof.code(p, "(0.9, 0.1)")
    assert sympy.sign(table.correction) == sign
    assert sympy.simplify(table.divergence + table.correction - table.waste) == 0
    assert said in prose(table)


def test_an_outcome_believed_impossible_has_no_word():
    table = infoproof.code({"a": 0.5, "b": 0.25, "c": 0.25}, {"b": 0.5, "a": 0.25, "d": 0.25})
    assert table.words == {"a": "10", "b": "0", "c": None, "d": "11"}
    assert table.expected_length == table.divergence == math.inf
    assert "believed impossible has no word" in prose(table)
    assert json.loads(table.to_json())["waste"] == {"exact": "inf", "decimal": None}
    with pytest.raises(infoproof.InputError, match="c has no word"):
        table.encode("c")


def test_a_certain_outcome_has_the_empty_word_which_cannot_be_counted():
    table = infoproof.code("(1, 0)")
    assert (table.words, table.expected_length) == ({0: "", 1: None}, 0)
    with pytest.raises(infoproof.InputError, match="empty word"):
        table.decode("")


def test_a_ternary_code_counts_in_ternary_digits():
    table = infoproof.code("uniform(9)", arity=3)
    assert (table.expected_length, table.entropy, table.waste) == (2, 2, 0)


def test_a_text_is_encoded_by_its_own_counts():
    text = "간장 공장 공장장"
    table = infoproof.code(Counter(text))
    assert "".join(table.decode(table.encode(text))) == text
    assert len(table.encode(text)) == table.expected_length * len(text)


@pytest.mark.parametrize(
    ("words", "prefix_free", "ambiguous", "optimal"),
    [
        ("0, 10, 110, 111", True, None, True),
        ("{라: 111, 다: 110, 나: '10', 가: 0}", True, None, True),
        ("00 01 10 11", True, None, False),
        (["0", "01", "011", "111"], False, None, True),
        ("0,01,10,11", False, "010", False),
        ("0, 1, 1, 00", False, "1", False),
        ("., -., --., ---", True, None, True),
    ],
)
def test_a_users_own_words_are_examined(words, prefix_free, ambiguous, optimal):
    table = infoproof.code(P, words=words)
    assert (table.prefix_free, table.ambiguous, table.optimal) == (prefix_free, ambiguous, optimal)
    assert ("not uniquely decodable" in prose(table)) == (ambiguous is not None)


def test_decoding_looks_ahead_and_refuses_what_has_no_single_reading():
    assert infoproof.code(P, words="0 01 011 111").decode("0111111011") == list("가라라다")
    with pytest.raises(infoproof.InputError, match="more than one way"):
        infoproof.code(P, words="0 01 10 11").decode("010")
    with pytest.raises(infoproof.InputError, match="no word") as refusal:
        infoproof.code(P).decode("01011")
    assert refusal.value.position == 3


@pytest.mark.parametrize(
    ("distribution", "options", "cause"),
    [
        ("(0.5, 0.6)", {}, "sum to 1"),
        ("(t, 1 - t)", {}, "t has no value"),
        ("(1/0, 1)", {}, "undefined"),
        ("3", {}, "where a distribution belongs"),
        ("(1 - 2^-30000, 2^-30000)", {"method": "shannon"}, "at most 20,000 digits"),
        ("uniform(2)", {"believed": "uniform(3)"}, "one length"),
        (P, {"arity": 1}, "arity"),
        (P, {"method": "morse"}, "huffman, shannon, shannon-fano"),
        (P, {"words": "0, 1"}, "4 outcomes, but 2 words"),
        (P, {"words": [0, 10, 110, 111]}, "strings"),
        (P, {"words": "가: 0, 마: 1"}, "no outcome '마'"),
        (P, {"words": "0 1 2 3", "arity": 3}, "4 digits"),
        (P, {"words": "0 1 2 3", "method": "shannon"}, "not both"),
    ],
)
def test_bad_input_is_refused_with_the_cause(distribution, options, cause):
    with pytest.raises(infoproof.InputError, match=cause):
        infoproof.code(distribution, **options)


def test_a_long_table_is_cut_on_the_screen_and_whole_in_json():
    counts = f"counts({', '.join(str(1 + k % 7) for k in range(1100))})"
    table = infoproof.code(counts, "uniform(1100)")
    assert "first 64 of 1,100" in prose(table)
    assert len(table.to_dict()["rows"]) == 1100
    assert float(table.divergence) == pytest.approx(float(infoproof.evaluate(f"KL({counts}, uniform(1100))")))


def test_the_command_prints_json_and_saves_a_notebook_that_makes_the_table_again(tmp_path, capsys):
    path = tmp_path / "code.ipynb"
    assert main(["code", P, "--believed", "uniform(4)", "--words", "0,01,10,11", "--json", "-o", str(path)]) == 0
    printed = json.loads(capsys.readouterr().out)
    assert printed["ambiguous"] == {"text": "010", "readings": [["가", "다"], ["나", "가"]]}
    cell = next(cell for cell in json.loads(path.read_bytes())["cells"] if cell["cell_type"] == "code")
    assert eval("".join(cell["source"]).splitlines()[-1]).to_dict() == printed


def test_the_report_speaks_korean():
    assert "평균 길이" in infoproof.code(P, lang="ko")._repr_markdown_()
