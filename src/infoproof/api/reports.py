"""What every result can do: print, display and save itself."""

from abc import ABC, abstractmethod
from pathlib import Path
from typing import Any

from infoproof.documents import files
from infoproof.documents.model import Document
from infoproof.documents.writers import terminal


class Report(ABC):
    """A subclass gives `document()` and `to_dict()`, and may override `certificate_json()` and `inputs()`."""

    @abstractmethod
    def document(self) -> Document:
        """The result, laid out for a reader."""

    @abstractmethod
    def to_dict(self) -> dict[str, Any]:
        """The result as `--json` prints it."""

    def full_document(self) -> Document:
        """What is saved to a file, which may hold more working than is printed."""
        return self.document()

    def certificate_json(self) -> str | None:
        """The text of the certificate that `replay` checks, if the result has one."""
        return None

    def inputs(self) -> tuple[files.PathLike, ...]:
        """The files that the result was read from. They are never overwritten."""
        return ()

    def to_json(self) -> str:
        import json

        return json.dumps(self.to_dict(), ensure_ascii=False, indent=2)

    def to_text(self, width: int = 100, encoding: str = "utf-8") -> str:
        """The result for a terminal of this width, using only characters that the encoding has."""
        return terminal.encodable(terminal.write(self.document(), width), encoding)

    def save(self, path: files.PathLike) -> Path:
        """Write .tex, .pdf, .html, .md or .ipynb, by the suffix. A .json is the certificate, or else `to_dict()`."""
        if files.read_format(Path(path).suffix, (*files.FORMATS, "json")) != "json":
            return files.save(self.full_document(), path, self.inputs())
        content = (self.certificate_json() or self.to_json()).rstrip() + "\n"
        return files.write_file(path, content.encode("utf-8", "backslashreplace"), self.inputs())

    def __str__(self) -> str:
        return self.to_text()

    def _repr_pretty_(self, printer: Any, cycle: bool) -> None:
        printer.text(str(self))

    def _repr_markdown_(self) -> str:
        from infoproof.documents.writers import markdown

        return markdown.fragment(self.document())
