"""The two rules that look at one point: a closed claim is evaluated, and so is any claim at a counterexample."""

from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager, suppress

from infoproof.kernel.dependence import Dependence
from infoproof.kernel.evaluation import Scope
from infoproof.kernel.failures import Rejected, Undecided, Undefined, require
from infoproof.kernel.forms import Form
from infoproof.kernel.laws import Network, Unmet
from infoproof.kernel.lists import outcome_of, whole_number
from infoproof.kernel.theorems import Evidence
from infoproof.kernel.values import Label, Scalar, Table, Value, leaves
from infoproof.terms import (
    LISTS,
    Binding,
    Claim,
    Declaration,
    Given,
    Independence,
    Information,
    InputError,
    Kind,
    Law,
    Markov,
    Name,
    Problem,
    Term,
    Vector,
    bindings_behind,
    calls,
    declared,
    free_names,
    walk,
)
from infoproof.terms.heads import ARITY
from infoproof.terms.limits import MAX_OUTCOMES


class Point(Scope):
    """All that some givens fix. Making one checks each given that it can, and raises Unmet for one that fails."""

    def __init__(self, givens: Iterable[Given], unit: str = "bits") -> None:
        self.dependence = dependence = Dependence(givens)
        bindings = [given for given in dependence.givens if isinstance(given, Binding)]
        require(len(bindings) == len(dependence.bindings), "a name is bound twice")
        super().__init__({}, unit, (binding for binding in bindings if binding.name not in dependence.random))
        self.hypotheses = [given for given in dependence.givens if isinstance(given, Claim)]
        self.network = Network(dependence, self)
        self._alphabets: dict[Table, Sequence[Label]] = {}
        try:
            self._check_lists()
            self.network.build(self._is_fixed)
            reals = self._declared("real")
        except Undefined as failure:
            raise InputError("a law or a value among the givens is undefined") from failure
        if not all(isinstance(value, Form) for _, value in reals):
            raise InputError("a real number must be finite")
        for given in self.hypotheses:
            if self._is_fixed(given) and not self.is_true(given):
                raise Unmet(given)

    def information(self, term: Information) -> Scalar:
        if not self.dependence.fixes(term):
            raise Undecided("the givens do not fix the joint law of these random variables")
        return self.network.information(term, self)

    def is_true(self, claim: Claim) -> bool:
        """A claim with an undefined side is false."""
        try:
            return self.holds(claim)
        except Undefined:
            return False

    @property
    def is_complete(self) -> bool:
        """Whether no given is left open, so that a case that meets them all is known to exist."""
        return all(map(self._is_checked, self.dependence.givens))

    def check_definitions(self) -> None:
        """A name's value is computed only when it is used, but a point at which one has none is no point."""
        for given in self.dependence.givens:
            try:
                if isinstance(given, Binding) and given.name in self.dependence.random:
                    self.network.joint((given.name,))
                elif isinstance(given, Binding):
                    self.lookup(given.name)
            except Undefined as failure:
                raise Unmet(given, "this given is undefined") from failure

    def _is_fixed(self, given: Law | Binding | Claim) -> bool:
        if isinstance(given, Binding):
            return self.dependence.fixes(given.value, frozenset(self.dependence.arguments.get(given.name, ())))
        return all(map(self.dependence.fixes, given.sides if isinstance(given, Claim) else [given.table]))

    def _is_checked(self, given: Given) -> bool:
        match given:
            # Variables that have no law can be constants, which are independent of everything.
            case Declaration() | Independence():
                return True
            case Markov(groups):
                return len({name in self.network.known for group in groups for name in group}) == 1
            case Law():
                return given in self.network.met
            case Binding(name) if name in self.dependence.random:
                return given in self.network.met
        return self._is_fixed(given)

    def _declared(self, *kinds: Kind) -> list[tuple[Declaration, Value]]:
        return [
            (given, self.lookup(name))
            for name, given in declared(self.dependence.givens, *kinds).items()
            if name in self.bindings and self.dependence.fixes(self.bindings[name].value)
        ]

    def _check_lists(self) -> None:
        """Declared lists that have values share one alphabet. If there are only samples, it ends at their largest."""
        lists, samples = self._declared("distribution", "sequence"), self._declared("sample")
        alphabet = next((value.outcomes for _, value in lists if isinstance(value, Table)), None)
        if alphabet is None and samples:
            drawn = [whole_number(x, "an outcome", 0, MAX_OUTCOMES) for _, value in samples for x in leaves(value)]
            alphabet = range(max(drawn) + 1)
        for given, value in (*lists, *samples):
            if not (isinstance(value, Table) and alphabet and _is_on(alphabet, value, given)):
                raise Unmet(given, "the values are not of this kind, on one alphabet")
            if given.kind == "distribution":
                self.distribution(value)
            if given.kind == "sample":
                self._alphabets[value] = alphabet

    def empirical(self, sample: Value) -> Value:
        """That of a declared sample is a list on the whole alphabet, as it is in proofs."""
        seen = super().empirical(sample)
        if not (isinstance(sample, Table) and isinstance(seen, Table) and (alphabet := self._alphabets.get(sample))):
            return seen
        return Table([seen.at(outcome) for outcome in alphabet], None if isinstance(alphabet, range) else alphabet)


def _is_on(alphabet: Sequence[Label], value: Table, declaration: Declaration) -> bool:
    rows = value.entries if declaration.joint else (value,)
    if not all(isinstance(row, Table) and all(isinstance(entry, Form) for entry in row.entries) for row in rows):
        return False
    if declaration.kind == "sample":
        return value.labels is None and all(outcome_of(entry) in alphabet for entry in value.entries)
    return all(isinstance(table, Table) and set(table.outcomes) == set(alphabet) for table in (value, *rows))


def is_fixed(terms: Iterable[Term], givens: Iterable[Given]) -> bool:
    return all(map(Dependence(givens).fixes, terms))


def is_closed(problem: Problem) -> bool:
    """Whether the givens fix every side of the claim. Separate laws do not fix a joint one."""
    return is_fixed(problem.claim.sides, problem.givens)


def check_evaluation(problem: Problem, evidence: Evidence) -> bool:
    """A closed claim that is true holds under any givens. A false one is refuted only if they can all be met."""
    point = Point(problem.givens, problem.unit)
    require(all(map(point.dependence.fixes, problem.claim.sides)), "the givens do not fix the claim's value")
    if point.is_true(problem.claim):
        return True
    if not point.is_complete:
        raise Undecided("the claim is false, but no case is known that meets the givens")
    point.check_definitions()
    return False


def at_point(problem: Problem, point: Sequence[Given]) -> Problem:
    """The problem with a point among its givens, where each binding still comes after those that it uses."""
    values = (given for given in point if isinstance(given, Binding))
    laws = (given for given in point if not isinstance(given, Binding))
    return Problem(problem.claim, (*values, *problem.givens, *laws), problem.unit)


def _has_labels(terms: Iterable[Term]) -> bool:
    return any(isinstance(node, Vector) and node.labels for term in terms for node in walk(term))


def speaks_of_labels(problem: Problem) -> bool:
    """Whether a labelled list enters the claim or a hypothesis, directly or by its name."""
    terms = [side for given in (problem.claim, *problem.givens) if isinstance(given, Claim) for side in given.sides]
    return _has_labels([*terms, *(binding.value for binding in bindings_behind(terms, problem.givens))])


def check_alphabet(problem: Problem, evidence: Evidence) -> None:
    """Evidence that refutes only a part of a claim must keep to the alphabet that the other parts fix."""
    if evidence["rule"] in ("links", "optimum"):
        for inner in filter(None, evidence["links"] if evidence["rule"] == "links" else [evidence["then"]]):
            check_alphabet(problem, inner)
    elif evidence["rule"] == "counterexample" and declared(problem.givens, *LISTS):
        scope = Point(at_point(problem, evidence["point"]).givens, problem.unit)
        # Every part on its own, as one that has no value would hide those after it.
        for part in calls(problem.claim.sides, ARITY):
            with _refusing_misfits():
                scope.value(part)
        for link in problem.claim.links():
            with _refusing_misfits():
                scope.holds(link)


@contextmanager
def _refusing_misfits() -> Iterator[None]:
    try:
        with suppress(Undecided, Undefined):
            yield
    except InputError as error:
        raise Rejected(f"the point does not fit the whole claim: {error}") from error


def check_counterexample(problem: Problem, evidence: Evidence) -> bool:
    """The point is more givens. They must leave nothing open, agree with the others, and make the claim fail."""
    point = evidence["point"]
    require(all(isinstance(given, Binding | Law) for given in point), "a point holds only values and laws")
    values = [given.value if isinstance(given, Binding) else given.table for given in point]
    require(not any(map(free_names, values)), "a point holds only closed values")
    lists = (given.value for given in point if isinstance(given, Binding))
    require(
        speaks_of_labels(problem) or not _has_labels(lists), "the alphabet is 0, 1, ... unless the claim has labels"
    )
    names = declared(problem.givens)
    require(all(given.name in names for given in point if isinstance(given, Binding)), "a name is not declared")
    closed = at_point(problem, point)
    dependence = Dependence(closed.givens)
    for name, given in names.items():
        is_set = dependence.fixes_law([name]) if given.kind == "variable" else dependence.fixes(Name(name))
        require(is_set, f"the point gives {name} no value")
    try:
        require(not check_evaluation(closed, evidence), "the claim holds at this point")
    except (InputError, Undefined) as error:
        raise Rejected(f"the point is not one that the givens allow: {error}") from error
    return False
