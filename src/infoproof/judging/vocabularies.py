"""Digits for a softmax over a whole vocabulary, in time that grows with its size alone."""

from collections.abc import Sequence
from itertools import count

from infoproof.judging.calculator import RememberingPoint
from infoproof.kernel import numeric
from infoproof.kernel.failures import Undecided
from infoproof.kernel.forms import Atom, Form
from infoproof.kernel.lists import flattened
from infoproof.kernel.values import Scalar, Table, Value, leaves
from infoproof.terms import Call, Term

_LONG_SUM = 200
_PRECISIONS = (64, 512)
_serials = count()


class CoarsePoint(RememberingPoint):
    """Keeps each long sum of exponentials as one atom, so that it is never multiplied out.

    Values stay exact, but equalities between such sums are lost. Where one is needed, the sign is Undecided.
    """

    def checked_value(self, term: Term) -> Value:
        value = self.value(term)
        for leaf in leaves(value):
            self.sign_of(leaf)
        return value

    def value(self, term: Term) -> Value:
        value = super().value(term)
        if isinstance(value, Table) and isinstance(term, Call) and term.head == "softmax":
            value.known_distribution = True
        return value

    def distribution(self, value: Value) -> Value:
        """Inside a definition, whose arguments were checked, a list that is measured is their mixture."""
        is_inside = "0" in self.bound
        return flattened(value) if is_inside and isinstance(value, Table) else super().distribution(value)

    def add(self, values: Sequence[Scalar]) -> Scalar:
        result = super().add(values)
        if not isinstance(result, Form) or len(result.terms) < _LONG_SUM or not _has_atom(result, "exp"):
            return result
        # An atom's key would spell out the whole sum, and so would that of every atom around it.
        atom = Atom("group", name=str(next(_serials)))
        atom.argument = result
        return Form.of(atom)

    def sign(self, form: Form) -> int:
        if not _has_atom(form, "group"):
            return super().sign(form)
        for bits in _PRECISIONS:
            if (ball := numeric.ball(form, bits)) > 0 or ball < 0:
                return 1 if ball > 0 else -1
        raise Undecided("a long sum may be zero")


def _has_atom(form: Form, kind: str) -> bool:
    return any(atom.kind == kind or _has_atom(atom.argument, kind) for monomial in form.terms for atom, _ in monomial)
