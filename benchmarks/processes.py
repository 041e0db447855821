"""The time and peak memory of one process. Keep the caller small: on Linux a child's peak starts at its parent's."""

import os
import subprocess
import sys
from time import perf_counter
from typing import NamedTuple


class Cost(NamedTuple):
    seconds: float
    megabytes: float
    output: str


def process_cost(*command):
    start = perf_counter()
    with subprocess.Popen([str(part) for part in command], stdout=subprocess.PIPE, encoding="utf-8") as process:
        output = process.stdout.read()
        _, status, usage = os.wait4(process.pid, 0)
    if status:
        raise RuntimeError(f"{command} ended with {os.waitstatus_to_exitcode(status)}")
    return Cost(perf_counter() - start, usage.ru_maxrss / (2**20 if sys.platform == "darwin" else 2**10), output)
