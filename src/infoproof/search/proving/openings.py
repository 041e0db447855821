"""A form with its sums opened: a summand at new indices, and the rest. Bounds on the summand lift to the form."""

from collections.abc import Callable, Iterable, Sequence
from itertools import permutations
from typing import TYPE_CHECKING, NamedTuple

from infoproof.kernel import sums
from infoproof.kernel.cases import Case
from infoproof.kernel.forms import Atom, Form, product, total
from infoproof.kernel.signs import NONNEGATIVE, POSITIVE
from infoproof.kernel.splits import OpenExistence, OpenSign
from infoproof.kernel.sums import SIZE, atom_indices, renamed
from infoproof.kernel.theorems import Evidence
from infoproof.search.proving.evidence import EMPTY, by_cases, derived, lemma, proved
from infoproof.search.proving.facts import distributions
from infoproof.search.proving.logarithms import Tangent

if TYPE_CHECKING:
    from infoproof.search.proving.prover import Prover


class Bound(NamedTuple):
    """The claim that a summand is not negative, and so neither is its sum over `indices`. Without any, it is itself.

    `tangents` are the part of the summand that ln u <= u - 1 accounts for.
    """

    summand: Form
    indices: tuple[str, ...] = ()
    tangents: tuple[Tangent, ...] = ()

    def inner(self) -> "Bound":
        return self._replace(indices=self.indices[1:])

    @property
    def written(self) -> Form:
        """The sum as a form, before any case simplifies it."""
        form = self.summand
        for index in reversed(self.indices):
            form = total(factor * inside for factor, inside in sums.summed(form, index))
        return form

    def at(self, names: dict[str, str]) -> "Bound":
        tangents = (Tangent(*(renamed(part, names) for part in tangent)) for tangent in self.tangents)
        return Bound(renamed(self.summand, names), tuple(names.get(i, i) for i in self.indices), tuple(tangents))


def lifted(prover: "Prover", case: Case, bound: Bound, strict: bool, depth: int) -> Evidence | None:
    """The derivation that a bound's sum is not negative, or positive. For that, one likely outcome may be enough."""
    if (found := _from_summand(prover, case, bound, strict, depth)) or not strict:
        return found
    names = {atom.name for atom in bound.summand.deep_atoms()}
    for entry in (entry for entry in distributions(case) if entry.atoms()[0].name in names):
        split = OpenExistence(case, 1, [(entry, POSITIVE)])
        some, none = split.branches(case)
        if none.is_empty() and (found := _from_summand(prover, some, bound, strict, depth)):
            return proved(bound.written, POSITIVE, by_cases(split, [derived(found), EMPTY]))
    return None


def _from_summand(prover: "Prover", case: Case, bound: Bound, strict: bool, depth: int) -> Evidence | None:
    names = case.next_indices(len(bound.indices))
    bound = bound.at(dict(zip(bound.indices, names, strict=True)))
    inner, body = case.with_indices(1), bound.inner()
    node = {"by": "total", "form": body.written, "witness": None}
    if (weak := prover.show(inner, body.written, NONNEGATIVE, depth, body)) is None:
        return None
    if not strict:
        return {**node, **lemma(NONNEGATIVE, weak)}
    for index in reversed(case.indices):
        if index not in sums.free_indices(body.summand):
            there = body.at({names[0]: index})
            if proof := prover.show(case, renamed(body.written, {names[0]: index}), POSITIVE, depth, there):
                return {**node, **lemma(NONNEGATIVE, weak), "witness": {"index": index, **lemma(POSITIVE, proof)}}
    proof = prover.show(inner, body.written, POSITIVE, depth, body)
    return proof and {**node, **lemma(POSITIVE, proof)}


class Opening(NamedTuple):
    """The form is `rest` plus the sum of `summand` over `indices`. In `generic`, all of the summand is defined."""

    case: Case
    indices: tuple[str, ...]
    summand: Form
    rest: Form
    generic: Case

    def total(self, summand: Form) -> Form:
        return self.case.admitted(Bound(summand, self.indices).written)

    def lists(self) -> list[Form]:
        """The entries, at the opened indices, of the summand's lists that are known to sum to 1."""
        entries = {
            atom for atom in self.summand.deep_atoms() if atom.kind == "variable" and atom.indices == self.indices
        }
        return [Form.of(atom) for atom in sorted(entries) if self.total(Form.of(atom)).constant == 1]


def opened(
    case: Case, form: Form, chosen: Callable[[Atom], bool], count: int = 1, axis: int | None = None
) -> Opening | None:
    """Open one chosen sum in each term, and with a count of 2, a sum within that. Terms with none stay outside.

    With an `axis`, a double sum is opened at that index of its joint laws.
    """
    indices = case.next_indices(count)
    inside, outside = [], []
    for monomial, value in form.terms.items():
        term = Form({monomial: value})
        if (body := _opened_term(term, indices, chosen)) is None:
            outside.append(term)
        else:
            inside.append(body if axis is None else _along(case, term, chosen, axis) or body)
    if not inside:
        return None
    summand = total(inside)
    return Opening(case, indices, summand, total(outside), generic_case(case.with_indices(count), summand))


def _opened_term(term: Form, indices: Sequence[str], chosen: Callable[[Atom], bool]) -> Form | None:
    """A double sum can be opened in either order. The one that keeps a joint law's indices in order lets terms meet."""
    options = []
    for order in permutations(indices):
        body: Form | None = term
        for level, index in enumerate(order):
            body = body and _one_opened(body, index, chosen if level == 0 else lambda atom: bool(atom_indices(atom)))
        options += [body] if body else []
    return min(
        options,
        key=lambda body: sum(a.indices != tuple(indices) for a in body.deep_atoms() if len(a.indices) == 2),
        default=None,
    )


def _along(case: Case, term: Form, chosen: Callable[[Atom], bool], axis: int) -> Form | None:
    kept, closed = case.next_indices(2)
    body = _opened_term(term, (closed, kept) if axis else (kept, closed), chosen)
    return body and Bound(body, (closed,)).written


def _one_opened(term: Form, index: str, chosen: Callable[[Atom], bool]) -> Form | None:
    ((monomial, value),) = term.terms.items()
    found = [atom for atom, power in monomial if atom.kind == "sum" and atom != SIZE and power == 1 and chosen(atom)]
    if not found:
        return None
    atom = max(found, key=len)
    return product({other: power for other, power in monomial if other != atom}, value) * sums.summand(atom, index)


def generic_case(case: Case, form: Form) -> Case:
    """The case with the form's entries taken as positive where they may be, and the first answer to each question."""
    for atom in dict.fromkeys(form.deep_atoms()):
        if atom.kind in ("variable", "sum") and case.factor_signs(atom) == NONNEGATIVE:
            case = case.assuming(Form.of(atom), POSITIVE)
    while True:
        try:
            case.defined_part(form)
        except OpenSign as split:
            if not (branches := split.branches(case)) or branches[0].empty:
                return case
            case = branches[0]
        else:
            return case


def sums_in(forms: Iterable[Form]) -> set[Atom]:
    return {atom for form in forms for atom in form.deep_atoms() if atom.kind == "sum"}


def holds(atom: Atom, *kinds: str) -> bool:
    """Whether a sum has an atom of one of these kinds inside it, at any depth, that is not a constant."""
    return any(not inner.closed and (inner.kind in kinds or holds(inner, *kinds)) for inner in atom.argument.atoms())
