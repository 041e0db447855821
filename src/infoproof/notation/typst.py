"""Terms as Typst mathematics."""

from infoproof.notation.typesetting import Typesetter
from infoproof.terms import Given, Term

_SYMBOLS = {
    "=": "=", "<": "<", ">": ">", "<=": "<=", ">=": ">=", "!=": "!=", "~=": "approx", "~": "tilde.op", "->": "->",
    "|": " | ", "||": " thin ‖ thin ", ":": 'class("punctuation", :)', "xor": "⊕", "*": "dot.op", "x": "times",
    "/": r"\/", "...": "…", "%": "%", " ": " ", ",": " thin ", "e": "e", "pi": "pi", "inf": "oo", "sum": "sum",
    "lim": "lim", "d": "dif", "minimum": "min", "maximum": "max", "argmin": 'op("arg min", limits: #true)',
    "argmax": 'op("arg max", limits: #true)',
}  # fmt: skip
_ESCAPES = str.maketrans({"\\": r"\\", '"': r"\"", **dict.fromkeys(map(chr, (*range(32), 127)), " ")})


class _TypstPrinter(Typesetter):
    def brackets(self, text: str, pair: str = "()") -> str:
        return f"abs({text})" if pair == "||" else pair[0] + text + pair[1]

    def applied(self, function: str, arguments: str) -> str:
        """Without the space, Typst would call the function or take the bracket into its subscript."""
        return function + (" " if function[1:] else "") + self.brackets(arguments)

    def symbol(self, plain: str) -> str:
        return _SYMBOLS[plain]

    def word(self, word: str) -> str:
        return word if word in ("ln", "log", "exp", "min", "max") else f'op("{word}")'

    def text(self, text: str) -> str:
        return f'upright("{text.translate(_ESCAPES)}")' if len(text) == 1 else f'"{text.translate(_ESCAPES)}"'

    def greek(self, name: str) -> str:
        return name

    def command(self, name: str, *arguments: str) -> str:
        return f"{'macron' if name == 'bar' else name}({', '.join(arguments)})"

    def script(self, base: str, mark: str, script: str) -> str:
        return f"{base}{mark}({script})"


def to_typst(node: Term | Given) -> str:
    return _TypstPrinter().print(node)
