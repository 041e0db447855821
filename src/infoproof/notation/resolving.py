"""Give each `H` its meaning, and check that every argument is of the kind that its function takes."""

from infoproof.notation.building import check_arity
from infoproof.notation.numerals import is_integer
from infoproof.notation.parsing import NameFault
from infoproof.notation.roles import LINEAR, NOUNS, Roles, direct_names
from infoproof.notation.text import to_text
from infoproof.terms import Call, Information, InputError, Name, Number, Quantity, Term, Vector, bound_names
from infoproof.terms.heads import ARITY, CALCULUS, DISTRIBUTION_ARGUMENTS, OPTIMA
from infoproof.terms.limits import MAX_OUTCOMES

_TAKE_EITHER = ("counts", "normalize", "softmax", "kraft")
_TAKE_LISTS = ("IG", "split_info", "gain_ratio", "size", "empirical")


class Resolver:
    """`functional` is for the value of a random variable, where others stand for their outcomes."""

    def __init__(self, roles: Roles, *, functional: bool = False) -> None:
        self._roles, self._functional = roles, functional

    def resolve(self, term: Term, indices: tuple[str, ...] = ()) -> Term:
        match term:
            case Name(name) if self._roles.kinds.get(name) == "variable" and not self._functional:
                raise NameFault(f"{name} is used both as a random variable and as a value", name)
            case Vector(entries, labels):
                if len(entries) > MAX_OUTCOMES:
                    raise InputError(f"a list has more than {MAX_OUTCOMES:,} entries, which is the limit")
                return Vector(tuple(e if isinstance(e, Number) else self.resolve(e, indices) for e in entries), labels)
            case Quantity(value, unit):
                return Quantity(self.resolve(value, indices), unit)
            case Call("H", args):
                return self.resolve(self._entropy(args), indices)
            case Call():
                return self._call(term, indices)
        return term

    def _entropy(self, args: tuple[Term, ...]) -> Term:
        names = tuple(arg.name for arg in args if isinstance(arg, Name))
        if len(names) == len(args) and all(self._roles.kinds.get(name) == "variable" for name in names):
            return Information((names,))
        if any(map(self._roles.is_list, args)):
            if len(args) > 2:
                raise NameFault("H takes one distribution, or two for the cross-entropy", "H")
            return Call("entropy" if len(args) == 1 else "cross_entropy", args)
        if all(map(is_integer, args)) and any(isinstance(arg, Number) and arg.value > 1 for arg in args):
            shown = ", ".join(map(to_text, args)) if len(args) < 9 else "..."
            advice = f"for counts, write H(counts({shown}))" if args[1:] else f"did you mean H(uniform({shown}))?"
            raise NameFault(f"the arguments of H are probabilities; {advice}", "H")
        if any(self._roles.may_vary(name) for arg in args if not isinstance(arg, Name) for name in direct_names(arg)):
            advice = 'name a function of them in a given, such as "Z = X + Y", or write Hb for the binary entropy'
            raise NameFault(f"H takes only names of random variables: {advice}", "H")
        return Call("Hb", args) if len(args) == 1 else Call("entropy", (Vector(args),))

    def _call(self, term: Call, indices: tuple[str, ...]) -> Term:
        head = term.head
        if head not in ARITY:
            raise NameFault(f"{head} is not a known function", head)
        check_arity(head, len(term.args))
        if head in ("sum", "mean", *CALCULUS):
            self._check_variables(term)
        if head == "index":
            self._check_indices(term, indices)
        inner = (*indices, *bound_names(term)) if head in ("sum", "mean") else indices
        args = tuple(arg if isinstance(arg, Number) else self.resolve(arg, inner) for arg in term.args)
        if not self._functional:
            self._check_kinds(head, args[:1] if head in OPTIMA else args)
        return Call(head, args)

    def _check_variables(self, term: Call) -> None:
        variables = term.args[1:] if term.head == "sum" else term.args[1:2]
        if not all(isinstance(variable, Name) for variable in variables) or len(set(variables)) < len(variables):
            raise NameFault(f"{term.head} takes an expression, then the name that it runs over", term.head)
        for variable in () if term.head in OPTIMA else variables:
            self._need_number(variable, term.head)

    def _check_indices(self, term: Call, indices: tuple[str, ...]) -> None:
        base, *used = term.args
        name = to_text(base)
        if name in self._roles.joint and len(used) == 1:
            raise NameFault(f"{name} is used both with one index and with two", name)
        for index in used:
            if not (index.name in indices if isinstance(index, Name) else _is_entry(index)):
                raise NameFault(f"{name}[...] needs a sum over its index, as in sum({name}[i], i)", name)

    def _check_kinds(self, head: str, args: tuple[Term, ...]) -> None:
        if head in LINEAR:
            self._check_mixture(head, args)
        elif head not in _TAKE_EITHER or len(args) > 1:
            lists = len(args) if head in _TAKE_LISTS else 1 if head == "index" else DISTRIBUTION_ARGUMENTS.get(head, 0)
            for arg in args[:lists]:
                self._need_list(arg, head)
            for arg in args[lists:]:
                self._need_number(arg, head)

    def _check_mixture(self, head: str, args: tuple[Term, ...]) -> None:
        lists = [arg for arg in args if self._roles.is_list(arg)]
        if head == "/":
            self._need_number(args[1], "a division")
        elif head == "*" and len(lists) > 1:
            self._need_number(lists[1], "a product with a list")
        elif head == "+" and 0 < len(lists) < len(args):
            self._need_number(lists[0], "a sum of numbers")

    def _need_number(self, term: Term, user: str) -> None:
        if not self._roles.is_list(term):
            return
        if isinstance(term, Call) and term.head in LINEAR:
            self._need_number(next(filter(self._roles.is_list, term.args)), user)
        if isinstance(term, Name):
            noun = NOUNS[self._roles.kinds[term.name]]
            advice = f"an entry is {term.name}[i] under a sum, and the entropy of a coin is Hb(x)"
            raise NameFault(f"{term.name} is a {noun}, but {user} needs a number; {advice}", term.name)
        raise NameFault(f"{user} needs a number, not a list", user)

    def _need_list(self, term: Term, head: str) -> None:
        if self._roles.is_list(term):
            return
        if head in ("IG", "split_info", "gain_ratio"):
            raise NameFault(f"{head} takes one tuple of class counts for each branch: {head}((2, 3), (4, 0))", head)
        shown = to_text(term)[:40]
        message = f"{shown} is a number, but a distribution is needed; that of a coin is bernoulli({shown})"
        raise NameFault(message, term.name if isinstance(term, Name) else head)


def _is_entry(term: Term) -> bool:
    return is_integer(term) or (isinstance(term, Call) and term.head == "index")
