"""Which slips reproduce a wrong answer, found by recomputing the claim with each slip made."""

from collections.abc import Callable, Iterator
from dataclasses import replace
from fractions import Fraction
from functools import cached_property, partial
from itertools import islice

from infoproof.explaining.brevity import is_short
from infoproof.explaining.decimals import fixed_point
from infoproof.explaining.worths import lone_number
from infoproof.judging import slips
from infoproof.judging.calculator import Calculator
from infoproof.judging.confusions import confusions, name_of
from infoproof.judging.judgements import Hint
from infoproof.judging.rounding import EQUALITIES, Rules, agreement, may_be_rounded, places_of
from infoproof.judging.slips import is_call
from infoproof.terms import (
    Call,
    Claim,
    Information,
    Name,
    Number,
    Phrase,
    Term,
    call,
    is_in_unit,
    map_children,
    phrase,
    substitute,
    walk,
)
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
    return search.hints()


class _Search:
    def __init__(self, question: Term, link: Claim, calculator: Calculator, rules: Rules) -> None:
        self.question, self.link, self.calculator = question, link, calculator
        self.rules = replace(rules, strict=False)
        self.answer = lone_number(link.sides[1])
        self.places = places_of(self.answer) if self.answer else 0
        self.is_rounded = self.answer is not None and may_be_rounded(self.answer, link.relations[0])

    def hints(self) -> tuple[Hint, ...]:
        if self._agrees(self.question):
            return ()  # Only strictness refuted it, and that is no slip.
        if self._agrees(call("neg", self.question)):
            return (Hint("wrong-sign", phrase("hint.sign")),)
        near = (*self._found("last-digit", self._last_digits()), *self._found("wrong-base", self._bases()))
        if hints := (*near, *self._in_the_formula()):
            return hints
        if self._has_figures(2) and self._is_near(Fraction(3, 2)):
            return (Hint("last-digit", phrase("hint.one_off")),)
        return self._with_a_wrong_base_too() if self._has_figures(3) else ()

    def _in_the_formula(self) -> Iterator[Hint]:
        # Among so many guesses, one would agree with a single rounded figure by chance.
        exactly = self.is_rounded and not self._has_figures(2)
        yield from self._found("swapped-arguments", self._swaps(), exactly)
        yield from self._found("unweighted-average", self._averages(), exactly)
        yield from self._found("wrong-measure", self._measures(), exactly)
        yield from self._found("wrong-sign", self._signs(), exactly)

    def _with_a_wrong_base_too(self) -> tuple[Hint, ...]:
        for unit in ("nats", "bits"):
            rebased = slips.everywhere(self.question, slips.in_base(slips.BASES[unit], self.calculator.unit))
            search = _Search(rebased, self.link, self.calculator, self.rules)
            if rebased != self.question and (other := next(search._in_the_formula(), None)):
                return other, Hint("wrong-base", phrase("hint.also", what=phrase(f"hint.base_{unit}")))
        return ()

    def _found(self, name: str, guesses: Guesses, exactly: bool = False) -> Iterator[Hint]:
        return islice((Hint(name, why) for guess, why in guesses if self._agrees(guess, exactly)), 1)

    def _agrees(self, guess: Term, exactly: bool = False) -> bool:
        if self.calculator.deadline.remaining <= 0:
            return False
        link = replace(self.link, sides=(guess, self.link.sides[1]))
        return self.calculator.accepts(link) or (not exactly and bool(agreement(link, self.calculator, self.rules)))

    @cached_property
    def _workings(self) -> list[Term]:
        """The question as it stands, then with its measures written out in numbers, level by level."""
        workings = {self.question: None}
        for start, zeros in (
            (self.question, False),
            (self.question, True),
            (slips.everywhere(self.question, slips.restated), False),
        ):
            working, last = start, None
            while working != last and is_short(working, _LARGEST_SIDE):
                workings[working] = None
                working, last = slips.plain_signs(self.calculator.written_out(working, zeros=zeros)), working
        return list(workings)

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
        if len(names := self.calculator.lists_in(self.question)) == 2:
            exchanged = dict(zip(names, map(Name, reversed(names)), strict=True))
            yield substitute(self.question, exchanged), phrase("hint.swapped")
        yield from self._made(slips.swapped_in_working, phrase("hint.swapped_working"))

    def _averages(self) -> Guesses:
        worth = self.calculator.worth(self.link.sides[0])
        lengths = isinstance(self.question, Call) and self.question.head in _LENGTHS
        for averaged, key in ((True, "lengths" if lengths else "terms"), (False, "sum")):
            for working in self._workings if worth else ():
                why = phrase(f"hint.plain_{key}", value=worth and worth.forms[-1][1])
                yield from ((guess, why) for guess in slips.made(working, slips.evenly_weighted(averaged)))

    def _signs(self) -> Guesses:
        yield from self._made(slips.negated_measure, phrase("hint.sign_inside"))
        for working in self._workings:
            for slip in (slips.added_for_subtracted, slips.negated_product):
                yield from ((guess, phrase("hint.sign_inside")) for guess in slips.made(working, slip))

    def _measures(self) -> Guesses:
        for measure in islice(filter(_is_measure, dict.fromkeys(walk(self.question))), 8):
            for other, name in confusions(measure):
                why = phrase("hint.measure", found=name, asked=name_of(measure))
                yield slips.replaced(self.question, measure, other), why
        yield from self._made(slips.other_measure_in_working, phrase("hint.measure_working"))
        if halves := slips.halves(self.question):
            yield from zip(halves, (phrase("hint.nothing_subtracted"), phrase("hint.only_subtracted")), strict=True)
        for working in self._workings:
            why = phrase("hint.measure", found=phrase("hint.name_gini"), asked=phrase("hint.name_entropy"))
            yield slips.everywhere(working, slips.gini_for_entropy), why

    def _last_digits(self) -> Guesses:
        if not self.is_rounded or not self._is_near(20):
            return
        rounded, cut = (self.calculator.rounded(self.question, self.places, cut=cut) for cut in (False, True))
        if rounded is None or cut is None:
            return
        right = fixed_point(rounded, self.places)
        yield Number(cut), phrase("hint.truncated", value=right)
        early = [places for places in (self.places, self.places + 1, self.places - 1, 2) if places > 0]
        for places in dict.fromkeys(early) if self._has_figures(2) else ():
            for working in self._workings:
                yield from (
                    (guess, phrase("hint.early", value=right)) for guess in self._rounded_early(working, places)
                )

    def _rounded_early(self, working: Term, places: int) -> Iterator[Term]:
        def rounded(node: Term, is_step: Callable[[Term], bool] = bool) -> Term | None:
            value = self.calculator.rounded(node, places) if is_step(node) else None
            return None if value is None else Number(value)

        def inside(node: Term) -> Term | None:
            return map_children(node, lambda part: rounded(part) or part) if is_call(node, "+") else None

        yield slips.everywhere(working, inside)
        for is_step in (is_in_unit, _is_logarithm, _is_fraction):
            yield slips.everywhere(working, partial(rounded, is_step=is_step))
        yield rounded(working) or working

    def _has_figures(self, count: int) -> bool:
        """Whether the answer is a rounded number with so many significant figures."""
        return (
            self.is_rounded
            and self.answer is not None
            and abs(self.answer.value) * Fraction(10) ** self.places >= 10 ** (count - 1)
        )

    def _is_near(self, units: int | Fraction) -> bool:
        rules = Rules(strict=True, tolerance=units * Fraction(10) ** -self.places)
        return agreement(self.link, self.calculator, rules) is not None


def _is_measure(node: Term) -> bool:
    return isinstance(node, Information) or is_call(node, *MEASURES)


def _is_logarithm(node: Term) -> bool:
    return is_call(node, *LOGARITHMS)


def _is_fraction(node: Term) -> bool:
    match node:
        case Number() | Call("/", (Number(), Number())):
            return True
    return False
