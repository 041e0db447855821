"""Rewrites a program into an equal one that floating point treats better."""

from collections.abc import Collection

from infoproof.boundaries.programs import typed
from infoproof.boundaries.running import Program
from infoproof.terms import Call, Name, Vector, call, calls, children, free_names, map_children, number

_ONE = number(1)
_REMEDIES = ("xlogy", "xlog1py", "rel_entr", "log1p", "expm1", "logaddexp", "logsumexp", "log_softmax")
_BASES = {"log2": 2, "log10": 10}


def stabilise(program: Program, distributions: Collection[str]) -> Program | None:
    """None where no remedy applies."""
    rewritten = _balanced(_rewrite(program), distributions)
    return rewritten if remedies(rewritten) else None


def _balanced(node: Program, distributions: Collection[str]) -> Program:
    """The p - q sum to 0. Without them no term of KL is negative, so rounding in p and q cannot make the sum so."""
    match node:
        case Call("sum", (Call("rel_entr", (Name(p), Name(q))) as terms,)) if p in distributions and q in distributions:
            return call("sum", call("-", terms, call("-", Name(p), Name(q))))
    return map_children(node, lambda child: _balanced(child, distributions))


def remedies(program: Program) -> tuple[str, ...]:
    heads = {node.head for node in calls([program], _REMEDIES)}
    return tuple(name for name in _REMEDIES if name in heads)


def predictions(program: Program, distributions: Collection[str]) -> tuple[str, ...]:
    """The probabilities that enter only through logarithms, and so could be passed as logits."""
    arguments = {node.args[0] for node in calls([program], ("log", *_BASES))}
    return tuple(
        name
        for name in free_names(program)
        if name not in _outside_logarithms(program)
        and (name in distributions or {Name(name), call("-", 1, Name(name))} <= arguments)
    )


def _is_logarithm(node: Program) -> bool:
    return isinstance(node, Call) and node.head in ("log", *_BASES)


def _outside_logarithms(node: Program) -> set[str]:
    if isinstance(node, Name):
        return {node.name}
    return set() if _is_logarithm(node) else set().union(*map(_outside_logarithms, children(node)))


def from_logit(logit: str, *, is_list: bool) -> Program:
    sigmoid = call("/", 1, call("+", 1, call("exp", call("neg", Name(logit)))))
    return call("softmax", Name(logit)) if is_list else sigmoid


def _rewrite(node: Program) -> Program:
    node = map_children(node, _rewrite)
    for rule in (_natural_units, _logarithm, _weighted_logarithm, _exponential):
        if isinstance(node, Call) and (better := rule(node)) is not None:
            return _rewrite(better)
    return node


def _is_unit(node: Program) -> bool:
    return node in [call("log", call("dtype", base)) for base in _BASES.values()]


def _natural_units(node: Call) -> Program | None:
    """The remedies use natural logarithms, so the change of base moves outwards, with any minus sign."""
    match node:
        case Call(head, (argument,)) if head in _BASES:
            return call("/", call("log", argument), call("log", call("dtype", _BASES[head])))
        case Call("neg", (Call("neg", (inner,)),)):
            return inner
        case Call("neg" | "sum" as head, (Call("/", (inner, unit)),)) if _is_unit(unit):
            return call("/", call(head, inner), unit)
        case Call("*", (weight, Call("/", (inner, unit)))) | Call("*", (Call("/", (inner, unit)), weight)) if _is_unit(
            unit
        ):
            return call("/", call("*", weight, inner), unit)
        case Call("+" | "-" as head, (Call("/", (left, unit)), Call("/", (right, other)))) if (
            _is_unit(unit) and unit == other
        ):
            return call("/", call(head, left, right), unit)
        case Call("*", (Call("neg", (left,)), right)) | Call("*", (left, Call("neg", (right,)))):
            return call("neg", call("*", left, right))
        case Call("-", (Call("neg", (left,)), right)):
            return call("neg", call("+", left, right))
        case Call("sum", (Call("neg", (inner,)),)):
            return call("neg", call("sum", inner))
        case Call("+" | "-" as head, (left, Call("neg", (right,)))):
            return call("-" if head == "+" else "+", left, right)
    return None


def _logarithm(node: Call) -> Program | None:
    if node.head != "log":
        return None
    match argument := node.args[0]:
        case Call("softmax", logits):
            return Call("log_softmax", logits)
        case Call("exp", (exponent,)):
            return exponent
        case Call("sum", (Call("exp", exponents),)):
            return Call("logsumexp", exponents)
        case Call("+", (left, right)) if _is_exponential(left) and _is_exponential(right) and _has_exp(argument):
            return call("logaddexp", _log_of(left), _log_of(right))
        case Call("/", (top, bottom)) if _is_exponential(top) and _is_exponential(bottom) and _has_exp(argument):
            return _log_of_share(top, bottom)
        case Call("-", (one, Call("/", (top, Call("+", (left, right)))))) if one == _ONE and top in (left, right):
            return call("log", call("/", right if top == left else left, call("+", left, right)))
        case Call("+", (one, small)) | Call("+", (small, one)) if _ONE in argument.args:
            return call("log1p", small if one == _ONE else one)
        case Call("-", (one, small)) if one == _ONE:
            return call("log1p", call("neg", small))
    return None


def _log_of_share(top: Program, bottom: Program) -> Program:
    """ln(a / (a + b)) is -ln(1 + b/a), which keeps its digits when the share is near 1."""
    match bottom:
        case Call("+", (left, right)) if top in (left, right):
            other = _log_of(right if top == left else left)
            gap = other if top == _ONE else call("neg", _log_of(top))
            if _ONE not in (left, right):
                gap = call("-", other, _log_of(top))
            return call("neg", call("logaddexp", 0, gap))
    return call("neg", _log_of(bottom)) if top == _ONE else call("-", _log_of(top), _log_of(bottom))


def _is_exponential(node: Program) -> bool:
    """Whether this is a sum of exponentials and ones, and so positive."""
    match node:
        case Call("exp") | Call("sum", (Call("exp"),)):
            return True
        case Call("+", parts):
            return all(map(_is_exponential, parts))
    return node == _ONE


def _has_exp(node: Program) -> bool:
    return any(calls([node], ("exp",)))


def _log_of(node: Program) -> Program:
    match node:
        case Call("exp", (exponent,)):
            return exponent
        case Call("+") if not _has_exp(node):
            return call("log", call("dtype", node))
    return number(0) if node == _ONE else call("log", node)


def _weighted_logarithm(node: Call) -> Program | None:
    if node.head != "*":
        return None
    for weight, logarithm in (node.args, node.args[::-1]):
        if not _may_vanish(weight):
            continue
        match logarithm:
            case Call("log", (Call("/", (top, Call("softmax", logits))),)) if top == weight:
                return call("-", call("*", weight, call("log", top)), call("*", weight, Call("log_softmax", logits)))
            case Call("log", (Call("/", (top, bottom)),)) if top == weight:
                return call("rel_entr", weight, typed(bottom))
            case Call("log", (Call("/", (top, bottom)),)) if bottom == weight:
                return call("neg", call("rel_entr", weight, typed(top)))
            case Call("log_softmax"):
                return call("weighted", weight, logarithm)
            case Call("log" | "log1p" as head, (argument,)) if free_names(argument):
                return call("xlogy" if head == "log" else "xlog1py", weight, argument)
    return None


def _may_vanish(weight: Program) -> bool:
    if isinstance(weight, Call) and weight.head in ("log", "log1p", "log_softmax"):
        return False
    return bool(free_names(weight)) or isinstance(weight, Vector)


def _exponential(node: Call) -> Program | None:
    match node:
        case Call("-", (Call("exp", exponent), one)) if one == _ONE:
            return Call("expm1", exponent)
        case Call("-", (one, Call("exp", exponent))) if one == _ONE:
            return call("neg", Call("expm1", exponent))
    return None
