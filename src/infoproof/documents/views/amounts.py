"""Exact amounts as the worked topics show them: a short exact form if there is one, and rounded decimals."""

from fractions import Fraction

from infoproof.explaining.brevity import is_short
from infoproof.explaining.decimals import decimal, decimal_term, fixed_point
from infoproof.kernel.forms import Form
from infoproof.kernel.numeric import floor, sign
from infoproof.kernel.reflection import to_term
from infoproof.kernel.values import Infinite, Scalar
from infoproof.terms import Claim, Term, number

PLACES = 3


def rounded(value: Form, places: int = PLACES) -> tuple[Term, bool]:
    """The value to so many places, and whether that is exact. Only zero reads as zero, and nothing exact is padded."""
    nearest = Fraction(floor(value * Form.of(10**places) + Form.of(Fraction(1, 2))), 10**places)
    if sign(value - Form.of(nearest)) == 0:
        return number(nearest) if nearest.denominator == 1 else decimal_term(decimal(Form.of(nearest), 30)), True
    return fixed_point(nearest, places) if nearest else decimal_term(decimal(value, 2)), False


def exact_term(value: Scalar, most: int = 16) -> Term | None:
    """The exact value, unless it takes more than about so many symbols."""
    if isinstance(value, Form) and len(value.terms) > most:
        return None
    term = to_term(value)
    return term if is_short(term, most) else None


def equation(value: Scalar, *sides: Term, places: int = PLACES, exact: bool = True) -> Claim:
    """`sides = exact ≈ decimal`, without a part that is too long or repeats the one before."""
    shown = exact_term(value) if exact or isinstance(value, Infinite) else None
    terms = [*sides, *([shown] if shown is not None and shown not in sides[-1:] else [])]
    relations = ["="] * (len(terms) - 1)
    if isinstance(value, Form) and (digits := rounded(value, places))[0] not in terms[-1:]:
        terms.append(digits[0])
        relations.append("=" if digits[1] else "~=")
    return Claim(tuple(terms), tuple(relations))
