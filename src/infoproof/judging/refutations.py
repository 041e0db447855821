"""What a reader needs beside the word `refuted`: the right value, or the point and the values there."""

from collections.abc import Iterator
from dataclasses import replace

from infoproof.explaining.brevity import abridged
from infoproof.explaining.worths import Worth, lone_number
from infoproof.judging.calculator import NO_VALUE, Calculator
from infoproof.judging.judgements import Judgement, Verdict
from infoproof.kernel.failures import Undefined
from infoproof.kernel.forms import Form
from infoproof.kernel.points import at_point
from infoproof.kernel.reflection import to_term
from infoproof.kernel.theorems import Evidence, Theorem
from infoproof.terms import Binding, Claim, Given, Law, Name, Phrase, Problem, minus, phrase


def refutation(problem: Problem, theorem: Theorem, calculator: Calculator) -> Judgement:
    """The judgement of a problem, one link of which the theorem refutes."""
    link, point = theorem.certificate.problem.claim, _point_of(theorem.certificate.evidence)
    if all(map(calculator.is_closed, link.sides)):
        # The link is false at every point, so the one that shows the givens to be possible is of no interest.
        (reason, worths), point = _comparison(link, calculator), None
    elif point is None:
        reason, worths = phrase("verdict.false"), ()
    else:
        givens = at_point(problem, point).givens
        there = Calculator(givens, problem.unit, calculator.unit, calculator.deadline)
        what, worths = _comparison(link, there)
        reason = phrase("verdict.there", what=what)
        if any(isinstance(given, Law) for given in point):
            point = (*point, *_amounts(calculator, there))
    return Judgement(problem, Verdict.REFUTED, reason, (theorem,), link, worths, counterexample=point)


def _amounts(calculator: Calculator, there: Calculator) -> Iterator[Binding]:
    """The value at a point of each name such as `R = I(X;Y)`, which cannot be read off the law."""
    for name in calculator.dependence.bindings:
        is_open = name in there.point.bindings and not calculator.dependence.fixes(Name(name))
        if is_open and isinstance(value := there.point.lookup(name), Form):
            yield Binding(name, to_term(value))


def _point_of(evidence: Evidence) -> tuple[Given, ...] | None:
    """The counterexample that some evidence holds."""
    if evidence["rule"] == "links":
        points = (_point_of(link) for link in evidence["links"] if link is not None)
        return next(filter(None, points), None)
    if evidence["rule"] == "optimum":
        return _point_of(evidence["then"])
    return tuple(evidence.get("point") or ()) or None


def _comparison(link: Claim, calculator: Calculator) -> tuple[Phrase, tuple[Worth, ...]]:
    try:
        for side in link.sides:
            calculator.value(side)
    except Undefined as undefined:
        return phrase("verdict.undefined", term=abridged(undefined.term or side), why=undefined.why), ()
    except NO_VALUE:
        return phrase("verdict.false"), ()
    worths = calculator.worths(link)
    if len(worths) < 2:
        return phrase("verdict.false"), worths
    left, right = worths
    if _look_alike(left, right) and (gap := _gap(link, calculator)):
        return phrase("verdict.close", value=left.shown, gap=gap.shown), worths
    answers = [k for k, side in enumerate(link.sides) if lone_number(side)]
    if len(answers) != 1:
        return phrase("verdict.sides", left=left.shown, right=right.shown), worths
    answer, question = link.sides[answers[0]], worths[1 - answers[0]]
    if link.relations[0] in ("=", "~="):
        return phrase("verdict.right_value", value=question.shown, answer=answer), worths
    return phrase("verdict.value", value=question.equation), worths


def _look_alike(left: Worth, right: Worth) -> bool:
    return bool(left.decimal and right.decimal) and _significant(left) == _significant(right)


def _significant(worth: Worth) -> str:
    mantissa, _, exponent = (worth.decimal or "").partition("e")
    return f"{mantissa.rstrip('0').rstrip('.') if '.' in mantissa else mantissa}e{exponent}"


def _gap(link: Claim, calculator: Calculator) -> Worth | None:
    """The difference of two sides that look alike."""
    gap = calculator.worth(minus(*link.sides), digits=4)
    return None if gap is None or gap.decimal in (None, "0") else replace(gap, exact=None)
