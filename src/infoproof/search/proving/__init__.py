"""Finds proofs about any distributions, sequences and real numbers, for `kernel.analysis` to check."""

from infoproof.search.proving.claims import LONG, SHORT, contradiction, find_proof, prove

__all__ = ["LONG", "SHORT", "contradiction", "find_proof", "prove"]
