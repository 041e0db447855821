"""Linear and integer programs in floats. This is the only module here that calls HiGHS."""

from collections.abc import Mapping, Sequence
from itertools import accumulate
from math import inf
from typing import Any

import highspy
import numpy as np

from infoproof.search.attempts import Deadline, OutOfTime

Bounds = tuple[float, float]
FREE, NON_NEGATIVE = (-inf, inf), (0.0, inf)

# Below this many columns, presolve and scaling cost more than they save.
SMALL = 1500
# Above this many, the simplex method stalls where the interior point method does not.
LARGE = 4000
MAX_NODES = 300
EQUILIBRATION = 2

# Making a solver takes as long as solving a small program, so each is used again.
_idle: list[Any] = []


def _solver() -> Any:
    try:
        return _idle.pop()
    except IndexError:
        highs: Any = highspy.Highs()  # type: ignore[no-untyped-call]
    for option, value in {"output_flag": False, "threads": 1, "parallel": "off", "mip_max_nodes": MAX_NODES}.items():
        highs.setOptionValue(option, value)
    return highs


class Program:
    """Minimise `costs · x`, with bounds on `x` and on the rows of `sum(x[j] * columns[j])`. Rows have any names."""

    def __init__(
        self,
        columns: Sequence[Mapping[Any, float]],
        costs: Sequence[float],
        rows: Mapping[Any, Bounds],
        bounds: Sequence[Bounds] | None = None,
        whole: Sequence[int] = (),
    ) -> None:
        """A row that `rows` does not list is 0, and `x >= 0` by default. The `whole` columns take integers."""
        self._highs = _solver()
        self._rows = index = {row: k for k, row in enumerate(rows)}
        places = [index.setdefault(row, len(index)) for column in columns for row in column]
        values = [value for column in columns for value in column.values()]
        count, starts = len(columns), list(accumulate(map(len, columns), initial=0))[:-1]
        lower, upper = np.array(bounds, float).T.copy() if bounds else (np.zeros(count), np.full(count, inf))
        row_lower, row_upper = self._row_bounds(rows)
        kinds = np.zeros(count, np.int32)
        if whole:
            kinds[list(whole)] = 1
        small, large = count < SMALL and not whole, count > LARGE and not whole
        self._highs.setOptionValue("presolve", "off" if small else "choose")
        self._highs.setOptionValue("simplex_scale_strategy", 0 if small else EQUILIBRATION)
        self._highs.setOptionValue("solver", "ipm" if large else "choose")
        self._highs.passModel(
            count, len(index), len(values),
            int(highspy.MatrixFormat.kColwise), int(highspy.ObjSense.kMinimize), 0.0,
            np.array(costs, float), lower, upper, row_lower, row_upper,
            np.array(starts, np.int32), np.array(places, np.int32), np.array(values, float), kinds,
        )  # fmt: skip

    def __del__(self) -> None:
        self._highs.clearModel()
        _idle.append(self._highs)

    def _row_bounds(self, rows: Mapping[Any, Bounds]) -> np.ndarray[Any, Any]:
        bounds = np.zeros((2, len(self._rows)))
        for row, (lower, upper) in rows.items():
            bounds[0, self._rows[row]], bounds[1, self._rows[row]] = lower, upper
        return bounds

    def move(self, rows: Mapping[Any, Bounds], lower: Sequence[float]) -> None:
        """Set other bounds. The next solve starts from the last basis."""
        self._highs.setOptionValue("solver", "simplex")
        count = len(self._rows)
        self._highs.changeRowsBounds(count, np.arange(count, dtype=np.int32), *self._row_bounds(rows))
        count = len(lower)
        self._highs.changeColsBounds(count, np.arange(count, dtype=np.int32), np.array(lower), np.full(count, inf))

    def solve(self, deadline: Deadline) -> list[float] | None:
        """The best `x` found, or None if there is none or no best one."""
        deadline.check()
        self._highs.setOptionValue("time_limit", self._highs.getRunTime() + max(deadline.remaining, 0.0))
        if self._highs.run() == highspy.HighsStatus.kError:
            # HiGHS has one thread pool in a process, and refuses any other size once someone has made it.
            self._highs.setOptionValue("threads", 0)
            self._highs.run()
        status, statuses = self._highs.getModelStatus(), highspy.HighsModelStatus
        if status == statuses.kTimeLimit:
            raise OutOfTime
        solution = self._highs.getSolution()
        usable = status in (statuses.kOptimal, statuses.kSolutionLimit) and solution.value_valid
        return list(solution.col_value) if usable else None
