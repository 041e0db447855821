"""Floating-point estimates of the criteria with bounds on their error, to rule out the splits that clearly lose.

They choose nothing that is close: `criteria` decides that exactly.
"""

from typing import TypeAlias, TypeVar, cast

import numpy as np
from numpy.typing import NDArray

from infoproof.trees.criteria import Criterion

Integers: TypeAlias = NDArray[np.int64]
Floats: TypeAlias = NDArray[np.float64]
Scalar = TypeVar("Scalar", np.int64, np.float64)


def row_sums(matrix: NDArray[Scalar]) -> NDArray[Scalar]:
    """Several times as fast as `sum(axis=1)` on short rows."""
    return cast(NDArray[Scalar], np.einsum("ij->i", matrix))


def _n_log_n(counts: Integers | Floats) -> Floats:
    return np.asarray(counts * np.log2(np.maximum(counts, 1)))


def mass(counts: Integers, criterion: Criterion) -> Floats:
    """For each row of class counts, its size times its impurity: the Gini index, or the entropy in bits."""
    sizes = row_sums(counts)
    if criterion == "gini":
        return np.asarray(sizes - row_sums(counts * counts) / np.maximum(sizes, 1))
    return np.asarray(_n_log_n(sizes) - row_sums(_n_log_n(counts)))


def mass_error(counts: Integers, branches: Integers | int) -> Floats:
    """For each node, a bound on the error of any sum or difference of its own mass and those of its branches.

    With n rows the terms add up, without their signs, to at most 4 (n log n + n). Each goes through no more roundings
    than there are classes and branches, and 64 more cover the logarithm, the product and later quotients.
    """
    sizes = row_sums(counts)
    return np.asarray((counts.shape[1] + branches + 64) * np.finfo(float).eps * 4 * (_n_log_n(sizes) + sizes))


def scores(counts: Integers, nodes: Integers, branches: Integers, criterion: Criterion) -> tuple[Floats, Floats]:
    """For each node, the score of its split into the `branches` that `nodes` gives it, and a bound on the error."""
    sizes = row_sums(counts)
    saved = np.maximum(mass(counts, criterion) - np.bincount(nodes, mass(branches, criterion)), 0)
    error = mass_error(counts, np.bincount(nodes))
    if criterion != "gain-ratio":
        return saved / sizes, error / sizes
    # With two branches or more the divisor is at least 2, and the true ratio is at most 1.
    divisor = np.maximum(_n_log_n(sizes) - np.bincount(nodes, _n_log_n(row_sums(branches))), 2)
    return saved / divisor, 2 * error / divisor
