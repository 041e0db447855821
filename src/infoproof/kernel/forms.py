"""The one normal form of finite real numbers, closed or symbolic: sums of rational multiples of monomials.

A monomial is a product of atoms with rational exponents. It is *defined* where each logarithm's argument and each atom
with a negative exponent is not zero, and each atom with a fractional exponent is not negative. Arithmetic is exact
wherever its operands are defined. Equal forms are equal numbers; `factoring.is_zero` finds more equalities.
"""

from collections.abc import Callable, Iterable, Iterator, Mapping
from fractions import Fraction
from typing import TypeAlias

from flint import fmpq

from infoproof.terms import InputError
from infoproof.terms.limits import MAX_NUMBER_BITS

# A product with more terms than this is kept as a product of `group` atoms.
MAX_EXPANSION = 20_000

Exponent: TypeAlias = int | Fraction
Monomial: TypeAlias = tuple[tuple["Atom", Exponent], ...]


class Atom(str):
    """An irreducible number. It is its own key, so that monomials hash and sort at the speed of strings.

    Kinds: `variable` (a name with indices), `pi`, and with an argument f: `ln` (of |f|), `exp`, `abs`, `floor`, `base`
    (f itself, under a negative or fractional exponent), `group` (f itself, too large to expand) and `sum` (of the
    monomial f over its one index, counting 0 where f is not defined).
    """

    kind: str
    argument: "Form"
    name: str
    indices: tuple[str, ...]
    closed: bool
    memo: dict[object, object]

    def __new__(
        cls, kind: str, argument: "Form | None" = None, name: str = "", indices: tuple[str, ...] = ()
    ) -> "Atom":
        inside = f"{name!r}{list(indices)}" if argument is None else f"{''.join(indices)}({argument.key})"
        atom = super().__new__(cls, f"{kind} {inside}")
        atom.kind, atom.argument, atom.name, atom.indices = kind, ZERO if argument is None else argument, name, indices
        atom.closed = kind not in ("variable", "sum") and atom.argument.closed
        atom.memo = {}
        return atom


class Form:
    """Immutable. `terms` maps each monomial to its coefficient, which is never zero."""

    __slots__ = ("_key", "terms")

    def __init__(self, terms: dict[Monomial, fmpq]) -> None:
        self.terms = terms
        self._key: str | None = None

    @staticmethod
    def of(value: "Operand | Atom") -> "Form":
        if isinstance(value, Form):
            return value
        if isinstance(value, Atom):
            return product({value: 1})
        coefficient = value if isinstance(value, fmpq) else fmpq(value.numerator, value.denominator)
        return Form({(): coefficient} if coefficient else {})

    @property
    def constant(self) -> fmpq | None:
        """The value, if it is plainly rational."""
        return self.terms.get(()) if len(self.terms) == 1 else None if self.terms else fmpq()

    @property
    def rational(self) -> Fraction | None:
        return None if (constant := self.constant) is None else fraction(constant)

    @property
    def closed(self) -> bool:
        return all(atom.closed for monomial in self.terms for atom, _ in monomial)

    @property
    def key(self) -> str:
        if self._key is None:
            self._key = " + ".join(
                "*".join([str(self.terms[monomial]), *(f"{atom}^{_exact(power)}" for atom, power in monomial)])
                for monomial in sorted(self.terms)
            )
        return self._key

    def atoms(self) -> list[Atom]:
        """The outermost atoms, in order."""
        return sorted({atom for monomial in self.terms for atom, _ in monomial})

    def deep_atoms(self) -> Iterator[Atom]:
        """The atoms at any depth, except inside sums."""
        for atom in self.atoms():
            yield atom
            if atom.kind != "sum":
                yield from atom.argument.deep_atoms()

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Form) and self.terms == other.terms

    def __hash__(self) -> int:
        return hash(self.key)

    def __bool__(self) -> bool:
        return bool(self.terms)

    def __repr__(self) -> str:
        return f"Form({self.key})"

    def scaled(self, factor: fmpq) -> "Form":
        if factor == 1:
            return self
        check_size(factor.height_bits() // 2)
        return Form({monomial: factor * value for monomial, value in self.terms.items()} if factor else {})

    def __neg__(self) -> "Form":
        return Form({monomial: -value for monomial, value in self.terms.items()})

    def __add__(self, other: "Operand") -> "Form":
        return total((self, Form.of(other)))

    def __sub__(self, other: "Operand") -> "Form":
        return total((self, -Form.of(other)))

    def __rsub__(self, other: "Operand") -> "Form":
        return -self + other

    def __mul__(self, other: "Operand") -> "Form":
        other = Form.of(other)
        if (constant := self.constant) is not None:
            return other.scaled(constant)
        if (constant := other.constant) is not None:
            return self.scaled(constant)
        sizes = len(self.terms), len(other.terms)
        if min(sizes) > 1 and sizes[0] * sizes[1] > max(MAX_EXPANSION, 2 * max(sizes)):
            return Form.of(Atom("group", self)) * Form.of(Atom("group", other))
        return total(_times(left, right, a * b) for left, a in self.terms.items() for right, b in other.terms.items())

    __radd__, __rmul__ = __add__, __mul__

    def __truediv__(self, other: "Operand") -> "Form":
        """The quotient, wherever `other` is not zero."""
        return self * Form.of(other) ** -1

    def __rtruediv__(self, other: "Operand") -> "Form":
        return self**-1 * other

    def __pow__(self, power: int) -> "Form":
        if len(self.terms) == 1:
            ((monomial, coefficient),) = self.terms.items()
            return product({atom: exponent * power for atom, exponent in monomial}, rational_power(coefficient, power))
        if power < 0:
            from infoproof.kernel.factoring import factorize

            coefficient, factors = factorize(self)
            return product({atom: exponent * power for atom, exponent in factors}, rational_power(coefficient, power))
        if power < 2 or not self:
            return self if power else ONE
        check_size(power * max((value.height_bits() for value in self.terms.values()), default=0))
        half = self ** (power // 2)
        return half * half * self if power % 2 else half * half


Operand: TypeAlias = Form | int | Fraction | fmpq

ZERO = Form({})
ONE = Form({(): fmpq(1)})


def fraction(value: fmpq) -> Fraction:
    return Fraction(int(value.p), int(value.q))


def _exact(value: Exponent) -> fmpq:
    return fmpq(value.numerator, value.denominator)


def check_size(bits: int) -> None:
    if bits > MAX_NUMBER_BITS:
        raise InputError(f"this number is too large: it needs more than {MAX_NUMBER_BITS:,} binary digits")


def rational_power(base: fmpq, power: int) -> fmpq:
    if abs(base) == 1:
        return base ** (power % 2)
    check_size((base.height_bits() - 1) * abs(power))
    return base**power


def total(forms: Iterable[Form]) -> Form:
    terms: dict[Monomial, fmpq] = {}
    for form in forms:
        for monomial, value in form.terms.items():
            if monomial not in terms or (value := terms[monomial] + value):
                terms[monomial] = value
            else:
                del terms[monomial]
    return Form(terms)


def grouped(form: Form, chosen: Callable[[Atom, Exponent], bool]) -> dict[Monomial, Form]:
    """The form as a sum of monomials in the chosen powers, each with its cofactor."""
    groups: dict[Monomial, dict[Monomial, fmpq]] = {}
    for monomial, value in form.terms.items():
        shared = tuple(factor for factor in monomial if chosen(*factor))
        rest = tuple(factor for factor in monomial if not chosen(*factor)) if shared else monomial
        groups.setdefault(shared, {})[rest] = value
    return {shared: Form(rest) for shared, rest in groups.items()}


def product(powers: Mapping[Atom, Exponent], coefficient: fmpq = fmpq(1)) -> Form:  # noqa: B008 (immutable)
    """A product of powers. Whole powers of a base, and even powers of an absolute value, are multiplied out."""
    kept, expanded = [], []
    for atom in sorted(powers):
        exponent = powers[atom]
        if atom.kind == "base":
            whole = int(exponent) if exponent > 0 or atom.argument.constant is not None else 0
        else:
            whole = int(exponent) // 2 * 2 if atom.kind == "abs" and exponent > 0 else 0
        if whole:
            expanded.append(atom.argument**whole)
        if rest := exponent - whole:
            kept.append((atom, rest.numerator if rest.denominator == 1 else rest))
    result = Form({tuple(kept): coefficient} if coefficient else {})
    for factor in expanded:
        result *= factor
    return result


def _times(left: Monomial, right: Monomial, coefficient: fmpq) -> Form:
    if not left or not right:
        return Form({left or right: coefficient})
    powers = dict(left)
    for atom, exponent in right:
        powers[atom] = powers.get(atom, 0) + exponent
    return product(powers, coefficient)


def variable(name: str, *indices: str) -> Form:
    return Form.of(Atom("variable", name=name, indices=indices))


PI = Form.of(Atom("pi"))
