"""Terms cut down to what a reader can take in. An abridged term is only for showing."""

from dataclasses import replace
from itertools import islice
from typing import TypeVar, cast

from infoproof.terms import Binding, Call, Claim, Given, Law, Name, Number, Term, Vector, map_children, walk

Shown = TypeVar("Shown", bound=Term | Given)

LONGEST_LIST = 32
ELLIPSIS = Name("...")


def is_short(term: Term, most: int = 120) -> bool:
    """Whether the term has at most about so many symbols."""
    sizes = (_size(node) for node in islice(walk(term), most + 1))
    return sum(sizes) <= most


def abridged(shown: Shown) -> Shown:
    """With the middle of each long list or sum left out."""
    short: Term | Given
    match shown:
        case Claim():
            short = shown.map_sides(abridged)
        case Binding():
            short = replace(shown, value=abridged(shown.value))
        case Law():
            short = replace(shown, table=abridged(shown.table))
        case Vector(entries, labels):
            short = Vector(_ends(entries), labels and _ends(labels))
        case Call(head, args):
            short = Call(head, _ends(args))
        case _:
            short = map_children(shown, abridged) if isinstance(shown, Term) else shown
    return cast(Shown, short)


def _ends(terms: tuple[Term, ...]) -> tuple[Term, ...]:
    return tuple(map(abridged, terms if len(terms) <= LONGEST_LIST else (*terms[:3], ELLIPSIS, terms[-1])))


def _size(node: Term) -> int:
    if not isinstance(node, Number):
        return 1
    return 1 + (node.value.numerator.bit_length() + node.value.denominator.bit_length()) // 10
