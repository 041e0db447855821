"""Documents to bytes, and bytes to files that are written whole or not at all."""

import os
from collections.abc import Iterable
from importlib import import_module
from pathlib import Path
from typing import TypeAlias

from infoproof.documents.model import Document
from infoproof.terms import InputError

PathLike: TypeAlias = str | os.PathLike[str]

# For each format, the module in `writers` whose `write(document)` gives the text or the bytes of the file.
FORMATS = {"tex": "latex", "pdf": "pdf", "html": "html", "md": "markdown", "ipynb": "notebook"}


def read_format(name: str, choices: Iterable[str] = FORMATS) -> str:
    """A format from its name or suffix: `pdf`, `.pdf`, `.PDF`."""
    found = name.lower().removeprefix(".")
    if found not in choices:
        listed = ", ".join(f".{choice}" for choice in choices)
        raise InputError(
            f"{f'there is no format {name!r}' if name else 'the file has no suffix'}: choose from {listed}"
        )
    return found


def render(document: Document, format: str) -> bytes:
    writer = import_module(f"infoproof.documents.writers.{FORMATS[read_format(format)]}")
    written: str | bytes = writer.write(document)
    return written.encode("utf-8", "replace") if isinstance(written, str) else written


def save(document: Document, path: PathLike, inputs: Iterable[PathLike] = ()) -> Path:
    """Write the document in the format of the path's suffix."""
    return write_file(path, render(document, Path(path).suffix), inputs)


def write_file(path: PathLike, content: bytes, inputs: Iterable[PathLike] = ()) -> Path:
    """Write a draft beside the file and rename it, so that a failure leaves what was there before."""
    try:
        target = Path(path).resolve()
        if target.exists() and any(Path(source).exists() and target.samefile(source) for source in inputs):
            raise InputError(f"{path} is an input, and is not overwritten: choose another name")
        if target.exists() and not target.is_file():
            raise InputError(f"cannot write {path}: it is not a regular file")
        target.parent.mkdir(parents=True, exist_ok=True)
        draft = target.with_name(f".infoproof-{os.urandom(8).hex()}")
        try:
            draft.write_bytes(content)
            draft.replace(target)
        finally:
            draft.unlink(missing_ok=True)
    except OSError as error:
        raise InputError(f"cannot write {path}: {error.strerror}") from error
    return Path(path)
