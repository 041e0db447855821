"""Which names move with the variable of a limit or a derivative."""

from collections.abc import Mapping
from typing import TYPE_CHECKING

from infoproof.kernel.failures import Undecided
from infoproof.terms import Call, InputError, Name, Term, bindings_behind, calls, free_names, substitute

if TYPE_CHECKING:
    from infoproof.kernel.evaluation import Scope


def with_dependents_inlined(scope: "Scope", term: Call) -> Call:
    """A calculus operator, with the names that depend on its variable written out."""
    body, variable, *rest = term.args
    if not isinstance(variable, Name):
        raise InputError(f"the second argument of {term.head} must be a name")
    inlined: dict[str, Term] = {}
    visible = [one for name, one in scope.bindings.items() if name != variable.name and name not in scope.bound]
    behind = bindings_behind([body], visible)
    used = {name for part in (body, *(binding.value for binding in behind)) for name in free_names(part)}
    if not used.isdisjoint(_tied_to(scope, variable.name)):
        raise Undecided("a name that a hypothesis ties to the variable may move with it, or stay put")
    for binding in behind:
        value = _written_out(binding.value, inlined)
        if variable.name in free_names(value):
            inlined[binding.name] = value
            if (binding.unit or scope.default_unit) != scope.unit or scope.bound.keys() & free_names(value):
                raise Undecided(f"{binding.name} cannot be written out here")
    return Call(term.head, (_written_out(body, inlined), variable, *rest))


def _tied_to(scope: "Scope", variable: str) -> set[str]:
    """The names that a hypothesis, and not a binding, sets equal to a function of the variable."""
    links = (link for claim in scope.hypotheses for link in claim.links() if link.relations[0] in ("=", "~="))
    pairs = (pair for link in links for pair in (link.sides, link.sides[::-1]))
    ties = [(name.name, value) for name, value in pairs if isinstance(name, Name) and name.name != variable]
    values = [*ties, *((name, binding.value) for name, binding in scope.bindings.items())] if ties else []
    moving = {variable}
    while more := {name for name, value in values if not moving.isdisjoint(free_names(value))} - moving:
        moving |= more
    # A name that is bound to such a function moves already, whatever else it equals.
    moving_ties = {name for name, value in ties if not moving.isdisjoint(free_names(value))}
    return {
        name
        for name in moving_ties
        if name not in scope.bindings or moving.isdisjoint(free_names(scope.bindings[name].value))
    }


def _written_out(term: Term, values: Mapping[str, Term]) -> Term:
    """The term with names replaced, unless that would hide from an inner limit or derivative what moves with it."""
    for inner in calls([term], ("limit", "diff")) if values else ():
        hidden = set(values)
        if inner.head == "limit":
            hidden.update(*(free_names(values[name]) for name in free_names(inner.args[0]) if name in values))
        if not hidden.isdisjoint(free_names(inner.args[1])):
            raise Undecided("a name that moves with two nested limits must be written out")
    return substitute(term, values)
