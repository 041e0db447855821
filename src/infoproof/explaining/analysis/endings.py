"""The cases in which a proof of a claim ends, and what is said of those on the boundary."""

from collections.abc import Iterator
from typing import NamedTuple

from infoproof.explaining.analysis.display import Display
from infoproof.explaining.analysis.unfolding import heads_in, logarithms_in, unfolded
from infoproof.kernel.analysis import split_of
from infoproof.kernel.contexts import Context
from infoproof.kernel.premises import assumed, hypotheses, opening
from infoproof.kernel.reflection import to_term
from infoproof.kernel.theorems import Evidence
from infoproof.kernel.values import Infinite
from infoproof.terms import Claim, Phrase, Problem, Term, free_names, phrase, walk

MAX_EDGES = 3


class Ending(NamedTuple):
    """A case of the claim that is not empty: how it came about, and the proofs of its comparison."""

    context: Context
    display: Display
    conditions: tuple[Claim, ...] = ()
    witnesses: tuple[Term, ...] = ()
    proofs: tuple[Evidence, ...] = ()

    @property
    def is_edge(self) -> bool:
        return bool(self.witnesses) or any(condition.relations == ("=",) for condition in self.conditions)


def endings(problem: Problem, proof: Evidence) -> tuple[list[Ending], list[Ending]]:
    """The main cases, and those on the boundary."""
    found = [ending for ending in _from_the_start(problem, proof, None) if not ending.context.case.is_empty()]
    main = [ending for ending in found if not ending.is_edge] or found[:1]
    return main, [ending for ending in found if not any(ending is other for other in main)]


def _from_the_start(problem: Problem, proof: Evidence, size: int | None) -> Iterator[Ending]:
    root, _ = opening(problem, size)
    return _visit(problem, Ending(root, Display(problem, root.case)), proof)


def _visit(problem: Problem, ending: Ending, step: Evidence) -> Iterator[Ending]:
    context, display, case = ending.context, ending.display, ending.context.case
    match step["step"]:
        case "sign" | "exists":
            split = split_of(case, step)
            for branch, answers, inner in zip(split.branches(case), split.answers(case), step["branches"], strict=True):
                new = branch.indices[len(case.indices) :]
                there = display.at(case.with_indices(len(new)), new)
                conditions = (*ending.conditions, *(there.relation(*answer) for answer in answers))
                witnesses = (*ending.witnesses, *(there.names[index] for index in new))
                yield from _visit(problem, Ending(context.at(branch), there.at(branch), conditions, witnesses), inner)
        case "given":
            richer = assumed(context, hypotheses(problem)[step["number"]])
            yield from _visit(
                problem, ending._replace(context=context.at(richer), display=display.at(richer)), step["then"]
            )
        case "size":
            yield from _from_the_start(problem, step["proof"], step["size"])
        case "compare":
            yield ending._replace(proofs=tuple(step["proofs"]))


def boundary(problem: Problem, main: Ending, edges: list[Ending]) -> list[Phrase]:
    """What happens at zeros, said once. Cases without a witness that end alike share a sentence."""
    alike: dict[tuple[Phrase, tuple[Term, ...]], list[tuple[Claim, ...]]] = {}
    for ending in edges:
        alike.setdefault((_outcome(problem, ending), ending.witnesses), []).append(_essential(ending))
    sentences, told = [], 0
    for (then, witnesses), found in list(alike.items())[:MAX_EDGES]:
        options = list(dict.fromkeys(found))[: 1 if witnesses else MAX_EDGES + 1]
        told += sum(option in options for option in found)
        conditions: object = options[0]
        for other in options[1:]:
            conditions = phrase("proof.either", one=conditions, other=other)
        key = "proof.edge_somewhere" if witnesses else "proof.edge"
        sentences.append(phrase(key, conditions=conditions, then=then, **({"indices": witnesses} if witnesses else {})))
    if told < len(edges):
        sentences.append(phrase("proof.more_edges"))
    if _has_vanishing_terms(problem, main):
        return [*sentences, phrase("proof.otherwise_zeros" if edges else "proof.zeros")]
    return [*sentences, phrase("proof.otherwise")] if edges else []


def _essential(ending: Ending) -> tuple[Claim, ...]:
    """Signs that were fixed on the way to a zero only tell this case from others, unless they are about a witness."""
    conditions = ending.conditions
    zeros = [claim for claim in conditions if claim.relations == ("=",)]
    at_index = [claim for claim in conditions if claim not in zeros and "index" in heads_in(*claim.sides)]
    return (*(at_index if ending.witnesses else ()), *zeros) if zeros else conditions


def _outcome(problem: Problem, ending: Ending) -> Phrase:
    scope = ending.context.child(unit=problem.claim_unit)
    infinite = [
        Claim((side, to_term(value)), ("=",))
        for side in problem.claim.sides
        if isinstance(value := scope.value(side), Infinite) and free_names(side)
    ]
    if len(infinite) == 2:
        return phrase("proof.both_infinite")
    return phrase("proof.infinite", fact=infinite[0]) if infinite else phrase("proof.directly")


def _has_vanishing_terms(problem: Problem, ending: Ending) -> bool:
    """Whether a logarithm under a sum may have a weight of zero."""
    parts = (part for side in problem.claim.sides for part in walk(unfolded(problem, side)))
    known = ending.context.case.with_indices(2).known
    entries = (signs for ((atom, _), *_), signs in known.items() if atom.kind == "variable" and atom.indices)
    return any(0 in signs for signs in entries) and any(
        getattr(part, "head", None) in ("sum", "mean") and logarithms_in(part) for part in parts
    )
