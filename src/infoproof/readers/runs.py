"""Find the stretches of mathematics in prose, marked or not.

A word next to an operator belongs to the stretch, so that no part of a side is ever taken for the whole.
"""

import re
from collections.abc import Iterator
from typing import NamedTuple

from infoproof.notation.vocabulary import CONSTANT_WORDS, GREEK, PREFIX_WORDS
from infoproof.readers.blocks import CLOSE, OPAQUE, OPEN
from infoproof.readers.chains import RELATION, UNIT

TIMES_LETTER = r"(?<=[\d)])\ ?[xX](?=\ ?[\d(]|\ ?\.\d|\ (?:log|ln))"

_HANGUL = "가-힣ㄱ-ㅣ\u1100-\u11ff\u3040-\u30ff\u4e00-\u9fff"
_NUMBERED = r"(?i:step|problem|example|exercise|question|case|part|week|table|figure|section|chapter|eq|문제|예제|단계)"
_TOKEN = re.compile(
    rf"""(?P<math>{OPEN}[^{CLOSE}]*+{CLOSE})
    | (?P<stop>^[ \t]*+\(?(?:\d\d?|[a-z]|[ivx]++)\)(?=\s)
        | (?<=[^\W\d]\ |[.,;:]\ )\((?:\d|[a-h])\)(?=\ [^-−+*/×·=]|\ [-−]\S)
        | [①-⓿㉠-㉻]|^[ \t]*+\[\d\d?\](?=\s)|[(\[]\d\d?\ ?(?:points?|pts?|marks?|점)[)\]]
        | [(\[<]{_NUMBERED}\.?\ ?\d++(?:[-.]\d++)*+[)\]>]
        | \b{_NUMBERED}\.?\ ?\d++(?:\.\d++)*+(?:\ [-–](?=\ ))?|\b(?:e\.g|i\.e|i\.i\.d)\.|<?[-=]++>|[-=_*~─]{{3,}}+)
    | (?P<relation>{RELATION})
    | (?P<number>(?:[0-9]++(?:\.[0-9]++)?|(?<!\w)\.[0-9]++)(?:[eE][-+−]?[0-9]++)?(?:\.\.\.|…)?(?:\ ?%)?|[¼-¾⅐-⅞∞])
    | (?P<operator>(?<=\d)[,:](?=\d)|(?<=\d)(?<!\.\d)(?<!\.\d\d)(?<!\.\d\d\d)!|(?<=[-+*×]\ )(?:\.\.\.|[…⋯])
        | \b(?:times|plus|minus|over|mod|modulo|xor|divided\ by|multiplied\ by|squared|cubed|choose)\b
        | 곱하기|더하기|빼기|나누기|{TIMES_LETTER}|\\(?!log|ln|frac|sqrt)[a-zA-Z]++)
    | (?P<unit>{UNIT}(?:/[a-z]++|/[{_HANGUL}]++)?)
    | (?P<function>\\?log_\{{\w++\}})
    | (?P<word>(?:np\.|math\.|\\)?[^\W\d_{_HANGUL}¼-¾⅐-⅞](?:[^\W{_HANGUL}¼-¾⅐-⅞]|[\u0300-\u036f]|['’](?=[a-z]))*+)
    | (?P<foreign>[{_HANGUL}]++|{OPAQUE})
    | (?P<open>[(\[{{]) | (?P<close>[)\]}}])
    | (?P<mark>[.,;:!?"'“”‘’「」『』—―•→⇒⟹⇔∴∵。，、✓✔✗❌✅#]|(?<!\S)\||\|(?!\S))
    | (?P<symbol>\*\*|\S)""",
    re.VERBOSE | re.MULTILINE,
)
_KINDS = {"stop": "mark", "symbol": "operator"}
_FUNCTIONS = frozenset({*PREFIX_WORDS, "sin", "cos", "tan", "tanh", "sigmoid", "Log", "Log2", "Log10", "Ln"})
_LETTER = re.compile(
    r"[^\W\d_](?:[_\d₀-₉ₐ-ₜᵢⱼ²³¹⁰-ⁿ\u0300-\u036f].*)?|(?:\\|np\.|math\.|[Ll]og[_\d₀-₉ₑ]|ln\d).*|[⁰-ⁿ²³¹]++"
)
_STARTS_RELATED = re.compile(rf"{OPEN}[\s&]*+(?:{RELATION}|[+*/×]|\\times|\\cdot)")
_ENDS_OPEN = re.compile(rf"(?:{RELATION}|[-+*/×]|\\times|\\cdot)\s*+{CLOSE}$")
_PROSE = ("word", "foreign", "math")
_JOINERS = ("operator", "relation")


class Run(NamedTuple):
    start: int
    end: int


class _Item(NamedTuple):
    kind: str
    start: int
    end: int


def find_runs(text: str, *, in_table: bool = False) -> Iterator[Run]:
    items = _grouped(text, [_item(token) for token in _TOKEN.finditer(text)], in_table)
    first = None
    for place, item in enumerate(items):
        if first is not None and (item.kind == "mark" or not _joins(text, items, place)):
            yield Run(items[first].start, items[place - 1].end)
            first = None
        if first is None and item.kind != "mark":
            first = place
    if first is not None:
        yield Run(items[first].start, items[-1].end)


def _item(token: re.Match[str]) -> _Item:
    kind, word = str(token.lastgroup), token[0]
    if kind == "word" and word not in ("a", "A", "I"):
        if word in _FUNCTIONS or word.startswith(("log_", "log₂", "\\")):
            kind = "function"
        elif word in CONSTANT_WORDS or word in GREEK or _LETTER.fullmatch(word):
            kind = "letter"
    return _Item(_KINDS.get(kind, kind), *token.span())


def _grouped(text: str, tokens: list[_Item], in_table: bool) -> list[_Item]:
    """Make one item of each bracket that holds mathematics, with the name before it. Other brackets are marks."""
    items: list[_Item] = []
    opened: list[int] = []
    for token in tokens:
        if token.kind == "open":
            opened.append(len(items))
        elif token.kind == "close" and opened:
            first = opened.pop()
            if group := _group(items, first, token):
                del items[first - (group.start < items[first].start) :]
                items.append(group)
                continue
            del opened[:]
        items.append(token)
    marks = ("(", ")", "[", "]", "{", "}", "|" if in_table else "")
    return [item._replace(kind="mark") if text[item.start : item.end] in marks else item for item in items]


def _group(items: list[_Item], first: int, closer: _Item) -> _Item | None:
    kinds = {item.kind for item in items[first + 1 :]}
    name = items[first - 1] if first and items[first - 1].end == items[first].start else None
    if "math" in kinds:
        return None
    if name and (name.kind in ("letter", "function") or (name.kind == "word" and "relation" not in kinds)):
        return _Item("call", name.start, closer.end)
    if "relation" in kinds or (kinds & {"word", "foreign"} and not kinds & {"operator", "number"}):
        return None
    return _Item("group", items[first].start, closer.end)


def _joins(text: str, items: list[_Item], place: int) -> bool:
    """Whether an item goes on from the one before it."""
    left, right = items[place - 1], items[place]
    after = items[place + 1] if place + 1 < len(items) else _Item("mark", len(text), len(text))
    gap = text[left.end : right.start]
    if right.kind == "relation" or left.kind in ("relation", "function"):
        return True
    if left.kind == "operator":
        return not (place > 1 and _is_dash(text, items[place - 2], left, right))
    if right.kind == "operator":
        is_sign = text[right.start] in "-−–Σ∑√" and gap != "" and after.start == right.end
        starts_anew = is_sign and (left.kind in (*_PROSE, "unit") or "\n" in gap or len(gap) > 1)
        return not starts_anew and not _is_dash(text, left, right, after)
    if "math" in (left.kind, right.kind):
        related = _STARTS_RELATED.match(text, right.start) or _ENDS_OPEN.search(text[left.start : left.end][-20:])
        if related:
            return True
    if right.kind == "unit":
        return left.kind not in ("word", "foreign", "unit")
    if not gap and left.kind == "number" and right.kind == "word":
        return True
    if left.kind in (*_PROSE, "unit") or right.kind in _PROSE or gap not in ("", " "):
        return False
    is_answer = left.kind == "number" and place > 1 and items[place - 2].kind == "relation"
    return not (is_answer and gap and right.kind == "group" and after.kind not in (*_JOINERS, "function", "call"))


def _is_dash(text: str, before: _Item, operator: _Item, after: _Item) -> bool:
    """A hyphen between marked mathematics and a word is punctuation."""
    kinds = {before.kind, after.kind}
    return text[operator.start : operator.end] in ("-", "–") and "math" in kinds and bool(kinds & {"word", "foreign"})
