"""Find the files to check, and read each into blocks by its suffix."""

import os
from collections.abc import Iterable, Iterator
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


def read_sources(paths: Iterable[Path]) -> Iterator[tuple[Path, Source | InputError]]:
    """Each file once, and after a LaTeX document the files that it includes, which are read with its macros."""
    files = dict.fromkeys(file for path in paths for file in (documents_in(path) if path.is_dir() else (path,)))
    projects = {file: _Project(file).files for file in files if FORMATS.get(file.suffix.lower()) == "latex"}
    # A file that another includes is read as its part, unless the two include each other.
    parts: set[Path] = set()
    for file, project in projects.items():
        if file.resolve() not in parts:
            parts.update(list(project)[1:])
    done: set[Path] = set()
    for file in files:
        if file not in projects:
            yield file, _attempt(file)
        elif file.resolve() not in parts:
            yield from (read for key, read in projects[file].items() if key not in done and key.suffix != ".sty")
            done.update(projects[file])


def _attempt(path: Path) -> Source | InputError:
    try:
        return read_source(path)
    except InputError as error:
        return error


def read_source(path: Path) -> Source:
    """Any file but a LaTeX document, which may have parts."""
    text = read_text(path, MAX_DOCUMENT_BYTES)
    if path.suffix and path.suffix.lower() not in FORMATS:
        raise InputError(f"{path} is not a sheet (.claims), Markdown (.md), LaTeX (.tex), text (.txt) or a notebook")
    return source_of(text, FORMATS.get(path.suffix.lower(), "text"))


class _Project:
    """A LaTeX document and, by their resolved paths, the files that it includes."""

    def __init__(self, main: Path) -> None:
        self.files: dict[Path, tuple[Path, Source | InputError]] = {}
        self._folder, self._macros = main.parent, Macros(comments=True)
        self._read(main)

    def _read(self, path: Path) -> None:
        from infoproof.readers.latex import latex_blocks

        self.files[key := path.resolve()] = path, Source([], {})
        try:
            text = tidied(read_text(path, MAX_DOCUMENT_BYTES))
            self.files[key] = path, Source(latex_blocks(text, self._macros, self._follow), {None: text.split("\n")})
        except InputError as error:
            self.files[key] = path, error

    def _follow(self, name: str) -> bool:
        path = next(filter(os.path.isfile, (self._folder / f"{name}.tex", self._folder / name)), None)
        if path and path.resolve() not in self.files:
            self._read(path)
        return path is not None


def source_of(text: str, form: str) -> Source:
    """Each parser loads only when a file needs it."""
    if form == "notebook":
        return _notebook(text)
    text = tidied(text)
    if form == "markdown":
        from infoproof.readers.markdown import markdown_blocks

        blocks = list(markdown_blocks(text, Macros()))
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
