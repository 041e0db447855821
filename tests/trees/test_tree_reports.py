import json

import pandas as pd
import polars as pl
import pytest

import infoproof
from infoproof.cli import main
from infoproof.trees.examples import EXAMPLES

XOR = {"a": list("0011"), "b": list("0101"), "y": ["off", "on", "on", "off"]}
CLASSES = list("xxxxyyyy")
MEASURED = {"size": [1.5, 2, 2.5, 4, 7, 8.25, 9, 30], "y": CLASSES}


def prose(report):
    return " ".join(str(report).split())


def features(columns, **options):
    table = {**columns, "other": list("pqpqpqpq"), "y": CLASSES}
    return {feature.name: bool(feature.numbers) for feature in infoproof.tree(table, "y", **options).model.features}


@pytest.fixture(scope="module")
def tennis():
    return infoproof.tree("play-tennis", "play")


def test_the_working_of_play_tennis_has_the_textbook_figures(tennis):
    assert "e(S) = -(5/14*log2(5/14) + 9/14*log2(9/14)) ~= 0.940" in prose(tennis)
    assert "Outlook 5/14*0.971 + 4/14*0 + 5/14*0.971 ~= 0.694 0.247" in prose(tennis)
    assert tennis.rules[0] == "If Outlook = Sunny and Humidity = High, then Play = No (3 of 3)."
    assert [note.split()[0] for note in tennis.notes] == ["Day"]


@pytest.mark.parametrize(
    ("options", "figures"),
    [
        ({"criterion": "gain_ratio"}, "0.694 0.247 1.577 0.156"),
        ({"criterion": "Gini"}, "0.343 0.116"),
        ({"unit": "nats"}, "0.481 0.171"),
        ({"lang": "ko"}, "정보 이득이 가장 큰 Outlook"),
    ],
)
def test_the_working_follows_the_options(options, figures):
    assert figures in prose(infoproof.tree("play-tennis", "Play", **options))


@pytest.mark.parametrize("read", [pd.read_csv, pl.read_csv, str])
def test_frames_and_files_give_the_same_tree_and_predictions(tennis, read):
    table = read(EXAMPLES["play-tennis"])
    assert infoproof.tree(table, "Play").to_dict() == tennis.to_dict()
    assert tennis.predict(table) == list(pd.read_csv(EXAMPLES["play-tennis"])["Play"])


def test_an_unseen_value_gets_the_majority_of_its_node(tennis):
    assert tennis.predict({"Outlook": "Snow"}) == "Yes"
    assert tennis.predict([{"outlook": " SUNNY", "Humidity": "Dry"}, {"outlook": None}]) == ["No", "Yes"]
    with pytest.raises(infoproof.InputError, match="no column 'Humidity'"):
        tennis.predict({"Outlook": "Sunny"})


def test_growth_goes_on_through_a_gain_of_zero_and_reports_the_tie():
    tree = infoproof.tree(XOR, "y")
    assert tree.predict(XOR) == XOR["y"]
    assert "a and b tie exactly" in prose(tree)
    assert "gains nothing" in prose(tree)


def test_a_tied_leaf_takes_the_class_seen_first_in_the_table():
    tree = infoproof.tree(XOR, "y", max_depth=1)
    assert tree.to_dict()["root"]["children"]["1"] == {"counts": {"off": 1, "on": 1}, "label": "off", "tied": ["on"]}
    assert "stops at depth 1" in tree.notes[0]


def test_numbers_split_at_a_threshold_that_the_table_holds():
    tree = infoproof.tree(MEASURED, "y")
    assert list(tree.root.children) == ["<= 4", "> 4"]
    assert tree.predict({"size": [4, "4.01", -100, 1e9, None]}) == list("xyxyx")


def test_a_rule_keeps_only_the_tightest_bound():
    tree = infoproof.tree({"x": [1, 2, 3, 4, 5, 6, 7, 8], "y": list("abbaaaaa")}, "y")
    assert [leaf.conditions for leaf in tree.model.leaves()] == [("x <= 1",), ("x <= 3", "x > 1"), ("x > 3",)]


@pytest.mark.parametrize(
    ("name", "cells", "numeric"),
    [
        ("Day", [f"D{k}" for k in range(1, 9)], None),
        ("n", [3, 1, 2, 8, 7, 6, 5, 4], None),
        ("Who", list("ABCDEFGH"), None),
        ("customer_id", [10, 25, 31, 47, 52, 68, 70, 99], None),
        ("학번", [10, 25, 31, 47, 52, 68, 70, 99], None),
        ("Paid", [10, 25, 31, 47, 52, 68, 70, 99], True),
        ("Age", list(range(21, 29)), True),
        ("Hours", [1, 2, 3, 4, 5, 6, 7, 9], True),
        ("Income", ["125K", "100K", "70K", "120K", "95K", "60K", "NA", "85K"], True),
        ("Rating", [1, 2, 3, 4, 1, 2, 3, 4], False),
    ],
)
def test_a_column_is_left_out_split_at_thresholds_or_read_as_labels(name, cells, numeric):
    assert features({name: cells}).get(name) is numeric


def test_the_user_overrules_each_reading():
    columns = {"id": list("ABCDEFGH"), "size": MEASURED["size"], "rating": [1, 2] * 4}
    chosen = features(columns, keep="ID", categorical=["size"], numeric="rating", ignore="other")
    assert chosen == {"id": False, "size": False, "rating": True}


def test_a_big_tree_limits_its_working_and_its_picture_and_says_so():
    table = {f"bit {k}": [n >> k & 1 for n in range(128)] for k in range(7)}
    tree = infoproof.tree(table | {"y": [n.bit_count() % 2 for n in range(128)]}, "y", working=2)
    assert "top 2 of 127 splits" in prose(tree)
    assert "Only the top is drawn" in prose(tree)
    assert len(tree.rules) == 128
    assert str(tree).partition("The tree")[2].count("── ") < 100


def test_a_chain_of_thresholds_stops_before_it_is_too_deep_to_write_out():
    tree = infoproof.tree({"x": range(500), "y": ["a", "b"] * 250}, "y", working=0)
    assert "depth 200" in json.loads(tree.to_json())["notes"][-1]


@pytest.mark.parametrize(
    ("table", "said"), [({"a": ["p", "q"], "y": ["x", "x"]}, "one class"), ({"y": ["x", "z"]}, "No column is left")]
)
def test_a_table_with_nothing_to_split_gives_one_leaf(table, said):
    tree = infoproof.tree(table, "y")
    assert tree.predict({"a": "p"}) == "x"
    assert said in prose(tree)


@pytest.mark.parametrize(
    ("options", "cause"),
    [
        ({"ignore": "Sky"}, "the columns are Day, Outlook"),
        ({"ignore": "Play"}, "two roles"),
        ({"numeric": "Wind"}, "no numbers"),
        ({"criterion": "luck"}, "gain, gain-ratio and gini"),
        ({"max_depth": -1}, "maximum depth"),
    ],
)
def test_bad_options_are_refused_with_the_cause(options, cause):
    with pytest.raises(infoproof.InputError, match=cause):
        infoproof.tree("play-tennis", "Play", **options)


def test_a_target_of_measurements_is_refused():
    with pytest.raises(infoproof.InputError, match="predicts classes"):
        infoproof.tree({"x": [0, 1] * 600, "y": range(1200)}, "y")


def test_the_command_prints_json_and_saves_a_notebook_that_grows_the_tree_again(tmp_path, capsys):
    path = tmp_path / "tree.ipynb"
    assert main(["tree", "play-tennis", "--target", "Play", "--ignore", "Outlook", "--json", "-o", str(path)]) == 0
    printed = json.loads(capsys.readouterr().out)
    assert printed["root"]["feature"] == "Humidity"
    cell = next(cell for cell in json.loads(path.read_bytes())["cells"] if cell["cell_type"] == "code")
    assert eval("".join(cell["source"]).splitlines()[-1]).to_dict() == printed


def test_the_table_is_never_overwritten(tmp_path):
    (path := tmp_path / "table.md").write_text("a,y\np,x\nq,z\n", encoding="utf-8")
    with pytest.raises(infoproof.InputError):
        infoproof.tree(path, "y").save(path)
    assert path.read_text(encoding="utf-8").startswith("a,y")
