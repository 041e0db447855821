"""A subject in real coordinates: each distribution or number as a term in a few real variables."""

from collections.abc import Collection
from dataclasses import dataclass, field
from itertools import count

from infoproof.boundaries.exact import Point, equation
from infoproof.kernel.evaluation import Scope
from infoproof.terms import Binding, Call, Claim, Name, Phrase, Term, free_names, substitute, walk


@dataclass
class Chart:
    """`sides` are written in the `inputs`, and those in the `variables`. With concrete givens, `home` is their point.

    `shares` are the first entries of free distributions, `outcomes` name the entries of all lists, and the `legend`
    says what an invented variable stands for.
    """

    sides: tuple[Term, ...]
    relations: tuple[str, ...]
    unit: str
    inputs: dict[str, Term] = field(default_factory=dict)
    variables: list[str] = field(default_factory=list)
    hypotheses: list[Claim] = field(default_factory=list)
    home: dict[str, Term] = field(default_factory=dict)
    shares: list[str] = field(default_factory=list)
    distributions: list[str] = field(default_factory=list)
    outcomes: tuple[Term, ...] | None = None
    concrete: bool = False
    symmetric: bool = False
    notes: list[Phrase] = field(default_factory=list)
    legend: dict[str, Phrase] = field(default_factory=dict)
    _latest: tuple[Point, Scope] | None = None

    @property
    def names(self) -> set[str]:
        used = {node.name for side in self.sides for node in walk(side) if isinstance(node, Name)}
        return {*used, *self.inputs, *self.variables}

    @property
    def varying_sides(self) -> tuple[Term, ...]:
        """A side such as the 0 of `KL(p||q) >= 0` has nothing to show."""
        return tuple(dict.fromkeys(side for side in self.sides if _has_content(side))) or self.sides[:1]

    def instance(self, term: Term, point: Point | None = None) -> Term:
        """The term in the variables, and with those of the point put in."""
        inputs = {name: self.inputs[name] for name in free_names(term) if name in self.inputs}
        return substitute(term, {name: substitute(value, point) for name, value in inputs.items()} if point else inputs)

    def scope(self, point: Point) -> Scope:
        """The inputs at a point, each evaluated once. The last one is kept, as long lists are costly to read."""
        if self._latest is None or self._latest[0] != point:
            values = (substitute(value, point) if point else value for value in self.inputs.values())
            self._latest = dict(point), Scope({}, self.unit, map(Binding, self.inputs, values))
        return self._latest[1]

    def named(self, point: Point) -> tuple[Claim, ...]:
        """The equations of a point, but for the variables that keep the user's own values."""
        return tuple(equation(name, value) for name, value in point.items() if value != self.home.get(name))

    def new_variable(self, preferred: str) -> Name:
        self.variables.append(name := fresh_name(preferred, self.names))
        return Name(name)


def _has_content(side: Term) -> bool:
    return any(isinstance(node, Name) or (isinstance(node, Call) and node.head not in _PLAIN) for node in walk(side))


_PLAIN = ("neg", "/", "inf")


def fresh_name(preferred: str, taken: Collection[str]) -> str:
    return next(name for k in count() if (name := preferred + "'" * k) not in taken)
