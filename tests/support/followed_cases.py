"""Follows one point through the cases of a proof, and checks there all that the kernel claims to know."""

from fractions import Fraction
from itertools import product

from support.reference import ONE, ZERO, NoOpinion, NoValue, Reference

from infoproof.kernel.failures import Undecided, Undefined
from infoproof.kernel.forms import Form
from infoproof.kernel.forms import product as form_of
from infoproof.kernel.lists import OutOfDomain
from infoproof.kernel.premises import opening
from infoproof.kernel.splits import Split
from infoproof.kernel.values import Infinite

MAX_SPLITS = 12


class FormReader(Reference):
    """The value of a kernel form at a point, by the form's documented meaning."""

    def __init__(self, unit, size, point):
        super().__init__(unit, size)
        self.point = point

    def form(self, form, at, forgiving=False):
        """Under a sum, a monomial that is not defined counts as 0."""
        parts = []
        for monomial, weight in form.terms.items():
            try:
                factors = [self.power(self.atom(atom, at), Fraction(power)) for atom, power in monomial]
                parts.append(self.times(Fraction(int(weight.p), int(weight.q)), *factors))
            except NoValue:
                if not forgiving:
                    raise
        return self.total(parts)

    def atom(self, atom, at):
        if atom.kind == "variable":
            return self.of_index(self.point[atom.name], *(at[index] for index in atom.indices))
        if atom.kind == "sum":
            return self.total(self.form(atom.argument, at | {atom.indices[0]: k}, True) for k in range(self.size))
        if atom.kind == "pi":
            return +self.mp.pi
        inside = self.form(atom.argument, at)
        if atom.kind == "ln":
            return self.ln(ONE, self.over(ONE, abs(inside)))
        return inside if atom.kind in ("base", "group") else self.apply(atom.kind, [inside])

    def form_sign(self, form, at, forgiving=False):
        return self.sign(self.form(form, at, forgiving), ZERO)

    def placings(self, case):
        """The outcomes for a case's indices at which all that it assumes is true."""
        for chosen in product(range(self.size), repeat=len(case.indices)):
            if not case.empty and self._fits(case, at := dict(zip(case.indices, chosen, strict=True))):
                yield at

    def _fits(self, case, at):
        facts = [(form_of(dict(key)), signs) for key, signs in case.known.items()]
        facts += [(Form.of(atom) - value, {0}) for atom, value in case.solved.items()]
        everywhere = [at | {"@0": a, "@1": b} for a in range(self.size) for b in range(self.size)]
        try:
            return (
                all(self.form_sign(form, at) in signs for form, signs in facts)
                and all(self.form_sign(form, slots) in signs for form, signs in case.universal for slots in everywhere)
                and not any(self._exists(exclusion, at) for exclusion in case.exclusions)
            )
        except NoValue:
            return False

    def _exists(self, question, at):
        chosen = product(range(self.size), repeat=len(question.names))
        places = (at | dict(zip(question.names, outcomes, strict=True)) for outcomes in chosen)
        return any(all(self.form_sign(f, place, True) in signs for f, signs in question.conditions) for place in places)


def disagreement(problem, term, point, size):
    """What the kernel gets wrong about a term in the case that holds a point: "" if nothing, None if it cannot tell."""
    reader = FormReader(problem.unit, size, point)
    try:
        return _followed(reader, problem, term)
    except (Undecided, NoOpinion):
        return None


def _followed(reader, problem, term):
    root, _ = opening(problem)
    cases = [root.case]
    for _ in range(MAX_SPLITS):
        case, at = next(((case, at) for case in cases for at in reader.placings(case)), (None, None))
        if case is None or case.is_empty():
            return "no case holds the point"
        try:
            return _compared(reader, case, at, root.at(case).number(term), term)
        except Split as split:
            cases = split.branches(case)
        except (Undefined, OutOfDomain):
            return "" if _true_value(reader, term) is None else "a defined term is called undefined"
    return None


def _true_value(reader, term):
    try:
        return reader.value(term, reader.point)
    except NoValue:
        return None


def _compared(reader, case, at, value, term):
    if (truth := _true_value(reader, term)) is None:
        return f"an undefined term has the value {value}"
    if isinstance(value, Infinite):
        return "" if reader.infinite(truth) and reader.sign(truth, ZERO) == value.sign else f"{value} for {truth}"
    if reader.sign(truth, ZERO) not in case.signs(value):
        return f"{value} is given the signs {set(case.signs(value))}, but is {truth}"
    wrong = [form for form in (value, case.admitted(value)) if reader.sign(reader.form(form, at), truth)]
    return f"{wrong[0]} for {truth}" if wrong else ""
