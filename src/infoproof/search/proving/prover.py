"""The search for the sign of a form in a case: which methods are tried, and in what order."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import suppress
from typing import TypeVar

from infoproof.kernel.analysis import derive
from infoproof.kernel.cases import Case
from infoproof.kernel.factoring import factorize
from infoproof.kernel.failures import Rejected
from infoproof.kernel.forms import ONE, Form, product
from infoproof.kernel.signs import NEGATIVE, NONNEGATIVE, NONPOSITIVE, NONZERO, NULL, POSITIVE, Signs, of_power
from infoproof.kernel.splits import OpenSign, Split
from infoproof.kernel.sums import free_indices
from infoproof.kernel.theorems import Evidence
from infoproof.search.attempts import Deadline
from infoproof.search.proving import boxes, calculus, comparisons, splitting, subtraction
from infoproof.search.proving.evidence import EMPTY, by_cases, derived, known, proved, times
from infoproof.search.proving.facts import intricate_facts, suspect_facts
from infoproof.search.proving.floats import unknowns
from infoproof.search.proving.openings import Bound
from infoproof.search.proving.samples import Sampler

Attempt = Callable[[Case], Evidence | None]
Method = Callable[["Prover", Case, Form, bool, int], Evidence | None]
Item = TypeVar("Item")

MAX_NESTED_SPLITS = 24


class Exhausted(Exception):
    """The counted budget is spent."""


class Prover:
    """`show` and its like return proofs, and `positive` returns derivations. None means that none was found."""

    def __init__(self, deadline: Deadline, budget: int) -> None:
        self.deadline, self.budget = deadline, budget
        self.sampler = Sampler()
        self._failed: dict[tuple[Case, Form, bool], int] = {}
        self._refutations: dict[Case, tuple[int, Evidence | None]] = {}
        self._splits = 0
        self.refuting = 0

    def spend(self, work: int = 1) -> None:
        self.deadline.check()
        self.budget -= work
        if self.budget < 0:
            raise Exhausted

    def watched(self, items: Iterable[Item]) -> Iterator[Item]:
        for item in items:
            self.deadline.check()
            yield item

    def in_cases(self, case: Case, attempt: Attempt, depth: int) -> Evidence | None:
        """An attempt, repeated in the branches of each question that it raises."""
        if case.empty or case.is_excluded():
            return EMPTY
        try:
            return attempt(case)
        except Split as split:
            return self.over(case, split, attempt, depth)
        except (Rejected, ZeroDivisionError):
            return None

    def over(self, case: Case, split: Split, attempt: Attempt, depth: int) -> Evidence | None:
        self.spend()
        # The kernel admits a question's form before it splits, so the form must be one that this leaves as it is.
        if self._splits == MAX_NESTED_SPLITS or (isinstance(split, OpenSign) and not _is_settled(case, split.form)):
            return None
        proofs = []
        self._splits += 1
        try:
            for branch in split.branches(case):
                if (proof := self.in_cases(branch, attempt, depth) or self.refute(branch, min(depth, 2))) is None:
                    return None
                proofs.append(proof)
        finally:
            self._splits -= 1
        return by_cases(split, proofs)

    def show(self, case: Case, form: Form, wanted: Signs, depth: int, hint: Bound | None = None) -> Evidence | None:
        """A proof of the signs of any form. A hint names a part of it that is known to be non-negative."""

        def attempt(here: Case) -> Evidence | None:
            value = here.admitted(form)
            if here.signs(value) <= wanted:
                return derived(known(value))
            if hint and (found := subtraction.following(self, here, value, hint, wanted == POSITIVE, depth)):
                return derived(found)
            if here.is_empty():
                return EMPTY
            found = self._signed(here, value, wanted, depth)
            return found and derived(found)

        return self.in_cases(case, attempt, depth)

    def _signed(self, case: Case, form: Form, wanted: Signs, depth: int) -> Evidence | None:
        if not self.sampler.seen(case, form) - NULL <= wanted:
            return None
        if wanted == NULL:
            above = self._signed(case, form, NONNEGATIVE, depth)
            below = above and self._signed(case, form, NONPOSITIVE, depth)
            return below and {"by": "both", "parts": [above, below]}
        if wanted == NONZERO:
            return self._signed(case, form, POSITIVE, depth) or self._signed(case, form, NEGATIVE, depth)
        if 1 in wanted:
            return self.positive(case, form, 0 not in wanted, depth)
        found = self.positive(case, -form, 0 not in wanted, depth)
        return found and times(-ONE, found)

    def by_contradiction(self, case: Case, form: Form, wanted: Signs, depth: int) -> Evidence | None:
        """Suppose another sign. That helps where a hypothesis is an equation, whose tight case the sign then breaks."""
        if not intricate_facts(case) or len(case.signs(form)) < 2:
            return None
        if not self.sampler.seen(case, form, throughout=True) - NULL <= wanted:
            return None
        return self.over(case, OpenSign(form), lambda here: self._at_a_glance(here, form, wanted), depth)

    def _at_a_glance(self, case: Case, form: Form, wanted: Signs) -> Evidence | None:
        return derived(known(form)) if case.signs(case.admitted(form)) <= wanted else None

    def positive(self, case: Case, form: Form, strict: bool, depth: int) -> Evidence | None:
        """A derivation that a defined form is not negative, or with `strict`, that it is positive."""
        wanted = POSITIVE if strict else NONNEGATIVE
        if case.signs(form) <= wanted:
            return known(form)
        if depth <= 0 or form.closed or self._failed.get((case, form, strict), 0) >= depth:
            return None
        self._failed[case, form, strict] = depth
        if -1 in self.sampler.seen(case, form):
            return None
        factor, core = _without_known_factors(case, form)
        for method in (*_METHODS, *_last_methods(core)):
            self.spend()
            if found := self._tried(method, case, core, strict, depth):
                del self._failed[case, form, strict]
                return times(factor, found)
        return None

    def _tried(self, method: Method, case: Case, form: Form, strict: bool, depth: int) -> Evidence | None:
        wanted = POSITIVE if strict else NONNEGATIVE

        def attempt(here: Case) -> Evidence | None:
            if here is not case:
                return self.show(here, form, wanted, depth)
            found = method(self, case, form, strict, depth)
            return found and derived(found)

        proof = self.in_cases(case, attempt, 0)
        return proof and proved(form, wanted, proof)

    def refute(self, case: Case, depth: int) -> Evidence | None:
        """A proof that a case is empty: one of its facts has the opposite sign too."""
        if case.is_empty():
            return EMPTY
        tried, found = self._refutations.get(case, (0, None))
        if depth > tried and not found:
            self._refutations[case] = depth, None
            self.refuting += 1
            try:
                self._refutations[case] = depth, (found := self._refutation(case, depth))
            finally:
                self.refuting -= 1
        return found

    def _refutation(self, case: Case, depth: int) -> Evidence | None:
        for form, signs in suspect_facts(case):
            if self.sampler.seen(case, form, throughout=True):
                continue
            value = case.admitted(form)
            if value != form and not derive(case, known(form))[1]:
                return {"step": "empty", "by": known(form)}
            for side in (side for side in (1, -1) if side not in signs):
                method = self.positive if value == form else self._despite_equations
                found = method(case, form * side, 0 in signs, depth)
                with suppress(Rejected):
                    if found and not (fact := derive(case, found))[1] & case.signs(fact[0]):
                        return {"step": "empty", "by": found}
        return None

    def _despite_equations(self, case: Case, form: Form, strict: bool, depth: int) -> Evidence | None:
        """The case's equations make this form vanish, so it keeps its shape only until a bound is subtracted."""
        for method in (subtraction.by_tangents, subtraction.by_summand):
            with suppress(Rejected):
                if found := method(self, case, _without_known_factors(case, form)[1], strict, depth):
                    return found
        return None


def _is_settled(case: Case, form: Form) -> bool:
    with suppress(Rejected):
        return free_indices(form) <= {*case.indices, *case.places} and case.admitted(form) == form
    return False


def _without_known_factors(case: Case, form: Form) -> tuple[Form, Form]:
    """The form as a positive factor times what is left to decide."""
    coefficient, factors = factorize(form)
    settled, sign = {}, 1
    for atom, power in factors:
        signs = of_power(case.factor_signs(atom), power)
        # A sum is kept, to be opened, and so is a polynomial of the wrong sign, which may be what is to be refuted.
        is_kept = power > 0 and (atom.kind == "sum" or (atom.kind == "base" and not case.signs(form) & POSITIVE))
        is_constant = atom.closed and atom.kind == "exp"
        if signs in (POSITIVE, NEGATIVE) and not is_kept and not is_constant:
            settled[atom], sign = power, sign * min(signs)
    rest = {atom: power for atom, power in factors if atom not in settled}
    return product(settled) * sign, product(rest, coefficient * sign)


_METHODS: Sequence[Method] = (
    splitting.by_factors,
    comparisons.through_logarithms,
    subtraction.by_tangents,
    comparisons.without_logarithms,
    subtraction.by_summand,
    subtraction.by_jensen,
    subtraction.by_facts,
    splitting.by_tight_lists,
    comparisons.through_squares,
    subtraction.by_squares,
    calculus.by_slope,
)


def _last_methods(form: Form) -> Sequence[Method]:
    """On a line, intervals cost far less than a linear program."""
    costly = (subtraction.by_combination, boxes.by_boxes)
    on_a_line = [atom.kind for atom in unknowns(form)] == ["variable"]
    return (*(reversed(costly) if on_a_line else costly), splitting.by_zeros)
