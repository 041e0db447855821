"""Bounds on sums that need no logarithm: multipliers for the lists that sum to 1, and Cauchy-Schwarz."""

from collections.abc import Iterator, Sequence
from contextlib import suppress
from fractions import Fraction
from itertools import combinations, permutations

from infoproof.kernel import slopes, sums
from infoproof.kernel.cases import Case
from infoproof.kernel.factoring import cancel
from infoproof.kernel.failures import Undecided
from infoproof.kernel.forms import ONE, ZERO, Atom, Exponent, Form, grouped, product, total
from infoproof.kernel.knowledge import cofactor
from infoproof.kernel.signs import NONNEGATIVE, NONPOSITIVE, NULL, POSITIVE
from infoproof.kernel.sums import SIZE, free_indices
from infoproof.search.proving.floats import unknowns
from infoproof.search.proving.logarithms import groups_of, in_terms_of, log_coefficients
from infoproof.search.proving.openings import Bound, Opening, holds, opened, sums_in


def pointwise_bounds(case: Case, form: Form) -> Iterator[Bound]:
    """The whole summand, plus multiples of 1 and of the distributions' entries that may make it non-negative."""
    is_double = any(holds(atom, "sum") for atom in sums_in([form]))
    for count, axis in ((2, None), (1, 0), (1, 1)) if is_double else ((1, None),):
        if (opening := opened(case, form, lambda _: True, count, axis)) is not None:
            for shift in dict.fromkeys(_shifts(opening)):
                yield Bound(opening.summand + shift, opening.indices)
            if rounding := _rounding_error(opening):
                yield Bound(rounding, opening.indices)


def _rounding_error(opening: Opening) -> Form:
    """What the summand loses if each integer part in it is replaced by its bound on the unfavourable side."""
    error = ZERO
    for atom in (atom for atom in opening.summand.atoms() if atom.kind == "floor"):
        weight = cofactor(opening.summand, atom)
        error += weight * (Form.of(atom) - atom.argument + (opening.generic.one_sign(weight) == 1))
    return error


def _shifts(opening: Opening) -> Iterator[Form]:
    lists = opening.lists()
    if not opening.rest:
        yield ZERO
    for places in ([entry - lists[0] for entry in lists[1:]], [entry - ONE / Form.of(SIZE) for entry in lists]):
        with suppress(Undecided, ZeroDivisionError):
            if places and (plane := _tangent_plane(opening, lists, places)) is not None:
                yield -plane
    yield from _tangents_at_means(opening, lists)
    if opening.rest and not sums_in([opening.rest]) - {SIZE}:
        yield from _rest_by_weights(opening)
        for count in range(1, len(lists) + 1):
            yield from (opening.rest * total(chosen) / count for chosen in combinations(lists, count))
        if len(opening.indices) == 1:
            yield opening.rest / Form.of(SIZE)
    yield ZERO
    # A summand with a kink has no tangent plane there, but may have one that supports it.
    for monomial, value in opening.summand.terms.items():
        for atom in (atom for atom, power in monomial if atom.kind == "abs" and power == 1):
            factor = product({other: power for other, power in monomial if other != atom}, value)
            yield from (factor * atom.argument * sign for sign in (1, -1))


def _tangents_at_means(opening: Opening, lists: list[Form]) -> Iterator[Form]:
    """Jensen's inequality: a summand `p f(a)` less the tangent of f at the mean of a, if the rest has that mean."""
    entries = [atom for atom in unknowns(opening.summand) if atom.indices == opening.indices]
    for weight, entry in ((weight, entry) for weight in lists for entry in entries):
        mean = opening.total(weight * Form.of(entry))
        if mean.atoms() and sums_in([mean]) <= sums_in([opening.rest]):
            with suppress(Undecided, ZeroDivisionError):
                function, there = opening.summand / weight, opening.generic.assuming(Form.of(entry) - mean, NULL)
                height, slope = (there.admitted(form) for form in (function, slopes.derivative(function, entry)))
                if not free_indices(height + slope) & set(opening.indices):
                    yield -weight * (height + slope * (Form.of(entry) - mean))


def _tangent_plane(opening: Opening, lists: list[Form], equations: list[Form]) -> Form | None:
    """The plane that touches the summand where the equations hold, if it is the same at every index."""
    there = opening.generic
    for equation in equations:
        there = there.assuming(equation, NULL)
    smooth = Form({
        monomial: value
        for monomial, value in opening.summand.terms.items()
        if all(atom.kind != "abs" or there.reduced(atom.argument) for atom, _ in monomial)
    })  # fmt: skip
    gradient = [cancel(there.admitted(slopes.derivative(smooth, entry.atoms()[0]))) for entry in lists]
    plane = total(slope * entry for slope, entry in zip(gradient, lists, strict=True))
    height = cancel(there.admitted(smooth - plane))
    return None if any(free_indices(part) & set(opening.indices) for part in (*gradient, height)) else plane + height


def _rest_by_weights(opening: Opening) -> Iterator[Form]:
    """The rest spread over the weights of the summand's logarithms: `t ln t` goes to the weight `t p[i]`."""
    groups = groups_of(opening.generic, log_coefficients(opening.summand), opening.indices)
    totals = {opening.total(group.weight): group.weight for group in groups}
    shift = ZERO
    for logs, coefficient in grouped(opening.rest, lambda atom, _: atom.kind == "ln").items():
        if (shares := in_terms_of(coefficient, totals)) is None:
            return
        shift += product(dict(logs)) * total(totals[mass] * share for mass, share in shares.items())
    yield shift


def cauchy_schwarz(case: Case, form: Form, context: Sequence[Form]) -> Iterator[tuple[Form, Bound]]:
    """`sum(b^2/w) * sum(w) - sum(b)^2` as a factor times a bound, for lists b and w that the form suggests."""
    inner = case.with_indices(1)
    index = inner.indices[-1]
    familiar = sums_in([form, *context]) | {SIZE}
    bodies = [sums.summand(atom, index) for atom in sorted(familiar | sums_in(map(Form.of, case.solved)))]
    weights = [
        body for body in bodies if inner.signs(body) <= NONNEGATIVE and all(a.kind != "ln" for a in body.atoms())
    ]
    weights.sort(key=lambda weight: case.signs(case.total(weight, index)) == POSITIVE)
    for square, weight in reversed(list(combinations(weights, 2))):
        (monomial,) = (square * weight).terms
        middle = product({atom: Fraction(power) / 2 for atom, power in monomial})
        if sums_in([case.total(middle, index)]) <= familiar:
            yield from _squared_deviation(case, index, square, middle, weight)
    for (atom, _), coefficient in _squared_sums(form):
        middle = sums.summand(atom, index)
        for weight in _blends(middle, index, case) if case.signs(coefficient) <= NONPOSITIVE else ():
            for mass, bound in _squared_deviation(case, index, cancel(middle * middle / weight), middle, weight):
                yield -coefficient * mass, bound


def _squared_sums(form: Form) -> Iterator[tuple[tuple[Atom, Exponent], Form]]:
    groups = grouped(form, lambda atom, power: atom.kind == "sum" and power == 2)
    return ((monomial[0], coefficient) for monomial, coefficient in groups.items() if len(monomial) == 1)


def _squared_deviation(
    case: Case, index: str, square: Form, middle: Form, weight: Form
) -> Iterator[tuple[Form, Bound]]:
    mass = case.total(weight, index)
    if case.sign(mass) > 0:
        mean = case.total(middle, index) / mass
        yield mass, Bound(square - 2 * mean * middle + mean * mean * weight, (index,))


def _blends(middle: Form, index: str, case: Case) -> Iterator[Form]:
    """Weights made of the distributions in a summand: each alone, simple mixtures of two, and of their roots."""
    entries = [Form.of(atom) for atom in dict.fromkeys(middle.deep_atoms()) if atom.kind == "variable" and atom.indices]
    lists = [entry for entry in entries if case.total(entry, index).constant == 1]
    yield from lists
    for first, second in combinations(lists, 2):
        yield first + second
        roots = [product({entry.atoms()[0]: Fraction(1, 2)}) for entry in (first, second)]
        yield total(roots) ** 2
    yield from (first + 2 * second for first, second in permutations(lists, 2))
    yield ONE
