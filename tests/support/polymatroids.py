"""The plain full linear program for Shannon-type inequalities, and random claims to put to it."""

from itertools import combinations

import numpy as np
from scipy.optimize import linprog

NAMES = "ABCDEF"


def subsets(names):
    return [frozenset(part) for size in range(len(names) + 1) for part in combinations(names, size)]


def information(first, second, given=""):
    """`I(first; second | given)` as weighted sets."""
    first, second, given = map(frozenset, (first, second, given))
    return [(1, first | given), (1, second | given), (-1, first | second | given), (-1, given)]


def is_shannon(names, claim, vanishing=(), non_negative=()):
    """Whether the weighted sets of `claim` add up to at least 0 on every polymatroid that meets the conditions."""
    places = {members: k for k, members in enumerate(subsets(names))}

    def row(weighted):
        vector = np.zeros(len(places))
        for weight, members in weighted:
            vector[places[members]] += weight
        return vector

    basic = [information(name, name, set(names) - {name}) for name in names]
    for pair in combinations(names, 2):
        basic += [information(*pair, given) for given in subsets([name for name in names if name not in pair])]
    lower = [-row(weighted) for weighted in (*basic, *non_negative)]
    equal = [row(weighted) for weighted in ([(1, frozenset())], *vanishing)]
    best = linprog(row(claim), lower, [0] * len(lower), equal, [0] * len(equal), bounds=(0, 1))
    return best.fun > -1e-7


def text(weighted):
    return " + ".join(f"({weight}) H({','.join(sorted(members))})" for weight, members in weighted if members) or "0"


def random_term(random, names):
    """A conditional entropy or information, as its three sets."""
    first, second = (random.sample(names, random.randint(1, 2)) for _ in range(2))
    given = [name for name in names if name not in first + second and random.random() < 0.35]
    return first, first if random.random() < 0.25 else second, given


def random_problem(random, count):
    """A sum of terms that givens and a few negative weights may or may not keep from being negative."""
    names = list(NAMES[:count])
    givens, vanishing, non_negative = [], [], []
    for kind in random.choices(("chain", "independent", "zero", "less"), k=random.randint(0, 3)):
        chosen = random.sample(names, random.randint(3, count))
        if kind == "chain":
            givens.append(" -> ".join(chosen))
            vanishing += [information(chosen[:k], chosen[k + 1], chosen[k]) for k in range(1, len(chosen) - 1)]
        elif kind == "independent":
            givens.append(f"independent({', '.join(chosen[:3])})")
            vanishing += [information(chosen[:k], chosen[k]) for k in (1, 2)]
        elif kind == "zero":
            vanishing.append(information(*random_term(random, names)))
            givens.append(f"{text(vanishing[-1])} = 0")
        else:
            larger, smaller = (information(*random_term(random, names)) for _ in range(2))
            non_negative.append(larger + [(-weight, members) for weight, members in smaller])
            givens.append(f"{text(larger)} >= {text(smaller)}")
    claim = []
    for weight in [*random.choices((1, 1, 2, 3), k=random.randint(1, 2 * count)), *[-1] * random.randint(0, 1)]:
        claim += [(weight * sign, members) for sign, members in information(*random_term(random, names))]
    for weighted in vanishing + non_negative:
        weight = random.choice((0, 1, 2) if weighted in non_negative else (-2, -1, 0))
        claim += [(weight * sign, members) for sign, members in weighted]
    return f"{text(claim)} >= 0", givens, is_shannon(names, claim, vanishing, non_negative)
