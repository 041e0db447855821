"""Finding derivation scripts, and running them as the ordinary Python that they are."""

import runpy
import sys
import traceback
from collections.abc import Iterable
from contextlib import redirect_stdout
from dataclasses import dataclass
from pathlib import Path

from infoproof.derive.authoring import Book, Document
from infoproof.derive.failures import Origin, StepError
from infoproof.documents.files import PathLike
from infoproof.terms import InputError


@dataclass(frozen=True)
class Script:
    path: Path
    document: Document

    @property
    def name(self) -> str:
        return self.path.stem


def bundled() -> Path:
    """A wheel holds the bundled scripts inside the package, and a checkout beside `src`."""
    package = Path(__file__).resolve().parents[1]
    installed = package / "derivations"
    return installed if installed.is_dir() else package.parents[1] / "derivations"


def find_scripts(paths: Iterable[PathLike]) -> list[Path]:
    """Files as they are named, and the scripts of a folder by name, but for those that start with `_` or `.`."""
    found: dict[str, Path] = {}
    for path in map(Path, paths):
        for script in _scripts_at(path):
            if not found.setdefault(script.stem, script).samefile(script):
                raise InputError(f"{found[script.stem]} and {script} would be written to the same files: rename one")
    return list(found.values())


def _scripts_at(path: Path) -> list[Path]:
    if path.is_dir():
        scripts = sorted(script for script in path.glob("[!_.]*.py") if script.is_file())
        if not scripts:
            raise InputError(f"{path} holds no scripts")
        return scripts
    if not path.is_file():
        raise InputError(f"there is no file or folder {path}")
    if path.suffix != ".py":
        raise InputError(f"{path} is not a Python script; to judge the claims in a document, use check")
    return [path]


def run_script(path: Path) -> Script:
    """What a script prints goes to standard error, so that it cannot spoil the JSON on standard output."""
    search_path = sys.path[:]
    sys.path.insert(0, str(path.parent))
    try:
        with redirect_stdout(sys.stderr):
            names = runpy.run_path(str(path), run_name="__main__")
    except StepError:
        raise
    except (Exception, SystemExit) as error:
        raise InputError(_located(error, path)) from error
    finally:
        sys.path[:] = search_path
    documents = {value for value in names.values() if isinstance(value, Document)}
    if len(documents) != 1:
        raise InputError(
            f"{path} must leave one Document in a variable, and leaves {len(documents)}; "
            "start the name of a helper module with _"
        )
    return Script(path, documents.pop())


def _located(error: BaseException, path: Path) -> str:
    if isinstance(error, SyntaxError) and error.lineno:
        return f"{Origin(error.filename or str(path), error.lineno)}: SyntaxError: {error.msg}"
    lines = [line for frame, line in traceback.walk_tb(error.__traceback__) if frame.f_code.co_filename == str(path)]
    cause = str(error) if isinstance(error, InputError) else f"{type(error).__name__}: {error}"
    return f"{Origin(str(path), lines[-1]) if lines else path}: {cause}"


def in_reading_order(scripts: list[Script]) -> tuple[Script | None, list[Script]]:
    """The script of the Book, if there is one, and the chapters: those that it lists first, in its order."""
    covers = [(script, script.document) for script in scripts if isinstance(script.document, Book)]
    chapters = {script.name: script for script in scripts if not isinstance(script.document, Book)}
    if len(covers) > 1:
        raise InputError(f"{covers[0][0].path} and {covers[1][0].path} each start a Book: build them one at a time")
    if not covers:
        return None, list(chapters.values())
    cover, book = covers[0]
    if missing := [name for name in book.chapters if name not in chapters]:
        raise InputError(f"{cover.path} lists the chapter {missing[0]!r}, but no such script is being built")
    return cover, [chapters[name] for name in dict.fromkeys((*book.chapters, *chapters))]
