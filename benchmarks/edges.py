"""Whole edge reports through Python and the command, and the kernel's limits beside SymPy's.

No other tool writes such a report, so only the limits have a peer. Every limit is timed once, with cold caches.
"""

import random

import sympy
from timing import COMMAND, duration, print_table, process_seconds, seconds

import infoproof

FORMULAS = [
    "x log x",
    "KL(p||q)",
    "H(p,q) = H(p) + KL(p||q)",
    "H((1,0), softmax(0, z))",
    "renyi(p, a)",
    "KL(softmax(a, b)||softmax(c, d))",
    "I(X;Y) >= 0",
]

# Each as the function, the point and the limit, in a spelling that both programs read.
LIMITS = [
    ("-(x*ln(x) + (1 - x)*ln(1 - x))/(x*ln(1/x))", "0", "1"),
    ("((1/2 + x)*ln(1 + 2*x) + (1/2 - x)*ln(1 - 2*x))/x**2", "0", "2"),
    ("ln((1/4)**x + (3/4)**x)/(1 - x)", "1", "ln(4) - 3*ln(3)/4"),
    ("ln((1/4)**x + (3/4)**x)/(1 - x)", "inf", "ln(4/3)"),
    ("-ln(1/(1 + exp(x))) - x", "inf", "0"),
    ("x*((1 + 1/x)**x - exp(1))", "inf", "-exp(1)/2"),
    ("x*ln(x/exp(-3/x))", "0", "3"),
    ("exp(x)*(exp(1/x - exp(-x)) - exp(1/x))", "inf", "-1"),
]


def report_row(formula):
    in_python = seconds(lambda: str(infoproof.edges(formula)), 1)
    as_process = process_seconds(COMMAND, "edges", formula, repeats=1)
    return f"`{formula}`".replace("|", r"\|"), duration(in_python), duration(as_process)


def numbers_row(size):
    chance = random.Random(size)
    p, q = ([chance.randint(1, 1000) for _ in range(size)] for _ in range(2))
    q[chance.randrange(size)] = 0
    given = [f"{name} = counts({', '.join(map(str, counts))})" for name, counts in (("p", p), ("q", q))]
    return f"{size:,}", duration(seconds(lambda: str(infoproof.edges("KL(p||q)", given)), 1))


def limit_row(function, point, expected):
    x, found = sympy.Symbol("x", positive=True), {}
    expression, target, answer = (
        sympy.sympify(text, {"x": x, "inf": sympy.oo}) for text in (function, point, expected)
    )
    claim = f"limit({function}, x, {point}{'+' * (point != 'inf')}) = {expected}"
    ours = seconds(lambda: found.update(ours=infoproof.prove(claim).verdict), 1)
    theirs = seconds(lambda: found.update(theirs=sympy.limit(expression, x, target)), 1)
    agrees = sympy.simplify(found["theirs"] - answer) == 0
    return (
        f"`{function}`",
        point,
        f"{duration(ours)}, {found['ours']}",
        f"{duration(theirs)}, {'right' if agrees else 'wrong'}",
    )


if __name__ == "__main__":
    str(infoproof.edges("y ln(y/x)"))
    infoproof.prove("limit(ln(1 + y)/y, y, 0) = 1")
    sympy.limit(sympy.log(1 + (y := sympy.Symbol("y"))) / y, y, 0)
    print_table(["Report on", "Python", "Command"], map(report_row, FORMULAS))
    print_table(["KL of given counts with one zero: outcomes", "Python"], map(numbers_row, (50, 500, 5000, 50000)))
    print_table(["Limit of", "at", "infoproof", "sympy.limit"], (limit_row(*one) for one in LIMITS))
