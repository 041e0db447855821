"""Plain text to the grammar's tokens. What a word, a bar or a sign is depends on its neighbours."""

import re
from collections.abc import Iterator
from typing import Any, NamedTuple, NoReturn

from infoproof.notation.building import Function, information
from infoproof.notation.numerals import counted, read_numeral, read_plain_number
from infoproof.notation.vocabulary import (
    CONSTANT_WORDS,
    FUNCTION_WORDS,
    GREEK,
    PREFIX_WORDS,
    QUOTED,
    UNIT_WORDS,
    WORD,
)
from infoproof.terms import Call, InputError, Name, Term
from infoproof.terms.heads import LOGARITHMS
from infoproof.terms.limits import MAX_NESTING

_NUMERAL = r"(?:[0-9]++(?:\.[0-9]++)?|\.[0-9]++)(?:[eE][-+]?[0-9]++)?"
_PLAIN_NUMBER = rf"\s*+-?{_NUMERAL}(?:/{_NUMERAL})?\s*+"
_VARIABLES = r" *+[A-Z]\w*+ *+(?:, *+[A-Z]\w*+ *+)*+"

# `run` and `measure` take a long list in one step; they mean what their pieces would.
_TOKEN = re.compile(
    rf"""\s*+(?:
      (?P<measure>[HI]\((?P<groups>{_VARIABLES}(?:;{_VARIABLES})*+)(?:\|(?P<given>{_VARIABLES}))?\))
    | (?P<run>(?<=[(\[])(?:{_PLAIN_NUMBER},)++{_PLAIN_NUMBER}(?=[)\]]))
    | (?P<repeat>\[{_PLAIN_NUMBER}(?:,{_PLAIN_NUMBER})*+\]\s*+\*\s*+(?![01]\b)[0-9]++(?![.^/])
        | (?<=[(])[0-9]++\s*+\*\s*+\[{_PLAIN_NUMBER}\])
    | (?P<factorial>[0-9]++!(?!=))
    | (?P<number>{_NUMERAL}(?:\.(?![\d.]))?(?:\.\.\.|\s++\.\.\.(?!\s*+[-+*\d]))?(?:\s*+%)?)
    | (?P<log>log_\ \{{(?P<base>[\w./]++)\}})
    | (?P<operator>∑|\\(?:diff|(?:arg)?(?:min|max))_(?=\ \{{))
    | (?P<word>{WORD})
    | (?P<side>(?:\^\s*+)?[-+](?=\s*+[)}}])|\^\s*+\{{\s*+[-+]\s*+\}})
    | (?P<quoted>{QUOTED})
    | (?P<symbol>\*\*|->|[<>!~=:]=|\\[a-zA-Z]*+|\.\.\.|\S)
    )""".replace(" *+", r"[ ]*+"),
    re.VERBOSE,
)
_FACTORIAL = re.compile(r"[0-9]++!")
_BRACKET = re.compile(r"\s*+[(\[{]")
# `ln2` and `log4` hold their argument, and `log3(9)` its base. After `log`, 2 and 10 are always a base.
_JOINED_LOGARITHM = re.compile(r"(ln)[0-9]++|(log)(?!2|10)[0-9]++")
_ARGUMENT = re.compile(r"\(|\s++[(\d]")
_CLOSER = re.compile(r"\s*+[)\]}]")
_RANGE = re.compile(r" \{\s*+\w++\s*+=")
_LABEL_END = re.compile(r"\s*+[,:)\]}]")
_ARGUMENT_LIST = re.compile(r"\((?:[\w\s.']*+\)|[^()]*?[,|=;])")
_INTEGER_FRACTION = re.compile(r"[0-9]++/[0-9]++(?![.eE%][\d-]|%)")
# After a function without brackets: `log 1/x`, which would be 0, and `log 2x`, `log 2 pi` or `log2.5`.
_LOOSE_ARGUMENT = re.compile(
    rf"1/(?![0-9]++(?!\.\d))|{_NUMERAL}(?:[a-z](?![a-zA-Z])|\s*+pi\b)|(?<=log2)\.\d|[0-9]++/[0-9]++\s*+(?:\^|\*\*)"
)
_BRACED_POWER = re.compile(r"\s*+\{[\w.]++\}\s*+\^")

_SYMBOLS = {
    **dict.fromkeys(("=", "==", ":=", "~=", "!=", "<", "<=", ">", ">="), "RELATION"),
    **dict.fromkeys(("^", "**"), "_POWER"),
    **dict.fromkeys("+-", "SIGN"),
    "*": "TIMES", "/": "OVER", "->": "_ARROW", "⊥": "_PERP", "~": "TILDE", ";": "SEPARATOR", ":": "_COLON",
    "\\frac": "_FRAC", "\\lim": "LIMIT",
}  # fmt: skip
_OPENERS = {"(": "_LROUND", "[": "_LSQUARE", "{": "_LBRACE"}
_CLOSERS = {")": ("(", "_RROUND"), "]": ("[", "_RSQUARE"), "}": ("{", "_RBRACE")}
_OPERAND_ENDS = frozenset({"VALUE", "_RROUND", "_RSQUARE", "_RBRACE", "_RABS"})
_DIVERGENCES = ("KL", "JS", "TV")


class _Token(NamedTuple):
    type: str
    value: Any
    start: int


class Token(_Token):
    # Lark copies these from the last token to its end marker.
    start_pos = line = column = end_line = end_column = end_pos = None


class _Bracket(NamedTuple):
    symbol: str
    start: int
    head: str | None


class Scanner:
    """The tokens of one text. `start` is where the latest token began, so that errors can point at it."""

    def __init__(self, text: str) -> None:
        self.text = text
        self.start = self.end = 0
        self.last = Token("", None, 0)
        self.tokens: list[Token] = []
        self._open: list[_Bracket] = []

    def __iter__(self) -> Iterator[Token]:
        while match := _TOKEN.match(self.text, self.end):
            kind = str(match.lastgroup)
            self.start, self.end = match.span(kind)
            token_type, value = getattr(self, f"_{kind}")(match)
            self.last = Token(token_type, value, self.start)
            self.tokens.append(self.last)
            yield self.last
        if self._open:
            self.start = self._open[-1].start
            raise InputError(f"this '{self._open[-1].symbol}' is never closed")
        self.start = self.end

    def _follows_operand(self) -> bool:
        return self.last.type in _OPERAND_ENDS

    def _measure(self, match: re.Match[str]) -> tuple[str, Term]:
        groups = [tuple(group.replace(" ", "").split(",")) for group in match["groups"].split(";")]
        given = tuple(match["given"].replace(" ", "").split(",")) if match["given"] else ()
        return "VALUE", information(match["measure"][0], groups, given, ())

    def _run(self, match: re.Match[str]) -> tuple[str, list[Term]]:
        return "RUN", [read_plain_number(entry.strip()) for entry in match["run"].split(",")]

    def _repeat(self, match: re.Match[str]) -> NoReturn:
        raise InputError(
            "this repeats a list in Python but is a product in mathematics: "
            "write out the entries or uniform(n), or use round brackets for a product"
        )

    def _factorial(self, match: re.Match[str]) -> tuple[str, Term]:
        self._check_operator()
        return "VALUE", counted("factorial", [read_numeral(match["factorial"][:-1])])

    def _check_operator(self) -> None:
        is_closed = self.text.startswith(("H(", "I("), self.last.start) or _FACTORIAL.match(self.text, self.last.start)
        if self.last.type == "VALUE" and not is_closed:
            raise InputError("an operator is missing before this number")

    def _number(self, match: re.Match[str]) -> tuple[str, Term]:
        self._check_operator()
        if self.last.type == "PREFIX" and _LOOSE_ARGUMENT.match(self.text, self.start):
            raise InputError("this can be read in two ways: put the function's argument in brackets")
        if self.last.type == "PREFIX" and (fraction := _INTEGER_FRACTION.match(self.text, self.start)):
            self.end = fraction.end()
            return "VALUE", read_plain_number(fraction[0])
        written = "".join(match["number"].split())
        return "VALUE", read_numeral(written if written.endswith("...") else written.removesuffix("."))

    def _log(self, match: re.Match[str]) -> tuple[str, Function]:
        base = match["base"]
        if base in ("2", "10", "e"):
            return self._function(Function("ln" if base == "e" else f"log{base}"))
        if not re.fullmatch(f"{_PLAIN_NUMBER}|{WORD}", base):
            raise InputError("the base of a logarithm is a number or a name")
        value = Call(base) if base == "pi" else Name(base) if base[0].isalpha() else read_plain_number(base)
        return self._function(Function("log", (value,)))

    def _operator(self, match: re.Match[str]) -> tuple[str, Function]:
        word = match["operator"].strip("\\_")
        if _RANGE.match(self.text, self.end):
            raise InputError("an index runs over a whole alphabet, as in sum(p[i], i); write out a range term by term")
        return "OPERATOR", Function({"∑": "sum", "min": "minimum", "max": "maximum"}.get(word, word))

    def _function(self, function: Function) -> tuple[str, Function]:
        # Braces do not show in print, so `\log{x}^2` is `log x^2`.
        is_bare = function.head in LOGARITHMS and _BRACED_POWER.match(self.text, self.end)
        return "FUNCTION" if _BRACKET.match(self.text, self.end) and not is_bare else "PREFIX", function

    def _word(self, match: re.Match[str]) -> tuple[str, object]:
        word = match["word"]
        if self._follows_operand() and word == "xor":
            return "_XOR", word
        if self._follows_operand() and word in UNIT_WORDS:
            return "UNIT", UNIT_WORDS[word]
        if word in CONSTANT_WORDS:
            return "VALUE", Call(CONSTANT_WORDS[word])
        if word.endswith("_"):
            raise InputError("a subscript is a name or a number, as in x_1, p_i or log_3")
        if joined := _JOINED_LOGARITHM.fullmatch(word):
            if joined[2] == "log" and _ARGUMENT.match(self.text, self.end):
                return self._function(Function("log", (read_numeral(word[3:]),)))
            word = joined[1] or joined[2]
            self.end = self.start + len(word)
        if word in PREFIX_WORDS and not _LABEL_END.match(self.text, self.end):
            return self._function(Function(FUNCTION_WORDS[word]))
        if word in FUNCTION_WORDS and _BRACKET.match(self.text, self.end):
            return "FUNCTION", Function(FUNCTION_WORDS[word])
        if self._is_applied(word):
            return "FUNCTION", Function("apply", (Name(word),))
        return "VALUE", Name(word)

    def _is_applied(self, word: str) -> bool:
        """`x(1 - x)` is a product, but `p(x)` and `Gain(S)` are not."""
        if not self.text.startswith("(", self.end):
            return False
        stem = word.partition("_")[0].rstrip("0123456789'")
        return (len(stem) > 1 and stem not in GREEK) or bool(_ARGUMENT_LIST.match(self.text, self.end))

    def _side(self, match: re.Match[str]) -> tuple[str, int]:
        return "SIDE", 1 if "+" in match["side"] else -1

    def _quoted(self, match: re.Match[str]) -> tuple[str, Term]:
        escapes = {"n": "\n", "r": "\r", "t": "\t"}
        return "VALUE", Name(re.sub(r"\\(.)", lambda escape: escapes.get(escape[1], escape[1]), match["quoted"][1:-1]))

    def _symbol(self, match: re.Match[str]) -> tuple[str, str]:
        symbol = match["symbol"]
        if symbol in _SYMBOLS:
            return _SYMBOLS[symbol], "=" if symbol in ("==", ":=") else symbol
        if symbol == ",":
            return "TRAILING_COMMA" if _CLOSER.match(self.text, self.end) else "_COMMA", symbol
        if symbol in _OPENERS:
            self._enter(symbol)
            indexing = symbol == "[" and isinstance(self.last.value, Name) and self.text[self.start - 1] != " "
            return "_INDEX" if indexing else _OPENERS[symbol], symbol
        if symbol in _CLOSERS:
            return self._leave(symbol), symbol
        if symbol == "|":
            return self._bar()
        raise InputError(f"the command {symbol} is not part of the notation" if symbol[1:].isalpha() else
                         f"{symbol!r} is not part of the notation")  # fmt: skip

    def _enter(self, symbol: str) -> None:
        if len(self._open) >= MAX_NESTING:
            raise InputError(f"brackets are nested more than {MAX_NESTING} deep, which is the limit")
        self._open.append(_Bracket(symbol, self.start, self.last.value.head if self.last.type == "FUNCTION" else None))

    def _leave(self, symbol: str) -> str:
        opener, kind = _CLOSERS[symbol]
        if not self._open:
            raise InputError(f"this '{symbol}' closes nothing")
        if (found := self._open.pop().symbol) != opener:
            raise InputError(f"this '{symbol}' does not match the '{found}' before it")
        return kind

    def _bar(self) -> tuple[str, str]:
        """A bar closes or opens an absolute value, parts a divergence's arguments, or starts a condition."""
        inside = self._open[-1] if self._open else None
        if self._follows_operand():
            if inside and inside.symbol == "|":
                self._open.pop()
                return "_RABS", "|"
            if second := re.compile(r"\s*+\|").match(self.text, self.end):
                self.end = second.end()
            if second or (inside and inside.head in _DIVERGENCES):
                return "SEPARATOR", "||"
            if inside.head in ("H", "I", "apply", "independent") if inside else "~" in self.text.replace("~=", ""):
                return "_BAR", "|"
        self._enter("|")
        return "_LABS", "|"
