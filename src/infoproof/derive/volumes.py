"""From scripts that have run to the documents that they make: each chapter alone, and all as one book."""

from collections.abc import Iterator

from infoproof.derive.editions import check_links, edition
from infoproof.derive.scripts import Script, in_reading_order
from infoproof.documents import model
from infoproof.documents.numbering import walk_blocks
from infoproof.terms import InputError, phrase

BOOK = "book"
_IMPORT = model.Cell("from IPython.display import display\n\nimport infoproof")


def volumes(scripts: list[Script], lang: str) -> Iterator[tuple[str, model.Document]]:
    """Each document with the stem of its file name."""
    cover, chapters = in_reading_order(scripts)
    labels = _labels(scripts, lang)
    for script in scripts:
        own = labels[script.name]
        check_links(script.document.blocks, own, None if cover is None else labels[""])
    for script in chapters:
        alone = model.Document(script.document.title, (_IMPORT, *script.document.blocks), lang)
        yield script.name, edition(alone, lang, labels[script.name])
    if cover is not None or len(chapters) > 1:
        name = BOOK if cover is None else cover.name
        if clash := next((script for script in chapters if script.name == name), None):
            raise InputError(f"{clash.path} would be written to the same files as the whole book: rename it")
        yield name, edition(_book(cover, chapters, lang), lang, labels[""])


def _labels(scripts: list[Script], lang: str) -> dict[str, set[str]]:
    """The labels of each script by its name, and all of them under the empty name."""
    owners: dict[str, Script] = {}
    labels: dict[str, set[str]] = {script.name: set() for script in scripts}
    for script in scripts:
        for block in walk_blocks(edition(script.document.blocks, lang, ())):
            if label := getattr(block, "label", None):
                if label in owners:
                    raise InputError(f"{script.path}: the label {label!r} is already used in {owners[label].path}")
                owners[label] = script
                labels[script.name].add(label)
    return labels | {"": set(owners)}


def _book(cover: Script | None, chapters: list[Script], lang: str) -> model.Document:
    parts = tuple(model.Chapter(script.document.title, script.document.blocks) for script in chapters)
    if cover is None:
        return model.Document(phrase("derive.untitled"), (_IMPORT, *parts), lang)
    front = cover.document
    return model.Document(front.title, (_IMPORT, *front.blocks, *parts), lang, front.subtitle)
