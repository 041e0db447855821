"""Which values and which joint laws the givens fix, read from their shape alone."""

from collections.abc import Iterable, Iterator

from infoproof.terms import (
    Binding,
    Call,
    Declaration,
    Given,
    Independence,
    Information,
    Law,
    Markov,
    Name,
    Number,
    Term,
    bound_names,
    children,
)  # fmt: skip
from infoproof.terms.heads import OPTIMA

Variables = frozenset[str]


class Dependence:
    def __init__(self, givens: Iterable[Given]) -> None:
        self.givens = tuple(givens)
        self.bindings = {given.name: given.value for given in self.givens if isinstance(given, Binding)}
        laws = (given for given in self.givens if isinstance(given, Law))
        self.random = {name for law in laws for name in (*law.variables, *law.parents)}
        for given in self.givens:
            if isinstance(given, Declaration) and given.kind == "variable":
                self.random.update(given.names)
            elif isinstance(given, Markov | Independence):
                self.random.update(*given.groups)
        # The arguments of each variable that is a function of others.
        self.arguments: dict[str, tuple[str, ...]] = {}
        for name, value in self.bindings.items() if self.random else ():
            if arguments := tuple(dict.fromkeys(used for used in _names(value) if used in self.random)):
                self.arguments[name] = arguments
                self.random.add(name)
        with_law = (given.variables for given in self.givens if isinstance(given, Law))
        self._defined = set(self.bindings).union(*with_law)
        self._known: dict[tuple[str, Variables] | Variables, bool] = {}

    def earlier(self, channel: Law) -> Variables:
        """The variables on which a channel's output depends only through its input."""
        names: set[str] = set()
        for given in self.givens[: self.givens.index(channel)]:
            if isinstance(given, Law):
                names.update(given.variables, given.parents)
            elif isinstance(given, Binding) and given.name in self.arguments:
                names.update(self.arguments[given.name], [given.name])
        return frozenset(names) - {*channel.variables, *channel.parents}

    def fixes(self, term: Term, local: Variables = frozenset()) -> bool:
        """Whether the term has the same value wherever the givens hold. An optimum needs a proof, so it never has."""
        match term:
            case Name(name):
                return name in local or self._fixes_name(name, local)
            case Information():
                return self.fixes_law(term.variables)
            case Call(head) if head in OPTIMA:
                return False
        inside = local.union(bound_names(term))
        return all(isinstance(child, Number) or self.fixes(child, inside) for child in children(term))

    def _fixes_name(self, name: str, local: Variables) -> bool:
        """In `limit(f, x, 0)`, the name f may stand for a formula in the local x."""
        if name in self.bindings and name not in self.random and (name, local) not in self._known:
            self._known[name, local] = False  # Nothing may follow from itself.
            self._known[name, local] = self.fixes(self.bindings[name], local)
        return self._known.get((name, local), False)

    def fixes_law(self, variables: Iterable[str]) -> bool:
        goal = frozenset(variables)
        if goal and goal not in self._known:
            self._known[goal] = False
            self._known[goal] = goal <= self._defined and any(
                all(map(self.fixes_law, parts)) for parts in self._splits(goal)
            )
        return self._known.get(goal, True)

    def _splits(self, goal: Variables) -> Iterator[list[Variables]]:
        """Lists of sets of variables whose joint laws, with one given, make up the joint law of the goal."""
        for given in reversed(self.givens):
            match given:
                case Law(variables, table, ()) if goal.issubset(variables) and self.fixes(table):
                    yield []
                case Law(variables, table, parents) if parents and not goal.isdisjoint(variables):
                    rest = goal.difference(variables).union(parents)
                    if rest <= self.earlier(given).union(parents) and self.fixes(table):
                        yield [rest]
                case Binding(name, value) if name in goal and name in self.random:
                    arguments = frozenset(self.arguments.get(name, ()))
                    if self.fixes(value, arguments):
                        yield [goal - {name} | arguments]
                case Independence(groups) if goal.issubset(_joined(groups)):
                    yield [goal.intersection(group) for group in groups]
                case Markov(groups):
                    for past, present, future in cuts(groups):
                        if goal & past and goal & future and goal <= past | present | future:
                            yield [goal & past | present, goal & future | present]


def cuts(chain: tuple[tuple[str, ...], ...]) -> Iterator[tuple[Variables, Variables, Variables]]:
    """A Markov chain says that at each inner group the past and the future are independent, given the present."""
    for k in range(1, len(chain) - 1):
        yield _joined(chain[:k]), frozenset(chain[k]), _joined(chain[k + 1 :])


def _joined(groups: Iterable[Iterable[str]]) -> Variables:
    return frozenset().union(*groups)


def _names(term: Term) -> Iterator[str]:
    """The free names that stand for values. `H(X)` uses the law of `X`, not its value."""
    if isinstance(term, Name):
        yield term.name
    bound = bound_names(term)
    for child in children(term):
        if not isinstance(child, Number):
            yield from (name for name in _names(child) if name not in bound)
