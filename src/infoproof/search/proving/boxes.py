"""Signs on a range by interval arithmetic. Where that cannot reach a tight point, a cut isolates it for calculus."""

import math
from fractions import Fraction
from typing import TYPE_CHECKING

from infoproof.kernel import slopes
from infoproof.kernel.cases import Case
from infoproof.kernel.factoring import cancel
from infoproof.kernel.forms import Atom, Form
from infoproof.kernel.intervals import End, Interval, enclosure
from infoproof.kernel.signs import NONNEGATIVE, POSITIVE
from infoproof.kernel.splits import OpenSign
from infoproof.kernel.theorems import Evidence
from infoproof.search.proving.calculus import ends
from infoproof.search.proving.evidence import proved
from infoproof.search.proving.floats import estimate, unknowns

if TYPE_CHECKING:
    from infoproof.search.proving.prover import Prover

MAX_PIECES = 400
MAX_HALVINGS = 22


def range_of(case: Case, atom: Atom) -> Interval:
    """Rational bounds on a variable that the kernel sees at a glance."""
    low: End = -math.inf
    high: End = math.inf
    for end in (end for end in (*ends(case, atom), Form.of(0), Form.of(1)) if end.closed):
        below, above = (end.rational, end.rational) if end.rational is not None else enclosure(end, {})
        if isinstance(below, Fraction) and below > low and -1 not in case.signs(Form.of(atom) - below):
            low = below
        if isinstance(above, Fraction) and above < high and 1 not in case.signs(Form.of(atom) - above):
            high = above
    return low, high


def _middle(low: End, high: End) -> Fraction:
    if isinstance(low, Fraction) and isinstance(high, Fraction):
        return (low + high) / 2
    return (
        low + 1 + abs(low)
        if isinstance(low, Fraction)
        else high - 1 - abs(high)
        if isinstance(high, Fraction)
        else Fraction(0)
    )


def _cuts(prover: "Prover", form: Form, box: dict[Atom, Interval], strict: bool) -> list[Fraction] | Interval:
    """Cuts of the first range after which every piece is plainly fine, or else a small piece that is not."""
    first = next(iter(box))
    cuts: list[Fraction] = []
    pending = [(box[first], 0)]
    while pending:
        prover.deadline.check()
        piece, halvings = pending.pop()
        low = enclosure(form, {**box, first: piece})[0]
        if low > 0 or (low == 0 and not strict):
            continue
        if halvings == (MAX_HALVINGS if len(box) == 1 else 3) or len(cuts) == MAX_PIECES:
            return piece
        cuts.append(middle := _middle(*piece))
        halves = [(piece[0], middle), (middle, piece[1])]
        # The worse half goes first, so that a tight point is met before the pieces around it use up the count.
        halves.sort(key=lambda half: -estimate(form, {first: float(_middle(*half))}) if len(box) == 1 else 0)
        pending += [(half, halvings + 1) for half in halves]
    return sorted(cuts)


def by_boxes(prover: "Prover", case: Case, form: Form, strict: bool, depth: int) -> Evidence | None:
    box = {atom: range_of(case, atom) for atom in unknowns(form)}
    if not box:
        return None
    found = _cuts(prover, form, box, strict)
    if isinstance(found, list):
        bounds = [[Form.of(atom), *(end if isinstance(end, Fraction) else None for end in box[atom])] for atom in box]
        return {"by": "box", "form": form, "bounds": bounds, "cuts": found}
    if len(box) > 1 or (cut := _isolating_cut(form, *next(iter(box.items())), found)) is None:
        return None
    wanted = POSITIVE if strict else NONNEGATIVE
    split = OpenSign(Form.of(next(iter(box))) - cut)
    proof = prover.over(case, split, lambda branch: prover.show(branch, form, wanted, depth), depth)
    return proof and proved(form, wanted, proof)


def _isolating_cut(form: Form, atom: Atom, whole: Interval, trouble: Interval) -> Fraction | None:
    """A simple point between the trouble and the nearest turn of the form, so that it is monotone up to there."""
    slope = cancel(slopes.derivative(form, atom))
    centre = float(_middle(*trouble))
    for end in whole:
        if end in trouble:
            continue
        far = float(end) if isinstance(end, Fraction) else centre + math.copysign(1e4 * (1 + abs(centre)), end)
        shares = (
            [2.0**-k for k in range(12, 5, -1)] + [k / 32 for k in range(1, 32)] + [1 - 2.0**-k for k in range(6, 30)]
        )
        if abs(centre) > 1e4:
            shares = [1 - 2.0**-k for k in range(1, 40)]
        way = [centre + (far - centre) * share for share in shares]
        rises = [
            (place, rise > 0) for place in way if (rise := estimate(slope, {atom: place})) and not math.isnan(rise)
        ]
        turn = next((k for k, (_, rising) in enumerate(rises) if rising != rises[0][1]), None)
        if turn:
            return _simple_between(rises[(turn - 1) * 2 // 3][0], rises[turn - 1][0])
    return None


def _simple_between(one: float, other: float) -> Fraction:
    middle, reach = Fraction((one + other) / 2), max(abs(one - other) / 2, 1e-9)
    return next(near for bits in range(64) if abs((near := middle.limit_denominator(1 << bits)) - middle) <= reach)
