"""SymPy's answer where the kernel has none of its own: a derivative as a formula, or a hard limit."""

from sympy import Derivative, Limit, PoleError, Subs, count_ops, factor_terms

from infoproof.explaining.brevity import is_short
from infoproof.symbolic import from_sympy, to_sympy
from infoproof.terms import Binding, Call, Expression, InputError, Name, Term, calls, substitute, walk
from infoproof.terms.heads import OPTIMA


def guess(expression: Expression) -> Term | None:
    """SymPy cannot be interrupted, so it is given short formulas only."""
    term = expression.term
    points = {node.args[1] for node in walk(term) if isinstance(node, Call) and node.head == "diff"}
    bindings = [given for given in expression.givens if isinstance(given, Binding)]
    if any(binding.unit not in (None, expression.unit) for binding in bindings):
        return None
    for binding in reversed(bindings):
        term = term if Name(binding.name) in points else substitute(term, {binding.name: binding.value})
    if not is_short(term) or any(calls([term], OPTIMA)):
        return None
    try:
        result = to_sympy(term, expression.unit).doit()
        result = min(result, factor_terms(result), key=count_ops)
        formula = None if result.has(Limit, Derivative, Subs) else from_sympy(result)
    except (InputError, NotImplementedError, PoleError, ValueError, TypeError, RecursionError):
        return None
    return formula if isinstance(formula, Term) else None
