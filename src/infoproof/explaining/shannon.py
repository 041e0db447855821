"""A proof about random variables as a textbook chain, with its cases, its copy steps and the givens that it uses."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace
from typing import NamedTuple

from infoproof.explaining.brevity import abridged
from infoproof.explaining.shannon_terms import Writer, multiple, summed
from infoproof.kernel.shannon import cases, weight_of
from infoproof.kernel.shannon_facts import Fact, Source
from infoproof.kernel.shannon_laws import vanishes
from infoproof.kernel.shannon_linear import ONE, Exact, Linear, Reader, add
from infoproof.kernel.theorems import Evidence
from infoproof.terms import (
    Binding,
    Chain,
    Claim,
    Declaration,
    Given,
    Independence,
    Information,
    Law,
    Line,
    Markov,
    Name,
    Phrase,
    Problem,
    Term,
    Working,
    call,
    free_names,
    minus,
    number,
    phrase,
    terms_of,
    walk,
)  # fmt: skip

# Beyond so many steps, or terms on a line, a proof is shown as one identity.
LONGEST_CHAIN = 32
WIDEST_LINE = 7
# So it is if the lines would be, on average, this many terms more difficult than the claim's longer side.
MAX_DETOUR = 2.5
# The orders that are kept after each step, times the number of steps.
BEAM_WORK = 120


class Step(NamedTuple):
    """`weight * part` is what the step adds to the smaller side. `relation` is that of `part` to 0."""

    weight: Exact
    part: Linear
    relation: str
    term: Term
    reason: Phrase | None


def explain(problem: Problem, evidence: Evidence) -> Working:
    working: list[Phrase | Chain] = []
    used: set[int] = set()
    shown: set[tuple[Term, ...]] = set()
    for reader, facts, goal, case in cases(problem, evidence):
        used.update(k for source in _sources(case["steps"]) for k in _behind(problem, source, facts[source]))
        if goal is None or goal.link.sides not in shown:
            chain = _chain(reader, goal, [_step(reader, facts, step) for step in case["steps"]])
            conditions = tuple(fact.link for (kind, _, _), fact in facts.items() if kind == "case")
            if conditions:
                working.append(phrase("shannon.case" if goal else "shannon.impossible", conditions=conditions))
            elif goal and all(line.relation == "=" for line in chain.lines):
                # Equalities prove both halves of an equation at once.
                shown.add(goal.link.sides)
            working += [*map(_copy_in_words, case["copies"]), chain]
    return (*working, *_givens_in_words(problem, used))


def _sources(steps: Sequence[Evidence]) -> Iterator[Source]:
    for step in steps:
        yield from [tuple(step["fact"])] if "fact" in step else _sources(step.get("zero", ()))


def _behind(problem: Problem, source: Source, fact: Fact) -> list[int]:
    """The givens on which a fact rests. The entropy of more than one law's variables may rest on all the structure."""
    kind, place, _ = source
    if kind == "case":
        unequal = replace(fact.link, relations=("!=",))
        return [k for k, given in enumerate(problem.givens) if isinstance(given, Claim) and unequal in given.links()]
    if kind != "law":
        return [place] if kind == "given" else []
    law = problem.givens[place]
    if isinstance(law, Law) and not law.parents and {*free_names(fact.link.sides[0])} <= {*law.variables}:
        return [place]
    return [k for k, given in enumerate(problem.givens) if not isinstance(given, Claim)]


def _step(reader: Reader, facts: Mapping[Source, Fact], step: Evidence) -> Step:
    weight, sources = weight_of(reader, step), list(_sources([step]))
    if "fact" in step:
        link, excess, relation = facts[sources[0]]
        return Step(weight, excess, relation, _excess(link), _reason(reader.problem, sources, link))
    term = step["term"]
    if "zero" not in step:
        return Step(weight, reader.information(term), ">=", term, None)
    fact = facts[sources[0]].link if len(step["zero"]) == len(sources) == 1 else vanishes(term)
    return Step(weight, reader.information(term), "=", term, _reason(reader.problem, sources, fact))


def _reason(problem: Problem, sources: Sequence[Source], fact: Claim) -> Phrase:
    origins = [problem.givens[k] for kind, k, _ in sources if kind == "given"]
    if len(origins) < len(sources):
        kind, _, part = next(source for source in sources if source[0] != "given")
        return phrase(f"shannon.by_{'twin' if kind == 'copy' and part else kind}", fact=fact)
    for origin, name in ((Markov, "chain"), (Independence, "independence"), (Law, "law"), (Binding, "definition")):
        if origins and all(isinstance(given, origin) for given in origins):
            return phrase(f"shannon.by_{name}", fact=fact)
    if not origins or any(isinstance(given, Claim) and fact in given.links() for given in origins):
        return phrase("shannon.by_given", fact=fact)
    return phrase("shannon.by_givens", fact=fact, givens=tuple(dict.fromkeys(map(abridged, origins))))


def _chain(reader: Reader, goal: Fact | None, steps: list[Step]) -> Chain:
    if goal is None:
        return _identity(number(0), {}, steps)
    chain = _stepwise(Writer(reader, goal.link), goal.link, steps) if len(steps) <= LONGEST_CHAIN else None
    return chain or _identity(_excess(goal.link), goal.excess, steps)


def _excess(link: Claim) -> Term:
    larger, smaller = link.sides[::-1] if "<" in link.relations[0] else link.sides
    return larger if smaller == number(0) else call("neg", smaller) if larger == number(0) else minus(larger, smaller)


def _arranged(writer: Writer, start: Linear, moves: Sequence[Linear]) -> tuple[float, tuple[int, ...]] | None:
    """The least difficulty that a beam search finds for the sums on the way, and its order. None if all grow wide."""
    beam: list[tuple[float, tuple[int, ...], Linear]] = [(0, (), start)]
    for left in reversed(range(len(moves))):
        reached: dict[frozenset[int], tuple[float, tuple[int, ...], Linear]] = {}
        for cost, order, current in beam:
            for k, move in enumerate(moves):
                if k not in order and (done := frozenset((*order, k))) not in reached:
                    reached[done] = cost, (*order, k), add(dict(current), move)
        # Spelling a sum is dear, so only those with few joint entropies are spelt.
        width = max(1, BEAM_WORK // len(moves))
        short = sorted(reached.values(), key=lambda state: state[0] + len(state[2]))[: 3 * width]
        fitting = (state for state in short if not left or len(writer.parts(state[2])) <= WIDEST_LINE)
        beam = sorted((cost + writer.difficulty(total), order, total) for cost, order, total in fitting)[:width]
    return beam[0][:2] if beam else None


def _stepwise(writer: Writer, link: Claim, steps: list[Step]) -> Chain | None:
    """From the left side to the right, a step on each line."""
    (left, right), direction = link.sides, 1 if "<" in link.relations[0] else -1
    current, end = writer.read(left), writer.read(right)
    # Among equally simple orders, equalities come first.
    steps = sorted(steps, key=lambda step: step.relation != "=")
    moves = [add({}, step.part, direction * step.weight) for step in steps]
    found = _arranged(writer, current, moves)
    width = max(sum(isinstance(node, Information | Name) for node in walk(side)) for side in link.sides)
    if found is None or found[0] > len(moves) * (width + MAX_DETOUR):
        return None
    lines, before = [], left
    for k in found[1]:
        current, step = add(current, moves[k]), steps[k]
        after = right if current == end else writer.write(current)
        relation = step.relation.replace(">", "<") if direction > 0 else step.relation
        lines.append(Line(relation, after, step.reason or _basic_reason(step.term, before, after)))
        before = after
    if current != end:
        lines.append(Line("<" if direction > 0 else ">", right, phrase("shannon.by_constants")))
    if not lines:
        joint = writer.write_plainly(end)
        lines += [] if joint in link.sides else [Line("=", joint, phrase("shannon.by_joint_entropies"))]
        lines.append(Line("=", right, phrase("shannon.by_joint_entropies")))
    return Chain(left, tuple(lines))


def _basic_reason(term: Term, before: Term, after: Term) -> Phrase:
    fact = Claim((term, number(0)), (">=",))
    if not _holds_information(term):
        return phrase("shannon.by_entropy", fact=fact)
    if _holds_information(before) or _holds_information(after):
        return phrase("shannon.by_information", fact=fact)
    return phrase("shannon.by_conditioning", fact=fact)


def _holds_information(term: Term) -> bool:
    return any(isinstance(node, Information) and len(node.groups) > 1 for node in walk(term))


def _identity(difference: Term, excess: Linear, steps: list[Step]) -> Chain:
    """The difference of the sides is a sum of terms, of which some vanish and none is negative."""
    rest = dict(excess)
    for step in steps:
        add(rest, step.part, -step.weight)
    margin = [multiple(rest[ONE], number(1))] if rest else []

    def total(kept: list[Step]) -> Term:
        return summed([*(multiple(step.weight, step.term) for step in kept), *margin])

    lines = [Line("=", total(steps), phrase("shannon.by_joint_entropies"))]
    equal, unequal = ([step for step in steps if (step.relation == "=") == same] for same in (True, False))
    if equal:
        lines.append(Line("=", total(unequal), _jointly(equal)))
    if unequal:
        lines.append(Line(">" if any(step.relation == ">" for step in unequal) else ">=", total([]), _jointly(unequal)))
    if margin:
        lines.append(Line(">", number(0), phrase("shannon.by_constants")))
    return Chain(difference, tuple(lines))


def _jointly(steps: Sequence[Step]) -> Phrase:
    """One reason for several steps. The terms that go are plain from the line before."""
    if len(steps) == 1 and steps[0].reason:
        return steps[0].reason
    kinds = (step.reason.key.removeprefix("shannon.by_").removesuffix("s") if step.reason else "sign" for step in steps)
    return phrase("shannon.all", reasons=tuple(phrase(f"shannon.all_{kind}") for kind in dict.fromkeys(kinds)))


def _copy_in_words(step: Evidence) -> Phrase:
    copies, copied, over = (", ".join(step[key]) for key in ("copies", "copied", "over"))
    return phrase("shannon.copy", copies=copies, copied=copied, over=over)


def _givens_in_words(problem: Problem, used: set[int]) -> Iterator[Phrase]:
    givens = problem.givens
    names = {name for claim in (problem.claim, *(givens[k] for k in used)) for name in _values_in(claim)}
    for k, given in reversed(list(enumerate(givens))):
        if isinstance(given, Binding) and given.name in names:
            used.add(k)
            names.update(_values_in(given))
    written = [k for k, given in enumerate(givens) if not isinstance(given, Declaration)]
    for key, chosen in (("shannon.used", True), ("shannon.unused", False)):
        if listed := tuple(abridged(givens[k]) for k in written if (k in used) == chosen):
            yield phrase(key, givens=listed)


def _values_in(given: Given) -> set[str]:
    terms = terms_of(given)
    variables = {
        name for term in terms for node in walk(term) if isinstance(node, Information) for name in node.variables
    }
    return {name for term in terms for name in free_names(term)} - variables
