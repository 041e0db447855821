"""How the time and the memory of `build` grow with the number of chapters, beside the same checks in plain SymPy."""

import sys
import tempfile
from pathlib import Path
from random import Random

from processes import process_cost
from timing import COMMAND, duration, print_table

CHAPTER = """\
from sympy import IndexedBase, symbols
from infoproof.derive import KL, Document, H, Hb, calc, counts, distribution

p, q = symbols("p q", cls=IndexedBase)
x = symbols("x")
doc = Document("Chapter {k}")
doc.given(distribution(p, q))
doc.theorem(calc({k} * H(p, q)).eq({k} * H(p) + {k} * KL(p, q)).ge({k} * H(p)), label="floor-{k}")
doc.example({{p: counts{p}, q: counts{q}}}, "By [#floor-{k}], {{H(p, q) = H(p) + KL(p||q)}} is {{H(p, q):.6}}.")
doc.plot({k} * Hb(x), over=(x, 0, 1), caption="A curve.")
"""

# SymPy can confirm the example, though not the theorem, and writes no document.
PEER = """\
from sympy import Rational, expand, expand_log, latex, log
for a, b in {pairs}:
    p, q = ([Rational(n, sum(counts)) for n in counts] for counts in (a, b))
    cross = -sum(s * log(t, 2) for s, t in zip(p, q))
    parts = sum(-s * log(s, 2) + s * log(s / t, 2) for s, t in zip(p, q))
    assert expand(expand_log(cross - parts, factor=True)) == 0
    latex(cross), cross.n(7)
"""


def write_chapters(folder, count):
    chance = Random(count)
    pairs = [[tuple(chance.randint(1, 99) for _ in range(6)) for _ in "pq"] for _ in range(count)]
    folder.mkdir()
    for k, (p, q) in enumerate(pairs, 2):
        (folder / f"chapter_{k:03}.py").write_text(CHAPTER.format(k=k, p=p, q=q), encoding="utf-8")
    return pairs


def shown(cost):
    return f"{duration(cost.seconds)}, {cost.megabytes:.0f} MB"


def rows(scratch):
    output = scratch / "out"
    for count in (2, 20):
        folder = scratch / f"{count}-chapters"
        pairs = write_chapters(folder, count)
        twin = f"import infoproof; infoproof.build({str(folder)!r}, {str(output)!r}, format='md')"
        yield (
            f"{count} generated chapters",
            shown(process_cost(COMMAND, "build", folder, "-o", output)),
            shown(process_cost(sys.executable, "-c", twin)),
            shown(process_cost(sys.executable, "-c", PEER.format(pairs=pairs))),
        )
    twin = f"import infoproof; infoproof.build(output={str(output)!r}, format='md')"
    whole = process_cost(COMMAND, "build", "-o", output)
    yield "the bundled book", shown(whole), shown(process_cost(sys.executable, "-c", twin)), "–"


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as scratch:
        header = ("Input", "Command, all five formats", "Python, Markdown only", "SymPy, the examples only")
        print_table(header, rows(Path(scratch)))
