"""Proofs about all distributions, sequences and real numbers.

A *proof* splits into cases until a *derivation* gives the sign that is wanted, or shows that a case is empty. A
derivation is a tree that yields a form and its possible signs. docs/kernel.md lists every step and every derivation.
"""

from collections.abc import Callable
from fractions import Fraction
from itertools import count, pairwise
from math import inf
from typing import Any, cast

from infoproof.kernel import functions, intervals, slopes
from infoproof.kernel.cases import Case
from infoproof.kernel.contexts import Context
from infoproof.kernel.factoring import is_zero
from infoproof.kernel.failures import Rejected, Undecided, Undefined, require
from infoproof.kernel.forms import ONE, Atom, Form, total
from infoproof.kernel.knowledge import Fact
from infoproof.kernel.lists import OutOfDomain
from infoproof.kernel.points import speaks_of_labels
from infoproof.kernel.premises import assumed, goals, hypotheses, opening
from infoproof.kernel.signs import ANY, NULL, POSITIVE, Signs, of_product, of_sum
from infoproof.kernel.splits import OpenExistence, OpenSign, Split
from infoproof.kernel.sums import SIZE, free_indices, renamed
from infoproof.kernel.theorems import Evidence
from infoproof.kernel.values import FixedSize, Infinite, Scalar
from infoproof.terms import InputError, Problem

MAX_WRITTEN_OUT = 64
MAX_INDICES = 16


def check_analysis(problem: Problem, evidence: Evidence) -> bool:
    check_claim(problem, evidence["proof"])
    return True


def check_claim(problem: Problem, proof: Evidence, where_defined: bool = False, size: int | None = None) -> None:
    """Check a proof of one link. `where_defined` excuses the cases in which a side has no value."""
    require(len(problem.claim.relations) == 1, "a chain is proved link by link")
    try:
        root, _ = opening(problem, size)
    except InputError as error:
        raise Rejected(str(error)) from error

    def finish(case: Case, step: Evidence) -> None:
        context = root.at(case)
        match step["step"]:
            case "given":
                require(step["number"] >= 0, "there is no such hypothesis")
                _walk(assumed(context, hypotheses(problem)[step["number"]]), step["then"], finish)
            case "size":
                require(not speaks_of_labels(problem), "the alphabet need not be 0, 1, ... where the claim has labels")
                require(size is None and step["size"] == fixed_size(context, problem), "the size is not fixed")
                check_claim(problem, step["proof"], where_defined, step["size"])
            case "undefined":
                require(where_defined and _is_undefined(context, problem), "the claim is not excused here")
            case "compare":
                found = goals(context, problem.claim)
                require(len(found) == len(step["proofs"]), "the proof is of another number of entries")
                for goal, inner in zip(found, step["proofs"], strict=True):
                    check_signs(*goal, inner)
            case other:
                raise Rejected(f"there is no step {other!r} for a claim")

    try:
        _walk(root.case, proof, finish)
    except (Undefined, InputError) as error:
        raise Rejected("the claim is undefined in a case that the proof does not rule out") from error


def _is_undefined(context: Context, problem: Problem) -> bool:
    try:
        goals(context, problem.claim)
    except (Undefined, OutOfDomain):
        return True
    return False


def fixed_size(context: Context, problem: Problem) -> int | None:
    """The only size that the alphabet can have here: by a hypothesis, or as a list meets one that is written out."""
    size = context.case.reduced(Form.of(SIZE)).rational
    for link in (problem.claim, *hypotheses(problem)):
        try:
            goals(context, link)
        except FixedSize as fixed:
            size = size or Fraction(fixed.size)
        except (Undecided, Undefined):
            continue
    return int(size) if size and size.denominator == 1 and 0 < size <= MAX_WRITTEN_OUT else None


def _walk(case: Case, proof: Evidence, finish: Callable[[Case, Evidence], None]) -> None:
    if proof["step"] == "empty":
        if proof["by"] is None:
            require(case.is_empty(), "the case is not plainly empty")
        else:
            form, signs = derive(case, proof["by"])
            require(not signs & case.signs(form), "the derivation contradicts nothing")
    elif proof["step"] in ("sign", "exists"):
        branches = split_of(case, proof).branches(case)
        require(len(branches) == len(proof["branches"]), "the proof does not cover every case")
        for branch, inner in zip(branches, proof["branches"], strict=True):
            _walk(branch, inner, finish)
    else:
        finish(case, proof)


def split_of(case: Case, step: Evidence) -> Split:
    if step["step"] == "sign":
        return OpenSign(_admitted(case, step["form"]))
    require(0 < step["count"] <= MAX_INDICES - len(case.indices), "a proof has too many indices")
    wider = case.with_indices(step["count"])
    return OpenExistence(case, step["count"], [(_scoped(wider, f), _signs(signs)) for f, signs in step["conditions"]])


def check_signs(start: Case, form: Form, wanted: Signs, proof: Evidence) -> None:
    """Check that a form, in which undefined monomials count as 0, has one of the wanted signs throughout a case."""

    def finish(case: Case, step: Evidence) -> None:
        require(step["step"] == "derive", f"there is no step {step['step']!r} for a sign")
        derived, signs = derive(case, step["by"])
        require(signs <= wanted, "the derivation gives another sign")
        require(is_zero(derived - case.admitted(form)), "the derivation is of another form")

    _walk(start, proof, finish)


def _scoped(case: Case, form: Any) -> Form:
    """A form from the evidence. It may not mention a name or an index that a later step introduces as new."""
    require(isinstance(form, Form), "a form is expected")
    require(free_indices(form) <= {*case.indices, *case.places}, "a form has an index that is not in scope")
    require(_names(form) <= case.names, "a form has a name that is not in scope")
    return cast(Form, form)


def _names(form: Form) -> set[str]:
    return {
        name for atom in form.atoms() for name in ([atom.name] if atom.kind == "variable" else _names(atom.argument))
    }


def _admitted(case: Case, form: Any) -> Form:
    return case.admitted(_scoped(case, form))


def _signs(signs: Any) -> Signs:
    require(all(type(sign) is int for sign in signs) and set(signs) <= ANY, "these are not signs")
    return frozenset(signs)


def _lemma(case: Case, form: Form, lemma: Evidence) -> Signs:
    check_signs(case, form, signs := _signs(lemma["signs"]), lemma["proof"])
    return signs


def derive(case: Case, node: Evidence) -> Fact:
    """A form that is defined throughout the case, and the signs that it can have there."""
    require(node["by"] in _DERIVATIONS, f"there is no derivation {node['by']!r}")
    return _DERIVATIONS[node["by"]](case, node)


def _known(case: Case, node: Evidence) -> Fact:
    written = case.defined_part(_scoped(case, node["form"]))
    form = case.admitted(written)
    return form, case.signs(form) & case.signs(written)


def _proved(case: Case, node: Evidence) -> Fact:
    form = _admitted(case, node["form"])
    return form, _lemma(case, form, node)


def _sum(case: Case, node: Evidence) -> Fact:
    parts = [derive(case, part) for part in node["parts"]]
    return total(form for form, _ in parts), of_sum(signs for _, signs in parts)


def _product(case: Case, node: Evidence) -> Fact:
    result, found = ONE, []
    for form, signs in (derive(case, part) for part in node["parts"]):
        result *= form
        found.append(signs)
    return result, of_product(found)


def _both(case: Case, node: Evidence) -> Fact:
    (form, signs), (other, more) = (derive(case, part) for part in node["parts"])
    require(is_zero(form - other), "the two derivations are of different forms")
    return form, signs & more


def _tangent(case: Case, node: Evidence) -> Fact:
    """ln u <= u - 1 for u > 0, with equality only at u = 1."""
    u = _admitted(case, node["at"])
    require(case.signs(u) <= POSITIVE, "the logarithm's argument must be positive")
    return u - 1 - functions.ln(u), frozenset(map(abs, case.signs(u - 1)))


def _logarithm(case: Case, node: Evidence) -> Fact:
    """ln(1 + d) has the sign of d, for d > -1."""
    excess, signs = derive(case, node["of"])
    require(case.signs(excess + 1) <= POSITIVE, "the logarithm's argument must be positive")
    return functions.ln(excess + 1), signs


def _exponential(case: Case, node: Evidence) -> Fact:
    """exp(f) - 1 has the sign of f."""
    form, signs = derive(case, node["of"])
    return functions.exp(form, case.sign) - 1, signs


def _total(case: Case, node: Evidence) -> Fact:
    """Signs at every index add up. One index at which the summand is not 0 makes the sum strict."""
    require(len(case.indices) < MAX_INDICES, "a proof has too many indices")
    inner = case.with_indices(1)
    form, index = _scoped(inner, node["form"]), inner.indices[-1]
    signs = _lemma(inner, form, node)
    if (witness := node["witness"]) is not None:
        require(witness["index"] in case.indices, "the index is not in scope")
        one = _lemma(case, renamed(form, {index: witness["index"]}), witness)
        return case.admitted(case.total(form, index)), of_sum([one, signs | NULL, signs | NULL])
    return case.admitted(case.total(form, index)), of_sum([signs, signs])


def between(case: Case, atom: Atom, anchor: Scalar) -> tuple[Case, Atom, int]:
    """The case with a new variable strictly between an anchor and an atom, and on which side of the anchor both lie."""
    side = -anchor.sign if isinstance(anchor, Infinite) else case.sign(Form.of(atom) - anchor)
    require(side in (-1, 1), "the anchor must differ from the variable")
    name = next(name for n in count() if (name := f"between {n}") not in case.names)
    middle, direction = Atom("variable", name=name), frozenset({side})
    inner = case.changed(names=case.names | {name}).assuming(Form.of(atom) - Form.of(middle), direction)
    return inner.assuming(Form.of(middle) - anchor, direction) if isinstance(anchor, Form) else inner, middle, side


def _slope(case: Case, node: Evidence) -> Fact:
    """f(x) is its limit at an anchor, plus the integral of its derivative from there to x."""
    from infoproof.kernel.limits import form_limit

    form, (atom,) = _admitted(case, node["form"]), _scoped(case, node["variable"]).atoms()
    require(atom.kind in ("variable", "sum"), "only a variable or a sum can vary")
    anchor = Infinite(node["anchor"]) if node["anchor"] in (-1, 1) else _admitted(case, node["anchor"])
    inner, middle, side = between(case, atom, anchor)
    function = slopes.moved(form, atom, middle)
    guards = slopes.guards(function, middle)
    require(len(guards) == len(node["guards"]), "the function is not shown to be smooth")
    for guard, proof in zip(guards, node["guards"], strict=True):
        check_signs(inner, *guard, proof)
    rise = of_product([_lemma(inner, slopes.derivative(function, middle), node["slope"]), frozenset({side})])
    start = form_limit(case.sign, function, middle, anchor, side)
    height = frozenset({start.sign}) if isinstance(start, Infinite) else _lemma(case, start, node["start"])
    return form, of_sum([height, rise, rise])


def _box(case: Case, node: Evidence) -> Fact:
    """Interval arithmetic, with the range of the first variable cut into pieces."""
    form, box = _admitted(case, node["form"]), {}
    for variable, low, high in node["bounds"]:
        (atom,) = _scoped(case, variable).atoms()
        require(all(end is None or isinstance(end, Fraction) for end in (low, high)), "a bound must be rational")
        require(atom.kind in ("variable", "sum") and atom not in box, "only a variable or a sum has a range, once")
        require(low is None or -1 not in case.signs(Form.of(atom) - low), "the lower bound is not known")
        require(high is None or 1 not in case.signs(Form.of(atom) - high), "the upper bound is not known")
        box[atom] = (-inf if low is None else low, inf if high is None else high)
    require(all(isinstance(cut, Fraction) for cut in node["cuts"]), "the cuts must be rational")
    first, *_ = box
    pieces = pairwise(sorted([*box[first], *node["cuts"]]))
    found = (intervals.signs_in(intervals.enclosure(form, {**box, first: piece})) for piece in pieces)
    return form, frozenset().union(*found)


_DERIVATIONS: dict[str, Callable[[Case, Evidence], Fact]] = {
    "known": _known,
    "proved": _proved,
    "sum": _sum,
    "product": _product,
    "both": _both,
    "tangent": _tangent,
    "logarithm": _logarithm,
    "exponential": _exponential,
    "total": _total,
    "slope": _slope,
    "box": _box,
}
