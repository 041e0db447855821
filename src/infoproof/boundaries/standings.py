"""A claim at the edges: its verdict on each, the step of the interior proof that fails, and what it must assume."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace
from functools import cached_property

from infoproof.boundaries.exact import Point, Sampled, attempt, holds, read
from infoproof.boundaries.expansion import expand
from infoproof.boundaries.findings import Ruling, Standing
from infoproof.boundaries.locating import Locator, Site
from infoproof.boundaries.roots import is_logarithm
from infoproof.judging import Verdict, judge
from infoproof.kernel.forms import Form
from infoproof.notation import read_problem
from infoproof.search.attempts import Deadline
from infoproof.search.deciding import missing_hypothesis
from infoproof.terms import Call, Claim, Name, Phrase, Problem, Term, call, phrase, substitute, walk

_RELAXED = {"<": "<=", ">": ">="}


def rule_on(problem: Problem, deadline: Deadline) -> Ruling:
    judgement = judge(problem, timeout=deadline.remaining / 3)
    stated = [link for given in problem.givens if isinstance(given, Claim) for link in given.links()]
    if judgement.verdict is Verdict.PROVED:
        return Ruling(judgement, _weakened(problem, stated, deadline))
    if judgement.verdict is Verdict.REFUTED:
        missing = judgement.missing or missing_hypothesis(judgement.theorems[0], Deadline(deadline.remaining / 3))
        links = [link for claim in missing or () for link in claim.links()]
        return Ruling(judgement, _weakened(problem, [*stated, *links], deadline) if links else None)
    return Ruling(judgement, None)


def _weakened(problem: Problem, hypotheses: Sequence[Claim], deadline: Deadline) -> tuple[Claim, ...]:
    """Each hypothesis in turn is dropped, or else made non-strict, if the claim is still proved."""
    others = tuple(given for given in problem.givens if not isinstance(given, Claim))
    kept = list(hypotheses)
    for hypothesis in dict.fromkeys(hypotheses):
        relaxed = replace(hypothesis, relations=(_RELAXED.get(hypothesis.relations[0], hypothesis.relations[0]),))
        for trial in (
            [one for one in kept if one != hypothesis],
            [relaxed if one == hypothesis else one for one in kept],
        ):
            theorem = attempt(replace(problem, givens=(*others, *trial)), deadline) if trial != kept else None
            if theorem is not None and theorem.holds:
                kept = trial
                break
    return _chained(kept)


def _chained(links: Sequence[Claim]) -> tuple[Claim, ...]:
    """`0 < x` and `x < 1` are put together again."""
    chains: list[Claim] = []
    for link in links:
        if chains and chains[-1].sides[-1] == link.sides[0] and isinstance(link.sides[0], Name):
            first = chains.pop()
            link = replace(first, sides=(*first.sides, link.sides[1]), relations=first.relations + link.relations)
        chains.append(link)
    return tuple(chains)


class Court:
    def __init__(self, locator: Locator, deadline: Deadline) -> None:
        self._locator, self._chart, self._deadline = locator, locator.chart, deadline

    def _claim(self, point: Point) -> Claim:
        return Claim(tuple(self._chart.instance(side, point) for side in self._chart.sides), self._chart.relations)

    def standing(self, site: Site, ranges: Sequence[Claim] | None) -> Standing:
        """For the other variables anywhere in their ranges or, without ranges, where they rest."""
        unit, point = self._chart.unit, site.point
        asked = self._claim(point if ranges is None else site.targets)
        theorem = attempt(read_problem(asked, ranges or (), unit), self._deadline)
        verdict = Verdict.UNKNOWN if theorem is None else Verdict.PROVED if theorem.holds else Verdict.REFUTED
        sides = [read(side, unit) for side in self._claim(point).sides]
        infinite = all(side.status == "infinite" for side in sides)
        step = next(self._invalid_steps(site), None) if holds(self._claim(self._locator.rest), unit) else None
        return Standing(verdict, infinite and verdict is Verdict.PROVED, step)

    @cached_property
    def _tangents(self) -> list[Term]:
        """Where the kernel's proof for the interior applies ln u <= u - 1."""
        chart = self._chart
        if chart.concrete or set(chart.relations) == {"="}:
            return []
        ranges = [claim for name in chart.variables for claim in self._locator.range_of(name)]
        theorem = attempt(read_problem(self._claim({}), ranges, chart.unit), self._deadline)
        forms = _tangent_points(theorem.certificate.evidence) if theorem is not None and theorem.holds else ()
        scope = Sampled(self._locator.rest, chart.unit)
        known = (form for form in forms if {atom.name for atom in form.deep_atoms()} <= {"", *chart.variables})
        return [scope.reflect(form) for form in known]

    def _invalid_steps(self, site: Site) -> Iterator[Phrase]:
        """A proof takes logarithms apart, treats them as finite numbers, and cancels factors."""
        unit, point = self._chart.unit, site.point
        interior = self._claim(site.held if self._chart.concrete else {})

        def vanishes(term: Term) -> bool:
            return read(substitute(term, point), unit).decimal == "0"

        for ratio in self._tangents:
            if vanishes(ratio) or read(substitute(ratio, point), unit).status != "finite":
                yield phrase("edges.step_tangent", ratio=ratio)
        calls = [node for side in interior.sides for node in walk(expand(side)) if isinstance(node, Call)]
        logarithms = sorted(filter(is_logarithm, calls), key=lambda node: not _parts(node.args[0])[1:])
        dropped = []
        for logarithm in logarithms:
            parts = _parts(logarithm.args[0])
            if zeros := list(filter(vanishes, parts)):
                key = "edges.step_split" if parts[1:] else "edges.step_finite"
                step = phrase(key, logarithm=logarithm, part=call(logarithm.head, zeros[-1], *logarithm.args[1:]))
                products = (node for node in calls if node.head == "*" and logarithm in node.args)
                if any(vanishes(factor) for node in products for factor in node.args if factor != logarithm):
                    dropped.append(phrase("edges.step_dropped", step=step))
                else:
                    yield step
        for node in calls:
            if node.head == "/" and vanishes(node.args[1]) and all(node != log.args[0] for log in logarithms):
                yield phrase("edges.step_divide", divisor=node.args[1])
        yield from dropped


def _parts(argument: Term) -> tuple[Term, ...]:
    return argument.args if isinstance(argument, Call) and argument.head in ("*", "/") else (argument,)


def _tangent_points(evidence: object) -> Iterator[Form]:
    if isinstance(evidence, Mapping):
        if evidence.get("by") == "tangent":
            yield evidence["at"]
        evidence = list(evidence.values())
    for part in evidence if isinstance(evidence, list | tuple) else ():
        yield from _tangent_points(part)
