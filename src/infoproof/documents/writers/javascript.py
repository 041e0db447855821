"""A measure as JavaScript, translated from the kernel's definition of it."""

from infoproof.kernel.definitions import DEFINITIONS, unfold
from infoproof.terms import Call, Name, Number, Term

# Floating point already has log 0 = -inf and p/0 = +inf. It lacks only the convention that a zero weight wins.
PRELUDE = """\
const times = (...factors) => (factors.includes(0) ? 0 : factors.reduce((product, factor) => product * factor));
const sum = (alphabet, summand) => alphabet.reduce((total, _, index) => total + summand(index), 0);
"""


def to_javascript(term: Term) -> str:
    """An expression in the arrays that the term names, of which `p` gives the alphabet, and in the unit's `base`."""
    match term:
        case Number(value):
            return f"({value})"
        case Name(name):
            return name
        case Call(head) if head in DEFINITIONS:
            return to_javascript(unfold(term))
        case Call("sum", (summand, Name(index))):
            return f"sum(p, ({index}) => {to_javascript(summand)})"
        case Call("index", (array, index)):
            return f"{to_javascript(array)}[{to_javascript(index)}]"
        case Call("log", (argument,)):
            return f"(Math.log({to_javascript(argument)}) / Math.log(base))"
        case Call("neg", (argument,)):
            return f"(-{to_javascript(argument)})"
        case Call("*", factors):
            return f"times({', '.join(map(to_javascript, factors))})"
        case Call("+" | "/" as operator, operands):
            return f"({f' {operator} '.join(map(to_javascript, operands))})"
    raise TypeError(f"cannot translate {term!r} to JavaScript")
