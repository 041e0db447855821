"""Building derivation scripts into documents."""

import os
from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from infoproof.api.reports import Report
from infoproof.api.verdicts import judgement_dict
from infoproof.derive import StepError
from infoproof.derive.scripts import bundled, find_scripts, run_script
from infoproof.derive.volumes import volumes
from infoproof.documents import files
from infoproof.documents.model import Code, Document, Statement, Table, Text
from infoproof.documents.numbering import walk_blocks
from infoproof.documents.texts import read_language, say
from infoproof.terms import phrase

STANDINGS = ("proved", "computed", "quoted")


@dataclass(frozen=True)
class Volume:
    """One document, a chapter or the book, with its files and the number of its statements of each standing."""

    name: str
    title: str
    lang: str
    files: tuple[Path, ...]
    statements: dict[str, int]


@dataclass(frozen=True)
class Build(Report):
    """What a build has written."""

    volumes: tuple[Volume, ...]
    folder: Path
    lang: str

    @property
    def files(self) -> list[Path]:
        return [path for volume in self.volumes for path in volume.files]

    def to_dict(self) -> dict[str, Any]:
        documents = [{**vars(volume), "files": list(map(str, volume.files))} for volume in self.volumes]
        return {"documents": documents, "files": list(map(str, self.files))}

    def document(self) -> Document:
        header = (phrase("derive.column_file"), *(phrase(f"derive.column_{standing}") for standing in STANDINGS))
        rows: tuple[tuple[Text, ...], ...] = tuple(
            (Code(volume.files[0].stem), *map(str, volume.statements.values()), volume.title) for volume in self.volumes
        )
        suffixes = tuple(Code(suffix) for suffix in dict.fromkeys(path.suffix for path in self.files))
        wrote = phrase("derive.wrote", folder=Code(str(self.folder)), formats=suffixes)
        table = Table((*header, phrase("derive.column_title")), rows, "lrrr")
        return Document(phrase("derive.built"), (table, wrote), self.lang)


def build(
    paths: files.PathLike | Iterable[files.PathLike] = (),
    output: files.PathLike = "build",
    *,
    format: str | Iterable[str] = (),
    lang: str | Iterable[str] = "en",
) -> Build:
    """Run derivation scripts, or folders of them, and write their documents into the folder `output`.

    Without `paths` the bundled book is built, and without `format` every format. A script is ordinary Python and is
    run as such. A step that is not proved raises `infoproof.derive.StepError`, and then nothing is written.
    """
    formats = list(dict.fromkeys(map(files.read_format, _several(format) or files.FORMATS)))
    languages = list(dict.fromkeys(map(read_language, _several(lang) or ["en"])))
    scripts = [run_script(path) for path in find_scripts(_several(paths) or [bundled()])]
    documents = [named for language in languages for named in volumes(scripts, language)]
    written = tuple(_write(name, document, Path(output), formats) for name, document in documents)
    return Build(written, Path(output), languages[0])


def failure_dict(failure: StepError, lang: str) -> dict[str, Any]:
    """A failed step as `--json` prints it."""
    return {**failure.origin._asdict(), **judgement_dict(failure.judgement, lang)}


def _several(given: Any) -> list[Any]:
    return [given] if isinstance(given, str | os.PathLike) else list(given)


def _write(name: str, document: Document, folder: Path, formats: list[str]) -> Volume:
    stem = name if document.lang == "en" else f"{name}.{document.lang}"
    paths = tuple(files.save(document, folder / f"{stem}.{suffix}") for suffix in formats)
    found = Counter[str | None](b.standing for b in walk_blocks(document.blocks) if isinstance(b, Statement))
    counts = {standing: found[standing] for standing in STANDINGS}
    return Volume(name, say(document.title, document.lang), document.lang, paths, counts)
