"""Find the quantities in a formula that libraries compute, and say what those return at the probed places."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from infoproof.boundaries.benches import Place
from infoproof.boundaries.charts import Chart
from infoproof.boundaries.exact import floats, holds, reference
from infoproof.boundaries.findings import Comparison
from infoproof.boundaries.libraries import CONVENTIONS
from infoproof.boundaries.roots import is_logarithm
from infoproof.terms import Call, Claim, Term, Vector, call, children, free_names, minus, number, walk
from infoproof.terms.heads import MEASURES

_MOST_QUANTITIES = 3


class Use(NamedTuple):
    """A quantity in nats, and the arguments that each family of library calls takes for it."""

    quantity: Term
    families: tuple[tuple[str, tuple[Term, ...]], ...]


def compare_libraries(chart: Chart, places: Sequence[Place]) -> tuple[Comparison, ...]:
    uses = list(dict.fromkeys(use for side in chart.sides for use in _uses(side) if _has_no_unit(use)))
    return tuple(_comparison(chart, use, places) for use in uses[:_MOST_QUANTITIES] if places)


def _has_no_unit(use: Use) -> bool:
    """Whether the arguments are the same in nats as in the user's unit."""
    nodes = (node for _, arguments in use.families for argument in arguments for node in walk(argument))
    return not any(isinstance(node, Call) and (node.head == "log" or node.head in MEASURES) for node in nodes)


def _uses(term: Term) -> Iterator[Use]:
    match term:
        case Call("Hb", (x,)):
            yield Use(term, (("entropy", (Vector((minus(1, x), x)),)),))
        case Call("entropy" | "KL" | "JS" as head, args):
            yield Use(term, ((head, args),))
        case Call("cross_entropy", (p, q) as args):
            families = [("cross_entropy", args)]
            if isinstance(q, Call) and q.head == "softmax":
                families.append(("logits", (p, Vector(q.args) if q.args[1:] else q.args[0])))
            yield Use(term, tuple(families))
        case _ if loss := _binary_loss(term):
            yield loss
        case Call("*", (weight, Call(head, (argument,)))) if is_logarithm(term.args[1]) and free_names(weight):
            quantity = call("*", weight, call("ln", argument))
            if isinstance(argument, Call) and argument.head == "/" and argument.args[0] == weight:
                yield Use(quantity, (("rel_entr", argument.args),))
            else:
                yield Use(quantity, (("xlogy", (weight, argument)),))
        case Call("sum" | "mean"):
            return
        case _:
            yield from (use for child in children(term) for use in _uses(child))


def _binary_loss(term: Term) -> Use | None:
    """y log q + (1 - y) log(1 - q), with either sign and in either order."""
    parts = [_weighted(part) for part in term.args] if isinstance(term, Call) and term.head == "+" else []
    if len(parts) != 2 or parts[0] is None or parts[1] is None or parts[0][0] != parts[1][0]:
        return None
    for (_, y, q), (_, other, rest) in ((parts[0], parts[1]), (parts[1], parts[0])):
        if rest == minus(1, q) and y != q and _sum_to_one(y, other):
            loss = call("neg", call("+", call("*", y, call("ln", q)), call("*", other, call("ln", rest))))
            return Use(loss, (("binary", (Vector((other, y)), Vector((rest, q)))),))
    return None


def _sum_to_one(first: Term, second: Term) -> bool:
    return second == minus(1, first) or holds(Claim((call("+", first, second), number(1)), ("=",)), "nats")


def _weighted(term: Term, negative: bool = False) -> tuple[bool, Term, Term] | None:
    """The sign, the weight and the argument of a weighted logarithm."""
    match term:
        case Call("neg", (inner,)):
            return _weighted(inner, not negative)
        case Call("*", (Call("neg", (weight,)), logarithm)):
            return _weighted(call("*", weight, logarithm), not negative)
        case Call("*", (weight, Call(_, (argument,)) as logarithm)) if is_logarithm(logarithm):
            return negative, weight, argument
    return None


def _comparison(chart: Chart, use: Use, places: Sequence[Place]) -> Comparison:
    calls = [(convention, arguments) for family, arguments in use.families for convention in CONVENTIONS[family]]
    exact, results = [], []
    for place in places:
        scope = chart.scope(place.point).child(unit="nats")
        values = {argument: floats(scope, argument) for argument in {one for _, args in calls for one in args}}
        exact.append(reference(scope, use.quantity))
        results.append([convention.result([values[one] for one in args]) for convention, args in calls])
    columns = zip((convention for convention, _ in calls), zip(*results, strict=True), strict=True)
    return Comparison(use.quantity, tuple(place.where for place in places), tuple(exact), tuple(columns))
