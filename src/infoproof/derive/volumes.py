"""From scripts that have run to the documents that they make: each chapter alone, and all as one book."""

from collections.abc import Iterator

from infoproof.derive.citations import Result, citing
from infoproof.derive.editions import check_links, edition
from infoproof.derive.passages import IMPORTS
from infoproof.derive.scripts import Script, in_reading_order
from infoproof.documents import model
from infoproof.terms import InputError, phrase

BOOK = "book"


def volumes(scripts: list[Script], lang: str) -> Iterator[tuple[str, model.Document]]:
    """Each document with the stem of its file name."""
    cover, chapters = in_reading_order(scripts)
    labels = _labels(scripts)
    for script in scripts:
        check_links(script.document.blocks, script.document.labels(), None if cover is None else labels)
    for script in chapters:
        yield script.name, script.document.alone(lang)
    if cover is not None or len(chapters) > 1:
        name = BOOK if cover is None else cover.name
        if clash := next((script for script in chapters if script.name == name), None):
            raise InputError(f"{clash.path} would be written to the same files as the whole book: rename it")
        yield name, edition(_book(cover, chapters, lang), lang, labels)


def _labels(scripts: list[Script]) -> set[str]:
    owners: dict[str, Script] = {}
    for script in scripts:
        for label in script.document.labels():
            if label in owners:
                raise InputError(f"{script.path}: the label {label!r} is already used in {owners[label].path}")
            owners[label] = script
    return set(owners)


def _chapters(scripts: list[Script]) -> Iterator[model.Chapter]:
    """In the book, a step can also cite the chapters before its own."""
    earlier: list[Result] = []
    for script in scripts:
        yield model.Chapter(script.document.title, tuple(citing(block, earlier) for block in script.document.blocks))
        earlier += script.document.results


def _book(cover: Script | None, chapters: list[Script], lang: str) -> model.Document:
    parts = tuple(_chapters(chapters))
    if cover is None:
        return model.Document(phrase("derive.untitled"), (IMPORTS, *parts), lang)
    front = cover.document
    return model.Document(front.title, (IMPORTS, *front.blocks, *parts), lang, front.subtitle)
