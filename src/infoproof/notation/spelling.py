"""Unicode, Python and LaTeX spellings, rewritten to the plain one."""

import re
import unicodedata
from collections.abc import Callable, Iterator
from functools import cache
from typing import TypeAlias

from infoproof.notation.vocabulary import ACCENTS, GREEK, QUOTED, UNIT_WORDS

Replacement: TypeAlias = str | Callable[[re.Match[str]], str]


def _table(spellings: dict[str, str]) -> dict[str, str]:
    return {spelling: plain for plain, group in spellings.items() for spelling in group.split()}


_CHARACTERS = {
    **_table({
        "-": "− – — ‐ ‑ ‒ ﹣", "*": "× · ⋅ ∙ • ∗ ✕ ㆍ ・", "/": "÷ ∕ ⁄", "||": "‖ ∥", "|": "∣ │", "~": "∼ ˜",
        "<=": "≤ ⩽ ≦", ">=": "≥ ⩾ ≧", "!=": "≠", "~=": "≈ ≃ ≅ ≒", "=": "≔", "->": "→ ⟶ ↔", "...": "… ⋯", "'": "′",
        " inf ": "∞", " sqrt ": "√", " xor ": "⊕", " ceil(": "⌈", " floor(": "⌊", ")": "⌉ ⌋", "∑": "Σ", "⊥": "⫫ ⟂",
    }),
    **dict.fromkeys("\u200b\u200c\u200d\u2060\u2061\u2062\ufeff", ""),
}  # fmt: skip

_COMMANDS = {
    **_table({
        "*": "cdot times ast", "/": "div", "||": "| Vert lVert rVert parallel", "|": "mid vert lvert rvert",
        "<=": "le leq leqslant leqq", ">=": "ge geq geqslant geqq", "<": "lt", ">": "gt", "!=": "ne neq",
        "~=": "approx simeq cong fallingdotseq", "=": "coloneqq", "~ ": "sim", "⊥": "perp", ":": "colon",
        "->": "to rightarrow longrightarrow leftrightarrow", "...": "dots ldots cdots", "%": "%", "_": "_",
        "{": "{ lbrace", "}": "} rbrace", " [": "lbrack", "]": "rbrack", " inf ": "infty", " xor ": "oplus",
        " ceil(": "lceil", " floor(": "lfloor", ")": "rceil rfloor", " epsilon ": "varepsilon", " phi ": "varphi",
    }),
    **{word: f" {word} " for word in ("ln", "log", "lg", "exp", "min", "max", "sqrt")},
}  # fmt: skip

_FONT = r"\\(?:text(?:rm|it|bf|sf|tt|normal)?|math(?:rm|it|bf|sf|tt|op)|operatorname\*?|mbox|boldsymbol|bm)"
_DROPPED = r"q?quad|(?:display|text|script)style|(?:no)?limits|nonumber|notag|rm|bf|boxed|underline|(?:thin|en)space"
_UNSEEN = r"label|tag\*?|hspace|(?:text)?color|[hv]?phantom"
_SIZE = r"\\(?:left|right|middle|[Bb]igg?[lrm]?)(?![a-zA-Z])"
_GROUP = r"\{(?:[^{}]|\{(?:[^{}]|\{[^{}]*+\})*+\})*+\}"
_PART = rf"((?:[^{{}}]|{_GROUP}){{1,200}}?)"
_SINGLE = r"(\\[a-zA-Z]++|\w)"
_ARGUMENT = rf"\s*+({_GROUP}|\\[a-zA-Z]++|\w)"
_UNIT = "|".join(UNIT_WORDS)
_LETTERS = {letter: name for name, letter in GREEK.items()}
_MARKS = {mark: name for name, mark in ACCENTS.items()}


def _spaced(word: str, match: re.Match[str]) -> str:
    """A word in place of a match, kept apart from the words on either side but not from its subscript or bracket."""
    lead = "" if match.string[match.start() - 1 : match.start()] == "_" else " "
    return lead + word + (" " if match.string[match.end() : match.end() + 1].isalnum() else "")


def _command(match: re.Match[str]) -> str:
    return _spaced(match[1], match) if match[1] in GREEK else _COMMANDS.get(match[1], match[0])


def _character(match: re.Match[str]) -> str:
    character = match[0]
    if character in _CHARACTERS:
        return _CHARACTERS[character]
    plain = unicodedata.normalize("NFKC", character)
    if plain in _LETTERS:
        return _spaced(_LETTERS[plain], match)
    # A circled number or letter marks an item of a list.
    is_label = unicodedata.decomposition(character).startswith("<circle>") or "⑴" <= character <= "⒵"
    return _CHARACTERS.get(plain, plain if plain.isascii() and not is_label else character)


def _plain(text: str) -> str:
    return unicodedata.normalize("NFKC", text).replace("−", "-").replace("⁄", "/")


def _accented(match: re.Match[str]) -> str:
    letter, mark = list(unicodedata.normalize("NFD", match[0]))[:2]
    return f"{letter}_{_MARKS[mark]}"


def _braced(argument: str) -> str:
    return argument if argument.startswith("{") else f"{{{argument}}}"


def _fraction(match: re.Match[str]) -> str:
    return r"\frac" + "".join(map(_braced, filter(None, match.groups())))


def _infix(match: re.Match[str]) -> str:
    return rf"\frac{{{match[1]}}}{{{match[3]}}}" if match[2] == "over" else f" comb({match[1]}, {match[3]})"


def _subscript(match: re.Match[str]) -> str:
    joined = "_".join(re.findall(r"\w+", match[1]))
    return f"_{joined}{' ' if match.string[match.end() : match.end() + 1].isalnum() else ''}"


# Each rule has a cue: a pattern that is cheap to compile and that the text must hold for the rule to be tried.
_WIDE = r"[^\x00-\x7f]"
_RULES: tuple[tuple[str, str, Replacement], ...] = (
    (r"\$|\\[(\[]", r"\A\s*+(?:\$\$?|\\[(\[])(?=(?s:.*)(?:\$|\\[)\]])\s*+\Z)|(?:\$\$?|\\[)\]])\s*+\Z", " "),
    (r"\d(?:_|\\,)\d", r"(?<![\w.])\d{1,3}(?:(?:_|\\,)\d{3})++(?!\d)", lambda m: re.sub(r"\D", "", m[0])),
    # A radical sign covers one number, so `√2/2` is half of a root.
    (r"√|\\sqrt", r"(?:√|\\sqrt)\s*+([\d.]++)(?=/)", r" sqrt(\1)"),
    (
        r"∛|\\sqrt\s*\[",
        rf"(?:∛|\\sqrt\s*+\[(\w++)\])\s*+({_GROUP}|[\d.]++|\w)",
        lambda m: f"{{{_braced(m[2])}^(1/{m[1] or 3})}}",
    ),
    ("⁄", r"([⁰¹²³⁴-⁹]++⁄[₀-₉]++)", lambda m: f"{{{_plain(m[1])}}}"),
    (_WIDE, r"(\d*+)([¼-¾⅐-⅞])", lambda m: f"{{{m[1]}{'+' if m[1] else ''}{_plain(m[2])}}}"),
    (_WIDE, r"[⁺⁻]?[⁰¹²³⁴-⁹ⁿ]++|[⁺⁻]", lambda m: f"^{{{_plain(m[0])}}}"),
    (_WIDE, r"[₀-₉ₐ-ₜᵢⱼ]++", lambda m: f"_{{{_plain(m[0])}}}"),
    (_WIDE, r"[a-zA-Zα-ω][\u0302-\u0304]|(?<![^\W\d])[ŷŶ](?![^\W_])", _accented),
    (_WIDE, r"[\u1100-\u11ff]++", lambda m: unicodedata.normalize("NFC", m[0])),
    (_WIDE, r"[^\x00-\x7f가-힣]", _character),
    (r"L[onON]", r"(?<![a-zA-Z_])(?:Log|Ln|LOG(?=2|10)|LN)(?=[\d_(]|\s++[\d(])", lambda m: m[0].lower()),
    (r"[a-z]\.[a-z]", r"\b(?:np|numpy|torch)\.(?:array|tensor)(?=\()", ""),
    (r"\.log\(", r"\b(?:math|sympy)\.(?=log\((?:[^(),]|\([^()]*+\))++,)", ""),
    (r"[a-z]\.[a-z]", r"\b(?:np|numpy|math|sympy|torch)\.(\w+)", lambda m: "ln" if m[1] == "log" else m[1]),
    (r"\\|~", rf"\\[,;:! \n]|~(?={_FONT}|(?:{_UNIT})\b)|\\(?:{_DROPPED})(?![a-zA-Z])|\\(?:{_UNSEEN}){_GROUP}", " "),
    (r"\\(?:num|SI|qty)", r"\\(?:num|SI|qty)\{([-\d.e]++)\}(?:\{\\?(\w++)\})?", lambda m: f" {m[1]} {m[2] or ''} "),
    (r"\\over|\\choose", rf"\{{{_PART}\\(over|choose)(?![a-zA-Z]){_PART}\}}", _infix),
    (r"binom", rf"\\[dt]?binom{_ARGUMENT}{_ARGUMENT}", r" comb(\1, \2)"),
    (r"\\", rf"{_SIZE}\s*+(?:\.(?!\d)|(\[))?", lambda m: " [" if m[1] else ""),
    (r"\\", rf"\\(?:[dtcs]|nice)?frac\s*+(?:{_SINGLE}\s*+{_SINGLE}?|(?=\{{))", _fraction),
    (r"\\", rf"(\\frac{_GROUP})\s*+{_SINGLE}", r"\1{\2}"),
    (r"/|per", rf"({_UNIT})(?:\s*+/\s*+|\s++per\s++)(?:[^\W\d]{{2,}}+(?: use)?|s\b)(?!\s*+[(\d])", r"\1"),
    (r"\\", rf"{_FONT}\s*+\{{\s*+((?:\w|\\_)++)\s*+\}}", lambda m: _spaced(m[1].replace("\\", ""), m)),
    (r"\\", rf"{_FONT}(?![a-zA-Z])", " "),
    (r"\\math", r"\\math(?:bb|cal)\s*+\{(H|I|D|KL)\}(?=\s*+[(\[]|_\{*+KL)", r" \1"),
    (
        r"\\",
        r"\\(?:wide)?(hat|tilde|bar|overline)(?![a-zA-Z])\s*+(?:\{\s*+\\?(\w++)\s*+\}|\\([a-zA-Z]++)|(\w))",
        lambda m: _spaced(f"{m[2] or m[3] or m[4]}_{m[1].replace('overline', 'bar')}", m),
    ),
    (r"\{", r"\{\s*+\\?(\w++)\s*+\}(?=_)|\{\s*+\\?(ln|log|exp)\s*+\}", lambda m: _spaced(m[1] or m[2], m)),
    # TeX takes one digit for the base. So does a plain `log_20.5` or `log_28`, which would have no argument otherwise.
    (r"log\s*_", r"\\log\s*+_\s*+(10|\w)|log_(2)(?=\d++\s*+(?:[-+*/.=)]|$))", lambda m: f" log_{{{m[1] or m[2]}}} "),
    (r"log\s*_", r"\\?log\s*+_\s*+(?:\{\s*+([\w./]++)\s*+\}|(\d++|[a-z]))", lambda m: f" log_ {{{m[1] or m[2]}}} "),
    (r"\\", r"\\log(2|10)(?=\s*+\()", r" log\1"),
    (r"\\", r"\\sum(?![a-zA-Z])", "∑"),
    # A range from 1 to a letter that is used nowhere else, or membership in a set, is the whole alphabet.
    ("∑", r"∑\s*+_\{\s*+(\w)\s*+=\s*+1\s*+\}\s*+\^\s*+\{?([a-zA-Z])\}?(?!.{0,999}(?<![\w^{\\])\2\b)", r"∑_\1 "),
    ("∑", r"∑\s*+_\{\s*+(\w)\s*+(?:\\in|∈)\s*+(?:\\mathcal\s*+)?(?:\{\s*+\w\s*+\}|\w)\s*+\}", r"∑_\1 "),
    ("∑", rf"∑\s*+_{_ARGUMENT}", lambda m: f"∑ {_braced(m[1])}"),
    ("∑", r"∑(?! \{)(?=[^=∑]{0,200}?(?:_\{?([ijkx])\b|[\[(]([ijkx])[\])]))", lambda m: f"∑ {{{m[1] or m[2]}}}"),
    (r"frac", r"\\frac\{\s*+(d|\\partial)\s*+\}\s*+\{\s*+\1\s*+(\w++)\s*+\}", r"\\diff_ {\2}"),
    (
        r"m(?:in|ax)\s*_",
        rf"\\?(?<!\w)(arg)?\s*+\\?(min|max)\s*+_{_ARGUMENT}",
        lambda m: rf"\{m[1] or ''}{m[2]}_ {_braced(m[3])}",
    ),
    (r"lim\s*_", r"\\?(?<![a-zA-Z])lim\s*+_", r"\\lim "),
    (r"\\not", r"\\not\s*+=", "!="),
    (r"\\", r"\\(?!sqrt\s*+\[|m(?:in|ax)_)([a-zA-Z]++|[{}|%_])", _command),
    (r"_\s*\{", r"(?<!log|min|max|iff)\s*+_\s*+\{([\w\s,]++)\}", _subscript),
)

_FOREIGN = re.compile(r"[^\x00-\x7f]|[\\_{$]|[a-z]\.[a-z]|L[onON]|~[bnd]|t(?:s? per|s?/)")


@cache
def _compiled(pattern: str) -> re.Pattern[str]:
    return re.compile(f"{QUOTED}|{pattern}")


def _edits(text: str, cue: str, pattern: str, replacement: Replacement) -> Iterator[tuple[int, int, str]]:
    if re.search(cue, text):
        for match in _compiled(pattern).finditer(text):
            if match[0][0] not in "\"'":
                yield *match.span(), match.expand(replacement) if isinstance(replacement, str) else replacement(match)


class Respelled:
    """A text in the plain spelling, which knows where each of its places came from."""

    def __init__(self, source: str) -> None:
        self.text = source
        self._passes: list[list[tuple[int, int, str]]] = []
        for rule in _RULES if _FOREIGN.search(source) else ():
            if edits := list(_edits(self.text, *rule)):
                self._apply(edits)

    def _apply(self, edits: list[tuple[int, int, str]]) -> None:
        pieces, done = [], 0
        for start, end, new in edits:
            pieces += [self.text[done:start], new]
            done = end
        self.text = "".join(pieces) + self.text[done:]
        self._passes.append(edits)

    def origin(self, position: int) -> int:
        for edits in reversed(self._passes):
            growth = 0
            for start, end, new in edits:
                if position < start + growth + len(new):
                    position = min(position, start + growth)
                    break
                growth += len(new) - (end - start)
            position -= growth
        return position
