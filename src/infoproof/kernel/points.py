"""The two rules that look at one point: a closed claim is evaluated, and so is any claim at a counterexample."""

from collections.abc import Iterable, Sequence

from infoproof.kernel.dependence import Dependence
from infoproof.kernel.evaluation import Scope
from infoproof.kernel.failures import Rejected, Undecided, Undefined, require
from infoproof.kernel.forms import Form
from infoproof.kernel.laws import Network, Unmet
from infoproof.kernel.lists import outcome_of
from infoproof.kernel.theorems import Evidence
from infoproof.kernel.values import Label, Scalar, Table, Value
from infoproof.terms import (
    Binding,
    Claim,
    Declaration,
    Given,
    Independence,
    Information,
    InputError,
    Law,
    Markov,
    Name,
    Problem,
    Term,
)  # fmt: skip


class Point(Scope):
    """All that some givens fix. Making one checks each given that it can, and raises Unmet for one that fails."""

    def __init__(self, givens: Iterable[Given], unit: str = "bits") -> None:
        self.dependence = dependence = Dependence(givens)
        bindings = [given for given in dependence.givens if isinstance(given, Binding)]
        require(len(bindings) == len(dependence.bindings), "a name is bound twice")
        super().__init__({}, unit, (binding for binding in bindings if binding.name not in dependence.random))
        self.network = Network(dependence, self)
        try:
            self.network.build(self._is_fixed)
            self._check_kinds()
        except Undefined as failure:
            raise InputError("a law or a value among the givens is undefined") from failure
        for given in dependence.givens:
            if isinstance(given, Claim) and self._is_fixed(given) and not self.is_true(given):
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
            case Declaration():
                return True
            case Markov(groups) | Independence(groups):
                return all(map(self.network.known.issuperset, groups))
            case Law():
                return given in self.network.met
            case Binding(name) if name in self.dependence.random:
                return given in self.network.met
        return self._is_fixed(given)

    def _check_kinds(self) -> None:
        """Declared names that have values must have values of their kinds, all on one alphabet."""
        declared = [
            (given, self.lookup(name))
            for given in self.dependence.givens
            if isinstance(given, Declaration) and given.kind != "variable"
            for name in given.names
            if name in self.bindings and self.dependence.fixes(self.bindings[name].value)
        ]
        lists = [value for given, value in declared if given.kind != "sample" and isinstance(value, Table)]
        for given, value in declared:
            if not _is_of_kind(value, given, list(lists[0].outcomes) if lists else None):
                raise Unmet(given, "the values are not of this kind, on one alphabet")
            if given.kind == "distribution":
                self.distribution(value)


def _is_of_kind(value: Value, declared: Declaration, alphabet: Sequence[Label] | None) -> bool:
    if declared.kind == "real" or not isinstance(value, Table):
        return declared.kind == "real" and isinstance(value, Form)
    if declared.kind == "sample":
        return value.labels is None and all(_is_outcome(entry, alphabet) for entry in value.entries)
    rows = value.entries if declared.joint else (value,)
    return all(
        isinstance(table, Table) and set(table.outcomes) == set(alphabet or ()) for table in (value, *rows)
    ) and all(isinstance(entry, Form) for row in rows if isinstance(row, Table) for entry in row.entries)


def _is_outcome(entry: Value, alphabet: Sequence[Label] | None) -> bool:
    return isinstance(entry, Form) and (alphabet is None or outcome_of(entry) in alphabet)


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


def check_counterexample(problem: Problem, evidence: Evidence) -> bool:
    """The point is more givens. They must leave nothing open, agree with the others, and make the claim fail."""
    point = evidence["point"]
    require(all(isinstance(given, Binding | Law) for given in point), "a point holds only values and laws")
    closed = at_point(problem, point)
    dependence = Dependence(closed.givens)
    for given in problem.givens:
        for name in given.names if isinstance(given, Declaration) else ():
            is_variable = isinstance(given, Declaration) and given.kind == "variable"
            is_set = dependence.fixes_law([name]) if is_variable else dependence.fixes(Name(name))
            require(is_set, f"the point gives {name} no value")
    try:
        require(not check_evaluation(closed, evidence), "the claim holds at this point")
    except (InputError, Undefined) as error:
        raise Rejected(f"the point is not one that the givens allow: {error}") from error
    return False
