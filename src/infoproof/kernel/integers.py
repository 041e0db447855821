"""Integers as products of pairwise coprime ones. A large number is never factored."""

from collections.abc import Iterable
from functools import lru_cache
from math import gcd

from flint import fmpz

FACTORED_BITS = 32
_SMALL_PRIMES = fmpz.primorial_ui(fmpz(100))


@lru_cache(maxsize=1 << 16)
def split_integer(number: int) -> tuple[tuple[int, int], ...]:
    """A positive integer as powers of primes and at most one large cofactor."""
    if number.bit_length() <= FACTORED_BITS:
        return tuple((int(prime), power) for prime, power in fmpz(number).factor())
    factors = []
    for prime, _ in _SMALL_PRIMES.gcd(number).factor():
        power, number = _divide_out(number, int(prime))
        factors.append((int(prime), power))
    return (*factors, *(split_integer(number) if number.bit_length() <= FACTORED_BITS else [(number, 1)]))


def _divide_out(number: int, divisor: int) -> tuple[int, int]:
    """How often the divisor goes into the number, and what is left. Squaring keeps 2^1000000 quick."""
    if fmpz(number) % divisor:
        return 0, number
    pairs, rest = _divide_out(int(fmpz(number) // divisor), divisor * divisor)
    return (2 * pairs + 1, rest) if fmpz(rest) % divisor else (2 * pairs + 2, int(fmpz(rest) // divisor))


def over_coprime_basis(numbers: Iterable[int]) -> dict[int, list[tuple[int, int]]]:
    """Each number as powers of integers that are pairwise coprime."""
    numbers = sorted(set(numbers))
    basis: list[int] = []
    pending, together = list(numbers), fmpz(1)
    while pending:
        number = pending.pop()
        if number == 1:
            continue
        if together.gcd(number) == 1:
            basis.append(number)
            together *= number
            continue
        other = next(element for element in basis if gcd(element, number) > 1)
        basis.remove(other)
        together //= other
        common = gcd(other, number)
        pending += [common, _divide_out(other, common)[1], _divide_out(number, common)[1]]
    members = set(basis)
    return {
        number: [(number, 1)]
        if number in members
        else [(element, _divide_out(number, element)[0]) for element in basis if number % element == 0]
        for number in numbers
    }
