"""What checking says about each formula, as plain data."""

from collections.abc import Callable
from dataclasses import dataclass
from fractions import Fraction
from typing import TypeAlias

from infoproof.judging import Judgement, judge
from infoproof.readers.blocks import Place
from infoproof.terms import InputError, Phrase, Problem


@dataclass(frozen=True, slots=True)
class Settings:
    """Without a `unit`, a sheet is in bits and an unmarked document in the unit that most of its claims hold in."""

    unit: str | None = None
    timeout: float | None = 10
    strict: bool = False
    tolerance: Fraction | None = None

    def judge(self, problem: Problem, *, early_rounding: bool = False, remarks: bool = True) -> Judgement:
        return judge(
            problem,
            timeout=self.timeout,
            strict=self.strict,
            tolerance=self.tolerance,
            early_rounding=early_rounding,
            remarks=remarks,
        )


@dataclass(frozen=True, slots=True)
class Judged:
    """`basis` says where the unit came from, if it matters and the claim does not state it."""

    place: Place
    judgement: Judgement
    basis: Phrase | None = None


@dataclass(frozen=True, slots=True)
class Skipped:
    place: Place
    formula: str
    reason: Phrase


@dataclass(frozen=True, slots=True)
class Unreadable:
    """A line of a sheet that is not valid or, without a place, a whole file."""

    place: Place | None
    error: InputError


Outcome: TypeAlias = Judged | Skipped | Unreadable

# Called once for each formula that is done.
Tick: TypeAlias = Callable[[], None]
