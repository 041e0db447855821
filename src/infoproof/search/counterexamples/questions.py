"""What a problem's text tells a search: its unknowns, its hypotheses, and the numbers that it mentions."""

from fractions import Fraction
from functools import cached_property
from itertools import islice

from infoproof.search.counterexamples.points import Unknown, Value
from infoproof.terms import (
    LISTS,
    Binding,
    Call,
    Claim,
    Name,
    Number,
    Problem,
    Term,
    Vector,
    call,
    calls,
    children,
    declared,
    walk,
)

MAX_CONSTANTS = 12


class Question:
    def __init__(self, problem: Problem) -> None:
        self.problem = problem
        givens = problem.givens
        bound = {given.name: given.value for given in givens if isinstance(given, Binding)}
        declarations = declared(givens, "real", *LISTS).items()
        self.unknowns = tuple(Unknown(name, how.kind, how.joint) for name, how in declarations if name not in bound)
        self.hypotheses = [link for given in givens if isinstance(given, Claim) for link in given.links()]
        sides = [side for claim in (*self.hypotheses, problem.claim) for side in claim.sides]
        self._text = call("+", *sides, *bound.values())
        self.nodes = sum(1 for side in sides for _ in walk(side))
        self._vectors = [term for term in walk(self._text) if isinstance(term, Vector)]
        self.labels = tuple(dict.fromkeys(label for vector in self._vectors for label in vector.labels or ()))
        self.has_alphabet = any(unknown.kind != "real" for unknown in self.unknowns)

    @cached_property
    def constants(self) -> list[Fraction]:
        """The first few, those of the givens before those of the claim."""
        found: list[Fraction] = []
        pending: list[Term] = [self._text]
        while pending and len(found) < 10 * MAX_CONSTANTS:
            if (value := rational(term := pending.pop())) is not None:
                found.append(value)
            else:
                pending += reversed(children(term))
        return list(islice(dict.fromkeys(found), MAX_CONSTANTS))

    @cached_property
    def bits(self) -> int:
        """How long the longest constant is."""
        return Value(tuple(self.constants)).bits

    @cached_property
    def written_sizes(self) -> list[int]:
        lengths = (len(self.labels if vector.labels else vector.entries) for vector in self._vectors)
        listed = (len(term.args) for term in calls([self._text], ("counts", "softmax")))
        return list(dict.fromkeys((*lengths, *listed)))

    @cached_property
    def written_laws(self) -> list[Value]:
        """The lists of plain weights in the problem, as distributions."""
        rows = [vector.entries for vector in self._vectors] + [term.args for term in calls([self._text], ("counts",))]
        laws = []
        for row in rows:
            weights = [weight for weight in map(rational, row) if weight is not None and weight >= 0]
            if len(weights) == len(row) and (total := sum(weights)):
                laws.append(Value(tuple(weight / total for weight in weights)))
        return laws


def varies(term: Term) -> bool:
    """Whether a term depends on more than the size of the alphabet."""
    if isinstance(term, Call) and term.head == "size":
        return False
    return isinstance(term, Name) or any(map(varies, children(term)))


def rational(term: Term) -> Fraction | None:
    """The value of a number as people write one: `-3`, `9/14`, `2^-10`."""
    match term:
        case Number(value):
            return value
        case Call("neg", (inner,)):
            return None if (opposite := rational(inner)) is None else -opposite
        case Call("/", (top, Number(below))) if below:
            return None if (above := rational(top)) is None else above / below
        case Call("^", (Number(base), exponent)) if 0 < base <= 10:
            power = rational(exponent)
            return base ** int(power) if power is not None and power.denominator == 1 and abs(power) < 1000 else None
    return None
