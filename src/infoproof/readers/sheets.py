"""The claims of a sheet, each with the unit and the givens that hold at its line."""

import re
from collections import defaultdict
from collections.abc import Iterator
from typing import NamedTuple

from infoproof.notation import parse_claim, parse_given, read_unit
from infoproof.notation.reading import as_binding, defined_by, names_of
from infoproof.notation.vocabulary import QUOTED
from infoproof.readers.blocks import Block, Place
from infoproof.terms import LISTS, Call, Claim, Declaration, Given, InputError, bound_names, free_names, walk
from infoproof.terms.heads import OPTIMA

_COMMENT = re.compile(rf"({QUOTED})|#.*")
_DIRECTIVE = re.compile(r"(given|unit)\b\s*+:?\s*+(?![=<>!~*/^])(.*)", re.IGNORECASE)

# Not a name. It ties together the declarations of lists, which all share one alphabet.
_ALPHABET = ""


class SheetClaim(NamedTuple):
    place: Place
    claim: str
    givens: tuple[str | Given, ...]
    unit: str


class Fault(NamedTuple):
    """A line that cannot be read."""

    place: Place
    error: InputError


class _Entry(NamedTuple):
    """A given, the names that it settles, and those whose use calls for it."""

    written: str | Given
    given: Given
    settles: tuple[str, ...]
    concerns: tuple[str, ...]


def _needed(claim: Claim) -> tuple[str, ...]:
    """The free names, and those of optima, whose range the givens set."""
    optima = (term for side in claim.sides for term in walk(side) if isinstance(term, Call) and term.head in OPTIMA)
    return (*names_of(claim), *(name for term in optima for name in bound_names(term)))


class Sheet:
    """The state of a sheet, which may run over several blocks."""

    def __init__(self, unit: str) -> None:
        self._unit = unit
        self._count = 0
        self._entries: defaultdict[str, dict[int, _Entry]] = defaultdict(dict)
        self._unread: dict[str, Place] = {}

    def read(self, block: Block) -> Iterator[SheetClaim | Fault]:
        for offset, line in enumerate(block.text.split("\n")):
            place = block.place.down(offset)
            try:
                if claim := self._statement(_COMMENT.sub(lambda found: found[1] or "", line).strip(), place):
                    yield claim
            except InputError as error:
                yield Fault(place, error)

    def _statement(self, text: str, place: Place) -> SheetClaim | None:
        if re.fullmatch(r"[-−–]{3,}|—+|", text):
            if text:
                self._entries.clear()
                self._unread.clear()
        elif not (directive := _DIRECTIVE.fullmatch(text)):
            return SheetClaim(place, text, self._givens_for(_needed(parse_claim(text))), self._unit)
        elif directive[1].lower() == "unit":
            self._unit = read_unit(directive[2])
        else:
            self._give(directive[2], place)
        return None

    def _give(self, text: str, place: Place) -> None:
        try:
            entry = self._entry(text, parse_given(text))
        except InputError:
            # Claims about these names must be judged neither by their earlier values nor as general formulas.
            self._unread.update(dict.fromkeys(re.findall(r"[^\W\d]\w*", re.split("[=~<>]", text)[0]), place))
            raise
        for name in entry.settles:
            self._unread.pop(name, None)
            self._forget(name)
        self._add(entry)

    def _entry(self, text: str, given: Given) -> _Entry:
        names = names_of(given)
        if isinstance(given, Declaration):
            return _Entry(text, given, names, (*names, _ALPHABET) if given.kind in LISTS else names)
        if (binding := as_binding(given)) is None:
            return _Entry(text, given, defined_by(given), names)
        if free_names(binding.value) and self._is_declared(binding.name):
            return _Entry(text, given, (), names)
        return _Entry(text, given, (binding.name,), names)

    def _is_declared(self, name: str) -> bool:
        return any(isinstance(entry.given, Declaration) for entry in self._entries[name].values())

    def _add(self, entry: _Entry) -> None:
        self._count += 1
        for name in entry.concerns:
            self._entries[name][self._count] = entry

    def _forget(self, name: str) -> None:
        for key, entry in list(self._entries[name].items()):
            if name in entry.settles:
                for other in entry.concerns:
                    del self._entries[other][key]
                if isinstance(entry.given, Declaration) and (rest := tuple(n for n in entry.settles if n != name)):
                    narrowed = Declaration(entry.given.kind, rest)
                    self._add(_Entry(narrowed, narrowed, rest, tuple(n for n in entry.concerns if n != name)))

    def _givens_for(self, names: tuple[str, ...]) -> tuple[str | Given, ...]:
        """Only the givens that are tied to some names, so that a long sheet costs no more for each claim."""
        found: dict[int, _Entry] = {}
        pending, seen = list(names), set(names)
        while pending:
            if (name := pending.pop()) in self._unread:
                raise InputError(f"the given of {name} on line {self._unread[name].line} cannot be read")
            for key, entry in self._entries.get(name, {}).items():
                found[key] = entry
                pending += [other for other in entry.concerns if other not in seen]
                seen.update(entry.concerns)
        return tuple(found[key].written for key in sorted(found))
