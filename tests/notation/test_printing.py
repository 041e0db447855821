import shutil
import subprocess
from fractions import Fraction
from math import prod

import pytest
import typst
from hypothesis import given, settings
from hypothesis import strategies as st
from math_core import LatexToMathML

from infoproof.notation import parse, to_latex, to_text, to_typst
from infoproof.terms import Binding, Call, Name, Number, Vector, call, number

PLAIN = [
    "p = (1/2, 1/2)",
    "(1,)",
    "(1/2)/(1/4) + 1.58... - 1",
    "1 - 2^-50",
    "X, Y ~ {(0,0): 1/2, (1,1): 1/2}",
    "Y|X ~ [[0.9, 0.1], [0.1, 0.9]]",
    "(A, B) -> C -> D",
    "independent(X, Y)",
    "distribution(p, q)",
    "Z = X xor Y",
    "-sum(p[i]*log(p[i]/q[i]), i) <= 0 != 1 ~= 1.0",
    "2*sum(r[i,j], i, j)*log(2)*x^(1/2)",
    "KL(p_hat||q_theta) = 0.611 nats",
    "I(X1;Y,Z|W) + H(X|Y=rain) > 1 bit",
    "limit(x*ln(x), x, 0+) + limit(1/x, x, -inf) - (a - b)",
    "diff(Hb(x), x)*argmin(x^2, x)/maximum(-x^2, x)",
    "abs(x)*ceil(y)*floor(alpha)*sqrt(2)*exp(-pi*e)*log(9, 3)*min(1, 2)",
    "IG((2, 3), (4, 0)) = 2.5e-3 < 97.1% < 0.246...",
    "huffman_length(empirical(a, a, b), 3)*mean(x'[k], k)*log2(x)^2*x'^2",
    r'{"a b": 1/4, "$x_1^2$ \\ {#%&~<|>}": 1/4, "\"": 1/4, e: 1/4}',
    '"e" + "log" + "my name"',
]


@pytest.mark.parametrize("text", [*PLAIN, "H(현실) = H({가: 1/2, 나: 1/2})"])
def test_plain_text_prints_as_it_was_written(text):
    assert to_text(parse(text)) == text


@pytest.mark.parametrize(
    ("text", "latex", "typeset"),
    [
        ("-sum(p[i]*log(p[i]/q[i]), i)", r"-\sum_i p_i \log \frac{p_i}{q_i}", "-sum_(i) p_(i) log frac(p_(i), q_(i))"),
        ("KL(p_hat||q)", r"\operatorname{KL}(\hat{p} \,\|\, q)", 'op("KL") (hat(p) thin ‖ thin q)'),
        ("Hb(alpha)", r"H_b(\alpha)", "H_(b) (alpha)"),
        ("ln 2 * 3", r"\ln 2 \cdot 3", "ln 2 dot.op 3"),
        ("log2(x)^2", r"(\log_2 x)^2", "(log_(2) x)^(2)"),
        ("2 * (1/2)", r"2 \cdot \frac{1}{2}", "2 dot.op frac(1, 2)"),
        ("sum(p[i], i) * x", r"\left(\sum_i p_i\right) x", "(sum_(i) p_(i)) x"),
        ("현실", r"\text{현실}", '"현실"'),
    ],
)
def test_the_textbook_look(text, latex, typeset):
    assert (to_latex(parse(text)), to_typst(parse(text))) == (latex, typeset)


@pytest.mark.parametrize("printer", [to_text, to_latex, to_typst])
def test_an_unknown_node_raises(printer):
    for node in (Call("cosine", (number(1),)), "1 + 1"):
        with pytest.raises(TypeError):
            printer(node)


def test_left_out_entries_are_an_ellipsis():
    dots = Name("...")
    shortened = Binding("p", Vector((number(1), dots, number(0)), (Name("a"), dots, Name("z"))))
    assert to_text(shortened) == "p = {a: 1, ..., z: 0}"
    assert r"\ldots" in to_latex(shortened)


def test_no_dot_stands_between_a_number_and_a_root():
    assert to_latex(parse("2 sqrt(q)")) == r"2 \sqrt{q}"


def test_the_latex_converts_to_mathml():
    converter = LatexToMathML()
    for text in PLAIN:
        assert converter.convert_with_local_state(to_latex(parse(text)), displaystyle=False).startswith("<math")


@pytest.mark.skipif(not shutil.which("pdflatex"), reason="needs TeX")
def test_the_latex_compiles(tmp_path):
    body = "\n".join(rf"\[{to_latex(parse(text))}\]" for text in PLAIN)
    (tmp_path / "all.tex").write_text(
        rf"\documentclass{{article}}\usepackage{{amsmath}}\begin{{document}}{body}\end{{document}}"
    )
    done = subprocess.run(
        ["pdflatex", "-halt-on-error", "all.tex"], cwd=tmp_path, capture_output=True, input=b"", check=False
    )
    assert done.returncode == 0, done.stdout.decode()[-600:]


def test_the_typst_compiles():
    source = "\n".join(f"$ {to_typst(parse(text))} $" for text in PLAIN)
    assert typst.compile(source.encode(), ignore_system_fonts=True).startswith(b"%PDF")


POINT = {"x": Fraction(3, 7), "y": Fraction(-5, 2)}


def value(term):
    """Rational arithmetic, with two made-up functions that tell their arguments apart."""
    match term:
        case Number(exact):
            return exact
        case Name(name):
            return POINT[name]
    args = [value(arg) for arg in term.args]
    return {
        "+": lambda: sum(args),
        "*": lambda: prod(args),
        "neg": lambda: -args[0],
        "/": lambda: args[0] / args[1] if args[1] else Fraction(0),
        "^": lambda: args[0] * 11 - args[1] ** 2,
        "ln": lambda: args[0] ** 2 + args[0] + 13,
    }[term.head]()


TERMS = st.recursive(
    st.sampled_from(
        [Name("x"), Name("y"), parse("0.25"), *map(number, (1, 2, 6, -3, Fraction(1, 2), Fraction(-2, 3)))]
    ),
    lambda inner: st.one_of(
        st.builds(call, st.sampled_from(["neg", "ln"]), inner),
        st.builds(call, st.sampled_from("+*/^"), inner, inner),
        st.builds(call, st.sampled_from("+*"), inner, inner, inner),
    ),
    max_leaves=10,
)


@settings(derandomize=True, deadline=None, max_examples=300)
@given(TERMS)
def test_text_and_latex_parse_back_to_the_same_value(term):
    assert value(parse(to_text(term))) == value(term)
    assert value(parse(to_latex(term))) == value(term)


@settings(derandomize=True, deadline=None, max_examples=200)
@given(st.text(max_size=6))
def test_any_name_and_label_parses_back(text):
    table = Vector((Name(text + "x"),), (Name(text),))
    assert parse(to_text(table)) == table
