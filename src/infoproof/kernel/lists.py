"""Lists with known entries: what makes one a distribution, and the constructions that are not formulas."""

from collections import Counter
from collections.abc import Sequence
from typing import Any

from flint import arb, fmpq, fmpz

from infoproof.kernel import numeric
from infoproof.kernel.arithmetic import Arithmetic
from infoproof.kernel.failures import Undecided
from infoproof.kernel.forms import ONE, Form, check_size, total
from infoproof.kernel.huffman import huffman_lengths
from infoproof.kernel.values import Infinite, Label, Scalar, Table, Value, leaves, scalar
from infoproof.terms import InputError
from infoproof.terms.limits import MAX_OUTCOMES

MAX_BINOMIAL_TRIALS = 10_000


class OutOfDomain(InputError):
    """An argument outside its measure's domain. In a value that was typed in, that is an input error."""


def _shown(value: Scalar) -> str:
    if isinstance(value, Infinite):
        return "inf" if value.sign > 0 else "-inf"
    if (constant := value.constant) is not None and constant.height_bits() < 12 and 1000 % constant.q:
        return str(constant)
    return _digits(numeric.ball(value, 256)) if value.closed else "something else"


def _digits(value: arb) -> str:
    text = value.str(15, radius=False)
    return text.rstrip("0").rstrip(".") if "." in text and "e" not in text else text


def check_weights(arithmetic: Arithmetic, values: Sequence[Scalar], noun: str) -> list[Form]:
    for value in values:
        if isinstance(value, Infinite) or arithmetic.sign(value) < 0:
            raise OutOfDomain(f"{noun} must be finite and not negative, but one is {_shown(value)}")
    return [value for value in values if isinstance(value, Form)]


def as_distribution(arithmetic: Arithmetic, value: Value) -> Table:
    """The table, checked to be a distribution. A joint table becomes a list with pairs for labels."""
    if not isinstance(value, Table):
        raise InputError("a number stands where a distribution belongs")
    if not value.known_distribution:
        excess = total(check_weights(arithmetic, leaves(value), "probabilities")) - ONE
        if sign := arithmetic.sign(excess):
            mass = _shown(excess + ONE)
            mass = f"1 {'+' if sign > 0 else '-'} {_shown(arithmetic.absolute(excess))}" if mass == "1" else mass
            raise OutOfDomain(
                f"probabilities must sum to 1, but these sum to {mass}. "
                "To rescale them, write normalize(...) around them; for counts, write counts(...)"
            )
        value.known_distribution = True
    return flattened(value)


def flattened(table: Table) -> Table:
    if not isinstance(table.entries[0], Table):
        return table
    rows = [(label, flattened(row)) for label, row in table.by_label.items() if isinstance(row, Table)]
    labels: list[Label] = [(label, outcome) for label, row in rows for outcome in row.outcomes]
    return Table(leaves(table), labels)


def whole_number(value: Value, noun: str, least: int, most: int) -> int:
    number = scalar(value)
    if isinstance(number, Form) and not number.closed:
        raise Undecided(f"{noun} has no fixed value")
    whole = numeric.floor(number) if isinstance(number, Form) else None
    if isinstance(number, Infinite) or whole is None or whole < least or numeric.sign(number - Form.of(whole)):
        raise OutOfDomain(f"{noun} must be a whole number from {least} on, not {_shown(number)}")
    if whole > most:
        raise InputError(f"{noun} may be at most {most:,}")
    return whole


def uniform(size: Value) -> Table:
    outcomes = whole_number(size, "the number of outcomes", 1, MAX_OUTCOMES)
    return Table([ONE / Form.of(outcomes)] * outcomes)


def binomial(arithmetic: Arithmetic, trials: Value, chance: Value) -> Table:
    count = whole_number(trials, "the number of trials", 0, MAX_BINOMIAL_TRIALS)
    chances = [scalar(chance), arithmetic.add([ONE, arithmetic.negate(scalar(chance))])]
    hit, miss = check_weights(arithmetic, chances, "probabilities")
    check_size(count * len(hit.key))
    return Table([Form.of(fmpq(fmpz.bin_uiui(count, k))) * hit**k * miss ** (count - k) for k in range(count + 1)])


def tally(sample: Value) -> Table:
    """How often each outcome occurs in a sample. A labelled list holds those counts already."""
    if not isinstance(sample, Table):
        raise InputError("empirical(...) takes a list of outcomes")
    if sample.labels is not None:
        return sample
    counts = Counter(map(outcome_of, sample.entries))
    return Table([Form.of(count) for count in counts.values()], list(counts))


def outcome_of(value: Value) -> Label:
    number = value.rational if isinstance(value, Form) else None
    if number is None:
        raise Undecided("an outcome must be a label or a rational number")
    return number.numerator if number.denominator == 1 else number


class _Ordered:
    """A form that compares exactly."""

    def __init__(self, arithmetic: Arithmetic, form: Form) -> None:
        self.arithmetic, self.form = arithmetic, form

    def __add__(self, other: "_Ordered") -> "_Ordered":
        return _Ordered(self.arithmetic, self.form + other.form)

    def __bool__(self) -> bool:
        return self.arithmetic.sign(self.form) != 0

    def __eq__(self, other: object) -> bool:
        return isinstance(other, _Ordered) and self.arithmetic.sign(self.form - other.form) == 0

    def __lt__(self, other: "_Ordered") -> bool:
        return self.arithmetic.sign(self.form - other.form) < 0


def ordered_weights(arithmetic: Arithmetic, forms: Sequence[Form]) -> list[Any]:
    """The forms as numbers that add and compare exactly."""
    constants = [form.constant for form in forms]
    return [_Ordered(arithmetic, form) for form in forms] if any(value is None for value in constants) else constants


def huffman_length(arithmetic: Arithmetic, distribution: Value, arity: Value = ONE + ONE) -> Form:
    if not isinstance(distribution, Table):
        raise Undecided("a Huffman code needs the probabilities themselves")
    forms = [entry for entry in distribution.entries if isinstance(entry, Form)]
    weights = ordered_weights(arithmetic, forms)
    lengths = huffman_lengths(weights, whole_number(arity, "the number of digits", 2, MAX_OUTCOMES))
    return total(form * Form.of(length or 0) for form, length in zip(forms, lengths, strict=True))
