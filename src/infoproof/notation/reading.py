"""Read the names of a claim or an expression in the light of its givens."""

import re
from collections.abc import Iterable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from dataclasses import replace
from graphlib import CycleError, TopologicalSorter

from infoproof.notation.parsing import NameFault, check_depth, locate, parse_claim, parse_given, parse_term
from infoproof.notation.resolving import Resolver
from infoproof.notation.roles import LINEAR, Roles, variables_of
from infoproof.notation.vocabulary import read_unit
from infoproof.terms import (
    LISTS,
    Binding,
    Call,
    Claim,
    Declaration,
    Expression,
    Given,
    InputError,
    Kind,
    Law,
    Name,
    Problem,
    Quantity,
    Term,
    follows_unit,
    free_names,
    map_children,
    terms_of,
    walk,
)

_FUNCTION_INSIDE = re.compile(r"[a-z]?(?:log|ln)(?:\d++[a-z]?|[a-z])")
_VARIABLE = r"[A-Z](?:_?\d++)?"
_JOINT = re.compile(f"(?:{_VARIABLE}){{2,4}}")


def read_problem(claim: str | Claim, givens: Iterable[str | Given] = (), unit: str = "bits") -> Problem:
    written = list(givens)
    parsed = parse_claim(claim) if isinstance(claim, str) else claim
    with _pointing_into([claim, *written]):
        sides, read = _read(parsed.sides, written)
    unit = read_unit(unit)
    return Problem(replace(parsed, sides=sides), read, parsed.unit if parsed.unit and _names_amounts(read) else unit)


def _names_amounts(givens: Sequence[Given]) -> bool:
    """Whether the unit matters to bindings alone. Then `h = H(p)` only abbreviates, and takes the claim's unit."""
    amounts: set[str] = set()

    def is_amount(term: Term) -> bool:
        return follows_unit(term) or not amounts.isdisjoint(free_names(term))

    for given in givens:
        if isinstance(given, Binding) and given.unit is None and is_amount(given.value):
            amounts.add(given.name)
    others = (term for given in givens if not isinstance(given, Binding) for term in terms_of(given))
    return bool(amounts) and not any(map(is_amount, others))


def read_expression(term: str | Term, givens: Iterable[str | Given] = (), unit: str = "bits") -> Expression:
    written = list(givens)
    parsed = parse_term(term) if isinstance(term, str) else term
    with _pointing_into([term, *written]):
        (resolved,), read = _read((parsed,), written)
    return Expression(resolved, read, read_unit(unit))


def names_of(statement: Term | Given) -> tuple[str, ...]:
    """Every free name that a term or a given mentions."""
    own = statement.names if isinstance(statement, Declaration) else ()
    own = (statement.name,) if isinstance(statement, Binding) else own
    variables = () if isinstance(statement, Term) else variables_of(statement)
    return tuple(
        dict.fromkeys((*own, *variables, *(name for term in terms_of(statement) for name in free_names(term))))
    )


def as_binding(given: Given) -> Binding | None:
    """The binding that `name = value` would be."""
    match given:
        case Claim((Name(name), value), ("=",), unit):
            return Binding(name, value, unit)
    return given if isinstance(given, Binding) else None


@contextmanager
def _pointing_into(sources: Sequence[object]) -> Iterator[None]:
    try:
        yield
    except NameFault as fault:
        for source in sources:
            if isinstance(source, str) and (position := locate(source, fault.culprit)) is not None:
                raise InputError(fault.message, source, position) from None
        raise InputError(fault.message) from None


def _read(terms: tuple[Term, ...], written: list[str | Given]) -> tuple[tuple[Term, ...], tuple[Given, ...]]:
    givens = [parse_given(given) if isinstance(given, str) else given for given in written]
    check_depth((*terms, *(term for given in givens for term in terms_of(given))))
    givens = _in_order(list(map(_at_every_index, _with_bindings(givens))))
    roles = Roles(terms, givens)
    resolved = tuple(map(Resolver(roles).resolve, terms))
    givens = [_resolved(given, roles) for given in givens]
    return resolved, tuple(_declared(resolved, givens, roles))


def _with_bindings(givens: list[Given]) -> list[Given]:
    """The first `name = value` of an open name binds it, or the first closed one if there is any.

    Any other is a hypothesis. So is one of a declared name, unless all declared names get closed values, as they do
    when a counterexample is pasted back.
    """
    candidates = [as_binding(given) for given in givens]
    closed = {found.name for found in candidates if found and not free_names(found.value)}
    declared = {name for given in givens if isinstance(given, Declaration) for name in given.names}
    taken = set() if declared <= closed else declared
    result: list[Given] = []
    for given, binding in zip(givens, candidates, strict=True):
        if binding and binding.name not in taken and (binding.name not in closed or not free_names(binding.value)):
            taken.add(binding.name)
            result.append(binding)
        elif isinstance(given, Binding):
            result.append(Claim((Name(given.name), given.value), ("=",), given.unit))
        else:
            result.append(given)
    return result


def _at_every_index(given: Given) -> Given:
    """The hypothesis `p[i] > 0` is `p > 0`. Not so for `=` and `!=`, which mean other things without an index."""
    if not isinstance(given, Claim) or not set(given.relations) <= {"<", "<=", ">", ">="}:
        return given
    indices = set()

    def whole(term: Term) -> Term:
        match term:
            case Call("index", (Name() as name, *used)) if all(isinstance(index, Name) for index in used):
                indices.add(tuple(used))
                return name
            case Call(head) if head in LINEAR:
                return map_children(term, whole)
        return term

    changed = given.map_sides(whole)
    is_uniform = len(indices) == 1 and not any(Name(name) in next(iter(indices)) for name in names_of(changed))
    return changed if is_uniform else given


def defined_by(given: Given) -> tuple[str, ...]:
    """The names to which a binding gives a value, or a law a distribution."""
    return given.variables if isinstance(given, Law) else (given.name,) if isinstance(given, Binding) else ()


def _in_order(givens: list[Given]) -> list[Given]:
    """Bindings and laws after those that they use, and otherwise as written."""
    definers: dict[str, int] = {}
    for place, given in enumerate(givens):
        for name in defined_by(given):
            definers.setdefault(name, place)
    uses = {place: _used_places(given, definers) for place, given in enumerate(givens) if defined_by(given)}
    if all(used < place for place, places in uses.items() for used in places):
        return givens
    try:
        ready = list(TopologicalSorter(uses).static_order())
    except CycleError as cycle:
        name = defined_by(givens[cycle.args[1][0]])[0]
        raise NameFault(f"{name} is defined in terms of itself", name) from None
    # Each moves up only as far as its first user. A channel screens off what comes before it, so nothing else may.
    due = {place: place for place in uses}
    for place in reversed(ready):
        for used in uses[place]:
            due[used] = min(due[used], due[place])
    order = iter(sorted(ready, key=due.__getitem__))
    return [givens[next(order)] if place in uses else given for place, given in enumerate(givens)]


def _used_places(given: Given, definers: dict[str, int]) -> list[int]:
    names = (*(given.parents if isinstance(given, Law) else ()), *free_names(terms_of(given)[0]))
    return [definers[name] for name in names if name in definers]


def _resolved(given: Given, roles: Roles) -> Given:
    match given:
        case Claim():
            return given.map_sides(Resolver(roles).resolve)
        case Binding(name, value):
            if (functional := roles.kinds.get(name) == "variable") and any(
                isinstance(t, Quantity) for t in walk(value)
            ):
                raise NameFault(f"{name} is used both as a random variable and as an amount of information", name)
            return replace(given, value=Resolver(roles, functional=functional).resolve(value))
        case Law(variables, table):
            if not roles.is_list(table):
                raise NameFault("a law is a distribution or a table, as in X ~ (1/2, 1/2)", variables[0])
            return replace(given, table=Resolver(roles).resolve(table))
    return given


def _check_run_together(open_names: Mapping[Kind, list[str]], names: set[str]) -> None:
    """Read as names of their own, `xy` beside x and y, `XY` beside X, and `plogp` would refute true claims."""
    for name in open_names.get("real", ()):
        if _FUNCTION_INSIDE.fullmatch(name) or (name.isalpha() and name[1:] and set(name) <= names):
            advice = f"put spaces or brackets between its parts, or give real({name})"
            raise NameFault(f"{name} would be read as one name: {advice}", name)
    for name in open_names.get("variable", ()):
        if _JOINT.fullmatch(name) and (parts := re.findall(_VARIABLE, name)) and names.intersection(parts):
            advice = f"write {', '.join(parts)} for a group, or give variable({name})"
            raise NameFault(f"{name} would be read as one random variable: {advice}", name)


def _declared(terms: tuple[Term, ...], givens: list[Given], roles: Roles) -> Iterator[Given]:
    """The givens, after an implied declaration of every name that they leave open."""
    settled = {name for given in givens for name in defined_by(given)}
    settled.update(name for given in givens if isinstance(given, Declaration) for name in given.names)
    open_names: dict[Kind, list[str]] = {}
    names = [name for statement in (*terms, *givens) for name in names_of(statement)]
    # An optimum binds its variable, but only a declaration can say that it ranges over distributions.
    for name in dict.fromkeys([*names, *(name for name in roles.optimised if roles.kinds.get(name) in LISTS)]):
        if name not in settled:
            open_names.setdefault(roles.kinds.get(name, "real"), []).append(name)
    _check_run_together(open_names, set(names))
    implied = [Declaration(kind, tuple(names), implied=True) for kind, names in open_names.items()]
    for given in (*implied, *givens):
        if isinstance(given, Declaration) and given.kind in LISTS:
            for joint in (False, True):
                if alike := tuple(name for name in given.names if (name in roles.joint) == joint):
                    yield replace(given, names=alike, joint=joint)
        else:
            yield given
