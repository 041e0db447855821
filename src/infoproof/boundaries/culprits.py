"""The user's own numbers: the value, and the outcomes at which a sum meets a zero."""

from collections import defaultdict
from collections.abc import Iterator

from infoproof.boundaries.charts import Chart
from infoproof.boundaries.exact import read_in
from infoproof.boundaries.findings import Culprit, Numbers
from infoproof.kernel.definitions import unfold
from infoproof.kernel.failures import Undecided, Undefined
from infoproof.kernel.forms import ZERO
from infoproof.kernel.indexing import indexed_by, outer_index
from infoproof.kernel.values import Table
from infoproof.terms import Call, Name, Term, bound_names, call, calls, children, free_names, number

_MOST_LISTED, _MOST_HARMLESS = 8, 2
_SUMS = ("entropy", "cross_entropy", "KL", "shannon_length", "perplexity", "sum")


def own_numbers(chart: Chart) -> Numbers:
    values = tuple((side, read_in(chart.scope(chart.home), side)) for side in chart.varying_sides)
    found: list[Culprit] = []
    count = 0
    for measure in dict.fromkeys(node for side in chart.sides for node in _outermost_sums(side)):
        try:
            summation = _Summation(chart, measure)
        except (Undefined, Undecided):
            continue
        for places in summation.places_by_zeros().values():
            found += map(summation.culprit, places[:_MOST_LISTED])
            count += len(places)
    harmless = [culprit for culprit in found if culprit.contribution.status == "finite"]
    harmful = [culprit for culprit in found if culprit.contribution.status != "finite"]
    shown = (*harmful[:_MOST_LISTED], *harmless[:_MOST_HARMLESS])
    return Numbers(values, shown, count - len(shown))


def _outermost_sums(term: Term) -> Iterator[Call]:
    if isinstance(term, Call) and term.head in _SUMS:
        yield term
    elif not bound_names(term):
        yield from (found for child in children(term) for found in _outermost_sums(child))


class _Summation:
    def __init__(self, chart: Chart, measure: Call) -> None:
        self._outcomes, self._measure, self._scope = chart.outcomes, measure, chart.scope(chart.home).child()
        definition = measure if measure.head == "sum" else unfold(measure)
        self._index, body = outer_index(next(calls([definition], ("sum",))))
        bases = dict.fromkeys(base for base, _ in indexed_by(body, self._index) if self._index not in free_names(base))
        tables = {base: self._scope.value(base) for base in bases}
        self._lists = {base: table for base, table in tables.items() if isinstance(table, Table)}
        negated = isinstance(definition, Call) and definition.head == "neg"
        self._summand = self._scope.hoisted(call("neg", body) if negated else body, self._index)

    def places_by_zeros(self) -> dict[tuple[bool, ...], list[int]]:
        """The outcomes at which some list has a zero, by which lists do."""
        places = defaultdict(list)
        for place, entries in enumerate(zip(*(table.entries for table in self._lists.values()), strict=False)):
            if ZERO in entries:
                places[tuple(entry == ZERO for entry in entries)].append(place)
        return places

    def culprit(self, place: int) -> Culprit:
        entries = (
            (base, read_in(self._scope.child({"entry": table.entries[place]}), Name("entry")))
            for base, table in self._lists.items()
        )
        outcome = self._outcomes[place] if self._outcomes else number(place)
        contribution = read_in(self._scope.child({self._index: place}), self._summand)
        return Culprit(self._measure, outcome, tuple(entries), contribution)
