"""The whole study of one expression or claim."""

from collections.abc import Iterator, Sequence

from infoproof.boundaries.behaviours import Examiner
from infoproof.boundaries.benches import Place
from infoproof.boundaries.charting import chart_of
from infoproof.boundaries.comparisons import compare_libraries
from infoproof.boundaries.culprits import own_numbers
from infoproof.boundaries.exact import equation
from infoproof.boundaries.findings import Edge, Study
from infoproof.boundaries.floating import study_floating
from infoproof.boundaries.locating import Locator, Site
from infoproof.boundaries.standings import Court, rule_on
from infoproof.search.attempts import Deadline
from infoproof.terms import Expression, Phrase, Problem, phrase


def study(subject: Problem | Expression, timeout: float | None) -> Study:
    """The timeout is for proofs. What is not proved in time is stated at one point only, or as unknown."""
    deadline = Deadline(timeout)
    chart = chart_of(subject, deadline)
    ruling = rule_on(subject, deadline) if isinstance(subject, Problem) else None
    numbers = own_numbers(chart) if chart.concrete else None
    locator = Locator(chart)
    sites, cancellations = locator.sites(), locator.cancellations()
    court = Court(locator, deadline) if ruling else None
    examined = [(site, edge) for site in sites if (edge := _edge(locator, site, court, deadline))]
    # With many variables most corners are dull.
    kept = [(site, edge) for site, edge in examined if len(chart.variables) < 3 or not _is_dull(site, edge)]
    studied = [study_floating(chart, side, [site for site, _ in kept], cancellations) for side in chart.varying_sides]
    places: list[Place] = []
    for _, probed in filter(None, studied):
        places += [place for place in probed if place not in places]
    return Study(
        subject,
        tuple(_notes(locator, sites)),
        numbers,
        tuple(edge for _, edge in kept),
        ruling,
        tuple(floating for floating, _ in filter(None, studied)),
        compare_libraries(chart, places),
    )


def _notes(locator: Locator, sites: Sequence[Site]) -> Iterator[Phrase]:
    yield from locator.chart.notes
    yield from (note for name, note in locator.chart.legend.items() if any(name in site.targets for site in sites))
    if locator.assumed:
        yield phrase("edges.assumed", ranges=locator.assumed)
    yield from (phrase("edges.unlocated", guard=guard) for guard in locator.unlocated())


def _is_dull(site: Site, edge: Edge) -> bool:
    return site.is_corner and all(behaviour.agreement == "agree" for behaviour in edge.behaviours)


def _edge(locator: Locator, site: Site, court: Court | None, deadline: Deadline) -> Edge | None:
    examiner = Examiner(locator, site, deadline)
    if not examiner.is_reachable:
        return None
    behaviours = examiner.in_general()
    ranges = None if behaviours is None else examiner.ranges
    is_asked = site.point == locator.chart.home if locator.chart.concrete else site.is_finite
    return Edge(
        tuple(equation(name, target) for name, target in site.targets.items()),
        locator.chart.named(site.held) if ranges is None else ranges,
        site.is_finite and not locator.allows(site.point),
        behaviours or examiner.at_rest(),
        court.standing(site, ranges) if court and is_asked else None,
    )
