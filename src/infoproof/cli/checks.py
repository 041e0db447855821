"""`infoproof check`."""

import sys
from pathlib import Path
from shutil import get_terminal_size
from time import monotonic
from typing import Annotated

from cyclopts import Parameter

from infoproof.api import checks
from infoproof.cli.common import Flag, Json, Lang, OptionalUnit, Output, Strict, Timeout, Tolerance, emit


class ProgressLine:
    """One line on the terminal that counts formulas. A short run never shows it."""

    def __init__(self, patience: float = 0.5) -> None:
        self._next = monotonic() + patience
        self._shown = False

    def __call__(self, file: str, done: int, total: int) -> None:
        if monotonic() >= self._next:
            self._next, self._shown = monotonic() + 0.1, True
            name = Path(file).name[: max(1, get_terminal_size().columns // 2 - 10)]
            print(f"\r\x1b[K{done}/{total} {name}", end="", file=sys.stderr, flush=True)

    def clear(self) -> None:
        if self._shown:
            print("\r\x1b[K", end="", file=sys.stderr, flush=True)


def check(
    *paths: Annotated[Path, Parameter(help="Sheets (.claims), Markdown, LaTeX, text, notebooks, or folders of them.")],
    unit: OptionalUnit = None,
    timeout: Timeout = 10,
    tolerance: Tolerance = None,
    strict: Strict = False,
    verbose: Annotated[
        Flag, Parameter(name=["--verbose", "-v"], help="Also list what holds and what was skipped.")
    ] = False,
    lang: Lang = "en",
    json: Json = False,
    output: Output = None,
) -> int:
    line = ProgressLine()
    try:
        report = checks.check(
            *paths,
            unit=unit,
            timeout=timeout,
            tolerance=tolerance,
            strict=strict,
            verbose=verbose,
            lang=lang,
            progress=line if sys.stderr.isatty() else None,
        )
    finally:
        line.clear()
    emit(report, json=json, output=output)
    return report.status
