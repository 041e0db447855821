"""Reading a proof of signs: its cases, the addends of a derivation, and the tangents that one of them sums."""

from collections.abc import Iterator
from typing import NamedTuple

from infoproof.explaining.analysis.display import Display
from infoproof.kernel.analysis import derive, split_of
from infoproof.kernel.cases import Case
from infoproof.kernel.forms import ONE, Form
from infoproof.kernel.knowledge import has_sums
from infoproof.kernel.signs import NULL, Signs
from infoproof.kernel.theorems import Evidence
from infoproof.search.proving.logarithms import Tangent


class Piece(NamedTuple):
    """One addend of a derivation: a factor of plain sign, times a node."""

    factor: Form
    node: Evidence


class Leaf(NamedTuple):
    case: Case
    answers: tuple[tuple[Form, Signs], ...]
    node: Evidence


def pieces(case: Case, node: Evidence, factor: Form = ONE) -> list[Piece]:
    if node["by"] == "sum":
        return [piece for part in node["parts"] for piece in pieces(case, part, factor)]
    if (scale := plain_factor(case, node)) is not None and not _holds_sums_within(scale):
        return pieces(case, node["parts"][1], factor * scale)
    return [Piece(factor, node)]


def plain_factor(case: Case, node: Evidence) -> Form | None:
    """The factor, if the derivation is another one times a factor whose sign is plain."""
    is_scaled = node["by"] == "product" and len(node["parts"]) == 2 and node["parts"][0]["by"] == "known"
    return derive(case, node["parts"][0])[0] if is_scaled else None


def _holds_sums_within(factor: Form) -> bool:
    """Such a factor is too long to carry through a chain."""
    return any(atom.kind == "base" and has_sums(atom.argument) for atom in factor.atoms())


def leaves(case: Case, proof: Evidence, answers: tuple[tuple[Form, Signs], ...] = ()) -> Iterator[Leaf]:
    """The cases of a proof of signs that are not empty, each with its derivation."""
    if proof["step"] in ("sign", "exists"):
        split = split_of(case, proof)
        for branch, answer, inner in zip(split.branches(case), split.answers(case), proof["branches"], strict=True):
            yield from leaves(branch, inner, answers + (answer if proof["step"] == "sign" else ()))
    elif proof["step"] == "derive":
        if proof["by"]["by"] == "proved":
            yield from leaves(case, proof["by"]["proof"], answers)
        else:
            yield Leaf(case, answers, proof["by"])


def main_leaves(case: Case, proof: Evidence) -> list[Leaf]:
    """The cases in which nothing is supposed to be zero, or failing that the first."""
    found = [leaf for leaf in leaves(case, proof) if not leaf.case.is_empty()]
    return [leaf for leaf in found if all(signs != NULL for _, signs in leaf.answers)] or found[:1]


def tangents_of(display: Display, node: Evidence) -> tuple[Display, tuple[str, ...], list[Tangent]] | None:
    """The instances of ln u <= u - 1 that a node adds up, with the indices of its sums, if that is all that it does."""
    case = display.case
    if node["by"] == "tangent":
        return display, (), [Tangent(ONE, case.admitted(node["at"]))]
    if node["by"] != "total":
        return None
    inner = case.with_indices(1)
    if len(found := main_leaves(inner, node["proof"])) != 1:
        return None
    display, indices, tangents = display.at(found[0].case, inner.indices[-1:]), inner.indices[-1:], []
    parts = [
        piece for piece in pieces(display.case, found[0].node) if piece.node["by"] != "known" or piece.node["form"]
    ]
    deepest = display
    for factor, part in parts:
        if (within := tangents_of(display, part)) is None or (within[1] and len(parts) > 1):
            return None
        deepest, indices = within[0], indices + within[1]
        tangents += [Tangent(factor * weight, ratio) for weight, ratio in within[2]]
    return (deepest, indices, tangents) if tangents else None


def is_plain(case: Case, node: Evidence) -> bool:
    """Whether the derivation only reads off signs."""
    return all(piece.node["by"] == "known" for piece in pieces(case, node))


def refutations(case: Case, node: Evidence, answers: tuple[tuple[Form, Signs], ...] = ()) -> Iterator[Leaf]:
    """The cases, anywhere in a proof or a derivation but under its sums, that a derivation shows to be empty."""
    if node.get("step") in ("sign", "exists"):
        split = split_of(case, node)
        for branch, answer, inner in zip(split.branches(case), split.answers(case), node["branches"], strict=True):
            yield from refutations(branch, inner, answers + answer)
    elif node.get("step") == "empty":
        yield from [Leaf(case, answers, node["by"])] if node["by"] else []
    elif "step" in node or node["by"] == "proved":
        yield from refutations(case, node["by" if "step" in node else "proof"], answers)
    else:
        yield from (leaf for part in node.get("parts", ()) for leaf in refutations(case, part, answers))
