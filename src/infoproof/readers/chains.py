"""Cut a stretch of mathematics into chains, and each chain into its sides, without reading the sides."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field

from infoproof.notation.vocabulary import UNIT_WORDS
from infoproof.readers.blocks import line_ends
from infoproof.readers.macros import group_end
from infoproof.readers.markup import MATH_ENVIRONMENTS

DEFINES = ":="
RELATIONS = {
    spelling: relation
    for relation, spellings in {
        "=": "= == ＝",
        "~=": r"~= ≈ ≃ ≅ ≒ \approx \simeq \cong \fallingdotseq",
        "!=": r"!= ≠ \ne \neq \not=",
        "<": r"< \lt",
        ">": r"> \gt",
        "<=": r"<= ≤ ⩽ ≦ \le \leq \leqq \leqslant",
        ">=": r">= ≥ ⩾ ≧ \ge \geq \geqq \geqslant",
        DEFINES: r":= =: ≔ ≡ ≜ \coloneqq \equiv \triangleq \doteq",
    }.items()
    for spelling in spellings.split()
}
RELATION = "|".join(
    re.escape(spelling) + ("(?![a-zA-Z])" if spelling[-1].isalpha() else "")
    for spelling in sorted(RELATIONS, key=len, reverse=True)
)
UNIT = rf"(?:{'|'.join(sorted(UNIT_WORDS, key=len, reverse=True))})(?![a-zA-Z])"

_TEXT = r"\\(?:text(?:rm|it|bf|normal)?|mbox|mathrm)\s*+\{"
_LINKING_WORD = (
    r"(?:and|so|where|if|iff|when|whenever|for|with|or|then|since|because|thus|hence|but|while|at|as|by|is|i\.e|unless"
    rf"|given|otherwise|therefore)\b|[,.;:]|\((?!\s*+{UNIT})"
    r"|이[고며므다]|일\s?때|따라서|그러므로|단[, ]|즉"
)
_LAYOUTS = "|".join((*MATH_ENVIRONMENTS, "matrix", "array", "alignedat"))
_LAYOUT = re.compile(
    rf"\\(?:begin|end)\{{(?:{_LAYOUTS})\*?\}}(?:\{{[\dlcrLCR|@ ]*+\}})?"
    rf"|\\(?:label|tag\*?|color|textcolor)\s*+\{{[^{{}}]*+\}}"
    r"|\\(?:nonumber|notag|qedhere|displaystyle|hline|checkmark|qed)\b|(?<=\\\\)\s*+\[[\d.]++[a-z]{2}\]"
)
_ANNOTATED = re.compile(r"\\(?:overset|stackrel|underset)\s*+\{((?:[^{}]|\{[^{}]*+\})*+)\}\s*+(?:\{([^{}]*+)\}|(=))")
_WRAPPER = re.compile(r"\\(boxed|underbrace|overbrace)\s*+(?=\{)")
_PIECE = re.compile(
    rf"""(?P<soft>(?:\s*+(?:\\\\|&|\\q?quad\b|(?:\\[;,:\ ]\s*+){{3,}}+))++\s*+)
    | (?P<hard><?==?>|[⇒⟹⇔⟺∴∵]|\\(?:[RL]\w*arrow|implies|iff|therefore|because|forall)\b|,(?!\d)|(?<!\d),
        | ;|(?<!\d):(?!=)|:(?![=\d])
        | \.(?=\s|\\(?![a-pr-z])|$)(?<!\.\.)|{_TEXT}\s*+(?:{_LINKING_WORD})[^{{}}]*+\}})
    | ->|(?P<relation>{RELATION})
    | (?P<open>\\?[{{]|[(\[]|\\begin\b) | (?P<close>\\?[}}]|[)\]]|\\end\b)
    | \\(?:left|right)\.|\\[a-zA-Z]++|\\.""",
    re.VERBOSE | re.DOTALL,
)
_COMMA = r"(?:,|\{,\})"
_GROUPED = re.compile(rf"(?<![\d.,])(?<!,\}})[1-9]\d{{0,2}}(?:{_COMMA}\d{{3}})++(?!{_COMMA}?\d)")
# Alone, `1,585` may have a decimal comma. It has none beside a decimal point, `1,000` or `1,048,576`.
_HAS_THOUSANDS = re.compile(rf"\d\.\d|\d{_COMMA}(?:000|\d{{3}}{_COMMA}\d{{3}})(?!\d)")
_GOES_ON = re.compile(rf"{RELATION}|[+*/×·]|\\(?:times|cdot|pm|div|left\.|right)|(?:{_TEXT})?\s*+{UNIT}")
_DANGLING = re.compile(r"(?:[-−+*/×·]|\\times|\\cdot)\s*+$")
_NEXT_ROW = re.compile(rf"[-−](?:(?!\\\\|{RELATION}).)*+(?:\\\\|$)", re.DOTALL)


@dataclass
class Chain:
    """`start` is the offset of its text. An empty first side goes on from the chain before."""

    start: int
    sides: list[str] = field(default_factory=list)
    relations: list[str] = field(default_factory=list)
    starts_row: bool = False


def without_layout(text: str) -> str:
    """Mathematics without environments, labels, colours, boxes and remarks on relations, on the same lines."""
    text = _LAYOUT.sub(lambda found: " " + line_ends(found[0]), text)
    text = re.sub(r"(?<=\d)\\,(?=\d{3}(?!\d))", "", text)
    text = _ANNOTATED.sub(_bare_relation, text)
    for wrapper in reversed(list(_WRAPPER.finditer(text))[:100]):
        if end := group_end(text, wrapper.end()):
            inner = text[wrapper.end() + 1 : end - 1]
            if wrapper[1] != "boxed" and text.startswith(("_", "^"), end):
                end = (group_end(text, end + 1) if text.startswith("{", end + 1) else None) or end
            dropped = line_ends(text[wrapper.end() + len(inner) : end])
            text = f"{text[: wrapper.start()]} {inner}{dropped} {text[end:]}"
    return text


def _bare_relation(found: re.Match[str]) -> str:
    asserted = not re.search(r"def|triangle|Delta|[?!]|set|want", found[1])
    return f" {found[2] or found[3] if asserted else DEFINES} {line_ends(found[0])}"


def split_chains(text: str) -> Iterator[Chain]:
    chain, side_start, depth = Chain(0), 0, 0
    for piece in _PIECE.finditer(text):
        kind = piece.lastgroup
        depth = max(0, depth + (kind == "open") - (kind == "close"))
        if depth or kind not in ("relation", "hard", "soft"):
            continue
        side = text[side_start : piece.start()]
        if kind == "soft" and _is_mere_spacing(text, piece, side):
            continue
        chain.sides.append(side)
        side_start = piece.end()
        if kind == "relation":
            chain.relations.append(RELATIONS[piece[0]])
        else:
            yield _finished(chain)
            chain = Chain(side_start, starts_row="\\\\" in piece[0])
    chain.sides.append(text[side_start:])
    yield _finished(chain)


def _is_mere_spacing(text: str, gap: re.Match[str], side: str) -> bool:
    """Whether a row end, `&` or wide space lies inside a chain rather than between two."""
    if not side[-200:].strip() or _DANGLING.search(side[-20:]) or _GOES_ON.match(text, gap.end()):
        return True
    new_row = "\\\\" in gap[0] and "&" not in gap[0].rpartition("\\\\")[2]
    return bool(_NEXT_ROW.match(text, gap.end())) if new_row else text.startswith(("-", "−"), gap.end())


def _finished(chain: Chain) -> Chain:
    gaps = r"\\\\|&|\\q?quad\b|\\[,;: !]"
    first = re.sub(gaps, lambda gap: " " * len(gap[0]), chain.sides[0])
    sides = [" ".join(re.sub(gaps, " ", side).split()) for side in chain.sides]
    if _HAS_THOUSANDS.search(" ".join(sides)):
        sides = [_GROUPED.sub(_ungrouped, side) for side in sides]
    return Chain(chain.start + len(first) - len(first.lstrip()), sides, chain.relations, chain.starts_row)


def _ungrouped(found: re.Match[str]) -> str:
    """Within brackets a plain comma may part arguments, unless a number would then start with a zero."""
    before = found.string[max(0, found.start() - 500) : found.start()]
    is_inside = sum(map(before.count, "([")) > sum(map(before.count, ")]"))
    return found[0] if is_inside and not re.search(r"\{|,0", found[0]) else re.sub(r"\D", "", found[0])
