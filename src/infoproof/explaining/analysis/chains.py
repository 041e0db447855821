"""A derivation as a chain from its form down to 0, followed by the working for the bounds that the chain cites."""

from collections.abc import Iterator
from typing import NamedTuple

from infoproof.explaining.analysis.display import Display, Part
from infoproof.kernel import functions, slopes
from infoproof.kernel.analysis import between, derive, split_of
from infoproof.kernel.cases import Case
from infoproof.kernel.factoring import cancel, is_zero
from infoproof.kernel.forms import ONE, ZERO, Form, total
from infoproof.kernel.limits import form_limit
from infoproof.kernel.reflection import signed_sum, to_term
from infoproof.kernel.signs import ANY, NULL, Signs, negated
from infoproof.kernel.theorems import Evidence
from infoproof.kernel.values import Infinite
from infoproof.search.proving.logarithms import Tangent
from infoproof.search.proving.openings import Bound
from infoproof.terms import RELATIONS, Chain, Claim, Line, Name, Phrase, Term, Working, call, minus, number, phrase

# Working for a bound that a bound cites, and so on, stops at this depth.
MAX_DEPTH = 4
MAX_BRANCHES = 4

_U = Name("u")
TANGENT_LINE = Claim((call("ln", _U), minus(_U, 1)), ("<=",))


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
    if node["by"] == "product" and len(node["parts"]) == 2 and node["parts"][0]["by"] == "known":
        return pieces(case, node["parts"][1], factor * derive(case, node["parts"][0])[0])
    return [Piece(factor, node)]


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
    found = list(leaves(case, proof))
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


class Calculation:
    """Lines that take the pieces of a derivation away one by one. `after` gathers the working for what they cite."""

    def __init__(self, display: Display, node: Evidence, depth: int = 0, sign: int = 1) -> None:
        """`sign` is -1 if the chain is about the derivation's form negated."""
        self.display, self.case, self.depth = display, display.case, depth
        form, signs = derive(self.case, node)
        self.form, self.signs = form * sign, signs if sign > 0 else negated(signs)
        self.lines: list[Line] = []
        self.after: list[Phrase | Chain] = []
        self.rest = self.form
        found = pieces(self.case, node, Form.of(sign))
        scalar = [Tangent(f, self.case.admitted(n["at"])) for f, n in found if n["by"] == "tangent"]
        if scalar:
            self._by_tangents(
                ONE, display, (), scalar, self._relation(self.signs if len(scalar) == len(found) else self.signs | NULL)
            )
        for factor, part in found:
            if part["by"] not in ("tangent", "known"):
                self._take(factor, part)
        if not is_zero(self.rest):
            cited = [derive(self.case, part) for _, part in found if part["by"] == "known"]
            self._by_facts([display.relation(*fact) for fact in cited if _is_worth_citing(self.case, *fact)])

    def _relation(self, signs: Signs) -> str:
        return next((relation for relation, allowed in RELATIONS.items() if allowed == signs), "=")

    def _take(self, factor: Form, node: Evidence) -> None:
        form, signs = derive(self.case, node)
        signs = frozenset(a * b for a in signs for b in self.case.signs(factor)) or signs
        if found := tangents_of(self.display, node):
            self._by_tangents(factor, *found, self._relation(signs))
            return
        self.rest = _tidy(self.rest - factor * form)
        self.lines.append(Line(self._relation(signs), self.display.form(self.rest), self._reason(node, form, signs)))

    def _by_tangents(
        self, factor: Form, inner: Display, indices: tuple[str, ...], tangents: list[Tangent], relation: str
    ) -> None:
        direction = 1 if ">" in relation else -1
        logs = total(-weight * functions.ln(ratio) for weight, ratio in tangents)
        whole = self.case.admitted(Bound(logs, indices).written)
        others = self.display.parts(_tidy(self.rest - factor * whole))
        linear = cancel(total(weight * (1 - ratio) for weight, ratio in tangents))
        self.rest = _tidy(self.rest - factor * (whole - self.case.admitted(Bound(linear, indices).written)))

        def shown(parts: list[Part]) -> Term:
            if not indices:
                return signed_sum([*parts, *others])
            return signed_sum([self.display.scaled(factor, [inner.summed(signed_sum(parts), indices)]), *others])

        before = [
            inner.scaled(w, [call("ln", inner.factored(ONE / u))])
            if direction * (inner.sign(w * factor) or 1) > 0 and direction > 0
            else inner.scaled(-w, [call("ln", inner.factored(u))])
            for w, u in tangents
        ]
        after = [inner.scaled(w, [minus(1, inner.factored(u))]) for w, u in tangents]
        ratios = tuple(Claim((_U, inner.factored(ratio)), ("=",)) for _, ratio in tangents)
        self.lines += [
            Line("=", shown(before), phrase("proof.collect")),
            Line(relation, shown(after), phrase("proof.tangent", bound=TANGENT_LINE, ratios=ratios)),
            Line("=", self.display.form(self.rest), phrase("proof.totals" if indices else "proof.algebra")),
        ]

    def _by_facts(self, facts: list[Claim]) -> None:
        signs = self.case.signs(self.rest) & (self.signs | NULL) if self.lines else self.signs
        why = (
            phrase("proof.because", facts=tuple(dict.fromkeys(facts)))
            if facts
            else phrase("proof.closed" if self.rest.closed else "proof.signs")
        )
        self.lines.append(Line(self._relation(signs or self.signs), number(0), why))

    def _reason(self, node: Evidence, form: Form, signs: Signs) -> Phrase:
        display, case, deeper = self.display, self.case, self.depth + 1
        match node["by"]:
            case "total":
                inner = case.with_indices(1)
                found = main_leaves(inner, node["proof"])
                there = display.at(found[0].case if len(found) == 1 else inner, inner.indices[-1:])
                bound = there.relation(node["form"], frozenset(node["signs"]))
                index = there.names[inner.indices[-1]]
                if working := by_cases(display.at(inner, inner.indices[-1:]), found, deeper):
                    self.after += [phrase("proof.each_term", index=index), *working]
                return phrase("proof.termwise", bound=bound, index=index)
            case "logarithm" | "exponential":
                self.after += worked(display, node["of"], deeper)
                return phrase(f"proof.increasing_{node['by']}", fact=display.relation(*derive(case, node["of"])))
            case "slope":
                self.after += _slope(display, node, deeper)
                return phrase("proof.monotone", variable=display.form(node["variable"]))
            case "box":
                return phrase("proof.box", count=len(node["cuts"]) + 1) if node["cuts"] else phrase("proof.interval")
            case "proved":
                self.after += by_cases(display, main_leaves(case, node["proof"]), deeper)
            case _:
                self.after += [step for part in node["parts"] for step in worked(display, part, deeper)]
        return phrase("proof.below") if self.after else phrase("proof.signs")


def _tidy(form: Form) -> Form:
    return ZERO if is_zero(form) else form


def _is_worth_citing(case: Case, form: Form, signs: Signs) -> bool:
    """A hypothesis is, and the sign of a constant or of a plain product is not."""
    return (
        len(form.terms) > 1
        and signs not in (ANY, frozenset())
        and any(is_zero(form - fact) or is_zero(form + fact) for fact, _ in case.facts_about(form))
    )


def worked(display: Display, node: Evidence, depth: int) -> Working:
    """The chain for a derivation, unless its sign is plain to see."""
    found = pieces(display.case, node)
    if depth > MAX_DEPTH or (len(found) == 1 and found[0].node["by"] == "known"):
        return ()
    if len(found) == 1 and found[0].node["by"] == "slope":
        return _slope(display, found[0].node, depth)
    calculation = Calculation(display, node, depth)
    return (*chain(display.form(calculation.form), calculation.lines), *calculation.after)


def chain(start: Term, lines: list[Line]) -> Working:
    """A chain without the lines that repeat the term before."""
    kept: list[Line] = []
    for line in lines:
        if line.relation != "=" or line.term != (kept[-1].term if kept else start):
            kept.append(line)
    return (Chain(start, tuple(kept)),) if kept else ()


def by_cases(display: Display, found: list[Leaf], depth: int) -> Working:
    working: list[Phrase | Chain] = []
    for leaf in found[:MAX_BRANCHES]:
        there = display.at(leaf.case)
        steps = worked(there, leaf.node, depth)
        if len(found) > 1:
            conditions = tuple(display.relation(*answer) for answer in leaf.answers)
            working.append(phrase("proof.case" if steps else "proof.plain_case", conditions=conditions))
        working += steps
    return (
        *working,
        *([phrase("proof.more_cases", count=len(found) - MAX_BRANCHES)] if len(found) > MAX_BRANCHES else []),
    )


def _slope(display: Display, node: Evidence, depth: int) -> Working:
    case, (atom,) = display.case, node["variable"].atoms()
    form = case.admitted(node["form"])
    anchor = Infinite(node["anchor"]) if isinstance(node["anchor"], int) else case.admitted(node["anchor"])
    inner, middle, side = between(case, atom, anchor)
    function = slopes.moved(form, atom, middle)
    start = form_limit(case, function, middle, anchor, side)
    there = display.at(inner)
    # The reader sees the derivative in the variable's own name.
    there.names[middle.name] = display.atom(atom)
    slope = there.form(
        cancel(slopes.derivative(function, middle))
        if not _has_logs(function, middle)
        else slopes.derivative(function, middle)
    )
    relation = next(name for name, allowed in RELATIONS.items() if allowed == frozenset(node["slope"]["signs"]))
    sentence = phrase(
        "proof.slope",
        function=display.form(form),
        variable=display.atom(atom),
        anchor=display.form(anchor) if isinstance(anchor, Form) else to_term(anchor),
        start=display.form(start) if isinstance(start, Form) else to_term(start),
        slope=Claim((slope, number(0)), (relation,)),
    )
    proofs = [(there, node["slope"]), *([(display, node["start"])] if isinstance(start, Form) else [])]
    return (
        sentence,
        *(step for at, lemma in proofs for step in by_cases(at, main_leaves(at.case, lemma["proof"]), depth + 1)),
    )


def _has_logs(function: Form, by: object) -> bool:
    return any(atom.kind == "ln" and not atom.closed for atom in slopes.derivative(function, by).atoms())  # type: ignore[arg-type]
