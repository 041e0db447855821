"""The helpers that printed code may call. Their source is printed with it, so what is pasted is what was measured.

SciPy has all but `weighted` under the same names. These need only NumPy, and stay in the format that they are given.
"""

from typing import Any, TypeAlias

import numpy as np

Floats: TypeAlias = Any


def softmax(z: Floats) -> Floats:
    powers = np.exp(z - np.max(z))
    return powers / np.sum(powers)


def log_softmax(z: Floats) -> Floats:
    shifted = z - np.max(z)
    return shifted - np.logaddexp.reduce(shifted)


def logsumexp(z: Floats) -> Floats:
    return np.logaddexp.reduce(z)


def xlogy(x: Floats, y: Floats) -> Floats:
    return x * np.log(np.where(x == 0, 1, y))


def xlog1py(x: Floats, y: Floats) -> Floats:
    return x * np.log1p(np.where(x == 0, 0, y))


def weighted(x: Floats, log_y: Floats) -> Floats:
    return x * np.where(x == 0, 0, log_y)


def rel_entr(x: Floats, y: Floats) -> Floats:
    x, y = np.where(x == 0, 1, x), np.where(x == 0, 1, y)
    near = np.abs(x - y) < y / 2
    return x * np.where(near, np.log1p((x - y) / y), np.log(x) - np.log(y))
