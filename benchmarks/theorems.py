"""Deciding the project's lists of theorems and of false claims: how many, and the median and worst time a case."""

import sys
from pathlib import Path
from statistics import median
from time import perf_counter

from timing import COMMAND, duration, print_table, process_seconds

import infoproof

sys.path.insert(0, str(Path(__file__).parents[1] / "tests"))
from support.corpus import FALSE, TRUE

TIMEOUT = 10
# A process for every case would take minutes.
COMMAND_STRIDE = 8
STATUS = {"proved": 0, "refuted": 1, "unknown": 3}


def through_python(case):
    start = perf_counter()
    verdict = infoproof.prove(case.claim, given=case.givens, unit=case.unit, timeout=TIMEOUT).verdict
    return str(verdict), perf_counter() - start


def through_command(case, verdict):
    """A case that Python decided. It gets twice the time, as a process starts cold."""
    givens = (part for given in case.givens for part in ("--given", given))
    command = (COMMAND, "prove", case.claim, *givens, "--unit", case.unit, "--timeout", 2 * TIMEOUT)
    return process_seconds(*command, repeats=1, status=STATUS[verdict])


def row(claims, door, decided, total, times):
    worst = max(times, key=times.get)
    return (
        claims,
        door,
        f"{decided} of {total}",
        duration(median(times.values())),
        f"{duration(times[worst])} ({worst})",
    )


def rows(claims, cases, expected):
    results = [(case, *through_python(case)) for case in cases]
    if wrong := [case.name for case, verdict, _ in results if verdict not in (expected, "unknown")]:
        raise RuntimeError(f"wrong verdicts: {wrong}")
    decided = [(case, time) for case, verdict, time in results if verdict == expected]
    yield row(claims, "Python", len(decided), len(cases), {case.name: time for case, time in decided})
    sample = {case.name: through_command(case, expected) for case, _ in decided[::COMMAND_STRIDE]}
    yield row(claims, "command, a sample of those decided", len(sample), len(sample), sample)
    if left := {case.name: time for case, verdict, time in results if verdict == "unknown"}:
        yield row(f"{claims}, left unknown", "Python", 0, len(left), left)


if __name__ == "__main__":
    # The first calls pay for the imports, which the command's figures include.
    through_python(TRUE[0])
    through_python(FALSE[0])
    table = (*rows("true", TRUE, "proved"), *rows("false", FALSE, "refuted"))
    print_table(("Claims", "Through", "Decided", "Median", "Worst"), table)
