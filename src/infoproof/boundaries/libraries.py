"""What the usual libraries return for a measure, in nats. Each convention is rewritten here in NumPy.

The tests compare the `checked` ones with the real library, and the others with results recorded from it.
"""

import math
from collections.abc import Callable, Sequence
from dataclasses import dataclass

import numpy as np

from infoproof.boundaries.recipes import Floats, log_softmax, rel_entr, xlogy

_KERAS_EPSILON = 1e-7
_TORCH_LOG_FLOOR = -100


@dataclass(frozen=True, slots=True)
class Convention:
    """One library call. `key` names the text that states its convention."""

    key: str
    call: str
    library: str
    checked: bool
    format: str
    formula: Callable[..., Floats]

    def result(self, arguments: Sequence[float | Sequence[float]]) -> float:
        with np.errstate(all="ignore"):
            arrays = [np.asarray(argument, self.format) for argument in arguments]
            return math.nan if any(np.isnan(array).any() for array in arrays) else float(self.formula(*arrays))


def _rescaled(p: Floats) -> Floats:
    return p / np.sum(p)


def _scipy_entropy(p: Floats) -> Floats:
    return -np.sum(xlogy(_rescaled(p), _rescaled(p)))


def _scipy_kl(p: Floats, q: Floats) -> Floats:
    return np.sum(rel_entr(_rescaled(p), _rescaled(q)))


def _scipy_jensen_shannon(p: Floats, q: Floats) -> Floats:
    p, q = _rescaled(p), _rescaled(q)
    middle = (p + q) / 2
    return np.sqrt((np.sum(rel_entr(p, middle)) + np.sum(rel_entr(q, middle))) / 2)


def _scipy_rel_entr(x: Floats, y: Floats) -> Floats:
    return np.where((x < 0) | (y < 0), np.inf, rel_entr(x, y))


def _sklearn_log_loss(p: Floats, q: Floats) -> Floats:
    epsilon = np.finfo(q.dtype).eps
    return -np.sum(xlogy(p, np.clip(q, epsilon, 1 - epsilon))) / np.sum(p)


def _torch_binary(p: Floats, q: Floats) -> Floats:
    logarithms = np.maximum([np.log1p(-q[1]), np.log(q[1])], _TORCH_LOG_FLOOR)
    return -np.sum(p * logarithms)


def _torch_kl(p: Floats, q: Floats) -> Floats:
    return np.sum(xlogy(p, p) - p * np.log(q))


def _keras_categorical(p: Floats, q: Floats) -> Floats:
    return -np.sum(p * np.log(np.clip(_rescaled(q), _KERAS_EPSILON, 1 - _KERAS_EPSILON)))


def _keras_binary(p: Floats, q: Floats) -> Floats:
    clipped = np.clip(q[1], _KERAS_EPSILON, 1 - _KERAS_EPSILON)
    return -(p[1] * np.log(clipped) + p[0] * np.log(1 - clipped))


def _keras_kl(p: Floats, q: Floats) -> Floats:
    p, q = np.clip(p, _KERAS_EPSILON, 1), np.clip(q, _KERAS_EPSILON, 1)
    return np.sum(p * np.log(p / q))


def _from_logits(p: Floats, z: Floats) -> Floats:
    return -np.sum(p * log_softmax(z))


def _scipy(key: str, call: str, formula: Callable[..., Floats]) -> Convention:
    return Convention(key, f"scipy.{call}", "SciPy 1.17.1", True, "float64", formula)


def _torch(key: str, call: str, formula: Callable[..., Floats]) -> Convention:
    return Convention(key, f"F.{call}", "PyTorch 2.13.0", False, "float32", formula)


def _keras(key: str, call: str, formula: Callable[..., Floats]) -> Convention:
    return Convention(key, f"keras.losses.{call}", "Keras 3.16.0", False, "float32", formula)


_LOG_LOSS = Convention("log_loss", "sklearn.metrics.log_loss", "scikit-learn 1.9.1", True, "float64", _sklearn_log_loss)
_CATEGORICAL = _keras("keras_clip", "categorical_crossentropy(p, q)", _keras_categorical)

# By the quantity computed. A binary loss takes (1 - y, y) and (1 - q, q); `logits` takes p and the logits of q.
CONVENTIONS: dict[str, tuple[Convention, ...]] = {
    "entropy": (_scipy("scipy_entropy", "stats.entropy(p)", _scipy_entropy),),
    "KL": (
        _scipy("scipy_entropy", "stats.entropy(p, q)", _scipy_kl),
        _torch("torch_kl", "kl_div(q.log(), p, reduction='sum')", _torch_kl),
        _keras("keras_kl", "kl_divergence(p, q)", _keras_kl),
    ),
    "JS": (_scipy("jensenshannon", "spatial.distance.jensenshannon(p, q)", _scipy_jensen_shannon),),
    "cross_entropy": (_LOG_LOSS, _CATEGORICAL),
    "binary": (
        _LOG_LOSS,
        _torch("torch_binary", "binary_cross_entropy(q, y)", _torch_binary),
        _keras("keras_clip", "binary_crossentropy(y, q)", _keras_binary),
    ),
    "logits": (
        _torch("logits", "cross_entropy(logits, p)", _from_logits),
        _keras("logits", "categorical_crossentropy(p, logits, from_logits=True)", _from_logits),
    ),
    "xlogy": (_scipy("scipy_zero", "special.xlogy(x, y)", xlogy),),
    "rel_entr": (_scipy("scipy_zero", "special.rel_entr(x, y)", _scipy_rel_entr),),
}
