"""The report of `check`: diagnostics like a compiler's, or every formula of each file with its mark."""

from collections import Counter
from collections.abc import Iterator, Sequence
from textwrap import indent

from infoproof.checking.files import CheckedFile
from infoproof.checking.outcomes import Judged, Outcome, Skipped, Unreadable
from infoproof.documents.model import (
    Block,
    Code,
    Document,
    Emphasis,
    Fields,
    Heading,
    Listing,
    Mark,
    Paragraph,
    Strong,
    Table,
    Text,
)
from infoproof.documents.texts import say
from infoproof.documents.views.verdicts import given_fields, remarks
from infoproof.documents.writers import terminal
from infoproof.explaining.brevity import abridged
from infoproof.terms import Phrase, phrase

MARKS = ("proved", "rounded", "refuted", "unknown", "skipped", "error")
CELL = "%%claims"
_WIDEST_QUOTE = 200


def mark_of(outcome: Outcome) -> str:
    if isinstance(outcome, Judged):
        return outcome.judgement.verdict.value
    return "skipped" if isinstance(outcome, Skipped) else "error"


def counts(files: Sequence[CheckedFile]) -> Counter[str]:
    return Counter(mark_of(outcome) for file in files for outcome in file.outcomes)


def summary(files: Sequence[CheckedFile]) -> Phrase:
    found = counts(files)
    claims = found.total() - found["skipped"] - found["error"]
    where = phrase("check.one_file") if len(files) == 1 else phrase("check.files", count=f"{len(files):,}")
    words = {mark: phrase(f"document.mark_{mark}") for mark in MARKS} | {"error": phrase("check.unreadable")}
    parts = [phrase("check.count", count=f"{found[mark]:,}", mark=words[mark]) for mark in MARKS if found[mark]]
    if not parts:
        return phrase("check.nothing", files=where)
    what = phrase(("check.no_claims", "check.one_claim", "check.claims")[min(claims, 2)], count=f"{claims:,}")
    listed = parts[0]
    for part in parts[1:]:
        listed = phrase("check.then", first=listed, second=part)
    return phrase("check.summary", claims=what, files=where, counts=listed)


def diagnostics(files: Sequence[CheckedFile], lang: str, width: int, *, verbose: bool) -> str:
    """Each entry starts its line with `file:line:`, which editors can follow, and has its details indented."""

    def written(block: Block, room: int) -> str:
        return terminal.write(Document("", (block,), lang), room)

    lines: list[str] = []
    for file in files:
        for outcome in file.outcomes:
            if is_trouble(outcome) or verbose:
                where = file.name + ":" + _location(outcome) if outcome.place else file.name
                lines.append(say((where, ": ", Mark(mark_of(outcome)), "  ", *_briefly(outcome)), lang))
            if is_trouble(outcome):
                lines += [*(indent(written(block, width - 4), "    ") for block in _details(file, outcome)), ""]
    return "\n".join([*lines, *(say(note, lang) for note in _notes(files) if not verbose), say(summary(files), lang)])


def marked_up(files: Sequence[CheckedFile], lang: str, *, verbose: bool = True) -> Document:
    """A table of each file's formulas with their marks, and then what is wrong in detail."""
    blocks: list[Block] = [summary(files)]
    for file in files:
        shown = [outcome for outcome in file.outcomes if verbose or is_trouble(outcome)]
        blocks += [Heading(file.name)] if shown and (file.name != CELL or files[1:]) else []
        header = (phrase("check.column_line"), phrase("check.column_verdict"), phrase("check.column_claim"))
        rows = tuple((_location(outcome), Mark(mark_of(outcome)), _briefly(outcome)) for outcome in shown)
        blocks += [Table(header, rows)] if rows and verbose else []
        for outcome in filter(is_trouble, shown):
            line = (Strong(phrase("check.line", line=_location(outcome))), " ") if outcome.place else ()
            blocks += [Paragraph((*line, Mark(mark_of(outcome)), "  ", *_briefly(outcome))), *_details(file, outcome)]
    return Document(phrase("check.title"), tuple(blocks), lang)


def is_trouble(outcome: Outcome) -> bool:
    return mark_of(outcome) in ("refuted", "unknown", "error")


def _notes(files: Sequence[CheckedFile]) -> Iterator[Phrase]:
    for file in files:
        judged = (outcome for outcome in file.outcomes if isinstance(outcome, Judged) and outcome.basis)
        if units := tuple(dict.fromkeys(outcome.judgement.problem.unit for outcome in judged)):
            yield phrase("check.bases", file=file.name, units=units)
    if counts(files)["skipped"]:
        yield phrase("check.see_skipped")


def _location(outcome: Outcome) -> str:
    if outcome.place is None:
        return ""
    return f"cell {outcome.place.cell}:{outcome.place.line}" if outcome.place.cell else str(outcome.place.line)


def _briefly(outcome: Outcome) -> tuple[Text, ...]:
    if isinstance(outcome, Judged):
        unit = f"  [{outcome.judgement.problem.unit}]" if outcome.basis else ""
        return abridged(outcome.judgement.problem.claim), unit
    if isinstance(outcome, Skipped):
        return Code(_clipped(outcome.formula)), "  ", Emphasis(outcome.reason)
    return (outcome.error.message,)


def _details(file: CheckedFile, outcome: Outcome) -> Iterator[Block]:
    """The source line, the right value and the hints."""
    line = _clipped(file.line_at(outcome.place).strip()) if outcome.place else ""
    if isinstance(outcome, Unreadable) and line:
        pointed = str(outcome.error).removeprefix(outcome.error.message).replace("\n  ", "\n").strip("\n")
        yield Listing(pointed or line)
    elif isinstance(outcome, Judged):
        judgement = outcome.judgement
        point = enumerate(judgement.counterexample or ())
        yield Fields(
            (
                (phrase("check.field_source"), Code(line)),
                *given_fields(judgement.problem.givens),
                *(("" if k else phrase("check.field_counterexample"), abridged(given)) for k, given in point),
                (phrase("check.field_reason"), judgement.reason),
                *remarks(judgement),
                *([(phrase("check.field_base"), outcome.basis)] if outcome.basis else []),
            )
        )


def _clipped(text: str) -> str:
    return text if len(text) <= _WIDEST_QUOTE else text[:_WIDEST_QUOTE] + "..."
