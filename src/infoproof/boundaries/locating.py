"""The edges of a chart, and the ways to approach each."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from decimal import Decimal
from functools import cached_property
from itertools import combinations, islice, pairwise, product

from infoproof.boundaries.charts import Chart
from infoproof.boundaries.exact import INFINITY, RESTS, Point, holds, is_defined, literal, read_in, reference
from infoproof.boundaries.expansion import expand, probabilities
from infoproof.boundaries.roots import Root, factors, guards, logarithm_arguments, roots, weights
from infoproof.explaining.brevity import is_short
from infoproof.kernel.evaluation import Scope
from infoproof.terms import (
    Claim,
    InputError,
    Name,
    Number,
    Phrase,
    Term,
    call,
    free_names,
    minus,
    number,
    phrase,
    substitute,
    summands,
)

_MOST_TRIES = 400
_SWEEP = tuple(map(Decimal, ("-9", "-1.1", "-0.1", "0.001", "0.1", "0.5", "0.9", "0.999", "1.1", "3", "9")))
_NEAR = Decimal("0.001")


@dataclass(frozen=True, slots=True)
class Approach:
    """A variable that nears a point from above (side 1) or below (-1), starting at most `reach` away.

    At an infinity the point is None, the side is its sign, and the variable starts beyond `reach`.
    """

    variable: str
    point: Term | None
    side: int
    reach: Decimal

    @property
    def target(self) -> Term:
        return self.point or (INFINITY if self.side > 0 else call("neg", INFINITY))

    @property
    def label(self) -> Phrase:
        side = "" if self.point is None else "+" if self.side > 0 else "-"
        if side and not isinstance(self.point, Number):
            key = "edges.from_above" if self.side > 0 else "edges.from_below"
            return phrase(key, variable=Name(self.variable), target=self.target)
        return phrase("edges.approach", variable=Name(self.variable), target=self.target, side=side)

    def at(self, distance: Term) -> Term:
        if self.point in (None, number(0)):
            return distance if self.side > 0 else call("neg", distance)
        parts = summands(self.target)
        return call("+", *parts, distance if self.side > 0 else call("neg", distance))

    @property
    def near(self) -> Term:
        return self.at(literal(self.reach + 10 if self.point is None else min(_NEAR, self.reach / 4)))


@dataclass(frozen=True, slots=True)
class Site:
    """An edge: one variable at a point, with the sides it is reached from, or a corner of two such."""

    approaches: tuple[Approach, ...]
    held: Point

    @property
    def targets(self) -> Point:
        return {approach.variable: approach.target for approach in self.approaches}

    @property
    def point(self) -> Point:
        """One point of the edge: the other variables are where they rest."""
        return {name: substitute(target, self.held) for name, target in self.targets.items()} | dict(self.held)

    @property
    def is_corner(self) -> bool:
        return len(self.targets) > 1

    @property
    def is_finite(self) -> bool:
        return all(approach.point is not None for approach in self.approaches)


class Locator:
    def __init__(self, chart: Chart) -> None:
        self.chart = chart
        sides = chart.sides if chart.variables else ()
        self._formulas = [expand(chart.instance(side)) for side in sides]
        entries = [entry for side in sides for entry in probabilities(chart.instance(side))]
        ends = [minus(*link.sides) for claim in chart.hypotheses for link in claim.links()]
        self._guards = [*(guard for formula in self._formulas for guard in guards(formula)), *entries, *ends]
        self.assumed = () if chart.home else tuple(self._assumptions())
        self._guards += [minus(*link.sides) for claim in self.assumed for link in claim.links()]

    def _solve(self, terms: Sequence[Term]) -> list[Root]:
        chart = self.chart
        if not chart.home:
            return roots(terms, chart.variables, chart.unit)
        alone = ({name: value for name, value in chart.home.items() if name != moved} for moved in chart.variables)
        return roots([substitute(term, others) for others in alone for term in terms], chart.variables, chart.unit)

    def _assumptions(self) -> Iterator[Claim]:
        """Among several variables, the weight of a logarithm is read as a probability unless a given says more."""
        chart = self.chart
        found = self._solve([weight for formula in self._formulas for weight in weights(formula)])
        guarded = self._solve(self._guards)
        limited = {name for claim in chart.hypotheses for side in claim.sides for name in free_names(side)}
        for name in chart.variables if len(chart.variables) > 1 else ():
            if name not in limited and Root(name, number(0)) in found and Root(name, number(0)) not in guarded:
                sides = (number(0), Name(name), number(1))[: 3 if Root(name, number(1)) in found else 2]
                yield Claim(sides, ("<=",) * (len(sides) - 1))

    @cached_property
    def _roots(self) -> list[Root]:
        return self._solve(self._guards)

    def _size(self, term: Term) -> Decimal | None:
        size = reference(Scope({}, self.chart.unit), term)
        return size if size is not None and size.is_finite() else None

    @cached_property
    def _points(self) -> dict[str, list[tuple[Decimal, Term]]]:
        """The fixed roots of each variable, in order."""
        points: dict[str, dict[Decimal, Term]] = {name: {} for name in self.chart.variables}
        for root in self._roots:
            if not free_names(root.point) and (size := self._size(root.point)) is not None:
                points[root.variable].setdefault(size, root.point)
        return {name: sorted(found.items()) for name, found in points.items()}

    def allows(self, point: Point) -> bool:
        claims = (*self.chart.hypotheses, *self.assumed)
        return all(holds(claim.map_sides(lambda side: substitute(side, point)), self.chart.unit) for claim in claims)

    def admits(self, point: Point) -> bool:
        chart = self.chart
        return self.allows(point) and all(is_defined(chart.instance(side, point), chart.unit) for side in chart.sides)

    @cached_property
    def rest(self) -> Point:
        """A point inside the region, on no edge."""
        names = self.chart.variables
        if self.chart.home:
            return self.chart.home
        choices = [self._samples(name, place) for place, name in enumerate(names)]
        picks = islice(product(*(range(len(choice)) for choice in choices)), 50 * _MOST_TRIES)
        for pick in sorted(picks, key=sum)[:_MOST_TRIES]:
            point = {name: literal(choice[k]) for name, choice, k in zip(names, choices, pick, strict=True)}
            on_edge = (Claim((point[root.variable], substitute(root.point, point)), ("=",)) for root in self._roots)
            if not any(holds(claim, self.chart.unit) for claim in on_edge) and self.admits(point):
                return point
        for side in self.chart.sides:  # The kernel's own complaint, if it has one, says more.
            read_in(self.chart.scope({name: literal(RESTS[k]) for k, name in enumerate(names)}), side)
        raise InputError("no point was found at which the givens hold and the formula is defined")

    def _samples(self, name: str, place: int) -> list[Decimal]:
        sizes = [size for size, _ in self._points[name]] or [Decimal(0)]
        share = RESTS[place]
        between = [_tidy(low + (high - low) * share, high - low) for low, high in pairwise(sizes)]
        beyond = [sizes[-1].to_integral_value() + 2 + place, sizes[0].to_integral_value() - 2 - place]
        return list(dict.fromkeys([share, *between, 1 - share, *beyond]))

    def range_of(self, name: str) -> tuple[Claim, ...]:
        """The open interval between roots in which the variable rests."""
        size = self._size(self.rest[name]) or 0
        below = [point for at, point in self._points[name] if at < size][-1:]
        above = [point for at, point in self._points[name] if at > size][:1]
        if not above:
            return tuple(Claim((Name(name), point), (">",)) for point in below)
        sides = (*below, Name(name), *above)
        return (Claim(sides, ("<",) * (len(sides) - 1)),)

    def _site(self, root: Root) -> Site:
        held = {name: value for name, value in self.rest.items() if name != root.variable}
        size = self._size(substitute(root.point, held))
        if size is None:
            return Site((), held)
        approaches = []
        for side in (1, -1):
            gaps = [gap for at, _ in self._points[root.variable] if (gap := (at - size) * side) > 0]
            approaches.append(Approach(root.variable, root.point, side, min(gaps, default=Decimal(1))))
        return self._admitted(approaches, held)

    def _admitted(self, approaches: Sequence[Approach], held: Point) -> Site:
        open_ways = (way for way in approaches if self.admits({**held, way.variable: substitute(way.near, held)}))
        return Site(tuple(open_ways), held)

    def _ends(self, name: str) -> Iterator[Site]:
        held = {other: value for other, value in self.rest.items() if other != name}
        reach = max((abs(size) for size, _ in self._points[name]), default=Decimal(0))
        return (self._admitted([Approach(name, None, side, reach)], held) for side in (1, -1))

    def sites(self) -> list[Site]:
        found = []
        for name in self.chart.variables:
            fixed = [Root(name, point) for _, point in self._points[name]]
            moving = [root for root in self._roots if root.variable == name and free_names(root.point)]
            found += [*map(self._site, [*fixed, *moving]), *self._ends(name)]
        found = [site for site in found if site.approaches]
        if self.chart.home:
            return self._nearest(found)
        return [site for site in [*found, *self._corners(found)] if not self._is_mirror_image(site)]

    def _corners(self, sites: Sequence[Site]) -> Iterator[Site]:
        fixed = [site for site in sites if site.is_finite and not free_names(site.approaches[0].target)]
        for first, second in combinations(fixed, 2):
            if first.targets.keys() != second.targets.keys():
                held = {name: value for name, value in first.held.items() if name in second.held}
                yield Site((*first.approaches, *second.approaches), held)

    def _is_mirror_image(self, site: Site) -> bool:
        """Swapping the two outcomes of free distributions shows nothing new."""
        moved = [way for way in site.approaches if way.variable in self.chart.shares]
        return self.chart.symmetric and bool(moved) and moved[0].point == number(1)

    def _nearest(self, sites: Sequence[Site]) -> list[Site]:
        """The edges that the user's numbers are on or, if there is none, the nearest for each variable."""
        nearest = []
        for name, value in self.chart.home.items():
            if own := [(self._distance(site, value), k) for k, site in enumerate(sites) if name in site.targets]:
                nearest.append(min(own))
        reached = [sites[k] for distance, k in nearest if distance == 0]
        return [*reached, *self._corners(reached)] or [sites[k] for _, k in nearest]

    def _distance(self, site: Site, value: Term) -> Decimal:
        approach, size = site.approaches[0], self._size(value) or Decimal(0)
        if approach.point is None:
            return 1 / (size * approach.side) if size * approach.side > 1 else Decimal("Infinity")
        return abs(size - (self._size(approach.point) or 0))

    def unlocated(self) -> Iterator[Term]:
        """Guards that are seen to change sign, although no root of theirs was found."""
        parts = () if self.chart.home else dict.fromkeys(part for guard in self._guards for part in factors(guard))
        for part in parts:
            if free_names(part) and is_short(part, 200) and not self._solve([part]):
                points = [{**self.rest, name: literal(size)} for name in free_names(part) for size in _SWEEP]
                sizes = [self._size(substitute(part, point)) for point in points if self.allows(point)]
                if len({size > 0 for size in sizes if size}) > 1:
                    yield part

    def cancellations(self) -> list[Site]:
        """Places where logarithms pass through 0 or two distributions meet. They are edges only to floating point."""
        ones = [minus(argument, 1) for formula in self._formulas for argument in logarithm_arguments(formula)]
        meetings = [Root(second, Name(first)) for first, second in combinations(self.chart.shares, 2)]
        found = () if self.chart.home else dict.fromkeys([*meetings, *self._solve(ones)])
        sites = (self._site(root) for root in found if root not in self._roots)
        return [replace(site, approaches=site.approaches[:1]) for site in sites if site.approaches]


def _tidy(value: Decimal, width: Decimal) -> Decimal:
    return round(value, 2 - width.adjusted())
