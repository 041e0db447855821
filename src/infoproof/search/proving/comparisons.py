"""Comparing two sides through an increasing function: ln, exp or the square."""

from collections.abc import Callable, Iterator
from typing import TYPE_CHECKING

from infoproof.kernel import functions
from infoproof.kernel.cases import Case
from infoproof.kernel.forms import ONE, Atom, Exponent, Form, grouped, product
from infoproof.kernel.signs import NONNEGATIVE, POSITIVE, Signs
from infoproof.kernel.theorems import Evidence
from infoproof.search.proving.evidence import times
from infoproof.search.proving.logarithms import as_one_logarithm

if TYPE_CHECKING:
    from infoproof.search.proving.prover import Prover

MAX_GROUPS = 3


def without_logarithms(prover: "Prover", case: Case, form: Form, strict: bool, depth: int) -> Evidence | None:
    """`w ln u` has the sign of `u - 1`."""
    if (found := as_one_logarithm(case, form)) is None or case.signs(found[1]) != POSITIVE:
        return None
    weight, ratio = found
    excess = prover.positive(case, ratio - 1, strict, depth - 1)
    return excess and times(weight, {"by": "logarithm", "of": excess})


def through_logarithms(prover: "Prover", case: Case, form: Form, strict: bool, depth: int) -> Evidence | None:
    """For positive sides of which one holds an exponential, `a - b` has the sign of `ln a - ln b`."""
    for larger, smaller in _sides(case, form, _is_exponential, POSITIVE):
        if gap := prover.positive(case, case.admitted(functions.ln(larger) - functions.ln(smaller)), strict, depth - 1):
            return times(smaller, {"by": "exponential", "of": gap})
    return None


def through_squares(prover: "Prover", case: Case, form: Form, strict: bool, depth: int) -> Evidence | None:
    """For sides that are not negative, of which one holds a root, `a - b` has the sign of `a^2 - b^2`."""
    for larger, smaller in _sides(case, form, _is_root, NONNEGATIVE):
        if case.sign(larger + smaller) and (gap := prover.positive(case, larger**2 - smaller**2, strict, depth - 1)):
            return times(ONE / (larger + smaller), gap)
    return None


def _is_exponential(atom: Atom, _: Exponent) -> bool:
    return atom.kind == "exp" and not atom.closed


def _is_root(atom: Atom, power: Exponent) -> bool:
    return power.denominator == 2 and atom.kind != "exp" and not atom.closed


def _sides(
    case: Case, form: Form, chosen: Callable[[Atom, Exponent], bool], signs: Signs
) -> Iterator[tuple[Form, Form]]:
    """The form as a difference of two sides with these signs, one of them a single product with a chosen power."""
    groups = grouped(form, chosen)
    for monomial, coefficient in groups.items() if len(groups) <= MAX_GROUPS else ():
        if monomial:
            side = product(dict(monomial)) * coefficient
            for larger, smaller in ((side, side - form), (form - side, -side)):
                if smaller and case.signs(larger) <= signs and case.signs(smaller) <= signs:
                    yield larger, smaller
                    return
