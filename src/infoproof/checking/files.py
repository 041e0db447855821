"""Check sheets and documents, one file at a time."""

from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass
from itertools import count
from pathlib import Path
from typing import TypeAlias

from infoproof.checking.outcomes import Judged, Outcome, Settings, Skipped, Tick, Unreadable
from infoproof.notation import read_problem
from infoproof.readers.blocks import Block, Place
from infoproof.readers.documents import Source, read_sources
from infoproof.readers.sheets import Fault, Sheet, SheetClaim
from infoproof.terms import InputError, phrase

# Told the file, how many of its formulas are done, and how many it has.
Progress: TypeAlias = Callable[[str, int, int], None]

_SHEETS = ("sheet", "lone sheet")


@dataclass(frozen=True, slots=True)
class CheckedFile:
    name: str
    outcomes: tuple[Outcome, ...]
    lines: dict[int | None, list[str]]

    def line_at(self, place: Place) -> str:
        lines = self.lines[place.cell]
        return lines[min(place.line, len(lines)) - 1]


def check_paths(paths: Iterable[Path], settings: Settings, progress: Progress | None = None) -> Iterator[CheckedFile]:
    """A file that cannot be read is reported, and hides nothing about the others."""
    for file, source in read_sources(paths):
        if isinstance(source, InputError):
            yield CheckedFile(str(file), (Unreadable(None, source),), {})
        else:
            yield check_source(str(file), source, settings, progress)


def check_source(name: str, source: Source, settings: Settings, progress: Progress | None = None) -> CheckedFile:
    claims = list(sheet_claims(source.blocks, settings.unit or "bits"))
    prose = [block for block in source.blocks if block.kind not in (*_SHEETS, "unfollowed")]
    formulas = []
    if prose:
        from infoproof.readers.formulas import find_formulas

        formulas = list(find_formulas(prose))
    tick = _ticker(name, len(claims) + len(formulas), progress)
    outcomes: list[Outcome] = [
        Skipped(place, text, phrase("check.unfollowed")) for kind, text, place in source.blocks if kind == "unfollowed"
    ]
    for claim in claims:
        outcomes.append(check_claim(claim, settings))
        tick()
    if formulas:
        from infoproof.checking.unmarked import check_formulas

        outcomes += check_formulas(formulas, settings, tick)
    outcomes.sort(key=lambda outcome: (outcome.place.cell or 0, outcome.place.line) if outcome.place else (0, 0))
    return CheckedFile(name, tuple(outcomes), source.lines)


def sheet_claims(blocks: Iterable[Block], unit: str) -> Iterator[SheetClaim | Fault]:
    shared = Sheet(unit)
    for block in blocks:
        if block.kind in _SHEETS:
            yield from (shared if block.kind == "sheet" else Sheet(unit)).read(block)


def check_claim(claim: SheetClaim | Fault, settings: Settings) -> Judged | Unreadable:
    if isinstance(claim, Fault):
        return Unreadable(claim.place, claim.error)
    try:
        return Judged(claim.place, settings.judge(read_problem(claim.claim, claim.givens, claim.unit)))
    except InputError as error:
        return Unreadable(claim.place, error)


def _ticker(name: str, total: int, progress: Progress | None) -> Tick:
    done = count(1)
    return lambda: progress(name, next(done), total) if progress else None
