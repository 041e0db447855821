"""The SymPy face: the measures as SymPy objects, and conversion between SymPy and terms. Importing it loads SymPy."""

from infoproof.symbolic.assumptions import assumptions_of, distribution, independent, markov, sample, sequence
from infoproof.symbolic.base import Vector
from infoproof.symbolic.functions import FUNCTIONS, H, size
from infoproof.symbolic.reading import from_sympy
from infoproof.symbolic.variables import I
from infoproof.symbolic.writing import to_sympy

# Every other measure and distribution goes by its head: KL, Hb, uniform, counts, argmin, log, ...
_BY_HEAD = {head: function for head, function in FUNCTIONS.items() if function is not H}
globals().update(_BY_HEAD)

__all__ = [
    "H", "I", "Vector", "assumptions_of", "distribution", "from_sympy", "independent", "markov", "sample", "sequence",
    "size", "to_sympy",
]  # fmt: skip
__all__ += [head for head in _BY_HEAD if head not in __all__]
