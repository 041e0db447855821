"""Claims, givens, and the problems that they make together."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, replace
from typing import Literal, TypeAlias

from infoproof.terms.nodes import Term, free_names

# For each relation, the signs of `left - right` under which it holds.
RELATIONS = {
    "=": frozenset({0}),
    "~=": frozenset({0}),
    "!=": frozenset({-1, 1}),
    "<": frozenset({-1}),
    "<=": frozenset({-1, 0}),
    ">": frozenset({1}),
    ">=": frozenset({0, 1}),
}


@dataclass(frozen=True, slots=True)
class Claim:
    """A chain such as `a = b <= c`. `unit` is the first unit written in it; without one, the problem's holds."""

    sides: tuple[Term, ...]
    relations: tuple[str, ...]
    unit: str | None = None

    def links(self) -> tuple["Claim", ...]:
        return tuple(Claim(self.sides[k : k + 2], (relation,), self.unit) for k, relation in enumerate(self.relations))

    def map_sides(self, change: Callable[[Term], Term]) -> "Claim":
        return replace(self, sides=tuple(map(change, self.sides)))


@dataclass(frozen=True, slots=True)
class Binding:
    """`p = (1/2, 1/2)` or `Z = X xor Y`: a name that stands for a term."""

    name: str
    value: Term
    unit: str | None = None


@dataclass(frozen=True, slots=True)
class Law:
    """`X, Y ~ table` or, with parents, the channel `Y|X ~ rows`."""

    variables: tuple[str, ...]
    table: Term
    parents: tuple[str, ...] = ()


Kind: TypeAlias = Literal["distribution", "sequence", "sample", "variable", "real"]
LISTS: tuple[Kind, ...] = ("distribution", "sequence", "sample")


@dataclass(frozen=True, slots=True)
class Declaration:
    """What some names range over. `joint` ones take two indices. An `implied` one was inferred, not written."""

    kind: Kind
    names: tuple[str, ...]
    joint: bool = False
    implied: bool = False


@dataclass(frozen=True, slots=True)
class Markov:
    groups: tuple[tuple[str, ...], ...]


@dataclass(frozen=True, slots=True)
class Independence:
    groups: tuple[tuple[str, ...], ...]


Given: TypeAlias = Claim | Binding | Law | Declaration | Markov | Independence


def terms_of(statement: Term | Given) -> tuple[Term, ...]:
    match statement:
        case Claim(sides):
            return sides
        case Binding(_, term) | Law(_, term):
            return (term,)
        case Declaration() | Markov() | Independence():
            return ()
    return (statement,)


def declared(givens: Iterable[Given], *kinds: Kind) -> dict[str, Declaration]:
    """The names that are declared to be of these kinds, or of any if none is named, with their declarations."""
    declarations = (given for given in givens if isinstance(given, Declaration))
    return {name: given for given in declarations if not kinds or given.kind in kinds for name in given.names}


def bindings_behind(terms: Iterable[Term], givens: Sequence[Given]) -> list[Binding]:
    """The bindings that the terms use, directly or through others, in their order."""
    used, found = {name for term in terms for name in free_names(term)}, []
    for given in reversed(givens):
        if isinstance(given, Binding) and given.name in used:
            used.update(free_names(given.value))
            found.append(given)
    return found[::-1]


@dataclass(frozen=True, slots=True)
class Problem:
    """A claim with its names read: every free name is bound once, has a law, or is declared.

    A binding comes after the bindings and laws that it uses.
    """

    claim: Claim
    givens: tuple[Given, ...] = ()
    unit: str = "bits"

    @property
    def claim_unit(self) -> str:
        return self.claim.unit or self.unit


@dataclass(frozen=True, slots=True)
class Expression:
    """A term to evaluate, with its names read as in a Problem."""

    term: Term
    givens: tuple[Given, ...] = ()
    unit: str = "bits"
