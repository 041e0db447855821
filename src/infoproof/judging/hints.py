"""Which slips reproduce a wrong answer, found by recomputing the claim with each slip made."""

from collections.abc import Iterator
from dataclasses import replace
from fractions import Fraction
from functools import cached_property

from infoproof.explaining.brevity import is_short
from infoproof.explaining.decimals import fixed_point
from infoproof.explaining.worths import is_in_unit, lone_number
from infoproof.judging import slips
from infoproof.judging.calculator import Calculator
from infoproof.judging.confusions import confusions, name_of
from infoproof.judging.judgements import Hint
from infoproof.judging.rounding import EQUALITIES, Rules, agreement, is_decimal, places_of
from infoproof.terms import Call, Claim, Information, Number, Phrase, Term, call, map_children, phrase, walk
from infoproof.terms.heads import LOGARITHMS, MEASURES

Guesses = Iterator[tuple[Term, Phrase]]

_LENGTHS = ("cross_entropy", "huffman_length", "shannon_length")
_LARGEST_SIDE = 4000


def find_hints(link: Claim, calculator: Calculator, rules: Rules) -> tuple[Hint, ...]:
    if link.relations[0] not in EQUALITIES:
        return ()
    # The answer is the side that is a lone number, or else the later one.
    order = -1 if lone_number(link.sides[0]) and not lone_number(link.sides[1]) else 1
    question, answer = link.sides[::order]
    if not is_short(question := calculator.inlined(question), _LARGEST_SIDE):
        return ()
    search = _Search(slips.plain_signs(question), replace(link, sides=(question, answer)), calculator, rules)
    return tuple(search.hints())


class _Search:
    def __init__(self, question: Term, link: Claim, calculator: Calculator, rules: Rules) -> None:
        self.question, self.link, self.calculator = question, link, calculator
        self.rules = replace(rules, strict=False)
        self.answer = lone_number(link.sides[1])
        self.measures = [node for node in dict.fromkeys(walk(question)) if _is_measure(node)]

    def hints(self) -> Iterator[Hint]:
        if self._agrees(self.question):
            return  # Only --strict refuted it, and that is no slip.
        if self._agrees(call("neg", self.question)):
            yield Hint("wrong-sign", phrase("hint.sign"))
            return
        found = False
        for name, guesses in (
            ("last-digit", self._last_digits()),
            ("wrong-base", self._bases()),
            ("swapped-arguments", self._swaps()),
            ("unweighted-average", self._averages()),
            ("wrong-sign", self._signs()),
            ("wrong-measure", self._measures()),
        ):
            if explanation := next((why for guess, why in guesses if self._agrees(guess)), None):
                found = True
                yield Hint(name, explanation)
        if not found and self._is_one_off():
            yield Hint("last-digit", phrase("hint.one_off"))

    def _agrees(self, guess: Term) -> bool:
        if self.calculator.deadline.remaining <= 0:
            return False
        link = replace(self.link, sides=(guess, self.link.sides[1]))
        return self.calculator.accepts(link) or agreement(link, self.calculator, self.rules) is not None

    @cached_property
    def _workings(self) -> list[Term]:
        """The question as it stands, then with its measures written out in numbers, level by level."""
        workings = [self.question]
        while (deeper := slips.plain_signs(self.calculator.written_out(workings[-1]))) != workings[-1]:
            workings.append(deeper)
        return workings

    def _made(self, slip: slips.Slip, why: Phrase) -> Guesses:
        return ((guess, why) for guess in slips.made(self.question, slip))

    def _bases(self) -> Guesses:
        unit = self.calculator.unit
        for other, base in slips.BASES.items():
            yield from self._made(slips.in_base(base, unit), phrase(f"hint.base_{other}"))
            for power in (slips.mismatched_power(base, unit), slips.mismatched_power(slips.BASES[unit], other)):
                yield from self._made(power, phrase("hint.power"))

    def _swaps(self) -> Guesses:
        yield from self._made(slips.swapped, phrase("hint.swapped"))
        yield from self._made(slips.swapped_in_working, phrase("hint.swapped_working"))

    def _averages(self) -> Guesses:
        worth = self.calculator.worth(self.question)
        lengths = isinstance(self.question, Call) and self.question.head in _LENGTHS
        for averaged, key in ((True, "lengths" if lengths else "terms"), (False, "sum")):
            for working in self._workings if worth else ():
                why = phrase(f"hint.plain_{key}", value=worth and worth.shown)
                yield from ((guess, why) for guess in slips.made(working, slips.evenly_weighted(averaged)))

    def _signs(self) -> Guesses:
        yield from self._made(slips.negated_measure, phrase("hint.sign_inside"))
        for working in self._workings[:2]:
            for slip in (slips.added_for_subtracted, slips.negated_product):
                yield from ((guess, phrase("hint.sign_inside")) for guess in slips.made(working, slip))

    def _measures(self) -> Guesses:
        for measure in self.measures[:8]:
            for other, name in confusions(measure):
                why = phrase("hint.measure", found=name, asked=name_of(measure))
                yield slips.replaced(self.question, measure, other), why
        yield from self._made(slips.other_measure_in_working, phrase("hint.measure_working"))
        if remainder := slips.only_subtracted(self.question):
            yield remainder, phrase("hint.only_subtracted")

    def _last_digits(self) -> Guesses:
        if self.answer is None or not is_decimal(self.answer) or not self._is_near(20):
            return
        places = places_of(self.answer)
        rounded = self.calculator.rounded(self.question, places)
        if (cut := self.calculator.rounded(self.question, places, cut=True)) is not None and rounded is not None:
            yield fixed_point(cut, places), phrase("hint.truncated", value=fixed_point(rounded, places))
        for early in (places, places + 1, places - 1, 2) if rounded is not None else ():
            why = phrase("hint.early", value=fixed_point(rounded, places))
            for working in self._workings if early > 0 else ():
                yield from ((guess, why) for guess in self._rounded_early(working, early))

    def _rounded_early(self, working: Term, places: int) -> Iterator[Term]:
        def rounded(node: Term) -> Term | None:
            value = self.calculator.rounded(node, places)
            return None if value is None else Number(value)

        def inside(node: Term) -> Term | None:
            return map_children(node, lambda part: rounded(part) or part) if _has_head(node, "+") else None

        yield slips.everywhere(working, inside)
        for is_step in (is_in_unit, _is_logarithm, _is_fraction):
            yield slips.everywhere(working, lambda node, is_step=is_step: rounded(node) if is_step(node) else None)
        yield rounded(working) or working

    def _is_one_off(self) -> bool:
        """With fewer than two figures, being one unit off says nothing."""
        if self.answer is None or not is_decimal(self.answer):
            return False
        return self.answer.value * Fraction(10) ** places_of(self.answer) >= 10 and self._is_near(Fraction(3, 2))

    def _is_near(self, units: int | Fraction) -> bool:
        unit = Fraction(10) ** -places_of(self.answer) if self.answer else 0
        return agreement(self.link, self.calculator, Rules(strict=True, tolerance=units * Fraction(unit))) is not None


def _has_head(node: Term, *heads: str) -> bool:
    return isinstance(node, Call) and node.head in heads


def _is_measure(node: Term) -> bool:
    return isinstance(node, Information) or _has_head(node, *MEASURES)


def _is_logarithm(node: Term) -> bool:
    return _has_head(node, *LOGARITHMS)


def _is_fraction(node: Term) -> bool:
    match node:
        case Number() | Call("/", (Number(), Number())):
            return True
    return False
