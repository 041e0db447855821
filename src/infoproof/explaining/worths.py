"""What a closed term is worth, in a form that a reader can take in: exact if that is short, and in decimals."""

from dataclasses import dataclass

from infoproof.explaining.brevity import ELLIPSIS, LONGEST_LIST, abridged, is_short
from infoproof.explaining.decimals import decimal, decimal_term
from infoproof.kernel.evaluation import Scope
from infoproof.kernel.forms import Form
from infoproof.kernel.reflection import label_term, to_term
from infoproof.kernel.values import Table, Value
from infoproof.terms import Call, Claim, Name, Number, Quantity, Term, Vector, is_in_unit

_MOST_ATOMS = 32


@dataclass(frozen=True, slots=True)
class Worth:
    """`exact` is None if it is too long to read. `decimal` is for one finite number, and `digits` also for a list."""

    term: Term
    exact: Term | None
    decimal: str | None
    digits: Term
    is_rounded: bool
    unit: str | None

    @property
    def forms(self) -> tuple[tuple[str, Term], ...]:
        """The exact value and the decimal, each after its relation to what comes before."""
        last = self.digits if self.unit is None or self.decimal is None else Quantity(self.digits, self.unit)
        is_new = self.exact is not None and (self.is_rounded or not _is_same_numeral(self.exact, self.digits))
        exact = (("=", self.exact),) if self.exact is not None and is_new else ()
        return (*exact, ("~=" if self.is_rounded else "=", last))

    @property
    def shown(self) -> Term | Claim:
        """The value for a sentence, which has room for a very short exact form only."""
        if self.is_plain:
            return self.term
        relations, sides = zip(*(self.forms if is_short(self.forms[0][1], 12) else self.forms[-1:]), strict=True)
        return Claim(sides, relations[1:]) if len(sides) > 1 else sides[0]

    @property
    def equation(self) -> Claim:
        forms = [form for form in self.forms if form[1] != self.term] or self.forms
        relations, sides = zip(*forms, strict=True)
        return Claim((abridged(self.term), *sides), relations)

    @property
    def is_plain(self) -> bool:
        """Whether the term is a number already."""
        return lone_number(self.term) is not None


def worth_of(term: Term, value: Value, scope: Scope, digits: int = 6) -> Worth:
    exact = to_term(value) if _is_small(value) else None
    text = decimal(value, digits) if isinstance(value, Form) else None
    shown, is_rounded = (decimal_term(text), _is_rounded(value, text)) if text else _digits(value, digits)
    unit = scope.unit if _is_amount(term, scope) else None
    return Worth(term, exact if exact is not None and is_short(exact, 48) else None, text, shown, is_rounded, unit)


def lone_number(side: Term) -> Number | None:
    """The number of a side that is nothing else, but for a sign and a unit."""
    match side:
        case Quantity(inner) | Call("neg", (inner,)):
            return lone_number(inner)
    return side if isinstance(side, Number) else None


def _is_amount(term: Term, scope: Scope) -> bool:
    """Whether the term is an amount of information, and so is shown with the unit."""
    amounts: set[str] = set()
    for name, binding in scope.bindings.items():
        if (binding.unit or scope.default_unit) == scope.unit and _has_unit(binding.value, amounts):
            amounts.add(name)
    return _has_unit(term, amounts)


def _has_unit(term: Term, amounts: set[str]) -> bool:
    match term:
        case Name(name):
            return name in amounts
        case Call("+" | "neg" | "abs" | "min" | "max", args):
            return any(_has_unit(arg, amounts) for arg in args)
        case Call("*", args):
            return sum(_has_unit(arg, amounts) for arg in args) == 1
        case Call("/", (top, bottom)):
            return _has_unit(top, amounts) and not _has_unit(bottom, amounts)
        case Call("minimum" | "maximum" | "limit", (body, *_)):
            return _has_unit(body, amounts)
    return isinstance(term, Quantity) or is_in_unit(term)


def _is_small(value: Value) -> bool:
    """A quick look, before the cost of writing the value as a term."""
    if isinstance(value, Table):
        return len(value.entries) <= LONGEST_LIST and all(map(_is_small, value.entries))
    if not isinstance(value, Form):
        return True
    if sum(max(1, len(monomial)) for monomial in value.terms) > _MOST_ATOMS:
        return False
    return all(_is_small(atom.argument) for atom in value.atoms())


def _digits(value: Value, digits: int) -> tuple[Term, bool]:
    if isinstance(value, Form):
        text = decimal(value, digits)
        return decimal_term(text), _is_rounded(value, text)
    if not isinstance(value, Table):
        return to_term(value), False
    count = len(value.entries)
    places = range(count) if count <= LONGEST_LIST else (0, 1, 2, None, count - 1)
    entries = [(ELLIPSIS, False) if k is None else _digits(value.entries[k], digits) for k in places]
    labels = tuple(ELLIPSIS if k is None else label_term(value.labels[k]) for k in places) if value.labels else None
    return Vector(tuple(entry for entry, _ in entries), labels), any(rounded for _, rounded in entries)


def _is_rounded(value: Value, text: str) -> bool:
    shown = lone_number(decimal_term(text))
    exact = value.rational if isinstance(value, Form) else None
    return shown is None or exact is None or abs(exact) != shown.value


def _is_same_numeral(exact: Term, digits: Term) -> bool:
    """A whole number, an infinity or a list of those reads the same in decimals."""
    if isinstance(exact, Vector) and isinstance(digits, Vector):
        return all(map(_is_same_numeral, exact.entries, digits.entries))
    number = lone_number(digits)
    return exact == digits or (number is not None and (number.written or "").isdigit())
