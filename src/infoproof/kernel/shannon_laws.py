"""What laws, channels and functions among the givens say about entropies, though they leave the joint law open."""

from collections.abc import Iterator, Sequence
from itertools import combinations

from infoproof.kernel.channels import varies_arguments
from infoproof.kernel.dependence import Dependence
from infoproof.kernel.failures import Rejected
from infoproof.kernel.forms import Form
from infoproof.kernel.reflection import to_term
from infoproof.kernel.shannon_linear import ONE, Linear, Reader, add
from infoproof.terms import (
    LISTS,
    Binding,
    Call,
    Claim,
    Information,
    Law,
    Name,
    Term,
    Vector,
    bindings_behind,
    call,
    calls,
    declared,
    free_names,
    number,
    walk,
)
from infoproof.terms.heads import ARITY, DISTRIBUTIONS, FUNCTIONS, OPERATORS

# Up to so many variables, every subset of a known law gives a fact.
MAX_KNOWN = 6
# These are finite wherever their arguments are, or undefined.
_FINITE = frozenset({*OPERATORS, *FUNCTIONS, "e", "pi"})


def vanishes(term: Term) -> Claim:
    return Claim((term, number(0)), ("=",))


def function_links(dependence: Dependence, function: Binding) -> Iterator[Claim]:
    """A function is fixed by its arguments. A summand that occurs once is fixed by the sum and the other arguments."""
    name, value, arguments = function.name, function.value, dependence.arguments[function.name]
    if varies_arguments(function, arguments):
        return
    yield vanishes(Information(((name,),), arguments))
    # An infinite summand, such as log(Y) at Y = 0, absorbs the others.
    if any(calls(_written(dependence, [value]), ARITY.keys() - _FINITE)):
        return
    summands = value.args if isinstance(value, Call) and value.head in ("+", "xor") else (value,)
    for argument in arguments:
        holding = [summand for summand in summands if argument in free_names(summand)]
        if holding in ([Name(argument)], [call("neg", Name(argument))]):
            yield vanishes(Information(((argument,),), (name, *(other for other in arguments if other != argument))))


def _written(dependence: Dependence, terms: Sequence[Term]) -> list[Term]:
    """The terms, and the values of the names in them."""
    return [*terms, *(binding.value for binding in bindings_behind(terms, dependence.givens))]


def _may_hold_lists(dependence: Dependence, terms: Sequence[Term]) -> bool:
    lists = declared(dependence.givens, *LISTS)
    return any(
        isinstance(part, Vector)
        or (isinstance(part, Call) and part.head in DISTRIBUTIONS)
        or (isinstance(part, Name) and part.name in lists)
        for term in _written(dependence, terms)
        for part in walk(term)
    )


def law_links(dependence: Dependence, law: Law) -> Iterator[Claim]:
    """A channel screens off the earlier variables. A written-out table bounds alphabets, and a channel's noise."""
    if law.parents and (earlier := dependence.earlier(law)):
        yield vanishes(Information((law.variables, tuple(sorted(earlier))), law.parents))
    if len(law.variables) > 1 or not isinstance(law.table, Vector):
        return
    output, entries = Information((law.variables,)), law.table.entries
    if not law.parents:
        if not _may_hold_lists(dependence, entries):
            yield Claim((output, call("log", len(entries))), ("<=",))
    elif len(law.parents) == 1 and all(isinstance(row, Vector) and not row.labels for row in entries):
        noise, rows = Information((law.variables,), law.parents), [call("entropy", row) for row in entries]
        yield Claim((noise, call("min", *rows)), (">=",))
        yield Claim((noise, call("max", *rows)), ("<=",))
        yield Claim((output, call("log", max(len(row.entries) for row in entries if isinstance(row, Vector)))), ("<=",))
        yield Claim((Information((law.parents,)), call("log", len(entries))), ("<=",))


def known_entropies(reader: Reader, place: int) -> Iterator[tuple[Claim, Linear]]:
    """The values of joint entropies that a given helps to fix. The claim is only for display."""
    if not (own := _defined(reader, place)):
        return
    earlier = (name for k in reversed(range(place)) for name in _defined(reader, k))
    names = tuple(dict.fromkeys((*own, *earlier)))[: max(MAX_KNOWN, len(own))]
    for size in range(1, len(names) + 1) if len(names) <= MAX_KNOWN else (1, len(names)):
        for subset in combinations(names, size):
            if subset[0] in own:
                term = Information((subset,))
                try:
                    value = reader.constant(term, reader.problem.unit)
                except Rejected:
                    continue
                yield Claim((term, to_term(Form.of(value))), ("=",)), add(reader.information(term), {ONE: value}, -1)


def _defined(reader: Reader, place: int) -> tuple[str, ...]:
    match reader.problem.givens[place]:
        case Law(variables):
            return variables
        case Binding(name) if name in reader.dependence.arguments:
            return (name,)
    return ()
