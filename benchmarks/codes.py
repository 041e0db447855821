"""Code tables from text to report, at sizes a factor of ten apart, beside a plain Huffman code in floats.

Each figure comes from a process of its own, and those of Python are processor time. The peer gives the words and two
sums, none of them exact.
"""

import sys

from processes import process_cost
from timing import COMMAND, duration, print_table

COUNTS = """
import random, sys, time
random.seed(int(sys.argv[1]))
counts = [random.randint(1, 10**6) for _ in range(int(sys.argv[1]))]
"""

PYTHON = f"""{COUNTS}
import infoproof.api.code_tables
text = f"counts({{', '.join(map(str, counts))}})"
start = time.process_time()
table = infoproof.code(text, method=sys.argv[2])
table.to_json() if sys.argv[3] == "JSON" else str(table)
print(time.process_time() - start)
"""

PEER = f"""{COUNTS}
import heapq, math
start = time.process_time()
total = sum(counts)
heap = [(count / total, [k]) for k, count in enumerate(counts)]
heapq.heapify(heap)
words = [""] * len(counts)
while len(heap) > 1:
    (a, left), (b, right) = heapq.heappop(heap), heapq.heappop(heap)
    for digit, group in (("0", left), ("1", right)):
        for k in group:
            words[k] = digit + words[k]
    heapq.heappush(heap, (a + b, left + right))
length = sum(count / total * len(word) for count, word in zip(counts, words))
entropy = -sum(count / total * math.log2(count / total) for count in counts)
print(time.process_time() - start)
"""

SIZES = (10_000, 100_000)


def growth(name, script, *arguments):
    small, large = (process_cost(sys.executable, "-c", script, size, *arguments) for size in SIZES)
    times = float(small.output), float(large.output)
    memory = (f"{cost.megabytes:.0f} MB" for cost in (small, large))
    return name, *map(duration, times), f"{times[1] / times[0]:.1f}", *memory


def commands():
    lesson = ("(1/2, 1/4, 1/8, 1/8)", "--believed", "(1/8, 1/8, 1/4, 1/2)")
    for arguments in (lesson, ("binomial(200, 0.3)",), *((f"uniform({size})",) for size in SIZES)):
        cost = process_cost(COMMAND, "code", *arguments)
        yield " ".join(arguments), duration(cost.seconds), f"{cost.megabytes:.0f} MB"


def reports():
    for method, form in (("huffman", "report"), ("huffman", "JSON"), ("shannon", "report"), ("shannon-fano", "report")):
        yield growth(f"{method}, {form}", PYTHON, method, form)
    yield growth("peer: heapq and floats", PEER)


if __name__ == "__main__":
    print_table(("infoproof code", "Whole process", "Peak memory"), commands())
    sizes = [f"{size:,}" for size in SIZES]
    print_table(("Random counts, in Python", *sizes, "Ratio", *(f"Peak memory, {size}" for size in sizes)), reports())
