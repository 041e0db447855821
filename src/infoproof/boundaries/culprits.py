"""The user's own numbers: the value, and the outcomes at which a sum meets a zero."""

from collections.abc import Iterator
from functools import cache, partial

from infoproof.boundaries.charts import Chart
from infoproof.boundaries.exact import read
from infoproof.boundaries.expansion import summands
from infoproof.boundaries.findings import Culprit, Numbers
from infoproof.kernel.definitions import unfold
from infoproof.terms import Call, call, number, walk

_MOST_LISTED, _MOST_HARMLESS = 8, 2
_SUMS = ("entropy", "cross_entropy", "KL", "shannon_length", "perplexity", "sum")


def own_numbers(chart: Chart) -> Numbers:
    values = tuple((side, read(chart.instance(side, chart.home), chart.unit)) for side in chart.varying_sides)
    calls = dict.fromkeys(node for side in chart.sides for node in walk(side) if isinstance(node, Call))
    found = [culprit for measure in calls if measure.head in _SUMS for culprit in _culprits(chart, measure)]
    harmless = [culprit for culprit in found if culprit.contribution.status == "finite"]
    harmful = [culprit for culprit in found if culprit.contribution.status != "finite"]
    shown = (*harmful[:_MOST_LISTED], *harmless[:_MOST_HARMLESS])
    return Numbers(values, shown, len(found) - len(shown))


def _culprits(chart: Chart, measure: Call) -> Iterator[Culprit]:
    definition = measure if measure.head == "sum" else unfold(measure)
    total = next(node for node in walk(definition) if isinstance(node, Call) and node.head == "sum")
    negated = isinstance(definition, Call) and definition.head == "neg"
    evaluate = cache(partial(read, unit=chart.unit))
    lists, at = summands(total, lambda base: chart.list_at(base, chart.home))
    for place, entries in enumerate(zip(*lists.values(), strict=False)):
        if number(0) in entries:
            summand = chart.instance(at(place), chart.home)
            yield Culprit(
                measure,
                chart.outcomes[place] if chart.outcomes else number(place),
                tuple(zip(lists, map(evaluate, entries), strict=True)),
                evaluate(call("neg", summand) if negated else summand),
            )
