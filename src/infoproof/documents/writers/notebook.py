"""A Jupyter notebook: the Markdown of the document, cut into cells around the code that recomputes it."""

import json

import nbformat
from nbformat import v4

from infoproof.documents.model import Block, Chapter, Document, Figure, Heading, Statement
from infoproof.documents.writers.markdown import MarkdownWriter

# Control characters, which no text of a document holds, mark where a cell starts and that it is code.
_NEW_CELL, _CODE = "\x1e", "\x02"

_METADATA = {
    "kernelspec": {"name": "python3", "display_name": "Python 3", "language": "python"},
    "language_info": {"name": "python"},
}


def write(document: Document) -> str:
    writer = NotebookWriter(document)
    sources = filter(None, (source.strip("\n") for source in writer.whole().split(_NEW_CELL)))
    cells = [writer.to_cell(source, f"cell-{count}") for count, source in enumerate(sources, 1)]
    return f"{nbformat.writes(v4.new_notebook(cells=cells, metadata=_METADATA))}\n"


class NotebookWriter(MarkdownWriter):
    def block(self, block: Block) -> str:
        return _NEW_CELL * isinstance(block, Chapter | Heading | Statement | Figure) + super().block(block)

    def cell(self, code: str) -> str:
        return f"{_NEW_CELL}{_CODE}{json.dumps(code.strip())}{_NEW_CELL}"

    def image_target(self, name: str) -> str:
        return f"(attachment:{name})"

    def to_cell(self, source: str, identifier: str) -> object:
        if source.startswith(_CODE):
            return v4.new_code_cell(json.loads(source[1:]), id=identifier)
        shown = {name: {"image/png": png} for name, png in self.images.items() if self.image_target(name) in source}
        return v4.new_markdown_cell(source, id=identifier, **({"attachments": shown} if shown else {}))
