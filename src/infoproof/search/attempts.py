"""What every search takes and gives: a deadline, and a theorem or the list of what was tried."""

import math
from dataclasses import dataclass
from time import monotonic

from infoproof.kernel.theorems import Theorem
from infoproof.terms import Phrase


class OutOfTime(Exception):
    """The deadline has passed."""


class Deadline:
    """Searches run on counted budgets and only look at the clock to stop, so that their results repeat."""

    def __init__(self, seconds: float | None) -> None:
        self._end = math.inf if seconds is None else monotonic() + seconds

    @property
    def remaining(self) -> float:
        return self._end - monotonic()

    def check(self) -> None:
        if self.remaining <= 0:
            raise OutOfTime


@dataclass(frozen=True, slots=True)
class Finding:
    """A theorem, or without one, `why` in a sentence and the methods that were `tried`."""

    theorem: Theorem | None = None
    why: Phrase | None = None
    tried: tuple[Phrase, ...] = ()
