"""The words of the notation."""

from infoproof.terms import InputError
from infoproof.terms.heads import ARITY, CONSTANTS, LOGARITHMS, OPERATORS, UNITS

UNIT_WORDS = {
    **{word: unit for unit in UNITS for word in (unit, unit[:-1], unit.title(), unit[:-1].title())},
    "비트": "bits",
    **dict.fromkeys(("내트", "나트", "냇"), "nats"),
    **dict.fromkeys(("hartley", "hartleys"), "dits"),
}
CONSTANT_WORDS = {**{head: head for head in CONSTANTS}, "infinity": "inf", "oo": "inf"}
DECLARATIONS = ("distribution", "sequence", "sample", "variable", "real")

# A word is a function only before a bracket, so `D`, `H` and `I` may name random variables too.
FUNCTION_WORDS = {
    **{head: head for head in ARITY.keys() - CONSTANTS - OPERATORS.keys() - {"index"}},
    **{word: word for word in ("H", "I", "independent", "factorial", "comb", "pow", "Fraction", *DECLARATIONS)},
    **dict.fromkeys(("D", "D_KL", "DKL", "D_kl", "kl"), "KL"),
    **dict.fromkeys(("D_JS", "JSD"), "JS"),
    **dict.fromkeys(("H_b", "h_b", "H_2", "h_2"), "Hb"),
    **dict.fromkeys(("Bernoulli", "Bern"), "bernoulli"),
    "D_TV": "TV",
    "Binomial": "binomial",
    "Uniform": "uniform",
    "Gini": "gini",
    "Rational": "Fraction",
    **dict.fromkeys(("lg", "ld"), "log2"),
    "normalise": "normalize",
}

# These need no bracket.
PREFIX_WORDS = frozenset({*LOGARITHMS, "lg", "exp", "sqrt"})

_GREEK_NAMES = (
    "alpha beta gamma delta epsilon zeta eta theta iota kappa lambda mu nu xi pi rho sigma tau upsilon phi chi psi "
    "omega Gamma Delta Theta Lambda Xi Phi Psi Omega"
)
GREEK = dict(zip(_GREEK_NAMES.split(), "αβγδεζηθικλμνξπρστυφχψωΓΔΘΛΞΦΨΩ", strict=True))

# `\hat p` and `p̂` are the name `p_hat`.
ACCENTS = {"hat": "\u0302", "tilde": "\u0303", "bar": "\u0304"}

# The name that stands for the entries left out of a long list. It is only printed, never read.
ELLIPSIS = "..."

QUOTED = r""""(?:[^"\\\n]|\\.)*+"|(?<![\w')}\]])'(?:[^'\\\n]|\\.)*+'"""
WORD = r"[^\W\d_①-⓿]\w*+'*+"


def read_unit(text: str) -> str:
    """The unit that a word such as `bit` or `nats` names."""
    if (unit := UNIT_WORDS.get(str(text).strip().lower())) is None:
        raise InputError(f"unknown unit {text!r}: use bits, nats or dits")
    return unit
