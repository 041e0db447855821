"""Simple points, simplest first, from the values that each name's own givens allow."""

import math
from collections.abc import Iterator
from contextlib import suppress
from itertools import islice
from random import Random

from infoproof.search.counterexamples import pools
from infoproof.search.counterexamples.arithmetic import NoValue
from infoproof.search.counterexamples.compiling import Misfit
from infoproof.search.counterexamples.hunts import Hunt
from infoproof.search.counterexamples.points import FLOAT_BITS, Point, Unknown, Value
from infoproof.search.counterexamples.questions import rational
from infoproof.search.counterexamples.screens import BREAKDOWNS

MAX_NAMED_SIZE = 300


class Candidates:
    def __init__(self, hunt: Hunt) -> None:
        self.hunt, self.question = hunt, hunt.question
        self._pools: dict[tuple[Unknown, int], list[Value]] = {}
        conditions = hunt.rough.conditions
        self._own_givens = {u: [link for link in conditions if link.names == {u.name}] for u in self.question.unknowns}

    def sizes(self) -> list[int]:
        """Those that the problem writes out, the small ones, and those that its constants hint at."""
        if not self.question.has_alphabet:
            return [2]
        hints = (max(x, 1 / x) for x in self.question.constants if x > 0)
        named = [math.floor(hint) + more for hint in hints if hint < MAX_NAMED_SIZE for more in (-1, 0, 1)]
        sizes = dict.fromkeys((*self.question.written_sizes, *range(2, 9), *sorted(named)))
        return [size for size in sizes if size > 1 and size not in self.hunt.misfits]

    def possible_sizes(self) -> list[int]:
        """Those that the givens about the size alone allow."""
        screen = self.hunt.rough
        links = [link for link in screen.conditions if not link.varies]

        def is_possible(size: int) -> bool:
            with suppress(NoValue, Misfit, *BREAKDOWNS):
                flat = [[1 / size] * unknown.cells(size) for unknown in self.question.unknowns]
                return screen.meets(links, screen.names(size, flat))
            return True

        return list(filter(is_possible, self.sizes()) if links else self.sizes())

    def pool(self, unknown: Unknown, size: int) -> list[Value]:
        """The values that the givens about this name alone allow."""
        key = unknown, 2 if unknown.kind == "real" else size
        if key not in self._pools:
            values = self.unfiltered(unknown, size)
            self.hunt.meter.work += len(values) * unknown.cells(size) * (10 if unknown.kind == "sequence" else 1)
            self._pools[key] = [value for value in values if self.allows(unknown, size, value)]
        return self._pools[key]

    def unfiltered(self, unknown: Unknown, size: int) -> list[Value]:
        if unknown.kind == "sample":
            return list(pools.samples(size))
        if unknown.kind == "distribution":
            simple = pools.tables(size) if unknown.joint else pools.laws(size)
            coins = [Value((x, 1 - x)) for x in self.question.constants if 0 < x < 1 and unknown.cells(size) == 2]
            return [*simple[:3], *self._written_laws(unknown.cells(size)), *simple[3:], *coins]
        numbers = pools.reals(self.question.constants)
        if unknown.kind == "real":
            return [Value((number,)) for number in numbers]
        allowed = [x for x in numbers if self.allows(unknown, size, Value((x,) * unknown.cells(size)))]
        return list(dict.fromkeys(pools.sequences(allowed or numbers, unknown.cells(size))))

    def _written_laws(self, length: int) -> Iterator[Value]:
        for vector in self.question.vectors:
            if len(vector.entries) == length:
                shares = [share for entry in vector.entries if (share := rational(entry)) is not None and share >= 0]
                if len(shares) == length and sum(shares) == 1:
                    yield Value(tuple(shares))

    def allows(self, unknown: Unknown, size: int, value: Value) -> bool:
        """Whether the givens about this name alone seem to allow the value."""
        screen = self.hunt.rough
        if (links := self._own_givens[unknown]) and value.bits <= FLOAT_BITS:
            with suppress(Misfit, *BREAKDOWNS):
                return screen.meets(links, {unknown.name: unknown.shaped(value.floats, size)})
        return True

    def in_order(self, size: int) -> Iterator[Point]:
        choices = [self.pool(unknown, size) for unknown in self.question.unknowns]
        if all(choices):
            for places in pools.ranked(list(map(len, choices))):
                if size in self.hunt.misfits:
                    return
                yield Point(size, tuple(pool[place] for pool, place in zip(choices, places, strict=True)))

    def at_random(self, size: int, rng: Random) -> Point:
        """A name whose givens allow no simple value gets one that they do not allow."""
        choices = (self.pool(u, size) or self.unfiltered(u, size) for u in self.question.unknowns)
        return Point(size, tuple(pool[int(len(pool) * rng.random() ** 2)] for pool in choices))

    def simple(self, work: int) -> Iterator[Point]:
        """Each size in turn takes half of the work that is left, and a lone outcome comes last."""
        meter = self.hunt.meter
        limit = meter.work + work
        for size in self.possible_sizes():
            if limit - meter.work < work // 20:
                break
            share = (limit - meter.work) // (2 if self.question.has_alphabet else 1)
            yield from self.hunt.spending(share, self.in_order(size))
        if self.question.has_alphabet:
            yield from self.hunt.spending(work // 10, islice(self.in_order(1), 20))
