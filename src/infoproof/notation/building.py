"""What each rule of the grammar builds."""

from collections import Counter
from collections.abc import Sequence
from typing import TYPE_CHECKING, Any, NamedTuple

from infoproof.notation.numerals import COUNTING, counted, divide, is_integer, negate, read_numeral
from infoproof.terms import (
    Call,
    Claim,
    Independence,
    Information,
    InputError,
    Law,
    Markov,
    Name,
    Number,
    Quantity,
    Term,
    Vector,
    number,
    walk,
)
from infoproof.terms.heads import ARITY, CONSTANTS, MEASURES

if TYPE_CHECKING:
    from infoproof.notation.scanning import Token

Names = tuple[str, ...]
Event = tuple[str, Term]


class Function(NamedTuple):
    """A head, with the arguments that its spelling holds: the base of `log_3`, or the `p` of `p(x)`."""

    head: str
    extra: tuple[Term, ...] = ()


class Approach(NamedTuple):
    """`0+` or `1-`."""

    point: Term
    side: int


class Items(list[Any]):
    """Entries that end in a comma, which makes even one of them a list."""


class Arguments(NamedTuple):
    groups: list[list[Any]]
    separators: set[str]
    conditions: list[Term | Event] | None


class Misplaced(InputError):
    """An error about an earlier token than the one that the parser has reached."""

    def __init__(self, message: str, start: int) -> None:
        super().__init__(message)
        self.start = start


def names_in(terms: Sequence[Term]) -> Names:
    """The random variables in a list, which may group some in brackets."""
    found: list[str] = []
    for term in terms:
        for entry in term.entries if isinstance(term, Vector) else (term,):
            if not isinstance(entry, Name):
                raise InputError("only names of random variables may stand here; name a function of them in a given")
            found.append(entry.name)
    return tuple(found)


def information(head: str, groups: Sequence[Names], given: Names, events: tuple[Event, ...]) -> Term:
    if head == "H" and len(groups) > 1:
        raise InputError("H takes no ';': write H(X, Y) for the joint entropy, or I(X;Y)")
    if head == "H" and not given and not events:
        return Call("H", tuple(map(Name, groups[0])))
    if head == "I" and len(groups) == 1:
        if len(groups[0]) != 2:
            raise InputError("I takes two groups of random variables, as in I(X;Y) or I(X;Y,Z)")
        groups = [(name,) for name in groups[0]]
    return Information(tuple(groups), given, events)


def check_arity(head: str, count: int) -> None:
    fewest, most = ARITY[head]
    if count < fewest or (most is not None and count > most):
        wanted = f"{fewest}" if fewest == most else f"at least {fewest}" if most is None else f"{fewest} or {most}"
        advice = f"; a distribution has its own brackets, as in {head}((1/2, 1/2))" if head in MEASURES else ""
        advice = advice if most and count > most and head not in ("Hb", "surprisal") else ""
        raise InputError(f"{head} takes {wanted} argument{'' if wanted == '1' else 's'}, not {count}{advice}")


def _label(term: Term) -> Term:
    match term:
        case Name():
            return term
        case Number(value):
            return Number(value)
        case Call("neg", (Number(value),)):
            return Number(-value)
        case Call(head) if head in CONSTANTS:
            return Name(head)
        case Vector(entries, None) if not any(isinstance(entry, Vector) for entry in entries):
            return Vector(tuple(map(_label, entries)))
    raise InputError("a label is a name, a number, a quoted text or a tuple of those")


def _terms(items: Sequence[Any]) -> tuple[Term, ...]:
    if Approach in map(type, items):
        raise InputError("a term is missing after the last sign")
    return tuple(items)


def _limit(items: Sequence[Any]) -> Term:
    if len(items) != 3 or not isinstance(items[1], Name):
        raise InputError("a limit is written limit(f, x, point), where the point may be 0+, 1- or inf")
    point, side = items[2] if isinstance(items[2], Approach) else (items[2], 0)
    return Call("limit", (*_terms(items[:2]), point, number(side)))


def _empirical(labels: tuple[Term, ...]) -> Term:
    match labels:
        case (Name() | Vector(_, tuple()),):
            return Call("empirical", labels)
        case (Vector(entries),):
            labels = entries
    counts = Counter(map(_label, labels))
    return Call("empirical", (Vector(tuple(map(number, counts.values())), tuple(counts)),))


def _call(function: Function, arguments: Arguments) -> Term:
    head, (groups, separators, conditions) = function.head, arguments
    if head == "apply":
        return Call(head, (*function.extra, *(_terms(groups[0]) if not separators and not conditions else ())))
    if "||" in separators and (head not in ("KL", "JS", "TV") or list(map(len, groups)) != [1, 1]):
        raise InputError("'||' stands between the two distributions of a divergence, as in KL(p||q)")
    if head == "I" or (head == "H" and (separators or conditions)):
        if head == "I" and not separators and len(groups[0]) == 2:
            groups = [[item] for item in groups[0]]
        events = tuple(condition for condition in conditions or () if isinstance(condition, tuple))
        given = names_in([condition for condition in conditions or () if not isinstance(condition, tuple)])
        return information(head, [names_in(group) for group in groups], given, events)
    if conditions or ";" in separators:
        raise InputError(f"{head} takes neither '|' nor ';'")
    items = [item for group in groups for item in group]
    if head == "limit":
        return _limit(items)
    if head in COUNTING:
        return counted(head, _terms(items))
    if head in ("pow", "Fraction"):
        if len(items) != 2:
            raise InputError(f"{head} takes 2 arguments, not {len(items)}")
        return Call("^", _terms(items)) if head == "pow" else divide(*_terms(items))
    if head == "empirical":
        return _empirical(_terms(items))
    if head in ("entropy", "gini") and len(items) > 1:
        items = [Vector(_terms(items))]
    if head in ARITY:
        check_arity(head, len(items) + len(function.extra))
    return Call(head, (*_terms(items), *function.extra))


def _product(factors: list[Term]) -> Term:
    match factors:
        case [only]:
            return only
        case [Number(_, str(mantissa)), Call("^", (Number(10, None), Number(power) as exponent))]:
            if is_integer(exponent) and mantissa.replace(".", "", 1).isdigit() and abs(power) < 10**9:
                return read_numeral(f"{mantissa}e{power}")
    return Call("*", tuple(factors))


def _is_bare_number(term: Term) -> bool:
    """Whether a term has no unit of its own, so that a unit at the end of its sum covers it too."""
    return all(
        isinstance(part, Number) or (isinstance(part, Call) and part.head not in (*MEASURES, "H", "log"))
        for part in walk(term)
    )


class Builder:
    """One method for each rule, called by the parser as it reduces."""

    def claim(self, parts: list[Any]) -> Claim:
        return Claim(tuple(parts[::2]), tuple(token.value for token in parts[1::2]))

    def markov(self, groups: list[Term]) -> Markov:
        if len(groups) < 3:
            raise InputError("a Markov chain has at least three members, as in X -> Y -> Z")
        return Markov(tuple(names_in([group]) for group in groups))

    def independence(self, groups: list[Term]) -> Independence:
        return Independence(tuple(names_in([group]) for group in groups))

    def law(self, parts: list[Any]) -> Law:
        variables, parents, tilde, table = parts
        try:
            return Law(names_in(variables), table, names_in(parents or ()))
        except InputError:
            message = "'~' gives random variables a law, as in X ~ (1/2, 1/2); 'about equal' is written ~="
            raise Misplaced(message, tilde.start) from None

    def xor(self, terms: list[Term]) -> Term:
        return Call("xor", tuple(terms))

    def add(self, parts: list[Any]) -> Term:
        signs = ["+", *(token.value for token in parts[1::2])]
        *leading, last = terms = parts[::2]
        unit = last.unit if isinstance(last, Quantity) and all(map(_is_bare_number, leading)) else None
        terms = [*leading, last.value] if unit else terms
        total = Call("+", tuple(t if sign == "+" else Call("neg", (t,)) for sign, t in zip(signs, terms, strict=True)))
        return Quantity(total, unit) if unit else total

    def quantity(self, parts: list[Any]) -> Term:
        return Quantity(parts[0], parts[1].value)

    def sign(self, parts: tuple["Token", Term]) -> Term:
        return negate(parts[1]) if parts[0].value == "-" else parts[1]

    def multiply(self, parts: list[Any]) -> Term:
        factors: list[Term] = []
        dividing = False
        for part in parts:
            if isinstance(part, tuple):
                dividing = part[0] == "OVER"
                continue
            if not dividing:
                factors.append(part)
            elif is_integer(factors[-1]) and is_integer(part):
                factors[-1] = divide(factors[-1], part)
            else:
                factors = [divide(_product(factors), part)]
            dividing = False
        return _product(factors)

    def big_operator(self, parts: list[Any]) -> Term:
        return _call(parts[0].value, Arguments([[parts[2], *parts[1]]], set(), None))

    def big_limit(self, parts: list[Any]) -> Term:
        return _limit([parts[3], parts[1], parts[2]])

    def power(self, parts: list[Term]) -> Term:
        return Call("^", tuple(parts))

    def prefix(self, parts: tuple["Token", Term]) -> Term:
        return Call(parts[0].value.head, (parts[1], *parts[0].value.extra))

    def value(self, parts: list["Token"]) -> Any:
        return parts[0].value

    def index(self, parts: list[Any]) -> Term:
        check_arity("index", 1 + len(parts[1]))
        return Call("index", (parts[0].value, *_terms(parts[1])))

    def round(self, parts: list[list[Any]]) -> Term:
        entries = _terms(parts[0])
        return entries[0] if len(entries) == 1 and not isinstance(parts[0], Items) else Vector(entries)

    def square(self, parts: list[list[Any]]) -> Term:
        """`[a + b]` only groups, but `[1]` and `[[1/2, 1/2]]` are lists."""
        first = parts[0][0]
        is_list = isinstance(first, Vector) or (isinstance(first, Number) and first.value == 1)
        return Vector(_terms(parts[0])) if is_list else self.round(parts)

    def labelled(self, parts: list[Any]) -> Term:
        labels = tuple(map(_label, parts[:-1:2]))
        if len(set(labels)) < len(labels):
            raise InputError("a label occurs twice in this distribution")
        return Vector(tuple(parts[1::2]), labels)

    def fraction(self, parts: list[Term]) -> Term:
        return divide(*parts)

    def absolute(self, parts: list[Term]) -> Term:
        return Call("abs", tuple(parts))

    def call(self, parts: tuple["Token", Arguments]) -> Term:
        try:
            return _call(parts[0].value, parts[1])
        except InputError as error:
            raise Misplaced(error.message, parts[0].start) from None

    def arguments(self, parts: list[Any]) -> Arguments:
        return Arguments(parts[:-1:2], {token.value for token in parts[1:-1:2]}, parts[-1])

    def conditions(self, parts: list[Any]) -> list[Any]:
        return parts

    def event(self, parts: list[Any]) -> Event:
        if parts[1].value != "=" or not isinstance(parts[0], Name):
            raise Misplaced("a condition is a random variable, or an event such as Y = 1", parts[1].start)
        return parts[0].name, _label(parts[2])

    def items(self, parts: list[Any]) -> list[Any]:
        ends_in_comma = isinstance(parts[-1], tuple) and not isinstance(parts[-1], Approach)
        return Items(parts[:-1]) if ends_in_comma else parts

    def approach(self, parts: list[Any]) -> Approach:
        return Approach(parts[0], parts[1].value)
