"""What floating point does to one side at and near the edges, and how its stable forms fare at the same inputs."""

import math
from collections.abc import Iterator, Sequence
from functools import partial

from infoproof.boundaries.benches import Bench, Place, measured
from infoproof.boundaries.charts import Chart, fresh_name
from infoproof.boundaries.exact import Point, floats
from infoproof.boundaries.findings import Floating, Probe, Remedy
from infoproof.boundaries.locating import Site
from infoproof.boundaries.programs import NotNumeric, program_of, typed
from infoproof.boundaries.running import Inputs, Program, listing, run, statements
from infoproof.boundaries.scanning import Walk
from infoproof.boundaries.stable import from_logit, predictions, remedies, stabilise
from infoproof.kernel.forms import ZERO
from infoproof.kernel.values import Table, leaves
from infoproof.terms import Name, Term, call, minus, substitute


def study_floating(
    chart: Chart, side: Term, sites: Sequence[Site], cancellations: Sequence[Site]
) -> tuple[Floating, list[Place]] | None:
    """Also gives the places that were probed. None if the side is not a floating-point computation."""
    try:
        bench = Bench(chart, side, typed(program_of(side, chart.unit)))
    except NotNumeric:
        return None
    places = (
        [Place((), chart.home, on_edge=any(site.point == chart.home for site in sites) or not sites)]
        if chart.concrete
        else []
    )
    walks = []
    for site in sites:
        if site.is_finite and site.point != chart.home:
            places.append(Place(chart.named({**site.targets, **site.held}), site.point, on_edge=True))
        own = [] if site.is_corner else [Walk(bench, approach, site.held) for approach in site.approaches]
        own = [walk for walk in own if walk.is_telling]
        places += _telling_places(own)
        walks += own
    near_zero = [walk for site in cancellations if (walk := Walk(bench, site.approaches[0], site.held)).changes_sign]
    places += _telling_places(near_zero[:1])
    probes = tuple(bench.probe(place) for place in places)
    scans = tuple(walk.scan() for walk in (*walks, *near_zero[:1]))
    return Floating(side, "\n".join(statements(bench.program)), probes, scans, tuple(_remedies(bench, places))), places


def _telling_places(walks: Sequence[Walk]) -> list[Place]:
    return [walk.place(distance) for walk in walks if (distance := walk.telling_distance())]


def _remedies(bench: Bench, places: Sequence[Place]) -> Iterator[Remedy]:
    if (program := stabilise(bench.program, bench.chart.distributions)) is not None:
        probes = (_probe(bench, program, place, bench.inputs(place.point)) for place in places)
        yield Remedy("stable", listing(program, "stable"), remedies(program), (), tuple(probes))
    chart = bench.chart
    logits = {
        name: fresh_name(f"logit_{name}", chart.names) for name in predictions(bench.program, chart.distributions)
    }
    models = {name: from_logit(logit, is_list=name in chart.distributions) for name, logit in logits.items()}
    if logits and (program := stabilise(substitute(bench.program, models), ())) is not None:
        inputs = [(place, _with_logits(bench, place.point, logits)) for place in places]
        probes = (_probe(bench, program, place, values) for place, values in inputs if values is not None)
        yield Remedy("from_logits", listing(program, "from_logits"), remedies(program), tuple(logits), tuple(probes))


def _probe(bench: Bench, program: Program, place: Place, inputs: Inputs) -> Probe:
    exact = bench.exact(place.point)
    return Probe(place.where, exact, measured(partial(run, program, inputs), exact))


def _with_logits(bench: Bench, point: Point, logits: dict[str, str]) -> Inputs | None:
    """None on an edge, which no finite logit reaches."""
    inputs, scope = dict(bench.inputs(point)), bench.chart.scope(point)
    for name, logit in logits.items():
        if isinstance(value := scope.value(Name(name)), Table):
            entries = leaves(value)
            if ZERO in entries:
                return None
            inputs[logit] = floats(scope.child({logit: Table([*map(scope.ln, entries)])}), Name(logit))
        else:
            inputs[logit] = odds = floats(scope, call("ln", call("/", Name(name), minus(1, Name(name)))))
            if isinstance(odds, tuple) or not math.isfinite(odds):
                return None
    return inputs
