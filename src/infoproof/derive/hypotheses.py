"""Hypotheses as the sentences of a textbook."""

from collections.abc import Iterable

from infoproof.derive.settings import Setting
from infoproof.documents.model import Text
from infoproof.explaining.brevity import abridged, is_short
from infoproof.kernel.reflection import to_term
from infoproof.notation.reading import names_of
from infoproof.terms import (
    Binding,
    Call,
    Declaration,
    Given,
    Law,
    Name,
    Phrase,
    Problem,
    bound_names,
    calls,
    free_names,
    phrase,
)
from infoproof.terms.heads import OPTIMA


def introduction(givens: Iterable[Given], setting: Setting) -> tuple[Text, ...]:
    """Sentences that bring in names, values and assumptions, each followed by a space."""
    givens = setting.read(givens)
    sentences = [_about_names("take", kind, names) for kind, names in _ranges(givens).items()]
    if values := tuple(_shown(given, setting) for given in givens if isinstance(given, Binding | Law)):
        is_naming = any(isinstance(value, Binding) and free_names(value.value) for value in values)
        sentences.append(phrase("derive.write" if is_naming else "derive.let", values=values))
    if assumed := conditions(givens):
        sentences.append(phrase("derive.assume", conditions=assumed))
    return tuple((sentence, " ") for sentence in sentences)


def premise(problem: Problem) -> Phrase | None:
    """The words before a theorem's formula. A real name that a condition speaks of needs no words of its own."""
    givens, searched = problem.givens, searched_ranges(problem)
    assumed = tuple(given for given in conditions(givens) if given not in searched)
    restricted = {name for condition in conditions(givens) for name in names_of(condition)}
    ranges = tuple(
        _about_names("every", kind, free)
        for kind, names in _ranges(givens).items()
        if (free := [name for name in names if kind != "real" or name not in restricted])
    )
    if ranges and assumed:
        return phrase("derive.for_all_with", ranges=ranges, conditions=assumed)
    if ranges:
        return phrase("derive.for_all", ranges=ranges)
    return phrase("derive.if_then", conditions=assumed) if assumed else None


def searched_ranges(problem: Problem) -> tuple[Given, ...]:
    """The conditions on the variable of an optimum. They are its range, and no hypotheses of the claim."""
    bound = {name for optimum in calls(problem.claim.sides, OPTIMA) for name in bound_names(optimum)}
    bound -= set(names_of(problem.claim))
    return tuple(given for given in conditions(problem.givens) if not bound.isdisjoint(names_of(given)))


def conditions(givens: Iterable[Given]) -> tuple[Given, ...]:
    return tuple(given for given in givens if not isinstance(given, Binding | Law | Declaration))


def _ranges(givens: Iterable[Given]) -> dict[str, list[str]]:
    kinds: dict[str, list[str]] = {}
    for given in givens:
        if isinstance(given, Declaration):
            is_joint = given.joint and given.kind == "distribution"
            kinds.setdefault("joint_distribution" if is_joint else given.kind, []).extend(given.names)
    return kinds


def _about_names(verb: str, kind: str, names: list[str]) -> Phrase:
    key = f"{kind}{'s' * (len(names) > 1)}"
    return phrase(f"derive.take_{key}" if verb == "take" else f"derive.every_{key}", names=tuple(map(Name, names)))


def _shown(given: Binding | Law, setting: Setting) -> Given:
    """A reader would rather see the probabilities of `counts(4, 2, 1, 1)`."""
    if isinstance(given, Binding) and isinstance(given.value, Call) and not free_names(given.value):
        listed = to_term(setting.value(given.value)) if given.value.head in ("counts", "uniform") else None
        if listed is not None and is_short(listed, 12):
            return Binding(given.name, listed)
    return abridged(given)
