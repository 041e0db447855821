"""Inequalities between random variables, from the claim's text to the checked verdict, beside PSITIP.

    python benchmarks/variables.py [--psitip PYTHON] [--sizes 4 6 8 10 12] [--seed N]

PSITIP is under the GPL, so it runs in a process and an environment of its own. With Debian's libcdd-dev and libgmp-dev:

    python -m venv /tmp/psitip-env
    /tmp/psitip-env/bin/pip install --no-deps psitip==1.1.7
    /tmp/psitip-env/bin/pip install numpy scipy ortools lark matplotlib graphviz pycddlib pylatexenc

Both tools are timed warm, in CPU time, on the same instances. PSITIP gives `bool(...)` in floats, with neither a
certificate nor a counterexample. Each figure is the geometric mean over the instances of a family.
"""

import argparse
import json
import subprocess
import sys
from itertools import combinations, pairwise
from random import Random
from statistics import geometric_mean
from time import process_time

from timing import COMMAND, duration, print_table, process_seconds


def entropy(names, random):
    return f"H({','.join(random.sample(list(names), len(names)))})"


def total(sets, random):
    return " + ".join(entropy(names, random) for names in random.sample(sets, len(sets)) if names)


def han(names, random, extra=0):
    sets = list(combinations(names, len(names) - 1))
    return f"{len(names) - 1 + extra} {entropy(names, random)} <= {total(sets, random)}", []


def shearer(names, random):
    width = len(names) // 2
    sets = [(names * 2)[k : k + width] for k in range(len(names))]
    return f"{width} {entropy(names, random)} <= {total(sets, random)}", []


def markov(names, random, relation="<="):
    first, second = sorted(random.sample(names[1:-1], 2), key=names.index)
    return f"I({names[0]};{names[-1]}) {relation} I({first};{second})", [" -> ".join(names)]


def uncrossing(names, random, relation=">="):
    """As many random sets as variables, and what is left when as many crossing pairs give way to meets and joins."""
    start = [set(random.sample(names, random.randint(2, len(names) - 1))) for _ in names]
    sets = list(start)
    for _ in names:
        crossing = [(j, k) for j, k in combinations(range(len(sets)), 2) if sets[j] - sets[k] and sets[k] - sets[j]]
        for j, k in random.sample(crossing, min(1, len(crossing))):
            sets[j], sets[k] = sets[j] | sets[k], sets[j] & sets[k]
    return f"{total(list(map(sorted, start)), random)} {relation} {total(list(map(sorted, sets)), random)}", []


def sharing(names, random):
    """Neighbours on a path recover the secret, and no other set learns anything about it."""
    secret, *path = names
    givens = [f"H({secret}|{left},{right}) = 0" for left, right in pairwise(path)]
    apart = [[0], [1]]
    for places in apart:
        apart += [[*places, places[-1] + step] for step in (2, 3) if places[-1] + step < len(path)]
        if places[-1] >= len(path) - 2:
            givens.append(f"I({secret};{','.join(path[k] for k in places)}) = 0")
    middle = random.randint(1, max(1, len(path) - 3))
    claim = f"H({path[middle]}) + H({path[middle + 1]}) >= {3 if len(path) > 3 else 2} H({secret})"
    return claim, random.sample(givens, len(givens))


def false_claim(names, random):
    spoilt = (
        lambda: han(names, random, 1),
        lambda: markov(names, random, ">="),
        lambda: uncrossing(names, random, "<="),
    )
    return random.choice(spoilt)()


FAMILIES = {
    "Han": han,
    "cyclic Shearer": shearer,
    "Markov chain": markov,
    "random uncrossings": uncrossing,
    "secret sharing on a path": sharing,
    "false claims": false_claim,
}
LARGE = ("Han", "cyclic Shearer", "Markov chain")


def instances(family, size, seed):
    random = Random(f"{family} {size} {seed}")
    for _ in range(5 if size <= 8 else 3 if size <= 10 else 1):
        yield FAMILIES[family]([f"X{k}" for k in random.sample(range(100), size)], random)


def timed(action):
    """The answer, and the least time of a few runs."""
    times = []
    while len(times) < 3 and sum(times) < 0.3:
        start = process_time()
        answer = action()
        times.append(process_time() - start)
    return answer, min(times)


def serve_psitip():
    """The peer's side: a claim and its givens come in on each line, and its answer and time go out."""
    from psitip import PsiOpts, Region, markov, rv

    def decide(claim, givens):
        assumed = Region.universe()
        for given in givens:
            assumed &= markov(*map(rv, given.split(" -> "))) if "->" in given else Region.parse(given)
        return bool(assumed >> Region.parse(claim) if givens else Region.parse(claim))

    PsiOpts.setting(solver="ortools.GLOP")
    for line in sys.stdin:
        print(json.dumps(timed(lambda line=line: decide(*json.loads(line)))), flush=True)


def measure(family, size, seed, peer):
    import infoproof

    ours, theirs = [], []
    for claim, givens in instances(family, size, seed):
        result, time = timed(lambda claim=claim, givens=givens: infoproof.prove(claim, given=givens, timeout=60))
        if result.verdict != ("refuted" if family == "false claims" else "proved"):
            raise RuntimeError(f"{claim} given {givens} is {result.verdict}")
        ours.append(time)
        if peer:
            print(json.dumps([claim, givens]), file=peer.stdin, flush=True)
            answer, time = json.loads(peer.stdout.readline())
            if answer != bool(result):
                raise RuntimeError(f"PSITIP says {answer} to {claim} given {givens}")
            theirs.append(time)
    return geometric_mean(ours), geometric_mean(theirs) if peer else None


def compare(sizes, seed, peer):
    for family in FAMILIES:  # The first calls import each tool's modules.
        measure(family, 4, seed + 1, peer)
    for size in sizes:
        # PSITIP needs minutes beyond 11 variables.
        times = {family: measure(family, size, seed, peer if size <= 11 else None) for family in FAMILIES}
        times["**geometric mean**"] = [
            all(column) and geometric_mean(column) for column in zip(*times.values(), strict=True)
        ]
        for family, (ours, theirs) in times.items():
            yield size, family, duration(ours), *([duration(theirs), f"{theirs / ours:.1f}×"] if theirs else ["", ""])
    for family in LARGE:
        yield 40, family, duration(measure(family, 40, seed, None)[0]), "", ""


def commands(seed):
    for family, size in (("Markov chain", 4), ("random uncrossings", 10), ("Han", 40)):
        claim, givens = next(instances(family, size, seed))
        options = [part for given in givens for part in ("--given", given)]
        yield size, family, duration(process_seconds(COMMAND, "prove", claim, *options, repeats=3))


def main():
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("--psitip", metavar="PYTHON", help="the Python of an environment with PSITIP")
    parser.add_argument("--sizes", type=int, nargs="+", default=[4, 6, 8, 10, 12])
    parser.add_argument("--seed", type=int, default=0)
    parser.add_argument("--serve", action="store_true", help=argparse.SUPPRESS)
    options = parser.parse_args()
    if options.serve:
        return serve_psitip()
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "text": True}
    peer = options.psitip and subprocess.Popen([options.psitip, __file__, "--serve"], **pipes)
    print_table(("Variables", "Family", "infoproof", "PSITIP", "Speed-up"), compare(options.sizes, options.seed, peer))
    if peer:
        peer.communicate()
    return print_table(("Variables", "Family", "`infoproof prove`, whole process"), commands(options.seed))


if __name__ == "__main__":
    main()
