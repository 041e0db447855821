"""What the benchmarks share: a stopwatch, the command's path, and Markdown tables."""

import subprocess
import sys
from pathlib import Path
from statistics import median
from time import perf_counter

COMMAND = str(Path(sys.executable).parent / "infoproof")


def seconds(action, repeats=3):
    """The median wall time of an action."""
    times = []
    for _ in range(repeats):
        start = perf_counter()
        action()
        times.append(perf_counter() - start)
    return median(times)


def process_seconds(*command, repeats=5, status=0):
    """The median wall time of a whole process, which must end with the given status."""

    def run():
        done = subprocess.run([str(part) for part in command], capture_output=True, text=True, check=False)
        if done.returncode != status:
            raise RuntimeError(f"{command} ended with {done.returncode}: {done.stderr}")

    return seconds(run, repeats)


def duration(time):
    return f"{time:.2f} s" if time >= 1 else f"{time * 1000:.3g} ms"


def print_table(header, rows):
    print(f"| {' | '.join(header)} |\n|{'---|' * len(header)}")
    for row in rows:
        print(f"| {' | '.join(map(str, row))} |", flush=True)
    print()
