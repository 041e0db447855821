"""What written decimals stand for, as inequalities. Only the kernel's proof of them makes a claim `rounded`."""

from dataclasses import dataclass, replace
from decimal import Decimal
from fractions import Fraction
from functools import reduce
from itertools import product

from infoproof.explaining.decimals import fixed_point, whole_digits
from infoproof.judging.calculator import NO_VALUE, Calculator
from infoproof.terms import Call, Claim, Number, Quantity, Term, Vector, call, children, minus, number

EQUALITIES = ("=", "~=")


@dataclass(frozen=True, slots=True)
class Rules:
    strict: bool = False
    tolerance: Fraction | None = None
    early_rounding: bool = False


@dataclass(frozen=True, slots=True)
class Agreement:
    """The inequalities under which two sides agree, and the decimals that they read as rounded."""

    inequalities: tuple[Claim, ...]
    decimals: tuple[str, ...] = ()


@dataclass(frozen=True, slots=True)
class Span:
    """The values that a side may stand for. An exact side has no `decimals`, and is both of its ends."""

    low: Term
    high: Term
    decimals: tuple[str, ...] = ()
    low_included: bool = False
    high_included: bool = False


def agreement(link: Claim, calculator: Calculator, rules: Rules) -> Agreement | None:
    """The narrowest reading under which the two closed sides of an equality agree."""
    if link.relations[0] not in EQUALITIES:
        return None
    for places in () if rules.strict else (None, 2 if rules.early_rounding else 3):
        try:
            left, right = (_Reader(calculator, places).side(side, link.relations[0]) for side in link.sides)
        except NO_VALUE:
            continue
        inequalities = _overlap(left, right, link.unit)
        if inequalities and all(map(calculator.accepts, inequalities)):
            return Agreement(inequalities, tuple(dict.fromkeys(left.decimals + right.decimals)))
    if rules.tolerance is not None:
        error, most = minus(*link.sides), number(rules.tolerance)
        within = Claim((call("abs", error), most), ("<=",), link.unit)
        if calculator.accepts(within):
            return Agreement((within,))
    return None


def _overlap(left: Span, right: Span, unit: str | None) -> tuple[Claim, ...]:
    if left.decimals and right.decimals:
        return Claim((left.low, right.high), ("<",), unit), Claim((right.low, left.high), ("<",), unit)
    span, exact = (left, right) if left.decimals else (right, left)
    relations = ("<=" if span.low_included else "<", "<=" if span.high_included else "<")
    return (Claim((span.low, exact.low, span.high), relations, unit),) if span.decimals else ()


def places_of(decimal: Number) -> int:
    """How many decimal places a number shows: 3 for `0.940`, `97.1%` and `2e-3`."""
    written = decimal.written or "0"
    return 2 * ("%" in written) - int(Decimal(written.replace("...", "").rstrip("%")).as_tuple().exponent)


def may_be_rounded(answer: Number, relation: str) -> bool:
    return _is_decimal(answer) or (relation == "~=" and answer.value.denominator == 1)


def _is_decimal(numeral: Number) -> bool:
    """A fraction is exact, and so is a whole number that has neither places nor dots."""
    if numeral.written is None:
        return False
    return numeral.value.denominator > 1 or "." in numeral.written[:-1]


def _is_cut(decimal: Number) -> bool:
    return "..." in (decimal.written or "")


class _Reader:
    """Reads a side as a span. In working, decimals of at least `places` places are rounded; without it, none are."""

    def __init__(self, calculator: Calculator, places: int | None) -> None:
        self.calculator, self.places = calculator, places

    def side(self, side: Term, relation: str) -> Span:
        match side:
            case Number() if may_be_rounded(side, relation):
                return _interval(side)
            case Quantity(inner, unit):
                span = self.side(inner, relation)
                return replace(span, low=Quantity(span.low, unit), high=Quantity(span.high, unit))
            case Call("neg", (inner,)):
                return _negated(self.side(inner, relation))
            case Vector(entries):
                spans = [self.side(entry, "=") for entry in entries]
                low, high = zip(*((span.low, span.high) for span in spans), strict=True)
                return Span(replace(side, entries=low), replace(side, entries=high), _decimals(spans), True, True)
        return self._working(side)

    def _working(self, term: Term) -> Span:
        match term:
            case Number(_, str(written)) if self.places is not None and "." in written and _is_decimal(term):
                if _is_cut(term) or places_of(term) >= self.places:
                    return replace(_interval(term), low_included=False, high_included=False)
            case Quantity(inner, unit):
                span = self._working(inner)
                return replace(span, low=Quantity(span.low, unit), high=Quantity(span.high, unit))
            case Call("+" | "neg" | "*" | "/" | "^" as head, args):
                spans = [self._working(arg) for arg in args]
                if _decimals(spans):
                    return self._operation(head, spans)
        return Span(term, term)

    def _operation(self, head: str, spans: list[Span]) -> Span:
        if head == "neg":
            return _negated(spans[0])
        if head == "+":
            lows, highs = zip(*((span.low, span.high) for span in spans), strict=True)
            return Span(Call("+", lows), Call("+", highs), _decimals(spans))
        return reduce(lambda left, right: self._corners(head, left, right), spans)

    def _corners(self, head: str, left: Span, right: Span) -> Span:
        """Away from a zero divisor or base, the operation is continuous and has its extremes at corners."""
        guarded = {"/": right, "^": left}.get(head)
        if guarded and guarded.decimals and self.calculator.less(call("*", guarded.low, guarded.high), number(0), "<="):
            raise ZeroDivisionError
        low, *others = dict.fromkeys(
            _applied(head, *ends) for ends in product((left.low, left.high), (right.low, right.high))
        )
        high = low
        for corner in others:
            low = corner if self.calculator.less(corner, low) else low
            high = corner if self.calculator.less(high, corner) else high
        return Span(low, high, left.decimals + right.decimals)


def _applied(head: str, left: Term, right: Term) -> Term:
    """A long product stays flat."""
    is_product = head == "*" and isinstance(left, Call) and left.head == "*"
    return call(head, *children(left) if is_product else [left], right)


def _interval(decimal: Number) -> Span:
    """Half a unit of the last digit either way. After dots it reaches up to, but not onto, the next decimal."""
    places = places_of(decimal)
    half = Fraction(10) ** -places / 2
    low, high = decimal.value - half, decimal.value + (2 * half if _is_cut(decimal) else half)
    written = decimal.written or whole_digits(decimal.value.numerator)
    return Span(fixed_point(low, places + 1), fixed_point(high, places + 1), (written,), True, not _is_cut(decimal))


def _negated(span: Span) -> Span:
    return Span(call("neg", span.high), call("neg", span.low), span.decimals, span.high_included, span.low_included)


def _decimals(spans: list[Span]) -> tuple[str, ...]:
    return tuple(written for span in spans for written in span.decimals)
