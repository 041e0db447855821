"""What users pass in (text, SymPy objects, dicts of arrays), as problems and expressions."""

import math
from collections.abc import Iterable, Mapping
from fractions import Fraction
from typing import Any, TypeAlias

from infoproof.api.data import is_sympy, term_of_data
from infoproof.notation import parse, parse_given, parse_term, read_expression, read_problem, read_unit
from infoproof.terms import (
    Binding,
    Call,
    Claim,
    Expression,
    Given,
    Information,
    InputError,
    Law,
    Name,
    Number,
    Problem,
    Term,
    Vector,
    terms_of,
    walk,
)  # fmt: skip
from infoproof.terms.heads import DISTRIBUTIONS

# SymPy has no types, so what may be one of its objects is Any.
Givens: TypeAlias = str | Iterable[Any] | Mapping[Any, Any] | None


def to_problem(claim: Any, given: Givens = None, unit: str = "bits") -> Problem:
    read = _converted(claim)
    if not isinstance(read, str | Claim):
        raise InputError("a claim needs a relation such as = or <=; for a value, use evaluate")
    return read_problem(read, _givens(given, claim, read), read_unit(unit))


def to_expression(expression: Any, given: Givens = None, unit: str = "bits") -> Expression:
    read = _converted(expression)
    if not isinstance(read, str | Term):
        raise InputError("this is a claim, which has no value; to judge it, use prove")
    return read_expression(read, _givens(given, expression, read), read_unit(unit))


def to_subject(subject: Any, given: Givens = None, unit: str = "bits") -> Problem | Expression:
    """A problem for a claim, and an expression for anything else."""
    read = parse(subject) if isinstance(subject, str) else _converted(subject)
    return (to_problem if isinstance(read, Claim) else to_expression)(subject, given, unit)


def to_term(value: Any) -> Term:
    """Text, a SymPy expression, a number or an array, with its names not read yet."""
    return parse_term(value) if isinstance(value, str) else term_of_data(value)


def to_tolerance(tolerance: Any) -> Fraction | None:
    if tolerance is None:
        return None
    match to_term(tolerance):
        case Number(value) if value >= 0:
            return value
    raise InputError(f"the tolerance must be a number such as 0.01 or 1e-6, not {tolerance}")


def to_timeout(timeout: float | None) -> float | None:
    if timeout is not None and (not isinstance(timeout, int | float) or math.isnan(timeout) or timeout <= 0):
        raise InputError(f"the timeout must be a positive number of seconds, not {timeout}")
    return timeout


def _converted(source: Any) -> str | Term | Given:
    """Text stays text until its names are read, so that an error there can point into it."""
    if isinstance(source, str | Given):
        return source
    if is_sympy(source):
        from infoproof.symbolic import from_sympy

        return from_sympy(source)
    return term_of_data(source)


def _givens(given: Givens, subject: Any, read: str | Term | Claim) -> list[str | Given]:
    sources: list[Any]
    givens: list[str | Given]
    if isinstance(given, Mapping):
        givens, sources = [*_named(given, parse(read) if isinstance(read, str) else read)], [*given, *given.values()]
    else:
        sources = [] if given is None else [given] if _is_single(given) else list(given)
        givens = [_given(source) for source in sources]
    if symbolic := [source for source in (subject, *sources) if is_sympy(source)]:
        from infoproof.symbolic import assumptions_of

        givens.extend(dict.fromkeys(assumed for source in symbolic for assumed in assumptions_of(source)))
    return givens


def _is_single(given: object) -> bool:
    return isinstance(given, str) or not isinstance(given, Iterable)


def _given(source: Any) -> str | Given:
    read = _converted(source)
    if not isinstance(read, str | Given):
        raise InputError('a given is a statement such as "x > 0"; to name a value, pass a dict such as {"p": values}')
    return read


def _named(values: Mapping[Any, Any], subject: Term | Given) -> list[Given]:
    """A key is a name, or the head of a law: `"X, Y"`, `"Y|X"`, or the name of a random variable with its table."""
    entries = [(_head(key), to_term(value)) for key, value in values.items()]
    terms = terms_of(subject)
    nodes = (node for term in terms for node in walk(term) if isinstance(node, Information))
    variables = {name for node in nodes for name in node.variables}
    variables.update(name for head, _ in entries for name in head.parents)
    givens: list[Given] = []
    for head, value in entries:
        name, *others = head.variables
        if others or head.parents or (name in variables and _is_table(value)):
            givens.append(Law(head.variables, value, head.parents))
        else:
            givens.append(Binding(name, value))
    return givens


def _head(key: Any) -> Law:
    if isinstance(key, str):
        try:
            head = parse_given(f"{key} ~ (1, 0)")
        except InputError:
            head = None
        if isinstance(head, Law):
            return head
    elif is_sympy(key) and isinstance(name := _converted(key), Name):
        return Law((name.name,), name)
    raise InputError(f'the key {key!r} is neither a name such as "p" nor the head of a law such as "Y|X"')


def _is_table(value: Term) -> bool:
    return isinstance(value, Vector) or (isinstance(value, Call) and value.head in DISTRIBUTIONS)
