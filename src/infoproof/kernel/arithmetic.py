"""Arithmetic on the extended reals. The conventions at zero and infinity are here and nowhere else."""

from collections.abc import Sequence

from infoproof.kernel import functions, numeric
from infoproof.kernel.factoring import cancel
from infoproof.kernel.failures import Undecided, Undefined
from infoproof.kernel.forms import ONE, ZERO, Form, total
from infoproof.kernel.values import INFINITY, Infinite, Scalar
from infoproof.terms import phrase


class NeedsZeroWeight(Undefined):
    """A logarithm such as log(0/0), which has no value of its own but vanishes under a weight of zero."""


class Arithmetic:
    """Every sign comes from `sign`. Here it is the sign of a closed form; limits and proofs supply their own."""

    def sign(self, form: Form) -> int:
        return numeric.sign(form)

    def absolute(self, form: Form) -> Form:
        return form * Form.of(self.sign(form))

    def floor(self, form: Form) -> Form:
        return Form.of(numeric.floor(form))

    def sign_of(self, value: Scalar) -> int:
        return value.sign if isinstance(value, Infinite) else self.sign(value)

    def gap(self, left: Scalar, right: Scalar) -> Form:
        """A form with the sign of `left - right`, where an infinity equals itself."""
        if isinstance(left, Form) and isinstance(right, Form):
            return left - right
        above, below = (value.sign if isinstance(value, Infinite) else 0 for value in (left, right))
        return Form.of(above - below)

    def negate(self, value: Scalar) -> Scalar:
        return Infinite(-value.sign) if isinstance(value, Infinite) else -value

    def add(self, values: Sequence[Scalar]) -> Scalar:
        infinities = {value for value in values if isinstance(value, Infinite)}
        if len(infinities) > 1:
            raise Undefined(phrase("undefined.infinite_difference"))
        return infinities.pop() if infinities else total(value for value in values if isinstance(value, Form))

    def multiply(self, values: Sequence[Scalar]) -> Scalar:
        result = ONE
        for value in values:
            if isinstance(value, Infinite):
                return self._infinite_product(values)
            result = value if result is ONE else result * value
        return result

    def _infinite_product(self, values: Sequence[Scalar]) -> Scalar:
        if ZERO in values:
            return ZERO
        sign = 1
        for value in values:
            sign *= self.sign_of(value)
        return Infinite(sign) if sign else ZERO

    def reciprocal(self, value: Scalar) -> Form:
        if isinstance(value, Infinite):
            return ZERO
        if self.sign(value) == 0:
            raise Undefined(phrase("undefined.division_by_zero"))
        return value**-1

    def divide(self, above: Scalar, below: Scalar) -> Scalar:
        if isinstance(above, Infinite) and isinstance(below, Infinite):
            raise Undefined(phrase("undefined.infinite_quotient"))
        return self.multiply([above, self.reciprocal(below)])

    def ln(self, above: Scalar, below: Scalar = ONE) -> Scalar:
        """ln(above / below), which is +inf for a positive number over 0."""
        upper, lower = self.sign_of(above), self.sign_of(below)
        if lower == 0:
            if upper > 0:
                return INFINITY
            raise NeedsZeroWeight(phrase("undefined.division_by_zero" if upper else "undefined.log_of_zero_over_zero"))
        if isinstance(below, Infinite):
            return self.ln(self.divide(above, below))
        if upper * lower < 0:
            raise Undefined(phrase("undefined.log_of_negative"))
        if isinstance(above, Infinite) or upper == 0:
            return Infinite(1 if upper else -1)
        return functions.ln(above) if below is ONE else functions.ln(above) - functions.ln(below)

    def exp(self, value: Scalar) -> Scalar:
        if isinstance(value, Infinite):
            return INFINITY if value.sign > 0 else ZERO
        return functions.exp(cancel(value), self.sign)

    def power(self, base: Scalar, exponent: Scalar) -> Scalar:
        order = None if isinstance(exponent, Infinite) else cancel(exponent).rational
        if order is not None and order.denominator == 1:
            if isinstance(base, Infinite):
                return Infinite(base.sign ** (int(order) % 2)) if order > 0 else ZERO if order else ONE
            return base ** int(order) if order >= 0 else self.reciprocal(base) ** -int(order)
        if (sign := self.sign_of(base)) < 0:
            if order is None:
                raise Undecided("a power of a negative number is defined only if the exponent is whole")
            raise Undefined(phrase("undefined.root_of_negative"))
        if sign == 0 and self.sign_of(exponent) < 0:
            raise Undefined(phrase("undefined.division_by_zero"))
        if sign and order is not None and isinstance(base, Form):
            return functions.power(base, order, self.sign)
        return self.exp(self.multiply([exponent, self.ln(base)]))

    def largest(self, values: Sequence[Scalar]) -> Scalar:
        best, *others = values
        for value in others:
            if isinstance(best, Form) and isinstance(value, Form):
                best = (best + value + self.absolute(best - value)) / Form.of(2)
            elif self.sign(self.gap(value, best)) > 0:
                best = value
        return best
