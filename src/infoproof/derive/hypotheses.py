"""Hypotheses as the sentences of a textbook."""

from collections.abc import Iterable, Sequence

from infoproof.derive.settings import Setting
from infoproof.documents.model import Text
from infoproof.explaining.brevity import abridged, is_short
from infoproof.kernel.reflection import to_term
from infoproof.notation.reading import names_of
from infoproof.terms import Binding, Call, Declaration, Given, Law, Name, Phrase, free_names, phrase


def introduction(givens: Iterable[Given], setting: Setting) -> tuple[Text, ...]:
    """Sentences that bring in names, values and assumptions, each followed by a space."""
    givens = setting.read(givens)
    sentences = [_about_names("take", kind, names) for kind, names in _ranges(givens).items()]
    if values := tuple(_shown(given, setting) for given in givens if isinstance(given, Binding | Law)):
        sentences.append(phrase("derive.let", values=values))
    if assumed := conditions(givens):
        sentences.append(phrase("derive.assume", conditions=assumed))
    return tuple((sentence, " ") for sentence in sentences)


def premise(givens: Sequence[Given]) -> Phrase | None:
    """The words before a theorem's formula. A real name that a condition speaks of needs no words of its own."""
    assumed = conditions(givens)
    restricted = {name for condition in assumed for name in names_of(condition)}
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
