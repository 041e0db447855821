"""From CSV to a decision tree, beside pandas with scikit-learn's entropy tree on one-hot columns.

Each figure comes from a process of its own. A split into four counts as two levels of scikit-learn's binary tree.
"""

import sys
import tempfile
from concurrent.futures import ProcessPoolExecutor
from pathlib import Path

from processes import process_cost
from timing import COMMAND, duration, print_table

PYTHON = """
import sys, time
import infoproof.api.decision_trees
start = time.perf_counter()
infoproof.tree(sys.argv[1], "y", max_depth=int(sys.argv[2])).to_dict()
print(time.perf_counter() - start)
"""

PEER = """
import sys, time
import pandas as pd
from sklearn.tree import DecisionTreeClassifier
start = time.perf_counter()
frame = pd.read_csv(sys.argv[1])
columns = pd.get_dummies(frame.drop(columns="y"))
DecisionTreeClassifier(criterion="entropy", max_depth=int(sys.argv[2])).fit(columns, frame["y"])
print(time.perf_counter() - start)
"""

# The kind of the 12 columns, the rows, our depth and the peer's.
CASES = [
    ("four labels", 100, 4, 8),
    ("four labels", 100_000, 4, 8),
    ("four labels", 1_000_000, 4, 8),
    ("four labels", 100_000, 12, 24),
    ("numbers", 100_000, 8, 8),
]


def write_table(path, kind, rows):
    """The class depends on three of the columns, and a fifth of the rows have the other one."""
    import numpy as np
    import pandas as pd

    random = np.random.default_rng(rows)
    shares = random.random((rows, 12))
    quarters = (4 * shares).astype(int)
    classes = (quarters[:, 0] + quarters[:, 3] * quarters[:, 5] + (random.random(rows) < 0.2)) % 2
    cells = (100 * shares).round(2) if kind == "numbers" else np.array(["low", "mid", "high", "top"])[quarters]
    frame = pd.DataFrame(cells, columns=[f"x{k}" for k in range(12)])
    frame.assign(y=np.array(["no", "yes"])[classes]).to_csv(path, index=False)


def compare(path, kind, rows, depth, peer_depth):
    with ProcessPoolExecutor(1) as apart:
        apart.submit(write_table, path, kind, rows).result()
    ours = process_cost(COMMAND, "tree", path, "--target", "y", "--max-depth", depth)
    inner = float(process_cost(sys.executable, "-c", PYTHON, path, depth).output)
    peer = process_cost(sys.executable, "-c", PEER, path, peer_depth)
    return (
        f"{rows:,} rows, {kind}, depth {depth} against {peer_depth}",
        *(duration(ours.seconds), duration(peer.seconds), f"{peer.seconds / ours.seconds:.1f}"),
        *(duration(inner), duration(float(peer.output)), f"{float(peer.output) / inner:.1f}"),
        *(f"{cost.megabytes:.0f} MB" for cost in (ours, peer)),
    )


if __name__ == "__main__":
    header = ("Table", "Command", "Peer's script", "Speed-up", "Python, after imports", "Peer", "Speed-up")
    with tempfile.TemporaryDirectory() as folder:
        results = (compare(Path(folder) / "table.csv", *case) for case in CASES)
        print_table((*header, "Peak memory", "Peer's"), results)
