"""Values that a script asks for, and how they are shown."""

from dataclasses import dataclass

from infoproof.derive.settings import Setting
from infoproof.documents.model import Text
from infoproof.documents.texts import with_unit
from infoproof.documents.views.amounts import PLACES, equation, exact_term, rounded
from infoproof.kernel.forms import ONE, Form
from infoproof.kernel.reflection import to_term
from infoproof.kernel.values import Value
from infoproof.notation import read_unit
from infoproof.terms import Binding, Call, Claim, Information, InputError, Name, Quantity, Term
from infoproof.terms.heads import IN_THE_UNIT

MOST_PLACES = 100
_KEEP_THE_UNIT = ("neg", "abs", "sum", "mean", "limit", "diff", "minimum", "maximum")


@dataclass(frozen=True)
class Style:
    """What follows the colon in `{H(p):exact .3 nats}`."""

    places: int | None = None
    exact: bool = False
    bare: bool = False
    unit: str | None = None

    @classmethod
    def of(cls, written: str) -> "Style":
        words = written.split()
        places = [int(word[1:]) for word in words if word.startswith(".") and word[1:].isdecimal()]
        units = [word for word in words if word not in ("exact", "bare") and not word.startswith(".")]
        if len(places) != written.count(".") or max(places, default=0) > MOST_PLACES:
            raise InputError(f"write decimal places as .3, and at most {MOST_PLACES} of them", written)
        unit = read_unit(units[0]) if units else None
        return cls(places[0] if places else None, "exact" in words, "bare" in words, unit)


def amount(term: Term, setting: Setting, style: Style, named: bool = False) -> Text:
    """The value with its unit. A `named` one is an equation that starts with the term."""
    value = setting.value(term)
    shown = figures(value, style, *([term] if named else []))
    if style.bare or not isinstance(value, Form) or not (style.unit or is_in_the_unit(term, setting)):
        return shown
    return with_unit(shown, setting.unit, one=value == ONE)


def figures(value: Value, style: Style, *sides: Term) -> Term | Claim:
    """Exact where that is short and no places are asked for, and otherwise rounded."""
    exact = exact_term(value) if isinstance(value, Form) else to_term(value)
    if not isinstance(value, Form) or (exact is not None and style.places is None):
        return Claim((*sides, exact or to_term(value)), ("=",)) if sides else exact or to_term(value)
    places = PLACES if style.places is None else style.places
    if not sides and not (style.exact and exact):
        return rounded(value, places)[0]
    shown = equation(value, *sides, places=places, exact=style.exact)
    return shown if shown.relations else shown.sides[0]


def is_in_the_unit(term: Term, setting: Setting) -> bool:
    values = {given.name: given.value for given in setting.givens if isinstance(given, Binding)}
    return _power_of_unit(term, values) == 1


def _power_of_unit(term: Term, values: dict[str, Term]) -> int:
    match term:
        case Information() | Quantity() | Call("log", (_,)):
            return 1
        case Name(name) if name in values:
            return _power_of_unit(values[name], values)
        case Call("+" | "min" | "max", args):
            return max(_power_of_unit(arg, values) for arg in args)
        case Call("*", args):
            return sum(_power_of_unit(arg, values) for arg in args)
        case Call("/", (top, bottom)):
            return _power_of_unit(top, values) - _power_of_unit(bottom, values)
        case Call(head, args):
            return _power_of_unit(args[0], values) if head in _KEEP_THE_UNIT else int(head in IN_THE_UNIT)
    return 0
