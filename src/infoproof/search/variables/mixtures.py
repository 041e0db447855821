"""Laws that meet linear conditions, as independent parts whose entropies add, and the reals that go with them."""

from collections.abc import Hashable, Iterator, Mapping, Sequence
from fractions import Fraction
from math import inf, log2
from typing import NamedTuple

from infoproof.kernel.shannon_linear import ONE, Key, Linear
from infoproof.search.attempts import Deadline
from infoproof.search.linear.numbers import floats, largest
from infoproof.search.linear.programs import FREE, Bounds, Program
from infoproof.search.variables.models import MAX_OUTCOMES, Model, shared, together
from infoproof.search.variables.questions import sets_of

TOLERANCE, CLEAR = 1e-12, 1e-5
MAX_BITS = log2(MAX_OUTCOMES)
# What a bit costs, against a margin of 1 in the strict conditions.
PRICE = 1e-3
DENOMINATORS = (1, 2, 4, 12, 120, 10**4, 10**7, 10**15)


class Condition(NamedTuple):
    """`linear = 0`, `>= 0` or `> 0`, in floats. Entropies, reals and the constant are all in bits."""

    linear: Mapping[Key, float]
    relation: str

    @classmethod
    def of(cls, excess: Linear, relation: str, bits_per_unit: float) -> "Condition":
        scale = largest(value for key, value in excess.items() if key != ONE)
        # A constant beyond this is as good as infinite, and may be too large for a float.
        linear = floats(excess, max(scale, Fraction(largest([excess.get(ONE, 0)]), 10**100)))
        return cls(linear | {ONE: linear.get(ONE, 0) * bits_per_unit}, relation)

    @property
    def reals(self) -> list[str]:
        return [key for key in self.linear if isinstance(key, str) and key != ONE]

    def entropy_part(self, entropies: Mapping[int, float]) -> float:
        return sum(value * entropies[key] for key, value in self.linear.items() if isinstance(key, int))

    def bounds(self, margin: float) -> Bounds:
        """Those of the part without the constant, with a `margin` if the condition is strict."""
        least = margin * (self.relation == ">") - self.linear[ONE]
        return least, least if self.relation == "=" else inf

    def may_hold(self, value: float) -> bool:
        return value >= -TOLERANCE and (self.relation != "=" or value <= TOLERANCE)


def real_values(conditions: Sequence[Condition], model: Model, deadline: Deadline) -> Iterator[dict[str, Fraction]]:
    """Values of the reals with which the law seems to meet the conditions, the simplest first."""
    sets = {mask for condition in conditions for mask in sets_of(condition.linear)}
    entropies = {}
    for mask in sets:
        deadline.check()
        entropies[mask] = model.entropy(mask)
    fixed = [condition.entropy_part(entropies) + condition.linear[ONE] for condition in conditions]
    pairs = list(zip(conditions, fixed, strict=True))
    if not all(condition.reals or condition.may_hold(value) for condition, value in pairs):
        return
    if not (pairs := [(condition, value) for condition, value in pairs if condition.reals]):
        yield {}
        return
    conditions, fixed = [condition for condition, _ in pairs], [value for _, value in pairs]
    scale = min(1.0, max(map(abs, fixed)) or 1.0)
    tried = []
    for relations in ((">",), (">", ">=")):
        found = _solve(conditions, [value / scale for value in fixed], [], [], relations, deadline)
        if found is None:
            continue
        for denominator in DENOMINATORS:
            values = {name: Fraction(x * scale).limit_denominator(denominator) for name, x in found.reals.items()}
            if values not in tried and all(_seems_met(condition, value, values) for condition, value in pairs):
                tried.append(values)
                yield values


def _seems_met(condition: Condition, fixed: float, values: Mapping[str, Fraction]) -> bool:
    value = fixed + sum(condition.linear[name] * values[name] for name in condition.reals)
    return condition.may_hold(value) and (value > 0 or condition.relation != ">")


class Part(NamedTuple):
    """The entropies of a law in bits, by set, and the entropy of all its variables."""

    entropies: Mapping[int, float]
    size: float


def whole_mixture(conditions: Sequence[Condition], parts: Sequence[Part], deadline: Deadline) -> list[int] | None:
    """How many copies of each part to take."""
    constants = [condition.linear[ONE] for condition in conditions]
    found = _solve(conditions, constants, parts, range(len(parts)), (">",), deadline)
    return [round(amount) for amount in found.amounts] if found else None


def shared_sources(conditions: Sequence[Condition], supports: Sequence[int], deadline: Deadline) -> Iterator[Model]:
    """A source that is shared within each support may have any entropy, so amounts need not be whole."""
    parts, constants = _sources(conditions, supports), [condition.linear[ONE] for condition in conditions]
    scale = min([1.0, *(abs(constant) for constant in constants if constant)])
    for relations in ((">", ">="), (">",)):
        found = _solve(conditions, [constant / scale for constant in constants], parts, (), relations, deadline, scale)
        amounts = zip(supports, found.amounts if found else (), strict=False)
        used = [(support, amount * scale) for support, amount in amounts if amount > 1e-9]
        for accuracy in (0.2, 1e-2, 1e-5, 1e-10) if used else ():
            sources = [shared(support, _source(amount, accuracy)) for support, amount in used]
            if sum(log2(len(source.weights)) for source in sources) <= MAX_BITS:
                yield together(sources)


def has_shared_sources(conditions: Sequence[Condition], supports: Sequence[int], deadline: Deadline) -> bool:
    """Whether sources of any size meet the conditions, the strict ones by more than floats can err."""
    constants = [condition.linear[ONE] for condition in conditions]
    found = _solve(conditions, constants, _sources(conditions, supports), (), (">",), deadline, MAX_BITS / 1e9)
    return found is not None and found.margin > CLEAR


def _sources(conditions: Sequence[Condition], supports: Sequence[int]) -> list[Part]:
    sets = {mask for condition in conditions for mask in sets_of(condition.linear)}
    return [Part({mask: float(bool(mask & support)) for mask in sets}, 1.0) for support in supports]


def _source(entropy: float, accuracy: float) -> list[int]:
    """Weights of a law with about this entropy: equal ones, and one that is smaller."""
    count = round(2**entropy)
    if count > 1 and abs(log2(count) - entropy) < 1e-9:
        return [1] * count
    if entropy > 1 and abs(entropy % 1 - 0.5) < 1e-9:
        return [2, 1, 1] * 2 ** int(entropy - 1)
    count, low, high = int(2**entropy), 0.0, 1.0
    for _ in range(200):
        odd = (low + high) / 2
        below = log2(count + odd) - odd * log2(odd) / (count + odd) < entropy
        low, high = (odd, high) if below else (low, odd)
    close = (Fraction(high).limit_denominator(10**digits) for digits in range(1, 80))
    ratio = next((ratio for ratio in close if abs(ratio - high) <= accuracy * high), Fraction(high))
    return [ratio.denominator] * count + [ratio.numerator]


class _Solution(NamedTuple):
    amounts: list[float]
    reals: dict[str, float]
    margin: float


def _solve(
    conditions: Sequence[Condition],
    constants: Sequence[float],
    parts: Sequence[Part],
    whole: Sequence[int],
    with_margin: Sequence[str],
    deadline: Deadline,
    scale: float = 1.0,
) -> _Solution | None:
    """Meet the conditions with few bits, and with room to spare in those whose relation is `with_margin`."""
    reals = list(dict.fromkeys(name for condition in conditions for name in condition.reals))
    rows: dict[Hashable, Bounds] = {"bits": (0, MAX_BITS / scale)}
    margin: dict[Hashable, float] = {}
    for k, (condition, constant) in enumerate(zip(conditions, constants, strict=True)):
        rows[k] = (-constant, -constant if condition.relation == "=" else inf)
        # A term that is given to be at most 0 can have no margin.
        exact = condition.relation == ">=" and not constant and not condition.reals
        if condition.relation in with_margin and not exact:
            margin[k] = -1.0
    columns: list[dict[Hashable, float]] = [
        {"bits": part.size}
        | {k: value for k, row in enumerate(conditions) if (value := row.entropy_part(part.entropies))}
        for part in parts
    ]
    columns += [{k: row.linear[name] for k, row in enumerate(conditions) if name in row.linear} for name in reals]
    costs = [*(PRICE * part.size for part in parts), *[0.0] * len(reals), -1.0]
    bounds = [*[(0.0, inf)] * len(parts), *[FREE] * len(reals), (0.0, 0.25 if parts else 1.0)]
    solution = Program([*columns, margin], costs, rows, bounds, whole).solve(deadline)
    if solution is None:
        return None
    return _Solution(solution[: len(parts)], dict(zip(reals, solution[len(parts) :], strict=False)), solution[-1])
