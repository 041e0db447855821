"""Limits. The one interpreter runs at `point + t`, and each sign it asks for is the sign for all small enough t > 0.

It asks only finitely many, so the form that it returns is the function on some interval (0, r). The limit is then read
from that form's series. Whatever does not depend on t, signs included, is left to the enclosing scope.
"""

from collections.abc import Callable
from contextlib import suppress
from fractions import Fraction
from typing import TypeVar

from infoproof.kernel.evaluation import Scope
from infoproof.kernel.factoring import is_zero
from infoproof.kernel.failures import Rejected, Undecided, Undefined
from infoproof.kernel.forms import ONE, ZERO, Atom, Form, Monomial, grouped, total
from infoproof.kernel.lists import OutOfDomain
from infoproof.kernel.series import VARIABLE, Calculus, Series, TooShort, constant
from infoproof.kernel.values import Family, Infinite, Scalar, Value
from infoproof.terms import Call, Information, Name, Number, Term, free_names, phrase, walk

Answer = TypeVar("Answer")

SERIES_LENGTHS = (2, 4, 8, 16)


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
        self.depth: int = outer.depth + 1 if isinstance(outer, _Near) else 1
        # No name can spell this atom, and each enclosing limit has another.
        self.step = Atom("variable", Form.of(self.depth))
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

    def sign(self, form: Form) -> int:
        if not self._moves(form):
            return self._steady_sign(form)
        if form not in self._signs:
            self._signs[form] = self._read(form, lambda calculus, series: calculus.leading(series)[0], 0)
        return self._signs[form]

    def absolute(self, form: Form) -> Form:
        return super().absolute(form) if self._moves(form) else self.outer.absolute(form)

    def floor(self, form: Form) -> Form:
        if not self._moves(form):
            return self.outer.floor(form)
        if isinstance(end := self.limit(form), Infinite):
            raise Undecided("the integer part of an unbounded function has no series")
        whole = self.outer.floor(end)
        return whole - ONE if self.sign(form - whole) < 0 else whole

    def limit(self, value: Scalar) -> Scalar:
        return value if isinstance(value, Infinite) else self._read(value, _end_of, ZERO)

    def _steady_sign(self, form: Form) -> int:
        if (number := form.constant) is not None:
            return (number > 0) - (number < 0)
        return 0 if not form.closed and is_zero(form) else self.outer.sign(form)

    def _moves(self, form: Form) -> bool:
        return any(self._is_moving(atom) for atom in form.atoms())

    def _is_moving(self, atom: Atom) -> bool:
        return not atom.closed and (atom == self.step or self._moves(atom.argument))

    def _read(self, form: Form, answer: Callable[[Calculus, Series], Answer], at_zero: Answer) -> Answer:
        """The answer from the shortest series that tells it."""
        for length in SERIES_LENGTHS:
            calculus = Calculus(self._steady_sign, length)
            with suppress(TooShort):
                return answer(calculus, self._expand(form, calculus, {}))
            if length == SERIES_LENGTHS[0] and is_zero(form):
                return at_zero
        raise Undecided(f"the first {SERIES_LENGTHS[-1]} terms of a series in the limit cancel")

    def _expand(self, form: Form, calculus: Calculus, known: dict[Atom, Series]) -> Series:
        groups = grouped(form, lambda atom, _: self._is_moving(atom)).items()
        return calculus.add(self._expand_product(factors, weight, calculus, known) for factors, weight in groups)

    def _expand_product(self, factors: Monomial, weight: Form, calculus: Calculus, known: dict[Atom, Series]) -> Series:
        # Exponentials are taken together, since their exponents may cancel.
        exponent = total(atom.argument * power for atom, power in factors if atom.kind == "exp")
        series = constant(weight)
        if exponent:
            series = calculus.multiply(series, calculus.exp(self._expand(exponent, calculus, known)))
        for atom, power in factors:
            if atom.kind != "exp":
                if atom not in known:
                    known[atom] = self._expand_atom(atom, calculus, known)
                series = calculus.multiply(series, calculus.power(known[atom], Fraction(power)))
        return series

    def _expand_atom(self, atom: Atom, calculus: Calculus, known: dict[Atom, Series]) -> Series:
        if atom == self.step:
            return VARIABLE
        if atom.kind not in ("ln", "base", "group"):
            raise Undecided(f"there is no series for {atom.kind}")
        inside = self._expand(atom.argument, calculus, known)
        return calculus.ln(inside) if atom.kind == "ln" else inside


def _end_of(calculus: Calculus, series: Series) -> Scalar:
    large = calculus.growing(series)
    direction, _ = calculus.leading(large)
    return Infinite(direction) if direction else calculus.parts(series)[1]
