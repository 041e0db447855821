"""Huffman's construction, which defines `huffman_length`."""

from collections.abc import Sequence
from heapq import heapify, heappop, heappush
from typing import Any


def huffman_lengths(weights: Sequence[Any], arity: int = 2) -> list[int | None]:
    """The word lengths for exactly ordered weights. A weight of 0 gets no word, and a lone outcome the empty one.

    Among equal weights, outcomes merge before subtrees and later outcomes before earlier ones. So lengths vary as
    little as they can, and of two equally likely outcomes the earlier never has the longer word.
    """
    count = len(weights)
    heap = [(weight, -place, place) for place, weight in enumerate(weights) if weight]
    heapify(heap)
    parents: list[int | None] = [None] * count
    # Only the first merge may be short of the full arity.
    taken = 2 + (len(heap) - 2) % (arity - 1)
    while len(heap) > 1:
        merged = [heappop(heap) for _ in range(taken)]
        for _, _, child in merged:
            parents[child] = len(parents)
        heappush(heap, (sum((node[0] for node in merged[1:]), merged[0][0]), len(parents), len(parents)))
        parents.append(None)
        taken = arity
    depths = [0] * len(parents)
    for node in reversed(range(len(parents))):
        if (parent := parents[node]) is not None:
            depths[node] = depths[parent] + 1
    return [depth if weight else None for depth, weight in zip(depths[:count], weights, strict=True)]
