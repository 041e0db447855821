"""Saved certificates replay, and nothing else does. Run this file to write the samples again for a new version."""

import json
import random
from dataclasses import replace
from fractions import Fraction
from pathlib import Path

import pytest

import infoproof
from infoproof import InputError
from infoproof.kernel.storage import VERSION, decode, dumps, encode, loads
from infoproof.kernel.theorems import RULES
from infoproof.notation import read_problem
from infoproof.terms import Number

FOLDER = Path(__file__).with_name("certificates") / f"version-{VERSION}"

# For each rule: a claim, its givens, and a claim with the opposite verdict.
SAMPLES = {
    "evaluation": ("I(X;Y) = 1 - Hb(0.1)", ["X ~ uniform(2)", "Y|X ~ [[0.9, 0.1], [0.1, 0.9]]"], "I(X;Y) = Hb(0.1)"),
    "counterexample": ("KL(p||q) = KL(q||p)", [], "KL(p||q) + KL(q||p) >= 0"),
    "shannon": ("I(X;Z) <= I(X;Y)", ["X -> Y -> Z"], "I(X;Y) <= I(X;Z)"),
    "analysis": ("KL(p||q) >= 0", [], "KL(p||q) > 0"),
    "optimum": ("argmax(-x ln x, x) = 1/e", ["0 < x < 1"], "argmax(-x ln x, x) = 1/2"),
    "links": ("0 <= H(X|Y) <= H(X)", [], "0 <= H(X) <= H(X|Y)"),
}


def sample(rule):
    return json.loads((FOLDER / f"{rule}.json").read_text())


def test_every_rule_has_a_sample():
    assert set(SAMPLES) == set(RULES)


@pytest.mark.parametrize("rule", SAMPLES)
def test_samples_replay_and_are_written_back_unchanged(rule):
    claim, givens, _ = SAMPLES[rule]
    (theorem,) = infoproof.replay(FOLDER / f"{rule}.json").theorems
    assert theorem.certificate.evidence["rule"] == rule
    assert theorem.certificate.problem == read_problem(claim, givens)
    assert theorem.holds == (rule != "counterexample")
    assert json.loads(dumps([theorem])) == sample(rule)


@pytest.mark.parametrize("rule", SAMPLES)
def test_evidence_for_another_claim_is_rejected(rule):
    data, (_, givens, other) = sample(rule), SAMPLES[rule]
    data["certificates"][0]["problem"] = encode(read_problem(other, givens))
    with pytest.raises(InputError, match="rejects"):
        loads(json.dumps(data))


@pytest.mark.parametrize("rule", SAMPLES)
def test_a_changed_verdict_is_rejected(rule):
    data = sample(rule)
    data["certificates"][0]["holds"] ^= True
    with pytest.raises(InputError, match="opposite"):
        loads(json.dumps(data))


def test_a_dropped_hypothesis_is_noticed():
    data = sample("shannon")
    data["certificates"][0]["problem"]["givens"].pop()
    with pytest.raises(InputError, match="rejects"):
        loads(json.dumps(data))


def test_bindings_out_of_order_are_refused():
    problem = read_problem("b = 2", ["a = 1", "b = a + 1"])
    assert decode(encode(problem)) == problem
    for givens in (problem.givens[::-1], problem.givens[:1] * 2):
        with pytest.raises(InputError):
            decode(encode(replace(problem, givens=givens)))


def test_long_numbers_survive():
    values = [10**5000, Fraction(-1, 3**9000), Number(Fraction(971, 1000), "97.1%"), {"a": [None, True]}]
    assert decode(json.loads(json.dumps(encode(values)))) == values


@pytest.mark.parametrize(
    "data",
    [
        [0.5],
        {"$": "Fraction", "digits": "1/0"},
        {"$": "Fraction", "digits": "1e999999999"},
        {"$": "Integer", "digits": "9" * 2_000_000},
        {"$": "Number", "value": {"$": "Fraction", "digits": "1"}, "written": "2"},
        {"$": "Call", "head": "eval", "args": []},
        {"$": "Call", "head": "ln", "args": []},
        {"$": "Claim", "sides": [{"$": "Name", "name": "x"}], "relations": []},
        {"$": "Theorem", "holds": True},
        {"$": ["Name"]},
    ],
    ids=lambda data: str(data)[:40],
)
def test_malformed_data_is_refused(data):
    with pytest.raises(InputError, match="malformed"):
        decode(data)


@pytest.mark.parametrize("change", [{"version": VERSION + 1}, {"version": True}, {"format": ""}, {"certificates": []}])
def test_other_files_are_refused(change):
    with pytest.raises(InputError):
        loads(json.dumps(sample("evaluation") | change))


def slots(data):
    for key, value in data.items() if isinstance(data, dict) else enumerate(data) if isinstance(data, list) else ():
        yield data, key
        yield from slots(value)


def mutate(data, generator):
    places = list(slots(data))
    (holder, key), (donor, other) = generator.choices(places, k=2)
    oddities = [
        None,
        True,
        -1,
        0,
        10**18,
        "",
        "x",
        "-1",
        "99999999999",
        [],
        {},
        [[]],
        json.loads(json.dumps(donor[other])),
    ]
    if generator.random() < 0.2:
        del holder[key]
    else:
        holder[key] = generator.choice([*oddities, *oddities[-1:] * 8])


@pytest.mark.parametrize("rule", SAMPLES)
def test_no_change_to_the_evidence_supports_the_opposite_claim(rule):
    generator, (_, givens, other) = random.Random(rule), SAMPLES[rule]
    for _ in range(60):
        data = sample(rule)
        data["certificates"][0]["problem"] = encode(read_problem(other, givens))
        mutate(data["certificates"][0]["evidence"], generator)
        with pytest.raises(InputError):
            loads(json.dumps(data))


@pytest.mark.parametrize("rule", SAMPLES)
def test_a_damaged_file_gives_a_result_or_an_input_error(rule, tmp_path):
    generator, path, refused = random.Random(rule), tmp_path / "proof.json", 0
    for _ in range(150):
        mutate(data := sample(rule), generator)
        path.write_text(json.dumps(data))
        try:
            assert "checked" in str(infoproof.replay(path))
        except InputError:
            refused += 1
    assert refused > 100


if __name__ == "__main__":
    for name, (text, hypotheses, _) in SAMPLES.items():
        infoproof.prove(text, hypotheses).save(FOLDER / f"{name}.json")
