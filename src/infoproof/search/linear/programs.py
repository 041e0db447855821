"""Linear and integer programs in floats. This is the only module here that calls HiGHS."""

from collections.abc import Iterable, Mapping, Sequence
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


class Program:
    """Minimise `costs · x`, with bounds on `x` and on the rows of `sum(x[j] * columns[j])`. Rows have any names."""

    def __init__(
        self,
        columns: Sequence[Mapping[Any, float]],
        costs: Sequence[float],
        rows: Mapping[Any, Bounds],
        bounds: Sequence[Bounds] | None = None,
        whole: Iterable[int] = (),
    ) -> None:
        """A row that `rows` does not list is 0, and `x >= 0` by default. The `whole` columns take integers."""
        self._rows = index = {row: k for k, row in enumerate(rows)}
        places = [index.setdefault(row, len(index)) for column in columns for row in column]
        values = [value for column in columns for value in column.values()]
        starts = list(accumulate(map(len, columns), initial=0))[:-1]
        lower, upper = np.array(bounds or [NON_NEGATIVE] * len(columns), float).reshape(-1, 2).T.copy()
        row_lower, row_upper = self._row_bounds(rows)
        kinds = np.zeros(len(columns), np.int32)
        kinds[list(whole)] = 1
        self._highs: Any = highspy.Highs()  # type: ignore[no-untyped-call]
        options: dict[str, Any] = {"output_flag": False, "threads": 1, "parallel": "off", "mip_max_nodes": MAX_NODES}
        if len(columns) < SMALL and not kinds.any():
            options |= {"presolve": "off", "simplex_scale_strategy": 0}
        elif len(columns) > LARGE and not kinds.any():
            options |= {"solver": "ipm"}
        for option, value in options.items():
            self._highs.setOptionValue(option, value)
        self._highs.passModel(
            len(columns), len(index), len(values),
            int(highspy.MatrixFormat.kColwise), int(highspy.ObjSense.kMinimize), 0.0,
            np.array(costs, float), lower, upper, row_lower, row_upper,
            np.array(starts, np.int32), np.array(places, np.int32), np.array(values, float), kinds,
        )  # fmt: skip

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
