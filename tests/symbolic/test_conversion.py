from fractions import Fraction

import pytest
import sympy
from sympy import And, Derivative, Eq, Idx, IndexedBase, Limit, Rational, Sum, Symbol, oo, symbols

import infoproof
from infoproof import InputError
from infoproof.notation import parse_term, to_text
from infoproof.symbolic import KL, H, Hb, I, argmin, assumptions_of, counts, from_sympy, log, size, to_sympy
from infoproof.terms import Number

p, q = symbols("p q", cls=IndexedBase)
i = Idx("i", (1, size(p)))
x, y, n, X, Y, Z = symbols("x y n X Y Z")


def spelled(expr):
    return to_text(from_sympy(expr)).replace(" ", "")


@pytest.mark.parametrize(
    ("expr", "text"),
    [
        (Sum(p[i] * log(p[i] / q[i]), i), "sum(p[i]*log(p[i]/q[i]),i)"),
        (-y * sympy.log(x) - (1 - y) * sympy.log(1 - x), "-y*ln(x)-(1-y)*ln(1-x)"),
        (x * sympy.log(x, 2), "x*log2(x)"),
        (1 + KL(p, q) + H(p), "H(p)+KL(p||q)+1"),
        (sympy.sqrt(x) / (2 * y), "sqrt(x)/(2*y)"),
        (Limit(x * log(x), x, 0), "limit(x*log(x),x,0+)"),
        (Limit(1 / x, x, oo), "limit(1/x,x,inf)"),
        (Derivative(Hb(x), x, 2), "diff(diff(Hb(x),x),x)"),
        (Sum(x / n, (n, 0, 1)), "x/0+x/1"),
        (And(x < 1, x > 0), "0<x<1"),
        (H(X, given=Y) >= I(X, (Y, Z), given=Eq(Y, 1)), "H(X|Y)>=I(X;Y,Z|Y=1)"),
    ],
)
def test_terms_read_as_a_textbook_prints_them(expr, text):
    assert spelled(expr) == text


@pytest.mark.parametrize(("value", "written"), [(0.3, "0.3"), (0.1 + 0.2, "0.3"), (2.5e-30, "2.5e-30"), (2.0, "2.0")])
def test_a_float_is_the_decimal_that_it_prints_as(value, written):
    assert from_sympy(sympy.Float(value)) == Number(Fraction(written), written)


@pytest.mark.parametrize(
    ("expr", "cause"),
    [
        (Eq(x, x), "already turned"),
        (0 * sympy.log(0), "already turned"),
        (sympy.sin(x), "sin"),
        (sympy.I * x, "ImaginaryUnit"),
        (p[1], "index"),
        (Sum(i * p[i], i), "all outcomes"),
        (Sum(p[n], (n, 2, size(p))), "all outcomes"),
        (Sum(1 / n**2, (n, 1, oo)), "all outcomes"),
        (And(x > 0, y > 0), "one chain"),
        (sympy.Float(10) ** 999999, "bits"),
    ],
)
def test_what_has_no_term_is_refused(expr, cause):
    with pytest.raises(InputError, match=cause):
        from_sympy(expr)


def test_deep_nesting_is_refused():
    expr = x
    for _ in range(120):
        expr = log(expr)
    with pytest.raises(InputError, match="nested"):
        from_sympy(expr)


def test_text_is_never_run(tmp_path):
    with pytest.raises(InputError, match="neither a number"):
        H([f"open({str(tmp_path / 'made')!r}, 'w')"])
    assert not list(tmp_path.iterdir())


def test_a_bar_between_symbols_is_refused_because_sympy_forgets_its_order():
    with pytest.raises(InputError, match="given="):
        H(Y | X)


@pytest.mark.parametrize(
    ("assumptions", "givens"),
    [
        ({"real": True}, []),
        ({"positive": True}, ["a>0"]),
        ({"nonpositive": True}, ["a<=0"]),
        ({"positive": False}, ["a<=0"]),
        ({"nonzero": True}, ["a!=0"]),
        ({"integer": True, "nonnegative": True}, ["a>=0", "floor(a)=a"]),
        ({"even": True}, ["floor(a/2)=a/2"]),
        ({"noninteger": True}, ["a!=0", "floor(a)!=a"]),
    ],
)
def test_assumptions_become_givens(assumptions, givens):
    assert [to_text(given).replace(" ", "") for given in assumptions_of(Symbol("a", **assumptions) + x)] == givens


@pytest.mark.parametrize("assumption", ["prime", "rational", "irrational", "imaginary", "complex", "infinite"])
def test_an_assumption_that_cannot_be_stated_is_refused(assumption):
    with pytest.raises(InputError):
        assumptions_of(Symbol("a", **{assumption: True}))


def test_two_symbols_of_one_name_are_refused():
    with pytest.raises(InputError, match="both called x"):
        assumptions_of(x - Symbol("x", positive=True))


def test_a_claim_about_integers_is_not_refuted_between_them():
    whole = Symbol("k", integer=True)
    assert infoproof.prove(whole**2 >= whole, timeout=2).verdict != "refuted"
    assert infoproof.prove(x**2 >= x).verdict == "refuted"


def test_a_sum_up_to_a_symbol_makes_it_the_number_of_outcomes():
    assert [to_text(given) for given in assumptions_of(Sum(p[x], (x, 1, n)))] == ["n = size(p)"]
    with pytest.raises(InputError, match="one alphabet"):
        assumptions_of(Sum(p[x], (x, 1, n)) + Sum(q[x], (x, 1, y)))


def test_the_variable_of_an_optimum_brings_its_range():
    positive = Symbol("s", positive=True)
    assert [to_text(given) for given in assumptions_of(argmin(positive + 1 / positive, positive))] == ["s > 0"]


def test_sympy_leaves_a_closed_claim_to_the_kernel():
    assert infoproof.prove(Eq(H(counts(9, 5)), 0.94)).verdict == "rounded"


@pytest.mark.parametrize(("unit", "base"), [("bits", 2), ("nats", sympy.E), ("dits", 10)])
@pytest.mark.parametrize("text", ["log(2)", "Hb(1/2)", "1 bit", "KL((1, 0)||uniform(2))"])
def test_an_expression_keeps_its_value_outside_its_unit(text, unit, base):
    written = to_sympy(parse_term(text), unit)
    assert float(written) == pytest.approx(float(sympy.log(2, base)))
    assert float(infoproof.evaluate(written, unit="nats" if unit != "bits" else "bits")) == pytest.approx(
        float(written)
    )


@pytest.mark.parametrize(
    "expr", [H(X, Y), I(X, Y, given=Z), Hb(x) ** 2, H({"a": x, "b": 1 - x}), Limit(1 / x, x, 0, "-"), Rational(-3, 4)]
)
def test_conversion_goes_both_ways(expr):
    assert to_sympy(from_sympy(expr)) == expr
