"""One side of a chart on the bench: its program beside its exact value, at any point."""

import math
from collections.abc import Callable
from decimal import Decimal
from functools import partial
from typing import NamedTuple

import numpy as np

from infoproof.boundaries.causes import cause
from infoproof.boundaries.charts import Chart
from infoproof.boundaries.exact import Point, floats, reference
from infoproof.boundaries.findings import Computed, Probe
from infoproof.boundaries.running import FORMATS, Inputs, Program, run, trace
from infoproof.terms import Call, Claim, Name, Term, free_names

TOLERANCE = 0.01
# Beyond this exponent, the digits of the exact value would take too long.
_LARGEST_EXPONENT = 20_000


class Place(NamedTuple):
    """A point, and the equations that name it. The user's own numbers have none."""

    where: tuple[Claim, ...]
    point: Point
    on_edge: bool


class Bench:
    def __init__(self, chart: Chart, side: Term, program: Program) -> None:
        self.chart, self.side, self.program = chart, side, program
        self._inputs: dict[tuple[tuple[str, Term], ...], Inputs] = {}
        self._exact: dict[tuple[tuple[str, Term], ...], Decimal | None] = {}

    def inputs(self, point: Point) -> Inputs:
        key = tuple(point.items())
        if key not in self._inputs:
            self._inputs[key] = {name: floats(self.chart.scope(point), Name(name)) for name in free_names(self.program)}
        return self._inputs[key]

    def exact(self, point: Point) -> Decimal | None:
        key = tuple(point.items())
        if key not in self._exact:
            self._exact[key] = None if self._is_extreme(point) else reference(self.chart.scope(point), self.side)
        return self._exact[key]

    def _is_extreme(self, point: Point) -> bool:
        values = trace(self.program, self.inputs(point), "float64")
        powers = (node for node in values if isinstance(node, Call) and node.head in ("exp", "softmax", "**"))
        sizes = (np.abs(values[node.args[-1]]) for node in powers)
        return any(np.any(np.isfinite(size) & (size > _LARGEST_EXPONENT)) for size in sizes)

    def probe(self, place: Place) -> Probe:
        inputs, exact = self.inputs(place.point), self.exact(place.point)
        results = measured(partial(run, self.program, inputs), exact)
        broken = [result.format for result in results if result.wrong and not math.isfinite(result.value)]
        why = cause(self.program, inputs, broken[-1], on_edge=place.on_edge) if broken else None
        return Probe(place.where, exact, results, why)


def measured(compute: Callable[[str], float], exact: Decimal | None) -> tuple[Computed, ...]:
    return tuple(compared(format, compute(format), exact) for format in FORMATS)


def compared(format: str, value: float, exact: Decimal | None) -> Computed:
    """A result is wrong if it is over 1% off, unless the exact value is beyond the range of the format."""
    if exact is None:
        return Computed(format, value, None, False)
    if exact.is_nan():
        return Computed(format, value, None, math.isfinite(value))
    if is_too_large(exact, format):
        return Computed(format, value, None, value != math.copysign(math.inf, exact))
    if not math.isfinite(value) or not exact:
        return Computed(format, value, None, not abs(value) <= 4 * float(np.finfo(format).eps))
    error = float(abs((Decimal(value) - exact) / exact))
    tiny = max(abs(value), abs(float(exact))) < float(np.finfo(format).smallest_normal) and Decimal(value) * exact >= 0
    return Computed(format, value, error, error > TOLERANCE and not tiny)


def is_too_large(exact: Decimal, format: str) -> bool:
    return abs(exact) > Decimal(float(np.finfo(format).max))
