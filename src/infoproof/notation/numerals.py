"""Decimal numerals to exact numbers and back, at any length up to the stated limit."""

from collections.abc import Callable, Sequence
from fractions import Fraction
from math import comb, factorial, log2

from infoproof.terms import Call, InputError, Number, Term
from infoproof.terms.limits import MAX_NUMBER_BITS

MAX_NUMERAL_DIGITS = int(MAX_NUMBER_BITS / log2(10))

# Python's own conversions are quadratic, and may be set to refuse as few as 640 digits.
_SHORT = 600

# Its factorial is well within the limit on numbers.
_MOST_COUNTED = 20_000
COUNTING: dict[str, tuple[Callable[..., int], int]] = {"factorial": (factorial, 1), "comb": (comb, 2)}


def digits_of(integer: int) -> str:
    if integer.bit_length() < 3 * _SHORT:
        return str(integer)
    from flint import fmpz

    return str(fmpz(integer))


def _integer(digits: str) -> int:
    if len(digits) < _SHORT:
        return int(digits)
    if len(digits) > MAX_NUMERAL_DIGITS:
        raise _too_long()
    from flint import fmpz

    return int(fmpz(digits))


def _too_long() -> InputError:
    return InputError(f"this number has more than {MAX_NUMERAL_DIGITS:,} digits, which is the limit")


def read_numeral(written: str) -> Number:
    """An unsigned numeral such as `12`, `.3`, `2.5e-3`, `70%` or `0.246...`."""
    if written.isdigit():
        return Number(Fraction(_integer(written)))
    mantissa, _, exponent = written.rstrip(".%").lower().partition("e")
    whole, _, places = mantissa.partition(".")
    if len(exponent) > _SHORT:
        raise _too_long()
    shift = int(exponent or 0) - len(places) - (2 if "%" in written else 0)
    if len(whole) + abs(shift) > MAX_NUMERAL_DIGITS:
        raise _too_long()
    digits = _integer(whole + places)
    return Number(Fraction(digits * 10**shift) if shift >= 0 else Fraction(digits, 10**-shift), written)


def is_integer(term: Term) -> bool:
    return isinstance(term, Number) and term.written is None and term.value.denominator == 1


def plain_value(term: Term) -> Fraction | None:
    """The value of a numeral, or of a quotient of two."""
    match term:
        case Number(value):
            return value
        case Call("/", (Number(top), Number(bottom))) if bottom:
            return top / bottom
    return None


def counted(head: str, args: Sequence[Term]) -> Number:
    """A factorial or a binomial coefficient of numerals, which is one more way to write a whole number."""
    function, count = COUNTING[head]
    whole = [int(arg.value) for arg in args if isinstance(arg, Number) and is_integer(arg)]
    if not len(whole) == len(args) == count or not all(0 <= value <= _MOST_COUNTED for value in whole):
        raise InputError(f"n! and comb(n, k) take whole numbers from 0 to {_MOST_COUNTED:,}, written out in digits")
    return Number(Fraction(function(*whole)))


def divide(top: Term, bottom: Term) -> Term:
    """A quotient. Only a fraction in lowest terms becomes one Number, so that `4/14` and `1/0` stay as written."""
    if isinstance(top, Number) and isinstance(bottom, Number) and is_integer(top) and is_integer(bottom):
        denominator = bottom.value.numerator
        if denominator > 1 and (value := Fraction(top.value.numerator, denominator)).denominator == denominator:
            return Number(value)
    return Call("/", (top, bottom))


def negate(term: Term) -> Term:
    if isinstance(term, Number) and term.written is None and term.value > 0:
        return Number(-term.value)
    return Call("neg", (term,))


def read_plain_number(text: str) -> Term:
    """A numeral or a quotient of two, with an optional minus sign and no spaces."""
    if text[0] == "-":
        return negate(read_plain_number(text[1:]))
    top, slash, bottom = text.partition("/")
    return divide(read_numeral(top), read_numeral(bottom)) if slash else read_numeral(top)
