"""Forms as products: common denominators, irreducible factors, and the test for zero."""

from fractions import Fraction
from functools import lru_cache
from math import lcm

from flint import fmpq, fmpq_mpoly_ctx, fmpz

from infoproof.kernel.forms import Atom, Exponent, Form, Monomial, grouped, product, total

# Beyond these sizes a polynomial is left whole. That loses equalities, but makes none up.
MAX_FACTORED_TERMS = 300
MAX_FACTORED_DEGREE = 40


def content(form: Form) -> tuple[dict[Atom, Exponent], Form]:
    """A form as common powers times a polynomial in atoms, which has no denominator and no common atom."""
    common: dict[Atom, Exponent] = {}
    while True:
        exponents: dict[Atom, list[Exponent]] = {}
        for monomial in form.terms:
            for atom, exponent in monomial:
                exponents.setdefault(atom, []).append(exponent)
        lowest = {
            atom: least for atom, seen in exponents.items() if (least := min(seen)) < 0 or len(seen) == len(form.terms)
        }
        if not lowest:
            return common, form
        for atom, least in lowest.items():
            common[atom] = common.get(atom, 0) + least
        form = _divided(form, lowest)


def _divided(form: Form, divisor: dict[Atom, Exponent]) -> Form:
    """Terms with the same powers of the divisor's atoms are multiplied together, so each base is expanded once."""
    return total(
        product({atom: dict(shared).get(atom, 0) - least for atom, least in divisor.items()}) * rest
        for shared, rest in grouped(form, lambda atom, _: atom in divisor).items()
    )


def is_zero(form: Form) -> bool:
    """Whether the form is zero as a rational function of its atoms."""
    return not form or (len(form.terms) > 1 and not content(form)[1])


def primitive(form: Form) -> tuple[fmpq, Form]:
    """A non-zero form as a rational times a form with coprime whole coefficients, the first of them positive."""
    above, below = fmpz(0), fmpz(1)
    for value in form.terms.values():
        above, below = above.gcd(value.p), below.lcm(value.q)
    scale = fmpq(above if form.terms[min(form.terms)] > 0 else -above, below)
    return scale, form.scaled(1 / scale)


@lru_cache(maxsize=1 << 14)
def factorize(form: Form) -> tuple[fmpq, Monomial]:
    """A form as a rational times powers of atoms, where a factor of several terms is a `base` atom."""
    powers, rest = content(form)
    coefficient = rest.constant
    if coefficient is None:
        coefficient, factors = _irreducible_factors(rest)
        for factor, exponent in factors:
            scale, polynomial = primitive(factor)
            coefficient *= scale**exponent
            atom = Atom("base", polynomial)
            powers[atom] = powers.get(atom, 0) + exponent
    return coefficient, tuple(sorted(factor for factor in powers.items() if factor[1] and coefficient))


def _irreducible_factors(form: Form) -> tuple[fmpq, list[tuple[Form, int]]]:
    whole = fmpq(1), [(form, 1)]
    if len(form.terms) > MAX_FACTORED_TERMS or form.closed:
        return whole
    atoms = form.atoms()
    rows = [[dict(monomial).get(atom, 0) for atom in atoms] for monomial in form.terms]
    roots = [lcm(*(exponent.denominator for exponent in column)) for column in zip(*rows, strict=True)]
    degrees = [tuple(int(exponent * root) for exponent, root in zip(row, roots, strict=True)) for row in rows]
    if not 1 < max(map(sum, degrees)) <= MAX_FACTORED_DEGREE:
        return whole
    ring = fmpq_mpoly_ctx.get(("x", len(atoms)), "lex")
    coefficient, factors = ring.from_dict(dict(zip(degrees, form.terms.values(), strict=True))).factor()

    def monomial(row: tuple[int, ...], value: fmpq) -> Form:
        return product({atom: Fraction(int(n), root) for atom, n, root in zip(atoms, row, roots, strict=True)}, value)

    return coefficient, [(total(monomial(*term) for term in factor.terms()), int(power)) for factor, power in factors]


def cancel(form: Form) -> Form:
    """The form over one denominator, without the factors that cancel."""
    if not any(atom.kind == "base" for atom in form.atoms()):
        return form
    coefficient, factors = factorize(form)
    return product(dict(factors), coefficient)
