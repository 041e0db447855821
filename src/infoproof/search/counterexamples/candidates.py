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
from infoproof.search.counterexamples.screens import BREAKDOWNS

MAX_NAMED_CELLS = 2000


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
        named = [math.floor(hint) + more for hint in hints for more in (-1, 0, 1)]
        named = [size for size in named if all(u.cells(size) <= MAX_NAMED_CELLS for u in self.question.unknowns)]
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
            written = [law for law in self.question.written_laws if len(law.entries) == unknown.cells(size)]
            coins = [Value((x, 1 - x)) for x in self.question.constants if 0 < x < 1 and unknown.cells(size) == 2]
            return [*written, *simple, *coins]
        numbers = pools.reals(self.question.constants)
        if unknown.kind == "real":
            return [Value((number,)) for number in numbers]
        allowed = [x for x in numbers if self.allows(unknown, size, Value((x,) * unknown.cells(size)))]
        return list(dict.fromkeys(pools.sequences(allowed or numbers, unknown.cells(size))))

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

    def at_random(self, size: int, rng: Random, anywhere: bool = False) -> Point:
        """A name may get a value that its givens do not allow, if they allow no simple one or if `anywhere` will do."""
        choices = ((not anywhere and self.pool(u, size)) or self.unfiltered(u, size) for u in self.question.unknowns)
        return Point(size, tuple(pool[int(len(pool) * rng.random() ** 2)] for pool in choices))

    def rotated(self, size: int) -> Iterator[Point]:
        """Each distribution is the one before it, turned by one place. That meets givens such as `H(p) = H(q)`."""
        lists = [place for place, u in enumerate(self.question.unknowns) if u.kind == "distribution" and not u.joint]
        if len(lists) > 1 and (point := next(self.in_order(size), None)):
            for law in pools.laws(size):
                for turn, place in enumerate(lists):
                    point = point.changed(place, Value(law.entries[turn % size :] + law.entries[: turn % size]))
                yield point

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
