"""The command `build`."""

import sys
from json import dumps
from pathlib import Path
from typing import Annotated, Literal

from cyclopts import Parameter

from infoproof.cli.common import Json, emit
from infoproof.documents.files import FORMATS

_LIST = Parameter(negative=(), json_list=False, show_default=False)


def build(
    *paths: Annotated[Path, Parameter(help="Python scripts, which are run, or folders of them. Default: the book.")],
    output: Annotated[Path, Parameter(name=["--output", "-o"], help="The folder to write to.")] = Path("build"),
    format: Annotated[
        tuple[str, ...],
        _LIST,
        Parameter(
            help="tex, pdf, html, md or ipynb. Repeat it for more. Default: all.", completer=lambda _: list(FORMATS)
        ),
    ] = (),
    lang: Annotated[
        tuple[Literal["en", "ko"], ...], _LIST, Parameter(help="The language. Repeat it for both. Default: en.")
    ] = ("en",),
    json: Json = False,
) -> int:
    # Loaded here, so that `--help` does not wait for SymPy.
    from infoproof.api import builds
    from infoproof.derive import StepError
    from infoproof.judging import exit_status

    try:
        emit(builds.build(paths, output, format=format, lang=lang), json=json)
    except StepError as failure:
        print(failure.explanation(lang[0]), file=sys.stderr)
        if json:
            print(dumps({"failure": builds.failure_dict(failure, lang[0])}, indent=2))
        return exit_status([failure.judgement.verdict])
    return 0
