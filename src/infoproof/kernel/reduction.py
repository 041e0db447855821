"""Forms under what is known: which of their terms are defined, and what is left once the equations are put in."""

from infoproof.kernel import functions
from infoproof.kernel.factoring import factorize
from infoproof.kernel.failures import Undecided
from infoproof.kernel.forms import ZERO, Atom, Exponent, Form, Monomial, product
from infoproof.kernel.functions import unwrapped
from infoproof.kernel.knowledge import Knowledge
from infoproof.kernel.signs import NONNEGATIVE, NONPOSITIVE, NONZERO, NULL, Signs, of_sum
from infoproof.kernel.splits import OpenSign


class Reduction(Knowledge):
    """`solved` holds the variables and sums that equations have eliminated. An open sign raises OpenSign."""

    def __init__(self) -> None:
        super().__init__()
        self.solved: dict[Atom, Form] = {}

    def sign(self, form: Form) -> int:
        form = self.reduced(form)
        if len(signs := self.signs(form)) != 1:
            raise self.question(form)
        return next(iter(signs))

    def within(self, form: Form, signs: Signs) -> bool:
        """Whether the sign of a defined form is one of these. It is the same throughout the case, or this raises."""
        possible = self.signs(form := self.reduced(form))
        if possible <= signs or not possible & signs:
            return possible <= signs
        raise self.question(form)

    def question(self, form: Form) -> OpenSign:
        """The simplest open sign that bears on the form's. Any choice is sound; this one keeps the cases few."""
        for atom, _ in self.open_factors(form)[1]:
            if atom.kind == "abs":
                return self.question(atom.argument)
            if atom.kind == "ln":
                return self.question((atom.argument - 1) * (atom.argument + 1))
            if atom.kind == "base" and self.factor_signs(atom) in (NONNEGATIVE, NONPOSITIVE):
                for inner in atom.argument.atoms():
                    if inner.kind in ("variable", "sum") and self.factor_signs(inner) in (NONNEGATIVE, NONPOSITIVE):
                        return OpenSign(Form.of(inner))
            return OpenSign(unwrapped(atom))
        return OpenSign(form)

    def absolute(self, form: Form) -> Form:
        """|form|, as the product of the absolute values of its factors."""
        if sign := self.one_sign(form := self.reduced(form)):
            return form * sign
        coefficient, factors = factorize(form)
        result = Form.of(abs(coefficient))
        for atom, power in factors:
            sign = self.one_sign(factor := product({atom: power}))
            result *= factor * sign if sign else product({Atom("abs", unwrapped(atom)): power})
        return result

    def signs_or_zero(self, form: Form) -> Signs:
        """The signs of a form whose undefined monomials count as 0."""
        try:
            return self.signs(self.reduced(self.defined_part(form)))
        except Undecided:
            return of_sum(self.signs(Form({monomial: value})) | NULL for monomial, value in form.terms.items())

    def defined_part(self, form: Form) -> Form:
        """The form without its monomials that are undefined in this case."""
        return Form({monomial: value for monomial, value in form.terms.items() if self._counts(monomial)})

    def _counts(self, monomial: Monomial) -> bool:
        return not any(self.solved.get(atom) == ZERO for atom, _ in monomial) and self._is_defined(monomial)

    def _is_defined(self, monomial: Monomial) -> bool:
        return all(
            (atom.kind == "sum" or all(map(self._is_defined, atom.argument.terms)))
            and (atom.kind != "ln" or self.within(atom.argument, NONZERO))
            and (exponent > 0 or self.within(unwrapped(atom), NONZERO))
            and (exponent.denominator == 1 or self.within(unwrapped(atom), NONNEGATIVE))
            for atom, exponent in monomial
        )

    def reduced(self, form: Form) -> Form:
        """A defined form, with the equations of this case put in, and the absolute values whose sign is known."""
        if not any(map(self._changes, form.atoms())):
            return form
        try:
            return functions.rebuild(form, self._reduced_power)
        except ZeroDivisionError as error:
            raise Undecided("a form is not defined in this case") from error

    def _changes(self, atom: Atom) -> bool:
        if atom.kind in ("variable", "sum") or atom.closed:
            return atom in self.solved
        return atom.kind == "abs" or any(map(self._changes, atom.argument.atoms()))

    def _reduced_power(self, atom: Atom, exponent: Exponent) -> Form:
        if not self._changes(atom):
            return product({atom: exponent})
        if atom.kind == "exp":
            return functions.exp(self.reduced(atom.argument) * exponent, self.sign)
        if atom in self.solved:
            value = self.solved[atom]
        elif atom.kind == "abs":
            value = self.absolute(atom.argument)
        else:
            value = functions.applied(atom, self.reduced(atom.argument), self.sign)
        if value == unwrapped(atom):
            return product({atom: exponent})
        if exponent.denominator > 1 and self.sign(value) == 0:
            return ZERO ** (1 if exponent > 0 else -1)
        return functions.power(value, exponent, self.sign)
