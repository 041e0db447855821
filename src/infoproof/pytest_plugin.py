"""Collects `.claims` sheets, with one test for each claim. Every pytest run imports this, so it loads nothing."""

from collections.abc import Iterator
from pathlib import Path
from typing import TYPE_CHECKING, Any

import pytest

if TYPE_CHECKING:
    from infoproof.readers.sheets import Fault, SheetClaim


def pytest_addoption(parser: pytest.Parser) -> None:
    parser.addini("claims_timeout", "Seconds to search for each claim of a .claims sheet.", default="10")


def pytest_collect_file(file_path: Path, parent: pytest.Collector) -> "SheetFile | None":
    return SheetFile.from_parent(parent, path=file_path) if file_path.suffix == ".claims" else None


class SheetFile(pytest.File):
    def collect(self) -> Iterator["ClaimItem"]:
        from infoproof.checking.files import sheet_claims
        from infoproof.readers.documents import read_source
        from infoproof.terms import InputError

        try:
            source = read_source(self.path)
        except InputError as error:
            raise self.CollectError(str(error)) from None
        for claim in sheet_claims(source.blocks, "bits"):
            yield ClaimItem.from_parent(self, name=f"line{claim.place.line}", claim=claim, lines=source.lines)


class ClaimItem(pytest.Item):
    """Passes if its claim is proved or rounded."""

    def __init__(self, *, claim: "SheetClaim | Fault", lines: dict[int | None, list[str]], **options: Any) -> None:
        super().__init__(**options)
        self._claim, self._lines = claim, lines

    def runtest(self) -> None:
        from infoproof.api.checks import CheckReport
        from infoproof.checking.files import CheckedFile, check_claim
        from infoproof.checking.outcomes import Settings

        outcome = check_claim(self._claim, Settings(timeout=float(self.config.getini("claims_timeout"))))
        if not (report := CheckReport((CheckedFile(self.nodeid.partition("::")[0], (outcome,), self._lines),))):
            pytest.fail(str(report).rpartition("\n\n")[0], pytrace=False)

    def reportinfo(self) -> tuple[Path, int, str]:
        line = self._claim.place.line
        return self.path, line - 1, self._lines[None][line - 1].strip()[:80]
