"""Bounds from ln u <= u - 1. With the best scale for u, and summed, that is the log-sum inequality."""

from collections.abc import Iterator, Sequence
from contextlib import suppress
from fractions import Fraction

from infoproof.kernel.cases import Case
from infoproof.kernel.factoring import cancel
from infoproof.kernel.failures import Undecided
from infoproof.kernel.forms import ONE, Form, total
from infoproof.kernel.signs import POSITIVE
from infoproof.kernel.sums import SIZE, summand
from infoproof.search.proving.facts import distributions
from infoproof.search.proving.logarithms import Group, Tangent, exponents_in, groups_of, log_coefficients, one_by_one
from infoproof.search.proving.openings import Bound, Opening, holds, opened, sums_in

EXPONENTS = tuple(map(Fraction, ("1", "1/2", "2", "1/3", "3")))


def tangent_bound(tangents: Sequence[Tangent], indices: tuple[str, ...] = ()) -> Bound:
    """The linear parts go over one denominator, as they may cancel only all together."""
    linear = total(tangent.weight * tangent.ratio for tangent in tangents)
    return Bound(total(tangent.form for tangent in tangents) - linear + cancel(linear), indices, tuple(tangents))


def log_openings(case: Case, form: Form, context: Sequence[Form]) -> Iterator[tuple[Opening, list[Group]]]:
    """The form's logarithms in groups: under double sums, under single sums, and outside all sums."""
    exponents = exponents_in([form, *context])
    for count in (2, 1):
        opening = opened(case, form, lambda atom: holds(atom, "ln") or bool(exponents), count)
        if opening is not None:
            at_index = [atom.argument for found in _exponentials(opening, [form, *context]) for atom in found.atoms()]
            coefficients = log_coefficients(opening.summand, at_index)
            if groups := groups_of(opening.generic, coefficients, opening.indices):
                yield opening, groups
    if groups := groups_of(case, log_coefficients(form, exponents)):
        yield Opening(case, (), form, Form({}), case), groups
        if len(singles := one_by_one(groups)) > len(groups):
            yield Opening(case, (), form, Form({}), case), singles


def _exponentials(opening: Opening, forms: Sequence[Form]) -> Iterator[Form]:
    """The exponentials under the problem's sums, at the opened index."""
    for atom in sorted(sums_in(forms)):
        yield from (Form.of(a) for a in summand(atom, opening.indices[-1]).atoms() if a.kind == "exp" and not a.closed)


def whole_bounds(opening: Opening, groups: list[Group], context: Sequence[Form]) -> Iterator[Bound]:
    """Bounds that remove all the opening's logarithms at once, without bringing in sums that nothing else has."""
    familiar = sums_in([*context, opening.rest, opening.total(opening.summand)]) | {SIZE}
    for exponent in EXPONENTS if opening.indices else EXPONENTS[:2]:
        found = [group.tangent(opening.generic, exponent) for group in groups]
        for tangents in scalings(opening, [tangent for tangent in found if tangent]):
            bound = tangent_bound(tangents, opening.indices)
            linear = opening.total(cancel(total(tangent.weight * tangent.ratio for tangent in tangents)))
            if sums_in([linear, *(tangent.ratio for tangent in tangents)]) - sums_in([opening.summand]) <= familiar:
                yield bound


def scalings(opening: Opening, tangents: list[Tangent]) -> Iterator[list[Tangent]]:
    """The tangents as they are, with one scale that makes their linear parts cancel in all, and with one for each."""
    if not tangents:
        return
    seen = [tangents]
    jointly = _best_scale(opening, tangents)
    options = [
        [jointly] * len(tangents),
        [_best_scale(opening, [tangent]) for tangent in tangents] if opening.indices else [],
    ]
    if not opening.indices and len(tangents) > 1:
        # Weights that are constants: each ratio is measured against its share of the whole.
        options.append([total(other.weight for other in tangents) / tangent.weight for tangent in tangents])
    for scales in options:
        if scales and all(scale is not None and opening.case.signs(scale) == POSITIVE for scale in scales):
            scaled = [Tangent(t.weight, t.ratio * (scale or ONE)) for t, scale in zip(tangents, scales, strict=True)]
            if scaled not in seen and all(tangent.ratio != ONE for tangent in scaled):
                seen.append(scaled)
    yield from seen if len(seen) == 1 or jointly == ONE else [*seen[1:], seen[0]]


def _best_scale(opening: Opening, tangents: Sequence[Tangent]) -> Form | None:
    with suppress(Undecided):
        above = opening.total(total(tangent.weight for tangent in tangents))
        below = opening.total(cancel(total(tangent.weight * tangent.ratio for tangent in tangents)))
        if above and below and ((scale := cancel(above / below)).constant or opening.case.signs(below) == POSITIVE):
            return scale
    return None


def jensen_bounds(case: Case, form: Form) -> Iterator[tuple[Form, Bound]]:
    """The logarithm of a sum is at least the mean, under any distribution, of the logarithm of summand over weight."""
    (index,) = case.next_indices(1)
    for log, coefficient in log_coefficients(form).items():
        inside = log.atoms()[0].argument
        if (
            [atom.kind for atom in inside.atoms()] == ["sum"]
            and len(inside.terms) == 1
            and case.one_sign(coefficient) == 1
        ):
            for weight in distributions(case):
                ratio = summand(inside.atoms()[0], index) / (weight * inside)
                yield coefficient, tangent_bound([Tangent(weight, ratio)], (index,))


def single_bounds(opening: Opening, groups: list[Group]) -> Iterator[Bound]:
    """Many small bounds, for a linear program to choose from: by the tangent, and by the sign of a logarithm."""
    for group in groups:
        for piece in [group, *group.pieces()]:
            if opening.generic.signs(piece.form) <= {0, 1} or _is_decreasing(opening, piece):
                yield Bound(piece.form, opening.indices)
            if tangent := piece.tangent(opening.generic):
                yield from (tangent_bound(scaled, opening.indices) for scaled in scalings(opening, [tangent]))


def _is_decreasing(opening: Opening, group: Group) -> bool:
    tangent = group.tangent(opening.generic)
    return tangent is not None and 1 not in opening.generic.signs(tangent.ratio - 1)
