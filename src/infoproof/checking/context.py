"""What a document has said about its names, at each of its formulas."""

import re
from collections import deque
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from fractions import Fraction
from functools import lru_cache
from typing import NamedTuple

from infoproof.notation import parse
from infoproof.notation.reading import defined_by, names_of
from infoproof.notation.vocabulary import GREEK
from infoproof.readers.blocks import OPAQUE
from infoproof.readers.chains import DEFINES
from infoproof.readers.formulas import Assignment, Finding, Formula, Listed
from infoproof.readers.listings import shares_of
from infoproof.terms import (
    Binding,
    Call,
    Given,
    InputError,
    Law,
    Markov,
    Name,
    Number,
    Quantity,
    Term,
    Vector,
    free_names,
    substitute,
    terms_of,
    walk,
)
from infoproof.terms.heads import DISTRIBUTIONS

# Sides that the notation would read, but perhaps not as they were meant.
_UNSAFE = (
    (re.compile(r"^\+(?! ?(?:∞|\\infty|inf|[\d.]++)$)"), "it seems to go on from something else"),
    (re.compile(OPAQUE), "part of it is code, a price or a command"),
    (re.compile(r"log\s*+(?:\\left)?\(\s*+[\d/]*\d,\d|\d,0\d"), "a comma in it may be a decimal comma"),
    (re.compile(r"(?<![\w.^{])0\d"), "a number with a leading zero may be a date or a code word"),
    (re.compile(r"(?<![.\d])\d++ ?(?:\.\.\.|…|\\[lc]?dots)"), "it leaves out some of its terms"),
)
_LETTER = re.compile(rf"(?:[A-Za-z]|{'|'.join(GREEK)}|KL|IG|CE)(?:\d*+|_\w++)'*+")
_VARIABLE = re.compile(r"[A-Z](?:_\w++)?'*+")
_OF_VARIABLES = re.compile(r"(?!.*(?:[HID]\W{0,9}\(|log|ln)).*(?<![a-zA-Z])[A-Z](?![a-zA-Z]).*")
_MOST_RIVALS = 8


@lru_cache(maxsize=4096)
def read_side(text: str) -> Term | Given | InputError:
    """A side's term, or why it has none."""
    for pattern, why in _UNSAFE:
        if pattern.search(text):
            return InputError(why)
    try:
        return parse(text)
    except InputError as error:
        return error


def is_list(term: Term) -> bool:
    return isinstance(term, Vector) or (isinstance(term, Call) and term.head in DISTRIBUTIONS)


class Value(NamedTuple):
    """A given, and the formula that set it."""

    given: Binding | Law
    source: Formula


@dataclass
class Setting:
    """A formula with the values of the names in it. `later` has those that the rest of its sentence gives instead.

    `rivals` are lists without a name that came after one of its values. Its worked example has given data to the
    `measured` names, and has so far made the `derived` ones functions of others.
    """

    formula: Formula
    sides: list[Term | InputError]
    values: dict[str, Value]
    chains: tuple[Markov, ...]
    example: tuple[int, int]
    rivals: list[Vector]
    measured: set[str]
    derived: frozenset[str]
    later: dict[str, Value] = field(default_factory=dict)
    binds: bool = False

    @property
    def has_fresh_value(self) -> bool:
        """Whether its own sentence has given one of its names a value before it."""
        return any(value.source.sentence is self.formula.sentence for value in self.values.values())


class Context:
    def __init__(self) -> None:
        self._lasting: dict[str, Value] = {}
        self._passing: dict[str, Value] = {}
        self._chains: list[Markov] = []
        self._waiting: dict[str, list[Setting]] = {}
        self._previous: Formula | None = None
        self._rebindings = 0
        self._listed: deque[Listed] = deque(maxlen=_MOST_RIVALS)
        self._measured: set[str] = set()
        self._derived: frozenset[str] = frozenset()

    def settings(self, found: Sequence[Finding]) -> Iterator[Setting]:
        for item in found:
            if isinstance(item, Assignment):
                self._doubt(item.name, item.value)
                continue
            if isinstance(item, Listed):
                self._list(item)
                continue
            self._move_to(item)
            sides = list(map(read_side, item.sides))
            if item.relations:
                yield self._setting(item, [_as_term(side) for side in sides])
            else:
                self._state(item, sides[0])

    def _move_to(self, formula: Formula) -> None:
        previous, self._previous = self._previous or formula, formula
        if formula.sentence is not previous.sentence:
            self._waiting.clear()
        if formula.paragraph != previous.paragraph:
            self._passing.clear()
            self._chains.clear()
        if formula.example != previous.example:
            self._lasting = {name: value for name, value in self._lasting.items() if isinstance(value.given, Binding)}
            self._measured, self._derived = set(), frozenset()

    def _list(self, listed: Listed) -> None:
        """A table binds the name that heads its probabilities."""
        entries, name = listed.listing
        if name:
            self._keep(Binding(name, entries), listed.source)
        else:
            self._listed.append(listed)

    def _keep(self, binding: Binding, formula: Formula) -> None:
        replaced = self._lasting.get(binding.name)
        self._rebindings += replaced is not None and replaced.given != binding
        self._passing.pop(binding.name, None)
        self._set(self._lasting, binding, formula)
        shares = shares_of(binding.value)
        for named in [listed for listed in self._listed if shares_of(listed.listing.entries) == shares]:
            self._listed.remove(named)

    def _rivals(self, values: dict[str, Value]) -> list[Vector]:
        if not values or not self._listed:
            return []
        oldest = min(value.source.paragraph for value in values.values())
        named = [shares_of(terms_of(value.given)[0]) for value in self._lasting.values()]
        lists = (listed.listing.entries for listed in self._listed if listed.source.paragraph >= oldest)
        return [entries for entries in lists if shares_of(entries) not in named]

    def _note_roles(self, formula: Formula, targets: list[str], sides: list[Term | InputError]) -> None:
        """`H(X) = 1.75` tells that X is a particular variable, and `Y = g(X)` that Y is tied to another."""
        if any(map(_VARIABLE.fullmatch, targets)) and _OF_VARIABLES.fullmatch(formula.sides[-1]):
            self._derived = self._derived.union(targets)
        if formula.relations[-1] in ("=", "~=") and isinstance(sides[-1], Term) and any(_entries(sides[-1])):
            self._measured.update(() if free_names(sides[-1]) else re.findall(r"\w+", formula.sides[0]))

    def _setting(self, formula: Formula, sides: list[Term | InputError]) -> Setting:
        targets = _targets(formula, sides)
        for place, name in enumerate(targets):
            sides[place] = InputError(f"{name} is being defined")
        names = [name for side in sides if isinstance(side, Term) for name in free_names(side)]
        example = (formula.example, self._rebindings)
        values, chains = self._values_of(names), tuple(self._chains)
        self._note_roles(formula, targets, sides)
        setting = Setting(formula, sides, values, chains, example, self._rivals(values), self._measured, self._derived)
        for name in names:
            self._waiting.setdefault(name, []).append(setting)
        for name in targets:
            setting.binds |= self._bind(name, setting, sides[len(targets) :])
        if entry := re.match(r"(\w+?) ?(?:[_(\[]|[₀-₉])", formula.sides[0]):
            self._doubt_entry(entry[1], sides)
        return setting

    def _values_of(self, names: list[str]) -> dict[str, Value]:
        values: dict[str, Value] = {}
        while names:
            name, *names = names
            if name not in values and (value := self._passing.get(name) or self._lasting.get(name)):
                values[name] = value
                names += names_of(value.given)
        return values

    def _bind(self, name: str, setting: Setting, rest: list[Term | InputError]) -> bool:
        """A distribution lasts until it is bound again, and a number to the end of its paragraph."""
        formula = setting.formula
        known = {key: value.given.value for key, value in setting.values.items() if isinstance(value.given, Binding)}
        terms = [substitute(_without_unit(side), known) for side in rest if isinstance(side, Term)]
        closed = [term for term in terms if not free_names(term) and not formula.doubtful]
        if closed and isinstance(rest[-1], Name) and name in self._lasting:
            # "KL = 0 when q = p" supposes a value for a moment, and leaves the earlier one in place.
            self._set(self._passing, Binding(name, closed[0]), formula)
            return True
        if closed and is_list(closed[0]):
            self._keep(Binding(name, closed[0]), formula)
            return True
        self._lasting.pop(name, None)
        self._passing.pop(name, None)
        if closed and _LETTER.fullmatch(name):
            self._set(self._passing, Binding(name, closed[-1]), formula)
        return name in self._passing

    def _set(self, values: dict[str, Value], given: Binding | Law, formula: Formula) -> None:
        for name in defined_by(given):
            values[name] = Value(given, formula)
            for setting in self._waiting.pop(name, ()):
                if setting.formula is not formula:
                    setting.later[name] = values[name]

    def _state(self, formula: Formula, statement: Term | Given | InputError) -> None:
        """A law lasts to the end of its worked example, and a Markov chain to the end of its paragraph."""
        if isinstance(statement, Markov):
            self._chains = [*self._chains[-9:], statement]
        elif isinstance(statement, Law) and not free_names(statement.table) and is_list(statement.table):
            self._set(self._lasting, statement, formula)
        else:
            for name in re.findall(r"\w+", re.split(r"\\sim|[~∼]", formula.sides[0])[0]):
                self._measured.add(name)
                if name in self._lasting and isinstance(self._lasting[name].given, Law):
                    del self._lasting[name]

    def _doubt_entry(self, name: str, sides: list[Term | InputError]) -> None:
        """`p_1 = 0.9` or `p(x) = (0.9, 0.1)` speaks of another p, unless the known one has those entries."""
        stated = _entries(sides[-1]) if isinstance(sides[-1], Number | Vector) else []
        known = self._lasting.get(name)
        if known and isinstance(known.given, Binding) and not set(stated) <= {0, 1, *_entries(known.given.value)}:
            del self._lasting[name]

    def _doubt(self, name: str, code: str) -> None:
        """Code that assigns a name unbinds it, unless it plainly writes out the list that the name has."""
        self._passing.pop(name, None)
        listed = re.fullmatch(r" *+(?:[\w.]*(?:array|tensor)\()?[\[(]([-\d./, ]++)[\])]\)? *+(?:#.*)?", code)
        known = self._lasting.get(name)
        written = read_side(f"({listed[1]})") if listed else None
        if known and not (isinstance(known.given, Binding) and _entries(known.given.value) == _entries(written) != []):
            del self._lasting[name]


def _entries(term: object) -> list[Fraction]:
    return [part.value for part in walk(term) if isinstance(part, Number)] if isinstance(term, Term) else []


def _without_unit(term: Term) -> Term:
    return term.value if isinstance(term, Quantity) else term


def _as_term(side: Term | Given | InputError) -> Term | InputError:
    return side if isinstance(side, Term | InputError) else InputError("it is a statement, not a value")


def _targets(formula: Formula, sides: list[Term | InputError]) -> list[str]:
    """The names that a chain starts by defining: the p and q of `p = q = (1/2, 1/2)`."""
    targets = []
    for side, relation in zip(sides, formula.relations, strict=False):
        if not isinstance(side, Name) or relation not in ("=", "~=", DEFINES):
            break
        targets.append(side.name)
    return targets
