"""Forms in floating point. Floats only choose what to try, and spare the work of proving what is false."""

import math
from collections.abc import Callable

from infoproof.kernel.forms import Atom, Form
from infoproof.kernel.knowledge import Fact

Point = dict[Atom, float]

NOISE = 1e-9
_FUNCTIONS: dict[str, Callable[[float], float]] = {
    "ln": lambda x: math.log(abs(x)),
    "abs": abs,
    "floor": math.floor,
    "pi": lambda _: math.pi,
}


def unknowns(*forms: Form) -> list[Atom]:
    return sorted({atom for form in forms for atom in form.deep_atoms() if atom.kind in ("variable", "sum")})


def _terms(form: Form, point: Point) -> list[float]:
    terms = []
    for monomial, value in form.terms.items():
        term = float(value)
        for atom, exponent in monomial:
            inside = point[atom] if atom.kind in ("variable", "sum") else sum(_terms(atom.argument, point))
            if atom.kind == "exp":
                term *= math.exp(inside * exponent)
            else:
                term *= math.pow(_FUNCTIONS.get(atom.kind, float)(inside), exponent)
        terms.append(term)
    return terms


def estimate(form: Form, point: Point) -> float:
    """The value, which is 0 if it is lost in rounding and nan if there is none."""
    try:
        terms = _terms(form, point)
    except (ArithmeticError, ValueError):
        return math.nan
    value = sum(terms)
    return 0.0 if abs(value) <= NOISE * sum(map(abs, terms)) < math.inf else value


def sign_of(value: float) -> int:
    return (value > 0) - (value < 0)


def meets(fact: Fact, point: Point) -> bool:
    return not math.isnan(value := estimate(fact[0], point)) and sign_of(value) in fact[1]
