"""Plots, bars, tables and the widget. Every number in them is the kernel's."""

import math
from collections.abc import Iterator, Mapping, Sequence
from fractions import Fraction
from typing import Any, Literal

from infoproof.derive.amounts import Style, figures, is_in_the_unit
from infoproof.derive.editions import Words, literal
from infoproof.derive.formulas import Formula, Hypotheses, givens_of, name_of, term_of
from infoproof.derive.passages import Passage
from infoproof.derive.settings import NoValue, Setting
from infoproof.documents import model
from infoproof.documents.widget import preset_table
from infoproof.explaining.decimals import to_float
from infoproof.kernel.forms import Form
from infoproof.kernel.values import Infinite, leaves, scalar
from infoproof.notation import read_unit
from infoproof.terms import Binding, InputError, Name, Term, phrase

PLOTTED_POINTS = 120


def plot(
    curves: Sequence[Formula], over: Sequence[Formula], level: Formula, mark: Formula, setting: Setting
) -> model.Plot:
    if len(over) != 3 or not curves:
        raise InputError("a plot needs a formula, and over=(variable, start, end)")
    variable, (start, end) = name_of(over[0]), (_rational(term_of(bound), setting) for bound in over[1:])
    if start >= end:
        raise InputError("the range of a plot must start below its end")
    places = [start + (end - start) * Fraction(k, PLOTTED_POINTS) for k in range(PLOTTED_POINTS + 1)]
    named = list(_named(curves))

    def point(term: Term, place: Fraction) -> tuple[float, float]:
        try:
            return float(place), _float(term, setting.at(variable, place))
        except NoValue:
            return float(place), math.nan

    drawn = tuple(model.Curve(name, tuple(point(term, place) for place in places)) for term, name in named)
    if not all(any(math.isfinite(y) for _, y in curve.points) for curve in drawn):
        raise InputError("a curve of this plot has no finite value in its range")
    levels = tuple(model.Level(name, _float(term, setting)) for term, name in _named([level] * (level is not None)))
    markers: tuple[model.Marker, ...] = ()
    if mark is not None:
        name = figures(setting.value(term_of(mark)), Style(3), Name(variable))
        markers = (model.Marker(name, *point(named[0][0], Fraction(_float(term_of(mark), setting)))),)
    heights = [y for curve in drawn for _, y in curve.points if math.isfinite(y)] + [line.y for line in levels]
    # A floor means little unless zero is in sight.
    y_range = (0, 1.05 * max(heights)) if levels and min(heights) > 0 else None
    return model.Plot(drawn, Name(variable), _axis(named[0][0], setting), levels, markers, y_range=y_range)


def bars(parts: Formula, cases: Mapping[Words, Hypotheses], setting: Setting) -> model.Bars:
    named = list(_named([parts] if isinstance(parts, Mapping) else parts))
    settings = {name: setting.including(givens_of(values)) for name, values in cases.items()}
    if not named or not settings:
        raise InputError("bars need at least one part and one case")
    rows = (model.Bar(literal(name), tuple(_float(term, case) for term, _ in named)) for name, case in settings.items())
    return model.Bars(tuple(name for _, name in named), tuple(rows), _axis(named[0][0], setting))


def table(columns: Sequence[Formula], rows: Sequence[Hypotheses], places: int | None, passage: Passage) -> model.Table:
    named = list(_named(columns))
    if not named or not rows:
        raise InputError("a table needs at least one column and one row")

    def cells(row: Hypotheses) -> Iterator[model.Text]:
        givens = list(givens_of(row))
        setting = passage.setting.including(givens)
        typed = {Name(given.name): given.value for given in givens if isinstance(given, Binding)}
        for term, _ in named:
            if isinstance(term, Name) and term in typed:
                yield typed[term]
            else:
                passage.record(term, setting)
                yield figures(setting.value(term), Style(places))

    return model.Table(tuple(name for _, name in named), tuple(tuple(cells(row)) for row in rows), "r" * len(named))


def preset(
    label: Words, p: Formula, q: Formula, *, outcomes: Sequence[str] = (), unit: Literal["bits", "nats"] = "bits"
) -> model.Preset:
    """A button of the widget: the truth `p`, the model `q`, and the unit to show them in."""
    chances = (tuple(map(_fraction, leaves(Setting("bits").value(term_of(listed))))) for listed in (p, q))
    chosen: Any = read_unit(unit)
    made = model.Preset(literal(label), next(chances), next(chances), tuple(map(str, outcomes)), chosen)
    preset_table(model.Widget((made,)))  # Refuses what is no pair of distributions, while the line is still known.
    return made


def _named(formulas: Sequence[Formula]) -> Iterator[tuple[Term, model.Text]]:
    """A formula is its own label, unless a dict gives it one."""
    for formula in formulas:
        if isinstance(formula, Mapping):
            yield from ((term_of(key), literal(words)) for key, words in formula.items())
        else:
            yield (term := term_of(formula)), term


def _axis(term: Term, setting: Setting) -> model.Text:
    return phrase(f"document.unit_{setting.unit}") if is_in_the_unit(term, setting) else ""


def _float(term: Term, setting: Setting) -> float:
    value = scalar(setting.value(term))
    return value.sign * math.inf if isinstance(value, Infinite) else to_float(value)


def _rational(term: Term, setting: Setting) -> Fraction:
    value = _float(term, setting)
    if not math.isfinite(value):
        raise InputError("the range of a plot must be finite")
    return Fraction(str(value))


def _fraction(value: object) -> Fraction:
    if not isinstance(value, Form) or value.rational is None:
        raise InputError("the probabilities of a preset must be rational numbers")
    return value.rational
