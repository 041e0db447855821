"""A proof about any distributions or reals as a textbook gives it: the edge cases once, one chain, and equality."""

from infoproof.explaining.analysis.proofs import explain, reason

__all__ = ["explain", "reason"]
