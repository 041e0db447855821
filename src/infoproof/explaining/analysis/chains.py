"""A derivation as a chain from its form down to 0, followed by the working for the bounds that the chain cites."""

from collections import Counter

from infoproof.explaining.analysis.derivations import Leaf, is_plain, main_leaves, pieces, plain_factor, tangents_of
from infoproof.explaining.analysis.display import Display, Part, relation_for
from infoproof.kernel import functions, slopes
from infoproof.kernel.analysis import between, derive
from infoproof.kernel.cases import Case
from infoproof.kernel.factoring import cancel, is_zero
from infoproof.kernel.forms import ONE, ZERO, Form, total
from infoproof.kernel.limits import form_limit
from infoproof.kernel.reflection import signed_sum, to_term
from infoproof.kernel.signs import ANY, Signs, negated, of_product, of_sum
from infoproof.kernel.theorems import Evidence
from infoproof.kernel.values import Infinite, Scalar
from infoproof.search.proving.facts import intricate_facts
from infoproof.search.proving.floats import unknowns
from infoproof.search.proving.logarithms import Tangent
from infoproof.search.proving.openings import Bound, generic_case
from infoproof.terms import Chain, Claim, Line, Name, Phrase, Term, Working, call, minus, number, phrase, summands

# Working for a bound that a bound cites, and so on, stops at this depth.
MAX_DEPTH = 4
MAX_BRANCHES = 4

_U = Name("u")
TANGENT_LINE = Claim((call("ln", _U), minus(_U, 1)), ("<=",))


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
        found = [(factor, part, *derive(self.case, part)) for factor, part in pieces(self.case, node, Form.of(sign))]
        if scalar := [(factor, part, signs) for factor, part, _, signs in found if part["by"] == "tangent"]:
            tangents = [Tangent(factor, self.case.admitted(part["at"])) for factor, part, _ in scalar]
            together = of_sum(of_product([self.case.signs(factor), signs]) for factor, _, signs in scalar)
            self._by_tangents(ONE, display, (), tangents, together)
        for factor, part, form, signs in found:
            if part["by"] not in ("tangent", "known"):
                self._take(factor, part, form, signs)
        if not is_zero(self.rest):
            self._by_facts([fact for fact in found if fact[1]["by"] == "known"])

    def _take(self, factor: Form, node: Evidence, form: Form, signs: Signs) -> None:
        signs = of_product([self.case.signs(factor), signs])
        if found := tangents_of(self.display, node):
            self._by_tangents(factor, *found, signs)
        else:
            self.rest = _tidy(self.rest - factor * form)
            self.lines.append(Line(relation_for(signs), self.display.form(self.rest), self._reason(node)))

    def _by_tangents(
        self, factor: Form, inner: Display, indices: tuple[str, ...], tangents: list[Tangent], signs: Signs
    ) -> None:
        """`w ln(1/u) >= w - w u`, or in a falling chain, `w ln u <= w u - w`. Both hold at a weight of zero too."""
        logs = total(-weight * functions.ln(ratio) for weight, ratio in tangents)
        linear = cancel(total(weight * (1 - ratio) for weight, ratio in tangents))
        others = _tidy(self.rest - factor * self.case.admitted(Bound(logs, indices).written))
        self.rest = _tidy(others + factor * self.case.admitted(Bound(linear, indices).written))
        turn = -1 if -1 in signs else 1

        def shown(parts: list[Part]) -> Term:
            if indices and parts:
                parts = [self.display.scaled(factor * turn, [inner.summed(signed_sum(parts), indices)])]
            return signed_sum([*parts, *self.display.parts(others)])

        inside = turn if indices else 1
        before = [inner.scaled(w * turn * inside, [call("ln", inner.factored(u**-turn))]) for w, u in tangents]
        after = [part for w, u in tangents for part in [inner.parts(cancel(w * (1 - u) * inside))] if part]
        ratios = tuple(Claim((_U, inner.factored(ratio)), ("=",)) for _, ratio in tangents)
        self.lines += [
            Line("=", shown(before), phrase("proof.collect")),
            Line(
                relation_for(signs),
                shown(after[0] if len(after) == 1 else [(False, signed_sum(parts)) for parts in after]),
                phrase("proof.tangent", bound=TANGENT_LINE, ratios=ratios),
            ),
            Line("=", self.display.form(self.rest), phrase("proof.totals" if indices else "proof.algebra")),
        ]

    def _by_facts(self, found: list[tuple[Form, Evidence, Form, Signs]]) -> None:
        cited = (self.display.relation(form, signs) for _, _, form, signs in found if _is_fact(self.case, form, signs))
        if facts := tuple(dict.fromkeys(cited)):
            why = phrase("proof.because", facts=facts)
        elif self._rests_on_a_hypothesis():
            why = phrase("proof.because_given")
        else:
            why = phrase("proof.closed" if self.rest.closed else "proof.signs")
        signs = of_sum(of_product([self.case.signs(factor), signs]) for factor, _, _, signs in found)
        self.lines.append(Line(relation_for(signs), number(0), why))

    def _rests_on_a_hypothesis(self) -> bool:
        used = set(unknowns(self.rest))
        return any(used.issuperset(unknowns(fact)) for fact in intricate_facts(self.case) if len(fact.terms) > 1)

    def _reason(self, node: Evidence) -> Phrase:
        display, case, deeper = self.display, self.case, self.depth + 1
        match node["by"]:
            case "total":
                return self._termwise(node)
            case "logarithm" | "exponential":
                self.after += worked(display, node["of"], deeper)
                return phrase(f"proof.increasing_{node['by']}", fact=display.relation(*derive(case, node["of"])))
            case "box":
                return phrase("proof.box", count=len(node["cuts"]) + 1) if node["cuts"] else phrase("proof.interval")
            case "product" if plain_factor(case, node) is not None:
                self.after += worked(display, node["parts"][1], deeper)
                return phrase("proof.same_sign", term=display.form(derive(case, node["parts"][1])[0]))
            case "slope" | "proved":
                working = by_cases(display, main_leaves(case, {"step": "derive", "by": node}), deeper)
            case _:
                working = tuple(step for part in node["parts"] for step in worked(display, part, deeper))
        self.after += working
        is_calculus = any(isinstance(step, Phrase) and step.key.startswith("proof.slope") for step in working[:1])
        return phrase("proof.monotone" if is_calculus else "proof.below" if working else "proof.signs")

    def _termwise(self, node: Evidence) -> Phrase:
        inner = self.case.with_indices(1)
        found = main_leaves(inner, node["proof"])
        there = self.display.at(inner, inner.indices[-1:])
        index = there.names[inner.indices[-1]]
        if working := by_cases(there, found, self.depth + 1):
            self.after += [phrase("proof.each_term", index=index), *working]
        bound = there.at(generic_case(inner, node["form"])).relation(node["form"], frozenset(node["signs"]))
        return phrase("proof.termwise", bound=bound, index=index)


def _tidy(form: Form) -> Form:
    return ZERO if is_zero(form) else form


def _is_fact(case: Case, form: Form, signs: Signs) -> bool:
    """A hypothesis is worth citing, and the sign of a constant or of a plain product is not."""
    facts = (fact for fact, _ in case.facts_about(form))
    return len(form.terms) > 1 and signs != ANY and any(form in (fact, -fact) for fact in facts)


def worked(display: Display, node: Evidence, depth: int) -> Working:
    """The chain for a derivation, unless its sign is plain to see."""
    found = pieces(display.case, node)
    if depth > MAX_DEPTH or (len(found) == 1 and is_plain(display.case, node)):
        return ()
    if len(found) == 1 and found[0].node["by"] in ("slope", "proved"):
        return by_cases(display, main_leaves(display.case, {"step": "derive", "by": found[0].node}), depth)
    calculation = Calculation(display, node, depth)
    return (*chain(display.form(calculation.form), calculation.lines), *calculation.after)


def chain(start: Term, lines: list[Line]) -> Working:
    """A chain without the lines that repeat the term before, or on the way only reorder its summands."""
    kept: list[Line] = []
    for line in lines:
        before = kept[-1].term if kept else start
        reorders = line is not lines[-1] and Counter(summands(line.term)) == Counter(summands(before))
        if line.relation != "=" or not (reorders or line.term == before):
            kept.append(line)
    return (Chain(start, tuple(kept)),) if kept else ()


def by_cases(display: Display, found: list[Leaf], depth: int) -> Working:
    nodes = [leaf.node for leaf in found]
    if nodes and all(node["by"] == "slope" and _route(node) == _route(nodes[0]) for node in nodes) and len(nodes) <= 2:
        return _by_slopes(display, found, depth)
    if all(is_plain(leaf.case, leaf.node) for leaf in found):
        return ()
    working: list[Phrase | Chain] = []
    for leaf in found[:MAX_BRANCHES]:
        there = display.at(leaf.case)
        steps = _by_slopes(display, [leaf], depth) if leaf.node["by"] == "slope" else worked(there, leaf.node, depth)
        if len(found) > 1 and leaf.answers:
            conditions = tuple(display.relation(*answer) for answer in leaf.answers)
            working.append(phrase("proof.case" if steps else "proof.plain_case", conditions=conditions))
        working += steps
    return (*working, phrase("proof.more_cases")) if len(found) > MAX_BRANCHES else tuple(working)


def _route(node: Evidence) -> tuple[object, ...]:
    return node["form"], node["variable"], node["anchor"]


def _by_slopes(display: Display, sides: list[Leaf], depth: int) -> Working:
    """One function on one side of its anchor, or on both. The first is worked, and the other said to be alike."""
    case, node = sides[0].case, sides[0].node
    display, form, (atom,) = display.at(case), case.admitted(node["form"]), node["variable"].atoms()
    anchor = Infinite(node["anchor"]) if isinstance(node["anchor"], int) else case.admitted(node["anchor"])
    if isinstance(anchor, Form) and display.atom(atom) in map(display.atom, unknowns(anchor)):
        display = display.with_own_names()
    inner, middle, side = between(case, atom, anchor)
    function = slopes.moved(form, atom, middle)
    start = form_limit(case.sign, function, middle, anchor, side)
    there = display.at(inner)
    # The reader sees the derivative in the variable's own name.
    there.names[middle.name] = display.atom(atom)
    signs = frozenset(node["slope"]["signs"])
    facts = {
        "function": display.form(form),
        "variable": display.atom(atom),
        "anchor": _scalar(display, anchor),
        "start": _scalar(display, start),
        "slope": there.form(slopes.derivative(function, middle)),
        "range": Claim((display.atom(atom), _scalar(display, anchor)), (">" if side > 0 else "<",)),
    }
    rising = "rising" if 1 in signs else "falling"
    sentence = phrase(f"proof.slope_{rising}", **facts)
    steps = by_cases(there, main_leaves(inner, node["slope"]["proof"]), depth + 1)
    steps += (phrase("proof.other_side"),) if len(sides) > 1 else ()
    if isinstance(start, Form) and (level := by_cases(display, main_leaves(case, node["start"]["proof"]), depth + 1)):
        steps += (phrase("proof.starting_value"), *level)
    return (sentence, *steps)


def _scalar(display: Display, value: Scalar) -> Term:
    return display.form(value) if isinstance(value, Form) else to_term(value)
