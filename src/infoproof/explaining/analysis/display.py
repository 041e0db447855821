"""Forms of a proof as terms: factored, in the claim's logarithm, and with the indices that a reader expects."""

from collections.abc import Iterable
from itertools import chain, count

from infoproof.kernel import sums
from infoproof.kernel.cases import Case
from infoproof.kernel.evaluation import LN_BASE
from infoproof.kernel.factoring import cancel, factorize
from infoproof.kernel.forms import Atom, Form, fraction, grouped
from infoproof.kernel.reflection import Reflection, joined, signed_sum
from infoproof.kernel.signs import NONNEGATIVE, NONPOSITIVE, Signs
from infoproof.search.proving.openings import generic_case
from infoproof.terms import (
    RELATIONS,
    Call,
    Claim,
    Declaration,
    Name,
    Number,
    Problem,
    Term,
    call,
    free_names,
    number,
    walk,
)

Part = tuple[bool, Term]


class Display(Reflection):
    def __init__(self, problem: Problem, case: Case, names: dict[str, Term] | None = None) -> None:
        super().__init__(self._sign, names)
        self.problem, self.case = problem, case
        declared = [given for given in problem.givens if isinstance(given, Declaration)]
        self.lists = [name for given in declared if given.kind in ("distribution", "sequence") for name in given.names]
        self.taken = {name for given in declared for name in given.names}
        self.taken.update(*map(free_names, problem.claim.sides))
        for name in (name for given in declared if given.kind == "sample" for name in given.names):
            self.names.setdefault(name, call("empirical", Name(name)))
        self.names.update({place: number(int(place)) for place in case.places})
        for index in case.indices:
            self._name(index, "kmn")
        for name in sorted(case.names - self.taken):
            self._name(name, "szw")

    def at(self, case: Case, summed: Iterable[str] = ()) -> "Display":
        """The display for a further case, in which the `summed` indices run over the alphabet."""
        display = Display(self.problem, self.case, self.names)
        for index in summed:
            display._name(index, "ijkmn")
        return Display(self.problem, case, display.names)

    def _name(self, key: str, letters: str) -> None:
        used = {*self.taken, *(term.name for term in self.names.values() if isinstance(term, Name))}
        options = chain(letters, (f"{letters[0]}{n}" for n in count(1)))
        self.names.setdefault(key, Name(next(name for name in options if name not in used)))

    def _sign(self, form: Form) -> int | None:
        signs = self.case.signs(form)
        return 1 if signs <= NONNEGATIVE else -1 if signs <= NONPOSITIVE else None

    def atom(self, atom: Atom) -> Term:
        if atom == sums.SIZE:
            return call("size", Name(self.lists[0])) if self.lists else Name("n")
        if atom.kind != "sum":
            return super().atom(atom)
        inner = self.case.with_indices(1)
        body = sums.summand(atom, inner.indices[-1])
        display = self.at(generic_case(inner, body), inner.indices[-1:])
        return display.summed(display.form(body), inner.indices[-1:])

    def summed(self, body: Term, indices: Iterable[str]) -> Term:
        names = [self.names[index] for index in indices]
        if len(names) == 1 and isinstance(body, Call) and body.head == "sum" and len(body.args) == 2:
            return call("sum", body.args[0], *names, body.args[1])
        return call("sum", body, *names) if names else body

    def form(self, form: Form) -> Term:
        return signed_sum(self.parts(form))

    def parts(self, form: Form) -> list[Part]:
        """Logarithms and sums each with a factored coefficient, then the rest."""
        parts = []
        groups = grouped(form, lambda atom, power: power > 0 and atom.kind in ("ln", "sum") and not atom.closed)
        for carriers, coefficient in sorted(groups.items(), key=lambda item: (not item[0], item[0])):
            if not carriers:
                parts += self._plain(coefficient)
            elif coefficient := cancel(coefficient):
                parts.append(self.scaled(coefficient, [self.power(*factor) for factor in carriers]))
        return parts

    def _plain(self, form: Form) -> list[Part]:
        if not cancel(form):
            return []
        spread = [
            (value < 0, self._in_unit(self.monomial(monomial, value)))
            for monomial, value in sorted(
                form.terms.items(), key=lambda item: (bool(item[0]), len(str(item[0])), item[0])
            )
        ]
        if len(form.terms) == 1 or (len(factorize(form)[1]) == 1 and factorize(form)[1][0][1] == 1):
            return spread
        return min([self.scaled(form, [])], spread, key=lambda parts: sum(len(list(walk(term))) for _, term in parts))

    def _in_unit(self, term: Term) -> Term:
        """`log2` is plain `log` in bits, and `log10` in dits."""
        from infoproof.terms import map_children

        term = map_children(term, self._in_unit)
        own = {"bits": "log2", "dits": "log10"}.get(self.problem.claim_unit)
        return call("log", *term.args) if isinstance(term, Call) and term.head == own else term

    def scaled(self, coefficient: Form, factors: list[Term]) -> Part:
        """A factored coefficient times some terms. Its `1/ln 2` goes into the last of them, if that has logarithms."""
        in_unit = coefficient * LN_BASE[self.problem.claim_unit]
        if factors and self.problem.claim_unit != "nats" and len(cancel(in_unit).key) < len(coefficient.key):
            if (last := _with_unit_logarithm(factors[-1])) is not None:
                coefficient, factors = cancel(in_unit), [*factors[:-1], last]
        value, powers = factorize(coefficient)
        above, below = [], []
        for atom, power in sorted(
            powers, key=lambda factor: (bool(sums.atom_indices(factor[0])), factor[0].kind != "variable", factor[0])
        ):
            if atom.kind == "base" and power == int(power) and self._reads_better_negated(atom.argument):
                atom, value = Atom("base", -atom.argument), value * (-1) ** int(abs(power))
            is_above = power > 0 or atom.kind == "exp"
            (above if is_above else below).append(self.power(atom, power if is_above else -power))
        size = abs(fraction(value))
        if not below:
            return value < 0, joined([*([Number(size)] if size != 1 else []), *above, *factors])
        above = [*([number(size.numerator)] if size.numerator != 1 else []), *above]
        below = [*([number(size.denominator)] if size.denominator != 1 else []), *below]
        return value < 0, joined([call("/", joined(above), joined(below)), *factors]) if above or not factors else call(
            "/", joined(factors), joined(below)
        )

    def _reads_better_negated(self, factor: Form) -> bool:
        return self._sign(factor) == -1

    def factored(self, form: Form) -> Term:
        return signed_sum([self.scaled(form, [])]) if form else number(0)

    def relation(self, form: Form, signs: Signs) -> Claim:
        """That a form has these signs, with its negative terms moved to the right."""
        sign = next(relation for relation, allowed in RELATIONS.items() if allowed == signs)
        parts = self.parts(form) if len(factorize(form)[1]) > 1 or len(form.terms) > 3 else self._plain_or_parts(form)
        left, right = ([(False, term) for negative, term in parts if negative == side] for side in (False, True))
        if not left or (right and all(isinstance(term, Number) for _, term in left)):
            left, right, sign = right, left, sign.translate(str.maketrans("<>", "><"))
        return Claim((signed_sum(left), signed_sum(right)), (sign,))

    def _plain_or_parts(self, form: Form) -> list[Part]:
        return [part for monomial, value in form.terms.items() for part in self.parts(Form({monomial: value}))]


def _with_unit_logarithm(term: Term) -> Term | None:
    """The term divided by the logarithm of the unit's base, where that only turns its `ln` into `log`."""
    match term:
        case Call("ln", args):
            return call("log", *args)
        case Call("sum" | "neg" as head, (body, *rest)) if (inner := _with_unit_logarithm(body)) is not None:
            return call(head, inner, *rest)
        case Call("*", (*weights, last)) if (inner := _with_unit_logarithm(last)) is not None:
            return call("*", *weights, inner)
        case Call("+", args) if None not in (converted := [_with_unit_logarithm(arg) for arg in args]):
            return call("+", *(arg for arg in converted if arg is not None))
    return None
