"""Forms of a proof as terms: factored, in the claim's logarithm, and with the indices that a reader expects."""

from collections.abc import Iterable, Sequence
from fractions import Fraction
from itertools import chain, count

from infoproof.kernel import sums
from infoproof.kernel.cases import Case
from infoproof.kernel.evaluation import LN_BASE
from infoproof.kernel.factoring import cancel, factorize
from infoproof.kernel.forms import Atom, Exponent, Form, fraction, grouped, product
from infoproof.kernel.functions import unwrapped
from infoproof.kernel.reflection import Reflection, joined, signed_sum
from infoproof.kernel.signs import Signs, negated
from infoproof.search.proving.openings import generic_case
from infoproof.terms import (
    RELATIONS,
    Binding,
    Call,
    Claim,
    Name,
    Number,
    Problem,
    Term,
    call,
    declared,
    free_names,
    number,
    walk,
)

Part = tuple[bool, Term]

_PER_UNIT = {"bits": call("ln", 2), "dits": call("ln", 10)}


class Display(Reflection):
    def __init__(self, problem: Problem, case: Case, names: dict[str, Term] | None = None) -> None:
        super().__init__(case.one_sign, names)
        self.problem, self.case = problem, case
        self.lists = list(declared(problem.givens, "distribution", "sequence"))
        self.distributions = declared(problem.givens, "distribution", "sample")
        self.taken = set(declared(problem.givens))
        self.taken.update(*map(free_names, problem.claim.sides))
        for name in declared(problem.givens, "sample"):
            frequencies = call("empirical", Name(name))
            bindings = (given for given in problem.givens if isinstance(given, Binding) and given.value == frequencies)
            self.names.setdefault(name, next((Name(given.name) for given in bindings), frequencies))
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

    def with_own_names(self) -> "Display":
        """The display in which no point between borrows the name of its variable."""
        own = self.case.names - self.taken
        return Display(self.problem, self.case, {key: name for key, name in self.names.items() if key not in own})

    def _name(self, key: str, letters: str) -> None:
        used = {*self.taken, *(term.name for term in self.names.values() if isinstance(term, Name))}
        options = chain(letters, (f"{letters[0]}{n}" for n in count(1)))
        self.names.setdefault(key, Name(next(name for name in options if name not in used)))

    def atom(self, atom: Atom) -> Term:
        if atom == sums.SIZE:
            return call("size", Name(self.lists[0])) if self.lists else Name("n")
        if unwrapped(atom) == LN_BASE["dits"]:
            return _PER_UNIT["dits"]
        if atom.kind != "sum":
            return super().atom(atom)
        inner = self.case.with_indices(1)
        body = sums.summand(atom, inner.indices[-1])
        display = self.at(generic_case(inner, body), inner.indices[-1:])
        return display.summed(display.form(body), inner.indices[-1:])

    def magnitude(self, form: Form) -> Term:
        """A probability needs no absolute value, even where an equation has made its sign forgotten."""
        is_probability = len(form.terms) == 1 and all(atom.name in self.distributions for atom in form.atoms())
        return self.form(form) if is_probability and not form.closed else super().magnitude(form)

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
        """The shortest of the form factored, gathered by the entries of lists, and term by term."""
        if not (form := min(cancel(form), form, key=lambda option: len(option.key))):
            return []
        options = [self._term_by_term(form)]
        if [power for _, power in factorize(form)[1]] != [1]:
            options.insert(0, [self.scaled(form)])
        if len(entries := grouped(form, lambda atom, _: bool(sums.atom_indices(atom)))) > 1:
            options.append([self.scaled(product(dict(entry)) * rest) for entry, rest in sorted(entries.items())])
        return min(options, key=lambda parts: sum(3 + len(list(walk(term))) for _, term in parts))

    def _term_by_term(self, form: Form) -> list[Part]:
        order = sorted(form.terms, key=lambda monomial: (len(str(monomial)), monomial))
        return [self.scaled(Form({monomial: form.terms[monomial]})) for monomial in order]

    def scaled(self, coefficient: Form, factors: Sequence[Term] = ()) -> Part:
        """A factored coefficient times some terms. Its `1/ln 2` goes into a logarithm, if there is one."""
        value, powers = factorize(coefficient)
        above: list[Term] = []
        below: list[Term] = []
        for atom, power in sorted(powers, key=_reading_order):
            if atom.kind == "base" and power.denominator == 1 and self.sign(atom.argument) == -1:
                atom, value = Atom("base", -atom.argument), -value if power % 2 else value
            is_above = power > 0 or atom.kind == "exp"
            (above if is_above else below).append(self.power(atom, power if is_above else -power))
        above += factors
        if above and (per_unit := _PER_UNIT.get(self.problem.claim_unit)) in below:
            above[-1], below = _in_unit(above[-1], per_unit, below)
        return value < 0, _fraction(abs(fraction(value)), above, below, len(factors))

    def factored(self, form: Form) -> Term:
        return signed_sum([self.scaled(form)]) if form else number(0)

    def relation(self, form: Form, signs: Signs) -> Claim:
        """That a form has these signs: as a square if it has one, or else with its negative terms on the right."""
        sign = relation_for(signs)
        if any(atom.kind == "base" and power == 2 for atom, power in factorize(form)[1]):
            return Claim((self.factored(form), number(0)), (sign,))
        parts = self.parts(form) if len(form.terms) > 3 else self._term_by_term(form)
        left, right = ([(False, term) for negative, term in parts if negative == side] for side in (False, True))
        if not left or (right and not any(free_names(term) for _, term in left)):
            left, right, sign = right, left, relation_for(negated(signs))
        return Claim((signed_sum(left), signed_sum(right)), (sign,))


def relation_for(signs: Signs) -> str:
    return next((relation for relation, allowed in RELATIONS.items() if allowed == signs), "=")


def _reading_order(factor: tuple[Atom, Exponent]) -> tuple[bool, bool, bool, Atom]:
    """Parameters go before entries, and logarithms last."""
    atom = factor[0]
    return (
        atom.kind in ("ln", "sum") and atom != sums.SIZE,
        bool(sums.atom_indices(atom)),
        atom.kind != "variable",
        atom,
    )


def _fraction(size: Fraction, above: list[Term], below: list[Term], trailing: int) -> Term:
    """The `trailing` factors stand after the fraction, unless nothing else is above its bar."""
    if not below:
        return joined([Number(size), *above] if size != 1 else above)
    above = [number(size.numerator), *above] if size.numerator != 1 else above
    below = [number(size.denominator), *below] if size.denominator != 1 else below
    cut = len(above) - trailing or len(above)
    return joined([call("/", joined(above[:cut]), joined(below)), *above[cut:]])


def _in_unit(term: Term, per_unit: Term | None, below: list[Term]) -> tuple[Term, list[Term]]:
    converted = _with_unit_logarithm(term)
    return (term, below) if converted is None else (converted, [other for other in below if other != per_unit])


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
