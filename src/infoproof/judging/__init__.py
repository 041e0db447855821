"""From a claim to its result, as plain data: the exact reading, then rounding, then slips."""

from infoproof.explaining.worths import Worth
from infoproof.judging.computing import Computation, compute
from infoproof.judging.judgements import Hint, Judgement, Verdict, exit_status, verdict_of, weakest
from infoproof.judging.verdicts import judge

__all__ = [
    "Computation", "Hint", "Judgement", "Verdict", "Worth", "compute", "exit_status", "judge", "verdict_of", "weakest",
]  # fmt: skip
