"""A symbolic derivation and proof assistant for information theory.

>>> import infoproof
>>> str(infoproof.prove("H(1/2, 1/4, 1/4) = 3/2").verdict)
'proved'
"""

from importlib import import_module
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from infoproof.api.builds import build
    from infoproof.api.checks import check
    from infoproof.api.code_tables import code
    from infoproof.api.decision_trees import tree
    from infoproof.api.edge_cases import edges
    from infoproof.api.magics import load_ipython_extension
    from infoproof.api.values import Value, evaluate
    from infoproof.api.verdicts import Result, prove, replay
    from infoproof.judging import Verdict
    from infoproof.terms import InputError

__all__ = [
    "InputError", "Result", "Value", "Verdict", "build", "check", "code", "edges", "evaluate",
    "load_ipython_extension", "prove", "replay", "tree",
]  # fmt: skip

# Each name loads its module on first use, so that no command pays for another's libraries.
_HOMES = {
    "InputError": "terms",
    "Result": "api.verdicts",
    "Value": "api.values",
    "Verdict": "judging",
    "build": "api.builds",
    "check": "api.checks",
    "code": "api.code_tables",
    "edges": "api.edge_cases",
    "evaluate": "api.values",
    "load_ipython_extension": "api.magics",
    "prove": "api.verdicts",
    "replay": "api.verdicts",
    "tree": "api.decision_trees",
}


def __getattr__(name: str) -> Any:
    if name == "__version__":
        from importlib.metadata import version

        return version(__name__)
    if name not in _HOMES:
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
    return getattr(import_module(f"{__name__}.{_HOMES[name]}"), name)


def __dir__() -> list[str]:
    return [*__all__, "__version__"]
