"""Closed claims and counterexamples: laws fix what they fix, and no more."""

import itertools
import math
import random
from collections import Counter
from fractions import Fraction

import pytest

from infoproof import InputError
from infoproof.explaining.decimals import to_float
from infoproof.kernel.failures import Rejected, Undecided
from infoproof.kernel.points import Point, is_closed
from infoproof.kernel.theorems import Certificate, Theorem
from infoproof.notation import parse_given, read_expression, read_problem
from infoproof.notation.reading import as_binding

COINS = ["X ~ (1/2, 1/2)", "Y ~ (1/2, 1/2)"]
NOISY = "[[0.9, 0.1], [0.1, 0.9]]"
SQUARE = "X, Y ~ [[1/4, 1/4], [1/4, 1/4]]"


def evaluated(claim, givens):
    return Theorem(Certificate(read_problem(claim, givens), {"rule": "evaluation"})).holds


def at(claim, givens, point):
    parsed = [as_binding(given) or given for given in map(parse_given, point)]
    return Theorem(Certificate(read_problem(claim, givens), {"rule": "counterexample", "point": parsed})).holds


@pytest.mark.parametrize(
    ("claim", "givens"),
    [
        ("H(X) + H(Y) = 2", COINS),
        ("H(Z) = 3/2", [*COINS, "independent(X, Y)", "Z = X + Y"]),
        ("I(X;Y;Z) = -1", [SQUARE, "Z = X xor Y"]),
        ("H(Z) = 2", [SQUARE, "Z = (X, Y)"]),
        ("I(X;Z) = 1 - Hb(0.18)", [COINS[0], f"Y|X ~ {NOISY}", f"Z|Y ~ {NOISY}"]),
        ("I(Y;Z|X) = 0", [COINS[0], f"Y|X ~ {NOISY}", f"Z|X ~ {NOISY}"]),
        ("I(Y;Z) = 0", [*COINS, "independent(X, Y)", f"Z|X ~ {NOISY}"]),
        ("H(Z|X,Y) = I(X;Z) = 0", [SQUARE, "Z|X,Y ~ [[1, 0], [0, 1], [0, 1], [1, 0]]"]),
        ("I(Y;Z) = 1", [SQUARE, "Z|X,Y ~ [[[1, 0], [0, 1]], [[1, 0], [0, 1]]]"]),
        ("H(Y|X=b) = 1", ["X ~ {a: 1/2, b: 1/2}", "Y|X ~ {b: (1/2, 1/2), a: (0, 1)}"]),
        ("H(Y) = Hb(1/4)", ["X ~ {a: 1/2, b: 1/2}", "Y|X ~ {a: {u: 1}, b: {u: 1/2, v: 1/2}}"]),
        ("H(Y|X=2) = 1", ["X ~ {2: 1/2, 1: 1/2}", "Y|X ~ [[1, 0], [1/2, 1/2]]"]),
        ("I(X;Z) = 1", ["X, Y ~ [[1/2, 0], [0, 1/2]]", "Y, Z ~ [[0, 1/2], [1/2, 0]]", "X -> Y -> Z"]),
        ("H(Z) = 0", ["X ~ (0, 1)", "Z = 1/X"]),
        ("H(X) = 1", [*COINS, "I(X;Y) = 1/2"]),
    ],
)
def test_true_closed_claims_are_proved(claim, givens):
    assert evaluated(claim, givens)
    assert not Point(read_problem(claim, givens).givens).is_true(read_problem(claim + " + 1", givens).claim)


@pytest.mark.parametrize(
    ("claim", "givens"),
    [
        ("I(X;Y) = 0", COINS),
        ("H(Z) = 3/2", [*COINS, "Z = X + Y"]),
        ("I(Y;Z) = 0", [*COINS, f"Z|X ~ {NOISY}"]),
        ("I(X;Z) = 0", [SQUARE, "Y, Z ~ [[1/4, 1/4], [1/4, 1/4]]"]),
        ("H(X,Y,Z) = 3", [*COINS, "Z ~ uniform(2)", "independent(X, Y)", "independent(X, Z)", "independent(Y, Z)"]),
        ("I(W;Y|X) = 0", [COINS[0], f"Y|X ~ {NOISY}", "X, W ~ [[1/4, 1/4], [1/4, 1/4]]"]),
        ("H(X) <= 1", ["X ~ (t, 1 - t)"]),
    ],
)
def test_what_the_givens_leave_open_is_not_evaluated(claim, givens):
    assert not is_closed(read_problem(claim, givens))
    with pytest.raises(Rejected):
        evaluated(claim, givens)


@pytest.mark.parametrize("givens", [["x^2 < 0"], [*COINS, "I(X;Y) = 2"], ["y = 1/(x - x)"], [SQUARE, "X -> Z -> Y"]])
def test_a_false_claim_is_not_refuted_while_the_givens_may_be_contradictory(givens):
    with pytest.raises(Undecided):
        evaluated("1 = 2", givens)


def test_a_false_claim_is_refuted_beside_givens_that_constants_meet():
    assert not evaluated("H(X) = 2", [*COINS, "A -> B -> C", "independent(A, X)"])


@pytest.mark.parametrize(
    "givens",
    [
        ["x = 1/2", "x > 3/4"],
        ["X, Y ~ [[1/2, 0], [0, 1/2]]", "independent(X, Y)"],
        [SQUARE, "Z = X xor Y", "X -> Y -> Z"],
        [SQUARE, "X ~ (1/3, 2/3)"],
        [SQUARE, f"Y|X ~ {NOISY}"],
        [COINS[0], "Y|X ~ [[1, 0], [0, 1], [1, 0]]"],
        [COINS[0], "Y|X ~ [[1, 0.1], [0, 0.9]]"],
        [COINS[0], "Z = 1/X"],
        ["X, Y ~ (1/2, 1/2)"],
        ["X ~ [[1/2, 0], [0, 1/2]]"],
        ["X, Y ~ {(0, 0): 1/2, (1, 1, 1): 1/2}"],
        ["distribution(p, q)", "p = (1/2, 1/2)", "q = (1, 0, 0)"],
        ["y = 1/0"],
    ],
)
def test_invalid_or_contradictory_givens_are_bad_input(givens):
    with pytest.raises(InputError):
        evaluated("1 = 2", givens)


@pytest.mark.parametrize(
    ("claim", "givens", "point"),
    [
        ("x/x = 1", [], ["x = 0"]),
        ("KL(p||q) = KL(q||p)", ["p > 0"], ["p = (1/2, 1/2)", "q = (1/4, 3/4)"]),
        ("I(X;Y) = 0", COINS, ["X, Y ~ {(0, 0): 1/2, (1, 1): 1/2}"]),
        ("H(Y) = 1", [f"Y|X ~ {NOISY}"], ["X ~ (1, 0)"]),
        ("H(Y) = 1", [f"Y|X ~ {NOISY}"], ["X, Y ~ {(1, 0): 1/10, (1, 1): 9/10}"]),
        ("H(X) = 1", ["X ~ (t, 1 - t)"], ["t = 0"]),
        ("H(empirical(x)) > 0", ["sample(x)"], ["x = (1, 1)"]),
    ],
)
def test_counterexamples_refute(claim, givens, point):
    assert at(claim, givens, point) is False


@pytest.mark.parametrize(
    ("claim", "givens", "point"),
    [
        ("x/x = 1", [], ["x = 1"]),
        ("x/x = 1", [], []),
        ("diff(y, x) = 0", [], ["x = 1", "y = x"]),
        ("p[0] + p[1] = 1", ["distribution(p)", "size(p) = 2", "r = {a: 1}"], ["p = {a: 1/2, b: 1/2}"]),
        ("size(empirical(x)) = size(q)", ["sample(x)", "distribution(q)"], ["x = (0, 0)", "q = (1/2, 1/2)"]),
        ("x/x = 1", ["x != 0"], ["x = 0"]),
        ("x - x = 0", [], ["x = inf"]),
        ("x^2 >= 0", [], ["x = sqrt(-1)"]),
        ("x*y = 1", ["y = 1/x"], ["x = 0"]),
        ("x = 1", ["x = 1"], ["x = 2"]),
        ("sum(p[i], i) = 1", ["distribution(p)"], ["p = (1, 1)"]),
        ("sum(p[i]^2, i) <= 1", ["distribution(p)"], ["p = (2, -1)"]),
        ("size(p) = size(q)", ["distribution(p, q)"], ["p = (1, 0)", "q = (1, 0, 0)"]),
        ("sum(a[i] - a[i], i) = 0", ["sequence(a)"], ["a = (inf, 0)"]),
        ("H(empirical(x)) <= log(size(p))", ["sample(x)", "distribution(p)"], ["x = (0, 1, 2)", "p = (1, 0)"]),
        ("H(X) = 1", COINS, ["X, Y ~ {(0, 0): 1/2, (0, 1): 1/2}"]),
        ("I(X;Y) > 0", [], COINS),
        ("I(X;Z) <= I(X;Y)", ["X -> Y -> Z"], ["X, Y, Z ~ {(0, 0, 0): 1/2, (1, 0, 1): 1/2}"]),
        ("I(X;Y) = 0", ["independent(X, Y)"], ["X, Y ~ {(0, 0): 1/2, (1, 1): 1/2}"]),
        ("H(Z|X,Y) = 0", ["Z = X + Y"], ["X, Y, Z ~ {(0, 0, 0): 1/2, (0, 0, 1): 1/2}"]),
        ("H(Y|X) = Hb(0.1)", [f"Y|X ~ {NOISY}"], ["X, Y ~ {(0, 0): 1/2, (1, 1): 1/2}"]),
        (
            "I(Y;Z|X) = 0",
            [*COINS, "Z|X ~ [[1/2, 1/2], [1/2, 1/2]]"],
            ["X, Y, Z ~ {(0, 0, 0): 1/4, (0, 1, 1): 1/4, (1, 0, 0): 1/4, (1, 1, 1): 1/4}"],
        ),
    ],
)
def test_true_claims_have_no_counterexample(claim, givens, point):
    with pytest.raises(Rejected):
        at(claim, givens, point)


NAMES = "ABCD"


def marginal(joint, places):
    masses = Counter()
    for outcome, mass in joint.items():
        masses[tuple(outcome[k] for k in places)] += mass
    return masses


def entropy(joint, places):
    return -sum(mass * math.log2(mass) for mass in marginal(joint, places).values() if mass)


def random_joint(generator):
    """Some variables are independent and some are functions of others, so that structure is common."""
    joint = {(): Fraction(1)}
    for k in range(len(NAMES)):
        parents = [j for j in range(k) if generator.random() < 0.5]
        chances = {key: Fraction(generator.choice([0, 1, 2, 2, 4]), 4) for key in marginal(joint, parents)}
        joint = {
            (*outcome, bit): mass * abs(1 - bit - chances[tuple(outcome[j] for j in parents)])
            for outcome, mass in joint.items()
            for bit in (0, 1)
        }
    return joint


def true_facts(joint, generator):
    for _ in range(generator.randint(2, 5)):
        places = generator.sample(range(len(NAMES)), generator.choice([1, 2, 2, 3]))
        cells = (f"({', '.join(map(str, key))}): {mass}" for key, mass in marginal(joint, places).items())
        yield f"{', '.join(NAMES[k] for k in places)} ~ {{{', '.join(cells)}}}"
    for a, b, c in generator.sample(list(itertools.permutations(range(len(NAMES)), 3)), 6):
        if abs(entropy(joint, [a]) + entropy(joint, [b]) - entropy(joint, [a, b])) < 1e-12:
            yield f"independent({NAMES[a]}, {NAMES[b]})"
        if (
            abs(entropy(joint, [a, b]) + entropy(joint, [b, c]) - entropy(joint, [a, b, c]) - entropy(joint, [b]))
            < 1e-12
        ):
            yield f"{NAMES[a]} -> {NAMES[b]} -> {NAMES[c]}"


def test_facts_about_a_joint_law_never_contradict_and_fix_only_its_own_entropies():
    generator, checked = random.Random(5), 0
    for _ in range(150):
        joint = random_joint(generator)
        facts = list(true_facts(joint, generator))
        places = generator.sample(range(len(NAMES)), generator.randint(2, 3))
        expression = read_expression(f"H({', '.join(NAMES[k] for k in places)})", facts)
        try:
            value = Point(expression.givens).value(expression.term)
        except Undecided:
            continue
        checked += 1
        assert to_float(value) == pytest.approx(entropy(joint, places)), facts
    assert checked > 40
