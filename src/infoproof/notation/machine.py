"""The LALR parser of the grammar. Its tables are built once and kept in the user's cache directory."""

import os
import sys
from collections.abc import Iterable, Iterator
from contextlib import suppress
from functools import cache
from pathlib import Path
from typing import Any

from lark import Lark
from lark.lexer import Lexer

from infoproof.notation.building import Builder
from infoproof.notation.scanning import Token

GRAMMAR = Path(__file__).with_name("grammar.lark")


class _Scanned(Lexer):
    """Hands on tokens that are already cut."""

    def __init__(self, configuration: object) -> None:
        """Lark passes its terminals' patterns here, and this grammar has none."""

    def lex(self, tokens: Iterable[Token]) -> Iterator[Any]:  # type: ignore[override]
        return iter(tokens)


def build_parser(**options: Any) -> Lark:
    return Lark(GRAMMAR.read_text(encoding="utf-8"), parser="lalr", lexer=_Scanned, transformer=Builder(), **options)


@cache
def parser() -> Lark:
    """Lark rebuilds tables that are stale or damaged. They are a pickle, so they never go in a shared directory."""
    with suppress(OSError, RuntimeError):
        folder = Path(os.environ.get("XDG_CACHE_HOME") or Path.home() / ".cache") / "infoproof"
        folder.mkdir(mode=0o700, parents=True, exist_ok=True)
        if os.access(folder, os.W_OK):
            return build_parser(cache=str(folder / f"grammar.{sys.implementation.cache_tag}.pickle"))
    return build_parser()
