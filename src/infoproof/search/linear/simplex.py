"""The simplex method in exact numbers, for small programs whose coefficients floats cannot tell apart."""

from collections.abc import Sequence
from typing import Any

from infoproof.kernel.forms import Form
from infoproof.kernel.shannon_linear import Exact, Key, Linear, add, sign
from infoproof.search.attempts import Deadline
from infoproof.search.linear.numbers import quotient, rational

MAX_COLUMNS = 1200
MAX_PIVOTS = 1500
_TARGET = -1


def exact_multipliers(columns: Sequence[Linear], target: Linear, deadline: Deadline) -> dict[int, Exact] | None:
    """Some `y >= 0` with `sum(y[j] * columns[j]) == target`: the first phase, with Bland's rule against cycles."""
    if len(columns) > MAX_COLUMNS:
        return None
    table: dict[Key, Any] = {}
    # Pivots on irrational numbers would swell without bound, so only the target may hold any.
    usable = [(j, column) for j, column in enumerate(columns) if not any(isinstance(x, Form) for x in column.values())]
    for j, column in [*usable, (_TARGET, target)]:
        for key, value in column.items():
            table.setdefault(key, {})[j] = -value if sign(target.get(key, 0)) < 0 else value
    rows = list(table.values())
    # Each row starts with an artificial variable, numbered below all columns. `unmet` is the sum of those that remain.
    basis = [-2 - k for k in range(len(rows))]
    unmet: Any = {}
    for row in rows:
        add(unmet, row)
    for _ in range(MAX_PIVOTS):
        deadline.check()
        if _TARGET not in unmet:
            return {j: row[_TARGET] for j, row in sorted(zip(basis, rows, strict=True)) if j >= 0 and _TARGET in row}
        entering = min((j for j, value in unmet.items() if j >= 0 and sign(value) > 0), default=None)
        if entering is None:
            return None
        *_, leaving = min(
            (rational(quotient(row.get(_TARGET, 0), row[entering])), basis[k], k)
            for k, row in enumerate(rows)
            if sign(row.get(entering, 0)) > 0
        )
        pivot = rows[leaving] = add({}, rows[leaving], quotient(1, rows[leaving][entering]))
        basis[leaving] = entering
        for row in (*rows, unmet):
            if row is not pivot and entering in row:
                add(row, pivot, -row[entering])
    return None
