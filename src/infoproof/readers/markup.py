"""Mark the mathematics in Markdown or plain text, and drop the markup around it.

A Markdown parser would split a table row inside `$H(X|Y)$` and take `2*3*4` for emphasis, so this reads the source.
"""

import re
from html import unescape

from infoproof.readers.blocks import CLOSE, OPAQUE, OPEN, line_ends
from infoproof.readers.macros import Macros

MATH_ENVIRONMENTS = (
    "equation", "align", "aligned", "alignat", "flalign", "gather", "gathered", "multline", "eqnarray", "split",
    "displaymath", "math", "IEEEeqnarray", "dmath",
)  # fmt: skip

_IN_PARAGRAPH = r"(?!\n[ \t>]*+\n)"
_SPAN = re.compile(
    rf"""(?P<comment><!--(?:(?!<!--).)*?-->|~~[^~\n]++~~)
    | \$`(?P<ticked>[^`\n]++)`\$
    # Code that holds only a list of probabilities or the value of a logarithm is mathematics in another typeface.
    | (?<!`)`(?P<typed>[a-zA-Z]\ ?=\ ?[(\[][\d./,\ ]++[)\]]
        | (?=[^`\n]*?(?:log|ln))(?:[-−+*/×·^().\d\ ]|log|ln)++[=≈](?:[-−+*/×·^().\d\ ≈]|(?<!=)=|log|ln|bits?|nats?)++)`
    | (?P<code>(?<!`)(?P<ticks>`{{1,3}}+)(?!`)(?:{_IN_PARAGRAPH}.){{1,2000}}?(?<!`)(?P=ticks)(?!`)
        | <(?P<tag>code|pre|script|style)\b(?:(?!<(?P=tag)).)*?</(?P=tag)>)
    | \\\$
    | \$\$(?P<display>(?:[^$]|\$(?!\$))++)\$\$
    | \\\\?\[(?P<square>(?:(?!\\\\?\]|(?<!\\)\\\[){_IN_PARAGRAPH}.){{1,5000}}+)\\\\?\]
    | \\\\?\((?P<round>(?:(?!\\\\?[()]){_IN_PARAGRAPH}.)++)\\\\?\)
    | (?P<environment>\\begin\{{(?P<name>(?:{"|".join(MATH_ENVIRONMENTS)})\*?)\}}
        (?:(?!\\begin\{{(?P=name)\}}).)*?\\end\{{(?P=name)\}})
    # A price has a digit after its sign, so it cannot close mathematics, nor open any that ends in a space.
    | \$(?P<inline>(?=(?P<digit>\d))?(?:{_IN_PARAGRAPH}[^$\\`]|\\.)++(?(digit)(?<![\s(])))\$(?!\d)
    | \$(?P<spaced>\d[^$\n=]*+=[^$\n]*+)\$(?![\w\\])
    """,
    re.VERBOSE | re.DOTALL,
)
_MATH_GROUPS = ("ticked", "typed", "display", "square", "round", "environment", "inline", "spaced")

_PROSE_RULES = tuple(
    (re.compile(pattern), replacement)
    for pattern, replacement in (
        (r" ?<sub>([^<>\n]*+)</sub>", r"_{\1}"),
        (r"<sup>([^<>\n]*+)</sup>", r"^{\1}"),
        (rf"\]\([^()\s{OPEN}]*[a-z]{{2}}[^()\s{OPEN}]*+\)", "] "),
        (rf"<?\b(?:https?://|www\.)[^\s{OPEN}]++", OPAQUE),
        (r"<br\s*+/?>|</?(?:t[dhr]|li|p|div|h\d)\b[^<>\n\ue000]*+>", " ; "),
        (r"</?(?:[biu]|[a-z]{2,}+)(?: [a-z-]++=[^<>\n\ue000]*+)?/?>|<a [^<>\n\ue000]*+>|</a>|\\(?=\n)", " "),
        (r"(?<![\w)*])(\*{1,3}+|_{2,3}+)(?=\S)([^\n]{1,500}?)(?<=[^\s*])\1(?![0-9a-zA-Z(*])", r"\2"),
        (r"(?<![\w)])_(?=\S)([^\n_]{1,500})(?<=\S)_(?![0-9a-zA-Z({])", r"\1"),
        (r"\\([*_|#<>+\-.\[\]])", r"\1"),
        (r"&\w++;", lambda entity: unescape(entity[0]).replace("\n", " ")),
    )
)


def unquoted(text: str) -> str:
    """The text without the `>` of quotations. The prompt `>>>` stays."""
    return re.sub(r"^(?!>>> )(?: {0,3}>(?!=))++", "", text, flags=re.MULTILINE)


def marked(text: str, macros: Macros) -> str:
    """The text with its mathematics between OPEN and CLOSE and its inline code made opaque, on the same lines."""
    kept: list[str] = []

    def set_aside(span: re.Match[str]) -> str:
        formula = next((span[group] for group in _MATH_GROUPS if span[group]), None)
        if formula is None:
            return (" " if span["comment"] else OPAQUE) + line_ends(span[0])
        kept.append(macros.expand(re.sub(r"&(?:[lg]t|amp);", lambda entity: unescape(entity[0]), formula)))
        return OPEN

    prose = _SPAN.sub(set_aside, text)
    for pattern, replacement in _PROSE_RULES:
        prose = pattern.sub(replacement, prose)
    formulas = iter(kept)
    return re.sub(OPEN, lambda _: OPEN + next(formulas) + CLOSE, prose)
