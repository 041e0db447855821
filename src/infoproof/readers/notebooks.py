"""The cells of a Jupyter notebook. Its code is never run."""

import warnings
from collections.abc import Iterator

import nbformat

from infoproof.readers.blocks import Block, Place, tidied
from infoproof.readers.macros import Macros
from infoproof.readers.markdown import markdown_blocks
from infoproof.terms import InputError


def notebook_cells(source: str) -> list[tuple[str, str]]:
    """The type and the text of each cell."""
    try:
        with warnings.catch_warnings(action="ignore"):
            notebook = nbformat.convert(nbformat.reader.reads(source), 4)
        return [(cell["cell_type"], tidied(cell.get("source", ""))) for cell in notebook["cells"]]
    except (ValueError, LookupError, AttributeError, TypeError, RecursionError, nbformat.ValidationError) as error:
        raise InputError(f"it is not a Jupyter notebook: {str(error).partition(':')[0][:100]}") from None


def cell_blocks(kind: str, text: str, cell: int, macros: Macros) -> Iterator[Block]:
    magic, _, body = text.lstrip().partition("\n")
    after_magic = Place(text.count("\n") - body.count("\n") + 1, cell)
    if kind == "markdown":
        yield from markdown_blocks(text, macros, cell)
    elif kind == "code" and magic.split()[:1] == ["%%claims"]:
        yield Block("lone sheet", body, after_magic)
    elif kind == "code":
        yield Block("code", text, Place(1, cell))
