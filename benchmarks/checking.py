"""How `check` scales from 1,000 to 10,000 claims, and how fast the notation is read."""

import random
import tempfile
from functools import partial
from math import log2
from pathlib import Path

from sympy.parsing.sympy_parser import parse_expr
from timing import COMMAND, duration, print_table, process_seconds, seconds

import infoproof
from infoproof.notation import parse

SIZES = (1_000, 10_000)


def exercises(count):
    """Entropies of random counts to three places. One answer in fifty is wrong."""
    draw = random.Random(count)
    for number in range(count):
        a, b = draw.randint(1, 200), draw.randint(1, 200)
        answer = -sum(part / (a + b) * log2(part / (a + b)) for part in (a, b)) + 0.1 * (number % 50 == 0)
        yield number, a, b, a + b, f"{answer:.3f}"


def sheet(count):
    return "".join(f"given p{k} = ({a}/{n}, {b}/{n})\nH(p{k}) = {answer}\n" for k, a, b, n, answer in exercises(count))


def notes(count):
    heading = "## Part {}\n\n"
    return "".join(
        rf"{heading.format(k) if k % 10 == 0 else ''}A node has {a} days with rain and {b} without, so"
        rf" $H = -\frac{{{a}}}{{{n}}}\log\frac{{{a}}}{{{n}}} - \frac{{{b}}}{{{n}}}\log\frac{{{b}}}{{{n}}} = {answer}$."
        "\n\n"
        for k, a, b, n, answer in exercises(count)
    )


def check_in_python(path, count):
    report = infoproof.check(path)
    refuted = sum(result.verdict == "refuted" for result in report.results)
    if (len(report.results), refuted) != (count, count // 50):
        raise RuntimeError(f"{path.name}: {report!r}")


def scaling(folder):
    for suffix, write in ((".claims", sheet), (".md", notes)):
        paths = [folder / f"{count}{suffix}" for count in SIZES]
        for path, count in zip(paths, SIZES, strict=True):
            path.write_text(write(count), encoding="utf-8")
        doors = {"Python": [seconds(partial(check_in_python, *pair), 1) for pair in zip(paths, SIZES, strict=True)]}
        if suffix == ".claims":
            doors["command"] = [process_seconds(COMMAND, "check", path, repeats=1, status=1) for path in paths]
        for door, (small, large) in doors.items():
            yield suffix, door, duration(small), duration(large), f"{large / small:.1f}"


def reading():
    draw = random.Random(0)
    names = [f"X{k}" for k in range(40)]
    texts = {
        "2,560 fractions": ", ".join(f"{draw.randint(1, 9999)}/12345677" for _ in range(2560)).join("()"),
        "50,000 decimals": ", ".join(f"{draw.random() / 25000:.12f}" for _ in range(50_000)).join("()"),
        "40 entropies of 39 variables": " + ".join(f"H({', '.join(names[:k] + names[k + 1 :])})" for k in range(40)),
    }
    for name, text in texts.items():
        ours, peer = seconds(partial(parse, text)), seconds(partial(parse_expr, text), 1)
        yield name, duration(ours), duration(peer), f"{peer / ours:.0f}"


if __name__ == "__main__":
    print_table(("Text", "infoproof", "SymPy's parse_expr", "Ratio"), reading())
    with tempfile.TemporaryDirectory() as scratch:
        print_table(("File", "Through", "1,000 claims", "10,000 claims", "Growth"), scaling(Path(scratch)))
