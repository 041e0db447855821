"""Reasons not to call a failing formula of an unmarked document a mistake. A false alarm is worse than a miss."""

import re

from infoproof.checking.candidates import Candidate
from infoproof.checking.context import is_list, read_side
from infoproof.explaining.worths import lone_number
from infoproof.judging import Judgement
from infoproof.readers.cues import Cue
from infoproof.terms import (
    Binding,
    Call,
    Claim,
    Number,
    Phrase,
    Quantity,
    Term,
    Vector,
    call,
    free_names,
    number,
    phrase,
    summands,
    walk,
)
from infoproof.terms.heads import LOGARITHMS, MEASURES, OPERATORS

_LOG = r"(?:log|ln)(?:_\{?\d++\}?|[₀-₉]++|2|10)?"
_TWO_READINGS = re.compile(
    rf"""{_LOG}\ (?!\d++/\d++(?!\.\d))[\d.]++\ ?(?:/\ ?[\d.(]|e\b|\\sqrt)   # log 1/0.25, log 2e
    | {_LOG}\ ?(?:\\left)?\([^()]*+\)\ ?[\^²³]                              # log(1/2)^3
    | log\ (?:2|10)\ ?\(|\)2(?![\d.])                                       # a subscript or a square, pasted flat
    | =\ \d\d-\d\d$|^[\d.]++\ ?[-+]\ ?\d++%                                # 50-50, and 50 + 10%
    | [=≈]\ \d++!$                                                          # an exclamation
    | ^[01]++(?:\ ?\+\ ?[01]++)++\ =\ [01]++$                               # a sum in binary, or modulo 2
    | \^\d/\d                                                               # 2^1/2
    | (?:^|=\ )\d++\ ?\\[dt]?frac\ ?(?:\{{\d++\}}\{{\d++\}}|\d\d)(?:$|\ =)  # two and a half
    """,
    re.VERBOSE,
)
_ZERO, _ONE, _E = number(0), number(1), call("e")


def doubt_about(candidate: Candidate, judgement: Judgement) -> Phrase | None:
    """Why a claim that does not hold is skipped, if it is."""
    formula, link = candidate.setting.formula, judgement.link or judgement.problem.claim
    if formula.doubtful or (formula.above and not isinstance(read_side(formula.above), Term)):
        return phrase("check.doubtful")
    if candidate.general and _is_particular(candidate, link):
        return phrase("check.not_general")
    if Cue.DISOWNED in formula.sentence.cues:
        return phrase("check.disowned")
    if _is_undefined(judgement.reason):
        return phrase("check.undefined")
    if candidate.general:
        return None
    if _has_other_meaning(candidate, link) or _TWO_READINGS.search(formula.text):
        return phrase("check.other_meaning")
    if link.relations == ("~=",) and not any(map(_shows_digits, link.sides)):
        return phrase("check.rough")
    return _doubt_values(candidate) if any(map(free_names, _as_written(candidate, judgement).sides)) else None


def _as_written(candidate: Candidate, judgement: Judgement) -> Claim:
    """The failing link before numbers were put in for its names."""
    links = judgement.problem.claim.links()
    return candidate.claim.links()[links.index(judgement.link)] if judgement.link in links else candidate.claim


def _is_undefined(reason: Phrase) -> bool:
    inner = (value for _, value in reason.values if isinstance(value, Phrase))
    return reason.key == "verdict.undefined" or any(map(_is_undefined, inner))


def _is_particular(candidate: Candidate, link: Claim) -> bool:
    """Whether a formula that is false in general may be meant for particular variables only."""
    setting, formula = candidate.setting, candidate.setting.formula
    cues = formula.sentence.cues | formula.sentence.heading_cues
    if link.relations[0] in ("!=", "~=") or cues & (Cue.CONDITION | Cue.DISOWNED):
        return True
    if Cue.EQUALITY in cues and link.relations[0] not in ("<=", ">="):
        return True
    if len(candidate.claim.sides) < len(formula.sides) and re.search(r"(?<![\w{])\d", formula.sides[-1]):
        return True
    if Cue.ALWAYS in formula.sentence.cues:
        return False
    left, right = (set(free_names(side)) for side in link.sides)
    unrelated = bool(left and right and not left & right)
    has_data = any(not free_names(part) and part != _ZERO for side in link.sides for part in summands(side))
    has_case = bool(cues & (Cue.SPECIAL | Cue.SOMETIMES | Cue.EQUALITY) or (left | right) & setting.measured)
    is_comparison = unrelated or (has_case and (has_data or link.relations[0] in ("<", ">")))
    is_special = Cue.SPECIAL in formula.sentence.cues or bool((left | right) & setting.derived)
    return is_special or (is_comparison and Cue.ALWAYS not in cues)


def _has_other_meaning(candidate: Candidate, link: Claim) -> bool:
    formula = candidate.setting.formula
    calls = [term for side in link.sides for term in walk(side) if isinstance(term, Call)]
    heads = {term.head for term in calls}
    converts = all(isinstance(side, Quantity) for side in link.sides)
    units = {side.unit for side in candidate.claim.sides if isinstance(side, Quantity)}
    return any(
        (
            # A key, such as "0 = no".
            all(map(_is_numeral, candidate.claim.sides)) and not converts,
            # A list against a number: a point, an interval or a citation.
            len(set(map(_has_list, link.sides))) > 1,
            # Arithmetic modulo 2, on words, or in floating point.
            "xor" in heads or (Cue.MACHINE in formula.sentence.cues and heads <= OPERATORS.keys()),
            # "9/14 * 100 = 64%"
            "%" in formula.text and re.search(r"\b100\b", formula.text),
            # The entropy of the branch labelled 0 or 1, and the habit of writing log 0 = 0.
            any(term.head == "Hb" and term.args[0] in (_ZERO, _ONE) for term in calls),
            any(term.head in LOGARITHMS and term.args[0] == _ZERO for term in calls) and _ZERO in link.sides,
            # An error rate e or a prior pi.
            "pi" in heads or _E in link.sides or any(term.head in ("neg", "Hb") and _E in term.args for term in calls),
            # Working between two units, which is in neither.
            len(units) > 1 and not converts and not heads & MEASURES.keys(),
        )
    )


def _has_list(side: Term) -> bool:
    return is_list(side) or (isinstance(side, Call) and side.head in OPERATORS and any(map(_has_list, side.args)))


def _is_numeral(side: Term) -> bool:
    written = lone_number(side)
    return written is not None and (written.written is not None or written.value.denominator == 1)


def _shows_digits(side: Term) -> bool:
    """`2^10 ≈ 1000` and `1/e ≈ 1/3` do not say how close they mean to be."""
    if written := lone_number(side):
        return written.written is not None or (written.value.denominator == 1 and written.value % 10 != 0)
    return all(isinstance(t, Number) or (isinstance(t, Call) and t.head in ("+", "neg")) for t in walk(side))


def _doubt_values(candidate: Candidate) -> Phrase | None:
    """The claim fails for the values that the document gave. Are they the ones that it is about?"""
    setting, sentence = candidate.setting, candidate.setting.formula.sentence
    values = {**setting.later, **setting.values}
    bound = {name: value.given.value for name, value in values.items() if isinstance(value.given, Binding)}
    numbers = {name for name, value in bound.items() if not is_list(value)}
    answers = {side for side in candidate.claim.sides if not free_names(side)}
    # Any formula may be said to be 0, 1 or infinite. Another answer belongs to the values at hand.
    has_answer = any(not _is_extreme(answer, 1) for answer in answers)
    if numbers and Cue.SOLVING in sentence.cues and not (setting.has_fresh_value and has_answer):
        return phrase("check.free_names")
    if numbers & setting.later.keys() and not setting.has_fresh_value:
        return phrase("check.free_names")
    if any(value.source.sentence is sentence for value in values.values()):
        return None
    changed = Cue.CHANGED in sentence.cues or (Cue.UNIFORM in sentence.cues and not any(map(_is_even, bound.values())))
    supposed = Cue.CONDITION in sentence.heading_cues or bool(
        sentence.cues & (Cue.CONDITION | Cue.EQUALITY | Cue.SPECIAL)
    )
    far = bool(numbers) or any(value.source.paragraph != setting.formula.paragraph for value in values.values())
    is_extreme = bool(answers) and all(_is_extreme(answer, 0) for answer in answers)
    if (changed and Cue.CONDITION in sentence.cues) or (supposed and not has_answer) or (far and is_extreme):
        return phrase("check.other_values")
    return None


def _is_extreme(answer: Term, most: int) -> bool:
    written = lone_number(answer)
    return answer == call("inf") or (written is not None and written.value in (0, most))


def _is_even(value: Term) -> bool:
    return len(set(value.entries)) == 1 if isinstance(value, Vector) else getattr(value, "head", "") == "uniform"
