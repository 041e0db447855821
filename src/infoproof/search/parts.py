"""Givens that have nothing to do with each other, as in a sheet that has moved on to another topic."""

from collections.abc import Iterable

from infoproof.terms import (
    Binding,
    Declaration,
    Given,
    Independence,
    Information,
    Law,
    Markov,
    free_names,
    terms_of,
    walk,
)

# Ties that no name shows: lists share one alphabet, and random variables one joint law.
_ALPHABET, _JOINT_LAW = "the alphabet", "the joint law"


def _ties(given: Given) -> set[str]:
    ties = {name for term in terms_of(given) for name in free_names(term)}
    match given:
        case Declaration(kind, names):
            ties |= {*names, *([] if kind == "real" else [_JOINT_LAW if kind == "variable" else _ALPHABET])}
        case Binding(name):
            ties.add(name)
        case Law(variables, _, parents):
            ties |= {*variables, *parents, _JOINT_LAW}
        case Markov(groups) | Independence(groups):
            ties |= {_JOINT_LAW}.union(*groups)
    return ties


def tied_to(start: Given, givens: Iterable[Given]) -> tuple[tuple[Given, ...], tuple[Given, ...]]:
    """The givens that share a name with a statement, directly or through others, and the rest."""
    ties = [(given, _ties(given)) for given in givens]
    reached = _ties(start)
    while more := [own for _, own in ties if not own.isdisjoint(reached) and not own <= reached]:
        reached.update(*more)
    near = tuple(given for given, own in ties if own <= reached)
    return near, tuple(given for given, own in ties if not own <= reached)


def has_variables(givens: Iterable[Given]) -> bool:
    return any(_JOINT_LAW in _ties(given) for given in givens)


def measures_variables(givens: Iterable[Given]) -> bool:
    return any(isinstance(part, Information) for given in givens for term in terms_of(given) for part in walk(term))
