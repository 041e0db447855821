"""Exact values as decimals in which every digit is right."""

from decimal import Decimal
from fractions import Fraction

from flint import arb, ctx, fmpq, fmpz

from infoproof.kernel.failures import Undecided
from infoproof.kernel.forms import Form
from infoproof.kernel.numeric import ball, floor, sign
from infoproof.terms import Number, Term, call

_DOUBLINGS = 12
_LARGEST_WRITTEN_EXPONENT = 1000


def decimal(value: Form, digits: int = 10) -> str:
    """The value rounded to so many significant digits. A decimal that ends sooner is not padded."""
    direction = sign(value)
    if direction == 0:
        return "0"
    size = value if direction > 0 else -value
    figures, exponent = _rounded(size, digits) if size.rational is None else _rounded_rational(size.rational, digits)
    return "-" * (direction < 0) + _spelled(figures, exponent, digits)


def to_float(value: Form) -> float:
    return float(decimal(value, 40))


def nearest(value: Form, places: int, *, cut: bool = False) -> Fraction:
    """The value rounded to so many places, a tie away from zero, or with the further digits `cut` off."""
    direction, scale = sign(value), Fraction(10) ** places
    return direction * floor(value * Form.of(direction * scale) + Form.of(Fraction(not cut, 2))) / scale


def decimal_term(text: str) -> Term:
    """The term for a text that `decimal` gave."""
    if text.startswith("-"):
        return call("neg", decimal_term(text[1:]))
    mantissa, _, exponent = text.partition("e")
    if exponent and abs(power := int(fmpz(exponent))) > _LARGEST_WRITTEN_EXPONENT:
        return call("*", decimal_term(mantissa), call("^", 10, call("neg", -power) if power < 0 else power))
    return Number(Fraction(Decimal(text)), text)


def fixed_point(value: Fraction, places: int) -> Term:
    """A number that has at most so many decimal places, written with them all."""
    if value < 0:
        return call("neg", fixed_point(-value, places))
    figures = whole_digits(int(value * 10 ** max(places, 0))).zfill(places + 1)
    return Number(value, f"{figures[:-places]}.{figures[-places:]}" if places > 0 else figures)


def whole_digits(whole: int) -> str:
    """Python's own `str` refuses long integers."""
    return str(fmpz(whole))


def _rounded_rational(size: Fraction, digits: int) -> tuple[str, int]:
    """The figures of a positive number, and the power of ten of the first."""
    exact = fmpq(size.numerator, size.denominator)
    exponent = len(str(exact.p)) - len(str(exact.q))
    exponent -= exact < fmpq(10) ** exponent
    scaled = exact * fmpq(10) ** (digits - 1 - exponent)
    figures = str((scaled + fmpq(1, 2)).floor())
    return figures.rstrip("0") if scaled.q == 1 else figures[:digits], exponent + len(figures) - digits


def _rounded(size: Form, digits: int) -> tuple[str, int]:
    for doubling in range(_DOUBLINGS):
        bits = 4 * digits + (64 << doubling)
        enclosure = ball(size, bits)
        if not enclosure > 0:
            continue
        with ctx.workprec(bits):
            exponent = enclosure.lower().log_base(10).lower().floor().unique_fmpz()
            scaled = None if exponent is None else enclosure * arb(10) ** (digits - 1 - exponent)
            nearest = None if scaled is None else (scaled + fmpq(1, 2)).floor().unique_fmpz()
        if exponent is not None and nearest is not None and nearest <= fmpz(10) ** digits:
            return str(nearest)[:digits], int(exponent) + len(str(nearest)) - digits
    raise Undecided("the digits cannot be told")


def _spelled(figures: str, exponent: int, digits: int) -> str:
    if -6 <= exponent < 0:
        return f"0.{'0' * (-exponent - 1)}{figures}"
    if 0 <= exponent < digits:
        return f"{figures[: exponent + 1].ljust(exponent + 1, '0')}.{figures[exponent + 1 :]}".removesuffix(".")
    return f"{figures[0]}.{figures[1:]}".removesuffix(".") + f"e{whole_digits(exponent)}"
