"""Programs: terms over NumPy's operations. One table serves to run them and to print them, so the two agree."""

import inspect
import keyword
import operator
import re
from collections import Counter
from collections.abc import Callable, Mapping
from itertools import count
from typing import Any, TypeAlias
from unicodedata import normalize

import numpy as np

from infoproof.boundaries import recipes
from infoproof.boundaries.recipes import Floats
from infoproof.terms import Call, Name, Number, Term, Vector, children, free_names, map_children, walk

Program: TypeAlias = Term
Inputs: TypeAlias = Mapping[str, float | tuple[float, ...]]

FORMATS = ("float16", "float32", "float64")

_INFIX: dict[str, tuple[int, Callable[[Any, Any], Any]]] = {
    "+": (1, operator.add),
    "-": (1, operator.sub),
    "*": (2, operator.mul),
    "/": (2, operator.truediv),
    "**": (4, operator.pow),
}
_NEGATION, _ATOM = 3, 5
_RECIPES = ("softmax", "log_softmax", "logsumexp", "xlogy", "xlog1py", "weighted", "rel_entr")
_NUMPY = (
    "log", "log2", "log10", "log1p", "exp", "expm1", "logaddexp", "sqrt", "abs", "ceil", "floor", "min", "max",
    "sum", "size",
)  # fmt: skip
_CONSTANTS = ("e", "pi", "inf")


def run(program: Program, inputs: Inputs, format: str) -> float:
    return float(trace(program, inputs, format)[program])


def trace(program: Program, inputs: Inputs, format: str) -> dict[Program, Floats]:
    """The value of every part of the program in that format, in the order of computation."""
    dtype = getattr(np, format)
    values: dict[Program, Floats] = {}

    def visit(node: Program) -> Floats:
        if node not in values:
            values[node] = _apply(node, [visit(child) for child in children(node)], inputs, dtype)
        return values[node]

    with np.errstate(all="ignore"):
        visit(program)
    return values


def _apply(node: Program, arguments: list[Floats], inputs: Inputs, dtype: Any) -> Floats:
    match node:
        case Number():
            return _literal(node)
        case Name(name):
            return np.asarray(inputs[name], dtype)
        case Vector():
            return np.array(arguments, dtype)
        case Call("dtype"):
            return dtype(*arguments)
        case Call("neg"):
            return -arguments[0]
        case Call(head) if head in _INFIX:
            return _INFIX[head][1](*arguments)
        case Call(head) if head in _CONSTANTS:
            return getattr(np, head)
        case Call(head) if head in _RECIPES or head in _NUMPY:
            return getattr(recipes if head in _RECIPES else np, head)(*arguments)
    raise ValueError(f"not part of a program: {node}")


def _literal(node: Number) -> int | float:
    """Python's own numbers take the format of the array that they meet."""
    return int(node.value) if node.value.denominator == 1 and abs(node.value) < 2**31 else float(node.value)


def source(program: Program, context: int = 0) -> str:
    """The program as one Python expression, in brackets if it binds less tightly than its context."""
    strength, text = _spelled(program)
    return f"({text})" if strength < context else text


def _spelled(node: Program) -> tuple[int, str]:
    listed = ", ".join(map(source, children(node))) if not _is_operator(node) else ""
    match node:
        case Number(value):
            return _ATOM if value >= 0 else _NEGATION, repr(_literal(node))
        case Name(name):
            return _ATOM, identifier(name)
        case Vector():
            return _ATOM, f"np.array([{listed}], dtype)"
        case Call("neg", (operand,)):
            return _NEGATION, f"-{source(operand, _NEGATION + 1)}"
        case Call(head, (left, right)) if head in _INFIX:
            strength = _INFIX[head][0]
            return strength, f"{source(left, strength + (head == '**'))} {head} {source(right, strength + 1)}"
        case Call(head) if head in _CONSTANTS:
            return _ATOM, f"np.{head}"
        case Call(head):
            return _ATOM, f"{'np.' * (head in _NUMPY)}{head}({listed})"
    raise ValueError(f"not part of a program: {node}")


def _is_operator(node: Program) -> bool:
    return isinstance(node, Call) and (node.head in _INFIX or node.head == "neg")


def identifier(name: str) -> str:
    """A name as Python allows it. Distinct names stay distinct, even after Python's Unicode normalisation."""

    def plain(char: str) -> bool:
        return f"x{char}".isidentifier() and normalize("NFKC", char) == char

    spelled = "".join(char if plain(char) else "_prime" if char == "'" else f"_{ord(char):x}" for char in name)
    taken = keyword.iskeyword(spelled) or spelled in ("np", "dtype", *_RECIPES)
    return f"{spelled}_" if taken else spelled


def statements(program: Program) -> list[str]:
    """Assignments for the arrays that are built more than once, then the expression of the result."""
    lines: list[str] = []
    taken = {identifier(name) for name in free_names(program)}
    fresh = (name for k in count() if (name := f"v{k or ''}") not in taken)
    while True:
        arrays = Counter(node for node in walk(program) if isinstance(node, Vector) or _has_head(node, "softmax"))
        if (shared := next((array for array, uses in arrays.items() if uses > 1), None)) is None:
            return [*lines, source(program)]
        name = next(fresh)
        lines.append(f"{name} = {source(shared)}")
        program = _replaced(program, shared, Name(name))


def _has_head(node: Program, head: str) -> bool:
    return isinstance(node, Call) and node.head == head


def _replaced(node: Program, old: Program, new: Program) -> Program:
    return new if node == old else map_children(node, lambda child: _replaced(child, old, new))


def listing(program: Program, function: str) -> str:
    """A module that defines `function`, with the helpers that it calls."""
    used = (name for name in _RECIPES if any(_has_head(node, name) for node in walk(program)))
    helpers = [re.sub(r"(:| ->) Floats", "", inspect.getsource(getattr(recipes, name))).rstrip() for name in used]
    names = [identifier(name) for name in free_names(program)]
    *steps, result = statements(program)
    body = [*(f"{name} = np.asarray({name}, dtype)" for name in names), *steps, f"return {result}"]
    definition = "\n    ".join([f"def {function}({', '.join([*names, 'dtype=np.float32'])}):", *body])
    return "\n\n".join(["import numpy as np", *helpers, definition])
