from fractions import Fraction

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from infoproof.notation import machine, parse, parse_claim, parse_given, parse_term, read_problem, to_text
from infoproof.terms import (
    Call,
    Declaration,
    Independence,
    Information,
    InputError,
    Law,
    Markov,
    Name,
    Number,
    Quantity,
    Vector,
    call,
    number,
)


def test_the_grammar_has_no_conflicts():
    assert machine.build_parser(strict=True).rules


@pytest.mark.parametrize(
    ("text", "bracketed"),
    [
        ("1/2 log2 3", "(1/2)*log2(3)"),
        ("ln 2 * 3", "ln(2)*3"),
        ("ln 2 x", "ln(2)*x"),
        ("log2(x)^2", "(log2(x))^2"),
        ("log2 x^2", "log2(x^2)"),
        ("log 1/2", "log(1/2)"),
        ("log 1 / 2", "(log(1))/2"),
        ("log y/x", "(log(y))/x"),
        ("√2/2 + \\sqrt 3/4", "sqrt(2)/2 + sqrt(3)/4"),
        (r"\log_2{x}^3", "log2(x^3)"),
        ("log log x", "log(log(x))"),
        ("-2^2", "-(2^2)"),
        ("2^3^2", "2^(3^2)"),
        ("2^-x y", "(2^(-x))*y"),
        ("a/b/c", "(a/b)/c"),
        ("a/b c", "(a/b)*c"),
        ("x(1 - x)^2", "x*((1 - x)^2)"),
        ("(8/14)0.811", "(8/14)*0.811"),
        ("2|x - |y||", "2*abs(x - abs(y))"),
        ("X + 1 xor Y", "(X + 1) xor Y"),
        ("-[a + b]", "-(a + b)"),
    ],
)
def test_precedence(text, bracketed):
    assert parse(text) == parse(bracketed)


@pytest.mark.parametrize(
    ("spelled", "plain"),
    [
        ("½·3 + ¼×2", "1/2*3 + 1/4*2"),
        ("1½", "1 + 1/2"),
        ("−log₂ q", "-log2(q)"),
        ("log₁₀ x²", "log10(x^2)"),
        ("2⁻¹⁰", "2^-10"),
        ("KL(p̂‖q)", "KL(p_hat, q)"),
        ("D(p||q) ≥ 0", "KL(p, q) >= 0"),
        ("√2 ≈ 1.41…", "sqrt(2) ~= 1.41..."),
        ("Ｈ（ｐ）＝１", "H(p) = 1"),
        ("𝐻(𝑝) ≤ ∞", "H(p) <= inf"),
        ("αβ₁ + π", "alpha*beta_1 + pi"),
        ("−Σ pᵢ log₂ pᵢ", "-sum(p[i]*log2(p[i]), i)"),
        ("⌈x⌉ + ⌊y⌋", "ceil(x) + floor(y)"),
        ("H(현실) = 2비트", "H(현실) = 2 bits"),
        ("2**3 == 8", "2^3 = 8"),
        ("np.log(2) + math.log2(np.e)", "ln(2) + log2(e)"),
        ("{'a': 1/2, \"b\": 1/2,}", "{a: 1/2, b: 1/2}"),
        (r"\frac{9}{14}\log_2\frac{9}{14}", "9/14*log2(9/14)"),
        (r"\frac34 + \tfrac1{2} + \dfrac{\frac12}x", "3/4 + 1/2 + (1/2)/x"),
        (r"{log}_{2} 8 + \log_23 + \log_{10}x + \log_3 9", "log2(8) + log2(3) + log10(x) + log(9, 3)"),
        (r"\log2 + \ln2", "log(2) + ln(2)"),
        (r"D_{\mathrm{KL}}(p \| q) + D_\text{KL}\left(p \middle\| q\right)", "KL(p||q) + KL(p||q)"),
        (r"\operatorname{KL}(\hat p \parallel \tilde{q})", "KL(p_hat||q_tilde)"),
        (r"H_b\left(\frac{1}{4}\right) \le 1\,\text{bit}", "Hb(1/4) <= 1 bit"),
        (r"I(X_1; Y_{2} \mid Z)", "I(X_1;Y_2|Z)"),
        (r"\lim_{q \to 0^+} q \log q + 1", "limit(q*log(q), q, 0+) + 1"),
        (r"\lim_{x\to 1^{-}} x", "limit(x, x, 1-)"),
        (r"\sum_{i=1}^{n} p_i \log \frac{p_i}{q_i}", "sum(p[i]*log(p[i]/q[i]), i)"),
        (r"\sum_{x \in \mathcal{X}} p(x) \ln q(x)", "sum(p[x]*ln(q[x]), x)"),
        (r"\sum_{i,j} r_{ij}", "sum(r[i,j], i, j)"),
        (r"\frac{d}{dx} x \ln x", "diff(x*ln(x), x)"),
        (r"\arg\min_{q} q^2", "argmin(q^2, q)"),
        (r"9.8 \times 10^{-4}", "9.8e-4"),
        (r"1.5 \text{ bits/symbol}", "1.5 bits"),
        (r"70\%", "70%"),
        (r"\mathbb{H}[X] + \mathcal{D}_{KL}(p \| q)", "H(X) + KL(p||q)"),
        ("log_20.5 + Log2(3)", "log2(0.5) + log2(3)"),
        (r"X \perp Y", "independent(X, Y)"),
        ("I(X, Y)", "I(X;Y)"),
        ("I(X, Y | Z)", "I(X;Y|Z)"),
        ("gini(1/2, 1/2)", "gini((1/2, 1/2))"),
        (r"\frac{4!}{2!\,2!} + \binom{5}{2} + {4 \choose 1} + math.factorial(3)", "24/(2*2) + 10 + 4 + 6"),
        (r"{1 \over 2} + \nicefrac{1}{3} + ³⁄₄ + Fraction(1, 5)", "1/2 + 1/3 + 3/4 + 1/5"),
        (r"\sqrt[4]{x + 1} + ∛8 + pow(2, x)", "(x + 1)^(1/4) + 8^(1/3) + 2^x"),
        (r"1\,048\,576 + 1_000", "1048576 + 1000"),
        (r"$\textcolor{red}{\num{0.5}} \not= \SI{2}{\bit}$", "0.5 != 2 bits"),
        (r"\( 2~bits \)", "2 bits"),
        ("math.log(8, 2) + math.log(max(1, 2))", "log(8, 2) + ln(max(1, 2))"),
        ("H(np.array([0.5, 0.5]))", "H((0.5, 0.5))"),
        ("log0.5 + log4 + log3(9) + LOG2(8) + ld(8)", "log(0.5) + log(4) + log(9, 3) + log2(8) + log2(8)"),
        (r"\log_{1/2} 4", "log(4, 1/2)"),
    ],
)
def test_every_spelling_gives_the_same_term(spelled, plain):
    assert parse(spelled) == parse(plain)


@pytest.mark.parametrize(
    ("text", "value"),
    [
        ("0.3", "3/10"),
        (".3", "3/10"),
        ("70%", "7/10"),
        ("1e-12", "1/1000000000000"),
        ("1.20", "6/5"),
        ("0.246...", "123/500"),
    ],
)
def test_a_decimal_is_exact_and_keeps_its_spelling(text, value):
    assert parse(text) == Number(Fraction(value), text)


def test_only_a_fraction_in_lowest_terms_is_one_number():
    assert parse("9/14") == number(Fraction(9, 14))
    assert [parse(text) for text in ("4/2", "1/0", "0/4")] == [call("/", 4, 2), call("/", 1, 0), call("/", 0, 4)]


def test_a_weight_and_its_logarithm_are_factors_of_one_product():
    p, q = Name("p"), Name("q")
    assert parse("-p log(p/q)") == call("neg", call("*", p, call("log", call("/", p, q))))


def test_the_quick_paths_agree_with_the_grammar():
    assert parse("(1/2, -0.25, 3, 4/2, 1e-3, -1/3)") == parse("((1/2), -0.25, 3, 4/2, 1e-3, -1/3)")
    assert parse("I(A, B; C|D, E) + H(A, B) + H(A|B)") == parse("I (A, B; C|D, E) + H (A, B) + H (A|B)")


def test_givens():
    half = Vector((number(Fraction(1, 2)),) * 2)
    assert parse_given("Y|X, W ~ [[1/2, 1/2], [1/2, 1/2]]") == Law(("Y",), Vector((half, half)), ("X", "W"))
    assert parse_given("(A, B) -> C -> D") == Markov((("A", "B"), ("C",), ("D",)))
    assert parse_given("independent(X, (Y, Z))") == Independence((("X",), ("Y", "Z")))
    assert parse_given("sequence(a, b)") == Declaration("sequence", ("a", "b"))
    assert parse("H(X|Z, Y=1)") == Information((("X",),), ("Z",), (("Y", number(1)),))


def test_keywords_may_be_labels_and_variables():
    assert parse("{e: 1/2, log: 1/4, bit: 1/4}").labels == (Name("e"), Name("log"), Name("bit"))
    assert parse("I(H; D|I)") == Information((("H",), ("D",)), ("I",))
    assert parse("empirical(a, e, a)") == Call("empirical", (Vector((number(2), number(1)), (Name("a"), Name("e"))),))


def test_units():
    claim = parse_claim("1 bit = ln 4 - ln 2 nats")
    assert claim.unit == "bits"
    assert claim.sides[1] == Quantity(parse("ln 4 - ln 2"), "nats")
    assert parse("H(p) + 1 bit").args[1] == Quantity(number(1), "bits")


@pytest.mark.parametrize(
    ("text", "at", "words"),
    [
        ("H(1/2, 1/2 = 1", "= 1", "cannot stand here"),
        ("log(1 + (2)", "(1 +", "never closed"),
        ("(1, 2]", "]", "does not match"),
        ("1 + 2)", ")", "closes nothing"),
        ("1 + 2 3", "3", "operator is missing"),
        ("2 + entrpy(p)", "entrpy", "did you mean entropy"),
        ("1 + KL(p)", "KL", "2 arguments, not 1"),
        (r"\frac{1}{2} \cdot \alpha + \foo", r"\foo", "not part of the notation"),
        ("log 1/0.25", "1/", "two ways"),
        ("ln 2x", "2x", "two ways"),
        (r"\log 2\pi e", "2", "two ways"),
        ("log2.5", ".5", "two ways"),
        ("H([1/4]*4)", "[", "repeats a list"),
        ("H(2*[0.5])", "2*", "repeats a list"),
        ("1 + x_{n+1}", "x_", "subscript"),
        ("② H(X)", "②", "not part of the notation"),
        ("1 + comb(n, 2)", "comb", "whole numbers"),
        ("1 + 99999999!", "9", "whole numbers"),
        (r"1 + \sum_{k=1}^{3} k", r"\sum", "whole alphabet"),
        ("1 =< 2", "<", "the relations are"),
        ("log -1", "-", "in brackets"),
        ("ln(1,5)", "ln", "1 argument"),
        ("½ · log₂ 3 @ 4", "@", "not part of the notation"),
        ("1 + 1e999999999", "1e9", "limit"),
        ("H(p) ~ 0.5", "~", "~="),
        ("log 3/2^2", "3/2", "two ways"),
        ("1 + I(X)", "I(X)", "two groups"),
        ("1 + H(p||q)", "H(", "divergence"),
    ],
)
def test_an_error_points_at_the_place(text, at, words):
    with pytest.raises(InputError, match=words) as caught:
        parse(text)
    assert (caught.value.source, caught.value.position) == (text, text.index(at))


@pytest.mark.parametrize(
    "text",
    [
        "(" * 10_000 + "1" + ")" * 10_000,
        "-" * 5000 + "x",
        "2^" * 5000 + "2",
        "x/" * 5000 + "x",
        "ln " * 5000 + "x",
        "9" * 400_000,
    ],
    ids=["brackets", "signs", "powers", "quotients", "functions", "digits"],
)
def test_input_beyond_the_limits_is_refused(text):
    with pytest.raises(InputError, match="limit"):
        parse(text)


@pytest.mark.parametrize(
    ("claim", "name", "declaration"),
    [
        ("H(XY) = H(X) + H(Y|X)", "XY", "variable"),
        ("H(Y|X_1X_2) <= H(Y|X_1)", "X_1X_2", "variable"),
        ("ln xy = ln x + ln y", "xy", "real"),
        ("1 >= -plogp", "plogp", "real"),
    ],
)
def test_names_that_are_run_together_are_refused_unless_declared(claim, name, declaration):
    with pytest.raises(InputError, match="would be read as one") as caught:
        read_problem(claim)
    assert caught.value.position == claim.index(name)
    assert name in to_text(read_problem(claim, [f"{declaration}({name})"]).claim)


def test_long_sums_and_long_integers_are_within_the_limits():
    assert len(parse(" + ".join(["x"] * 3000)).args) == 3000
    assert parse("1" + "0" * 20_000) == number(10**20_000)
    assert to_text(number(10**20_000)) == "1" + "0" * 20_000


@pytest.mark.parametrize(
    ("read", "text"), [(parse_term, "1 = 1"), (parse_claim, "1"), (parse_claim, "X ~ (1, 0)"), (parse_given, "x")]
)
def test_the_wrong_sort_of_text_is_refused(read, text):
    with pytest.raises(InputError):
        read(text)


@pytest.mark.parametrize("cache", ["fresh", "damaged", "blocked"])
def test_the_parser_works_whatever_the_state_of_its_cache(cache, tmp_path, monkeypatch):
    monkeypatch.setenv("XDG_CACHE_HOME", str(tmp_path))
    if cache == "blocked":
        (tmp_path / "infoproof").write_text("a file where the folder should be")
    else:
        machine.parser.__wrapped__()
        (tables,) = (tmp_path / "infoproof").iterdir()
        tables.write_bytes(tables.read_bytes()[: 200 if cache == "damaged" else None])
    monkeypatch.setattr(machine, "parser", machine.parser.__wrapped__)
    assert parse("1 - 2 - 3") == call("+", 1, call("neg", 2), call("neg", 3))


PIECES = [
    *"()[]{}|,;:+-*/^=<>~_.'\"\\% ½²₂∑‖xpXY012eH", "I(", "H(", "KL(", "log", "ln ", "sum(", "limit(", "->", " bits",
    r"\frac", r"\lim_", r"\sum_", r"\log_", r"\text", r"\left", r"\hat", "0.5", "...", " xor ", "empirical(", "real(",
    "p[i]",
]  # fmt: skip


@settings(derandomize=True, deadline=None, max_examples=500)
@given(st.lists(st.sampled_from(PIECES), max_size=12).map("".join))
def test_any_text_is_read_or_refused_with_a_place(text):
    try:
        shown = to_text(read_problem(f"{text} = 1").claim)
    except InputError as error:
        assert error.position is None or 0 <= error.position <= len(error.source)
    else:
        assert parse_claim(shown)
