"""Where the guards of a formula vanish. SymPy only suggests these places; the kernel says what happens there."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import lru_cache
from math import prod

import sympy

from infoproof.explaining.brevity import is_short
from infoproof.symbolic import from_sympy, to_sympy
from infoproof.terms import Call, InputError, Number, Term, calls, free_names, minus, walk
from infoproof.terms.heads import LOGARITHMS

_ELEMENTARY = ("+", "*", "neg", "/", "^", "e", "pi", "exp", "sqrt", "abs", *LOGARITHMS)
_LARGEST_DEGREE = 36
_LONGEST_TRANSCENDENTAL = 10


@dataclass(frozen=True, slots=True)
class Root:
    """`variable = point`, where the point may hold other variables."""

    variable: str
    point: Term


def guards(formula: Term) -> Iterator[Term]:
    """What must not be 0 or negative: arguments of logarithms and roots, denominators and bases of powers."""
    for node in walk(formula):
        match node:
            case Call("log", (argument, base)):
                yield from (argument, base, minus(base, 1))
            case Call(head, (argument,)) if head in LOGARITHMS or head == "sqrt":
                yield argument
            case Call("/", (_, divisor)):
                yield divisor
            case Call("^", (base, exponent)) if not (isinstance(exponent, Number) and exponent.value.denominator == 1):
                yield base


def logarithm_arguments(formula: Term) -> Iterator[Term]:
    return (node.args[0] for node in calls([formula], LOGARITHMS))


def is_logarithm(node: Term) -> bool:
    return isinstance(node, Call) and node.head in LOGARITHMS


def weights(formula: Term) -> Iterator[Term]:
    """The factors that multiply a logarithm."""
    for node in walk(formula):
        if isinstance(node, Call) and node.head == "*" and any(map(is_logarithm, node.args)):
            yield from (factor for factor in node.args if not is_logarithm(factor))


def roots(terms: Sequence[Term], variables: Sequence[str], unit: str) -> list[Root]:
    """A factor in several variables is solved for the last of them in which it is linear."""
    tame = dict.fromkeys(factor for term in terms for factor in factors(term) if _is_tame(factor, variables))
    return list(dict.fromkeys(root for factor in tame for root in _solved(factor, tuple(variables), unit)))


def factors(term: Term) -> Iterator[Term]:
    """Terms one of which is 0 wherever this one is 0 or has a pole."""
    match term:
        case Call("*" | "neg" | "abs" | "sqrt" | "/", parts):
            for part in parts:
                yield from factors(part)
        case Call("^", (base, _)):
            yield from factors(base)
        case Call(head, (argument, *_)) if head in LOGARITHMS:
            yield minus(argument, 1)
        case _:
            yield term


def _is_tame(term: Term, variables: Sequence[str]) -> bool:
    """SymPy cannot be interrupted, so it gets nothing long or of high degree."""
    if not is_short(term, 60) or not (names := free_names(term)) or not set(names) <= set(variables):
        return False
    parts = [node for node in walk(term) if isinstance(node, Call)]
    powers = [node.args[1] for node in parts if node.head == "^" and not free_names(node.args[1])]
    sizes = [abs(part.value) for power in powers for part in walk(power) if isinstance(part, Number)]
    degree = prod(max(size.numerator, size.denominator) for size in sizes)
    return degree <= _LARGEST_DEGREE and all(node.head in _ELEMENTARY for node in parts)


@lru_cache(maxsize=1024)
def _solved(term: Term, variables: tuple[str, ...], unit: str) -> list[Root]:
    top, _ = sympy.fraction(sympy.together(to_sympy(term, unit)))
    found: list[Root] = []
    for factor in sympy.Mul.make_args(sympy.factor(top)):
        base = factor.base if factor.is_Pow and factor.exp.is_number else factor
        present = [symbol for symbol in map(sympy.Symbol, variables) if base.has(symbol)]
        for symbol in reversed(present):
            if points := _zeros(base, symbol, alone=len(present) == 1):
                found += (Root(symbol.name, point) for point in map(_as_term, points) if point is not None)
                break
    return found


def _zeros(factor: sympy.Expr, symbol: sympy.Symbol, *, alone: bool) -> list[sympy.Expr]:
    polynomial = factor.as_poly(symbol)
    if polynomial is None and not alone:
        return [other for other in sympy.ordered(factor.free_symbols - {symbol}) if factor.subs(symbol, other) == 0]
    if polynomial is not None and polynomial.degree() == 1:
        return [-polynomial.nth(0) / polynomial.nth(1)]
    simple = polynomial.degree() == 2 if polynomial is not None else factor.count_ops() <= _LONGEST_TRANSCENDENTAL
    found = sympy.solveset(factor, symbol, sympy.S.Reals) if alone and simple else None
    return list(found.args) if isinstance(found, sympy.FiniteSet) else []


def _as_term(point: sympy.Expr) -> Term | None:
    try:
        term = from_sympy(point)
    except InputError:
        return None
    return term if isinstance(term, Term) else None
