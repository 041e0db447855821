"""What a measure is in SymPy: its exact value, its formula, and its sum over any alphabet."""

from dataclasses import replace
from fractions import Fraction
from typing import Any

import sympy

from infoproof.kernel.definitions import DEFINITIONS, unfold
from infoproof.kernel.evaluation import Scope
from infoproof.kernel.failures import Undecided, Undefined
from infoproof.kernel.reflection import to_term
from infoproof.kernel.values import label_of
from infoproof.notation import read_expression, read_unit
from infoproof.symbolic.base import Expr, Labelled, Vector
from infoproof.symbolic.expansion import Entries, Expansion, NoFormula, lifted
from infoproof.symbolic.functions import Binder, Defined
from infoproof.symbolic.logarithms import weighted_ln
from infoproof.symbolic.reading import ELEMENTARY, Unreadable, label_term, term_of
from infoproof.symbolic.writing import BASES, Writer, to_sympy
from infoproof.terms import Call, Declaration, Term, map_children
from infoproof.terms.heads import DISTRIBUTIONS


class _Formulas(Expansion):
    def number(self, value: Fraction) -> Expr:
        return sympy.Rational(value.numerator, value.denominator)

    def function(self, head: str, *values: Any) -> Expr:
        return ELEMENTARY[head](*values)

    def weighted(self, weight: Any, value: Any) -> Expr:
        return sympy.Piecewise((0, sympy.Eq(weight, 0)), (weight * value, True))

    def weighted_ln(self, weight: Any, top: Any, bottom: Any) -> Expr:
        return weighted_ln(weight, top, bottom)


def value_of(function: Defined, unit: str) -> Expr:
    """The kernel's exact value if the arguments are numbers, else the formula, else the function as it is."""
    if isinstance(function, Binder):
        return function
    try:
        if not function.free_symbols:
            return to_sympy(to_term(Scope(unit=read_unit(unit)).value(read_expression(term_of(function)).term)))
    except Undefined:
        return sympy.nan
    except (Undecided, Unreadable):
        pass
    try:
        return _as_sympy(_formula(function, _Formulas(BASES[read_unit(unit)])))
    except NoFormula:
        return function


def _formula(function: Defined, formulas: _Formulas) -> Any:
    exact = {decimal: to_sympy(term_of(decimal)) for decimal in function.atoms(sympy.Float)}
    head, values = function.head, [_listed(arg.xreplace(exact)) for arg in function.args]
    if head == "log":
        return sympy.log(*(*values, formulas.base)[:2])
    if head == "H":
        head, values = _reading_of_h(values)
    if head == "renyi" and not values[1].free_symbols:
        return formulas.measure(head, values[:1], term_of(values[1]))
    if head == "binomial" and values[0].is_Integer:
        trials, chance = values
        terms = (sympy.binomial(trials, k) * chance**k * (1 - chance) ** (trials - k) for k in range(trials + 1))
        return Entries(list(terms))
    if head in DISTRIBUTIONS and len(values) == 1 and head != "bernoulli" and not isinstance(values[0], Entries):
        raise NoFormula
    return formulas.measure(head, values)


def _reading_of_h(values: list[Any]) -> tuple[str, list[Any]]:
    if len(values) <= 2 and isinstance(values[0], Entries):
        return "entropy" if len(values) == 1 else "cross_entropy", values
    if all(isinstance(value, sympy.Expr) and value.is_number for value in values) and len(values) == 1:
        return "Hb", values
    if len(values) <= 2 or any(isinstance(value, Entries) for value in values) or all(v.is_Symbol for v in values):
        raise NoFormula
    return "entropy", [Entries(values)]


def _listed(expr: Expr) -> Any:
    """A list, or a mixture of lists, as its entries."""
    if isinstance(expr, Labelled):
        return Entries(expr.args[1].args, [label_of(label_term(label)) for label in expr.args[0]])
    if isinstance(expr, Vector):
        return Entries([_listed(entry) for entry in expr.args])
    if not (expr.is_Add or expr.is_Mul) or not expr.has(Vector):
        return expr
    parts = [_listed(arg) for arg in expr.args]
    if expr.is_Add and len({isinstance(part, Entries) for part in parts}) > 1:
        raise NoFormula
    return lifted(expr.func, *parts)


def _as_sympy(value: Any) -> Expr:
    if not isinstance(value, Entries):
        return sympy.sympify(value, strict=True)
    table = value.table
    return Vector(*table.entries) if table.labels is None else Labelled.of(table.by_label)


def as_sum(function: Defined, unit: str) -> Expr:
    """The definition, for distributions on an alphabet of any size."""
    originals = {symbol.name: symbol for symbol in function.atoms(sympy.Symbol)}
    bases = {base.name: base for base in function.atoms(sympy.IndexedBase)}
    lists = [Declaration("distribution", tuple(sorted(bases)))] if bases else []
    term = _unfolded(read_expression(term_of(function), lists).term)
    writer = Writer.of(term, read_unit(unit))
    written = replace(writer, indexed=tuple(dict.fromkeys((*writer.indexed, *sorted(bases))))).write(term)
    same = {sympy.Symbol(name): symbol for name, symbol in originals.items() if name not in writer.indexed}
    return written.xreplace(same | {sympy.IndexedBase(name): base for name, base in bases.items()})


def _unfolded(term: Term) -> Term:
    term = map_children(term, _unfolded)
    is_defined = isinstance(term, Call) and term.head in DEFINITIONS
    return _unfolded(unfold(term)) if isinstance(term, Call) and is_defined else term
