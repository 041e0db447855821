"""The result of judging a claim, as plain data."""

from collections.abc import Iterable
from dataclasses import dataclass
from enum import StrEnum

from infoproof.explaining.worths import Worth
from infoproof.kernel.theorems import Theorem
from infoproof.terms import Claim, Given, Phrase, Problem


class Verdict(StrEnum):
    PROVED = "proved"
    ROUNDED = "rounded"
    REFUTED = "refuted"
    UNKNOWN = "unknown"

    def __repr__(self) -> str:
        return repr(self.value)

    @property
    def accepted(self) -> bool:
        return self in (Verdict.PROVED, Verdict.ROUNDED)


def verdict_of(theorem: Theorem) -> Verdict:
    return Verdict.PROVED if theorem.holds else Verdict.REFUTED


def weakest(verdicts: Iterable[Verdict]) -> Verdict:
    order = (Verdict.REFUTED, Verdict.UNKNOWN, Verdict.ROUNDED, Verdict.PROVED)
    return min(verdicts, key=order.index, default=Verdict.PROVED)


def exit_status(verdicts: Iterable[Verdict]) -> int:
    return {Verdict.REFUTED: 1, Verdict.UNKNOWN: 3}.get(weakest(verdicts), 0)


@dataclass(frozen=True, slots=True)
class Hint:
    """A slip that reproduces the user's number: its `name`, such as `wrong-base`, and a sentence."""

    name: str
    explanation: Phrase


@dataclass(frozen=True, slots=True)
class Judgement:
    """`reason` is one sentence and holds the right value of a wrong answer. `notes` say what else a reader needs.

    An exact verdict has one theorem. A rounded one has those of the inequalities that its rounding stands for.
    `link` is the link of a chain that decided the verdict, and `worths` are the values of its closed sides.
    """

    problem: Problem
    verdict: Verdict
    reason: Phrase
    theorems: tuple[Theorem, ...] = ()
    link: Claim | None = None
    worths: tuple[Worth, ...] = ()
    hints: tuple[Hint, ...] = ()
    counterexample: tuple[Given, ...] | None = None
    missing: tuple[Claim, ...] = ()
    read_as_rounded: tuple[str, ...] = ()
    tried: tuple[Phrase, ...] = ()
    notes: tuple[Phrase, ...] = ()
