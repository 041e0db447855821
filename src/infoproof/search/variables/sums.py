"""Writes a question as a sum of given terms and its facts, and the sum as steps that the kernel reads."""

from collections import defaultdict
from collections.abc import Iterable, Iterator
from fractions import Fraction
from typing import Any, NamedTuple

from infoproof.kernel.reflection import to_term
from infoproof.kernel.shannon import weight_of
from infoproof.kernel.shannon_facts import Source
from infoproof.kernel.shannon_linear import ONE, Exact, Linear, Reader, add, plain, sign
from infoproof.search.attempts import Deadline
from infoproof.search.linear.multipliers import Weights, find_multipliers
from infoproof.search.linear.numbers import is_delicate, quotient
from infoproof.search.linear.simplex import exact_multipliers
from infoproof.search.variables.questions import Question, Triple, Zero, expand, recognise, sets_of, triple, union
from infoproof.terms import Information

# The cost of a step is 1. The sharpest bound is worth many steps.
MARGIN = -1e4
# The name of a row that is neither a set nor a real.
_MARGINS = -1

Step = dict[str, Any]


class Sum(NamedTuple):
    """Weights of terms and of facts. A term with a negative weight is part of a given independence."""

    terms: dict[Triple, Exact]
    facts: dict[Source, Exact]


def find_sum(
    question: Question, candidates: Iterable[Triple], deadline: Deadline, *, insist: bool = True
) -> Sum | None:
    """Sets with the same closure share a row, so the sum is right up to terms `H(A | B)` with A a function of B.

    To `insist` is to try again in exact numbers where floats fail and may be wrong.
    """
    uses: list[tuple[Any, int]] = []
    columns: list[Linear] = []
    for term in dict.fromkeys(candidates):
        if column := question.closed(expand(term)):
            uses.append((term, 1))
            columns.append(column)
            if question.separations and question.separation(term):
                uses.append((term, -1))
                columns.append({key: -value for key, value in column.items()})
    basic, strict = len(columns), set()
    for source, fact in question.facts.items():
        column = question.closed(fact.excess)
        for direction in (1, -1) if fact.relation == "=" else (1,):
            if question.strict and fact.relation == ">":
                strict.add(len(columns))
            uses.append((source, direction))
            columns.append(add({}, column, direction))
    weights = _weights(question, [*columns, {ONE: 1}], basic, {*strict, len(columns)}, deadline, insist)
    if weights is None:
        return None
    found: tuple[Any, Any] = {}, {}
    for j, weight in weights.items():
        if j < len(columns):
            add(found[j >= basic], {uses[j][0]: uses[j][1]}, weight)
    return Sum(*found)


def _weights(
    question: Question, columns: list[Linear], basic: int, margins: set[int], deadline: Deadline, insist: bool
) -> Weights | None:
    """A strict question needs some weight on the `margins`: the strict facts, and the constant that is to spare."""
    target = question.closed(question.excess)
    if not target and not question.strict:
        return {}
    costs = [MARGIN if j in margins else 1.0 for j in range(len(columns))]
    weights = find_multipliers(columns, costs, target, basic, deadline)
    if weights is not None and not (question.strict and margins.isdisjoint(weights)):
        return weights
    if not insist or not any(map(is_delicate, [target, *columns[basic:]])):
        return None
    if not question.strict:
        return exact_multipliers(columns, target, deadline)
    # Any positive multiple of the target will do, so the margins may as well add up to 1.
    marked = [column | {_MARGINS: 1} if j in margins else column for j, column in enumerate(columns)]
    weights = exact_multipliers([*marked, add({}, target, -1)], {_MARGINS: 1}, deadline) or {}
    scale = weights.pop(len(columns), None)
    return None if scale is None else {j: quotient(weight, scale) for j, weight in weights.items()}


def steps_of(question: Question, found: Sum, reader: Reader) -> list[Step]:
    """Plain steps, in which chain rules have merged the terms and every shortcut has its own proof."""
    terms, rest = dict(found.terms), dict(question.excess)
    for term, weight in terms.items():
        add(rest, expand(term), -weight)
    for source, weight in found.facts.items():
        add(rest, question.facts[source].excess, -weight)
    last = [_fact_step(source, weight) for source, weight in found.facts.items()]
    for term, weight in _shifts(question, rest):
        if sign(weight) > 0:
            terms[term] = plain(terms.get(term, 0) + weight)
        else:
            last.append(_term_step(reader, term, weight) | {"zero": _determined(question, term, reader)})
    steps = []
    for term, weight in _merged(question, terms).items():
        zero = question.separation(term) if sign(weight) < 0 else None
        steps.append(_term_step(reader, term, weight) | ({"zero": _part_of(reader, zero, term)} if zero else {}))
    return steps + last


def mirrored(question: Question, steps: list[Step], reader: Reader) -> tuple[list[Step], list[Step]] | None:
    """Steps for the opposite of the question as equalities, and their opposites, if the givens make each one 0."""
    rest, same, opposite = dict(question.excess), [], []
    for step in steps:
        if "fact" in step:
            _, part, relation = question.facts[tuple(step["fact"])]
            if relation != "=":
                return None
        else:
            part = reader.information(step["term"])
            if (zero := step.get("zero") or _vanishing(question, part, reader)) is None:
                return None
            step = step | {"zero": zero}
        add(rest, part, weight := weight_of(reader, step))
        same.append(step)
        opposite.append(step | {"weight": _written(-weight)})
    return None if rest else (same, opposite)


def _vanishing(question: Question, linear: Linear, reader: Reader) -> list[Step] | None:
    if (found := recognise(linear)) is None:
        return None
    term = found[0]
    if term[0] == term[1]:
        return None if term[0] & ~question.closure(term[2]) else _determined(question, term, reader)
    return _part_of(reader, zero, term) if (zero := question.separation(term)) else None


def _merged(question: Question, terms: dict[Triple, Exact]) -> dict[Triple, Exact]:
    """Apply `I(P; Q | C) + I(P; R | Q) = I(P; Q, R | C)` to terms of equal weight until it applies no more."""
    terms = dict(terms)
    # Terms by one side and their condition.
    index: defaultdict[tuple[int, int], list[Triple]] = defaultdict(list)
    count = None
    while count != len(terms):
        count = len(terms)
        index.clear()
        for term in terms:
            for side in {*term[:2]}:
                index[side, term[2]].append(term)
        conditional = {term[2]: term for term in terms if term[0] == term[1]}
        for term in list(terms):
            for later, whole in _continuations(term, index, conditional):
                if term not in terms or terms.get(later) != terms[term] or whole in terms:
                    continue
                if sign(terms[term]) > 0 or question.separation(whole):
                    terms[whole] = terms.pop(term)
                    index[whole[0], whole[2]].append(whole)
                    index[whole[1], whole[2]].append(whole)
                    del terms[later]
    return terms


def _continuations(
    term: Triple, index: dict[tuple[int, int], list[Triple]], conditional: dict[int, Triple]
) -> list[tuple[Triple, Triple]]:
    """Each term that a chain rule adds to this one, with the sum."""
    first, second, given = term
    found = [
        (later, triple(kept, later[0] ^ later[1] ^ (first | second), given))
        for kept, grown in ((first, second), (second, first))
        for later in index.get((first | second, grown), ())
    ]
    if first == second and (later := conditional.get(first)):
        found.append((later, triple(later[0], later[0], given)))
    return found


def _part_of(reader: Reader, zero: Zero, term: Triple) -> list[Step]:
    """Steps which show that a term is at most the vanishing one that it is a part of."""
    (left, right, known), (first, second, given) = zero.term, term
    if first & ~(left | given) or second & ~(right | given):
        first, second = second, first
    between = known | right & given
    others = (left, between, known), (given, right, between), (left, right, first), (first, right, second)
    return [_zero_step(zero), *_remainders(reader, others)]


def _shifts(question: Question, rest: Linear) -> Iterator[tuple[Triple, Exact]]:
    """Terms `H(A | B) = 0` that add up to what is left, in which sets of one closure have weights of sum 0."""
    classes = defaultdict(list)
    for mask in sets_of(rest):
        classes[question.closure(mask)].append(mask)
    for closure, masks in classes.items():
        if closure == question.closure(0):
            yield from ((triple(mask, mask, 0), rest[mask]) for mask in masks)
        else:
            top = union(masks)
            yield from ((triple(top, top, mask), -rest[mask]) for mask in masks if mask != top)


def _determined(question: Question, term: Triple, reader: Reader) -> list[Step]:
    """Steps which show `H(A | B) <= 0` from the functional dependences that lead from B to A."""
    top, _, reached = term
    wanted, needed = top & ~reached, []
    for zero, _ in reversed(chain := list(question.derivation(reached))):
        before = chain[-2][1] if len(chain) > 1 else reached
        if chain.pop()[1] & ~before & wanted:
            needed.append(zero)
            wanted |= zero.term[2]
    steps = []
    for zero in reversed(needed):
        determined, _, given = zero.term
        steps += [_zero_step(zero), *_remainders(reader, [(determined, reached, given)])]
        reached |= determined
    return steps + _remainders(reader, [(reached, reached, top)])


def _remainders(reader: Reader, terms: Iterable[Triple]) -> list[Step]:
    return [_term_step(reader, term, 1) for raw in terms if expand(term := triple(*raw))]


def _zero_step(zero: Zero) -> Step:
    return _fact_step(zero.source, quotient(-1, zero.factor))


def _fact_step(source: Source, weight: Exact) -> Step:
    return {"weight": _written(weight), "fact": list(source)}


def _term_step(reader: Reader, term: Triple, weight: Exact) -> Step:
    return {"weight": _written(weight), "term": information(reader, term)}


def information(reader: Reader, term: Triple) -> Information:
    first, second, given = term
    sides = sorted({first & ~given, second & ~given}, key=lambda side: (side & -side, side))
    return Information(tuple(map(reader.names, sides)), reader.names(given))


def _written(weight: Exact) -> object:
    return weight if isinstance(weight, int | Fraction) else to_term(weight)
