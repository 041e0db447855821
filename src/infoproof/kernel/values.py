"""What a term can evaluate to: a finite form, an infinity, or a list."""

from collections.abc import Callable, Sequence
from fractions import Fraction
from typing import NamedTuple, TypeAlias

from infoproof.kernel.failures import Undecided
from infoproof.kernel.forms import ZERO, Form
from infoproof.terms import InputError, Name, Number, Term, Vector

Label: TypeAlias = int | Fraction | str | tuple["Label", ...]


class Infinite(NamedTuple):
    sign: int


class Table:
    """A list of values, nested for a joint table. Without labels, the outcomes are 0, 1, ..."""

    def __init__(self, entries: Sequence["Value"], labels: Sequence[Label] | None = None) -> None:
        self.entries, self.labels = tuple(entries), None if labels is None else tuple(labels)
        self.by_label = dict(zip(self.outcomes, self.entries, strict=True))
        self.known_distribution = False
        if len(self.by_label) < len(self.entries):
            raise InputError("a label stands twice in one list")

    @property
    def outcomes(self) -> Sequence[Label]:
        return range(len(self.entries)) if self.labels is None else self.labels

    def at(self, label: Label) -> "Value":
        if self.labels is None and label not in self.by_label:
            raise InputError(f"there is no entry {label}: this list's entries are 0 to {len(self.entries) - 1}")
        return self.by_label.get(label, ZERO)


class Family(NamedTuple):
    """A list on an alphabet of any size: its entry at the indices SLOTS[:rank]. Only proofs meet one."""

    entry: Form
    rank: int = 1


SLOTS = ("@0", "@1")
INFINITY = Infinite(1)
Scalar: TypeAlias = Form | Infinite
Value: TypeAlias = Form | Infinite | Table | Family


class FixedSize(Undecided):
    """A list on any alphabet meets one with so many entries."""

    def __init__(self, size: int) -> None:
        super().__init__(f"the alphabet has exactly {size} outcomes")
        self.size = size


def label_of(term: Term) -> Label:
    match term:
        case Number(value):
            return value.numerator if value.denominator == 1 else value
        case Name(name):
            return name
        case Vector(entries):
            return tuple(map(label_of, entries))
    raise InputError("a label is a name, a number, or a tuple of those")


def common_outcomes(tables: Sequence[Table]) -> Sequence[Label] | None:
    """The labels on which tables align, or None if they have none and are of one length."""
    lengths = sorted({len(table.entries) for table in tables if table.labels is None})
    if len(lengths) > 1:
        raise InputError(f"lists without labels must be of one length, but these have {lengths[0]} and {lengths[1]}")
    if all(table.labels is None for table in tables):
        return None
    outcomes = list(dict.fromkeys(label for table in tables for label in table.outcomes))
    if lengths and len(outcomes) > lengths[0]:
        raise InputError("a list with labels cannot be aligned with one without: label both, or neither")
    return range(lengths[0]) if lengths else outcomes


def elementwise(operation: Callable[[list[Value]], Value], values: list[Value]) -> Value:
    """Apply an operation on numbers at each outcome of the lists among the values."""
    tables = [value for value in values if isinstance(value, Table)]
    ranks = {value.rank for value in values if isinstance(value, Family)}
    if ranks and tables:
        if tables[0].labels is None:
            raise FixedSize(len(tables[0].entries))
        raise Undecided("a labelled list meets one on any alphabet")
    if ranks:
        entry = operation([value.entry if isinstance(value, Family) else value for value in values])
        if len(ranks) > 1 or not isinstance(entry, Form):
            raise Undecided("these lists do not combine to a list of numbers")
        return Family(entry, ranks.pop())
    if not tables:
        return operation(values)
    if len({isinstance(table.entries[0], Table) for table in tables}) > 1:
        raise InputError("a list cannot be aligned with a table")
    labels = common_outcomes(tables)
    rows = ([v.at(label) if isinstance(v, Table) else v for v in values] for label in labels or tables[0].outcomes)
    return Table([elementwise(operation, row) for row in rows], labels)


def is_list(value: Value) -> bool:
    return isinstance(value, Table | Family)


def scalar(value: Value) -> Scalar:
    if isinstance(value, Table | Family):
        raise InputError("a list stands where a number belongs")
    return value


def leaves(value: Value) -> list[Scalar]:
    """The numbers in a table, at any depth."""
    return [leaf for entry in value.entries for leaf in leaves(entry)] if isinstance(value, Table) else [scalar(value)]
