"""The measures and distributions as SymPy functions, one class for each head of `terms.heads`.

None has a formula of its own: values, derivatives and numeric code all come from the kernel's definition.
"""

from collections import Counter
from typing import Any

import sympy

from infoproof.symbolic.base import Expr, Written, coerce
from infoproof.symbolic.variables import I
from infoproof.terms import InputError
from infoproof.terms.heads import ARITY, DISTRIBUTIONS, MEASURES, OPTIMA


class Defined(Written):
    """A function that the kernel defines. Its value is in bits, or in the unit of `doit(unit="nats")`."""

    def __new__(cls, *args: object, **options: object) -> Expr:
        fewest, most = ARITY.get(cls.head, (1, None))
        if not fewest <= len(args) <= (most or len(args)):
            raise InputError(f"{cls.head} cannot take {len(args)} argument{'s' * (len(args) != 1)}")
        return super().__new__(cls, *args)


class H(Defined):
    """Entropy `H(p)`, cross-entropy `H(p, q)`, and the entropy of random variables `H(X, given=Y)`."""

    head = "H"

    def __new__(cls, *args: object, given: object = (), **options: object) -> Expr:
        if given != () or any(isinstance(arg, sympy.Or) for arg in args):
            return I(args, given=given)
        return super().__new__(cls, *args)


class size(Defined):
    """The number of outcomes, which can end the range of an index: `Idx("i", (1, size(p)))`."""

    head = "size"
    is_integer = True


class unit_log(Defined):
    """The logarithm whose base follows the unit. It is exported as `log`; `sympy.log` stays natural."""

    head = "log"


class binomial_law(Defined):
    """The binomial distribution. It is exported as `binomial`; SymPy's printers take that name for the coefficient."""

    head = "binomial"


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
    base = Binder if head in OPTIMA or head == "mean" else Defined
    return type(base)(head, (base,), {"head": head, "__module__": __name__, "__doc__": f"`{head}` of the notation."})


_WRITTEN_OUT = {function.head: function for function in (H, size, unit_log, binomial_law, empirical)}
_WRITTEN_OUT |= {"entropy": H, "cross_entropy": H}
_GENERATED = {
    head: _generate(head) for head in (*MEASURES, *DISTRIBUTIONS, *OPTIMA, "mean") if head not in _WRITTEN_OUT
}

# The class of each head.
FUNCTIONS: dict[str, Any] = _WRITTEN_OUT | _GENERATED


def __getattr__(name: str) -> Any:
    """Pickling looks a class up in its module."""
    if name not in _GENERATED:
        raise AttributeError(name)
    return _GENERATED[name]
