"""`check`, and its report."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from functools import cached_property
from os import PathLike
from pathlib import Path
from typing import Any, TypeVar

from infoproof.api.inputs import to_timeout, to_tolerance
from infoproof.api.reports import Report
from infoproof.api.verdicts import Result, judgement_dict
from infoproof.checking.files import CheckedFile, Progress, check_paths
from infoproof.checking.outcomes import Judged, Settings, Skipped, Unreadable
from infoproof.documents.model import Document
from infoproof.documents.texts import read_language, say
from infoproof.documents.views import checks as view
from infoproof.documents.writers.terminal import encodable
from infoproof.judging import exit_status
from infoproof.notation import read_unit
from infoproof.readers.blocks import Place
from infoproof.terms import InputError

_Kind = TypeVar("_Kind", Judged, Skipped, Unreadable)
_BAD_INPUT = 2


def check(
    *paths: str | PathLike[str] | Iterable[str | PathLike[str]],
    unit: str | None = None,
    timeout: float | None = 10,
    tolerance: Any = None,
    strict: bool = False,
    verbose: bool = False,
    lang: str = "en",
    progress: Progress | None = None,
) -> "CheckReport":
    """Judge every claim in sheets, Markdown, LaTeX, text and notebooks, or in the folders that hold them.

    A file or a line that cannot be read is listed in `errors`, and raises nothing.
    """
    named = [Path(path) for group in paths for path in ([group] if isinstance(group, str | PathLike) else group)]
    if not named:
        raise InputError("name at least one file or folder to check")
    lang = read_language(lang)
    settings = Settings(unit and read_unit(unit), to_timeout(timeout), strict, to_tolerance(tolerance))
    return CheckReport(tuple(check_paths(named, settings, progress)), lang, verbose)


@dataclass(frozen=True, repr=False, kw_only=True)
class PlacedResult(Result):
    """A verdict, with the place of its claim."""

    file: str
    line: int
    cell: int | None = None


@dataclass(frozen=True, repr=False)
class CheckReport(Report):
    """The outcome of `check`. It is true if every claim holds and nothing was unreadable."""

    files: tuple[CheckedFile, ...]
    lang: str = "en"
    verbose: bool = False

    def _each(self, kind: type[_Kind]) -> Iterator[tuple[CheckedFile, _Kind]]:
        return ((file, outcome) for file in self.files for outcome in file.outcomes if isinstance(outcome, kind))

    @cached_property
    def results(self) -> list[PlacedResult]:
        return [
            PlacedResult(one.judgement, self.lang, file=file.name, line=one.place.line, cell=one.place.cell)
            for file, one in self._each(Judged)
        ]

    @property
    def skipped(self) -> list[dict[str, Any]]:
        return [
            _where(file, one.place) | {"formula": one.formula, "reason": say(one.reason, self.lang)}
            for file, one in self._each(Skipped)
        ]

    @property
    def errors(self) -> list[dict[str, Any]]:
        return [_where(file, one.place) | {"message": one.error.message} for file, one in self._each(Unreadable)]

    @property
    def status(self) -> int:
        return _BAD_INPUT if self.errors else exit_status(result.verdict for result in self.results)

    def __bool__(self) -> bool:
        return self.status == 0

    def __repr__(self) -> str:
        return f"<{say(view.summary(self.files))}>"

    def to_dict(self) -> dict[str, Any]:
        results = [
            _where(file, one.place)
            | judgement_dict(one.judgement, self.lang)
            | {"base": one.basis and say(one.basis, self.lang)}
            for file, one in self._each(Judged)
        ]
        counts = view.counts(self.files)
        summary = {"files": len(self.files), **{name: counts[name] for name in view.MARKS}}
        return {"results": results, "skipped": self.skipped, "errors": self.errors, "summary": summary}

    def document(self) -> Document:
        return view.marked_up(self.files, self.lang, verbose=self.verbose)

    def to_text(self, width: int = 100, encoding: str = "utf-8") -> str:
        return encodable(view.diagnostics(self.files, self.lang, width, verbose=self.verbose), encoding)

    def full_document(self) -> Document:
        return view.marked_up(self.files, self.lang)

    def inputs(self) -> tuple[str, ...]:
        return tuple(file.name for file in self.files)


def _where(file: CheckedFile, place: Place | None) -> dict[str, Any]:
    cell = {"cell": place.cell} if place and place.cell else {}
    return {"file": file.name, **cell, "line": place and place.line}
