"""Limits. The one interpreter runs at `point + t`, and each sign it asks for is the sign for all small enough t > 0.

It asks only finitely many, so the form that it returns is the function on some interval (0, r). The limit is then read
from that form's series. Whatever does not depend on t, signs included, is left to the enclosing scope.
"""

from collections.abc import Callable

from infoproof.kernel.evaluation import Scope
from infoproof.kernel.expansions import Tending
from infoproof.kernel.factoring import is_zero
from infoproof.kernel.failures import Rejected, Undecided, Undefined
from infoproof.kernel.forms import ONE, ZERO, Atom, Form
from infoproof.kernel.functions import Sign
from infoproof.kernel.lists import OutOfDomain
from infoproof.kernel.values import Family, Infinite, Scalar, Table, Value
from infoproof.terms import Call, Information, Name, Number, Term, free_names, phrase, walk


def form_limit(sign: Sign, form: Form, variable: Atom, point: Scalar, side: int) -> Scalar:
    """The limit from one side of a form that is defined there. Other variables, and all sums, are held fixed."""
    return Tending(sign, variable, point, side).limit(form)


def limit_value(scope: Scope, term: Call) -> Scalar:
    """`limit(f, x, point, side)`, where the names that depend on x are written out in f."""
    body, variable, target, side = term.args
    if not isinstance(side, Number) or side.value not in (-1, 0, 1):
        raise Rejected("the side of a limit is 1, -1 or 0")
    point = scope.number(target)

    def from_side(direction: int) -> Scalar:
        near = _Near(scope)
        step = Form.of(near.step) * direction
        return near.limit(near.at(body, variable, ONE / step if isinstance(point, Infinite) else point + step))

    if isinstance(point, Infinite):
        return from_side(point.sign)
    return from_side(int(side.value)) if side.value else _from_both_sides(scope, from_side)


def derivative_value(scope: Scope, term: Call) -> Scalar:
    """`diff(f, x)` as the limit of the difference quotient, at the value that x has in the scope."""
    body, variable = term.args
    point, height = scope.number(variable), scope.number(body)
    if isinstance(point, Infinite) or isinstance(height, Infinite):
        raise Undefined(phrase("undefined.infinite_difference"))

    def from_side(direction: int) -> Scalar:
        near = _Near(scope)
        step = Form.of(near.step) * direction
        return near.limit(near.divide(near.add([near.at(body, variable, point + step), -height]), step))

    return _from_both_sides(scope, from_side)


def _from_both_sides(scope: Scope, from_side: Callable[[int], Scalar]) -> Scalar:
    """A side on which the function is nowhere defined near the point does not count. The sides that do must agree."""
    try:
        above = from_side(1)
    except Undefined:
        return from_side(-1)
    try:
        below = from_side(-1)
    except Undefined:
        return above
    if not is_zero(gap := scope.gap(above, below)) and scope.sign(gap):
        raise Undefined(phrase("edges.sides_differ"))
    return above


class _Near(Scope):
    """The enclosing scope, for all small enough values of one more positive variable, `step`."""

    def __init__(self, outer: Scope) -> None:
        super().__init__({}, outer.unit, outer.bindings.values())
        self.outer, self.bound, self.default_unit = outer, dict(outer.bound), outer.default_unit
        self.hypotheses = outer.hypotheses
        self.depth: int = outer.depth + 1 if isinstance(outer, _Near) else 1
        # No name can spell this atom, and each enclosing limit has another.
        self.step = Atom("variable", Form.of(self.depth))
        self._tending = Tending(outer.sign, self.step, ZERO, 1)
        self._signs: dict[Form, int] = {}

    def at(self, body: Term, variable: Term, value: Form) -> Scalar:
        if not isinstance(variable, Name):
            raise Rejected("a limit runs over a name")
        if self._uses_laws(body):
            raise Undecided("the law of a random variable may depend on the variable of the limit")
        self.bound[variable.name] = value
        return self.number(body)

    def _uses_laws(self, body: Term) -> bool:
        terms, names = [body], set(free_names(body))
        for binding in reversed(self.bindings.values()):
            if binding.name in names:
                terms.append(binding.value)
                names.update(free_names(binding.value))
        return any(isinstance(node, Information) for term in terms for node in walk(term))

    def value(self, term: Term) -> Value:
        if isinstance(term, Number):
            return super().value(term)
        own = [name for name in free_names(term) if self.bound.get(name) is not self.outer.bound.get(name)]
        if not own:
            if isinstance(value := self.outer.child(unit=self.unit).value(term), Family):
                raise Undecided("a limit cannot be taken under a sum over any alphabet")
            return value
        try:
            return super().value(term)
        except OutOfDomain as error:
            if isinstance(term, Call) and any(Name(name) in term.args for name in own):
                raise Undefined(phrase("undefined.domain"), term) from error
            raise

    def distribution(self, value: Value) -> Value:
        """The check is remembered on a copy: the list may be shared with scopes in which the signs differ."""
        return super().distribution(Table(value.entries, value.labels) if isinstance(value, Table) else value)

    def sign(self, form: Form) -> int:
        if form not in self._signs:
            self._signs[form] = self._tending.sign(form)
        return self._signs[form]

    def absolute(self, form: Form) -> Form:
        return super().absolute(form) if self._tending.moves(form) else self.outer.absolute(form)

    def floor(self, form: Form) -> Form:
        if not self._tending.moves(form):
            return self.outer.floor(form)
        if isinstance(end := self.limit(form), Infinite):
            return Form.of(Atom("floor", form))
        whole = self.outer.floor(end)
        return whole - ONE if self.sign(form - whole) < 0 else whole

    def limit(self, value: Scalar) -> Scalar:
        return value if isinstance(value, Infinite) else self._tending.limit(value)
