"""Verdicts about random variables. The kernel checks each one, so these tests are about what search can reach."""

from itertools import combinations, pairwise
from random import Random

import pytest
from support.polymatroids import information, random_problem, random_term, text

from infoproof.kernel.shannon import cases
from infoproof.notation import read_problem, to_text
from infoproof.search.attempts import Deadline
from infoproof.search.variables import decide, find_example, proofs
from infoproof.search.variables.deciding import Search
from infoproof.search.variables.proofs import Families
from infoproof.terms import InputError


def finding(claim, *givens, unit="bits", seconds=None):
    return decide(read_problem(claim, givens, unit), Deadline(seconds))


def holds(claim, *givens, unit="bits"):
    theorem = finding(claim, *givens, unit=unit).theorem
    return None if theorem is None else theorem.holds


def has_plain_proof(claim, givens):
    search = Search(read_problem(claim, givens), Deadline(None))
    return bool(search.prove(Families.quick) or search.prove(Families.thorough))


def joint(names):
    return f"H({','.join(names)})"


def shuffled_names(count):
    return [f"V{k}" for k in Random(count).sample(range(500), count)]


def threshold(least, shares):
    recover = [f"H(S|{','.join(group)}) = 0" for group in combinations(shares, least)]
    return recover + [f"I(S;{','.join(group)}) = 0" for group in combinations(shares, least - 1)]


@pytest.mark.parametrize("count", [3, 4, 5, 6])
def test_a_plain_proof_is_found_exactly_when_the_full_program_has_one(count):
    random = Random(count)
    problems = [random_problem(random, count) for _ in range(45)]
    assert {truth for _, _, truth in problems} == {True, False}
    for claim, givens, truth in problems:
        assert has_plain_proof(claim, givens) == truth, (claim, givens)


@pytest.mark.parametrize("count", [4, 5, 6])
def test_the_pruned_program_alone_is_complete(count, monkeypatch):
    monkeypatch.setattr(proofs, "MORE_PEELS", 0)
    random = Random(-count)
    for claim, givens, truth in (random_problem(random, count) for _ in range(40)):
        search = Search(read_problem(claim, givens), Deadline(None))
        assert bool(search.prove(Families.thorough)) == truth, (claim, givens)


@pytest.mark.parametrize("count", [3, 4, 5])
def test_random_claims_get_the_verdict_of_the_full_program(count):
    random = Random(100 + count)
    for claim, givens, truth in (random_problem(random, count) for _ in range(25)):
        assert holds(claim, *givens) is truth, (claim, givens)


SHARING = ["H(S|P,Q) = 0", "H(S|Q,T) = 0", "H(S|T,U) = 0", "I(S;P,T) = 0", "I(S;Q,U) = 0", "I(S;P,U) = 0"]
RELAY = ["independent(U, V)", "H(P|U) = 0", "H(Q|V) = 0", "H(V|P,M) = 0", "H(U|Q,M) = 0", "H(M) <= c"]
NOISY = "Y|X ~ [[3/4, 1/4], [1/4, 3/4]]"


@pytest.mark.parametrize(
    "statements",
    [
        ["H(U,V) = H(U) + H(V|U) <= H(U) + H(V)"],
        ["I(U;W) = I(U;V)", "U -> V -> W", "U -> W -> V"],
        ["I(U;W) <= I(V;W) <= H(V)", "(T, U) -> V -> W"],
        ["H(U,V|W) = H(U) + H(V)", "independent(U, V, W)"],
        ["H(U) = 0", "H(V) = 0", "H(U|V) = 0"],
        ["H(Q) + H(T) >= 3 H(S)", *SHARING],
        ["H(U) + H(V) <= 2 c", *RELAY],
        ["r > I(U;W)", "r > H(V)", "U -> V -> W"],
        ["H(U|V) < H(U) + 1e-25"],
        ["H(U) != -1"],
        ["H(U,V) != H(V)", "H(U|V) != 0"],
        ["H(U) > 0", "I(U;V) != 0"],
        ["I(U;V) <= min(H(U), H(V)) <= max(H(U), H(V)) <= H(U,V)"],
        ["abs(H(U) - H(V)) <= H(U|V) + H(V|U)"],
        ["H(U,V) <= log 15", "H(U) <= log 3", "H(V) <= log 5"],
        ["H(U,V) <= 2 ln 2 nats", "H(U) <= 1 bit", "H(V) <= 1"],
        ["log(3) I(U;V) <= H(U) + (log(3) - 1) H(V)"],
        ["r <= H(U)", "r = I(U;V)"],
        ["H(Z) >= H(X)", "Z = X xor Y", "independent(X, Y)"],
        ["H(Z|Y) = H(X|Y)", "Z = X - Y"],
        ["I(X;Y) <= 3/2", "X ~ (1/2, 1/4, 1/4)"],
        ["H(X) <= 1", "X ~ (t, 1 - t)"],
        ["I(X;Y) <= 1 - Hb(1/4)", NOISY],
        ["I(X;Z) <= 1 - Hb(1/4)", "X ~ (1/2, 1/2)", NOISY, "X -> Y -> Z"],
        ["I(U;V) <= H(U)", "H(U) * H(V) > 1"],
        ["I(U;V) <= (1 + 1e-12) H(U)"],
        ["(2 - 1e-300) H(U,V,W) <= H(U,V) + (1 + 1e-50) H(V,W) + H(U,W)"],
        ["H(Q) + H(T) >= (3 - 1e-12) H(S)", *SHARING],
        ["H(U) < 1", "H(U) <= 1", "H(U,V) <= 1 - 1e-12"],
        ["H(U) = 0", "H(U) <= (1 - 1e-14) H(V)", "H(V) <= H(U)"],
        ["H(U) <= 1e400", "H(U,V) <= 1e399"],
        ["r >= 0", "1e-20 r >= H(U)"],
    ],
    ids=lambda statements: statements[0],
)
def test_true_claims_are_proved(statements):
    assert holds(*statements) is True


@pytest.mark.parametrize(
    "statements",
    [
        ["I(U;V|W) <= I(U;V)"],
        ["H(U) > 0"],
        ["H(U|V) <= H(U) <= H(V)"],
        ["(1 + 1e-12) I(U;V) <= H(U)"],
        ["(1 + 1e-80) I(U;V) <= H(U)"],
        ["H(Q) + H(T) >= (3 + 1e-12) H(S)", *SHARING],
        ["H(P) + H(Q) + H(T) + H(U) > 4 H(S)", "H(S) > 0", *threshold(2, "PQTU")],
        ["H(U) + H(V) < 2 c", "c > 0", *RELAY],
        ["I(P;Q) <= I(P;Q|U) + I(P;Q|V) + I(U;V)"],
        ["I(U;V) <= I(U;V|P) + I(U;V|Q) + 30 I(P;Q) + 30 I(P;Q|U)"],
        ["I(U;V) = 2", "H(U) = 3", "H(V) = 2", "H(U,V) = 4"],
        ["I(U;V) = 0", "H(U) = log 3", "H(V) = log 6"],
        ["I(U;V) = 0", "H(U) = 3/2", "H(V) = 1"],
        ["H(U) >= 1e-20", "H(U) > 0"],
        ["H(U) >= 0.3", "0.2 < H(U) < 0.4"],
        ["H(U) <= 6"],
        ["H(U) != H(V)", "H(U) > 1"],
        ["H(U) <= H(V)", "H(U) != H(V)"],
        ["r >= H(U)", "2 r = H(U) + H(V)"],
        ["H(U,V) <= max(H(U), H(V))"],
        ["sqrt(2) I(U;V) <= H(U)"],
        ["H(U,V) <= 1 nat", "H(U) <= 1 bit", "H(V) <= 1/2 bit"],
        ["H(U) * H(V) <= H(U,V)"],
        ["I(U;V) / H(U) <= 1"],
        ["H(U|V=1) <= H(U)"],
        ["H(Z) >= H(X)", "Z = X + Y"],
        ["I(X;Y) = 0", "X ~ (1/3, 2/3)", "Y ~ {a: 1/2, b: 1/2}"],
        ["I(X;Y) <= 0.1", NOISY],
        ["H(Y) = H(X)", "Y = X^2"],
        ["H(Y) = H(X)", "Y = abs(X)"],
        ["H(X) = 1", "X ~ (t, 1 - t)"],
    ],
    ids=lambda statements: statements[0],
)
def test_false_claims_get_a_law(statements):
    assert holds(*statements) is False


def test_a_bound_on_shares_is_refuted_by_a_scheme_that_is_made_of_small_ones():
    ring = "PQTUV" * 2
    givens = [f"H(S|{ring[k]},{ring[k + 1]}) = 0" for k in range(5)]
    givens += [f"I(S;{ring[k]},{ring[k + 2]}) = 0" for k in range(5)]
    shares = "H(P) + H(Q) + H(T) + H(U) + H(V)"
    assert holds(f"{shares} >= 7.5 H(S)", *givens) is True
    assert holds(f"{shares} >= (7.5 + 1e-12) H(S)", *givens) is False


def test_a_claim_about_all_subsets_gets_a_first_program_smaller_than_the_full_one():
    names = shuffled_names(9)
    every = " + ".join(joint(group) for size in range(1, 10) for group in combinations(names, size))
    (case,) = Search(read_problem(f"{every} >= 256 {joint(names)}"), Deadline(None)).open_cases()
    assert len(next(case.attempts[0].quick())) < 36 * 2**7


def test_a_real_that_must_equal_an_entropy_in_nats_gets_an_exact_value():
    assert holds("r > I(U;V)", "r >= I(U;V)", "I(U;V) > 0", unit="nats") is False


def test_the_simplest_law_is_preferred():
    (law,) = finding("I(X;Y|Z) <= I(X;Y)").theorem.certificate.evidence["point"]
    assert to_text(law) == "X, Y, Z ~ {(0,0,0): 1/4, (0,1,1): 1/4, (1,0,1): 1/4, (1,1,0): 1/4}"


@pytest.mark.parametrize("count", [12, 70])
def test_han_and_shearer_have_proofs_of_linear_length(count):
    names = shuffled_names(count)
    for width in (count - 1, 5):
        cover = " + ".join(joint((names * 2)[k : k + width]) for k in range(count))
        theorem = finding(f"{width} {joint(sorted(names))} <= {cover}").theorem
        assert theorem.holds
        assert len(theorem.certificate.evidence["proofs"][0]["cases"][0]["steps"]) <= 4 * count


def test_data_processing_along_a_long_chain_takes_four_steps_and_its_reverse_is_refuted():
    names = shuffled_names(40)
    far, near, chain = f"I({names[0]};{names[-1]})", f"I({names[9]};{names[30]})", " -> ".join(names)
    theorem = finding(f"{far} <= {near}", chain).theorem
    assert len(theorem.certificate.evidence["proofs"][0]["cases"][0]["steps"]) == 4
    assert holds(f"{far} >= {near}", chain) is False


def test_two_informations_along_a_chain_are_compared_without_a_program(monkeypatch):
    monkeypatch.setattr("infoproof.search.linear.multipliers.Program", None)
    chain = "P -> (Q, T) -> U -> V"
    assert holds("I(V;P) <= I(Q,T;U)", chain)
    assert holds("0 >= 3 I(P;V|T) - 3 I(U;P|T)", chain)
    assert holds("I(U;V) >= I(W;V)", "H(W|U) = 0")


@pytest.mark.parametrize("count", [3, 4, 5])
def test_a_comparison_of_two_random_terms_is_right_whenever_it_is_offered(count):
    names, random, proved = shuffled_names(count), Random(count), 0
    for _ in range(60):
        first, second, third, fourth = (",".join(random.sample(names, random.randint(1, 2))) for _ in range(4))
        given = random.choice(["", "", f"|{names[1]}"])
        givens = [" -> ".join(names), "H({}|{}) = 0".format(*random.sample(names, 2))]
        search = Search(
            read_problem(f"I({first};{second}{given}) <= I({third};{fourth}{given})", givens), Deadline(None)
        )
        search.open_cases()[0].compare()
        proved += bool(search.proved())
    assert proved >= 10


@pytest.mark.parametrize("count", [9, 12, 20])
def test_sets_that_were_uncrossed_at_random_are_proved(count):
    names, random = shuffled_names(count), Random(count)
    start = [frozenset(random.sample(names, count // 2)) for _ in names]
    end = list(start)
    for j, k in (random.sample(range(count), 2) for _ in names):
        end[j], end[k] = end[j] | end[k], end[j] & end[k]
    assert holds(f"{text((1, members) for members in start)} >= {text((1, members) for members in end)}")


def test_sums_of_random_terms_with_weights_are_proved():
    names, random = shuffled_names(9), Random(1)
    terms = [(random.randint(1, 5), information(*random_term(random, names))) for _ in range(25)]
    assert holds(f"{text((weight * sign, members) for weight, term in terms for sign, members in term)} >= 0")


def test_variables_far_from_the_claim_do_not_matter():
    secret, *path = shuffled_names(30)
    givens = [f"H({secret}|{left},{right}) = 0" for left, right in pairwise(path)]
    apart = (path[::2], path[1::2], path[:11:2] + path[13::2])
    givens += [f"I({secret};{','.join(group)}) = 0" for group in apart]
    assert holds(f"H({path[11]}) + H({path[12]}) >= 3 H({secret})", *givens)


ONE_COPY = "2 I({0};{1}) <= I({2};{3}) + I({2};{0},{1}) + 3 I({0};{1}|{2}) + I({0};{1}|{3})"
TWO_COPIES = "2 I(P;Q) <= 3 I(P;Q|U) + 3 I(P;U|Q) + 3 I(Q;U|P) + 2 I(P;V) + 2 I(Q;U|V)"


@pytest.mark.parametrize(("claim", "steps"), [(ONE_COPY.format("Q", "P", "U", "U'"), 1), (TWO_COPIES, 2)])
def test_non_shannon_inequalities_are_proved_by_copy_steps(claim, steps):
    search = Search(read_problem(claim), Deadline(None))
    assert search.prove(Families.quick) is None
    certificate = search.copy([(1,) * steps]).certificate
    ((*_, case),) = cases(certificate.problem, certificate.evidence)
    assert len(case["copies"]) == steps


def test_a_claim_that_only_fails_to_be_of_shannon_type_is_unknown_for_that_reason(monkeypatch):
    monkeypatch.setattr("infoproof.search.variables.copies.MAX_BLOCKS", 5)
    monkeypatch.setattr("infoproof.search.variables.partitions.ODDS", (6,))
    found = finding(TWO_COPIES)
    assert (found.theorem, found.why.key) == (None, "shannon.not_shannon")


def test_a_true_claim_that_is_not_linear_is_unknown_for_that_reason():
    assert finding("I(U;V)^2 <= H(U) * H(V)").why.key == "shannon.not_linear"


def test_a_problem_too_large_for_the_full_program_is_unknown_for_that_reason(monkeypatch):
    monkeypatch.setattr("infoproof.search.variables.partitions.MAX_CELLS", 1000)
    padding = " + ".join(f"I({left};{right})" for left, right in pairwise(shuffled_names(30)))
    assert finding(f"{TWO_COPIES} + {padding}").why.key == "shannon.too_large"


@pytest.mark.parametrize(
    "statements",
    [["I(U;V) = 0.3", "H(U) = 2.2", "H(V) = 1.7", "H(U,V) = 3.5"], ["H(U,V) <= 100", "H(U) <= 60", "H(V) <= 60"]],
)
def test_a_claim_that_fails_only_beyond_small_rational_laws_is_said_to_seem_false(statements):
    found = finding(*statements)
    assert (found.theorem, found.why.key) == (None, "shannon.seems_false")


def test_a_law_that_would_be_checked_past_the_deadline_is_not_checked(monkeypatch):
    monkeypatch.setattr("infoproof.search.variables.models.PER_OUTCOME", 1000.0)
    found = finding("H(U) <= 6", seconds=1000)
    assert (found.theorem, found.why.key) == (None, "shannon.unchecked")
    assert holds("H(U) <= 6") is False


def test_a_large_uniform_law_is_written_by_its_name():
    (law,) = finding("H(U) < 10").theorem.certificate.evidence["point"]
    assert to_text(law) == "U ~ uniform(1024)"


def test_no_time_gives_no_verdict():
    found = finding("I(U;V) <= H(U)", seconds=0)
    assert (found.theorem, found.why.key) == (None, "shannon.out_of_time")


@pytest.mark.parametrize(
    "givens",
    [["H(U) <= 1", "H(U) >= 1 + 1e-12"], ["I(U;V) < 0"], ["H(U) = 1", "H(V) = 1", "H(U,V) = 3"], ["H(U) != H(U)"]],
)
def test_givens_that_contradict_each_other_are_an_input_error(givens):
    for search in (decide, find_example):
        with pytest.raises(InputError, match="contradict"):
            search(read_problem("H(U) >= 0", givens), Deadline(None))


@pytest.mark.parametrize(
    "givens", [["U -> V -> W"], ["H(U) = 2", "I(U;V) = 1", "r > H(V)"], ["H(U) * H(V) > 1"], ["U ~ (1/3, 2/3)"]]
)
def test_an_example_is_found_for_givens_that_can_be_met(givens):
    law, *_ = find_example(read_problem("H(U) >= 0", givens), Deadline(None))
    assert "U" in law.variables
