"""Finds certificates and counterexamples. It may guess, for the kernel checks all that it finds."""
