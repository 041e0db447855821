"""SymPy objects to terms, in SymPy's meaning and in the order in which a textbook would print them."""

from decimal import Decimal
from fractions import Fraction
from itertools import pairwise

import sympy

from infoproof.symbolic.base import Expr, Labelled, Written, coerce
from infoproof.symbolic.base import Vector as SympyVector
from infoproof.symbolic.functions import H, size, unit_log
from infoproof.symbolic.logarithms import weighted_ln
from infoproof.symbolic.variables import I
from infoproof.terms import Call, Claim, Information, InputError, Name, Number, Term, Vector, call, number, substitute
from infoproof.terms.limits import MAX_NESTING, MAX_NUMBER_BITS, MAX_OUTCOMES

CONSTANTS = {"e": sympy.E, "pi": sympy.pi, "inf": sympy.oo}
ELEMENTARY = {
    "ln": sympy.log,
    "exp": sympy.exp,
    "abs": sympy.Abs,
    "ceil": sympy.ceiling,
    "floor": sympy.floor,
    "min": sympy.Min,
    "max": sympy.Max,
    "xor": sympy.Xor,
}
SIDES = {"+": 1, "-": -1, "+-": 0}

_CONSTANT_HEADS = {constant: head for head, constant in CONSTANTS.items()}
_ELEMENTARY_HEADS = {function: head for head, function in ELEMENTARY.items()}
_BASES = {sympy.log(2): "log2", sympy.log(10): "log10"}


class Unreadable(InputError):
    """A SymPy object that has no term."""


def from_sympy(value: object) -> Term | Claim:
    """The term of an expression, or the claim of a relation. Pair it with `assumptions_of`.

    >>> from infoproof.notation import to_text
    >>> x = sympy.Symbol("x")
    >>> to_text(from_sympy(sympy.log(x) * (1 - x) <= 0.25))
    '(1 - x)*ln(x) <= 0.25'
    """
    expr = coerce(value)
    _check_nesting(expr)
    if isinstance(expr, sympy.logic.boolalg.BooleanAtom):
        raise InputError(
            f"SymPy has already turned this relation into {expr}; pass it as text, or build it with evaluate=False"
        )
    if isinstance(expr, sympy.And):
        return _chain([_relation(part) for part in expr.args])
    return _relation(expr) if isinstance(expr, sympy.Rel) else term_of(expr)


def _check_nesting(expr: Expr) -> None:
    level = {expr}
    for _ in range(MAX_NESTING):
        level = {arg for node in level for arg in node.args}
        if not level:
            return
    raise InputError(f"the expression is nested more than {MAX_NESTING} deep")


def _relation(expr: Expr) -> Claim:
    if not isinstance(expr, sympy.Rel):
        raise InputError(f"{expr} is not an equation or an inequality")
    return Claim((term_of(expr.lhs), term_of(expr.rhs)), ("=" if expr.rel_op == "==" else expr.rel_op,))


def _chain(links: list[Claim]) -> Claim:
    """`And(x > 0, x < 1)` is the chain `0 < x < 1`."""
    upward = [_reversed(link) if ">" in link.relations[0] else link for link in links]
    ends = {link.sides[1] for link in upward}
    following = {link.sides[0]: link for link in upward}
    ordered = [link for link in upward if link.sides[0] not in ends][:1]
    while ordered and len(ordered) < len(upward) and ordered[-1].sides[1] in following:
        ordered.append(following[ordered[-1].sides[1]])
    if set(ordered) != set(upward) or any(a.sides[1] != b.sides[0] for a, b in pairwise(ordered)):
        raise InputError("the parts of this And do not form one chain; pass them one by one")
    sides = (ordered[0].sides[0], *(link.sides[1] for link in ordered))
    return Claim(sides, tuple(link.relations[0] for link in ordered))


def _reversed(link: Claim) -> Claim:
    return Claim(link.sides[::-1], (link.relations[0].replace(">", "<"),))


def term_of(expr: Expr) -> Term:
    if expr in _CONSTANT_HEADS:
        return Call(_CONSTANT_HEADS[expr])
    if expr in (sympy.nan, sympy.zoo):
        raise Unreadable(f"SymPy has already turned a part of this into {expr}; pass it as text, which keeps 0 log 0")
    match expr:
        case sympy.Number() if expr.is_extended_negative:
            return call("neg", term_of(-expr))
        case sympy.Rational():
            return Number(Fraction(int(expr.p), int(expr.q)))
        case sympy.Float():
            return _decimal(expr)
        case sympy.Symbol() | sympy.IndexedBase() | sympy.Idx():
            return Name(expr.name)
        case sympy.Indexed():
            return _entry(expr)
        case sympy.Add():
            return call("+", *map(term_of, _ordered_terms(expr)))
        case sympy.Mul():
            return _product(expr)
        case sympy.Pow():
            return _power(expr)
        case sympy.Sum():
            return _sum(expr)
        case sympy.Limit(args=(body, variable, point, side)):
            approach = 0 if point.is_infinite else SIDES[str(side)]
            return call("limit", term_of(body), term_of(variable), term_of(point), approach)
        case sympy.Derivative():
            return _derivative(expr)
        case sympy.UnevaluatedExpr():
            return term_of(expr.args[0])
        case weighted_ln(args=(weight, top, bottom)):
            ratio = term_of(top) if bottom == 1 else call("/", term_of(top), term_of(bottom))
            return call("*", term_of(weight), call("ln", ratio))
        case Written():
            return _written(expr)
    if expr.func in _ELEMENTARY_HEADS:
        head = "log" if expr.func is sympy.log and len(expr.args) == 2 else _ELEMENTARY_HEADS[expr.func]
        return call(head, *map(term_of, expr.args))
    raise Unreadable(f"infoproof has no meaning for SymPy's {type(expr).__name__}, in {expr}")


def _decimal(value: Expr) -> Number:
    if abs(Decimal(str(value)).adjusted()) > MAX_NUMBER_BITS // 4:
        raise InputError(f"the number {value} has more than {MAX_NUMBER_BITS} bits")
    digits, _, exponent = str(value).partition("e")
    whole, _, places = digits.partition(".")
    written = f"{whole}.{places.rstrip('0') or '0'}" + (f"e{int(exponent)}" if exponent else "")
    return Number(Fraction(Decimal(written)), written)


def _is_negated(expr: Expr) -> bool:
    return bool(expr.as_coeff_Mul()[0].is_extended_negative)


def _ordered_terms(expr: Expr) -> list[Expr]:
    """What is added comes before what is taken away, short before long, and the constant last.

    Among weighted logarithms the sign does not count, because `-p log p` is read as one thing.
    """
    signed = not all(_is_weighted_logarithm(part.as_coeff_Mul()[1]) for part in expr.args)

    def rank(part: Expr) -> tuple[bool, bool, int, bool]:
        length = sum(1 for _ in sympy.preorder_traversal(part.as_coeff_Mul()[1])) if part.has(sympy.Function) else 0
        return signed and _is_negated(part), bool(part.is_Number), length, _is_negated(part)

    return sorted(sorted(expr.args, key=sympy.default_sort_key), key=rank)


def _is_weighted_logarithm(expr: Expr) -> bool:
    return bool(expr.is_Mul) and any(isinstance(factor, sympy.log | unit_log) for factor in expr.args)


def _is_reciprocal(factor: Expr) -> bool:
    return bool(factor.is_Pow and factor.exp.is_Number and factor.exp.is_extended_negative)


def _is_weighted(factor: Expr) -> bool:
    """Whether a factor is one that a textbook writes last, after its weight."""
    return isinstance(factor, sympy.log | sympy.Sum | Written) and not isinstance(factor, size)


def _times(factors: list[Term]) -> Term:
    return call("*", *factors) if len(factors) > 1 else factors[0] if factors else number(1)


def _product(expr: Expr) -> Term:
    coefficient, factors = expr.as_coeff_mul(rational=False)
    if coefficient.is_extended_negative:
        return call("neg", _quotient(-coefficient, factors))
    return _quotient(coefficient, factors)


def _quotient(coefficient: Expr, factors: tuple[Expr, ...]) -> Term:
    """A weight, as one fraction, times the logarithms and measures that it weighs."""
    factors = tuple(sorted(factors, key=lambda factor: (not factor.is_number, sympy.default_sort_key(factor))))
    top, bottom = coefficient.as_numer_denom()
    weighted = sorted(filter(_is_weighted, factors), key=lambda factor: isinstance(factor, sympy.log | unit_log))
    above = [top, *(factor for factor in factors if not _is_weighted(factor) and not _is_reciprocal(factor))]
    below = [bottom, *(_reciprocal(factor) for factor in factors if _is_reciprocal(factor))]
    last = list(map(term_of, weighted))
    base = next((factor for factor in below if factor in _BASES), None)
    if base is not None and weighted and isinstance(weighted[-1], sympy.log) and len(weighted[-1].args) == 1:
        below.remove(base)
        last[-1] = call(_BASES[base], term_of(weighted[-1].args[0]))
    numerator, denominator = ([term_of(f) for f in part if f is not sympy.S.One] for part in (above, below))
    if not denominator:
        return _times([*numerator, *last])
    if any(map(_is_weighted, below)) or (not numerator and not all(factor.is_number for factor in below)):
        return call("/", _times([*numerator, *last]), _times(denominator))
    return _times([call("/", _times(numerator), _times(denominator)), *last])


def _reciprocal(power: Expr) -> Expr:
    return power.base if power.exp == -1 else sympy.Pow(power.base, -power.exp, evaluate=False)


def _power(expr: Expr) -> Term:
    if _is_reciprocal(expr):
        return call("/", 1, term_of(_reciprocal(expr)))
    if expr.exp is sympy.S.Half:
        return call("sqrt", term_of(expr.base))
    return call("^", term_of(expr.base), term_of(expr.exp))


def _entry(expr: Expr) -> Term:
    if not all(isinstance(index, sympy.Idx | sympy.Symbol | sympy.Indexed) for index in expr.indices):
        raise InputError(f"the index of {expr} must be that of a sum over all outcomes; for single entries use symbols")
    return call("index", term_of(expr.base), *map(term_of, expr.indices))


def alphabet_size(low: Expr, high: Expr) -> Expr | None:
    """The `n` of a range `1..n` or `0..n-1` over all outcomes, where `n` is a symbol or a `size`."""
    count = high - low + 1
    return count if low in (0, 1) and isinstance(count, size | sympy.Symbol) else None


def _sum(expr: Expr) -> Term:
    if _is_negated(expr.function) and expr.has(sympy.Indexed):
        return call("neg", _sum(expr.func(-expr.function, *expr.limits)))
    term = term_of(expr.function)
    for index, low, high in expr.limits:
        if low.is_Integer and high.is_Integer and 0 <= high - low < MAX_OUTCOMES and not expr.has(sympy.Indexed):
            parts = [substitute(term, {index.name: term_of(sympy.Integer(k))}) for k in range(low, high + 1)]
            term = call("+", *parts) if len(parts) > 1 else parts[0]
        elif alphabet_size(low, high) is None or not _only_indexes(expr.function, index):
            raise InputError(f"{expr} must run over all outcomes, from 1 to size(p), and use its index only as p[i]")
        elif isinstance(term, Call) and term.head == "sum" and len(term.args) == 2 and len(expr.limits) == 2:
            term = call("sum", *term.args, Name(index.name))
        else:
            term = call("sum", term, Name(index.name))
    return term


def _only_indexes(body: Expr, index: Expr) -> bool:
    if isinstance(body, sympy.Sum):
        return _only_indexes(body.function, index)
    return isinstance(body, sympy.Indexed) or (body != index and all(_only_indexes(arg, index) for arg in body.args))


def _derivative(expr: Expr) -> Term:
    term = term_of(expr.expr)
    for variable, order in expr.variable_count:
        if not isinstance(variable, sympy.Symbol) or not order.is_Integer or order > MAX_NESTING:
            raise InputError(f"a derivative must be by a symbol, and of a fixed order up to {MAX_NESTING}: {expr}")
        for _ in range(order):
            term = call("diff", term, Name(variable.name))
    return term


def label_term(label: Expr) -> Term:
    if isinstance(label, sympy.Tuple):
        return Vector(tuple(map(label_term, label)))
    return number(Fraction(int(label.p), int(label.q))) if label.is_Rational else term_of(label)


def _is_list(expr: Expr) -> bool:
    return isinstance(expr, sympy.IndexedBase) or ((expr.is_Add or expr.is_Mul) and any(map(_is_list, expr.args)))


def _written(expr: Expr) -> Term:
    match expr:
        case SympyVector():
            return Vector(tuple(map(term_of, expr.args)))
        case Labelled(args=(labels, entries)):
            return Vector(tuple(map(term_of, entries.args)), tuple(map(label_term, labels)))
        case I(args=(*groups, condition)):
            return Information(
                tuple(tuple(variable.name for variable in group) for group in groups),
                tuple(part.name for part in condition.args if part.is_Symbol),
                tuple((str(part.lhs), label_term(part.rhs)) for part in condition.args if not part.is_Symbol),
            )
        case H() if len(expr.args) <= 2 and any(map(_is_list, expr.args)):
            return call("entropy" if len(expr.args) == 1 else "cross_entropy", *map(term_of, expr.args))
    return call(expr.head, *map(term_of, expr.args))
