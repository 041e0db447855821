"""The working for closed terms: each measure by its definition, with the numbers put in, down to its value."""

from collections.abc import Iterable, Iterator
from fractions import Fraction

from infoproof.explaining.brevity import abridged, is_short
from infoproof.explaining.decimals import fixed_point, nearest
from infoproof.explaining.numerals import Numerals, TooLong, has_decimals, is_workable
from infoproof.explaining.worths import lone_number, worth_of
from infoproof.kernel.definitions import unfold
from infoproof.kernel.failures import Undecided, Undefined
from infoproof.kernel.forms import Form
from infoproof.kernel.points import Point, at_point
from infoproof.kernel.theorems import Evidence
from infoproof.terms import (
    Binding,
    Call,
    Chain,
    Given,
    Law,
    Line,
    Name,
    Phrase,
    Problem,
    Quantity,
    Term,
    Working,
    call,
    children,
    map_children,
    phrase,
    summands,
    walk,
)  # fmt: skip
from infoproof.terms.heads import CALCULUS, LOGARITHMS

_DEFINED_BY_ONE_SUM = ("entropy", "cross_entropy", "KL", "TV", "gini", "shannon_length", "surprisal", "Hb")
_PLACES = 4
_MOST_CHAINS = 40


def explain(problem: Problem, evidence: Evidence) -> Working:
    problem = at_point(problem, evidence.get("point", ()))
    point = Point(problem.givens, problem.unit).child(unit=problem.claim.unit)
    return work_out(problem.claim.sides, point)


def work_out(terms: Iterable[Term], point: Point, digits: int = 6) -> Working:
    """Terms that the point does not fix are passed over."""
    fixed = [term for term in terms if point.dependence.fixes(term)]
    worker = _Worker(
        point, has_decimals([*(term for term in fixed if not lone_number(term)), *_values(point.dependence.givens)])
    )
    for term in fixed:
        try:
            worker.work(term, digits)
        except Undefined as failure:
            worker.steps.append(phrase("verdict.undefined", term=abridged(failure.term or term), why=failure.why))
        except Undecided:
            continue
    return tuple(worker.steps)


def _values(givens: Iterable[Given]) -> Iterator[Term]:
    return (
        given.value if isinstance(given, Binding) else given.table
        for given in givens
        if isinstance(given, Binding | Law)
    )


class _Worker:
    def __init__(self, point: Point, decimals: bool) -> None:
        self.point, self.decimals = point, decimals
        self.steps: list[Phrase | Chain] = []
        self.done: set[Term] = set()

    def work(self, term: Term, digits: int = 6) -> None:
        """The parts of a term are worked before the term."""
        if term in self.done or lone_number(term) or len(self.steps) > _MOST_CHAINS:
            return
        self.done.add(term)
        worth = worth_of(term, self.point.value(term), self.point, digits)
        try:
            lines = list(self._written(term))
        except TooLong as long:
            relation, value = worth.forms[-1]
            lines = [*self._definition(term), Line(relation, value, phrase("steps.long_sum", count=f"{long.count:,}"))]
            self.steps.append(Chain(abridged(term), tuple(lines)))
            return
        last = lines[-1].term if lines else term
        for part in self._parts(last):
            self.work(part)
        lines += self._with_values(last)
        is_exact = all(line.relation == "=" for line in lines)
        lines += [Line(*form) for form in worth.forms] if is_exact else [Line("~=", worth.forms[-1][1])]
        shown = [term, *(line.term for line in lines)]
        kept = [
            Line(line.relation, abridged(line.term), line.reason)
            for k, line in enumerate(lines)
            if line.term != shown[k]
        ]
        if kept:
            self.steps.append(Chain(abridged(term), tuple(kept)))

    def _definition(self, term: Term) -> Iterator[Line]:
        named = isinstance(term, Call) and all(isinstance(arg, Name) for arg in term.args)
        if isinstance(term, Call) and named and term.head in _DEFINED_BY_ONE_SUM:
            yield Line("=", unfold(term), phrase("steps.definition"))

    def _written(self, term: Term) -> Iterator[Line]:
        yield from self._definition(term)
        if isinstance(term, Name) and (binding := self.point.bindings[term.name]).unit in (None, self.point.unit):
            yield Line("=", term := binding.value, phrase("steps.given"))
        while is_workable(term):
            numerals = Numerals(self.point, self.decimals)
            reason = _reason(term, written := numerals.written_out(term))
            yield Line("=", term := written, phrase("steps.zeros") if numerals.dropped_zero else reason)

    def _parts(self, term: Term) -> Iterator[Term]:
        """The measures in a term, and the names that stand for some."""
        if isinstance(term, Name):
            value = self.point.bindings[term.name].value
            yield from [term] if any(map(is_workable, walk(value))) else []
        elif is_workable(term):
            yield term
        elif not _is_opaque(term):
            for child in children(term):
                yield from self._parts(child)

    def _with_values(self, term: Term) -> list[Line]:
        """The term with a number for each of its measures, names and logarithms: exact, or to a few places."""
        rounded = []

        def valued(node: Term, sign: int = 1) -> Term:
            if isinstance(node, Call) and node.head == "neg" and _is_weighted_logarithms(node.args[0]):
                return valued(node.args[0], -1)
            if not (is_workable(node) or isinstance(node, Name) or _is_logarithm(node) or _is_opaque(node)):
                return map_children(node, lambda child: valued(child, sign))
            value = self.point.value(call("neg", node) if sign < 0 and _is_logarithm(node) else node)
            if not isinstance(value, Form) or value.rational is not None:
                return Numerals(self.point, self.decimals).numeral(value)
            rounded.append(node)
            near = nearest(value, _PLACES)
            return (
                fixed_point(near, _PLACES)
                if abs(near) >= Fraction(1, 100)
                else worth_of(node, value, self.point, 4).digits
            )

        if not children(term) or _is_logarithm(term) or _is_opaque(term) or not is_short(term, 2000):
            return []
        result = valued(term)
        if result == term or lone_number(result):
            return []
        return [Line("~=" if rounded else "=", result, phrase("steps.values"))]


def _reason(term: Term, written: Term) -> Phrase:
    if isinstance(term, Call):
        key = {"IG": "gain", "huffman_length": "huffman", "sum": "terms", "mean": "terms"}.get(term.head, "numbers")
        return phrase(f"steps.by_{key}")
    is_law = isinstance(written, Call) and written.head == "entropy"
    is_mutual = len(getattr(term, "groups", ())) > 1
    return phrase("steps.definition" if is_mutual else "steps.by_law" if is_law else "steps.by_cases")


def _is_opaque(term: Term) -> bool:
    """A limit's variable has no value, and inside a quantity the unit is another."""
    return isinstance(term, Quantity) or (
        isinstance(term, Call) and term.head in (*CALCULUS, "ceil", "floor", "index", "size")
    )


def _is_logarithm(term: Term) -> bool:
    return isinstance(term, Call) and term.head in LOGARITHMS


def _is_weighted_logarithms(term: Term) -> bool:
    """A sum of products with one logarithm each, into which a minus sign before it can go."""
    return all(
        isinstance(part, Call)
        and part.head == "*"
        and len(part.args) == 2
        and lone_number(part.args[0])
        and _is_logarithm(part.args[1])
        for part in summands(term)
    )
