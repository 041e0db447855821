"""The blocks of a LaTeX document."""

import re
from bisect import bisect_right
from collections.abc import Callable, Iterable
from typing import Any

from pylatexenc import latexwalker, macrospec

from infoproof.readers.blocks import CLOSE, OPAQUE, OPEN, Block, BlockKind, Place, line_ends
from infoproof.readers.macros import Macros
from infoproof.readers.markup import MATH_ENVIRONMENTS
from infoproof.terms import InputError

_HEADINGS = ("chapter", "section", "subsection", "subsubsection", "frametitle", "question", "problem")
_TITLES = ("paragraph", "subparagraph", "caption")
_EXAMPLES = ("frame", "example", "problem", "exercise", "question")
_TABLES = ("tabular", "tabularx", "longtable", "array")
# Most of the `choices` of an exam question are meant to be wrong.
_UNREAD = ("tikzpicture", "thebibliography", "algorithmic", "axis", "choices", "oneparchoices", "checkboxes")
_STYLES = (
    "textbf", "textit", "emph", "underline", "text", "textrm", "textsf", "mbox", "fbox", "alert", "footnote", "only",
    "onslide", "uncover", "visible", "textcolor", "colorbox",
)  # fmt: skip
_ITEMS = ("item", "part", "subpart")
_INPUTS = ("input", "include", "subfile")
_RULES = ("hline", "toprule", "midrule", "bottomrule")
_REFERENCES = ("label", "ref", "eqref", "cite", "url", "includegraphics", "vspace", "hspace", "cline", "texttt")
_CHARACTERS = {"%": "%", ",": " ", " ": " ", ";": " ", "$": OPAQUE, "ldots": "...", "dots": "...", "verb": OPAQUE}

# The parser knows only `verbatim` and `\verb`, and would read mathematics into listings and disabled text.
_VERBATIM = re.compile(
    r"\\begin\{(?P<name>[vV]erbatim\*?|lstlisting|minted|comment)\}(?:(?!\\begin\{(?P=name)).)*?\\end\{(?P=name)\}"
    r"|\\iffalse\b(?:(?!\\iffalse).)*?\\fi\b|\\lstinline(?P<mark>[|!])[^\n]*?(?P=mark)|\\.|%[^\n]*+",
    re.DOTALL,
)
_OVERLAY = re.compile(r"(\\(?:item|only|onslide|uncover|visible|alert|textbf))<[^<>\n]*+>")
_INCLUSION = re.compile(rf"\\(?:(?P<package>usepackage)|{'|'.join(_INPUTS)})\s*+\{{(?P<name>[^{{}}#\\\n]++)\}}")


def latex_blocks(source: str, macros: Macros, follow: Callable[[str], bool]) -> list[Block]:
    """`follow` reads a file that the document includes into `macros`, and says whether it was there."""
    listings: list[Block] = []
    starts = _line_starts(source)

    def without_code(found: re.Match[str]) -> str:
        if found["name"] and found["name"] != "comment":
            listings.append(Block("code", found[0], Place(bisect_right(starts, found.start()))))
        return found[0] if len(found[0]) == 2 else "%\n" * found[0].count("\n") + "%" * found[0].startswith("%")

    try:
        text = _expanded(_OVERLAY.sub(r"\1", _VERBATIM.sub(without_code, source)), macros, follow)
        blocks = _Flattener(text).blocks()
    except RecursionError:
        raise InputError("its groups or environments are nested too deeply") from None
    return sorted([*listings, *blocks], key=lambda block: block.place.line)


def _expanded(text: str, macros: Macros, follow: Callable[[str], bool]) -> str:
    """An included file knows the macros defined before it, and its own hold after it."""
    pieces, done = [], 0
    for command in _INCLUSION.finditer(text):
        pieces.append(macros.expand(text[done : command.start()]))
        name = command["name"].strip()
        found = follow(f"{name}.sty" if command["package"] else name)
        pieces.append("\\par" + line_ends(command[0]) + " " if found else command[0])
        done = command.end()
    return "".join(pieces) + macros.expand(text[done:])


def _line_starts(text: str) -> list[int]:
    return [0, *(end.end() for end in re.finditer("\n", text))]


def _context() -> Any:
    context = latexwalker.get_default_latex_context_db()
    macros = [macrospec.MacroSpec(name, "*[{") for name in (*_HEADINGS[:-2], *_TITLES, *_REFERENCES)]
    macros += [macrospec.MacroSpec(name, "{") for name in _INPUTS]
    macros += [macrospec.MacroSpec(name, "[") for name in (*_HEADINGS[-2:], *_ITEMS)]
    context.add_context_category("blocks", prepend=True, macros=macros)
    return context


class _Flattener:
    """Walks the parser's nodes, and writes their prose and mathematics into blocks."""

    def __init__(self, text: str) -> None:
        self._text, self._starts = text, _line_starts(text)
        self._blocks: list[Block] = []
        self._kind: BlockKind = "paragraph"
        self._pieces: list[str] = []
        self._first = self._line = 1

    def blocks(self) -> list[Block]:
        nodes, _, _ = latexwalker.LatexWalker(self._text, _context(), tolerant_parsing=True).get_latex_nodes()
        bodies = [node for node in nodes if getattr(node, "environmentname", "") == "document"]
        self._walk(bodies or nodes)
        self._start("paragraph")
        return self._blocks

    def _start(self, kind: BlockKind) -> None:
        if self._pieces or self._kind == "heading":
            self._blocks.append(Block(self._kind, "".join(self._pieces), Place(self._first)))
        self._kind, self._pieces, self._first = kind, [], self._line

    def _write(self, text: str, position: int) -> None:
        line = max(bisect_right(self._starts, position), self._line)
        if self._pieces or text.strip():
            self._pieces.append("\n" * (line - self._line) + text)
            self._line = line + text.count("\n")

    def _walk(self, nodes: Iterable[Any]) -> None:
        for node in filter(None, nodes):
            if node.isNodeType(latexwalker.LatexCharsNode):
                self._characters(node.chars, node.pos)
            elif node.isNodeType(latexwalker.LatexMathNode):
                opener, closer = node.delimiters
                self._mathematics(node.latex_verbatim().removeprefix(opener).removesuffix(closer), node.pos)
            elif node.isNodeType(latexwalker.LatexEnvironmentNode):
                self._environment(node)
            elif node.isNodeType(latexwalker.LatexMacroNode):
                self._macro(node)
            elif node.isNodeType(latexwalker.LatexGroupNode):
                self._walk(node.nodelist)
            elif node.isNodeType(latexwalker.LatexSpecialsNode):
                self._write(" " if node.specials_chars == "~" else " ; ", node.pos)

    def _characters(self, text: str, position: int) -> None:
        for place, piece in enumerate(re.split(r"(\n[ \t]*+\n)", text)):
            if place % 2:
                self._start("paragraph")
            else:
                self._write(piece, position)
            position += len(piece)

    def _mathematics(self, text: str, position: int) -> None:
        """The parser forgives a `$` that is never closed. Inline mathematics cannot hold an empty line."""
        unclosed = re.search(r"\n[ \t]*+\n", text) and not text.startswith("\\begin")
        formula = re.sub(r"(?<!\\)%", "", text)
        self._write(OPEN + (OPAQUE + " = ?" + line_ends(text) if unclosed else formula) + CLOSE, position)

    def _environment(self, node: Any) -> None:
        name = node.environmentname.rstrip("*")
        if name in MATH_ENVIRONMENTS:
            self._mathematics(node.latex_verbatim(), node.pos)
        elif name not in _UNREAD:
            # The parser does not know every environment's arguments, and leaves them in its body.
            body = list(node.nodelist)
            has_title = name == "frame" and body and body[0].isNodeType(latexwalker.LatexGroupNode)
            self._start("heading" if name in _EXAMPLES else "paragraph")
            self._walk(() if name in _TABLES else [body.pop(0)] if has_title else _arguments(node))
            self._start("row" if name in _TABLES else "paragraph")
            self._walk(body)
            self._start("paragraph")

    def _macro(self, node: Any) -> None:
        name = node.macroname
        if name in (*_HEADINGS, *_TITLES):
            self._start("heading" if name in _HEADINGS else "title")
            self._walk(_arguments(node)[-1:])
            self._start("paragraph")
        elif name in (*_ITEMS, "par") or (name == "\\" and self._kind == "row"):
            self._start("item" if name in _ITEMS else "paragraph" if name == "par" else "row")
        elif name in _INPUTS:
            self._blocks.append(Block("unfollowed", node.latex_verbatim(), Place(bisect_right(self._starts, node.pos))))
        elif name in _CHARACTERS or name == "\\":
            self._write(_CHARACTERS.get(name, " "), node.pos)
        elif name == "ensuremath":
            self._mathematics(node.latex_verbatim().removeprefix("\\ensuremath").strip()[1:-1], node.pos)
        elif name in _STYLES:
            self._walk(_arguments(node)[-1:])
        elif name in _REFERENCES:
            self._write(" ; ", node.pos)
        elif name not in _RULES:
            self._write(f" {OPAQUE} ", node.pos)
            self._walk(last for last in _arguments(node)[-1:] if last and "$" in last.latex_verbatim())


def _arguments(node: Any) -> list[Any]:
    return list(node.nodeargd.argnlist or ()) if node.nodeargd else []
