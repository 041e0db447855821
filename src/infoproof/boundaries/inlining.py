"""Parts that have no formula of their own, such as derivatives and random variables, written out as one."""

from collections.abc import Mapping, Sequence
from decimal import Decimal
from itertools import combinations

from infoproof.boundaries.charts import fresh_name
from infoproof.boundaries.exact import RESTS, Point, Sampled, literal
from infoproof.explaining.brevity import is_short
from infoproof.kernel.dependence import Dependence
from infoproof.kernel.failures import Undecided, Undefined
from infoproof.kernel.forms import Form
from infoproof.kernel.laws import Network, marginal
from infoproof.kernel.lists import OutOfDomain
from infoproof.kernel.reflection import signed_sum
from infoproof.kernel.values import Table
from infoproof.terms import (
    Binding,
    Call,
    Declaration,
    Given,
    Information,
    InputError,
    Law,
    Name,
    Phrase,
    Term,
    Vector,
    call,
    declared,
    free_names,
    map_children,
    minus,
    number,
    phrase,
    walk,
)


def smallest_law(sides: Sequence[Term], givens: Sequence[Given]) -> tuple[list[Law], list[Declaration]]:
    """For one or two random variables of which nothing is given, any law on bits, and the names of its entries."""
    nodes = [node for side in sides for node in walk(side)]
    names = tuple(dict.fromkeys(name for node in nodes if isinstance(node, Information) for name in node.variables))
    if len(names) not in (1, 2) or not all(isinstance(given, Declaration) for given in givens):
        return [], []
    taken = {*names, *(node.name for node in nodes if isinstance(node, Name))}
    a, b, c = (Name(fresh_name(letter, taken)) for letter in "abc")
    last = signed_sum([(False, number(1)), (True, a), (True, b), (True, c)])
    table = Vector((Vector((a, b)), Vector((c, last)))) if names[1:] else Vector((a, minus(1, a)))
    return [Law(names, table)], [Declaration("real", free_names(table), implied=True)]


def written_out(
    sides: Sequence[Term], numbers: Mapping[str, Form | Table], givens: Sequence[Given], unit: str
) -> tuple[tuple[Term, ...], list[Phrase]]:
    """The sides, with a note for each part that was replaced."""
    dependence = Dependence(givens)
    bindings = [given for given in givens if isinstance(given, Binding) and given.name not in dependence.random]
    reals = declared(givens, "real")
    notes: list[Phrase] = []

    def formula(node: Term, shift: Decimal) -> Term:
        sample: Point = {name: literal(rest + shift) for name, rest in zip(reals, RESTS, strict=False)}
        # A number that the user gave stays a name, so that it can still be moved.
        given = {name: literal(value.rational or 0) for name, value in numbers.items() if isinstance(value, Form)}
        scope = Sampled({**sample, **given}, unit, [binding for binding in bindings if binding.name not in given])
        if not isinstance(node, Information):
            return scope.reflect(scope.value(node))
        if not Dependence([*(Binding(name, value) for name, value in sample.items()), *givens]).fixes(node):
            raise InputError('edges needs the joint law of the variables, such as "X, Y ~ [[t, 0], [1/2 - t, 1/2]]"')
        return _entropies(node, dependence, scope)

    def visit(node: Term) -> Term:
        if not _needs_formula(node):
            return map_children(node, visit)
        for shift in map(Decimal, (0, 2, -2)):
            try:
                found = formula(node, shift)
            except (Undefined, Undecided, OutOfDomain):
                continue
            if is_short(found):
                notes.append(phrase("edges.written_out", part=node, formula=found))
            return found
        raise InputError("edges cannot write this out as a formula; give its distributions and other lists values")

    return tuple(map(visit, sides)), list(dict.fromkeys(notes))


def _needs_formula(node: Term) -> bool:
    if isinstance(node, Call):
        return node.head == "diff" or (node.head in ("binomial", "limit") and bool(free_names(node)))
    return isinstance(node, Information)


def _entropies(node: Information, dependence: Dependence, scope: Sampled) -> Term:
    """The measure as a sum of entropies of marginal laws."""
    network = Network(dependence, scope)
    network.build()
    masses = network.conditional(node)
    parts: list[tuple[bool, Term]] = []
    for size in (*range(1, len(node.groups) + 1), 0):
        for groups in combinations(node.groups, size):
            if names := tuple(sorted(set(node.given).union(*groups))):
                law = Vector(tuple(map(scope.reflect, marginal(masses, node.variables, names).values())))
                parts.append((size % 2 == 0, call("entropy", law)))
    return signed_sum(parts)
