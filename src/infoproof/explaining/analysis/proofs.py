"""The outline of a proof: which of its cases is the main one, and what is said of the others."""

from collections import Counter
from collections.abc import Iterator
from contextlib import suppress
from typing import NamedTuple

from infoproof.explaining.analysis.chains import Calculation, by_cases, chain, main_leaves, pieces, worked
from infoproof.explaining.analysis.display import Display
from infoproof.explaining.analysis.equality import equality_condition
from infoproof.kernel.analysis import derive, split_of
from infoproof.kernel.cases import Case
from infoproof.kernel.contexts import Context
from infoproof.kernel.definitions import DEFINITIONS, unfold
from infoproof.kernel.failures import Undecided
from infoproof.kernel.forms import Form
from infoproof.kernel.premises import assumed, goals, hypotheses, opening
from infoproof.kernel.reflection import to_term
from infoproof.kernel.signs import NULL
from infoproof.kernel.theorems import Evidence
from infoproof.kernel.values import Infinite
from infoproof.terms import (
    Binding,
    Call,
    Chain,
    Claim,
    Line,
    Name,
    Number,
    Phrase,
    Problem,
    Term,
    Working,
    call,
    map_children,
    minus,
    phrase,
    substitute,
    walk,
)
from infoproof.terms.heads import DISTRIBUTIONS, LOGARITHMS

MAX_EDGES = 3


class Ending(NamedTuple):
    """A case of the claim that is not empty: how it came about, and the proofs of its comparison."""

    context: Context
    display: Display
    conditions: tuple[Claim, ...]
    witnesses: tuple[Term, ...]
    is_edge: bool
    proofs: list[Evidence]


def _endings(problem: Problem, proof: Evidence, size: int | None = None) -> Iterator[Ending]:
    root, _ = opening(problem, size)

    def visit(ending: Ending, step: Evidence) -> Iterator[Ending]:
        case = ending.context.case
        match step["step"]:
            case "sign" | "exists":
                split = split_of(case, step)
                for branch, answers, inner in zip(
                    split.branches(case), split.answers(case), step["branches"], strict=True
                ):
                    display = ending.display.at(branch, branch.indices[len(case.indices) :] if answers else ())
                    fresh = tuple(display.names[index] for index in branch.indices[len(case.indices) :])
                    wording = Display(problem, case.with_indices(len(fresh)), display.names)
                    conditions = ending.conditions + tuple(wording.relation(*answer) for answer in answers)
                    is_edge = ending.is_edge or bool(fresh) or any(signs == NULL for _, signs in answers)
                    yield from visit(
                        Ending(root.at(branch), display, conditions, ending.witnesses + fresh, is_edge, []), inner
                    )
            case "given":
                richer = assumed(ending.context, hypotheses(problem)[step["number"]])
                yield from visit(
                    ending._replace(context=root.at(richer), display=ending.display.at(richer)), step["then"]
                )
            case "size":
                yield from _endings(problem, step["proof"], step["size"])
            case "compare":
                yield ending._replace(proofs=step["proofs"])

    yield from visit(Ending(root, Display(problem, root.case), (), (), False, []), proof)


def _sorted_endings(problem: Problem, proof: Evidence) -> tuple[list[Ending], list[Ending]]:
    endings = list(_endings(problem, proof))
    main = [ending for ending in endings if not ending.is_edge] or endings[:1]
    return main, [ending for ending in endings if ending not in main]


def explain(problem: Problem, evidence: Evidence) -> Working:
    if evidence["rule"] == "optimum":
        from infoproof.explaining.analysis.optima import explain_optimum

        return explain_optimum(problem, evidence)
    return explain_proof(problem, evidence["proof"])


def explain_proof(problem: Problem, proof: Evidence) -> Working:
    main, edges = _sorted_endings(problem, proof)
    if not main:
        return (phrase("proof.vacuous"),)
    working: list[Phrase | Chain] = list(dict.fromkeys(_edge(problem, ending) for ending in edges[:MAX_EDGES]))
    if len(edges) > MAX_EDGES:
        working.append(phrase("proof.more_edges", count=len(edges) - MAX_EDGES))
    if _has_vanishing_terms(problem, main[0]):
        working.append(phrase("proof.otherwise_zeros" if edges else "proof.zeros"))
    elif edges:
        working.append(phrase("proof.otherwise"))
    for ending in main[:MAX_EDGES]:
        if len(main) > 1:
            working.append(phrase("proof.case", conditions=ending.conditions))
        working += _comparison(problem, ending, with_equality=len(main) == 1)
    if len(main) > MAX_EDGES:
        working.append(phrase("proof.more_cases", count=len(main) - MAX_EDGES))
    return tuple(working)


def _edge(problem: Problem, ending: Ending) -> Phrase:
    scope = ending.context.child(unit=problem.claim_unit)
    infinite = [
        Claim((side, to_term(value)), ("=",))
        for side in problem.claim.sides
        if isinstance(value := scope.value(side), Infinite) and side != to_term(value)
    ]
    then = (
        phrase("proof.both_infinite")
        if len(infinite) == 2
        else phrase("proof.infinite", fact=infinite[0])
        if infinite
        else phrase("proof.directly")
    )
    if ending.witnesses:
        return phrase("proof.edge_somewhere", conditions=ending.conditions, indices=ending.witnesses, then=then)
    return phrase("proof.edge", conditions=ending.conditions, then=then)


def _has_vanishing_terms(problem: Problem, ending: Ending) -> bool:
    """Whether a logarithm under a sum may have a weight of zero."""
    sums = [
        part
        for side in problem.claim.sides
        for part in walk(_unfolded(problem, side))
        if isinstance(part, Call) and part.head in ("sum", "mean")
    ]
    inner = ending.context.case.with_indices(2)
    may_vanish = any(
        key[0][0].kind == "variable" and key[0][0].indices and 0 in signs for key, signs in inner.known.items()
    )
    return may_vanish and any(_logarithms(part) for part in sums)


def _comparison(problem: Problem, ending: Ending, with_equality: bool) -> Working:
    (case, gap, _), *others = goals(ending.context, problem.claim)
    display = ending.display.at(case, case.indices[len(ending.context.case.indices) :])
    if others:
        return (phrase("proof.entrywise"),)
    found = main_leaves(case, ending.proofs[0])
    if (contrary := _contradiction(display, ending.proofs[0])) and (
        not found or all(_is_plain(leaf.case, leaf.node) for leaf in found)
    ):
        return contrary
    if len(found) != 1:
        difference = chain(_difference(problem.claim), [Line("=", display.form(gap), _how_evaluated(problem.claim))])
        tight = equality_condition(display.at(found[0].case), found[0].node) if found and with_equality else None
        return (
            *difference,
            *by_cases(display, found, 0),
            *([phrase("proof.equality", condition=tight)] if tight else []),
        )
    display, node = display.at(found[0].case), found[0].node
    if not derive(display.case, node)[0] and _is_plain(display.case, node):
        return _identity(problem, display, ending)
    left, right = problem.claim.sides
    flipped = _is_zero(left)
    calculation = Calculation(display, node, sign=-1 if flipped else 1)
    start = right if flipped else _difference(problem.claim)
    lines = [Line("=", _unfolded(problem, start), phrase("proof.definition"))]
    if not calculation.lines or calculation.lines[0].relation != "=":
        lines.append(Line("=", display.form(calculation.form), _how_evaluated(problem.claim)))
    tight = equality_condition(display, node) if with_equality else None
    return (
        *chain(start, lines + calculation.lines),
        *calculation.after,
        *([phrase("proof.equality", condition=tight)] if tight else []),
    )


def _is_plain(case: Case, node: Evidence) -> bool:
    return all(piece.node["by"] == "known" for piece in pieces(case, node))


def _is_zero(term: Term) -> bool:
    return isinstance(term, Number) and not term.value


def _difference(claim: Claim) -> Term:
    left, right = claim.sides
    return left if _is_zero(right) else minus(left, right)


def _contradiction(display: Display, proof: Evidence, supposed: tuple[Claim, ...] = ()) -> Working:
    """The first case that a derivation rules out, as an argument by contradiction."""
    case = display.case
    if proof["step"] == "derive" and proof["by"]["by"] == "proved":
        return _contradiction(display, proof["by"]["proof"], supposed)
    if proof["step"] == "empty" and proof["by"] is not None:
        # The hypotheses are left out of the working, as with them put in, it would be about the number 0.
        cited = _cited_bounds(display, proof["by"])
        return (
            *([phrase("proof.suppose", conditions=supposed)] if supposed else []),
            *cited,
            phrase("proof.contradiction"),
        )
    if proof["step"] in ("sign", "exists"):
        split = split_of(case, proof)
        for branch, answers, inner in zip(split.branches(case), split.answers(case), proof["branches"], strict=True):
            there = display.at(branch)
            wording = Display(display.problem, case.with_indices(len(branch.indices) - len(case.indices)), there.names)
            if found := _contradiction(there, inner, supposed + tuple(wording.relation(*answer) for answer in answers)):
                return found
    return ()


def _cited_bounds(display: Display, node: Evidence) -> Working:
    calculation = Calculation(display, node)
    if calculation.form:
        return worked(display, node, 1)
    lines = calculation.lines
    if lines and lines[0].relation == "=":
        return (*chain(lines[0].term, lines[1:]), *calculation.after)
    return (*(phrase("proof.strictly", why=line.reason) for line in lines), *calculation.after)


def _identity(problem: Problem, display: Display, ending: Ending) -> Working:
    left, right = problem.claim.sides
    if _calculus_heads(problem.claim):
        with suppress(Undecided):
            value = ending.context.at(display.case).child(unit=problem.claim_unit).value(left)
            shown = display.form(value) if isinstance(value, Form) else to_term(value)
            return chain(
                left, [Line("=", shown, _how_evaluated(problem.claim)), Line("=", right, phrase("proof.algebra"))]
            )
    lines = [
        Line("=", _unfolded(problem, left), phrase("proof.definition")),
        Line("=", _unfolded(problem, right), _how_rewritten(problem)),
        Line("=", right, phrase("proof.definition")),
    ]
    return chain(left, lines)


def _unfolded(problem: Problem, term: Term) -> Term:
    """The term with its measures written out. The names of lists stay, as their entries read better than formulas."""
    term = map_children(term, lambda child: _unfolded(problem, child))
    if isinstance(term, Call) and term.head in DEFINITIONS and term.head not in DISTRIBUTIONS:
        return _unfolded(problem, _entrywise(unfold(term)))
    return term


def _entrywise(term: Term) -> Term:
    """`(t*p + q)[i]` as `t*p[i] + q[i]`."""
    term = map_children(term, _entrywise)
    match term:
        case Call("index", (Call("+" | "neg" as head, args), index)):
            return call(head, *(_entrywise(call("index", arg, index)) for arg in args))
        case Call("index", (Call("/", (above, below)), index)):
            return call("/", _entrywise(call("index", above, index)), below)
        case Call("index", (Call("*", (*weights, values)), index)):
            return (
                call("*", *weights, _entrywise(call("index", values, index)))
                if isinstance(values, Name | Call)
                else term
            )
        case Call("index", (Call("uniform", (size,)), _)):
            return call("/", 1, size)
    return term


def _logarithms(term: Term) -> Counter[Term]:
    """The arguments of a term's logarithms, whatever its indices are called."""
    anonymous = (map_children(part, lambda child: _without_indices(child)) for part in walk(term))
    return Counter(part.args[0] for part in anonymous if isinstance(part, Call) and part.head in LOGARITHMS)


def _without_indices(term: Term) -> Term:
    return term.args[0] if isinstance(term, Call) and term.head == "index" else map_children(term, _without_indices)


def _calculus_heads(claim: Claim) -> set[str]:
    return {part.head for side in claim.sides for part in walk(side) if isinstance(part, Call)} & {"limit", "diff"}


def _how_evaluated(claim: Claim) -> Phrase:
    heads = _calculus_heads(claim)
    return phrase("proof.limit" if "limit" in heads else "proof.derivative" if heads else "proof.algebra")


def _how_rewritten(problem: Problem) -> Phrase:
    """Why two sides that have the same normal form are equal."""
    if _calculus_heads(problem.claim):
        return _how_evaluated(problem.claim)
    values = {given.name: given.value for given in problem.givens if isinstance(given, Binding)}
    sides = [substitute(side, values) for side in problem.claim.sides]
    if len({any(isinstance(part, Call) and part.head == "mean" for part in walk(side)) for side in sides}) > 1:
        return phrase("proof.sample")
    left, right = (_logarithms(_unfolded(problem, side)) for side in sides)
    return phrase("proof.algebra" if left.keys() == right.keys() else "proof.log_rules")


def reason(problem: Problem, evidence: Evidence) -> Phrase:
    """The one thing that a margin should say of a link."""
    if evidence["rule"] == "optimum":
        return phrase("proof.optimum")
    main, _ = _sorted_endings(problem, evidence["proof"])
    if not main:
        return phrase("proof.algebra")
    case = goals(main[0].context, problem.claim)[0][0]
    found = main_leaves(case, main[0].proofs[0])
    if not found:
        return phrase("proof.by_contradiction")
    display, node = main[0].display.at(found[0].case), found[0].node
    if derive(display.case, node)[0] or not _is_plain(display.case, node):
        lines = Calculation(display, node).lines
        return next(
            (line.reason for line in lines if line.relation != "=" and line.reason), phrase("proof.because_given")
        )
    how = _how_rewritten(problem)
    is_unfolding = any(_unfolded(problem, side) != side for side in problem.claim.sides)
    return (
        phrase("proof.definition")
        if is_unfolding and (how.key == "proof.algebra" or _has_written_lists(problem))
        else how
    )


def _has_written_lists(problem: Problem) -> bool:
    from infoproof.terms import Vector

    return any(isinstance(part, Vector) for side in problem.claim.sides for part in walk(side))
