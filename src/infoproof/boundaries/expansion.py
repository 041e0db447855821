"""A formula on lists of known length, written out entry by entry. It is only searched for edges, never evaluated."""

from collections.abc import Iterator
from functools import partial

from infoproof.kernel.definitions import DEFINITIONS, unfold
from infoproof.kernel.indexing import indexed_by, outer_index
from infoproof.terms import Call, Name, Term, Vector, call, free_names, map_children, minus, walk
from infoproof.terms.heads import DISTRIBUTION_ARGUMENTS


def expand(term: Term) -> Term:
    """A list comes out as a Vector. What cannot be written out stays as it is."""
    match term:
        case Call("sum" | "mean"):
            return _summed(term)
        case Vector():
            return Vector(tuple(leaf for entry in term.entries for leaf in _entries(expand(entry))))
    term = map_children(term, expand)
    match term:
        case Call(head) if head in DEFINITIONS:
            return expand(unfold(term))
        case Call("+" | "*" | "/" | "neg" | "exp", args) if lists := [arg for arg in args if isinstance(arg, Vector)]:
            places = range(min(len(vector.entries) for vector in lists))
            return Vector(tuple(Call(term.head, tuple(_entry(arg, k) for arg in args)) for k in places))
    return term


def _entries(term: Term) -> tuple[Term, ...]:
    return term.entries if isinstance(term, Vector) else (term,)


def _entry(term: Term, place: int) -> Term:
    return term.entries[place] if isinstance(term, Vector) else term


def _summed(term: Call) -> Term:
    index, body = outer_index(term)
    lists = {base: _entries(expand(base)) for base in dict.fromkeys(base for base, _ in indexed_by(body, index))}

    def at(place: int, node: Term) -> Term:
        if isinstance(node, Call) and node.head == "index" and node.args[1:] == (Name(index),):
            return lists[node.args[0]][place]
        return map_children(node, partial(at, place)) if index in free_names(node) else node

    if len(term.args) > 2 or not lists:
        return term
    return call("+", 0, *(expand(at(place, body)) for place in range(min(map(len, lists.values())))))


def probabilities(term: Term) -> Iterator[Term]:
    """What the measures in a term need to be at least 0."""
    for node in walk(term):
        if isinstance(node, Call) and node.head in ("Hb", "bernoulli"):
            yield from (node.args[0], minus(1, node.args[0]))
        elif isinstance(node, Call):
            for argument in node.args[: DISTRIBUTION_ARGUMENTS.get(node.head, 0)]:
                yield from _entries(expand(argument))
