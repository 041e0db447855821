"""The measures and distributions as SymPy functions, one class for each head of `terms.heads`.

None has a formula of its own: values, derivatives and numeric code all come from the kernel's definition.
"""

from collections import Counter
from typing import Any

import sympy

from infoproof.symbolic.base import Expr, Written, coerce
from infoproof.symbolic.variables import I
from infoproof.terms import InputError
from infoproof.terms.heads import ARITY, DISTRIBUTIONS, IN_THE_UNIT, MEASURES, OPTIMA


class Defined(Written):
    """A function that the kernel defines. Its value is in bits, or in the unit of `doit(unit="nats")`.

    >>> from infoproof.symbolic import KL, Hb
    >>> x = sympy.Symbol("x")
    >>> KL((x, 1 - x), (0.25, 0.75)).subs(x, 1).doit(), Hb(0.5).doit(unit="nats")
    (2, log(2))
    >>> sympy.solve(Hb(x).diff(x), x), float(sympy.lambdify(x, Hb(x))(0))
    ([1/2], 0.0)
    """

    def __new__(cls, *args: object, **options: object) -> Expr:
        fewest, most = ARITY.get(cls.head, (1, None))
        if not fewest <= len(args) <= (most or len(args)):
            raise InputError(f"{cls.head} cannot take {len(args)} argument{'s' * (len(args) != 1)}")
        return super().__new__(cls, *args)

    def doit(self, **hints: Any) -> Expr:
        from infoproof.symbolic.values import value_of

        args = [arg.doit(**hints) for arg in self.args] if hints.get("deep", True) else self.args
        return value_of(self.func(*args), hints.get("unit", "bits"))

    @classmethod
    def _imp_(cls, *args: Any) -> Any:
        from infoproof.symbolic.floats import numeric_value

        return numeric_value(cls.head, *args)

    def _eval_rewrite(self, rule: Any, args: tuple[Expr, ...], **hints: Any) -> Expr:
        from infoproof.symbolic.values import as_sum

        unit, function = hints.get("unit", "bits"), self.func(*args)
        if rule not in (sympy.Sum, sympy.log, "tractable") or self.head in DISTRIBUTIONS:
            return None
        value = function.doit(unit=unit)
        if not isinstance(value, Defined):
            return value.rewrite(sympy.log)
        return as_sum(function, unit) if rule is sympy.Sum and not isinstance(self, Binder | size) else None

    def _eval_derivative(self, variable: Expr) -> Expr:
        """The derivative follows the unit too: it is that in nats, times the logarithm of e."""
        formula = self.rewrite(sympy.Sum if variable.is_Indexed else sympy.log, unit="nats")
        if isinstance(formula, Written):
            return None
        follows_unit = self.head in IN_THE_UNIT or (self.head == "log" and len(self.args) == 1)
        return formula.diff(variable) * (unit_log(sympy.E) if follows_unit else 1)


class H(Defined):
    """Entropy `H(p)`, cross-entropy `H(p, q)`, and the entropy of random variables `H(X, given=Y)`.

    >>> p = sympy.IndexedBase("p")
    >>> H(p).subs(p, (0.5, 0.25, 0.25, 0)).doit(), H((0.5, 0.5), (1, 0)).doit()
    (3/2, oo)
    """

    head = "H"

    def __new__(cls, *args: object, given: object = (), **options: object) -> Expr:
        if given != () or any(isinstance(arg, sympy.Or) for arg in args):
            return I(args, given=given)
        read = [coerce(arg) for arg in args]
        lists_two = (
            len(read) == 2 and all(isinstance(arg, sympy.Expr) for arg in read) and sympy.Add(*read).expand() == 1
        )
        return super().__new__(cls, *([read] if lists_two else read))


class size(Defined):
    """The number of outcomes, which can end the range of an index: `Idx("i", (1, size(p)))`."""

    head = "size"
    is_integer = True


class unit_log(Defined):
    """The logarithm whose base follows the unit. It is exported as `log`; `sympy.log` stays natural."""

    head = "log"


class empirical(Defined):
    """The frequencies of a sample, given by its name or as its outcomes."""

    head = "empirical"

    def __new__(cls, *args: Any, **options: object) -> Expr:
        if len(args) == 1 and isinstance(args[0], sympy.Expr):
            return super().__new__(cls, *args)
        outcomes = args[0] if len(args) == 1 and not isinstance(args[0], str) else args
        return super().__new__(cls, coerce(Counter(outcomes)))


class Binder(Defined):
    """A function whose second argument is a variable that ranges in its first."""

    @property
    def free_symbols(self) -> set[Expr]:
        body, variable = self.args
        return {symbol for symbol in body.free_symbols if not symbol.has(*variable.atoms(sympy.Symbol))}

    def _eval_subs(self, old: Expr, new: Expr) -> Expr:
        return self if old == self.args[1] else None


def _generate(head: str) -> Any:
    base: Any = Binder if head in OPTIMA or head == "mean" else Defined
    # SymPy's printers go by the name of a class, and would take `bernoulli` for their own Bernoulli numbers.
    name = f"{head}_" if hasattr(sympy, head) else head
    return type(base)(name, (base,), {"head": head, "__module__": __name__, "__doc__": f"`{head}` of the notation."})


_WRITTEN_OUT = {function.head: function for function in (H, size, unit_log, empirical)}
_WRITTEN_OUT |= {"entropy": H, "cross_entropy": H}
_GENERATED = {
    head: _generate(head) for head in (*MEASURES, *DISTRIBUTIONS, *OPTIMA, "mean") if head not in _WRITTEN_OUT
}

# The class of each head.
FUNCTIONS: dict[str, Any] = _WRITTEN_OUT | _GENERATED


def __getattr__(name: str) -> Any:
    """Pickling looks a class up in its module."""
    if name.removesuffix("_") not in _GENERATED:
        raise AttributeError(name)
    return _GENERATED[name.removesuffix("_")]
