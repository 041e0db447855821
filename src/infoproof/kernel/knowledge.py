"""What is known of signs in one case of a proof, and what follows from it at a glance."""

from collections.abc import Callable, Iterator
from contextvars import ContextVar

from flint import fmpq

from infoproof.kernel import numeric
from infoproof.kernel.factoring import factorize
from infoproof.kernel.failures import Undecided
from infoproof.kernel.forms import Atom, Form, Monomial, grouped
from infoproof.kernel.functions import unwrapped
from infoproof.kernel.signs import (
    ANY,
    NEGATIVE,
    NONNEGATIVE,
    NONPOSITIVE,
    NULL,
    POSITIVE,
    Signs,
    of_power,
    of_product,
    of_sum,
)
from infoproof.kernel.sums import SIZE

# How many facts one look may chain, and the longest form on which it tries.
DEPTH = 3
MAX_ELIMINATED_TERMS = 10

Fact = tuple[Form, Signs]

# Called before each new sign is worked out. It can end a long look by raising, and has no say in the result.
INTERRUPTION: ContextVar[Callable[[], None]] = ContextVar("interruption", default=lambda: None)


class Knowledge:
    """`known` holds the possible signs of irreducible factors, and of products of factors whose own signs are open."""

    def __init__(self) -> None:
        self.known: dict[Monomial, Signs] = {}
        self.memo: dict[object, Signs] = {}
        # A look inside a sum chains no facts about sums, which would lead back to the same sum without end.
        self.inside_sum = False

    def signs(self, form: Form, depth: int = DEPTH) -> Signs:
        """The signs that a form may have, at the points of this case where it is defined."""
        if (constant := form.constant) is not None:
            return POSITIVE if constant > 0 else NEGATIVE if constant else NULL
        if (key := (form.key, depth)) not in self.memo:
            INTERRUPTION.get()()
            self.memo[key] = _closed_signs(form) if form.closed else self._signs(form, depth)
        return self.memo[key]

    def one_sign(self, form: Form) -> int | None:
        """1 for a form that is never negative, -1 for one that is never positive, and otherwise None."""
        signs = self.signs(form)
        return 1 if signs <= NONNEGATIVE else -1 if signs <= NONPOSITIVE else None

    def _signs(self, form: Form, depth: int) -> Signs:
        settled, unsettled = self.open_factors(form, depth)
        product = of_product(of_power(self.factor_signs(atom, depth), power) for atom, power in unsettled)
        if len(unsettled) > 1:
            product &= self.known.get(unsettled, ANY)
        signs = of_product([settled, product])
        return signs & self._termwise(form, depth) if len(signs) > 1 and len(form.terms) > 1 else signs

    def open_factors(self, form: Form, depth: int = DEPTH) -> tuple[Signs, Monomial]:
        """The sign of the factors that have just one, and the other factors."""
        coefficient, factors = factorize(form)
        settled, unsettled = [self.signs(Form.of(coefficient))], []
        for atom, power in factors:
            if len(signs := of_power(self.factor_signs(atom, depth), power)) > 1:
                unsettled.append((atom, power))
            else:
                settled.append(signs)
        return of_product(settled), tuple(unsettled)

    def factor_signs(self, atom: Atom, depth: int = DEPTH) -> Signs:
        if (key := (atom, depth, "factor")) not in self.memo:
            signs = self.known.get(((atom, 1),), ANY)
            for found in self.evident_signs(atom, depth) if len(signs) > 1 else ():
                if len(signs := signs & found) < 2:
                    break
            self.memo[key] = signs
        return self.memo[key]

    def evident_signs(self, atom: Atom, depth: int = DEPTH) -> Iterator[Signs]:
        """Bounds on the sign of a factor that follow from its shape and from other facts, the cheapest first."""
        form, inside = unwrapped(atom), atom.argument
        if atom.closed:
            yield _closed_signs(form)
            return
        match atom.kind:
            case "exp":
                yield POSITIVE
            case "abs":
                yield of_power(self.signs(inside, depth), 2)
            case "ln":
                yield of_product([self.signs(inside - 1, depth), self.signs(inside + 1, depth)])
            case "sum":
                yield self.summand_signs(atom)
            case "base" | "group":
                is_factor = factorize(inside)[1] == ((atom, 1),)
                yield self._termwise(inside, depth) if is_factor else self.signs(inside, depth)
        if depth and len(form.terms) <= MAX_ELIMINATED_TERMS:
            yield from self._eliminations(form, depth - 1)

    def _termwise(self, form: Form, depth: int) -> Signs:
        return of_sum(
            of_product([self.signs(constant), *(of_power(self.factor_signs(atom, depth), n) for atom, n in monomial)])
            for monomial, constant in grouped(form, lambda atom, _: not atom.closed).items()
        )

    def _eliminations(self, form: Form, depth: int) -> Iterator[Signs]:
        """The form as a multiple of a fact, plus a rest that lacks one of the fact's atoms."""
        cofactors = {atom: part for atom in form.atoms() if not atom.closed and (part := cofactor(form, atom))}
        for fact, signs in self.facts_about(form) if cofactors else ():
            for atom, part in cofactors.items():
                if ((atom, 1),) in fact.terms and (slope := cofactor(fact, atom).constant):
                    multiplier = part.scaled(1 / slope)
                    if (first := of_product([self.signs(multiplier, depth), signs])) != ANY:
                        yield of_sum([first, self.signs(form - multiplier * fact, depth)])

    def facts(self) -> Iterator[Fact]:
        """The recorded facts about single factors."""
        return ((unwrapped(key[0][0]), signs) for key, signs in self.known.items() if len(key) == 1)

    def facts_about(self, form: Form) -> Iterator[Fact]:
        """The recorded facts, and the bounds that the form's own atoms have by definition."""
        yield from (fact for fact in self.facts() if not (self.inside_sum and has_sums(fact[0])))
        for atom in form.atoms():
            if atom.kind == "floor":
                yield atom.argument - Form.of(atom), NONNEGATIVE
                yield Form.of(atom) + 1 - atom.argument, POSITIVE
            elif atom.kind == "sum" and (signs := self.summand_signs(atom) | NULL) in (NONNEGATIVE, NONPOSITIVE):
                yield from ((Form.of(atom) - entry, signs) for entry in self.summands(atom))

    def summand_signs(self, atom: Atom) -> Signs:
        """The signs that a sum may have, going by its summand at an arbitrary index."""
        raise NotImplementedError

    def summands(self, atom: Atom) -> list[Form]:
        """Some of the summands of a sum, each on its own."""
        raise NotImplementedError


def cofactor(form: Form, atom: Atom) -> Form:
    """The coefficient of an atom in which the form is linear, and otherwise zero."""
    terms: dict[Monomial, fmpq] = {}
    for monomial, value in form.terms.items():
        for place, (other, exponent) in enumerate(monomial):
            if other == atom:
                if exponent != 1:
                    return Form({})
                terms[monomial[:place] + monomial[place + 1 :]] = value
    return Form(terms)


def is_polynomial(form: Form) -> bool:
    """Such a form is defined everywhere."""
    return all(
        atom.kind in ("variable", "sum") and exponent > 0 and exponent.denominator == 1
        for monomial in form.terms
        for atom, exponent in monomial
    )


def has_sums(form: Form) -> bool:
    return any(atom.kind == "sum" and atom != SIZE for atom in form.deep_atoms())


def _closed_signs(form: Form) -> Signs:
    try:
        return frozenset({numeric.sign(form)})
    except Undecided:
        return ANY
