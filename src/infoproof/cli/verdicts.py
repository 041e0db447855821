"""`infoproof prove` and `infoproof replay`."""

from pathlib import Path
from typing import Annotated

from cyclopts import Parameter

from infoproof.api import verdicts
from infoproof.cli.common import Flag, Formula, Givens, Json, Lang, Output, Strict, Timeout, Tolerance, Unit, emit


def prove(
    claim: Annotated[Formula, Parameter(help='A claim or a chain, such as "H(p, q) = H(p) + KL(p||q) >= H(p)".')],
    /,
    *,
    given: Givens = (),
    unit: Unit = "bits",
    timeout: Timeout = 10,
    tolerance: Tolerance = None,
    strict: Strict = False,
    steps: Annotated[Flag, Parameter(help="Show the working of a closed claim too.")] = False,
    lang: Lang = "en",
    json: Json = False,
    output: Output = None,
) -> int:
    result = verdicts.prove(
        claim, given, unit, timeout=timeout, tolerance=tolerance, strict=strict, steps=steps, lang=lang
    )
    emit(result, json=json, output=output)
    return result.status


def replay(
    certificate: Annotated[Path, Parameter(help="A file written by `prove -o proof.json`.")],
    /,
    *,
    lang: Lang = "en",
    json: Json = False,
    output: Output = None,
) -> int:
    result = verdicts.replay(certificate, lang=lang)
    emit(result, json=json, output=output)
    return result.status
