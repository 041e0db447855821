"""The tree that is grown a level at a time, against a plain recursive ID3 that works to 60 digits."""

import random
from collections import Counter
from decimal import Decimal, localcontext
from functools import cache
from itertools import pairwise

import numpy as np
import pytest

import infoproof
from infoproof.kernel.evaluation import Scope
from infoproof.kernel.numeric import ball, sign
from infoproof.notation import parse_term
from infoproof.trees import criteria, estimates


@cache
def impurity(counts, gini):
    with localcontext(prec=60):
        shares = [Decimal(count) / sum(counts) for count in counts]
        return 1 - sum(p * p for p in shares) if gini else -sum(p * p.ln() for p in shares) / Decimal(2).ln()


def score(groups, criterion):
    def of(rows):
        return impurity(tuple(Counter(row["y"] for row in rows).values()), criterion == "gini")

    rows = [row for group in groups.values() for row in group]
    with localcontext(prec=60):
        gain = of(rows) - sum(len(group) * of(group) for group in groups.values()) / len(rows)
        divisor = impurity(tuple(map(len, groups.values())), False) if criterion == "gain-ratio" else 1
        return round(gain / divisor, 45)


def grouped(rows, name, threshold=None):
    groups = {}
    for row in rows:
        cell = row[name]
        side = cell if isinstance(cell, str) else f"{'<=' if cell <= threshold else '>'} {threshold}"
        groups.setdefault(side, []).append(row)
    return groups


def best_groups(rows, table, name, criterion):
    numbers = sorted({row[name] for row in rows if isinstance(row[name], int)})
    known = [row[name] for row in table if isinstance(row[name], int)]
    cuts = [max(x for x in known if 2 * x <= low + high) for low, high in pairwise(numbers)]
    options = [grouped(rows, name, cut) for cut in cuts or numbers or [None]]
    return max(options, key=lambda groups: score(groups, criterion.removesuffix("-ratio")))


def reference(rows, table, criterion):
    counts = Counter(row["y"] for row in rows)
    splits = {name: best_groups(rows, table, name, criterion) for name in rows[0] if name != "y"}
    scores = {name: score(groups, criterion) for name, groups in splits.items() if len(groups) > 1}
    if len(counts) == 1 or not scores:
        return counts, max((row["y"] for row in table), key=counts.__getitem__)
    winner, *tied = (name for name in scores if scores[name] == max(scores.values()))
    children = {branch: reference(group, table, criterion) for branch, group in splits[winner].items()}
    return counts, winner, tied, pytest.approx({name: float(value) for name, value in scores.items()}), children


def outline(node):
    if "label" in node:
        return node["counts"], node["label"]
    children = {branch: outline(child) for branch, child in node["children"].items()}
    return node["counts"], node["feature"], node.get("tied", []), node.get("scores", node["gains"]), children


@pytest.mark.parametrize("criterion", ["gain", "gain-ratio", "gini"])
@pytest.mark.parametrize("seed", range(15))
def test_the_tree_is_the_one_that_plain_id3_grows(seed, criterion):
    pick = random.Random(seed)
    cells = {"a": "pq", "n": [*range(0, 30, 3), 1, "?", "NA"], "b": "pqr?", "m": [-5, 0, 2, 9], "c": "pq"}
    cells["y"] = "xyz"[: pick.randint(2, 3)]
    table = [{name: pick.choice(values) for name, values in cells.items()} for _ in range(pick.randint(8, 60))]
    tree = infoproof.tree(table, "y", criterion=criterion, numeric=["n", "m"])
    assert outline(tree.to_dict()["root"]) == reference(table, table, criterion)


@pytest.mark.parametrize("criterion", ["gain", "gain-ratio", "gini"])
@pytest.mark.parametrize("size", [3, 1000, 10**8])
def test_an_estimate_is_within_its_stated_error(size, criterion):
    for seed in range(5):
        table = np.random.default_rng(seed).integers(1, size, (2 + seed, 3))
        table[0] = 1, 0, 0
        estimate, error = estimates.scores(table.sum(0)[np.newaxis], np.zeros(len(table), int), table, criterion)
        exact = ball(criteria.score(tuple(map(tuple, table.tolist())), criterion), 200)
        assert abs(exact - estimate[0]) < error[0] < 1e-3


@pytest.mark.parametrize(("criterion", "head"), [("gain", "IG"), ("gain-ratio", "gain_ratio")])
@pytest.mark.parametrize("table", [((2, 3), (4, 0), (3, 2)), ((1, 0, 6), (5, 5, 1)), ((1, 2), (2, 4), (1, 2))])
def test_a_score_is_exactly_the_kernels_measure(table, criterion, head):
    measure = Scope(unit="nats").value(parse_term(f"{head}{table}"))
    assert sign(criteria.score(table, criterion, "nats") - measure) == 0


def test_different_tables_can_tie_exactly():
    # Both leave 6 bits: 6 e(3, 3), and 2 e(1, 1) + 4 e(2, 2).
    tables = [((3, 3), (2, 0)), ((1, 1), (2, 2), (2, 0)), ((4, 2), (1, 1))]
    assert criteria.best_tables(tables, "gain") == [0, 1]


@pytest.mark.parametrize("criterion", ["gain", "gain-ratio", "gini"])
def test_a_gap_too_small_for_floats_is_no_tie(criterion):
    n = 10**9
    tables = [((n, n), (n, n)), ((n + 1, n - 1), (n - 1, n + 1))]
    assert criteria.best_tables(tables, criterion) == [1]
