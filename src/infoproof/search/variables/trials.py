"""Small random laws that respect the form of the givens. The kernel judges each, so the claim need not be linear."""

from collections.abc import Iterator, Sequence
from fractions import Fraction
from random import Random
from typing import TypeAlias

from infoproof.kernel import channels
from infoproof.kernel.dependence import Dependence
from infoproof.kernel.evaluation import Scope
from infoproof.kernel.failures import Rejected, Undefined
from infoproof.kernel.reflection import label_term
from infoproof.kernel.values import Label
from infoproof.search.attempts import Deadline
from infoproof.search.variables.models import tabulate
from infoproof.terms import (
    Binding,
    Given,
    Independence,
    InputError,
    Law,
    Markov,
    Problem,
    Vector,
    declared,
    number,
)  # fmt: skip

TRIALS = 500
MAX_ROWS = 400
REALS = tuple(map(Fraction, ("0", "1", "1/2", "-1", "2", "1/4", "3/4", "1/10", "3", "10", "1/1000", "-10", "1000")))
# Weights of the values of a variable, by how far the search has come.
WEIGHTS = ((0, 1), (0, 0, 1, 1, 2, 3), (0, 1, 2, 3, 9, 99))

Point: TypeAlias = list[Given]
Chances: TypeAlias = dict[tuple[Label, ...], Fraction]


def names_in(problem: Problem) -> tuple[list[str], list[str]]:
    """The random variables and the reals to which a point gives values."""
    bound = {given.name for given in problem.givens if isinstance(given, Binding)}
    lawful = (name for given in problem.givens if isinstance(given, Law) for name in (*given.parents, *given.variables))
    variables = dict.fromkeys([*declared(problem.givens, "variable"), *lawful])
    return [name for name in variables if name not in bound], list(declared(problem.givens, "real"))


def trial_points(problem: Problem, deadline: Deadline) -> Iterator[Point]:
    random, seen = Random(0), set()
    variables, reals = names_in(problem)
    for trial in range(TRIALS):
        deadline.check()
        level = 0 if trial < 40 else 1 if trial < 200 else 2
        values = [Binding(name, number(random.choice(REALS[: 3 + 5 * level]))) for name in reals]
        try:
            law = [_Draft(problem, values, random, level).law(variables)] if variables else []
        except (Rejected, Undefined, InputError):
            continue
        point: Point = [*law, *values]
        if tuple(point) not in seen:
            seen.add(tuple(point))
            yield point


class _Draft:
    """A joint law that grows by one law or variable at a time."""

    def __init__(self, problem: Problem, values: Sequence[Binding], random: Random, level: int) -> None:
        self.givens, self.random, self.level = problem.givens, random, level
        self.dependence = Dependence(self.givens)
        self.laws = [given for given in self.givens if isinstance(given, Law)]
        bindings = (given for given in self.givens if isinstance(given, Binding))
        self.scope = Scope({}, problem.unit, (*values, *(b for b in bindings if b.name not in self.dependence.random)))
        self.names: list[str] = []
        self.chances: Chances = {(): Fraction(1)}
        self.alphabets: dict[str, Sequence[Label]] = {}

    def law(self, variables: Sequence[str]) -> Law:
        chained = [
            name for given in self.givens if isinstance(given, Markov) for group in given.groups for name in group
        ]
        lawful = [name for law in self.laws for name in law.variables]
        for name in (*lawful, *chained, *self.random.sample(variables, len(variables))):
            self._add(name)
        places = [self.names.index(name) for name in variables]
        chances = {tuple(label_term(outcome[k]) for k in places): chance for outcome, chance in self.chances.items()}
        return tabulate(variables, chances)

    def _add(self, name: str, size: int | None = None) -> None:
        if name in self.names:
            return
        law = next((law for law in self.laws if name in law.variables), None)
        parents = law.parents if law else self.dependence.arguments.get(name, ())
        for parent in parents:
            self._add(parent, len(law.table.entries) if law and isinstance(law.table, Vector) else None)
        if law:
            channel, listed = channels.of_law(law, [self.alphabets[parent] for parent in parents], self.scope)
            for variable, labels in zip(law.variables, zip(*listed, strict=True), strict=True):
                self.alphabets[variable] = channels.alphabet_of(labels)
            self._add_channel(channel)
        elif parents:
            self._add_channel(channels.of_function(Binding(name, self.dependence.bindings[name]), parents, self.scope))
            self.alphabets[name] = channels.alphabet_of([outcome[-1] for outcome in self.chances])
        else:
            self._add_free(name, size or self.random.choice((2, 2, 3, 4, 2, 8)[: 1 + 3 * self.level]))

    def _add_channel(self, channel: channels.Channel) -> None:
        rows = {inputs: _rational(channel.row(inputs)) for inputs in self._values(channel.parents)}
        if channel.parents or self.random.random() < 0.4 or not self._may_depend(channel.variables[0]):
            self._extend(channel.variables, channel.parents, rows)
        else:
            self._couple(channel.variables, rows[()])

    def _add_free(self, name: str, size: int) -> None:
        allowed = self._may_depend(name)
        parents = [other for other in allowed if self.random.random() < 0.7]
        exact = parents and self.random.random() < 0.5
        rows: dict[tuple[Label, ...], Chances] = {}
        # Signs matter to a function such as `X^2`.
        is_argument = any(name in names for names in self.dependence.arguments.values())
        low = -1 if self.level and is_argument and self.random.random() < 0.3 else 0
        for inputs in self._values(parents):
            weights = [0 if exact else self.random.choice(WEIGHTS[self.level]) for _ in range(size)]
            weights[self.random.randrange(size)] += not any(weights)
            rows[inputs] = {(x,): Fraction(weight, sum(weights)) for x, weight in enumerate(weights, low) if weight}
        self.alphabets[name] = range(low, low + size)
        self._extend((name,), parents, rows)

    def _may_depend(self, name: str) -> list[str]:
        """The earlier variables on which a new one may depend without breaking a chain or an independence."""
        allowed = list(self.names)
        for given in self.givens:
            groups = given.groups if isinstance(given, Markov | Independence) else ()
            for k in (k for k, group in enumerate(groups) if name in group):
                near = groups[max(k - 1, 0) : k + 2] if isinstance(given, Markov) else groups[k : k + 1]
                allowed = [other for other in allowed if any(other in group for group in near)]
        return allowed

    def _values(self, names: Sequence[str]) -> dict[tuple[Label, ...], None]:
        places = [self.names.index(name) for name in names]
        return dict.fromkeys(tuple(outcome[k] for k in places) for outcome in self.chances)

    def _extend(self, names: Sequence[str], parents: Sequence[str], rows: dict[tuple[Label, ...], Chances]) -> None:
        places = [self.names.index(name) for name in parents]
        if len(self.chances) * max(map(len, rows.values())) > MAX_ROWS and len(self.chances) > 1:
            raise Rejected("the law has too many outcomes")
        self.chances = {
            outcome + more: chance * share
            for outcome, chance in self.chances.items()
            for more, share in rows[tuple(outcome[k] for k in places)].items()
        }
        self.names += names

    def _couple(self, names: Sequence[str], law: Chances) -> None:
        """Join a law as tightly as it can be: lay both out on the unit interval, in random order."""
        waiting, joint = self.random.sample(list(law.items()), len(law)), {}
        for outcome, chance in self.chances.items():
            while chance:
                more, share = waiting.pop()
                joint[outcome + more] = common = min(chance, share)
                chance -= common
                waiting += [(more, share - common)] if share > common else []
        self.chances = joint
        self.names += names


def _rational(masses: channels.Masses) -> Chances:
    chances = {outcome: chance for outcome, mass in masses.items() if (chance := mass.rational) is not None}
    if len(chances) < len(masses):
        raise Rejected("the law is not rational")
    return chances
