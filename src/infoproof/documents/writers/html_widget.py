"""The markup and the script of the widget."""

import json

from infoproof.documents.model import Preset, Widget
from infoproof.documents.widget import MEASURES, UNITS
from infoproof.documents.writers.html_tags import escape, tag
from infoproof.documents.writers.illustrated import IllustratedWriter, asset
from infoproof.documents.writers.javascript import PRELUDE, to_javascript
from infoproof.terms import phrase


def script() -> str:
    formulas = "".join(f"  {name}: (p, q, base) => {to_javascript(term)},\n" for name, term in MEASURES.items())
    return f"\n{PRELUDE}\nconst measures = {{\n{formulas}}};\n{asset('widget.js')}"


def controls(widget: Widget, writer: IllustratedWriter, identifier: str) -> str:
    """Hidden until the script has filled it in."""
    alphabets = list(dict.fromkeys(map(_outcomes, widget.presets)))
    buttons = "".join(_button(preset, alphabets.index(_outcomes(preset)), writer) for preset in widget.presets)
    group = tag("div", buttons, class_="presets", role="group", aria_label=writer.plain(phrase("widget.presets")))
    titles = "".join(tag("div", writer.text(phrase(key))) for key in ("widget.outcome", "widget.truth", "widget.model"))
    rows = "\n".join(_rows(outcomes, count, writer) for count, outcomes in enumerate(alphabets))
    parts = [
        tag("div", group + _units(writer, identifier), class_="controls"),
        tag("div", titles + rows, class_="sliders"),
        _readouts(writer),
        tag("div", tag("div", "", class_="entropy") + tag("div", "", class_="divergence"), class_="bar"),
        tag("div", tag("span", "0") + tag("span", ""), class_="scale", aria_hidden="true"),
        tag("p", writer.text(phrase("widget.infinite")), class_="infinite"),
    ]
    return tag("div", "\n".join(parts), class_="widget", hidden="")


def _outcomes(preset: Preset) -> tuple[str, ...]:
    return preset.outcomes or tuple(str(count) for count in range(1, len(preset.p) + 1))


def _button(preset: Preset, alphabet: int, writer: IllustratedWriter) -> str:
    state = json.dumps({"p": list(map(float, preset.p)), "q": list(map(float, preset.q)), "unit": preset.unit})
    return tag("button", writer.text(preset.label), type="button", data_preset=state, data_rows=str(alphabet))


def _units(writer: IllustratedWriter, identifier: str) -> str:
    radios = ((tag("input", None, type="radio", name=identifier, value=unit), unit) for unit in UNITS)
    labels = "".join(tag("label", f"{radio} {writer.text(phrase(f'document.unit_{unit}'))}") for radio, unit in radios)
    return tag("div", labels, class_="units", role="radiogroup", aria_label=writer.plain(phrase("widget.unit")))


def _rows(outcomes: tuple[str, ...], alphabet: int, writer: IllustratedWriter) -> str:
    def slider(name: str, place: int) -> str:
        spoken = writer.plain(phrase("widget.slider", name=name, outcome=outcomes[place]))
        steps = {"type": "range", "min": "0", "max": "1", "step": "0.005"}
        control = tag("input", None, **steps, aria_label=spoken, data_name=name, data_place=str(place))
        return tag("div", control + tag("span", "", aria_hidden="true"), class_="slider")

    cells = (tag("div", escape(outcome)) + slider("p", k) + slider("q", k) for k, outcome in enumerate(outcomes))
    return tag("div", "\n".join(cells), class_="row", data_rows=str(alphabet))


def _readouts(writer: IllustratedWriter) -> str:
    entropy, divergence, total = (
        tag(
            "label",
            tag("small", writer.text(phrase(f"widget.measure_{name}"))) + writer.text(term) + tag("output", ""),
            class_=name,
        )
        for name, term in MEASURES.items()
    )
    return tag("div", f"{entropy}<span>+</span>{divergence}<span>=</span>{total}", class_="readouts")
