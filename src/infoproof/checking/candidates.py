"""Which parts of a chain are claims, and why the other parts are not."""

import re
from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from itertools import accumulate, groupby
from typing import Literal, TypeAlias

from infoproof.checking.context import Setting, Value, is_list
from infoproof.checking.outcomes import Skipped
from infoproof.explaining.worths import lone_number
from infoproof.notation import read_problem
from infoproof.readers.chains import DEFINES
from infoproof.terms import (
    Binding,
    Call,
    Claim,
    Given,
    Information,
    InputError,
    Name,
    Number,
    Phrase,
    Problem,
    Quantity,
    Term,
    children,
    free_names,
    phrase,
    substitute,
    walk,
)
from infoproof.terms.heads import MEASURES

# A side is `fixed` by the document's values, a `measure` of names without any, has other `free` names, or is `unread`.
Sort: TypeAlias = Literal["fixed", "measure", "free", "unread"]

_LABEL = re.compile(
    r"(?!\\?(?:log|ln|exp|sqrt|frac|binom|sum)|\\[a-zA-Z]++[ {]*+(?:\d|\\log))"
    r"(?:[\\{]*+[^\W\d][^-+*/×·(\[]*+(?:[(\[].*[)\]])?)?"
)
_DEFINITION = re.compile(r"\\sum|[Σ∑]|\\mathbb ?\{?E")


@dataclass(frozen=True)
class Candidate:
    """A claim as written, with its setting. A `general` one has names that the document does not fix."""

    setting: Setting
    claim: Claim
    general: bool

    def problem(self, values: Mapping[str, Value]) -> Problem:
        """A number is put in its name's place, so that it may be read as rounded, as a given may not."""
        givens = list(dict.fromkeys(value.given for value in values.values()))
        numbers = {
            given.name: given.value for given in givens if isinstance(given, Binding) and not is_list(given.value)
        }
        if any(isinstance(term, Call) and term.head == "diff" for side in self.claim.sides for term in walk(side)):
            numbers = {}
        claim = self.claim.map_sides(lambda side: substitute(side, numbers))
        names = {name for side in claim.sides for name in free_names(side)}
        kept: list[Given] = [g for g in givens if names and (not isinstance(g, Binding) or g.name in names)]
        return read_problem(claim, [*kept, *(self.setting.chains if self.general else ())])


def is_measured(term: Term) -> bool:
    """Whether every name in a term is a whole argument of a measure."""
    if isinstance(term, Call) and term.head in ("H", *MEASURES) and term.head not in ("Hb", "surprisal", "kraft"):
        return all(isinstance(arg, Name) or not free_names(arg) for arg in term.args)
    return isinstance(term, Information) or (not isinstance(term, Name) and all(map(is_measured, children(term))))


def candidates(setting: Setting) -> Iterator[Candidate | Skipped]:
    known = setting.values.keys() | setting.later.keys()
    sorts = [_sort(side, known) for side in setting.sides]
    stretches = list(_stretches(setting, sorts))
    for places, general in stretches:
        yield Candidate(setting, _claim(setting, places), general)
    judged = {place for places, _ in stretches for place in places}
    faults = [
        side
        for place, (side, text) in enumerate(zip(setting.sides, setting.formula.sides, strict=True))
        if isinstance(side, InputError) and place not in judged and not _LABEL.fullmatch(text)
    ]
    if faults and not (stretches and all(_DEFINITION.search(fault.source or "") for fault in faults)):
        yield skip(setting, phrase("check.part_unread" if stretches else "check.unread", why=faults[0].message))
    elif not stretches and not setting.binds and not all(map(_is_word, setting.formula.sides)):
        yield skip(setting, phrase(_why_no_claim(setting, sorts)))


def skip(setting: Setting, reason: Phrase) -> Skipped:
    return Skipped(setting.formula.place, setting.formula.text, reason)


def _is_word(side: str) -> bool:
    """Words around a sign, as in "entropy = surprise", are no formula."""
    return re.fullmatch(r"[^\W\d]{2,}|", side) is not None


def _sort(side: Term | InputError, known: set[str]) -> Sort:
    if isinstance(side, InputError):
        return "unread"
    return "fixed" if known.issuperset(free_names(side)) else "measure" if is_measured(side) else "free"


def _stretches(setting: Setting, sorts: list[Sort]) -> Iterator[tuple[list[int], bool]]:
    """The places of the sides of each claim in a chain, and whether that claim is general."""
    formula = setting.formula
    bridged = set(formula.relations) <= {"=", "~="} and sorts[0] == "fixed" and bool(setting.values)
    places = [
        place
        for place, sort in enumerate(sorts)
        if not (bridged and sort in ("free", "unread") and _DEFINITION.search(formula.sides[place]))
    ]
    definitions = [0, *accumulate(relation == DEFINES for relation in formula.relations)]
    for (readable, _), group in groupby(places, lambda k: (sorts[k] in ("fixed", "measure"), definitions[k])):
        if readable and len(stretch := list(group)) > 1:
            yield from _claims_in(setting, sorts, stretch)


def _claims_in(setting: Setting, sorts: list[Sort], places: list[int]) -> Iterator[tuple[list[int], bool]]:
    """A measure of an unfixed name that is set equal to a number is a label, but `H(X) >= 0` is a general formula."""
    equalities = all(relation in ("=", "~=") for relation in setting.formula.relations[places[0] : places[-1]])
    sides = [side for place in places if isinstance(side := setting.sides[place], Term)]
    if any(sorts[place] == "measure" for place in places) and all(map(is_measured, sides)):
        has_decimal = any(isinstance(term, Number) and term.written for side in sides for term in walk(side))
        if all(map(free_names, sides)) or not (equalities or has_decimal):
            yield places, True
            return
    for sort, group in groupby(places, sorts.__getitem__):
        if len(stretch := list(group)) > 1:
            yield stretch, sort == "measure"


def _terms(setting: Setting, place: int) -> Iterator[Term]:
    side = setting.sides[place]
    return walk(side) if isinstance(side, Term) else iter(())


def _claim(setting: Setting, places: list[int]) -> Claim:
    """The unit that any side of the chain states holds for each claim in it."""
    terms = (term for place in (*places, *range(len(setting.sides))) for term in _terms(setting, place))
    unit = next((term.unit for term in terms if isinstance(term, Quantity)), None)
    sides = tuple(side for place in places if isinstance(side := setting.sides[place], Term))
    return Claim(sides, tuple(setting.formula.relations[place - 1] for place in places[1:]), unit)


def _why_no_claim(setting: Setting, sorts: list[Sort]) -> str:
    last = setting.sides[-1]
    if isinstance(last, Term) and lone_number(last) and sorts[0] in ("measure", "unread"):
        return "check.label"
    return "check.free_names"
