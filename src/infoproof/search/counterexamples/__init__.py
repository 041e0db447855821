"""Finds points at which a claim about distributions, sequences, samples or real numbers fails."""

from infoproof.search.counterexamples.stages import find_example, quick, thorough

__all__ = ["find_example", "quick", "thorough"]
