"""The givens that define random variables, each read as the law of its outputs for every outcome of its inputs."""

from collections.abc import Callable, Iterator, Sequence
from functools import cache
from itertools import product
from math import prod
from typing import NamedTuple, TypeAlias

from infoproof.kernel.evaluation import Scope
from infoproof.kernel.failures import Undecided
from infoproof.kernel.forms import ONE, Form
from infoproof.kernel.lists import OutOfDomain, outcome_of
from infoproof.kernel.values import Label, Table, Value
from infoproof.terms import Binding, InputError, Law, Name, Term, Vector, calls, free_names

Outcome: TypeAlias = tuple[Label, ...]
# The outcomes that can occur, each with its positive probability.
Masses: TypeAlias = dict[Outcome, Form]


class Channel(NamedTuple):
    """A plain law has no parents, and a function has one outcome in each row."""

    variables: tuple[str, ...]
    parents: tuple[str, ...]
    row: Callable[[Outcome], Masses]


def varies_arguments(binding: Binding, arguments: tuple[str, ...]) -> bool:
    """Whether a limit or a derivative is taken of an argument. That needs its formula, and an outcome has none."""
    bodies = (part.args[0] for part in calls([binding.value], ("limit", "diff")))
    return any(name in arguments for body in bodies for name in free_names(body))


def of_function(binding: Binding, arguments: tuple[str, ...], scope: Scope) -> Channel:
    if varies_arguments(binding, arguments):
        raise Undecided("a limit or a derivative is taken of a random variable")

    def row(outcome: Outcome) -> Masses:
        inside = scope.child(dict(zip(arguments, outcome, strict=True)), binding.unit)
        return {(_result(binding.value, inside),): ONE}

    return Channel((binding.name,), arguments, cache(row))


def _result(term: Term, scope: Scope) -> Label:
    """Labels that are not numbers can be passed on and paired, but not computed with."""
    if isinstance(term, Vector):
        return tuple(_result(entry, scope) for entry in term.entries)
    if isinstance(term, Name) and isinstance(label := scope.bound.get(term.name), str | tuple):
        return label  # type: ignore[return-value]  # Only outcomes are bound here.
    return outcome_of(scope.value(term))


def of_law(law: Law, alphabets: Sequence[Sequence[Label]], scope: Scope) -> tuple[Channel, list[Outcome]]:
    """The channel of a law whose parents have these alphabets, and every outcome that it lists."""
    names = (*law.variables, *law.parents)
    if len(set(names)) < len(names):
        raise InputError(f"a random variable stands twice in the law of {', '.join(law.variables)}")
    rows, listed = {}, []
    for inputs, table in _rows(scope.value(law.table), alphabets, law):
        try:
            scope.distribution(table)
        except OutOfDomain as error:
            place = f"{', '.join(law.variables)}{' has a row for each input, and in a row' * bool(inputs)}"
            raise OutOfDomain(f"{'the channel to' if inputs else 'in the law of'} {place}, {error}") from error
        cells = list(_cells(table, len(law.variables), law))
        rows[inputs] = {outcome: mass for outcome, mass in cells if scope.sign(mass)}
        listed += [outcome for outcome, _ in cells]

    def row(inputs: Outcome) -> Masses:
        if inputs not in rows:
            raise _misfit(law, "has no row for an outcome of its input")
        return rows[inputs]

    return Channel(law.variables, law.parents, row), listed


def _rows(table: Value, alphabets: Sequence[Sequence[Label]], law: Law) -> Iterator[tuple[Outcome, Value]]:
    """Rows go by their labels or else in the order of the inputs' outcomes, in one list or nested input by input."""
    if not alphabets:
        yield (), table
        return
    if not isinstance(table, Table):
        raise _misfit(law, "needs a row of probabilities for each outcome of its input")
    count = len(table.entries)
    keys: Sequence[Outcome]
    if table.labels is not None:
        keys = [_spread(label, len(alphabets)) for label in table.labels]
    elif count == prod(map(len, alphabets)):
        keys = list(product(*alphabets))
    elif count == len(alphabets[0]):
        keys = [(label,) for label in alphabets[0]]
    elif not isinstance(alphabets[0], range) and set(alphabets[0]) <= set(range(count)):
        keys = [(label,) for label in range(count)]  # A law by outcome need not list those that cannot occur.
    else:
        raise _misfit(law, f"has {count} rows, but its input has {prod(map(len, alphabets))} outcomes")
    for key, entry in zip(keys, table.entries, strict=True):
        if len(key) > len(alphabets):
            raise _misfit(law, "has a row whose label does not fit its inputs")
        yield from ((key + rest, row) for rest, row in _rows(entry, alphabets[len(key) :], law))


def _cells(table: Value, count: int, law: Law) -> Iterator[tuple[Outcome, Form]]:
    if isinstance(table, Form) and count == 0:
        yield (), table
        return
    if not isinstance(table, Table) or count <= 0:
        raise _misfit(law, "needs one level of brackets, or one part in each label, for each variable")
    keys = [_spread(label, count) for label in table.outcomes]
    if len(set(map(len, keys))) > 1:
        raise _misfit(law, "has labels of different lengths")
    for key, entry in zip(keys, table.entries, strict=True):
        yield from ((key + rest, mass) for rest, mass in _cells(entry, count - len(key), law))


def _spread(label: Label, count: int) -> Outcome:
    return label if isinstance(label, tuple) and count > 1 else (label,)


def _misfit(law: Law, fault: str) -> InputError:
    return InputError(f"the law of {', '.join(law.variables)} {fault}")


def alphabet_of(labels: Sequence[Label]) -> Sequence[Label]:
    """Numbers in rising order, and other labels as they were written."""
    distinct = list(dict.fromkeys(labels))
    return distinct if any(isinstance(label, str | tuple) for label in distinct) else sorted(distinct)
