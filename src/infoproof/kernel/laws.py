"""One joint law for all the random variables that the givens define, as a network of channels.

Separate laws are joined as if independent. That is one case that the givens allow, and no more: a value read from the
network is *the* value only if `Dependence` says that the givens fix it.
"""

from collections.abc import Callable, Iterable, Iterator, Sequence
from functools import cache, lru_cache
from itertools import combinations
from operator import attrgetter, itemgetter

from infoproof.kernel import channels
from infoproof.kernel.channels import Channel, Masses, Outcome
from infoproof.kernel.dependence import Dependence, Variables, cuts
from infoproof.kernel.evaluation import Scope
from infoproof.kernel.failures import Undecided, Undefined
from infoproof.kernel.forms import ONE, ZERO, Form, total
from infoproof.kernel.values import Label, Scalar, Table, label_of
from infoproof.terms import (
    Binding,
    Given,
    Independence,
    Information,
    InputError,
    Law,
    Markov,
    Name,
    Vector,
    call,
    phrase,
    walk,
)

MAX_JOINT_OUTCOMES = 300_000
MAX_GROUPS = 10
_REMEMBERED_OUTCOMES = 64


class Unmet(InputError):
    """A given that cannot hold together with the others."""

    def __init__(self, given: Given, message: str = "the givens contradict each other; this one fails") -> None:
        super().__init__(message)
        self.given = given


class Network:
    def __init__(self, dependence: Dependence, scope: Scope) -> None:
        self.dependence, self.scope = dependence, scope
        self.channels: list[Channel] = []
        self.known: set[str] = set()
        self.taken: list[Given] = []
        # The givens that have passed all their checks.
        self.met: list[Given] = []
        self._alphabets: dict[str, tuple[int, Sequence[Label]]] = {}

    def build(self, usable: Callable[[Law | Binding], bool] = lambda _: True) -> None:
        """Take in the usable laws and functions, then check all that the givens say about their variables."""
        givens = self.dependence.givens
        waiting = [given for given in _widest_first(givens) if self._concerns_laws(given) and usable(given)]
        while ready := next((given for given in waiting if self.known.issuperset(self._parents(given))), None):
            waiting.remove(ready)
            self._take(ready)
        for given in givens:
            for first, condition, second in self._separations(given):
                self._require(given, first | condition | second, self._separated(first, condition, second))
            if given in self.taken or isinstance(given, Markov | Independence):
                self.met.append(given)

    def _concerns_laws(self, given: Given) -> bool:
        if isinstance(given, Binding):
            return given.name in self.dependence.random
        return isinstance(given, Law | Markov | Independence)

    def _parents(self, given: Law | Binding) -> tuple[str, ...]:
        return given.parents if isinstance(given, Law) else self.dependence.arguments.get(given.name, ())

    def _take(self, given: Law | Binding) -> None:
        channel = self._channel(given)
        old = tuple(name for name in channel.variables if name in self.known)
        if old:
            self._require(given, {*old, *channel.parents}, self._agrees(channel, old))
        if new := tuple(name for name in channel.variables if name not in old):
            self.channels.append(_conditioned(channel, old, new) if old else channel)
            self.known.update(new)
        self.taken.append(given)
        # A channel that adds all its variables, after all those before it, depends on them through its input alone.
        if not (isinstance(given, Law) and given.parents) or (not old and self.dependence.earlier(given) <= self.known):
            self.met.append(given)

    def _channel(self, given: Law | Binding) -> Channel:
        if isinstance(given, Binding):
            return channels.of_function(given, self._parents(given), self.scope)
        channel, listed = channels.of_law(given, [self._alphabet(name) for name in given.parents], self.scope)
        place = self.dependence.givens.index(given)
        is_table = not any(isinstance(part, Vector) and part.labels for part in walk(given.table))
        for name, labels in zip(given.variables, zip(*listed, strict=True), strict=True):
            alphabet = channels.alphabet_of(labels)
            if is_table and alphabet == list(range(len(alphabet))):
                alphabet = range(len(alphabet))
            self._alphabets[name] = min(
                self._alphabets.get(name, (place, alphabet)), (place, alphabet), key=itemgetter(0)
            )
        return channel

    def _alphabet(self, name: str) -> Sequence[Label]:
        """The outcomes that a variable's first law lists, or that a function can take."""
        if name in self._alphabets and name not in self.dependence.arguments:
            return self._alphabets[name][1]
        return channels.alphabet_of([outcome[0] for outcome in self.joint((name,))])

    def _agrees(self, channel: Channel, old: tuple[str, ...]) -> bool:
        """Equality on the network's outcomes is enough, as those use up all the probability."""
        inputs, count = self.joint(channel.parents), len(channel.parents)
        rows = {outcome: marginal(channel.row(outcome), channel.variables, old) for outcome in inputs}
        return all(
            self.scope.sign(mass - inputs[outcome[:count]] * rows[outcome[:count]].get(outcome[count:], ZERO)) == 0
            for outcome, mass in self.joint(channel.parents + old).items()
        )

    def _separations(self, given: Given) -> Iterator[tuple[Variables, Variables, Variables]]:
        """What a given says of known variables: in each triple, the ends are independent given the middle."""
        match given:
            case Law(variables, _, parents) if given in self.taken and given not in self.met:
                yield self.dependence.earlier(given) & self.known, frozenset(parents), frozenset(variables)
            case Markov(groups):
                for past, present, future in cuts(groups):
                    if present <= self.known:
                        yield past & self.known, present, future & self.known
            case Independence(groups):
                for k, group in enumerate(groups):
                    yield frozenset().union(*groups[:k]) & self.known, frozenset(), frozenset(group) & self.known

    def _separated(self, first: Variables, condition: Variables, second: Variables) -> bool:
        if not self._connected(first, condition, second):
            return True
        names = tuple(sorted(first | condition | second))
        joint = self.joint(names)
        parts = [tuple(sorted(part)) for part in (condition, first | condition, second | condition)]
        laws = [(marginal(joint, names, part), _projection(names, part)) for part in parts]
        for outcome, mass in joint.items():
            shared, left, right = (law[project(outcome)] for law, project in laws)
            if self.scope.sign(mass * shared - left * right):
                return False
        return True

    def _connected(self, first: Variables, condition: Variables, second: Variables) -> bool:
        """The joint law is a product of its channels' entries. If no chain of them links two sets, it splits."""
        links = [{*link.variables, *link.parents} - condition for link in self._ancestry(first | condition | second)]
        reached = set(first - condition)
        while touching := [link for link in links if not link.isdisjoint(reached) and not link <= reached]:
            reached.update(*touching)
        return not reached.isdisjoint(second)

    def _require(self, given: Given, variables: Iterable[str], holds: bool) -> None:
        """A given that fails here is contradicted only if those that were checked leave no other joint law."""
        if holds:
            return
        checked = (other for other in self.dependence.givens if other in self.met or not self._concerns_laws(other))
        if Dependence(checked).fixes_law(variables):
            raise Unmet(given)
        raise Undecided("no joint law was found that meets the givens")

    def _ancestry(self, variables: Iterable[str]) -> list[Channel]:
        needed, found = set(variables), []
        for channel in reversed(self.channels):
            if not needed.isdisjoint(channel.variables):
                needed.update(channel.parents)
                found.append(channel)
        return found[::-1]

    def joint(self, variables: tuple[str, ...]) -> Masses:
        """The law of some variables. Each other one is summed out as soon as no later channel needs it."""
        if not self.known.issuperset(variables):
            raise Undecided("these random variables have no joint law")
        ancestry = self._ancestry(variables)
        names: tuple[str, ...] = ()
        masses: Masses = {(): ONE}
        for k, channel in enumerate(ancestry):
            inputs = _projection(names, channel.parents)
            rows = [(outcome, mass, channel.row(inputs(outcome))) for outcome, mass in masses.items()]
            if sum(len(row) for _, _, row in rows) > max(MAX_JOINT_OUTCOMES, *(len(row) for _, _, row in rows)):
                raise InputError(f"a joint law that is worked out may have at most {MAX_JOINT_OUTCOMES:,} outcomes")
            masses = {outcome + more: mass * chance for outcome, mass, row in rows for more, chance in row.items()}
            needed = {*variables, *(name for later in ancestry[k + 1 :] for name in later.parents)}
            every, names = names + channel.variables, tuple(n for n in names + channel.variables if n in needed)
            masses = marginal(masses, every, names)
        return marginal(masses, names, variables)

    def conditional(self, term: Information) -> Masses:
        """The law of a measure's variables, in the order of `term.variables`, given its events."""
        masses = self.joint(term.variables)
        for name, label in term.events:
            place = term.variables.index(name)
            masses = {outcome: mass for outcome, mass in masses.items() if outcome[place] == label_of(label)}
        if not masses:
            raise Undefined(phrase("undefined.impossible_event"), term)
        scale = total(masses.values()) ** -1 if term.events else ONE
        return {outcome: mass * scale for outcome, mass in masses.items()}

    def information(self, term: Information, scope: Scope) -> Scalar:
        """By inclusion and exclusion over the groups, which gives H(A|C), I(A;B|C) and I(A;B;C) alike."""
        if len(term.groups) > MAX_GROUPS:
            raise InputError(f"I takes at most {MAX_GROUPS} groups of random variables")
        masses = self.conditional(term)

        def entropy(groups: Sequence[tuple[str, ...]]) -> Scalar:
            names = tuple(sorted(set(term.given).union(*groups)))
            law = list(marginal(masses, term.variables, names).values()) if names else [ONE]
            is_small = len(law) <= _REMEMBERED_OUTCOMES and all(mass.constant is not None for mass in law)
            value = (
                _remembered_entropy(tuple(sorted(law, key=attrgetter("key"))), scope.unit)
                if is_small
                else _entropy(law, scope)
            )
            return value if len(groups) % 2 else scope.negate(value)

        sizes = range(len(term.groups) + 1)
        return scope.add([entropy(groups) for size in sizes for groups in combinations(term.groups, size)])


def _entropy(masses: Sequence[Form], scope: Scope) -> Scalar:
    law = Table(masses)
    law.known_distribution = True
    return scope.child({"law": law}).number(call("entropy", Name("law")))


@lru_cache(maxsize=1 << 10)
def _remembered_entropy(masses: tuple[Form, ...], unit: str) -> Scalar:
    """The marginals of a counterexample are a few small laws, over and over."""
    return _entropy(masses, Scope(unit=unit))


def marginal(masses: Masses, names: tuple[str, ...], kept: tuple[str, ...]) -> Masses:
    if kept == names:
        return masses
    project = _projection(names, kept)
    gathered: dict[Outcome, list[Form]] = {}
    for outcome, mass in masses.items():
        gathered.setdefault(project(outcome), []).append(mass)
    return {outcome: total(parts) for outcome, parts in gathered.items()}


def _projection(names: tuple[str, ...], kept: tuple[str, ...]) -> Callable[[Outcome], Outcome]:
    places = [names.index(name) for name in kept]
    return lambda outcome: tuple([outcome[place] for place in places])


def _conditioned(channel: Channel, old: tuple[str, ...], new: tuple[str, ...]) -> Channel:
    """The channel to the new variables of a law, from its parents and its variables that are known already."""
    count, of_old = len(channel.parents), _projection(channel.variables, old)

    def row(inputs: Outcome) -> Masses:
        masses = {key: mass for key, mass in channel.row(inputs[:count]).items() if of_old(key) == inputs[count:]}
        scale = total(masses.values()) ** -1
        return {key: mass * scale for key, mass in marginal(masses, channel.variables, new).items()}

    return Channel(new, channel.parents + old, cache(row))


def _widest_first(givens: Sequence[Given]) -> list[Law | Binding]:
    """A table goes before the laws and channels that it covers, which are then only checked against it."""

    def covers_all_it_meets(law: Law) -> bool:
        met = (other for other in givens[: givens.index(law)] if isinstance(other, Law))
        own = set(law.variables)
        return all(own >= {*other.variables, *other.parents} for other in met if not own.isdisjoint(other.variables))

    def width(given: Law | Binding) -> int:
        return (
            len(given.variables) if isinstance(given, Law) and not given.parents and covers_all_it_meets(given) else 0
        )

    return sorted((given for given in givens if isinstance(given, Law | Binding)), key=width, reverse=True)
