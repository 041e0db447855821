"""A claim's sides with their measures written out, as the first line of a proof shows them."""

from infoproof.kernel.definitions import DEFINITIONS, unfold
from infoproof.terms import (
    Binding,
    Call,
    Declaration,
    Name,
    Phrase,
    Problem,
    Term,
    Vector,
    call,
    children,
    map_children,
    phrase,
    substitute,
    walk,
)
from infoproof.terms.heads import DISTRIBUTIONS, LOGARITHMS

LONGEST_WRITTEN_SUM = 4


def unfolded(problem: Problem, term: Term) -> Term:
    written = _unfolded(problem, term)
    parts = [call("neg", part) if negative else part for negative, part in _addends(written)]
    return term if written == term else call("+", *parts) if len(parts) > 1 else parts[0]


def _addends(term: Term, negative: bool = False) -> list[tuple[bool, Term]]:
    """A sum's terms with their signs brought to the front, so that `a - t*(-b)` reads `a + t*b`."""
    match term:
        case Call("+", args):
            return [part for arg in args for part in _addends(arg, negative)]
        case Call("neg", (inner,)):
            return _addends(inner, not negative)
        case Call("*", (*weights, Call("neg", (inner,)))):
            return [(not negative, call("*", *weights, inner))]
    return [(negative, term)]


def _unfolded(problem: Problem, term: Term) -> Term:
    term = map_children(term, lambda child: _unfolded(problem, child))
    if not isinstance(term, Call):
        return term
    if term.head == "bernoulli" or (term.head in DEFINITIONS and term.head not in DISTRIBUTIONS):
        return _unfolded(problem, unfold(term))
    if term.head == "index":
        return _entry(problem, term)
    return _written_out(term) if term.head == "sum" else term


def _entry(problem: Problem, term: Call) -> Term:
    """`(t*p + q)[i]` as `t*p[i] + q[i]`."""
    values, *indices = term.args

    def entry(part: Term) -> Term:
        return _entry(problem, call("index", part, *indices)) if _is_list(problem, part) else part

    match values:
        case Call("+" | "neg" | "*" | "/"):
            return map_children(values, entry)
        case Call("uniform", (size,)):
            return call("/", 1, size)
    return term


def _is_list(problem: Problem, term: Term) -> bool:
    if isinstance(term, Name):
        values = [given.value for given in problem.givens if isinstance(given, Binding) and given.name == term.name]
        kinds = [given.kind for given in problem.givens if isinstance(given, Declaration) and term.name in given.names]
        return _is_list(problem, values[0]) if values else kinds != ["real"] and bool(kinds)
    if isinstance(term, Call) and term.head in ("+", "neg", "*", "/"):
        return any(_is_list(problem, child) for child in children(term))
    return isinstance(term, Vector) or (isinstance(term, Call) and term.head in DISTRIBUTIONS)


def _written_out(term: Call) -> Term:
    """A sum over short lists whose entries are all on the page, term by term."""
    body, *indices = term.args
    lists = [part.args[0] for part in walk(body) if isinstance(part, Call) and part.head == "index"]
    lengths = {len(part.entries) if isinstance(part, Vector) and part.labels is None else 0 for part in lists}
    if len(indices) > 1 or len(lengths) != 1 or not 1 < (length := lengths.pop()) <= LONGEST_WRITTEN_SUM:
        return term

    def at(part: Term, place: int) -> Term:
        if (
            isinstance(part, Call)
            and part.head == "index"
            and isinstance(part.args[0], Vector)
            and part.args[1:] == tuple(indices)
        ):
            return part.args[0].entries[place]
        return map_children(part, lambda child: at(child, place))

    return call("+", *(at(body, place) for place in range(length)))


def heads_in(*terms: Term) -> set[str]:
    return {part.head for term in terms for part in walk(term) if isinstance(part, Call)}


def logarithms_in(term: Term) -> set[Term]:
    """The arguments of a term's logarithms, whatever its indices are called."""
    return {_without_indices(part.args[0]) for part in walk(term) if isinstance(part, Call) and part.head in LOGARITHMS}


def _without_indices(term: Term) -> Term:
    return term.args[0] if isinstance(term, Call) and term.head == "index" else map_children(term, _without_indices)


def how_evaluated(problem: Problem) -> Phrase:
    heads = heads_in(*problem.claim.sides)
    return phrase("proof.limit" if "limit" in heads else "proof.derivative" if "diff" in heads else "proof.algebra")


def how_rewritten(problem: Problem) -> Phrase:
    """Why two sides that have the same normal form are equal."""
    if heads_in(*problem.claim.sides) & {"limit", "diff"}:
        return how_evaluated(problem)
    values = {given.name: given.value for given in problem.givens if isinstance(given, Binding)}
    sides = [substitute(side, values) for side in problem.claim.sides]
    if len({"mean" in heads_in(side) for side in sides}) > 1:
        return phrase("proof.sample")
    left, right = (logarithms_in(unfolded(problem, side)) for side in sides)
    return phrase("proof.algebra" if left == right else "proof.log_rules")
