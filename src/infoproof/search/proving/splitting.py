"""Methods that choose a question to split on. Most raise it, and the prover then starts anew in each branch."""

from itertools import combinations
from typing import TYPE_CHECKING

from infoproof.kernel.cases import Case
from infoproof.kernel.forms import Form, product
from infoproof.kernel.knowledge import has_sums
from infoproof.kernel.signs import NONNEGATIVE, NONPOSITIVE, NONZERO, NULL, POSITIVE
from infoproof.kernel.splits import OpenExistence, OpenSign
from infoproof.kernel.sums import SIZE
from infoproof.kernel.theorems import Evidence
from infoproof.search.proving.evidence import by_cases, proved
from infoproof.search.proving.facts import distributions, suspect_facts
from infoproof.search.proving.floats import unknowns

if TYPE_CHECKING:
    from infoproof.search.proving.prover import Prover


def by_factors(prover: "Prover", case: Case, form: Form, strict: bool, depth: int) -> None:
    """A product or an absolute value is easier once the sign of a factor or of the argument is fixed."""
    for atom in form.deep_atoms():
        if atom.kind == "abs":
            raise case.question(atom.argument)
    factors = case.open_factors(form)[1]
    if len(factors) > 1 or (factors and factors[0][1] != 1):
        raise case.question(product(dict([min(factors, key=lambda factor: len(factor[0]))])))


def by_zeros(prover: "Prover", case: Case, form: Form, strict: bool, depth: int) -> None:
    """Split off the points where a variable is zero: strictness, exclusions and known products tell them apart."""
    if strict or case.exclusions or any(len(key) > 1 for key in case.known) or has_sums(form):
        for atom in unknowns(form):
            if atom.kind == "variable" and case.factor_signs(atom) in (NONNEGATIVE, NONPOSITIVE):
                raise OpenSign(Form.of(atom))


def by_tight_lists(prover: "Prover", case: Case, form: Form, strict: bool, depth: int) -> Evidence | None:
    """An equation between sums often forces lists to be equal, certain or uniform. Show that, and then use it."""
    may_be_tight = any(has_sums(fact) and 0 in signs for fact, signs in suspect_facts(case))
    if depth < 2 or prover.refuting > 1 or not (may_be_tight and has_sums(form)):
        return None
    inner, lists, wanted = case.with_indices(1), distributions(case), POSITIVE if strict else NONNEGATIVE
    gaps = [p - q for p, q in combinations(lists, 2)]
    gaps += [gap for p in lists for gap in (p * (1 - p), p * Form.of(SIZE) - 1)]
    for gap in (gap for gap in map(inner.admitted, gaps) if inner.signs(gap) != NULL):
        split = OpenExistence(case, 1, [(gap, NONZERO)])
        some, none = split.branches(case)
        if impossible := prover.refute(some, depth - 1):
            rest = prover.show(none, form, wanted, depth - 1)
            return rest and proved(form, wanted, by_cases(split, [impossible, rest]))
    return None
