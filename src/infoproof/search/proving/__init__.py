"""Finds proofs about any distributions, sequences and real numbers, for `kernel.analysis` to check."""

from infoproof.search.proving.claims import contradiction, find_proof, prove

__all__ = ["contradiction", "find_proof", "prove"]
