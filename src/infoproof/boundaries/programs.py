"""A formula as NumPy code that follows it to the letter, with each measure unfolded by its definition."""

import sys
from functools import reduce

from infoproof.boundaries.running import Program
from infoproof.kernel.definitions import DEFINITIONS, unfold
from infoproof.kernel.indexing import outer_index
from infoproof.terms import Call, Name, Number, Quantity, Term, Vector, call, free_names

_LOGARITHMS = {"bits": "log2", "nats": "log", "dits": "log10"}
_SAME = ("log2", "log10", "exp", "sqrt", "abs", "ceil", "floor", "/")


class NotNumeric(Exception):
    """The formula has a part, such as a Huffman code, that is not a floating-point computation."""


def program_of(term: Term, unit: str, index: str | None = None) -> Program:
    """Under a sum over `index`, the entry of a list stands for the whole array."""
    match term:
        case Number(value) if abs(value) <= sys.float_info.max:
            return Number(value)
        case Name(name) if name != index:
            return term
        case Vector(entries):
            return Vector(tuple(program_of(entry, unit, index) for entry in entries))
        case Quantity(value, own) if own == unit:
            return program_of(value, unit, index)
        case Call("index", (base, Name(name))) if name == index:
            return program_of(base, unit)
        case Call("sum", (_, _)) if index not in free_names(term):
            inner, body = outer_index(term)
            return call("sum", program_of(body, unit, inner))
        case Call("+", (first, *rest)):
            return reduce(lambda done, part: _added(done, part, unit, index), rest, program_of(first, unit, index))
        case Call(head) if head in DEFINITIONS and head != "softmax":
            return program_of(unfold(term), unit, index)
        case Call(head, args):
            return _operation(head, [program_of(arg, unit, index) for arg in args], unit)
    raise NotNumeric


def _added(done: Program, part: Term, unit: str, index: str | None) -> Program:
    if isinstance(part, Call) and part.head == "neg":
        return _applied("-", done, program_of(part.args[0], unit, index))
    return _applied("+", done, program_of(part, unit, index))


def _operation(head: str, args: list[Program], unit: str) -> Program:
    match head, args:
        case "e" | "pi" | "inf" | "neg", _:
            return call(head, *args)
        case "*", _:
            return reduce(lambda left, right: _applied("*", left, right), args)
        case "^", [Call("e"), exponent]:
            return _applied("exp", exponent)
        case "^", _:
            return _applied("**", *args)
        case "ln", _:
            return _applied("log", *args)
        case "log", [argument]:
            return _applied(_LOGARITHMS[unit], argument)
        case "log", [argument, base]:
            return call("/", _applied("log", argument), _applied("log", base))
        case "min" | "max" | "softmax", _:
            return call(head, _listed(args))
        case "size", _:
            return call("dtype", call("size", *args))
        case _ if head in _SAME:
            return _applied(head, *args)
    raise NotNumeric


def _listed(args: list[Program]) -> Program:
    return Vector(tuple(args)) if len(args) > 1 else typed(args[0])


def _applied(head: str, first: Program, *rest: Program) -> Program:
    """An operation on Python's numbers alone would be done in float64, so one of them is converted."""
    return call(head, typed(first) if all(map(_is_untyped, rest)) else first, *rest)


def typed(program: Program) -> Program:
    return call("dtype", program) if _is_untyped(program) else program


def _is_untyped(program: Program) -> bool:
    if isinstance(program, Call):
        return not program.args or (program.head == "neg" and _is_untyped(program.args[0]))
    return isinstance(program, Number)
