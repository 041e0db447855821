"""The script API, through the documents that it makes."""

import re
from pathlib import Path

import pytest
from sympy import Idx, IndexedBase, Ne, Sum, Symbol, ln, symbols

from infoproof import InputError
from infoproof.derive import KL, Data, Document, H, Hb, StepError, calc, counts, distribution, log, preset, size
from infoproof.documents.model import Figure
from infoproof.documents.writers import terminal

p, q = symbols("p q", cls=IndexedBase)
i = Idx("i", (1, size(p)))
x = Symbol("x")


@pytest.fixture
def doc():
    return Document("Notes", ko="노트")


def text(doc, lang="en"):
    return " ".join(terminal.write(doc.alone(lang), 500).split())


def test_a_chain_states_its_ends_under_its_hypotheses_with_a_reason_for_each_step(doc):
    doc.given(distribution(p, q))
    doc.theorem(calc(H(p, q)).eq(H(p) + KL(p, q)).gt(H(p)), given=Ne(p, q))
    shown = text(doc)
    assert "For all distributions p and q, if p != q, then H(p, q) > H(p)" in shown
    assert "proved by the kernel" in shown
    assert re.search(r"= H\(p\) \+ KL\(p\|\|q\) \[[^]]+\] > H\(p\) \[.+\]", shown)


def test_a_step_cites_an_earlier_result_only_if_it_follows_from_it(doc):
    doc.theorem("KL(p||q) >= 0", label="gibbs")
    doc.theorem(calc("H(r) + 2*KL(s||r)").ge("H(r)").ge("0"))
    assert re.search(r">= H\(r\) \[by Theorem 1\] >= 0 \[(?!by Theorem)", text(doc))


def test_a_result_is_not_cited_where_its_hypotheses_may_fail(doc):
    doc.theorem("KL(p||q) > 0", given="p != q", label="strict")
    doc.theorem(calc("KL(r||s) + 1").ge("1").gt("0"))
    assert "by Theorem" not in text(doc)


def test_a_step_proved_by_contradiction_does_not_cite_itself(doc):
    doc.theorem(calc("-a*ln(x)").gt("M").gt("M - 1"), given=["a > 0", "0 < x < exp(-M/a)"])
    assert "> M [by contradiction]" in text(doc)


def test_the_range_of_an_optimum_is_no_hypothesis(doc):
    doc.corollary("argmin((x - a)^2, x) = a", given=["0 < a < 1", "0 < x < 1"])
    assert "If 0 < a < 1, then argmin((x - a)^2, x) = a (1) where the optimum is taken over 0 < x < 1." in text(doc)


def test_the_proof_of_a_chain_tells_its_cases_at_zero(doc):
    split = Sum(-p[i] * log(p[i]) + p[i] * log(p[i] / q[i]), i)
    doc.theorem(calc(H(p, q)).eq(Sum(-p[i] * log(q[i]), i)).eq(split))
    assert re.search(r"Step 2 .* q\[i\] = 0 .* infinite", text(doc))


def test_a_wrong_step_has_its_line_and_a_counterexample(doc):
    chain = (
        calc(H(p, q))
        .eq(H(p) + KL(p, q))
        .eq(H(q) + KL(p, q))  # the wrong step
        .ge(0)
    )
    with pytest.raises(StepError) as failure:
        doc.theorem(chain)
    file, line = failure.value.origin
    assert "the wrong step" in Path(file).read_text(encoding="utf-8").splitlines()[line - 1]
    assert {given.name for given in failure.value.judgement.counterexample} == {"p", "q"}
    assert doc.blocks == ()


def test_a_local_hypothesis_ends_with_its_theorem(doc):
    moved = calc(H(p)).eq(H(p, q) - KL(p, q))
    doc.theorem(moved, given=q > 0)
    with pytest.raises(StepError):
        doc.theorem(moved)


def test_the_assumptions_of_a_symbol_are_printed(doc):
    positive = Symbol("y", positive=True)
    doc.lemma(ln(positive) <= positive - 1)
    assert "If y > 0, then" in text(doc)


def test_a_hypothesis_about_other_names_is_left_out(doc):
    doc.given("0 < x < 1")
    doc.corollary(H(p) >= 0)
    assert "For every distribution p, H(p) >= 0" in text(doc)


def test_a_name_means_the_same_in_every_link(doc):
    # Alone, the second link would be about cross-entropy, which is not symmetric.
    doc.theorem(calc("H(x|y) + H(y)").eq("H(x, y)").eq("H(y, x)"))
    assert "For all random variables x and y" in text(doc)


def test_a_hypothesis_about_one_list_binds_the_alphabet_of_all(doc):
    doc.given(distribution(p, q), size(q) >= 3)
    doc.corollary("size(p) >= 2")
    assert "if size(q) >= 3" in text(doc)


def test_reasons_use_the_authors_names(doc):
    doc.corollary(calc(H(p)).le("H(p, uniform(n))").eq("log(n)"), given={"n": size(p)})
    assert text(doc).count("size(p)") == 1


def test_a_rounded_step_is_no_proof(doc):
    with pytest.raises(StepError):
        doc.theorem("Hb(0.7) = 0.881")


def test_a_definition_must_agree_with_the_kernel(doc):
    with pytest.raises(StepError):
        doc.definition(calc(H(p)).eq(Sum(p[i] * log(p[i]), i)), "Entropy is")


def test_a_quoted_claim_shows_its_standing_and_must_not_be_false(doc):
    doc.quote("Gibbs.", claim=KL(p, q) >= 0)
    assert "quoted without proof" in text(doc)
    with pytest.raises(StepError):
        doc.quote("Wishful.", claim=KL(p, q) <= 1)


def test_a_counterexample_is_shown_and_must_exist(doc):
    doc.counterexample("KL(p||q) = KL(q||p)")
    assert re.search(r"not always hold\..*Let p = \(.*\) and q = \(", text(doc))
    with pytest.raises(InputError, match="no counterexample"):
        doc.counterexample(KL(p, q) >= 0)


@pytest.mark.parametrize(
    ("written", "english", "korean"),
    [
        ("{H(p)}", "7/4 bits", "7/4비트"),
        ("{H(p):.3}", "1.75 bits", "1.75비트"),
        ("{H(p):.3 nats}", "1.213 nats", "1.213내트"),
        ("{H(p)=:exact .2}", "H(p) = 7/4 = 1.75 bits", "H(p) = 7/4 = 1.75비트"),
        ("{H(p):bare}", "7/4", "7/4"),
        ("{H(p)/H(uniform(4))}", "7/8", "7/8"),
        ("{H({a: 1/2, b: 1/2})}", "1 bit", "1비트"),
        ("{H(p, (1, 0, 0, 0))}", "inf", "inf"),
        ("{H(p) <= 2}", "H(p) <= 2", "H(p) <= 2"),
        (r"\{H(p)\} costs \$5, 2 * 3 * 4", "{H(p)} costs $5, 2 * 3 * 4", "{H(p)} costs $5, 2 * 3 * 4"),
    ],
)
def test_braces_compute(doc, written, english, korean):
    doc.say(f"<{written}>", where={p: counts(4, 2, 1, 1)})
    assert f"<{english}>" in text(doc)
    assert f"<{korean}>" in text(doc, "ko")


@pytest.mark.parametrize(
    ("written", "cause"),
    [
        ("{H(r)}", "r has no value"),
        ("{1/0}", "undefined"),
        ("{1:.x}", "decimal places"),
        ("{1:furlongs}", "furlongs"),
        ("{ }", "formula"),
        ("a $5 bill", "no partner"),
        ("$1 +$", r"1 \+"),
        (["one", "two", "three"], "pair"),
    ],
)
def test_bad_prose_is_refused(doc, written, cause):
    with pytest.raises(InputError, match=cause):
        doc.say(written)


def test_a_false_claim_in_prose_stops_the_script(doc):
    with pytest.raises(StepError):
        doc.say("Clearly {Hb(1/2) = 2}.")


def test_an_example_must_meet_the_hypotheses(doc):
    doc.given(distribution(p), p > 0)
    doc.example({p: (0.5, 0.5)}, "{H(p)}")
    with pytest.raises(InputError, match="p > 0 is not met"):
        doc.example({p: (1, 0)}, "{H(p)}")
    with pytest.raises(InputError, match="sum to 1"):
        doc.example({p: (1, 1)}, "Nothing is computed.")


def test_a_later_value_replaces_an_earlier_one(doc):
    doc.given({x: 1})
    doc.given("x = 2")
    doc.say("<{x}>")
    assert "<2>" in text(doc)


def test_a_solution_sees_the_values_of_its_problem(doc):
    doc.problem(8, "Find $H(p)$.", given={p: (0.5, 0.5)}, unit="nats").solution("{H(p):.3}", ko="답: {H(p):.3}")
    assert re.search(r"Problem 8 .*Solution.* 0.693 nats", text(doc))
    assert "답: 0.693내트" in text(doc, "ko")


@pytest.mark.parametrize(
    ("statement", "cause"),
    [
        (lambda: calc(x), "no steps"),
        (lambda: calc(x).le(x + 1).ge(x), "both up and down"),
        (lambda: H(p), "needs a relation"),
        (lambda: calc(x > 0), "is a claim"),
    ],
)
def test_what_states_nothing_is_refused(doc, statement, cause):
    with pytest.raises(InputError, match=cause):
        doc.theorem(statement())


def test_a_plot_holds_the_kernels_values_up_to_the_ends_of_its_range(doc):
    doc.given("0 < x < 1")
    doc.plot(Hb(x), over=(x, 0, 1), level=0.5, mark="argmax(Hb(x), x)")
    (plot,) = (block.drawing for block in doc.alone().blocks if isinstance(block, Figure))
    points = plot.curves[0].points
    assert (points[0], points[len(points) // 2], points[-1]) == ((0, 0), (0.5, 1), (1, 0))
    assert (plot.levels[0].y, plot.markers[0][1:]) == (0.5, (0.5, 1))


def test_tables_are_computed(doc):
    doc.table([x, Hb(x)], [{x: 0}, {x: 0.25}], places=3)
    doc.code_table(counts(2, 1, 1), believed=counts(1, 1, 2), outcomes=(["a", "b", "c"], ["가", "나", "다"]))
    doc.edges(x * ln(x), where="0 <= x <= 1")
    assert "0 0 0.25 0.811" in text(doc)
    assert "7/4 = 1.75" in text(doc)
    assert "가 1/2 1/4 2" in text(doc, "ko")
    assert "x = 0 0 0" in text(doc)


def test_a_decision_tree_is_translated(doc):
    data = Data("play-tennis", "Play", ko={"Outlook": "날씨", "Sunny": "맑음", "Humidity": "습도", "Play": "테니스"})
    doc.gains(data, "Sunny")
    doc.decision_tree(data)
    assert "Split on Humidity" in text(doc)
    assert "날씨?" in text(doc, "ko") and "Humidity" not in text(doc, "ko")
    with pytest.raises(InputError, match="no branch"):
        doc.gains(data, "Foggy")
    with pytest.raises(InputError, match="leaf"):
        doc.gains(data, "Overcast")


def test_a_preset_must_be_two_distributions():
    with pytest.raises(InputError, match="sum to 1"):
        preset("Too much", (0.5, 0.6), (0.5, 0.5))
    with pytest.raises(InputError, match="same outcomes"):
        preset("Uneven", (0.5, 0.5), (0.5, 0.25, 0.25))


def test_a_document_saves_and_displays_itself(doc, tmp_path):
    doc.say("{Hb(1/2)}")
    assert "$1$ bit" in doc._repr_markdown_()
    assert "노트" in doc.save(tmp_path / "notes.md", lang="ko").read_text(encoding="utf-8")
