"""The kernel's rule, on evidence written by hand: one test for each side condition, and mutated certificates."""

from copy import deepcopy
from fractions import Fraction
from random import Random

import pytest

from infoproof.kernel import storage
from infoproof.kernel.failures import Rejected
from infoproof.kernel.theorems import Certificate, Theorem
from infoproof.notation import parse_term, read_problem
from infoproof.search.attempts import Deadline
from infoproof.search.variables import decide
from infoproof.terms import Claim, Declaration, Information, Name, Problem, number


def term(weight, *groups, given="", **more):
    return {"weight": weight, "term": Information(tuple(map(tuple, groups)), tuple(given)), **more}


def fact(weight, kind, place, part=0):
    return {"weight": weight, "fact": [kind, place, part]}


def case(*steps, goal=0, copies=()):
    return {"goal": goal, "copies": list(copies), "steps": list(steps)}


def proof(*cases, splits=()):
    return {"splits": list(splits), "cases": list(cases)}


def check(claim, givens, *proofs):
    """Here the declaration of the random variables is given 0, and that of any reals is given 1."""
    return Theorem(Certificate(read_problem(claim, givens), {"rule": "shannon", "proofs": list(proofs)})).holds


def copy(copied, over, copies):
    return {"copied": list(copied), "over": list(over), "copies": list(copies)}


def test_a_sum_of_basic_inequalities_proves_a_claim():
    assert check("I(X;Y) <= H(X)", [], proof(case(term(1, "X", given="Y"))))


def test_a_term_that_the_givens_make_vanish_may_be_subtracted():
    vanishing = term(-1, "X", "Z", given="Y", zero=[fact(-1, "given", 1)])
    assert check("I(X;Z) <= I(X;Y)", ["X -> Y -> Z"], proof(case(term(1, "X", "Y", given="Z"), vanishing)))


@pytest.mark.parametrize(
    ("claim", "givens", "proofs", "fault"),
    [
        ("H(X) <= 0", [], [proof(case(term(-1, "X")))], "negative weight"),
        ("H(X) <= 0", [], [proof(case(term(-1, "X", zero=[])))], "do not add up"),
        ("H(X) <= 0", [], [proof(case(term(-1, "X", zero=[term(-1, "X")])))], "negative weight"),
        ("H(X) <= 0", ["H(X) <= 1"], [proof(case(term(-1, "X", zero=[fact(1, "given", 1)])))], "weaker"),
        ("H(X) <= H(Y)", ["H(X) >= H(Y)"], [proof(case(fact(-1, "given", 1)))], "negative weight"),
        ("I(X;Y;Z) >= 0", [], [proof(case(term(1, "X", "Y", "Z")))], "have a sign"),
        ("H(X) >= H(Y)", [], [proof(case(term(1, "X")))], "do not add up"),
        ("H(X) + R >= 0", [], [proof(case(term(1, "X")))], "do not add up"),
        ("(1 - 1e-40) H(X) >= I(X;Y)", [], [proof(case(term(1, "X", given="Y")))], "do not add up"),
        ("H(X) >= 1e-40", [], [proof(case(term(1, "X")))], "weaker"),
        ("H(X) <= 1.5849625007211561", ["H(X) <= log 3"], [proof(case(fact(1, "given", 1)))], "weaker"),
        ("H(X) <= 1 bit", ["H(X) <= 1 nat"], [proof(case(fact(1, "given", 1)))], "do not add up"),
        ("H(X) > 0", [], [proof(case(term(1, "X")))], "strict"),
        ("H(X) > 0", ["H(X) >= 0"], [proof(case(fact(1, "given", 1)))], "strict"),
        ("H(X) > 0", ["H(Y) > 0"], [proof(case(term(1, "X"), fact(0, "given", 1)))], "strict"),
        ("H(X) != 0", [], [proof(case(term(1, "X")))], "strict"),
        ("H(X) = 0", [], [proof(case(term(1, "X")))], "other links"),
        ("0 <= H(X) <= 1", [], [proof(case(term(1, "X")))], "other links"),
        ("H(X) <= 0", [], [proof()], "case is missing"),
        ("H(X) <= 0", [], [proof(case(goal=None))], "strict"),
        ("H(X) <= 0", [], [proof(case(fact(-1, "given", 0)))], "malformed"),
        ("H(X) > H(Y)", ["H(X) != H(Y)"], [proof(case(fact(1, "case", 0)), splits=[0])], "case is missing"),
        ("H(X) > H(Y)", ["H(X) != H(Y)"], [proof(case(fact(1, "case", 0)))], "malformed"),
        ("min(H(X), H(Y)) >= H(X)", [], [proof(case(fact(-1, "extreme", 0)))], "negative weight"),
        ("H(X) <= 1", ["H(X) ~= 1"], [proof(case(fact(-1, "given", 1)))], "malformed"),
        ("H(X) + 0/0 >= 0", [], [proof(case(term(1, "X")))], "divisor"),
        ("H(X) + ln(-1) - ln(-1) >= 0", [], [proof(case(term(1, "X")))], "undefined"),
        ("H(X) + inf - inf >= 0", [], [proof(case(term(1, "X")))], "finite"),
        ("H(X) + 0 * (1/H(X)) >= 0", [], [proof(case(term(1, "X")))], "not linear"),
        ("H(X) + R - R >= 0", ["R = 1/H(X)"], [proof(case(term(1, "X")))], "not linear"),
        ("H(X|Y=1) <= H(X)", [], [proof(case(term(1, "X", "Y")))], "not linear"),
        ("max(H(X), 1/H(X)) >= H(X)", [], [proof(case(fact(1, "extreme", 0)))], "not linear"),
        ("H(X) * H(Y) >= 0", [], [proof(case(term(1, "X")))], "not linear"),
        ("H(X|Z,Y) <= 0", ["Z = X * Y"], [proof(case(fact(-1, "given", 1, 1)))], "malformed"),
        ("H(X|Z) <= 0", ["Z = X - X"], [proof(case(fact(-1, "given", 1, 1)))], "malformed"),
        ("I(X;Y) <= 0", ["X ~ (1/2, 1/2)", "Y ~ (1/2, 1/2)"], [proof(case(fact(1, "law", 1, 1)))], "malformed"),
    ],
)
def test_evidence_that_breaks_a_side_condition_is_rejected(claim, givens, proofs, fault):
    with pytest.raises(Rejected, match=fault):
        check(claim, givens, *proofs)


@pytest.mark.parametrize(
    ("copies", "fault"),
    [
        ([copy("X", "Y", "Z")], "new name"),
        ([copy("X", "Y", "U"), copy("Z", "Y", "U")], "new name"),
        ([copy("XZ", "Y", "UU")], "new name"),
        ([copy("X", "X", "U")], "twice"),
        ([copy("XX", "Y", "UV")], "twice"),
        ([copy("U", "Y", "V")], "exist"),
        ([copy("X", "U", "U")], "exist"),
        ([copy("X", "Y", "UV")], "size"),
        ([copy("X", "Y", [f"U{k}"]) for k in range(17)], "too many"),
    ],
)
def test_a_copy_step_needs_old_variables_and_new_names(copies, fault):
    steps = term(1, "X", "Z", given="Y")
    assert check("I(X;Z|Y) >= 0", [], proof(case(steps, copies=[copy("X", "Y", "U")])))
    with pytest.raises(Rejected, match=fault):
        check("I(X;Z|Y) >= 0", [], proof(case(steps, copies=copies)))


def test_a_copy_may_not_take_the_name_of_a_variable_of_the_givens():
    with pytest.raises(Rejected, match="new name"):
        check("H(X) >= 0", ["H(U) = 0"], proof(case(term(1, "X"), copies=[copy("X", "", "U")])))


def test_an_irrational_weight_has_its_sign_checked():
    assert check("sqrt(2) H(X) >= 0", [], proof(case(term(parse_term("sqrt(2)"), "X"))))
    with pytest.raises(Rejected, match="negative weight"):
        check("(1 - sqrt(2)) H(X) >= 0", [], proof(case(term(parse_term("1 - sqrt(2)"), "X"))))


def test_a_real_cannot_pass_for_the_constant():
    problem = Problem(Claim((Name(""), number(0)), (">=",)), (Declaration("real", ("",)),))
    with pytest.raises(Rejected):
        Theorem(Certificate(problem, {"rule": "shannon", "proofs": [proof(case())]}))


# A true claim with its givens, and a false one that is close to it.
NEIGHBOURS = [
    ("I(X;Z) <= I(X;Y)", ["X -> Y -> Z"], "I(X;Z) <= I(X;Y)", ["X -> Z -> Y"]),
    ("I(X;Z) <= I(X;Y)", ["X -> Y -> Z"], "I(X;Z) < I(X;Y)", ["X -> Y -> Z"]),
    ("H(K) >= H(M)", ["I(M;C) = 0", "H(M|C,K) = 0"], "H(K) >= H(M)", ["I(M;C) >= 0", "H(M|C,K) = 0"]),
    ("I(X;Y) <= min(H(X), H(Y))", [], "I(X;Y) >= min(H(X), H(Y))", []),
    ("H(X) > 0", ["I(X;Y) != 0"], "H(X) > 0", ["I(X;Y) != 1"]),
    ("H(X,Y) <= log 6", ["H(X) <= log 3", "H(Y) <= 1"], "H(X,Y) <= log 5", ["H(X) <= log 3", "H(Y) <= 1"]),
    (
        "I(A;B) <= I(A;B|C) + I(A;B|D) + I(C;D) + I(A;B|E) + I(A;E|B) + I(B;E|A)",
        [],
        "I(A;B) <= I(A;B|C) + I(A;B|D) + I(C;D) + I(A;B|E) + I(A;E|B) + 0 I(B;E|A)",
        [],
    ),
]


def places(data):
    for key, value in list(data.items() if isinstance(data, dict) else enumerate(data)):
        yield data, key
        if isinstance(value, dict | list):
            yield from places(value)


def mutate(evidence, random):
    everywhere = list(places(evidence["proofs"]))
    holder, key = random.choice(everywhere)
    other, other_key = random.choice(everywhere)
    if random.random() < 0.2:
        del holder[key]
    elif isinstance(holder[key], int | Fraction):
        holder[key] = random.choice((0, 1, -1, None, -holder[key], 2 * holder[key], Fraction(1, 2), True))
    else:
        holder[key] = deepcopy(other[other_key])


@pytest.mark.parametrize(("claim", "givens", "false_claim", "false_givens"), NEIGHBOURS)
def test_no_mutation_of_a_proof_replays_for_a_false_claim(claim, givens, false_claim, false_givens):
    theorem = decide(read_problem(claim, givens), Deadline(None)).theorem
    assert storage.loads(storage.dumps([theorem]))[0].holds
    false_problem, random = read_problem(false_claim, false_givens), Random(claim)
    for mutations in [0, *[1, 2, 3] * 50]:
        evidence = deepcopy(theorem.certificate.evidence)
        for _ in range(mutations):
            if evidence["proofs"]:
                mutate(evidence, random)
        with pytest.raises(Rejected):
            Theorem(Certificate(false_problem, evidence))
