"""Terms to SymPy objects, in SymPy's meaning."""

from collections.abc import Callable
from dataclasses import dataclass, replace

import sympy

from infoproof.symbolic.base import Expr, Labelled, Written
from infoproof.symbolic.base import Vector as SympyVector
from infoproof.symbolic.functions import FUNCTIONS, H, size, unit_log
from infoproof.symbolic.reading import CONSTANTS, ELEMENTARY, SIDES
from infoproof.symbolic.variables import I
from infoproof.terms import Call, Claim, Information, InputError, Name, Number, Quantity, Term, Vector, walk
from infoproof.terms.heads import DISTRIBUTIONS, IN_THE_UNIT

BASES = {"bits": sympy.Integer(2), "nats": sympy.E, "dits": sympy.Integer(10)}

_OPERATIONS: dict[str, Callable[..., Expr]] = {
    **ELEMENTARY,
    "+": sympy.Add,
    "*": sympy.Mul,
    "^": sympy.Pow,
    "neg": lambda value: -value,
    "/": lambda top, bottom: top / bottom,
    "sqrt": sympy.sqrt,
    "log2": lambda value: sympy.log(value, 2),
    "log10": lambda value: sympy.log(value, 10),
    "index": lambda base, *indices: _entry(base, indices),
    "diff": sympy.Derivative,
}
_DIRECTIONS = {side: direction for direction, side in SIDES.items()}


def to_sympy(term: Term | Claim, unit: str = "bits") -> Expr:
    """The SymPy expression of a term, or the relation of a claim. Its value does not depend on `unit` any more.

    >>> from infoproof.notation import parse_term
    >>> to_sympy(parse_term("log(3) + 0.25"))
    1/4 + log(3)/log(2)
    """
    if not isinstance(term, Claim):
        return Writer.of(term, unit).write(term)
    writer = Writer.of(Vector(term.sides), term.unit or unit)
    links = [(*map(writer.write, link.sides), link.relations[0]) for link in term.links()]
    return sympy.And(*(sympy.Rel(a, b, "==" if op in ("=", "~=") else op, evaluate=False) for a, b, op in links))


def _entry(base: Expr, indices: tuple[Expr, ...]) -> Expr:
    """The entry of a mixture is the mixture of the entries."""
    if isinstance(base, sympy.IndexedBase):
        return base[indices]
    if isinstance(base, sympy.Add | sympy.Mul | sympy.exp):
        return base.func(*(_entry(part, indices) for part in base.args))
    if isinstance(base, Written) and (isinstance(base, SympyVector | Labelled) or base.head in DISTRIBUTIONS):
        raise InputError(f"SymPy cannot index {base}")
    return base


@dataclass(frozen=True)
class Writer:
    """`indexed` names become IndexedBase objects; `indices` are bound by the sums around the term at hand."""

    unit: str
    indexed: tuple[str, ...] = ()
    indices: frozenset[str] = frozenset()

    @classmethod
    def of(cls, term: Term, unit: str) -> "Writer":
        if unit not in BASES:
            raise InputError(f"the unit must be one of {', '.join(BASES)}, not {unit!r}")
        bases = (node.args[0] for node in walk(term) if isinstance(node, Call) and node.head == "index")
        return cls(unit, tuple(dict.fromkeys(base.name for base in bases if isinstance(base, Name))))

    def write(self, term: Term) -> Expr:
        match term:
            case Number(value):
                return sympy.Rational(value.numerator, value.denominator)
            case Name(name) if name in self.indices:
                return sympy.Idx(name)
            case Name(name):
                return sympy.IndexedBase(name) if name in self.indexed else sympy.Symbol(name)
            case Vector(entries, labels):
                vector = SympyVector(*map(self.write, entries))
                return vector if labels is None else Labelled(sympy.Tuple(*map(self._label, labels)), vector)
            case Quantity(value, unit):
                return replace(self, unit=unit).write(value) * sympy.log(BASES[unit]) / sympy.log(BASES[self.unit])
            case Information():
                return self._in_unit(self._information(term))
        return self.call(term)

    def call(self, term: Call) -> Expr:
        head = term.head
        if head in ("sum", "mean"):
            return self._sum(term)
        args = [self.write(arg) for arg in term.args]
        if head in CONSTANTS:
            return CONSTANTS[head]
        if head == "log":
            return sympy.log(args[0], args[1] if len(args) == 2 else BASES[self.unit])
        if head == "limit":
            return sympy.Limit(*args[:3], _DIRECTIONS[int(args[3])])
        if head in _OPERATIONS:
            return _OPERATIONS[head](*args)
        value = FUNCTIONS[head](*args)
        return self._in_unit(value) if head in IN_THE_UNIT else value

    def _in_unit(self, measure: Expr) -> Expr:
        """A SymPy measure is in bits by default. Divided by the logarithm of a base, it is in that base for good."""
        return measure if self.unit == "bits" else measure / unit_log(BASES[self.unit])

    def _sum(self, term: Call) -> Expr:
        names = [index.name for index in term.args[1:] if isinstance(index, Name)]
        body = replace(self, indices=self.indices | set(names)).write(term.args[0])
        if term.head == "mean":
            return FUNCTIONS["mean"](body, sympy.Idx(names[0]))
        if not self.indexed:
            raise InputError("a sum needs an indexed name, such as p[i], to tell its range")
        outcomes = size(sympy.IndexedBase(self.indexed[0]))
        return sympy.Sum(body, *((sympy.Idx(name), 1, outcomes) for name in names))

    def _label(self, label: Term) -> Expr:
        if isinstance(label, Vector):
            return sympy.Tuple(*map(self._label, label.entries))
        return Writer(self.unit).write(label)

    def _information(self, term: Information) -> Expr:
        groups = [tuple(map(sympy.Symbol, group)) for group in term.groups]
        events = [sympy.Eq(sympy.Symbol(name), self._label(label), evaluate=False) for name, label in term.events]
        given = (*map(sympy.Symbol, term.given), *events)
        if len(groups) == 1 and not given and all(name[0].isupper() for name in term.groups[0]):
            return H(*groups[0])
        return I(*groups, given=given)
