"""The textbook look that LaTeX and Typst share. Each of them only supplies its spelling of the pieces."""

import re
from abc import abstractmethod
from collections.abc import Sequence

from infoproof.notation.numerals import digits_of
from infoproof.notation.printing import Level, Printed, Printer
from infoproof.notation.vocabulary import ACCENTS, ELLIPSIS, GREEK
from infoproof.terms import Call, Name, Number, Term, Vector
from infoproof.terms.heads import LOGARITHMS, OPTIMA

_FENCES = {"abs": "||", "ceil": "⌈⌉", "floor": "⌊⌋"}
_NAME = re.compile(
    rf"(?P<stem>[A-Za-z]|{'|'.join(GREEK)})(?:_(?P<accent>{'|'.join(ACCENTS)}))?"
    r"(?:(?P<digits>[0-9]+)|_(?P<subscript>[^\W_]+))?(?P<primes>'*)"
)


def _is_numeral(term: Term) -> bool:
    return isinstance(term, Number) or (isinstance(term, Call) and term.head == "^" and _is_numeral(term.args[0]))


def _is_root(term: Term) -> bool:
    return isinstance(term, Call) and term.head == "sqrt"


def _is_entry(term: Term) -> bool:
    return isinstance(term, Name) or (isinstance(term, Call) and term.head == "index")


class Typesetter(Printer):
    def name(self, name: str) -> str:
        if not (parts := _NAME.fullmatch(name)):
            return self.label_text(name)
        shown = self.greek(parts["stem"]) if parts["stem"] in GREEK else parts["stem"]
        shown = self.command(parts["accent"], shown) if parts["accent"] else shown
        shown += parts["primes"]
        if subscript := parts["digits"] or parts["subscript"]:
            return self.script(
                shown, "_", subscript if subscript.isascii() and subscript.isdigit() else self.name(subscript)
            )
        return shown

    def label_text(self, text: str) -> str:
        return self.symbol(text) if text == ELLIPSIS else self.text(text)

    def number(self, term: Number) -> Printed:
        if term.written is None:
            top, bottom = digits_of(term.value.numerator), digits_of(term.value.denominator)
            return Printed(top) if bottom == "1" else Printed(self.command("frac", top, bottom), Level.FRACTION)
        mantissa, _, exponent = term.written.rstrip(".%").lower().partition("e")
        shown = (
            ("0" if mantissa.startswith(".") else "") + mantissa + (self.symbol("...") if "..." in term.written else "")
        )
        percent = self.symbol("%") if "%" in term.written else ""
        if not exponent:
            return Printed(shown + percent)
        scale = self.script("10", "^", str(int(exponent))) + percent
        return (
            Printed(scale, Level.POWER)
            if shown == "1"
            else Printed(f"{shown} {self.symbol('x')} {scale}", Level.PRODUCT)
        )

    def quantity(self, value: str, unit: str) -> str:
        return value + self.symbol(" ") + self.text(unit)

    def product(self, factors: Sequence[Term]) -> Printed:
        last = self.term(factors[-1])
        is_open = last.level == Level.OPEN
        shown, previous = "", None
        for place, factor in enumerate(factors, 1):
            printed = last if place == len(factors) else self.term(factor)
            if printed.level < Level.PRODUCT and not (is_open and place == len(factors)):
                printed = Printed(self.brackets(printed.text))
            shown += (self._between(*previous, factor, printed) if previous else "") + printed.text
            previous = factor, printed
        return Printed(shown, Level.OPEN if is_open else Level.PRODUCT)

    def _between(self, left: Term, before: Printed, right: Term, after: Printed) -> str:
        """A dot goes where juxtaposition could be misread: before a number, or after a bare logarithm."""
        starts_function = after.level in (Level.PREFIX, Level.OPEN)
        if (
            _is_numeral(right)
            or after.level == Level.PRODUCT
            or (before.level in (Level.PREFIX, Level.PRODUCT) and not starts_function)
            or (after.level == Level.FRACTION and _is_numeral(left) and not _is_root(right))
            or any(isinstance(term, Name) and not _NAME.fullmatch(term.name) for term in (left, right))
        ):
            return f" {self.symbol('*')} "
        return " " if starts_function or _is_entry(right) or _is_numeral(left) else self.symbol(",")

    def quotient(self, top: Term, bottom: Term) -> Printed:
        return Printed(self.command("frac", self.print(top), self.print(bottom)), Level.FRACTION)

    def power(self, base: str, exponent: Term) -> str:
        if isinstance(exponent, Number) and exponent.written is None and exponent.value.denominator > 1:
            top, bottom = exponent.value.as_integer_ratio()
            return self.script(base, "^", digits_of(top) + self.symbol("/") + digits_of(bottom))
        return self.script(base, "^", self.print(exponent))

    def function(self, term: Call) -> Printed:
        head, args = term.head, term.args
        match head, args:
            case "entropy", (Vector(entries, None),) if entries[1:] and not isinstance(entries[0], Vector):
                return Printed(self.applied("H", self.listed(entries)))
            case (("H" | "entropy" | "cross_entropy"), _):
                return Printed(self.applied("H", self.listed(args)))
            case "Hb", _:
                return Printed(self.applied(self.script("H", "_", "b"), self.listed(args)))
            case "sqrt", (arg,):
                return Printed(self.command("sqrt", self.print(arg)), Level.FRACTION)
            case "index", (base, *indices):
                return Printed(self._entry(base, indices))
            case "sum", (body, *indices):
                return self._open(self.script(self.symbol("sum"), "_", self.listed(indices)), body)
            case "mean", (body, index):
                return self._open(self.script(self.word("mean"), "_", self.print(index)), body)
            case "limit", (body, variable, point, Number(side)):
                target = self.script(self.at(Level.FRACTION, point), "^", "+" if side > 0 else "-") if side else None
                below = f"{self.print(variable)} {self.symbol('->')} {target or self.print(point)}"
                return self._open(self.script(self.symbol("lim"), "_", below), body)
            case "diff", (body, variable):
                d = self.symbol("d")
                return self._open(self.command("frac", d, f"{d} {self.print(variable)}"), body)
        if head in OPTIMA:
            return self._open(self.script(self.symbol(head), "_", self.print(args[1])), args[0])
        if head in LOGARITHMS:
            return self._logarithm(term)
        if head in _FENCES:
            return Printed(self.brackets(self.listed(args), _FENCES[head]))
        return Printed(self.applied(self.word(head), self.listed(args)))

    def _entry(self, base: Term, indices: Sequence[Term]) -> str:
        below = [self.print(index) for index in indices]
        shown = self.at(Level.ATOM, base)
        shown = self.brackets(shown) if "_" in shown and isinstance(base, Name) else shown
        return self.script(shown, "_", (" " if all(map(str.isalpha, below)) else ", ").join(below))

    def _open(self, operator: str, body: Term) -> Printed:
        return Printed(f"{operator} {self.at(Level.OPEN, body)}", Level.OPEN)

    def _logarithm(self, term: Call) -> Printed:
        arg, *bases = term.args
        operator = self.word("ln" if term.head == "ln" else "log")
        if base := self.listed(bases) or term.head.removeprefix("ln").removeprefix("log"):
            operator = self.script(operator, "_", base)
        printed = self.term(arg)
        if printed.level == Level.FRACTION or (printed.level == Level.ATOM and (_is_entry(arg) or _is_numeral(arg))):
            return Printed(f"{operator} {printed.text}", Level.PREFIX)
        return Printed(f"{operator} {self.brackets(printed.text)}", Level.PREFIX)

    @abstractmethod
    def text(self, text: str) -> str:
        """Any text, upright and inert."""

    @abstractmethod
    def greek(self, name: str) -> str: ...

    @abstractmethod
    def command(self, name: str, *arguments: str) -> str:
        """A fraction, a root or an accent."""

    @abstractmethod
    def script(self, base: str, mark: str, script: str) -> str:
        """A subscript (`_`) or a superscript (`^`)."""
