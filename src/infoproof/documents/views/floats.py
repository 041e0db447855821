"""What floating point and the libraries do at the edges, laid out for a reader."""

import math
import re
from collections.abc import Iterator, Mapping, Sequence
from decimal import Decimal

from infoproof.boundaries.findings import Comparison, Computed, Failure, Floating, Probe, Remedy, Scan
from infoproof.boundaries.libraries import Convention
from infoproof.boundaries.running import FORMATS
from infoproof.documents.model import (
    Block,
    Code,
    Curve,
    Figure,
    Heading,
    Items,
    Listing,
    Marker,
    Plot,
    Strong,
    Table,
    Text,
)
from infoproof.explaining.brevity import abridged
from infoproof.terms import Claim, Name, phrase

_MOST_PLOTS = 4
_WIDEST_LINEAR_SPAN, _DEEPEST = 1e6, 1e-30


def listed(parts: Sequence[Text], separator: str = ", ") -> Text:
    return tuple(piece for part in parts for piece in (separator, part))[1:]


def _digits(value: float | Decimal | None) -> str:
    if value is None:
        return "?"
    if isinstance(value, Decimal) and value.is_finite() and value and not 1e-300 < abs(value) < 1e300:
        return _trimmed(f"{value:.4e}")
    return "NaN" if math.isnan(value) else _trimmed(f"{float(value) + 0:.5g}")


def _trimmed(number: str) -> str:
    return re.sub(r"e\+?(-?)0*", r"e\1", number)


def _exact(value: Decimal | None) -> Text:
    return phrase("edges.status_undefined") if value is not None and value.is_nan() else _digits(value)


def _where(where: Sequence[Claim]) -> Text:
    return listed(where) if where else phrase("edges.own_input")


def _result(result: Computed) -> str:
    error = result.error or 0
    size = f"{error:.0%}" if 0.01 <= error < 10 else _trimmed(f"{error:.0e}")
    return _digits(result.value) + (f" ({size})" if error else "") + " ✗" * result.wrong


def _probes(probes: Sequence[Probe]) -> Table:
    header = (phrase("edges.column_input"), phrase("edges.column_exact"), *FORMATS)
    return Table(header, tuple((_where(row.where), _exact(row.exact), *map(_result, row.results)) for row in probes))


def floating_blocks(floating: Floating, *, named: bool) -> Iterator[Block]:
    yield Heading(phrase("edges.floating_of", side=abridged(floating.side)) if named else phrase("edges.floating"))
    if not floating.probes and not floating.scans:
        yield phrase("edges.nothing_breaks")
        return
    yield phrase("edges.as_written")
    yield Listing(floating.code, "python")
    if floating.probes:
        yield _probes(floating.probes)
    if causes := [(_where(probe.where), ": ", probe.cause, ".") for probe in floating.probes if probe.cause]:
        yield Items(tuple(causes))
    yield from _breakdowns(floating.scans)
    plotted = [scan for scan in floating.scans if scan.curves[0][1]]
    yield from map(_figure, sorted(plotted, key=lambda scan: not _breaks(scan))[:_MOST_PLOTS])
    for remedy in floating.remedies:
        yield from _remedy(remedy)


def _breaks(scan: Scan) -> bool:
    return any(row.inaccurate or row.not_finite for row in scan.breakdowns)


def _approach(scan: Scan) -> Text:
    return listed([scan.approach, *scan.held])


def _failure(failure: Failure | None) -> Text:
    return "–" if failure is None else (failure.at, f": {_digits(failure.value)}")


def _breakdowns(scans: Sequence[Scan]) -> Iterator[Block]:
    if not scans:
        return
    yield Heading(phrase("edges.first_breaks"), 2)
    signed = any(row.wrong_sign for scan in scans for row in scan.breakdowns)
    header = ("approach", "format", "inaccurate", *["wrong_sign"] * signed, "not_finite")
    rows = tuple(
        (
            ((scan.approach, listed(scan.held), ""))[k],
            row.format,
            *map(_failure, (row.inaccurate, *[row.wrong_sign] * signed, row.not_finite)),
        )
        for scan in filter(_breaks, scans)
        for k, row in enumerate(scan.breakdowns)
    )
    if rows:
        yield Table(tuple(phrase(f"edges.column_{name}") for name in header), rows)
    if sound := [scan.approach for scan in scans if not _breaks(scan)]:
        yield phrase("edges.never_breaks", approaches=tuple(sound))


def _figure(scan: Scan) -> Figure:
    """Where the exact value spans many powers of ten, a logarithmic scale shows where rounding noise takes over."""
    points = dict(scan.curves)
    sizes = [abs(y) for _, y in points["exact"] if y]
    caption: Text = Strong(_approach(scan))
    if sizes and min(sizes) < sizes[0] / _WIDEST_LINEAR_SPAN:
        shown = {name: tuple((x, abs(y)) for x, y in curve if y) for name, curve in points.items()}
        floor = max(min(sizes), sizes[0] * _DEEPEST)
        shown = {name: tuple(point for point in curve if point[1] >= floor) for name, curve in shown.items()}
        plot = Plot(_curves(shown), scan.axis, phrase("edges.axis_size"), log_x=True, log_y=True)
        return Figure(plot, phrase("edges.figure_sizes", approach=caption))
    markers = tuple(
        Marker(f"{row.format}: {_digits(row.not_finite.value)}", *points[row.format][-1])
        for row in scan.breakdowns
        if row.not_finite and 0 < len(points[row.format]) < len(points["exact"])
    )
    plot = Plot(_curves(points), scan.axis, phrase("edges.axis_value"), markers=markers, log_x=True)
    return Figure(plot, phrase("edges.figure", approach=caption))


def _curves(points: Mapping[str, tuple[tuple[float, float], ...]]) -> tuple[Curve, ...]:
    """The narrowest format is drawn last, since it ends first."""
    labels: dict[str, Text] = {"exact": phrase("edges.column_exact"), **{name: name for name in reversed(FORMATS)}}
    return tuple(Curve(label, points[name]) for name, label in labels.items() if points[name])


def _remedy(remedy: Remedy) -> Iterator[Block]:
    uses = tuple(map(Code, remedy.uses))
    if remedy.logits:
        yield Heading(phrase("edges.from_logits", names=tuple(map(Name, remedy.logits)), uses=uses), 2)
    else:
        yield Heading(phrase("edges.stable", uses=uses), 2)
    yield Listing(remedy.code, "python")
    if remedy.probes:
        yield _probes(remedy.probes)


def comparison_blocks(comparisons: Sequence[Comparison]) -> Iterator[Block]:
    if not comparisons:
        return
    conventions = list(dict.fromkeys(convention for one in comparisons for convention, _ in one.results))
    yield Heading(phrase("edges.libraries"))
    for comparison in comparisons:
        names = (f"{one.library.split()[0]} ({conventions.index(one) + 1})" for one, _ in comparison.results)
        columns: list[Iterator[Text]] = [map(_where, comparison.places), map(_exact, comparison.exact)]
        columns += [map(_digits, values) for _, values in comparison.results]
        yield phrase("edges.quantity", quantity=abridged(comparison.quantity))
        yield Table(
            (phrase("edges.column_input"), phrase("edges.column_exact"), *names), tuple(zip(*columns, strict=True))
        )
    yield Items(tuple(map(_convention, conventions)), ordered=True)


def _convention(convention: Convention) -> Text:
    return phrase(
        "edges.library_checked" if convention.checked else "edges.library_emulated",
        call=Code(convention.call),
        library=convention.library,
        format=convention.format,
        convention=phrase(f"edges.convention_{convention.key}"),
    )
