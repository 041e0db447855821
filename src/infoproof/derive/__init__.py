"""The script API: state hypotheses, write steps and prose, and never name a rule. Importing it loads SymPy.

The measures and distributions of `infoproof.symbolic` are here too, so that a script needs one import.
"""

from infoproof import symbolic
from infoproof.derive.authoring import Book, Document
from infoproof.derive.exhibits import preset
from infoproof.derive.failures import StepError
from infoproof.derive.formulas import calc
from infoproof.derive.topics import Data

globals().update({name: getattr(symbolic, name) for name in symbolic.__all__})

__all__ = ["Book", "Data", "Document", "StepError", "calc", "preset"]
__all__ += symbolic.__all__
