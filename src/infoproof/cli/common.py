"""The options that commands share, and how a result leaves the program."""

import re
import sys
from collections.abc import Iterable
from json import dumps
from pathlib import Path
from shutil import get_terminal_size
from typing import Annotated, Literal

from cyclopts import Parameter

from infoproof.api.reports import Report
from infoproof.terms import InputError
from infoproof.terms.heads import UNITS

WIDEST = 110


def reject_option(_: object, value: str | Iterable[str] | None) -> None:
    """A formula may start with a minus sign, so a mistyped option arrives as one."""
    for text in [value] if isinstance(value, str) else value or ():
        if re.fullmatch(r"--[a-z][a-z-]+(=.*)?", text):
            raise InputError("It looks like an option, but there is no such option; --help lists them.")


Formula = Annotated[str, Parameter(allow_leading_hyphen=True, validator=reject_option)]
Givens = Annotated[
    tuple[str, ...],
    Parameter(
        name=["--given", "-g"],
        help='A value or a hypothesis, such as "p = (1/2, 1/2)" or "0 < x < 1". Repeat it for more.',
        allow_leading_hyphen=True,
        validator=reject_option,
        negative=(),
        json_list=False,
        metavar="GIVEN",
        show_default=False,
    ),
]
Json = Annotated[bool, Parameter(name="--json", help="Print the result as JSON.", negative=(), show_default=False)]
_UNIT = Parameter(
    name="--unit",
    metavar="UNIT",
    help="The base of the measures and of a bare log: bits, nats or dits.",
    completer=lambda _: UNITS,
)
Unit = Annotated[str, _UNIT]
OptionalUnit = Annotated[str | None, _UNIT]
Lang = Annotated[Literal["en", "ko"], Parameter(name="--lang", metavar="LANG", help="The language of the report.")]
Timeout = Annotated[float, Parameter(name="--timeout", metavar="SECONDS", help="Seconds to search for each claim.")]
Flag = Annotated[bool, Parameter(negative=(), show_default=False)]
Strict = Annotated[Flag, Parameter(name="--strict", help="Accept no rounding.")]
Tolerance = Annotated[
    str | None, Parameter(name="--tolerance", metavar="ERROR", help="Accept this absolute error as rounded.")
]
Output = Annotated[
    Path | None,
    Parameter(
        name=["--output", "-o"], metavar="FILE", help="Also write a file: .tex, .pdf, .html, .md, .ipynb or .json."
    ),
]


def emit(report: Report, *, json: bool = False, output: Path | None = None) -> None:
    """Save the report if asked to, then print it."""
    if output is not None:
        report.save(output)
    if json:
        print(dumps(report.to_dict(), indent=2, ensure_ascii=not sys.stdout.encoding.lower().startswith("utf")))
    else:
        print(report.to_text(min(get_terminal_size((100, 24)).columns, WIDEST), sys.stdout.encoding))
