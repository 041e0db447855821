"""Hypotheses: those that SymPy symbols carry, and those that SymPy has no way to state."""

import sympy

from infoproof.symbolic.base import Expr, coerce
from infoproof.symbolic.functions import Binder
from infoproof.symbolic.reading import alphabet_size
from infoproof.terms import (
    RELATIONS,
    Claim,
    Declaration,
    Given,
    Independence,
    InputError,
    Kind,
    Markov,
    Name,
    Term,
    call,
    minus,
    number,
)

_EXPRESSIBLE = ("positive", "zero", "negative", "integer", "even", "odd")


def assumptions_of(value: object) -> tuple[Given, ...]:
    """The givens that an expression's symbols carry. One that the notation cannot state is refused, never dropped.

    >>> from infoproof.notation import to_text
    >>> n = sympy.Symbol("n", positive=True, integer=True)
    >>> [to_text(given) for given in assumptions_of(n**2 >= n)]
    ['n > 0', 'floor(n) = n']
    """
    expr = coerce(value)
    ranging = {binder.args[1] for binder in expr.atoms(Binder) if binder.head != "mean"}
    bases = expr.atoms(sympy.IndexedBase)
    labels = {base.label for base in bases}
    symbols = {symbol for symbol in expr.free_symbols | ranging if isinstance(symbol, sympy.Symbol)} - labels
    named = sorted(symbols | bases, key=sympy.default_sort_key)
    _check_names(named)
    count = _outcome_count(expr)
    givens = [given for symbol in named for given in _givens_of(symbol, counts_outcomes=symbol == count)]
    if count is not None and count in symbols:
        if not bases:
            raise InputError(f"a sum up to {count} must run over the outcomes of an IndexedBase")
        givens.insert(0, Claim((Name(count.name), call("size", Name(min(base.name for base in bases)))), ("=",)))
    return tuple(dict.fromkeys(givens))


def _check_names(symbols: list[Expr]) -> None:
    seen: dict[str, Expr] = {}
    for symbol in symbols:
        if seen.setdefault(symbol.name, symbol) != symbol:
            raise InputError(f"two different symbols are both called {symbol.name}")


def _outcome_count(expr: Expr) -> Expr | None:
    """The symbol at which sums over the alphabet end, if they end at one."""
    ranges = [limit[1:] for total in expr.atoms(sympy.Sum) for limit in total.limits]
    counts = {count for low, high in ranges if isinstance(count := alphabet_size(low, high), sympy.Symbol)}
    if len(counts) > 1:
        raise InputError(f"sums run over one alphabet, but these end at {' and '.join(sorted(map(str, counts)))}")
    return counts.pop() if counts else None


def _givens_of(symbol: Expr, counts_outcomes: bool) -> list[Claim]:
    _check_expressible(symbol)
    name = Name(symbol.name)
    possible = {1: symbol.is_positive, 0: symbol.is_zero, -1: symbol.is_negative}
    signs = {sign for sign, answer in possible.items() if answer is not False}
    givens = []
    if len(signs) < 3 and not (counts_outcomes and 1 in signs):
        relation = next(relation for relation, allowed in RELATIONS.items() if allowed == signs)
        givens.append(Claim((name, number(0)), (relation,)))
    if symbol.is_even or symbol.is_odd:
        givens.append(_whole(call("/", name if symbol.is_even else minus(name, 1), 2), "="))
    elif symbol.is_integer is not None and not (counts_outcomes and symbol.is_integer):
        givens.append(_whole(name, "=" if symbol.is_integer else "!="))
    # Of a sequence, `!=` speaks of some entry, where SymPy's assumption speaks of all.
    if isinstance(symbol, sympy.IndexedBase) and any("!=" in given.relations for given in givens):
        raise InputError(f"infoproof cannot state that every entry of {symbol} differs from a number")
    return givens


def _whole(term: Term, relation: str) -> Claim:
    return Claim((call("floor", term), term), (relation,))


def _check_expressible(symbol: Expr) -> None:
    facts = symbol.assumptions0
    if facts.get("real") is False or (facts.get("complex") and not facts.get("real")):
        raise InputError(f"infoproof reasons about real numbers, and {symbol} is not declared real")
    stated = {fact: facts[fact] for fact in _EXPRESSIBLE if fact in facts}
    if not facts.get("integer"):
        stated = {fact: answer for fact, answer in stated.items() if fact not in ("even", "odd")}
    implied = sympy.Dummy(real=True, **stated).assumptions0
    for fact, answer in sorted(facts.items(), key=lambda item: (not item[1], item[0])):
        if implied.get(fact) != answer:
            raise InputError(f"infoproof cannot state the assumption {fact}={answer} of {symbol}; use a plain symbol")


def _names(symbols: object) -> tuple[str, ...]:
    group = symbols if isinstance(symbols, list | tuple) else (symbols,)
    if not group or not all(isinstance(symbol, sympy.Symbol | sympy.IndexedBase) for symbol in group):
        raise InputError(f"a hypothesis of this kind takes symbols, not {symbols!r}")
    return tuple(symbol.name for symbol in group)


def _declare(kind: Kind, symbols: tuple[Expr, ...]) -> Declaration:
    return Declaration(kind, _names(symbols))


def distribution(*symbols: Expr) -> Declaration:
    """The hypothesis that these are distributions on one finite alphabet, zeros allowed."""
    return _declare("distribution", symbols)


def sequence(*symbols: Expr) -> Declaration:
    """The hypothesis that these are real sequences on the alphabet."""
    return _declare("sequence", symbols)


def sample(*symbols: Expr) -> Declaration:
    """The hypothesis that these are non-empty samples from the alphabet."""
    return _declare("sample", symbols)


def markov(*groups: Expr) -> Markov:
    """The hypothesis that these random variables, or tuples of them, form a Markov chain."""
    return Markov(tuple(map(_names, groups)))


def independent(*groups: Expr) -> Independence:
    """The hypothesis that these random variables, or tuples of them, are mutually independent."""
    return Independence(tuple(map(_names, groups)))
