"""`infoproof edges`."""

from typing import Annotated

from cyclopts import Parameter

from infoproof.api import edge_cases
from infoproof.cli.common import Formula, Givens, Json, Lang, Output, Unit, emit


def edges(
    formula: Annotated[Formula, Parameter(help='An expression or a claim, such as "KL(p||q)" or "x log x".')],
    /,
    *,
    given: Givens = (),
    unit: Unit = "bits",
    timeout: Annotated[float, Parameter(help="Seconds to search for proofs, in all.")] = 10,
    lang: Lang = "en",
    json: Json = False,
    output: Output = None,
) -> int:
    report = edge_cases.edges(formula, given, unit, timeout=timeout, lang=lang)
    emit(report, json=json, output=output)
    return report.status
