"""Expand the simple macros that a document defines for itself."""

import re
from typing import NamedTuple

from infoproof.readers.blocks import line_ends
from infoproof.terms import InputError
from infoproof.terms.limits import MAX_NESTING

# A few characters may expand to this many, and a long text to this many times its length.
_ALLOWANCE, _GROWTH = 200_000, 20

_LONGEST_GROUP = 3_000

_COMMAND = re.compile(r"\\(?:[a-zA-Z]++|.)|%[^\n]*+")
_DEFINITION = re.compile(
    r"""\\(?:(?:(?:new|renew|provide)command|DeclareRobustCommand|(?P<operator>DeclareMathOperator))\*?\s*+
            \{?\s*+(?P<name>\\[a-zA-Z]++)\s*+\}?\s*+(?:\[(?P<count>\d)\]\s*+(?:\[(?P<default>[^\]]*+)\]\s*+)?)?
        |g?def\s*+(?P<plain>\\[a-zA-Z]++)\s*+(?P<parameters>(?:\#\d)*+))(?=\{)""",
    re.VERBOSE,
)
_DELIMITERS = re.compile(
    r"\\DeclarePairedDelimiter\s*+\{?(\\[a-zA-Z]++)\}?\s*+(\{[^{}]*+\}|\\[a-zA-Z]++)\s*+(\{[^{}]*+\}|\\[a-zA-Z]++)"
)
_ARGUMENT = re.compile(r"\s*+(\\[a-zA-Z]++|[^\\}])")
_OPTION = re.compile(r"\*|\[([^\]\n]*+)\]")
# A macro that branches or defines others is not simple. It stays unexpanded, and a formula that uses it is skipped.
_PROGRAM = re.compile(r"\\(?:if(?!f\b)|expandafter|(?:future)?let\b|[egx]?def\b|csname|(?:re)?newcommand|[a-zA-Z]*@)")
_BRACE = re.compile(r"\\.|[{}]")


class _Macro(NamedTuple):
    arguments: int
    default: str | None
    body: str


def group_end(text: str, start: int) -> int | None:
    """The end of the group in braces that opens at `start`."""
    depth = 0
    for brace in _BRACE.finditer(text, start, start + _LONGEST_GROUP):
        depth += {"{": 1, "}": -1}.get(brace[0], 0)
        if depth == 0:
            return brace.end()
    return None


class Macros:
    """The macros of one document. `comments` says whether `%` starts one."""

    def __init__(self, *, comments: bool = False) -> None:
        self._comments = comments
        self._known: dict[str, _Macro] = {}
        self._room = _ALLOWANCE

    def expand(self, text: str) -> str:
        """The text without its definitions and with their uses expanded, on the same lines."""
        self._room += _GROWTH * len(text)
        return self._expand(text, 0)

    def _expand(self, text: str, depth: int) -> str:
        pieces, done, position = [], 0, 0
        while command := _COMMAND.search(text, position):
            position = command.start() + 1 if command[0][0] == "%" and not self._comments else command.end()
            if found := self._define(text, command.start()) or self._use(text, command, depth):
                new, position = found
                pieces += [text[done : command.start()], new]
                # A comment keeps a line end that vanished from making an empty line, which would end a paragraph.
                pieces.append(
                    line_ends(text[command.start() : position]).replace("\n", "%\n" if self._comments else "\n")
                )
                done = position
        return "".join(pieces) + text[done:]

    def _define(self, text: str, start: int) -> tuple[str, int] | None:
        if pair := _DELIMITERS.match(text, start):
            # The first argument is the size, in brackets or as a star.
            self._known[pair[1]] = _Macro(2, "", f"{pair[2].strip('{}')} #2 {pair[3].strip('{}')}")
            return "", pair.end()
        if not (head := _DEFINITION.match(text, start)) or not (end := group_end(text, head.end())):
            return None
        body = text[head.end() + 1 : end - 1]
        count = int(head["count"] or len(head["parameters"] or "") // 2)
        body = rf"\operatorname{{{body}}}" if head["operator"] else body
        name = head["name"] or head["plain"]
        self._known.pop(name, None)
        if not _PROGRAM.search(body):
            self._known[name] = _Macro(count, head["default"], self._one_line(body))
        return "", end

    def _one_line(self, text: str) -> str:
        return (re.sub(r"(?<!\\)%[^\n]*+", "", text) if self._comments else text).replace("\n", " ")

    def _use(self, text: str, command: re.Match[str], depth: int) -> tuple[str, int] | None:
        if not (macro := self._known.get(command[0])) or not (found := _arguments(text, command.end(), macro)):
            return None
        arguments, end = found
        values = {f"#{place}": self._one_line(value) for place, value in enumerate(arguments, 1)}
        self._room -= 1 + len(macro.body) + sum(macro.body.count(key) * len(value) for key, value in values.items())
        if depth >= MAX_NESTING or self._room < 0:
            raise InputError(f"the macro {command[0]} expands without end, or beyond the limit")
        body = self._expand(re.sub(r"#\d", lambda key: values.get(key[0], key[0]), macro.body), depth + 1)
        # TeX reads letters one by one, so the expansion must not run into a word on either side.
        before = " " if text[command.start() - 1 : command.start()].isalpha() else ""
        return before + body + (" " if text[end : end + 1].isalnum() else ""), end


def _arguments(text: str, position: int, macro: _Macro) -> tuple[list[str], int] | None:
    arguments = []
    if macro.default is not None:
        option = _OPTION.match(text, position)
        arguments.append((option and option[1]) or macro.default)
        position = option.end() if option else position
    while len(arguments) < macro.arguments:
        if not (argument := _ARGUMENT.match(text, position)):
            return None
        if not (end := group_end(text, argument.start(1)) if argument[1] == "{" else argument.end()):
            return None
        arguments.append(text[argument.end() : end - 1] if argument[1] == "{" else argument[1])
        position = end
    return arguments, position
