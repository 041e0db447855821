"""Methods that take something known to be non-negative from a form, and go on with what is left."""

from collections.abc import Iterable, Iterator, Sequence
from contextlib import suppress
from itertools import islice
from typing import TYPE_CHECKING

from infoproof.kernel.cases import Case
from infoproof.kernel.factoring import is_zero
from infoproof.kernel.failures import Undecided
from infoproof.kernel.forms import ONE, ZERO, Form
from infoproof.kernel.knowledge import has_sums
from infoproof.kernel.signs import NEGATIVE, NONNEGATIVE, NULL, POSITIVE
from infoproof.kernel.sums import atom_indices
from infoproof.kernel.theorems import Evidence
from infoproof.search.proving import combinations, summands, tangents
from infoproof.search.proving.evidence import added, known, times
from infoproof.search.proving.facts import intricate_facts
from infoproof.search.proving.logarithms import Tangent
from infoproof.search.proving.openings import Bound, generic_case, lifted

if TYPE_CHECKING:
    from infoproof.search.proving.prover import Prover

MAX_BOUNDS = 120


def derivation_of(prover: "Prover", case: Case, bound: Bound, strict: bool, depth: int) -> Evidence | None:
    """That the sum of a bound is not negative, or positive."""
    if bound.indices:
        return lifted(prover, case, bound, strict, depth)
    value = case.admitted(bound.summand)
    return following(prover, case, value, bound, strict, depth) or prover.positive(case, value, strict, depth)


def following(prover: "Prover", case: Case, form: Form, hint: Bound, strict: bool, depth: int) -> Evidence | None:
    """A derivation by a hint's sum, or by those of its tangents that are defined in this case."""
    if hint.indices:
        return _less(prover, case, form, ONE, hint, strict, depth + 1, 0)
    parts, sharp = [], False
    for weight, ratio in hint.tangents:
        if case.admitted(weight) and case.defined_part(ratio) == ratio and case.sign(ratio) > 0:
            tangent = Tangent(case.admitted(weight), case.admitted(ratio))
            form -= tangent.form
            parts.append(times(tangent.weight, {"by": "tangent", "at": tangent.ratio}))
            sharp = sharp or (case.signs(tangent.weight) == POSITIVE and 0 not in case.signs(tangent.ratio - 1))
    rest = parts and prover.positive(case, ZERO if is_zero(form) else form, strict and not sharp, min(depth, 1))
    if rest or not (parts and strict):
        return added([*parts, rest]) if rest else None
    for _, ratio in hint.tangents:
        if case.defined_part(ratio) == ratio and case.signs(excess := case.admitted(ratio) - 1) > NULL:
            raise case.question(excess)
    return None


def _less(
    prover: "Prover", case: Case, form: Form, factor: Form, bound: Bound, strict: bool, depth: int, further: int
) -> Evidence | None:
    """The form as `factor` times a bound's sum, plus a rest that is shown within the `further` depth."""
    prover.spend()
    rest = case.admitted(form - factor * bound.written)
    rest = ZERO if is_zero(rest) else rest
    if not (further or case.signs(rest) <= NONNEGATIVE) or case.signs(rest) - NULL == NEGATIVE:
        return None
    if bound.indices and not bound.tangents and not _may_hold(prover, case, bound):
        return None
    for strict_rest in (True, False) if strict and rest else (False,):
        if (tail := prover.positive(case, rest, strict_rest, further)) is not None:
            if strict and not strict_rest and case.signs(factor) != POSITIVE:
                return None
            head = derivation_of(prover, case, bound, strict and not strict_rest, depth - 1)
            return head and added([times(factor, head), tail])
    return None


def _may_hold(prover: "Prover", case: Case, bound: Bound) -> bool:
    generic = generic_case(case.with_indices(len(bound.indices)), bound.summand)
    with suppress(Undecided):
        body = generic.admitted(bound.summand)
        is_nested = any(atom.kind == "sum" and atom_indices(atom) for atom in body.deep_atoms())
        return -1 not in (prover.sampler.seen if is_nested else prover.sampler.seen_freely)(generic, body)
    return True


def _first(
    prover: "Prover", case: Case, form: Form, options: Iterable[tuple[Form, Bound]], strict: bool, depth: int
) -> Evidence | None:
    """The options that leave a plain rest go before any that needs more search."""
    seen = []
    for option in options:
        seen.append(option)
        if found := _less(prover, case, form, *option, strict, depth, 0):
            return found
    for option in seen if depth > 1 else ():
        if found := _less(prover, case, form, *option, strict, depth, depth - 1):
            return found
    return None


def by_tangents(prover: "Prover", case: Case, form: Form, strict: bool, depth: int) -> Evidence | None:
    context = intricate_facts(case)
    options = (
        (ONE, bound)
        for opening, groups in tangents.log_openings(case, form, context)
        for bound in tangents.whole_bounds(opening, groups, context)
    )
    return _first(prover, case, form, options, strict, min(depth, 4 if has_sums(form) else 2))


def by_jensen(prover: "Prover", case: Case, form: Form, strict: bool, depth: int) -> Evidence | None:
    return _first(prover, case, form, tangents.jensen_bounds(case, form), strict, depth)


def by_summand(prover: "Prover", case: Case, form: Form, strict: bool, depth: int) -> Evidence | None:
    return _first(prover, case, form, ((ONE, bound) for bound in summands.pointwise_bounds(case, form)), strict, depth)


def by_squares(prover: "Prover", case: Case, form: Form, strict: bool, depth: int) -> Evidence | None:
    options = summands.cauchy_schwarz(case, form, intricate_facts(case)) if has_sums(form) else ()
    return _first(prover, case, form, options, strict, depth)


def by_facts(prover: "Prover", case: Case, form: Form, strict: bool, depth: int) -> Evidence | None:
    return (
        _combined(prover, case, form, [], strict, depth, rounds=1) if combinations.oriented_facts(case, form) else None
    )


def by_combination(prover: "Prover", case: Case, form: Form, strict: bool, depth: int) -> Evidence | None:
    """Many small bounds at once, drawn from the form and from the hypotheses."""
    prover.spend(10)
    bounds = dict.fromkeys(prover.watched(islice(_small_bounds(case, form), MAX_BOUNDS)))
    return _combined(prover, case, form, list(bounds), strict, depth, rounds=1 if bounds else 2)


def _small_bounds(case: Case, form: Form) -> Iterator[Bound]:
    context = intricate_facts(case)
    for source in (form, *context):
        for opening, groups in tangents.log_openings(case, source, [form, *context]):
            yield from tangents.whole_bounds(opening, groups, [form, *context])
            yield from tangents.single_bounds(opening, groups)
    if has_sums(form):
        yield from (bound for _, bound in summands.cauchy_schwarz(case, form, context))


def _combined(
    prover: "Prover", case: Case, form: Form, bounds: Sequence[Bound], strict: bool, depth: int, rounds: int
) -> Evidence | None:
    values = []
    for bound in prover.watched(bounds):
        with suppress(Undecided):
            values.append((case.admitted(bound.written), bound))
    columns = combinations.columns_for(case, form, values, rounds, prover.deadline)
    sharp = [combinations.is_strict(case, column) for column in columns]
    # A bound that the program relies on may fail at a zero, or not be strict. Then it is asked again without that.
    for _ in range(4):
        prover.spend(2)
        if (found := combinations.combination(form, columns, sharp if strict else None, prover.deadline)) is None:
            return None
        needs_strict = strict and not any(sharp[columns.index(column)] and column.bound is None for _, column in found)
        parts = []
        for weight, column in found:
            place = columns.index(column)
            as_strict = needs_strict and sharp[place]
            part = (
                derivation_of(prover, case, column.bound, as_strict, depth - 1) if column.bound else known(column.fact)
            )
            if part is None:
                if as_strict:
                    sharp[place] = False
                else:
                    del columns[place], sharp[place]
                break
            needs_strict = needs_strict and not as_strict
            parts.append(times(column.factor * weight, part))
        else:
            return added(parts)
    return None
