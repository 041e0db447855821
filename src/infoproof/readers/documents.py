"""Find the files to check, and read each into blocks by its suffix."""

import os
from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple

from infoproof.readers.blocks import Block, Place, tidied
from infoproof.readers.files import read_text
from infoproof.readers.macros import Macros
from infoproof.terms import InputError
from infoproof.terms.limits import MAX_DOCUMENT_BYTES

FORMATS = {
    ".claims": "sheet", ".md": "markdown", ".markdown": "markdown", ".mdx": "markdown", ".qmd": "markdown",
    ".rmd": "markdown", ".tex": "latex", ".ltx": "latex", ".txt": "text", ".text": "text", ".ipynb": "notebook",
}  # fmt: skip
_NOT_NOTES = ("node_modules", "__pycache__", "site-packages", "venv")


class Source(NamedTuple):
    """A file's blocks, and its lines by cell for quoting. A file that is no notebook has the one cell None."""

    blocks: list[Block]
    lines: dict[int | None, list[str]]


def documents_in(folder: Path) -> Iterator[Path]:
    """The files of a known format under a folder, in order. Hidden files and installed packages are left out."""
    for parent, folders, files in os.walk(folder):
        folders[:] = sorted(name for name in folders if not name.startswith(".") and name not in _NOT_NOTES)
        paths = (Path(parent, name) for name in sorted(files) if not name.startswith("."))
        yield from (path for path in paths if path.suffix.lower() in FORMATS)


def read_source(path: Path) -> Source:
    text = read_text(path, MAX_DOCUMENT_BYTES)
    if path.suffix and path.suffix.lower() not in FORMATS:
        raise InputError(f"{path} is not a sheet (.claims), Markdown (.md), LaTeX (.tex), text (.txt) or a notebook")
    return source_of(text, FORMATS.get(path.suffix.lower(), "text"))


def source_of(text: str, form: str) -> Source:
    """Each parser loads only when a file needs it."""
    if form == "notebook":
        return _notebook(text)
    text = tidied(text)
    if form == "markdown":
        from infoproof.readers.markdown import markdown_blocks

        blocks = list(markdown_blocks(text, Macros()))
    elif form == "latex":
        from infoproof.readers.latex import latex_blocks

        blocks = latex_blocks(text)
    elif form == "text":
        from infoproof.readers.plain import plain_blocks

        blocks = list(plain_blocks(text, Macros()))
    else:
        blocks = [Block("sheet", text, Place(1))]
    return Source(blocks, {None: text.split("\n")})


def _notebook(text: str) -> Source:
    from infoproof.readers.notebooks import cell_blocks, notebook_cells

    source, macros = Source([], {}), Macros()
    for cell, (kind, content) in enumerate(notebook_cells(text), 1):
        source.blocks.extend(cell_blocks(kind, content, cell, macros))
        source.lines[cell] = content.split("\n")
    return source
