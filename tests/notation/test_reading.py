import pytest

from infoproof.notation import parse, read_expression, read_problem, read_unit, to_text
from infoproof.terms import Binding, Call, Claim, Declaration, Information, InputError, Law


def kinds(claim, *givens):
    declarations = [given for given in read_problem(claim, givens).givens if isinstance(given, Declaration)]
    return {name: declaration.kind for declaration in declarations for name in declaration.names}


@pytest.mark.parametrize(
    ("text", "givens", "head"),
    [
        ("H(0.3)", [], "Hb"),
        ("H(1 - t)", [], "Hb"),
        ("H(x)", ["x = 0.3"], "Hb"),
        ("H(1/2, 1/4, 1/4)", [], "entropy"),
        ("H(t, 1 - t)", [], "entropy"),
        ("H(a, b)", ["a = 1/2", "b = 1/2"], "entropy"),
        ("H(p)", [], "entropy"),
        ("H(P)", ["P = (1/2, 1/2)"], "entropy"),
        ("H(t*p + (1 - t)*q)", ["distribution(p, q)"], "entropy"),
        ("H(p, q)", [], "cross_entropy"),
        ("H(현실, uniform(2))", [], "cross_entropy"),
    ],
)
def test_the_meanings_of_h(text, givens, head):
    assert read_expression(text, givens).term.head == head


def test_h_of_random_variables():
    assert read_expression("H(X, Y)").term == Information((("X", "Y"),))
    assert read_expression("H(x)", ["x ~ (1/2, 1/2)"]).term == Information((("x",),))


@pytest.mark.parametrize(
    ("claim", "expected"),
    [
        ("H(P, Q) = H(P) + KL(P||Q)", {"P": "distribution", "Q": "distribution"}),
        ("H(p, (p + q)/2) <= H(p) + 1", {"p": "distribution", "q": "distribution"}),
        ("H(x|y) <= H(x)", {"x": "variable", "y": "variable"}),
        ("R >= H(Play)", {"R": "real", "Play": "variable"}),
        ("H((t, 1 - t)) <= 1", {"t": "real"}),
        ("KL(t*p + (1 - t)*q||q) >= 0", {"t": "real", "p": "distribution", "q": "distribution"}),
        ("mean(-log(q[x[k]]), k) >= 0", {"q": "distribution", "x": "sample"}),
        ("limit(a*x, x, 0+) = 0", {"a": "real"}),
    ],
)
def test_undeclared_names_get_their_kind_from_their_use(claim, expected):
    assert kinds(claim) == expected


def test_a_distribution_with_two_indices_is_joint():
    givens = read_problem("sum(r[i,j], i, j) = sum(p[i], i)", ["distribution(p, r)"]).givens
    assert givens == (Declaration("distribution", ("p",)), Declaration("distribution", ("r",), joint=True))


def test_bindings_follow_what_they_use():
    givens = read_problem("H(Z) = y", ["Z = X xor Y", "y = 2 x", "X, Y ~ [[1/2, 0], [0, 1/2]]", "x = 1"]).givens
    places = {given.name if isinstance(given, Binding) else "law": place for place, given in enumerate(givens)}
    assert places["law"] < places["Z"]
    assert places["x"] < places["y"]


def test_only_the_first_value_of_an_open_name_binds_it():
    assert list(map(type, read_problem("x = 1", ["x = 1", "x = 2"]).givens)) == [Binding, Claim]
    assert list(map(type, read_problem("H(p) = 1", ["distribution(p, q)", "p = q"]).givens)) == [Declaration, Claim]


def test_a_counterexample_can_be_pasted_beside_the_givens():
    pasted = read_problem("H(p) = H(q)", ["distribution(p, q)", "p > 0", "p = (1/2, 1/2)", "q = (1, 0)"])
    assert list(map(type, pasted.givens)) == [Declaration, Claim, Binding, Binding]
    laws = read_problem("H(X) = H(Y)", ["X ~ (1/2, 1/2)", "X, Y ~ {(0,0): 1/2, (1,0): 1/2}"])
    assert list(map(type, laws.givens)) == [Law, Law]


def test_a_hypothesis_with_a_free_index_holds_at_every_index():
    assert read_problem("H(p, q) < inf", ["0 < p[i] <= 2 q[i]"]) == read_problem("H(p, q) < inf", ["0 < p <= 2 q"])
    for unclear in ("p[i] != q[i]", "p[i] <= q[j]", "p[i] > i"):
        with pytest.raises(InputError, match="needs a sum"):
            read_problem("H(p, q) < inf", [unclear])


def test_an_optimum_may_range_over_distributions():
    assert kinds("KL(p||argmin(H(p, q), q)) = 0") == {"p": "distribution", "q": "distribution"}


def test_reading_twice_changes_nothing():
    problem = read_problem("H(p, q) + H(X) + H(t) >= R", ["t = 1/2", "q = p", "H(X|Y) = 0", "R < 0"], "nat")
    assert read_problem(problem.claim, problem.givens, problem.unit) == problem
    assert problem.claim.sides[0].args[2] == Call("Hb", (parse("t"),))
    assert to_text(problem.claim) == "H(p, q) + H(X) + Hb(t) >= R"


@pytest.mark.parametrize(
    ("claim", "givens", "words"),
    [
        ("H(9, 5) = 0.94", [], r"H\(counts\(9, 5\)\)"),
        ("KL(X||q) = H(X|Y)", [], "X is used both"),
        ("H(X + Y) >= 0", [], "Z = X . Y"),
        ("H(2 X) = H(X)", [], "Z = X . Y"),
        ("H(X) >= X", [], "X is used both"),
        ("H(p) = -p log p", [], "p is a distribution"),
        ("H(1 - p) = H(p)", [], "p is a distribution"),
        ("KL(0.3||0.5) = 1", [], "bernoulli"),
        ("IG(S, A) = 1", [], "class counts"),
        ("p[i] >= 0", [], "needs a sum"),
        ("sum(r[i,j], i, j) = sum(r[i], i)", [], "one index and with two"),
        ("diff(x^2, 2) = 1", [], "name that it runs over"),
        ("H(X|Y) = 1", ["X = (1/2, 1/2)"], "give its law with ~"),
        ("a = 1", ["a = b + 1", "b = a"], "in terms of itself"),
        ("H(X) = 1", ["X ~ 1/2"], "a law is a distribution"),
    ],
)
def test_a_misused_name_is_refused_and_pointed_at(claim, givens, words):
    with pytest.raises(InputError, match=words) as caught:
        read_problem(claim, givens)
    assert caught.value.source in (claim, *givens)
    assert caught.value.position is not None


def test_units():
    assert [read_unit(word) for word in ("bit", "NATS", "dit", "비트")] == ["bits", "nats", "dits", "bits"]
    with pytest.raises(InputError, match="bits, nats or dits"):
        read_unit("bytes")
