"""Forged proofs of false claims. Each is right but for one side condition, and replays if that is not checked."""

from contextlib import suppress
from fractions import Fraction
from math import prod

import pytest

from infoproof.kernel import storage
from infoproof.kernel.failures import Rejected
from infoproof.kernel.forms import ONE, ZERO, Atom, Form, variable
from infoproof.kernel.optima import Optimum, check_settlement, obligations
from infoproof.kernel.theorems import Certificate, Theorem
from infoproof.notation import parse_term, read_problem
from infoproof.search.attempts import Deadline
from infoproof.search.proving import SHORT, find_proof, prove
from infoproof.terms import Binding, InputError

X, ENTRY, MIDDLE = variable("x"), variable("a", "i0"), variable("between 0")
EMPTY = {"step": "empty", "by": None}


def known(form):
    return {"by": "known", "form": Form.of(form)}


def derive(derivation):
    return {"step": "derive", "by": derivation}


def compare(proof):
    return {"step": "compare", "proofs": [proof]}


def absurd(derivation):
    return {"step": "empty", "by": derivation}


def split(form, *branches):
    return {"step": "sign", "form": form, "branches": list(branches)}


def plain(form, *signs):
    return {"signs": list(signs), "proof": derive(known(form))}


def total(form, lemma):
    return {"by": "total", "form": form, "witness": None, **lemma}


def slope(form, anchor, guards, rise, start):
    return {
        "by": "slope",
        "form": form,
        "variable": X,
        "anchor": anchor,
        "guards": guards,
        "slope": rise,
        "start": start,
    }


def box(low, high):
    return compare(derive({"by": "box", "form": X, "bounds": [[X, low, high]], "cuts": []}))


def across_a_pole(guards):
    falling = {"signs": [-1, 0], "proof": split(MIDDLE, *[derive(known(-(MIDDLE**-2)))] * 3)}
    return compare(derive(slope(X**-1, -ONE, guards, falling, plain(-1, -1))))


def with_no_room(anchor):
    return compare(derive(slope(X, Form.of(anchor), [], {"signs": [], "proof": EMPTY}, plain(anchor, anchor // 2))))


def of_one_sign(sign):
    return compare(derive(total(ENTRY, plain(ENTRY, sign) if sign else {"signs": [1], "proof": EMPTY})))


FORGERIES = {
    "the sign is the wanted one": ("x >= 0", [], compare(derive(known(X)))),
    "the form is the wanted one": ("x >= 0", [], compare(derive(known(1)))),
    "every entry is compared": ("(x^2, x) >= 0", [], compare(derive(known(X * X)))),
    "every case is covered": ("x >= 0", [], split(X, compare(derive(known(X))))),
    "an empty case is empty": ("x >= 0", [], EMPTY),
    "a contradiction contradicts": ("x >= 0", [], absurd(known(X))),
    "an undefined side is no excuse": ("x/0 = 1", [], {"step": "undefined"}),
    "the size is fixed": ("gini(p) = 0", [], {"step": "size", "size": 1, "proof": compare(derive(known(0)))}),
    "both are of one form": ("x >= 0", [], compare(derive({"by": "both", "parts": [known(X), known(1)]}))),
    "a lemma is proved": ("x >= 0", [], compare(derive({"by": "proved", "form": X, **plain(X, 1)}))),
    "a tangent is at a positive number": ("x >= 0", [], absurd({"by": "tangent", "at": -ONE})),
    "a logarithm is of a positive number": ("x >= 0", [], absurd({"by": "logarithm", "of": known(-3)})),
    "a strict sum has a strict term": (
        "sum(a[i]^2, i) > 0", ["sequence(a)"], compare(derive(total(ENTRY**2, plain(ENTRY**2, 0, 1)))),
    ),
    "terms of both signs may cancel": (
        "sum(a[i], i) != 0", ["sequence(a)", "a != 0"], compare(derive(total(ENTRY, plain(ENTRY, -1, 1)))),
    ),
    "a generic index is new": (
        "sum(a[i], i) != 0", ["sequence(a)", "a != 0"], split(ENTRY, *map(of_one_sign, (1, -1, 0))),
    ),
    "a point in between is new": ("x < 0", ["0 < x < 1"], split(MIDDLE - X, *map(with_no_room, (-2, 2, -2)))),
    "no guard is left out": ("1/x < 0", ["x > 1"], across_a_pole([])),
    "each guard is proved": ("1/x < 0", ["x > 1"], across_a_pole([derive(known(MIDDLE))])),
    "a box's lower end is known": ("x > 0", [], box(Fraction(1), None)),
    "a box's upper end is known": ("x < 0", [], box(None, Fraction(-1))),
}  # fmt: skip


@pytest.mark.parametrize("condition", FORGERIES)
def test_a_proof_that_breaks_one_condition_is_rejected(condition):
    claim, givens, proof = FORGERIES[condition]
    with pytest.raises(Rejected):
        Theorem(Certificate(read_problem(claim, givens), {"rule": "analysis", "proof": proof}))


@pytest.mark.parametrize(
    ("claim", "givens", "proof"),
    [
        ("x >= 0", ["x > 0"], compare(derive(known(X)))),
        ("x > 0", ["x > 1"], box(Fraction(1), None)),
        ("x > 0", ["x > 1"], compare(derive(slope(X, ZERO, [], plain(1, 1), plain(0, 0))))),
        ("sum(a[i], i) != 0", ["sequence(a)", "a > 0"], of_one_sign(1)),
    ],
)
def test_the_same_steps_prove_true_claims(claim, givens, proof):
    assert Theorem(Certificate(read_problem(claim, givens), {"rule": "analysis", "proof": proof})).holds


def twin_sums(*spellings):
    """One sum under two namings of its indices. Their quotient is undefined at 0, so it must not cancel."""
    twins = []
    for indices in spellings:
        form = ENTRY * prod(variable("a", index) for index in indices)
        for index in indices:
            form = Form.of(Atom("sum", form, indices=(index,)))
        twins.append(form)
    return absurd(total(twins[0] / twins[1], plain(0, 0)))


@pytest.mark.parametrize(
    "proof",
    [
        absurd({"by": "exponential", "of": known(Atom("ln", Form.of(-2)))}),
        twin_sums(["#1"], ["#2"]),
        twin_sums(["#1", "#2"], ["#2", "#1"]),
    ],
    ids=["ln", "sum", "double sum"],
)
def test_a_saved_proof_cannot_bring_atoms_that_the_kernel_would_not_make(proof):
    forgery = object.__new__(Theorem)
    problem = read_problem("0 = 1", ["sequence(a)", "a <= 0", "a >= 0"])
    object.__setattr__(forgery, "certificate", Certificate(problem, {"rule": "analysis", "proof": proof}))
    object.__setattr__(forgery, "holds", True)
    with pytest.raises(InputError):
        storage.loads(storage.dumps([forgery]))


def best_evidence(problem):
    """A proof if the prover has one. Otherwise an evaluation, which may give either verdict."""
    theorem = prove(problem, Deadline(None), SHORT)
    return theorem.certificate.evidence if theorem else {"rule": "evaluation"}


def is_settled(term, givens, kind, value, points, checked=True):
    """Whether the kernel takes this for the optimum, when each obligation gets the best evidence there is."""
    problem = read_problem(f"{term} = 0", givens, "nats")
    evidence = {"rule": "optimum", "term": problem.claim.sides[0], "kind": kind, "side": 1}
    evidence |= {"value": parse_term(value), "points": list(map(parse_term, points))}
    with suppress(Rejected, InputError, TypeError):
        optimum = Optimum(problem, evidence["term"])
        bound, others, _ = obligations(optimum, evidence)
        evidence["bound"] = find_proof(bound, Deadline(None), SHORT, where_defined=True) or {"step": "undefined"}
        evidence["checks"] = list(map(best_evidence, others)) if checked else []
        check_settlement(optimum, evidence)
        return True
    return False


@pytest.mark.parametrize(
    "settlement",
    [
        ("argmin(x^2, x)", [], "unique", "0", ["0"]),
        ("minimum(x, x)", ["x >= 1"], "attained", "1", ["1"]),
        ("argmax(x^2, x)", ["-1 <= x <= 1"], "tied", "1", ["-1", "1"]),
        ("minimum(x, x)", ["x > 0"], "unattained", "0", ["0", "1"]),
    ],
)
def test_a_true_optimum_is_settled(settlement):
    assert is_settled(*settlement)


COPIED_COIN = ["0 <= t <= 1", "X, Y ~ [[t, 0], [0, 1 - t]]", "independent(X, Y)"]
ON_TWO = "uniform(size(q)) + (0, 0)"
FALSE_OPTIMA = {
    "the bound holds": ("minimum(x^2, x)", [], "attained", "1", ["1"]),
    "the value is attained": ("minimum(x^2, x)", [], "attained", "-1", ["0"]),
    "no check is left out": ("minimum(x^2, x)", [], "attained", "-1", ["0"], False),
    "no independence narrows the range": ("minimum((2*t - 1)^2, t)", COPIED_COIN, "attained", "0", ["1/2"]),
    "the point is in the range": ("minimum(x, x)", ["x > 1"], "attained", "0", ["0"]),
    "the point is finite": ("minimum(exp(-x), x)", [], "attained", "0", ["inf"]),
    "the givens are defined there": ("argmin(x^2, x)", ["y = 1/x"], "unique", "0", ["0"]),
    "a place is the only one": ("argmin(0*x, x)", [], "unique", "0", ["0"]),
    "a place is more than attained": ("argmin(0*x, x)", [], "attained", "0", ["0"]),
    "a tie is of two points": ("argmin(x^2, x)", [], "tied", "0", ["0", "0"]),
    "a tie leaves a value alone": ("minimum(0*x, x)", [], "tied", "0", ["0", "1"]),
    "the value is constant": ("minimum(x, x)", [], "attained", "x", ["0"]),
    "the point stays put": ("maximum(diff(x*a, a), x)", ["a > 0", "x <= a"], "attained", "2*a", ["a"]),
    "the point fixes no size": ("minimum(gini(q), q)", [], "attained", "0", ["0*uniform(size(q)) + (1, 0)"]),
    "the value fixes no size": ("maximum(size(q), q)", [], "attained", f"2 + 0*gini({ON_TWO})", ["uniform(size(q))"]),
    "the point is no table": ("minimum(gini(q), q)", ["size(q) = 2"], "attained", "-5", ["[[1/4, 1/4], [1/4, 1/4]]"]),
    "the value is no list": ("minimum(x^2, x)", [], "attained", "(0, 0)", ["0"]),
    "the bound is not reached": ("minimum(x, x)", ["x >= 0"], "unattained", "0", ["0", "1"]),
    "the bound is approached": ("minimum(x, x)", ["x >= 0"], "unattained", "-1", ["0", "1"]),
    "it is approached in the range": ("minimum(x, x)", ["x >= 1"], "unattained", "0", ["0", "1"]),
    "there is room to approach it": ("minimum(x, x)", ["x >= 1"], "unattained", "0", ["0", "0"]),
}


@pytest.mark.parametrize("condition", FALSE_OPTIMA)
def test_an_optimum_that_breaks_one_condition_is_rejected(condition):
    assert not is_settled(*FALSE_OPTIMA[condition])


@pytest.mark.parametrize(
    ("claim", "givens"),
    [
        ("q > 0", ["sample(x)", "distribution(q)", "mean(1/q[x[k]], k) <= 5"]),
        ("0 bits + sum((p[i]*H(q)) nats, i) = H(q)/ln(2)", ["distribution(p, q)"]),
        ("KL(bernoulli(x)||bernoulli(y)) >= 0", []),
        ("sum(p[i]/p[i], i) = size(p)", ["distribution(p)"]),
        ("KL(p||q) + 1 > KL(p||q)", []),
        ("t*KL(p||q) > 0", ["t >= 0", "p != q"]),
        ("sum(log(p[i]/q[i]), i) = sum(log(p[i]), i) - sum(log(q[i]), i)", []),
        ("sqrt(x)^2 = x", []),
        ("(x^2)^(1/2) = x", []),
        ("exp(ln(x^2)/2) = x", ["x != 0"]),
        ("sum(r[i,j]*r[j,i], i, j) = sum(r[i,j]^2, i, j)", ["distribution(r)"]),
        ("sum(p[i]*sum(q[i]^2, i), i) = sum(p[i]*q[i]^2, i)", []),
    ],
)
def test_a_trap_is_not_proved(claim, givens):
    assert prove(read_problem(claim, givens), Deadline(None), SHORT) is None


@pytest.mark.parametrize(
    ("claim", "givens", "point"),
    [
        ("diff(y, x) = 0", [], {"x": "1", "y": "x"}),
        ("p[0] + p[1] = 1", ["distribution(p)", "size(p) = 2"], {"p": "{a: 1/2, b: 1/2}"}),
        ("size(empirical(x)) = size(q)", ["sample(x)", "distribution(q)"], {"x": "(0, 0)", "q": "(1/2, 1/2)"}),
        ("size(p) = size(q)", ["distribution(p, q)"], {"p": "(1, 0)", "q": "(1, 0, 0)"}),
        ("sum(p[i], i) = 1", ["distribution(p)"], {"p": "(1, 1)"}),
        ("x < inf", [], {"x": "inf"}),
        ("x > 0", ["x > 1"], {"x": "0"}),
        ("exp(y) = x", ["y = ln(x)"], {"x": "-1"}),
    ],
)
def test_a_point_that_is_not_allowed_refutes_nothing(claim, givens, point):
    evidence = {"rule": "counterexample", "point": [Binding(name, parse_term(text)) for name, text in point.items()]}
    with pytest.raises(Rejected):
        Theorem(Certificate(read_problem(claim, givens), evidence))
