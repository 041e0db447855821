"""Terms as LaTeX mathematics, for pdflatex with amsmath and for MathML converters."""

from infoproof.notation.typesetting import Typesetter
from infoproof.terms import Given, Term

_SYMBOLS = {
    "=": "=", "<": "<", ">": ">", "<=": r"\le", ">=": r"\ge", "!=": r"\ne", "~=": r"\approx", "~": r"\sim",
    "->": r"\to", "|": r" \mid ", "||": r" \,\|\, ", ":": r"\colon", "xor": r"\oplus", "*": r"\cdot", "x": r"\times",
    "/": "/", "...": r"\ldots", "%": r"\%", " ": r"\ ", ",": r"\,", "e": "e", "pi": r"\pi", "inf": r"\infty",
    "sum": r"\sum", "lim": r"\lim", "d": r"\mathrm{d}", "minimum": r"\min", "maximum": r"\max",
    "argmin": r"\arg\min", "argmax": r"\arg\max",
}  # fmt: skip
_BRACKETS = {"{": r"\{", "}": r"\}", "⌈": r"\lceil ", "⌉": r"\rceil ", "⌊": r"\lfloor ", "⌋": r"\rfloor "}
_ESCAPES = str.maketrans({
    **{character: "\\" + character for character in "{}$%&#_"},
    **{character: rf"}}{symbol}\text{{" for character, symbol in (
        ("\\", r"\backslash"), ("~", r"{\sim}"), ("^", r"{\wedge}"), ("<", "{<}"), (">", "{>}"), ("|", r"\vert"),
    )},
    **dict.fromkeys(map(chr, (*range(32), 127)), " "),
})  # fmt: skip


class _LatexPrinter(Typesetter):
    def brackets(self, text: str, pair: str = "()") -> str:
        left, right = (_BRACKETS.get(bracket, bracket) for bracket in pair)
        if r"\frac" in text or r"\sum" in text or r"\bigl" in text:
            return rf"\left{left}{text}\right{right}"
        return rf"\lvert {text}\rvert " if pair == "||" else left + text + right

    def listing(self, text: str, pair: str = "()") -> str:
        """A line can break between these brackets, as it cannot after `\\left`."""
        left, right = (_BRACKETS.get(bracket, bracket) for bracket in pair)
        text = text.replace(r"\frac", r"\tfrac")
        return rf"\bigl{left}{text}\bigr{right}" if r"\tfrac" in text else left + text + right

    def symbol(self, plain: str) -> str:
        return _SYMBOLS[plain]

    def word(self, word: str) -> str:
        if word in ("ln", "log", "exp", "min", "max"):
            return "\\" + word
        return r"\operatorname{" + word.replace("_", r"\_") + "}"

    def text(self, text: str) -> str:
        shown = r"\text{" + text.translate(_ESCAPES) + "}"
        return shown if shown.count(r"\text{") == 1 else "{" + shown.replace(r"\text{}", "") + "}"

    def greek(self, name: str) -> str:
        return "\\" + name

    def command(self, name: str, *arguments: str) -> str:
        return "\\" + name + "".join(f"{{{argument}}}" for argument in arguments)

    def script(self, base: str, mark: str, script: str) -> str:
        base = f"{{{base}}}" if mark == "^" and "'" in base[-12:] else base
        return base + mark + (script if len(script) == 1 else f"{{{script}}}")


def to_latex(node: Term | Given) -> str:
    return _LatexPrinter().print(node)
