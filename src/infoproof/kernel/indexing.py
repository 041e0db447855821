"""The index of a sum: which lists it runs through, and which parts of the summand it reaches."""

from infoproof.kernel.values import Table, Value
from infoproof.terms import Call, InputError, Name, Quantity, Term, bound_names, call, children, walk


def is_constant(body: Term, index: str, tables: list[Table]) -> bool:
    """Whether the index only picks entries, and from lists that repeat one entry, as a uniform distribution does."""
    if not all(table.labels is None and all(entry is table.entries[0] for entry in table.entries) for table in tables):
        return False
    return sum(node == Name(index) for node in walk(body)) == len(indexed_by(body, index))


def has_own_scope(term: Term) -> bool:
    """Whether a part of the term may mean something else inside it than outside: by a bound name, or by a unit."""
    return bool(bound_names(term)) or isinstance(term, Quantity) or (isinstance(term, Call) and term.head == "diff")


def ranges(body: Term, index: str) -> list[tuple[Term, int]]:
    """The lists that an index runs through. One that indexes none runs through those whose size is taken."""
    sized = [(part.args[0], 0) for part in walk(body) if isinstance(part, Call) and part.head == "size"]
    return indexed_by(body, index) or sized


def outer_index(term: Call) -> tuple[str, Term]:
    """A sum as its first index and what is summed over that."""
    body, first, *rest = term.args
    if not isinstance(first, Name) or first in rest:
        raise InputError("the indices of a sum must be different names")
    return first.name, call("sum", body, *rest) if rest else body


def indexed_by(term: Term, index: str) -> list[tuple[Term, int]]:
    """Each list that the index runs through, with the place of the index among that list's."""
    if index in bound_names(term):
        return []
    found = [use for child in children(term) for use in indexed_by(child, index)]
    if isinstance(term, Call) and term.head == "index":
        found += [(term.args[0], place) for place, arg in enumerate(term.args[1:]) if arg == Name(index)]
    return found


def axes(value: Value, depth: int) -> list[Table]:
    if not isinstance(value, Table):
        raise InputError("only a list can be indexed, and only a table twice")
    return [axis for row in value.entries for axis in axes(row, depth - 1)] if depth else [value]
