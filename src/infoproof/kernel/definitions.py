"""Each measure, defined once, as a term in its arguments.

Every logarithm keeps its own weight as a factor, so the conventions at zero of `kernel.evaluation` apply to it.
`huffman_length`, `uniform`, `binomial` and `empirical` are constructions, not formulas: `kernel.lists` has those.
"""

from collections.abc import Callable, Iterable
from fractions import Fraction
from itertools import count

from infoproof.terms import Call, Name, Number, Term, Vector, call, free_names, minus

# The heads whose arguments may be listed one by one, or given as one list.
LISTING = ("counts", "normalize", "softmax", "kraft")


def _added(terms: Iterable[Term]) -> Term:
    first, *rest = terms
    return call("+", first, *rest) if rest else first


def _weighted_log(weight: Term, argument: Term) -> Term:
    return call("*", weight, call("log", argument))


def _total(values: Term, i: Name) -> Term:
    return call("sum", call("index", values, i), i)


def _cross_entropy(i: Name, p: Term, q: Term) -> Term:
    return call("neg", call("sum", _weighted_log(call("index", p, i), call("index", q, i)), i))


def _divergence(i: Name, p: Term, q: Term) -> Term:
    return call("sum", _weighted_log(call("index", p, i), call("/", call("index", p, i), call("index", q, i))), i)


def _jensen_shannon(_: Name, p: Term, q: Term) -> Term:
    middle = call("/", call("+", p, q), 2)
    return call("/", call("+", call("KL", p, middle), call("KL", q, middle)), 2)


def _renyi(i: Name, p: Term, order: Term) -> Term:
    """Orders 1 and infinity are the limits. At orders up to 0, only the outcomes that can occur count."""
    entry = call("index", p, i)
    summand = call("^", entry, order)
    if order == Call("inf"):
        return call("surprisal", call("max", p))
    if isinstance(order, Number) and order.value == 1:
        return call("entropy", p)
    if isinstance(order, Number) and order.value <= 0:
        occurs = call("ceil", entry)
        summand = call("*", occurs, call("^", call("+", entry, minus(1, occurs)), order)) if order.value else occurs
    return call("/", call("log", call("sum", summand, i)), minus(1, order))


def _mean_length(i: Name, p: Term, q: Term, rounded: bool) -> Term:
    length = call("neg", call("log2", call("index", q, i)))
    return call("sum", call("*", call("index", p, i), call("ceil", length) if rounded else length), i)


def _information_gain(i: Name, *branches: Term) -> Term:
    together = _added(branches)
    remainders = (
        call("sum", _weighted_log(entry := call("index", branch, i), call("/", entry, _total(branch, i))), i)
        for branch in branches
    )
    return call("+", call("entropy", call("counts", together)), call("/", _added(remainders), _total(together, i)))


DEFINITIONS: dict[str, Callable[..., Term]] = {
    "surprisal": lambda _, x: call("neg", call("log", x)),
    "Hb": lambda _, x: minus(call("neg", _weighted_log(x, x)), _weighted_log(minus(1, x), minus(1, x))),
    "entropy": lambda i, p: _cross_entropy(i, p, p),
    "cross_entropy": _cross_entropy,
    "KL": _divergence,
    "JS": _jensen_shannon,
    "TV": lambda i, p, q: call("/", call("sum", call("abs", minus(call("index", p, i), call("index", q, i))), i), 2),
    "gini": lambda i, p: minus(1, call("sum", call("^", call("index", p, i), 2), i)),
    "renyi": _renyi,
    "perplexity": lambda i, p, q=None: call("^", 2, _mean_length(i, p, q or p, rounded=False)),
    "shannon_length": lambda i, p, q=None: _mean_length(i, p, q or p, rounded=True),
    "kraft": lambda i, lengths: call("sum", call("^", Fraction(1, 2), call("index", lengths, i)), i),
    "IG": _information_gain,
    "split_info": lambda i, *branches: call("entropy", call("counts", Vector(tuple(_total(b, i) for b in branches)))),
    "gain_ratio": lambda _, *branches: call("/", call("IG", *branches), call("split_info", *branches)),
    "bernoulli": lambda _, x: Vector((minus(1, x), x)),
    "counts": lambda i, weights: call("/", weights, _total(weights, i)),
    "normalize": lambda _, weights: call("counts", weights),
    "softmax": lambda _, logits: call("counts", call("exp", logits)),
}


def fresh_name(term: Term, preferred: str) -> Name:
    """A name that is not free in the term: one of the preferred letters if it can be."""
    taken = set(free_names(term))
    numbered = (f"{preferred[0]}{n}" for n in count(1))
    return Name(next(name for names in (preferred, numbered) for name in names if name not in taken))


def unfold(term: Call) -> Term:
    """One step of definition, for a head in DEFINITIONS. It says nothing of whether the arguments are valid.

    A LISTING head with one argument takes it as the list, unless it is a plain number.
    """
    args = term.args
    if term.head in LISTING and (len(args) > 1 or isinstance(args[0], Number)):
        args = (Vector(args),)
    return DEFINITIONS[term.head](fresh_name(term, "ijk"), *args)
