"""From a claim to its result, as plain data: the exact reading, then rounding, then slips."""

from infoproof.judging.judgements import Hint, Judgement, Verdict, Worth, exit_status, weakest

__all__ = ["Hint", "Judgement", "Verdict", "Worth", "exit_status", "weakest"]
