"""Counterexamples that only a minimiser finds: it walks downhill in floats, and its end is rounded."""

import math
from collections.abc import Iterator, Sequence
from fractions import Fraction
from functools import partial
from itertools import count
from random import Random

from infoproof.search.counterexamples.arithmetic import NoValue
from infoproof.search.counterexamples.candidates import Candidates
from infoproof.search.counterexamples.compiling import Misfit, Names
from infoproof.search.counterexamples.equations import Floats, exact_value, solved
from infoproof.search.counterexamples.hunts import Catch, Hunt
from infoproof.search.counterexamples.points import FLOAT_BITS, Point, Unknown, Value, normalised
from infoproof.search.counterexamples.screens import BREAKDOWNS, Link, Screen
from infoproof.terms import RELATIONS

DENOMINATORS = (2, 4, 3, 5, 8, 6, 10, 12, 16, 20, 25, 32, 50, *(10**power for power in range(2, 16)))
MAX_STEPS = 400
WORK_PER_SIZE = 150_000
# A margin this small may be 0, and a smaller scale would make noise look like a margin.
FAINT = 1e-9
SMALLEST_SCALE = 1e-5


class Landscape:
    """The height is above 1 outside the givens, and otherwise the claim's margin, which is below 0 where it fails."""

    def __init__(self, screen: Screen) -> None:
        self.screen = screen
        self._scales = {link: link.scale() for link in (*screen.conditions, *screen.goals)}

    def _margin(self, link: Link, names: Names, relative: bool) -> float:
        gaps, signs = self.screen.gaps(link.left(names), link.right(names)), RELATIONS[link.relation] - {0}
        if len(signs) == 2:
            margin = max(map(abs, gaps))
        else:
            margin = min(max(signs) * gap if signs else -abs(gap) for gap in gaps)
        scale = self._scales[link](names) + SMALLEST_SCALE if relative else 1
        return float(margin / (abs(margin) + scale) if math.isfinite(margin) else math.copysign(1, margin))

    def height(self, size: int, values: Floats, goal: Link, relative: bool) -> float:
        try:
            names = self.screen.names(size, values)
            unmet = [link for link in self.screen.conditions if not self.screen.meets([link], names)]
            if unmet:
                return 2 - sum(self._margin(link, names, relative=True) for link in unmet)
            return self._margin(goal, names, relative)
        except (NoValue, Misfit, *BREAKDOWNS):
            return math.inf


def downhill(candidates: Candidates, work: int) -> Catch | None:
    """Walks from random simple points, on ever more outcomes. Every other one measures a relative margin."""
    hunt, rng = candidates.hunt, Random(work)
    landscape = Landscape(hunt.rough)
    sizes = candidates.possible_sizes()[: 1 + work // WORK_PER_SIZE]
    limit = hunt.meter.work + work
    for turn in count():
        if not sizes or not hunt.rough.goals or hunt.meter.work > limit:
            break
        size = sizes[int(len(sizes) * rng.random() ** 2 * (1 - (limit - hunt.meter.work) / work))]
        start = candidates.at_random(size, rng, anywhere=turn % 3 == 2)
        hunt.meter.work += 100
        if start.bits <= FLOAT_BITS:
            height, end = _walk(hunt, landscape, start, rng, relative=turn % 2 == 1)
            if height < FAINT and (catch := hunt.first(_roundings(hunt.question.unknowns, start, end))):
                return catch
    return None


def _walk(hunt: Hunt, landscape: Landscape, start: Point, rng: Random, relative: bool) -> tuple[float, Floats]:
    """Keep each random step that helps, and adapt the stride so that about one in four does."""
    unknowns, screen, goal = hunt.question.unknowns, hunt.rough, rng.choice(hunt.rough.goals)
    residuals = partial(screen.residuals, screen.equations, start.size)
    best, height, stride = [value.floats for value in start.values], math.inf, 1.0
    limit = hunt.meter.work + MAX_STEPS * 250
    # A name that rests keeps its simple value.
    movers = rng.sample(unknowns, rng.randint(1, len(unknowns)))
    for _ in range(MAX_STEPS):
        hunt.deadline.check()
        hunt.meter.work += 30
        moved = [_stepped(u, x, stride, rng) if u in movers else x for u, x in zip(unknowns, best, strict=True)]
        trial = solved(unknowns, moved, residuals) if screen.equations else moved
        if trial and (found := landscape.height(start.size, trial, goal, relative)) < height:
            best, height, stride = trial, found, min(2 * stride, 4)
        else:
            stride *= 0.8
        if stride < 1e-8 or hunt.meter.work > limit:
            break
    return height, best


def _stepped(unknown: Unknown, entries: list[float], stride: float, rng: Random) -> list[float]:
    """A zero in a distribution stays zero, so that faces of the simplex get walks of their own."""
    if unknown.kind == "sample":
        return entries
    if unknown.kind != "distribution":
        return [x + stride * rng.gauss() * (abs(x) or 1) / 2 for x in entries]
    weights = [x * math.exp(stride * rng.gauss()) for x in entries]
    total = sum(weights)
    return [weight / total for weight in weights]


def _roundings(unknowns: Sequence[Unknown], start: Point, end: Floats) -> Iterator[Point]:
    """Coarse grids first. Before the fine ones comes the point that the walk seems to close in on, such as 1/e."""
    if not all(math.isfinite(x) for entries in end for x in entries):
        return
    for denominator in DENOMINATORS:
        values = []
        for unknown, value, entries in zip(unknowns, start.values, end, strict=True):
            exact = exact_value(unknown, entries, 2e-6) if denominator == 1000 else None
            values.append(value if entries == value.floats else exact or _rounded(unknown, entries, denominator))
        yield Point(start.size, tuple(values))


def _rounded(unknown: Unknown, entries: list[float], denominator: int) -> Value:
    near = [_on_grid(x, denominator) for x in entries]
    if unknown.kind == "distribution":
        largest = entries.index(max(entries))
        near[largest] += 1 - sum(near)
        if near[largest] < 0:
            return normalised([1] * len(near))
    return Value(tuple(near))


def _on_grid(x: float, denominator: int) -> Fraction:
    """On a fine grid, a positive number that would round to 0 becomes a power of two."""
    near = Fraction(round(Fraction(x) * denominator), denominator)
    return Fraction(2) ** round(math.log2(x)) if not near and x > 0 and denominator > 10 else near
