"""Exact arithmetic: closed identities beside SymPy, the start of a whole process, and a vocabulary of outcomes."""

import compileall
import random
import sys
import tracemalloc
from fractions import Fraction
from itertools import count

import mpmath
import numpy
import sympy
from sympy.core.cache import clear_cache
from timing import COMMAND, duration, print_table, process_seconds, seconds

import infoproof

CLAIM = "H(p, q) = H(p) + KL(p||q)"

# Every run draws new numbers, so that no cache of either side has seen them.
SEEDS = count()


def random_distribution(size):
    generator = random.Random(next(SEEDS))
    weights = [generator.randint(1, 10**6) for _ in range(size)]
    total = sum(weights)
    return [Fraction(weight, total) for weight in weights]


def random_givens(size):
    return [f"{name} = ({', '.join(map(str, random_distribution(size)))})" for name in "pq"]


def by_infoproof(givens):
    if infoproof.prove(CLAIM, givens).verdict != "proved":
        raise RuntimeError("infoproof did not prove the identity")


def by_sympy(p, q):
    """SymPy's quickest route to an exact zero. It is spared the parsing, and the change of base to bits."""
    clear_cache()
    pairs = [(sympy.Rational(a), sympy.Rational(b)) for a, b in zip(p, q, strict=True)]
    cross = -sympy.Add(*(a * sympy.log(b) for a, b in pairs))
    entropy = -sympy.Add(*(a * sympy.log(a) for a, _ in pairs))
    divergence = sympy.Add(*(a * sympy.log(a / b) for a, b in pairs))
    if sympy.expand(sympy.expand_log(cross - entropy - divergence, factor=True)) != 0:
        raise RuntimeError("SymPy did not reach zero")


def on_fresh(make, action, repeats):
    inputs = [make() for _ in range(repeats)]
    return seconds(lambda: action(inputs.pop()), repeats)


def identity_row(size):
    ours = on_fresh(lambda: random_givens(size), by_infoproof, 5)
    theirs = on_fresh(
        lambda: [random_distribution(size) for _ in "pq"], lambda pair: by_sympy(*pair), 1 + 2 * (size < 1000)
    )
    options = [part for given in random_givens(size) for part in ("--given", given)]
    command = process_seconds(COMMAND, "prove", CLAIM, *options, repeats=3)
    return f"{size:,}", duration(ours), duration(theirs), f"{theirs / ours:.0f}", duration(command)


def start_rows():
    """Both sides start from cached bytecode, as installed packages do."""
    compileall.compile_dir(infoproof.__path__[0], quiet=1)
    peer = process_seconds(sys.executable, "-c", "import sympy", repeats=11)
    yield '`python -c "import sympy"`', duration(peer), "1.00"
    for status, *arguments in (
        (0, "eval", "H(1/2,1/4,1/4)"),
        (0, "prove", "H(1/2,1/4,1/4) = 1.5"),
        (0, "prove", "H(counts(9, 5)) = 0.940"),
        (1, "prove", "H(counts(9, 5)) = 0.652"),
    ):
        time = process_seconds(COMMAND, *arguments, repeats=11, status=status)
        yield f'`infoproof {arguments[0]} "{arguments[1]}"`', duration(time), f"{time / peer:.2f}"


def vocabulary(expression, size):
    """The data for an expression, and its distribution in mpmath's numbers."""
    generator = numpy.random.default_rng(next(SEEDS))
    logits = generator.normal(scale=3, size=size).astype(numpy.float32)
    if "softmax" in expression:
        data, weight = logits, mpmath.exp
    elif "counts" in expression:
        data, weight = generator.zipf(1.3, size=size) % 10**9, mpmath.mpf
    else:
        data, weight = numpy.exp(logits) / numpy.exp(logits).sum(), mpmath.mpf
    return data, lambda: [weight(mpmath.mpf(str(entry))) for entry in data]


def vocabulary_row(expression, size):
    data, weights = vocabulary(expression, size)
    results = []

    def ours():
        results.append(str(infoproof.evaluate(expression, {"w": data}, "nats")))

    def theirs():
        with mpmath.workdps(30):
            total = mpmath.fsum(masses := weights())
            results.append(-mpmath.fsum(mass / total * mpmath.log(mass / total) for mass in masses if mass))

    times = seconds(ours, 1), seconds(theirs, 1)
    if mpmath.nstr(results[1], 10, strip_zeros=False) not in results[0]:
        raise RuntimeError(f"the digits differ: {results}")
    tracemalloc.start()
    infoproof.evaluate(expression, {"w": vocabulary(expression, size)[0]}, "nats")
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    return f"`{expression}`", f"{size:,}", duration(times[0]), f"{peak / 1e6:.0f} MB", duration(times[1])


def main():
    by_infoproof(random_givens(2))
    header = ("Outcomes", "infoproof, text to verdict", "SymPy", "Times faster", "Whole command")
    print_table(header, map(identity_row, (256, 2560)))
    print_table(("Whole process", "Time", "Ratio"), start_rows())
    expressions = ("H(counts(w))", "H(normalize(w))", "H(softmax(w))")
    print_table(
        ("To 10 digits", "Outcomes", "infoproof, exact", "Peak memory", "mpmath, 30 digits, unverified"),
        (vocabulary_row(expression, size) for expression in expressions for size in (5_000, 50_000)),
    )


if __name__ == "__main__":
    main()
