"""Optima. Each is an inequality with its cases of equality, so this rule only poses problems to the others.

The range of the variable is where the givens hold and the function is defined. An `argmin` or `argmax` at two points is
undefined, and so is any optimum that is approached but not attained.
"""

from collections.abc import Iterable
from dataclasses import replace
from functools import partial

from infoproof.kernel.analysis import check_claim, fixed_size
from infoproof.kernel.cases import Case
from infoproof.kernel.contexts import Context
from infoproof.kernel.dependence import Dependence
from infoproof.kernel.failures import require
from infoproof.kernel.indexing import has_own_scope
from infoproof.kernel.points import check_alphabet
from infoproof.kernel.premises import opening
from infoproof.kernel.theorems import Evidence, verdict
from infoproof.kernel.values import Value
from infoproof.terms import (
    LISTS,
    Binding,
    Call,
    Claim,
    Declaration,
    Given,
    Information,
    Law,
    Name,
    Problem,
    Term,
    call,
    calls,
    children,
    declared,
    free_names,
    map_children,
    terms_of,
)
from infoproof.terms.heads import CALCULUS, OPTIMA

NO_VALUE = call("ln", -1)


class Optimum:
    """An `argmin`, `argmax`, `minimum` or `maximum` in a problem, and the problems that settle it."""

    def __init__(self, problem: Problem, term: Term) -> None:
        if not (isinstance(term, Call) and term.head in OPTIMA and isinstance(variable := term.args[1], Name)):
            raise TypeError("an optimum over a name is expected")
        self.problem, self.term, self.function, self.variable = problem, term, term.args[0], variable
        self.is_least, self.is_place = "min" in term.head, term.head.startswith("arg")
        real = Declaration("real", (variable.name,))
        declaration = declared(problem.givens).get(variable.name, real)
        dependence = Dependence(problem.givens)
        require(variable.name not in dependence.bindings, "the variable has a value")
        require(
            declaration.kind in ("real", "distribution") and not declaration.joint, "the variable is of another kind"
        )
        self.is_list, self.random = declaration.kind == "distribution", dependence.random
        self.moving = self._dependents(variable.name)
        givens = (real, *problem.givens) if declaration is real else problem.givens
        self.range = tuple(given for given in givens if isinstance(given, Claim) and self.moves(*given.sides))
        self.others = tuple(given for given in givens if given not in self.range)

    def _dependents(self, name: str) -> set[str]:
        """The names whose values move with this one. If one law does, so do all random variables."""
        moving, size = {name}, 0
        while size < (size := len(moving)):
            for given in self.problem.givens:
                if isinstance(given, Binding | Law) and self._mentions(terms_of(given), moving):
                    moving |= (
                        {given.name} if isinstance(given, Binding) and given.name not in self.random else self.random
                    )
        return moving

    def _mentions(self, terms: Iterable[Term], names: set[str]) -> bool:
        """Bound names count too, as the range of an inner optimum may depend on them. The alphabet never moves."""
        return any(
            self._mentions(children(term), names) if children(term) else not names.isdisjoint(free_names(term))
            for term in terms
            if term != call("size", self.variable)
        )

    def moves(self, *terms: Term) -> bool:
        return self._mentions(terms, self.moving)

    def posed(self, left: Term, relation: str, right: Term, *more: Given) -> Problem:
        return Problem(
            Claim((left, right), (relation,), self.problem.claim.unit), (*self.others, *more), self.problem.unit
        )

    def _allowed(self, givens: tuple[Given, ...]) -> list[Problem]:
        """Under these givens, the range's conditions hold and all that moves with the variable is defined."""
        # `H(X) = H(X)` would follow from the basic inequalities, with no look at whether the law of X is one.
        defined = [
            Claim((Information(((name,),)), Call("inf")), ("<",))
            if name in self.random
            else Claim((Name(name), Name(name)), ("=",))
            for name in sorted(self.moving - {self.variable.name})
        ]
        return [Problem(claim, givens, self.problem.unit) for claim in (*self.range, *defined)]

    def attained(self, point: Term, value: Term) -> list[Problem]:
        """The point is in the range, and the function has the value there."""
        if self.is_list:
            # The function takes part because a list that is written out in it fixes the alphabet.
            size = call("+", call("size", point), call("*", 0, self.function, call("entropy", point)))
            exists = self.posed(size, "=", call("size", self.variable))
            pinned = (*self.others, Claim((self.variable, point), ("=",), self.problem.claim.unit))
        else:
            exists, pinned = self.posed(call("abs", point), "<", Call("inf")), self.pinned(point)
        return [exists, replace(self.posed(self.function, "=", value), givens=pinned), *self._allowed(pinned)]

    def pinned(self, point: Term) -> tuple[Given, ...]:
        """The givens with the variable at a point, bound just before the first given that uses it."""
        place = next((k for k, given in enumerate(self.others) if self.moves(*terms_of(given))), len(self.others))
        later = {given.name for given in self.others[place:] if isinstance(given, Binding)}
        require(not self._mentions([point], later), "the point uses a later name")
        # A derivative or a limit would write the binding out, and so move the point with its own variable.
        terms = [self.function, *(term for given in self.problem.givens for term in terms_of(given))]
        varied = {name for part in calls(terms, CALCULUS) for name in free_names(part.args[1])}
        require(
            not any(self._mentions([point], self._dependents(name)) for name in varied),
            "the point moves with another variable",
        )
        return (*self.others[:place], Binding(self.variable.name, point, self.problem.claim.unit), *self.others[place:])

    def bounded(self, value: Term, strictly: bool, *more: Given) -> Problem:
        """Throughout the range, the function is on the right side of the value."""
        return self.posed(
            self.function, ("<", ">")[self.is_least] + ("" if strictly else "="), value, *self.range, *more
        )

    def apart(self, point: Term) -> Claim:
        return Claim((self.variable, point), ("!=",), self.problem.claim.unit)

    def approached(self, end: Term, near: Term, side: int, value: Term) -> list[Problem]:
        """The range holds all points between `end` and `near`, and the function tends to the value at the end."""
        relation = "<" if side > 0 else ">"
        stretch = Claim((end, self.variable, near), (relation, relation), self.problem.claim.unit)
        limit = call("limit", self.function, self.variable, end, side)
        return [
            self.posed(end, relation, near),
            self.posed(limit, "=", value),
            *self._allowed((*self.others, stretch)),
        ]

    def replaced(self, value: Term) -> Problem:
        """The problem with the optimum's value written in, except where a binder or another unit governs it."""

        def change(term: Term) -> Term:
            if term == self.term:
                return value
            return term if has_own_scope(term) else map_children(term, change)

        return replace(self.problem, claim=self.problem.claim.map_sides(change))


def obligations(optimum: Optimum, evidence: Evidence) -> tuple[Problem, list[Problem], Term]:
    """The bound to prove wherever the function is defined, the other problems, and what the optimum then is."""
    value, points = evidence["value"], evidence["points"]
    require(not optimum.moves(value, *points), "a point or a value depends on the variable")
    match evidence["kind"], points:
        case "unique", [point] if optimum.is_place:
            bound = optimum.bounded(value, True, optimum.apart(point))
            return bound, optimum.attained(point, value), point
        case "attained", [point] if not optimum.is_place:
            return optimum.bounded(value, False), optimum.attained(point, value), value
        case "tied", [one, other] if optimum.is_place:
            both = [*optimum.attained(one, value), *optimum.attained(other, value), optimum.posed(one, "!=", other)]
            return optimum.bounded(value, False), both, NO_VALUE
        case "unattained", [end, near] if evidence["side"] in (-1, 1) and not optimum.is_list:
            return optimum.bounded(value, True), optimum.approached(end, near, evidence["side"], value), NO_VALUE
    raise TypeError("there is no such kind of optimum")


def _check_range(optimum: Optimum) -> None:
    """Nothing narrows the range but what the obligations ask about."""
    givens = optimum.problem.givens
    moving_laws = any(isinstance(given, Law) and optimum.moves(given.table) for given in givens)
    structure = [given for given in givens if not isinstance(given, Claim | Binding | Law | Declaration)]
    require(not (moving_laws and structure), "a chain or an independence may restrict the range")
    defined = [name for given in givens if isinstance(given, Law) for name in given.variables]
    defined += [given.name for given in givens if isinstance(given, Binding)]
    defined += declared(givens, "real", *LISTS)
    require(all(defined.count(name) < 2 for name in optimum.moving), "a second law or a kind may restrict the range")


def _check_any_size(optimum: Optimum, terms: Iterable[Term]) -> None:
    """A point or a value that met a written-out list would fix the alphabet's size, which only the problem may do."""
    if not declared(optimum.problem.givens, *LISTS):
        return
    problem = optimum.bounded(optimum.function, False)
    root, _ = opening(problem)
    if fixed_size(root, problem) is None:
        for term in terms:
            list(root.leaves(root.case, partial(_value_in, root, term), everything=True))


def _value_in(root: Context, term: Term, case: Case) -> Value:
    return root.at(case).value(term)


def check_settlement(optimum: Optimum, evidence: Evidence) -> Term:
    """What the optimum is, at every point that the givens allow."""
    _check_range(optimum)
    bound, others, result = obligations(optimum, evidence)
    _check_any_size(optimum, [evidence["value"], *evidence["points"]])
    # A number equals a list of copies of itself, but only a number has a first power.
    numbers = bound.claim.map_sides(lambda side: call("^", side, 1))
    check_claim(replace(bound, claim=numbers), evidence["bound"], where_defined=True)
    require(len(others) == len(evidence["checks"]), "the evidence is of another number of checks")
    require(all(map(verdict, others, evidence["checks"])), "a check of the optimum fails")
    return result


def check_optimum(problem: Problem, evidence: Evidence) -> bool:
    optimum = Optimum(problem, evidence["term"])
    if not (holds := verdict(optimum.replaced(check_settlement(optimum, evidence)), evidence["then"])):
        check_alphabet(problem, evidence)
    return holds
