"""Terms as plain text that parses back. It is ASCII, but for names."""

import re
from collections.abc import Sequence

from infoproof.notation.numerals import digits_of
from infoproof.notation.printing import Level, Printed, Printer
from infoproof.notation.spelling import Respelled
from infoproof.notation.vocabulary import CONSTANT_WORDS, ELLIPSIS, PREFIX_WORDS, WORD
from infoproof.terms import Call, Given, Information, Number, Term, Vector

_ESCAPES = str.maketrans({"\\": r"\\", '"': r"\"", "\n": r"\n", "\r": r"\r", "\t": r"\t"})


def _quoted(text: str) -> str:
    return f'"{text.translate(_ESCAPES)}"'


def _is_word(text: str) -> bool:
    if text == ELLIPSIS or (text.isascii() and text.isalpha()):
        return True
    return bool(re.fullmatch(WORD, text)) and not re.fullmatch(r"ln\d+", text) and Respelled(text).text == text


class _TextPrinter(Printer):
    def brackets(self, text: str, pair: str = "()") -> str:
        return pair[0] + text + pair[1]

    def symbol(self, plain: str) -> str:
        return plain

    def word(self, word: str) -> str:
        return "H" if word in ("entropy", "cross_entropy") else word

    def name(self, name: str) -> str:
        return name if _is_word(name) and name not in CONSTANT_WORDS and name not in PREFIX_WORDS else _quoted(name)

    def label_text(self, text: str) -> str:
        return text if _is_word(text) and CONSTANT_WORDS.get(text, text) == text else _quoted(text)

    def number(self, term: Number) -> Printed:
        if term.written is not None or term.value.denominator == 1:
            return Printed(term.written or digits_of(term.value.numerator))
        return Printed(f"{digits_of(term.value.numerator)}/{digits_of(term.value.denominator)}", Level.PRODUCT)

    def quantity(self, value: str, unit: str) -> str:
        return f"{value} {unit}"

    def product(self, factors: Sequence[Term]) -> Printed:
        first, *rest = factors
        level = Level.POWER if isinstance(first, Call) and first.head == "*" else Level.PRODUCT
        return Printed("*".join([self.at(level, first), *(self.at(Level.POWER, f) for f in rest)]), Level.PRODUCT)

    def quotient(self, top: Term, bottom: Term) -> Printed:
        is_fraction = top.value.denominator > 1 if isinstance(top, Number) else getattr(top, "head", "") == "/"
        return Printed(
            f"{self.at(Level.POWER if is_fraction else Level.PRODUCT, top)}/{self.at(Level.POWER, bottom)}",
            Level.PRODUCT,
        )

    def power(self, base: str, exponent: Term) -> str:
        shown = self.print(exponent)
        return f"{base}^{shown if re.fullmatch(r'-[0-9]+', shown) else self.at(Level.ATOM, exponent)}"

    def information(self, term: Information) -> str:
        shown = super().information(term)
        return shown if '"' in shown or not (term.groups[1:] or term.given or term.events) else shown.replace(" ", "")

    def vector(self, term: Vector) -> str:
        rows = [row for row in term.entries if isinstance(row, Vector) and row.labels is None and row.entries[1:]]
        if term.labels is None and len(rows) == len(term.entries):
            return f"[{', '.join(f'[{self.listed(row.entries)}]' for row in rows)}]"
        return super().vector(term)

    def function(self, term: Call) -> Printed:
        match term.head, term.args:
            case "index", (base, *indices):
                return Printed(f"{self.at(Level.ATOM, base)}[{','.join(map(self.print, indices))}]")
            case "limit", (*args, Number(side)):
                return Printed(f"limit({self.listed(args)}{'+' if side > 0 else '-' if side < 0 else ''})")
        return Printed(self.applied(self.word(term.head), self.listed(term.args)))


def to_text(node: Term | Given) -> str:
    return _TextPrinter().print(node)
