"""Terms as linear combinations of joint entropies, real unknowns and 1.

Whatever has such a reading is defined and finite for all random variables of finite entropy and all reals. Anything
else raises Rejected.
"""

from collections.abc import Iterable
from copy import copy
from fractions import Fraction
from functools import cached_property
from typing import TypeAlias

from infoproof.kernel import numeric
from infoproof.kernel.dependence import Dependence
from infoproof.kernel.evaluation import LN_BASE
from infoproof.kernel.failures import Rejected, Undefined, require
from infoproof.kernel.forms import Form
from infoproof.kernel.points import Point
from infoproof.terms import Binding, Call, Claim, Information, Name, Number, Problem, Quantity, Term, declared

# A Form only where the number is irrational.
Exact: TypeAlias = int | Fraction | Form

# A set of random variables as a bit mask, for its entropy in the problem's unit; the name of a real; or ONE.
Key: TypeAlias = int | str
Linear: TypeAlias = dict[Key, Exact]
ONE = ""

MAX_GROUPS = 12


def plain(value: Exact) -> Exact:
    """The value in the simplest of the three types, so that 0 is always the integer."""
    if isinstance(value, Form):
        if (rational := value.rational) is None:
            return value if numeric.sign(value) else 0
        value = rational
    return value.numerator if value.denominator == 1 else value


def sign(value: Exact) -> int:
    return numeric.sign(value) if isinstance(value, Form) else (value > 0) - (value < 0)


def add(total: Linear, part: Linear, weight: Exact = 1) -> Linear:
    """Add `weight * part` to `total` in place. No coefficient is left at zero."""
    for key, value in part.items():
        value = total.get(key, 0) + weight * value
        if type(value) is not int:
            value = plain(value)
        if value == 0:
            total.pop(key, None)
        else:
            total[key] = value
    return total


def entropies(groups: list[int], given: int) -> Linear:
    """`H(A | C)` for one group, and `I(A; ...; B | C) = I(A; ... | C) - I(A; ... | B, C)` for more."""
    signed = [(given, -1)]
    for group in groups:
        signed += [(members | group, -weight) for members, weight in signed]
    total: dict[int, int] = {}
    for members, weight in signed:
        total[members] = total.get(members, 0) + weight
    return {members: weight for members, weight in total.items() if members and weight}


class Reader:
    """Reads the terms of one problem. Each `min`, `max` or `abs` becomes a real of its own, listed in `extremes`."""

    def __init__(self, problem: Problem) -> None:
        self.problem = problem
        self.bits: dict[str, int] = {}
        self.extremes: dict[tuple[Call, str], str] = {}
        self.dependence = Dependence(problem.givens)
        self._bindings = {given.name: given for given in problem.givens if isinstance(given, Binding)}
        # No name may pass for ONE or for an extreme.
        self._reals = {name for name in declared(problem.givens, "real") if name[:1].strip()}
        self._bound: dict[str, Linear] = {}

    def branch(self) -> "Reader":
        """A reader whose new variables do not exist in this one."""
        other = copy(self)
        other.bits = dict(self.bits)
        return other

    def mask(self, names: Iterable[str]) -> int:
        members = 0
        for name in names:
            members |= self.bits.get(name) or self._new_variable(name)
        return members

    def names(self, members: int) -> tuple[str, ...]:
        return tuple(name for name, bit in self.bits.items() if members & bit)

    def _new_variable(self, name: str) -> int:
        self.bits[name] = 1 << len(self.bits)
        return self.bits[name]

    def information(self, node: Information) -> Linear:
        require(not node.events and 1 <= len(node.groups) <= MAX_GROUPS, "this is no sum of joint entropies")
        return entropies([self.mask(group) for group in node.groups], self.mask(node.given))

    def excess(self, link: Claim) -> Linear:
        """The right side less the left for `<` and `<=`, and otherwise the left less the right."""
        left, right = (self.linear(side, link.unit or self.problem.unit) for side in link.sides)
        return add(right, left, -1) if link.relations[0] in ("<", "<=") else add(left, right, -1)

    def linear(self, term: Term, unit: str) -> Linear:
        match term:
            case Number(value):
                return {ONE: plain(value)} if value else {}
            case Information(events=()):
                same = unit == self.problem.unit
                return (
                    self.information(term) if same else add({}, self.information(term), ratio(self.problem.unit, unit))
                )
            case Quantity(value, own):
                return add({}, self.linear(value, own), ratio(own, unit))
            case Name(name) if name in self._bindings:
                if name not in self._bound:
                    binding = self._bindings[name]
                    self._bound[name] = self.linear(binding.value, binding.unit or self.problem.unit)
                return dict(self._bound[name])
            case Name(name) if name in self._reals:
                return {name: 1}
            case Call("+", parts):
                total: Linear = {}
                for part in parts:
                    add(total, self.linear(part, unit))
                return total
            case Call("neg", (part,)):
                return add({}, self.linear(part, unit), -1)
            case Call("*", factors):
                product: Linear = {ONE: 1}
                for factor in factors:
                    product = _times(product, self.linear(factor, unit))
                return product
            case Call("/", (top, bottom)):
                divisor = _constant(self.linear(bottom, unit))
                require(sign(divisor) != 0, "a divisor is 0")
                return add({}, self.linear(top, unit), Fraction(1) / divisor)
            case Call("min" | "max" | "abs", parts) if not self.dependence.fixes(term):
                for part in parts:
                    self.linear(part, unit)
                return {self.extremes.setdefault((term, unit), f" {len(self.extremes)}"): 1}
        return add({}, {ONE: self.constant(term, unit)})

    def constant(self, term: Term, unit: str) -> Exact:
        """The value of a term that is the same wherever the givens hold."""
        require(self.dependence.fixes(term), "the term is not linear")
        try:
            value = self._point.child(unit=unit).value(term)
        except Undefined as failure:
            raise Rejected("the term is undefined") from failure
        if not isinstance(value, Form):
            raise Rejected("the term is not a finite number")
        return plain(value)

    @cached_property
    def _point(self) -> Point:
        return Point(self.problem.givens, self.problem.unit)


def ratio(unit: str, other: str) -> Exact:
    """One `unit`, in the other."""
    return plain(LN_BASE[unit] / LN_BASE[other])


def _constant(linear: Linear) -> Exact:
    require(linear.keys() <= {ONE}, "the term is not linear")
    return linear.get(ONE, 0)


def _times(left: Linear, right: Linear) -> Linear:
    return add({}, right, _constant(left)) if left.keys() <= {ONE} else add({}, left, _constant(right))
