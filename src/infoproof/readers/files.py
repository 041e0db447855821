"""A file's bytes and text, or a refusal that names the cause."""

from math import inf
from os import PathLike
from pathlib import Path
from typing import Any

from infoproof.terms import InputError

# Left to choose among all encodings, the library takes short CP949 files for Big5.
ENCODINGS = ["utf_8", "utf_16", "cp949", "cp1252"]
# Mathematics looks like noise to the library. With next to no sample to score, it goes by which encodings are valid.
_BY_VALIDITY: dict[str, Any] = {"steps": 1, "chunk_size": 1, "threshold": inf, "preemptive_behaviour": False}


def read_bytes(path: str | PathLike[str], limit: int) -> bytes:
    """The content of a file or pipe of at most `limit` bytes."""
    try:
        too_big = Path(path).stat().st_size > limit
        with Path(path).open("rb") as file:
            content = b"" if too_big else file.read(limit + 1)
    except (OSError, ValueError) as error:
        raise InputError(f"cannot read {path}: {getattr(error, 'strerror', error)}") from error
    if too_big or len(content) > limit:
        raise InputError(f"{path} is larger than the limit of {limit:,} bytes")
    return content


def read_text(path: str | PathLike[str], limit: int) -> str:
    """The text of a file, without its BOM and with its line endings as they are."""
    from charset_normalizer import from_bytes

    match = from_bytes(read_bytes(path, limit), cp_isolation=ENCODINGS, **_BY_VALIDITY).best()
    if match is None or "\0" in (text := str(match)):
        cause = "in UTF-8, UTF-16, CP949 or Windows-1252" if match is None else "(it holds NUL bytes)"
        raise InputError(f"{path} is not text {cause}; if it should be, save it as plain UTF-8")
    return text
