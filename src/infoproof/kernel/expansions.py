"""A form as one of its variables tends to a point: its eventual sign and its limit, read from its series."""

from collections.abc import Callable
from contextlib import suppress
from fractions import Fraction
from typing import TypeVar

from infoproof.kernel.factoring import content, is_zero
from infoproof.kernel.failures import Undecided
from infoproof.kernel.forms import Atom, Exponent, Form, Monomial, grouped, product, total
from infoproof.kernel.functions import Sign, applied, power, rebuild
from infoproof.kernel.series import UNIT, VARIABLE, Calculus, Series, TooShort, constant
from infoproof.kernel.values import Infinite, Scalar

Answer = TypeVar("Answer")

SERIES_LENGTHS = (2, 4, 8, 16)


class _Singular(Exception):
    """Continuity alone does not give the limit."""


class Tending:
    """`variable` tends to `point`, from above (side 1) or below (-1). A form must be defined on the way.

    All other variables and all sums are constants, whose signs are asked of `sign`.
    """

    def __init__(self, sign: Sign, variable: Atom, point: Scalar, side: int) -> None:
        self._outer_sign, self._variable, self._point, self._side = sign, variable, point, side

    def moves(self, form: Form) -> bool:
        return any(self._is_moving(atom) for atom in form.atoms())

    def _is_moving(self, atom: Atom) -> bool:
        return not atom.closed and atom.kind != "sum" and (atom == self._variable or self.moves(atom.argument))

    def sign(self, form: Form) -> int:
        """The sign of the form at all points near enough."""
        if not self.moves(form):
            return self._constant_sign(form)
        return self._read(form, lambda calculus, series: calculus.leading(series)[0])

    def _constant_sign(self, form: Form) -> int:
        if (number := form.constant) is not None:
            return (number > 0) - (number < 0)
        return 0 if not form.closed and is_zero(form) else self._outer_sign(form)

    def limit(self, form: Form) -> Scalar:
        with suppress(_Singular):
            return rebuild(form, self._by_continuity)
        return self._read(form, _end_of)

    def _by_continuity(self, atom: Atom, exponent: Exponent) -> Form:
        if not self._is_moving(atom):
            return product({atom: exponent})
        if isinstance(self._point, Infinite) or atom.kind in ("abs", "floor"):
            raise _Singular
        value = self._point
        if atom != self._variable:
            inside = rebuild(atom.argument, self._by_continuity)
            if atom.kind == "exp":
                return applied(atom, inside * exponent, self._constant_sign)
            if atom.kind == "ln" and self._constant_sign(inside) == 0:
                raise _Singular
            value = applied(atom, inside, self._constant_sign)
        if exponent < 0 or exponent.denominator != 1:
            sign = self._constant_sign(value)
            if sign == 0 or (sign < 0 and exponent.denominator != 1):
                raise _Singular
        return power(value, exponent, self._constant_sign)

    def _read(self, form: Form, answer: Callable[[Calculus, Series], Answer]) -> Answer:
        """The answer from the shortest series that tells it."""
        for length in SERIES_LENGTHS:
            calculus = Calculus(self._constant_sign, length)
            known = {self._variable: self._path(calculus)}
            with suppress(TooShort):
                return answer(calculus, self._expand(form, calculus, known))
            # A common factor, such as a denominator, can hide the terms that survive behind endless ones that cancel.
            common, rest = content(form)
            if not rest:
                return answer(calculus, Series(()))
            with suppress(TooShort):
                factors = (self._expand(part, calculus, known) for part in (product(common), rest))
                return answer(calculus, calculus.multiply(*factors))
        raise Undecided(f"the first {SERIES_LENGTHS[-1]} terms of a series in the limit cancel")

    def _path(self, calculus: Calculus) -> Series:
        if isinstance(self._point, Infinite):
            return calculus.multiply(constant(Form.of(self._point.sign)), calculus.power(VARIABLE, Fraction(-1)))
        return calculus.add([constant(self._point), calculus.multiply(constant(Form.of(self._side)), VARIABLE)])

    def _expand(self, form: Form, calculus: Calculus, known: dict[Atom, Series]) -> Series:
        groups = grouped(form, lambda atom, _: self._is_moving(atom)).items()
        return calculus.add(self._expand_product(factors, weight, calculus, known) for factors, weight in groups)

    def _expand_product(self, factors: Monomial, weight: Form, calculus: Calculus, known: dict[Atom, Series]) -> Series:
        # Exponentials are taken together, since their exponents may cancel.
        exponent = total(atom.argument * times for atom, times in factors if atom.kind == "exp")
        series = constant(weight)
        if exponent:
            series = calculus.multiply(series, calculus.exp(self._expand(exponent, calculus, known)))
        for atom, times in factors:
            if atom.kind != "exp":
                if atom not in known:
                    known[atom] = self._expand_atom(atom, calculus, known)
                series = calculus.multiply(series, calculus.power(known[atom], Fraction(times)))
        return series

    def _expand_atom(self, atom: Atom, calculus: Calculus, known: dict[Atom, Series]) -> Series:
        inside = self._expand(atom.argument, calculus, known)
        match atom.kind:
            case "ln":
                return calculus.ln(inside)
            case "base" | "group":
                return inside
            case "floor":
                return calculus.add([inside, Series((), UNIT)])
            case "abs":
                return calculus.multiply(constant(Form.of(calculus.leading(inside)[0])), inside)
        raise Undecided(f"there is no series for {atom.kind}")


def _end_of(calculus: Calculus, series: Series) -> Scalar:
    direction, _ = calculus.leading(calculus.growing(series))
    return Infinite(direction) if direction else calculus.parts(series)[1]
