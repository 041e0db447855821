"""What the widget shows, and the table that stands in for it where nothing can move."""

from fractions import Fraction
from math import floor

from infoproof.documents.model import Preset, Table, Text, Widget
from infoproof.explaining.decimals import fixed_point, to_float
from infoproof.kernel.evaluation import Scope
from infoproof.kernel.values import Infinite
from infoproof.terms import InputError, Name, Term, Vector, call, number, phrase, substitute

UNITS = ("bits", "nats")

MEASURES = {
    "entropy": call("entropy", Name("p")),
    "divergence": call("KL", Name("p"), Name("q")),
    "cross_entropy": call("cross_entropy", Name("p"), Name("q")),
}


def preset_table(widget: Widget) -> Table:
    """The kernel computes it, and so refuses a preset that is no pair of distributions."""
    if not widget.presets:
        raise InputError("a widget needs at least one preset")
    header: tuple[Text, ...] = ("", Name("p"), Name("q"), *MEASURES.values(), phrase("widget.unit"))
    return Table(header, tuple(map(_row, widget.presets)), "lllrrrl", caption=widget.caption)


def _row(preset: Preset) -> tuple[Text, ...]:
    if not 2 <= len(preset.p) == len(preset.q) == len(preset.outcomes or preset.p):
        raise InputError("p, q and the labels of a widget's preset need the same outcomes, two or more")
    if preset.unit not in UNITS:
        raise InputError(f"a widget shows bits or nats, not {preset.unit}")
    in_decimals = _reads_as_decimals(preset.p + preset.q)
    lists = {"p": _listed(preset.p, in_decimals=in_decimals), "q": _listed(preset.q, in_decimals=in_decimals)}
    values = (_three_places(substitute(measure, lists), preset.unit) for measure in MEASURES.values())
    return (preset.label, *lists.values(), *values, phrase(f"document.unit_{preset.unit}"))


def _reads_as_decimals(entries: tuple[Fraction, ...]) -> bool:
    """Tenths and hundredths do, but halves and quarters alone do not."""
    return all(100 % entry.denominator == 0 for entry in entries) and any(e.denominator % 5 == 0 for e in entries)


def _listed(entries: tuple[Fraction, ...], *, in_decimals: bool) -> Term:
    if not in_decimals:
        return Vector(tuple(map(number, entries)))
    return Vector(tuple(fixed_point(entry, 2 if 10 % entry.denominator else 1) for entry in entries))


def _three_places(term: Term, unit: str) -> Term:
    value = Scope(unit=unit).number(term)
    if isinstance(value, Infinite):
        return call("inf")
    return fixed_point(Fraction(floor(1000 * to_float(value) + 0.5), 1000), 3)
