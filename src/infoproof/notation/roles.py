"""Which names are distributions, random variables or real numbers, judging by how they are used."""

from collections.abc import Iterable, Mapping, Sequence

from infoproof.notation.parsing import NameFault
from infoproof.terms import (
    LISTS,
    Binding,
    Call,
    Declaration,
    Given,
    Independence,
    Information,
    Kind,
    Law,
    Markov,
    Name,
    Number,
    Term,
    Vector,
    children,
    free_names,
    terms_of,
)
from infoproof.terms.heads import DISTRIBUTION_ARGUMENTS, DISTRIBUTIONS, OPTIMA

NOUNS = {"real": "number", "variable": "random variable", **{kind: kind for kind in LISTS}}
LINEAR = ("+", "neg", "*", "/")


def variables_of(given: Given) -> tuple[str, ...]:
    match given:
        case Law(variables, _, parents):
            return (*parents, *variables)
        case Markov(groups) | Independence(groups):
            return tuple(name for group in groups for name in group)
    return ()


class Roles:
    """The kinds of the names in some terms and givens. A name that nothing speaks for is a real number."""

    def __init__(self, terms: Sequence[Term], givens: Sequence[Given]) -> None:
        self.kinds: dict[str, Kind] = {}
        self.joint: set[str] = set()
        self.optimised: list[str] = []
        self.values: Mapping[str, Term] = {given.name: given.value for given in givens if isinstance(given, Binding)}
        self._entropies: list[tuple[Term, ...]] = []
        self._mixtures: list[Term] = []
        self._conditioned = False
        self._note_givens(givens)
        for term in (*terms, *(term for given in givens for term in terms_of(given))):
            self._note(term)
        self._settle()

    def is_list(self, term: Term) -> bool:
        match term:
            case Name(name):
                return self.kinds.get(name) in LISTS
            case Call("argmin" | "argmax", (_, variable)):
                return self.is_list(variable)
            case Call(head, args):
                return head in DISTRIBUTIONS or (head in LINEAR and any(map(self.is_list, args)))
        return isinstance(term, Vector)

    def may_vary(self, name: str) -> bool:
        """Whether a name is a random variable, or would be one if it stood alone in `H(...)`."""
        return self.kinds[name] == "variable" if name in self.kinds else not name[:1].islower()

    def _note_givens(self, givens: Sequence[Given]) -> None:
        for given in givens:
            if isinstance(given, Declaration):
                self._assign(given.names, given.kind)
                self.joint.update(given.names if given.joint else ())
            self._assign(variables_of(given), "variable")
            self._mixtures += [given.table] if isinstance(given, Law) else []

    def _assign(self, names: Iterable[str], kind: Kind) -> None:
        for name in names:
            if (earlier := self.kinds.setdefault(name, kind)) != kind:
                raise NameFault(f"{name} is used both as a {NOUNS[earlier]} and as a {NOUNS[kind]}", name)

    def _note(self, term: Term) -> None:
        match term:
            case Information():
                self._assign(term.variables, "variable")
                self._conditioned = True
            case Call("H", args):
                self._entropies.append(args)
            case Call(head, (_, Name(name))) if head in OPTIMA:
                self.optimised.append(name)
            case Call("empirical", (Name(name),)):
                self.kinds.setdefault(name, "sample")
            case Call("index", (Name(name), *indices)):
                self.joint.update([name] if len(indices) == 2 else [])
                for index in indices:
                    if isinstance(index, Call) and index.head == "index" and isinstance(index.args[0], Name):
                        self.kinds.setdefault(index.args[0].name, "sample")
                self._mixtures.append(term.args[0])
            case Call(head, args):
                self._mixtures += args[: 1 if head == "size" else DISTRIBUTION_ARGUMENTS.get(head, 0)]
        for child in children(term):
            if not isinstance(child, Number | Name):
                self._note(child)

    def _settle(self) -> None:
        """Firm evidence goes first, so that the letter case of a name decides only when nothing else does."""
        self._follow_bindings()
        for term in sorted(self._mixtures, key=lambda term: not isinstance(term, Name)):
            self._need_list(term)
        self._follow_bindings()
        # Those that were not open come again, as H(p) tells what H(p, (p + q)/2) is.
        firm = [args for args in self._entropies if not self._is_open(args)]
        for args in (*sorted(self._entropies, key=self._is_open), *firm):
            self._settle_entropy(args)
        self._follow_bindings()

    def _is_open(self, args: tuple[Term, ...]) -> bool:
        return all(isinstance(arg, Name) and arg.name not in self.kinds for arg in args)

    def _settle_entropy(self, args: tuple[Term, ...]) -> None:
        names = [arg.name for arg in args if isinstance(arg, Name)]
        kinds = {self.kinds.get(name) for name in names}
        if len(args) <= 2 and any(map(self.is_list, args)):
            for arg in args:
                self._need_list(arg)
        elif len(names) < len(args) or "real" in kinds:
            return
        elif "variable" in kinds or self._conditioned or len(args) > 2 or not all(n[:1].islower() for n in names):
            self._assign(names, "variable")
        else:
            for arg in args:
                self._need_list(arg)

    def _need_list(self, term: Term) -> None:
        """Make a term a distribution, if its open names allow: in `t*p + (1 - t)*q` the last factors are."""
        match term:
            case Name(name) if name not in self.kinds:
                self.kinds[name] = "distribution"
                if name in self.values:
                    self._need_list(self.values[name])
            case Call("+" | "neg", args):
                for arg in args:
                    self._need_list(arg)
            case Call("/", (top, _)):
                self._need_list(top)
            case Call("*", args) if not self.is_list(term):
                self._need_list(args[-1])

    def _follow_bindings(self) -> None:
        """A bound name takes the kind of its value, once that is known. Values come after what they use."""
        for name, value in self.values.items():
            used = [] if isinstance(value, Information) else direct_names(value)
            if any(self.kinds.get(other) == "variable" for other in used):
                self._assign([name], "variable")
            elif self.is_list(value):
                if self.kinds.setdefault(name, "distribution") not in LISTS and not used:
                    raise NameFault(f"{name} is used as a random variable: give its law with ~, not =", name)
            elif not (free := free_names(value)) or all(self.kinds.get(other) == "real" for other in free):
                self.kinds.setdefault(name, "real")
            if self.kinds.get(name) == "variable":
                self._assign((other for other in used if other not in self.kinds and not other.islower()), "variable")


def direct_names(term: Term) -> list[str]:
    """The names whose values a term uses, as opposed to those that it takes a measure of."""
    if isinstance(term, Name):
        return [term.name]
    if isinstance(term, Call) and term.head == "H":
        return []
    return [name for child in children(term) if not isinstance(child, Number) for name in direct_names(child)]
