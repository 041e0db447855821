"""The one way to a verdict: replay a certificate.

Python cannot seal a constructor, so a Theorem checks its certificate while it is made. The real guarantee is that
anyone can replay the saved certificate with this package alone.
"""

from collections.abc import Mapping
from dataclasses import dataclass, field
from importlib import import_module
from typing import Any, TypeAlias

from infoproof.kernel.failures import Rejected, require
from infoproof.terms import Problem

# Plain data: {"rule": name, ...} over strings, integers, booleans, None, Fractions, terms, statements, lists and dicts.
Evidence: TypeAlias = Mapping[str, Any]

# The module of each rule, imported on first use. Its function `check_<rule>(problem, evidence)` returns True for
# proved and False for refuted, or raises Rejected. A rule never searches.
RULES = {
    "links": "theorems",
    "evaluation": "points",
    "counterexample": "points",
    "shannon": "shannon",
    "analysis": "analysis",
    "optimum": "optima",
}


@dataclass(frozen=True, slots=True)
class Certificate:
    problem: Problem
    evidence: Evidence


@dataclass(frozen=True, slots=True)
class Theorem:
    """A checked verdict: the certificate's claim `holds` wherever its givens allow, or it fails somewhere."""

    certificate: Certificate
    holds: bool = field(init=False)

    def __post_init__(self) -> None:
        try:
            holds = verdict(self.certificate.problem, self.certificate.evidence)
        except (LookupError, TypeError, AttributeError, ArithmeticError, RecursionError) as error:
            raise Rejected(f"the evidence is malformed ({error!r})") from error
        object.__setattr__(self, "holds", holds)


def verdict(problem: Problem, evidence: Evidence) -> bool:
    rule = evidence["rule"]
    require(rule in RULES, f"there is no rule {rule!r}")
    check = getattr(import_module(f"infoproof.kernel.{RULES[rule]}"), f"check_{rule}")
    return bool(check(problem, evidence))


def check_links(problem: Problem, evidence: Evidence) -> bool:
    """A chain holds if all its links do, and fails if one does. A link's evidence is None if it is not offered."""
    links = problem.claim.links()
    require(len(evidence["links"]) == len(links) > 0, "the evidence is for a chain of another length")
    verdicts = [
        None if proof is None else verdict(Problem(link, problem.givens, problem.unit), proof)
        for link, proof in zip(links, evidence["links"], strict=True)
    ]
    if False in verdicts:
        from infoproof.kernel.points import check_alphabet

        check_alphabet(problem, evidence)
        return False
    require(None not in verdicts, "a link of the chain has no proof")
    return True
