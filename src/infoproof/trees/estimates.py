"""Floating-point estimates of the criteria with bounds on their error, to rule out the splits that clearly lose.

They choose nothing that is close: `criteria` decides that exactly.
"""

from typing import TypeAlias

import numpy as np
from numpy.typing import NDArray

from infoproof.trees.criteria import Criterion

Integers: TypeAlias = NDArray[np.int64]
Floats: TypeAlias = NDArray[np.float64]


def _n_log_n(counts: Integers | Floats) -> Floats:
    return np.asarray(counts * np.log2(np.maximum(counts, 1)))


def mass(counts: Integers, criterion: Criterion) -> Floats:
    """For each row of class counts, its size times its impurity: the Gini index, or the entropy in bits."""
    sizes = counts.sum(axis=1)
    if criterion == "gini":
        return np.asarray(sizes - (counts * counts).sum(axis=1) / np.maximum(sizes, 1))
    return np.asarray(_n_log_n(sizes) - _n_log_n(counts).sum(axis=1))


def mass_error(counts: Integers, branches: Integers | int) -> Floats:
    """For each node, a bound on the error of any sum or difference of its own mass and those of its branches.

    With n rows the terms add up, without their signs, to at most 4 (n log n + n). Each goes through no more roundings
    than there are classes and branches, and 64 more cover the logarithm, the product and later quotients.
    """
    sizes = counts.sum(axis=1)
    return np.asarray((counts.shape[1] + branches + 64) * np.finfo(float).eps * 4 * (_n_log_n(sizes) + sizes))


def scores(counts: Integers, nodes: Integers, branches: Integers, criterion: Criterion) -> tuple[Floats, Floats]:
    """For each node, the score of its split into the `branches` that `nodes` gives it, and a bound on the error."""
    sizes = counts.sum(axis=1)
    saved = np.maximum(mass(counts, criterion) - np.bincount(nodes, mass(branches, criterion)), 0)
    error = mass_error(counts, np.bincount(nodes))
    if criterion != "gain-ratio":
        return saved / sizes, error / sizes
    # With two branches or more the divisor is at least 2, and the true ratio is at most 1.
    divisor = np.maximum(_n_log_n(sizes) - np.bincount(nodes, _n_log_n(branches.sum(axis=1))), 2)
    return saved / divisor, 2 * error / divisor
