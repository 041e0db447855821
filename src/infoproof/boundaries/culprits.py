"""The user's own numbers: the value, and the outcomes at which a sum meets a zero."""

from collections.abc import Iterator

from infoproof.boundaries.charts import Chart
from infoproof.boundaries.exact import read
from infoproof.boundaries.expansion import expand, summands
from infoproof.boundaries.findings import Culprit, Numbers
from infoproof.kernel.definitions import unfold
from infoproof.terms import Call, Number, Term, call, number, walk

_MOST_LISTED = 8
_SUMS = ("entropy", "cross_entropy", "KL", "shannon_length", "perplexity")


def own_numbers(chart: Chart) -> Numbers:
    values = tuple((side, read(chart.instance(side, chart.home), chart.unit)) for side in chart.varying_sides)
    measures = dict.fromkeys(node for side in chart.sides for node in walk(side) if isinstance(node, Call))
    found = [culprit for measure in measures for culprit in _culprits(chart, measure)]
    found.sort(key=lambda culprit: culprit.contribution.status == "finite")
    return Numbers(values, tuple(found[:_MOST_LISTED]), max(0, len(found) - _MOST_LISTED))


def _culprits(chart: Chart, measure: Call) -> Iterator[Culprit]:
    if measure.head not in (*_SUMS, "sum"):
        return
    definition = measure if measure.head == "sum" else unfold(measure)
    total = next(node for node in walk(definition) if isinstance(node, Call) and node.head == "sum")
    negated = isinstance(definition, Call) and definition.head == "neg"
    lists, at = summands(total, lambda base: expand(chart.instance(base, chart.home)))
    readings = {}
    for place, entries in enumerate(zip(*lists.values(), strict=False)):
        if any(_is_zero(entry, chart.unit) for entry in entries):
            if entries not in readings:
                summand = chart.instance(at(place), chart.home)
                readings[entries] = read(call("neg", summand) if negated else summand, chart.unit)
            outcome = chart.outcomes[place] if chart.outcomes else number(place)
            yield Culprit(measure, outcome, tuple(zip(lists, entries, strict=True)), readings[entries])


def _is_zero(entry: Term, unit: str) -> bool:
    return entry.value == 0 if isinstance(entry, Number) else read(entry, unit).decimal == "0"
