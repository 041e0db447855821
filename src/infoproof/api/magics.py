"""`%load_ext infoproof` adds the `%%claims` cell, which is checked as a sheet."""

from typing import Any

from infoproof.api.checks import CheckReport
from infoproof.checking.files import check_source
from infoproof.checking.outcomes import Settings
from infoproof.documents.texts import LANGUAGES
from infoproof.documents.views.checks import CELL
from infoproof.readers.documents import source_of
from infoproof.terms import InputError


def claims(line: str, cell: str) -> CheckReport:
    """Check the cell as a sheet: one claim, `given` or `unit` a line. `%%claims ko` answers in Korean."""
    lang = line.replace("--lang", "").strip(" =") or "en"
    if lang not in LANGUAGES:
        raise InputError(
            f"%%claims takes only a language ({' or '.join(LANGUAGES)}); set a unit with a line `unit nats`"
        )
    # The magic's own line is the first of the cell.
    return CheckReport((check_source(CELL, source_of("\n" + cell, "sheet"), Settings()),), lang, verbose=True)


def load_ipython_extension(shell: Any) -> None:
    shell.register_magic_function(claims, magic_kind="cell")
