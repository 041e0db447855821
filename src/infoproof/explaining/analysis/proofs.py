"""The outline of a proof: the boundary, then the main case as one chain, then the case of equality."""

from contextlib import suppress

from infoproof.explaining.analysis.chains import Calculation, chain, worked
from infoproof.explaining.analysis.derivations import Leaf, is_plain, main_leaves, refutations
from infoproof.explaining.analysis.display import Display
from infoproof.explaining.analysis.endings import Ending, boundary, endings
from infoproof.explaining.analysis.equality import equality_condition
from infoproof.explaining.analysis.unfolding import heads_in, how_evaluated, how_rewritten, unfolded
from infoproof.kernel.analysis import derive
from infoproof.kernel.cases import Case
from infoproof.kernel.factoring import is_zero
from infoproof.kernel.failures import Undecided
from infoproof.kernel.forms import Form
from infoproof.kernel.premises import goals
from infoproof.kernel.reflection import to_term
from infoproof.kernel.theorems import Evidence
from infoproof.kernel.values import Infinite, Value, is_list
from infoproof.search.proving.evidence import proved
from infoproof.terms import Chain, Claim, Line, Number, Phrase, Problem, Term, Working, free_names, minus, phrase

MAX_MAIN_CASES = 3

# A margin has no working below it to point to.
_WITHOUT_WORKING = {"proof.monotone": phrase("proof.optimum"), "proof.below": phrase("proof.signs")}


def explain(problem: Problem, evidence: Evidence) -> Working:
    if evidence["rule"] == "optimum":
        from infoproof.explaining.analysis.optima import explain_optimum

        return explain_optimum(problem, evidence)
    return explain_proof(problem, evidence["proof"])


def explain_proof(problem: Problem, proof: Evidence, with_equality: bool = True) -> Working:
    main, edges = endings(problem, proof)
    if not main:
        return (phrase("proof.vacuous"),)
    working: list[Phrase | Chain] = [*boundary(problem, main[0], edges)]
    for ending in main[:MAX_MAIN_CASES]:
        working += [phrase("proof.case", conditions=ending.conditions)] if len(main) > 1 else []
        working += _comparison(problem, ending, with_equality and len(main) == 1)
    return (*working, phrase("proof.more_cases")) if len(main) > MAX_MAIN_CASES else tuple(working)


def _comparison(problem: Problem, ending: Ending, with_equality: bool) -> Working:
    (case, gap, wanted), *others = goals(ending.context, problem.claim)
    display = ending.display.at(case, case.indices[len(ending.context.case.indices) :])
    if others:
        return (phrase("proof.entrywise"),)
    (proof,) = ending.proofs
    sides = [ending.context.child(unit=problem.claim_unit).value(side) for side in problem.claim.sides]
    if any(isinstance(value, Infinite) for value in sides):
        return _beside_infinity(problem, sides)
    if problem.claim.relations == ("!=",) and all(map(is_list, sides)):
        supposed = phrase("proof.suppose", conditions=(Claim(problem.claim.sides, ("=",)),))
        contrary = next(refutations(case, proof), None)
        return (supposed, *(_by_contradiction(display, contrary) if contrary else [phrase("proof.contradiction")]))
    found = main_leaves(case, proof)
    if ruled_out := _ruled_out(case, proof):
        rest = (phrase("proof.other_side"),) if len(ruled_out) > 1 else ()
        return (*_by_contradiction(display, ruled_out[0]), *rest)
    if not found:
        return (phrase("proof.contradiction"),)
    if len(found) == 1 and _is_identity(found[0]):
        return _identity(problem, display.at(found[0].case), ending)
    if len(found) == 1:
        display, node = display.at(found[0].case), found[0].node
    else:
        node = proved(gap, wanted, proof)
    start, sign = _difference(problem.claim)
    calculation = Calculation(display, node, sign=sign)
    lines = [Line("=", unfolded(problem, start), phrase("proof.definition"))]
    if not calculation.lines or calculation.lines[0].relation != "=":
        lines.append(Line("=", display.form(calculation.form), how_evaluated(problem)))
    tight = equality_condition(display.at(found[0].case), found[0].node) if with_equality else None
    conclusion = (phrase("proof.equality", condition=tight),) if tight else ()
    return (*chain(start, lines + calculation.lines), *calculation.after, *conclusion)


def _beside_infinity(problem: Problem, values: list[Value]) -> Working:
    """Each side is either infinite, by a limit or by the conventions, or else it is finite."""
    working: list[Phrase | Chain] = []
    for side, value in zip(problem.claim.sides, values, strict=True):
        if isinstance(value, Infinite):
            working += chain(side, [Line("=", to_term(value), how_evaluated(problem))])
        elif free_names(side):
            working += [*chain(side, [Line("=", unfolded(problem, side), phrase("proof.definition"))])]
            working.append(phrase("proof.finite", term=side))
    return tuple(working)


def _ruled_out(case: Case, proof: Evidence) -> list[Leaf]:
    """The cases shown to be empty, if that is the whole argument: the others only conclude what is left."""
    is_indirect = all(is_plain(leaf.case, leaf.node) or leaf.node["by"] == "both" for leaf in main_leaves(case, proof))
    return list(refutations(case, proof)) if is_indirect else []


def _is_identity(leaf: Leaf) -> bool:
    return is_plain(leaf.case, leaf.node) and is_zero(derive(leaf.case, leaf.node)[0])


def _difference(claim: Claim) -> tuple[Term, int]:
    """The larger side less the smaller, or the side that is not 0, and its sign against left minus right."""
    left, right = claim.sides
    if any(isinstance(side, Number) and not side.value for side in claim.sides):
        return (left, 1) if isinstance(right, Number) and not right.value else (right, -1)
    return (minus(right, left), -1) if claim.relations[0] in ("<", "<=") else (minus(left, right), 1)


def _by_contradiction(display: Display, leaf: Leaf) -> Working:
    there = display.at(leaf.case)
    wording = there.at(display.case.with_indices(len(leaf.case.indices) - len(display.case.indices)))
    supposed = tuple(wording.relation(*answer) for answer in leaf.answers)
    opening = (phrase("proof.suppose", conditions=supposed),) if supposed else ()
    calculation = Calculation(there, leaf.node)
    lines = calculation.lines
    if not is_zero(calculation.form):
        steps = worked(there, leaf.node, 1)
    elif lines and lines[0].relation == "=":
        # With the hypothesis put in, the form is 0, so the chain starts from the bound's own left side.
        steps = (*chain(lines[0].term, lines[1:]), *calculation.after)
    else:
        steps = (*(phrase("proof.strictly", why=line.reason) for line in lines), *calculation.after)
    return (*opening, *steps, phrase("proof.contradiction"))


def _identity(problem: Problem, display: Display, ending: Ending) -> Working:
    left, right = problem.claim.sides
    if heads_in(left, right) & {"limit", "diff"}:
        with suppress(Undecided):
            value = ending.context.at(display.case).child(unit=problem.claim_unit).value(left)
            shown = display.form(value) if isinstance(value, Form) else to_term(value)
            return chain(left, [Line("=", shown, how_evaluated(problem)), Line("=", right, phrase("proof.algebra"))])
    lines = [
        Line("=", unfolded(problem, left), phrase("proof.definition")),
        Line("=", unfolded(problem, right), how_rewritten(problem)),
        Line("=", right, phrase("proof.definition")),
    ]
    return chain(left, lines)


def reason(problem: Problem, evidence: Evidence) -> Phrase:
    """The one thing that a margin should say of a link."""
    if evidence["rule"] == "optimum":
        return phrase("proof.optimum")
    if evidence["rule"] == "evaluation":
        return how_evaluated(problem) if heads_in(*problem.claim.sides) & {"limit", "diff"} else phrase("proof.closed")
    main, _ = endings(problem, evidence["proof"])
    goal = (goals(main[0].context, problem.claim)[0][0], main[0].proofs[0]) if main else None
    if goal is None or not (found := main_leaves(*goal)) or _ruled_out(*goal):
        return phrase("proof.by_contradiction")
    if heads_in(*problem.claim.sides) & {"limit"}:
        return how_evaluated(problem)
    if not _is_identity(found[0]):
        lines = Calculation(main[0].display.at(found[0].case), found[0].node).lines
        why = next(
            (line.reason for line in lines if line.relation != "=" and line.reason), phrase("proof.because_given")
        )
        return _WITHOUT_WORKING.get(why.key, why)
    how = how_rewritten(problem)
    is_unfolding = any(unfolded(problem, side) != side for side in problem.claim.sides)
    return phrase("proof.definition") if is_unfolding and how.key == "proof.algebra" else how
