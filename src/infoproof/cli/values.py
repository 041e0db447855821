"""`infoproof eval`."""

from typing import Annotated

from cyclopts import Parameter

from infoproof.api import values
from infoproof.cli.common import Flag, Formula, Givens, Json, Lang, Output, Timeout, Unit, emit


def evaluate(
    expression: Annotated[Formula, Parameter(help='What to compute, such as "H(1/2, 1/4, 1/4)" or "-log2(1/4)".')],
    /,
    *,
    given: Givens = (),
    unit: Unit = "bits",
    digits: Annotated[int, Parameter(help="Significant digits of the decimal, all of them correct.")] = 10,
    steps: Annotated[Flag, Parameter(help="Show the working.")] = False,
    timeout: Annotated[Timeout, Parameter(help="Seconds to search for an optimum.")] = 10,
    lang: Lang = "en",
    json: Json = False,
    output: Output = None,
) -> int:
    value = values.evaluate(expression, given, unit, digits=digits, steps=steps, timeout=timeout, lang=lang)
    emit(value, json=json, output=output)
    return value.status
