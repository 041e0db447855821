"""The nodes of a proof, as `kernel.analysis` reads them."""

from collections.abc import Sequence

from infoproof.kernel.forms import ONE, Form
from infoproof.kernel.signs import Signs
from infoproof.kernel.splits import OpenExistence, OpenSign, Split
from infoproof.kernel.theorems import Evidence

EMPTY: Evidence = {"step": "empty", "by": None}


def known(form: Form) -> Evidence:
    return {"by": "known", "form": form}


def added(parts: Sequence[Evidence]) -> Evidence:
    flat = [inner for part in parts for inner in (part["parts"] if part["by"] == "sum" else [part])]
    flat = [part for part in flat if part["by"] != "known" or part["form"]]
    return flat[0] if len(flat) == 1 else {"by": "sum", "parts": flat}


def times(factor: Form, derivation: Evidence) -> Evidence:
    """A derivation times a factor whose sign is plain to see."""
    if factor == ONE:
        return derivation
    if derivation["by"] == "product" and derivation["parts"][0]["by"] == "known" and len(derivation["parts"]) == 2:
        return times(factor * derivation["parts"][0]["form"], derivation["parts"][1])
    return {"by": "product", "parts": [known(factor), derivation]}


def derived(derivation: Evidence) -> Evidence:
    """The proof that ends with a derivation."""
    return {"step": "derive", "by": derivation}


def lemma(signs: Signs, proof: Evidence) -> dict[str, object]:
    return {"signs": sorted(signs), "proof": proof}


def proved(form: Form, signs: Signs, proof: Evidence) -> Evidence:
    return proof["by"] if proof["step"] == "derive" else {"by": "proved", "form": form, **lemma(signs, proof)}


def by_cases(split: Split, branches: Sequence[Evidence]) -> Evidence:
    if isinstance(split, OpenExistence):
        conditions = [[form, sorted(signs)] for form, signs in split.conditions]
        return {"step": "exists", "count": len(split.names), "conditions": conditions, "branches": list(branches)}
    if isinstance(split, OpenSign):
        return {"step": "sign", "form": split.form, "branches": list(branches)}
    raise TypeError(f"no step for {type(split).__name__}")
