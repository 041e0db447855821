"""The rule for random variables: a claim is a sum of Shannon's basic inequalities and facts, with exact weights.

evidence: {"proofs": [proof for each of `goals`]}
proof:    {"splits": [numbers of choices], "cases": [case for each way to take one fact from each of them]}
case:     {"goal": number of an alternative, or None for "this case cannot occur", "copies": [copy], "steps": [step]}
copy:     {"copied": names, "over": names, "copies": new names}
step:     {"weight": w, "fact": source}, or {"weight": w, "term": H(A|C) or I(A;B|C)}. A term has a positive weight,
          unless the step also has "zero": steps which prove that the term is at most 0.
"""

from collections.abc import Iterator, Mapping, Sequence
from fractions import Fraction
from itertools import product
from math import prod

from infoproof.kernel.failures import require
from infoproof.kernel.shannon_facts import Fact, Source, copy_facts, goals, hypotheses
from infoproof.kernel.shannon_linear import ONE, Exact, Linear, Reader, add, sign
from infoproof.kernel.theorems import Evidence
from infoproof.terms import Information, Problem

MAX_COPY_STEPS = 16


def check_shannon(problem: Problem, evidence: Evidence) -> bool:
    for reader, facts, goal, case in cases(problem, evidence):
        excess, strict = ({}, True) if goal is None else (goal.excess, goal.relation == ">")
        _check_sum(reader, facts, excess, strict, case["steps"])
    return True


def cases(problem: Problem, evidence: Evidence) -> Iterator[tuple[Reader, dict[Source, Fact], Fact | None, Evidence]]:
    """Each case of each proof, with what it may assume and what it must show."""
    reader = Reader(problem)
    wanted = goals(reader)
    facts, choices = hypotheses(reader)
    require(len(evidence["proofs"]) == len(wanted) > 0, "the evidence is for a claim with other links")
    for options, proof in zip(wanted, evidence["proofs"], strict=True):
        splits = [choices[k] for k in proof["splits"]]
        require(len(proof["cases"]) == prod(map(len, splits)), "a case is missing")
        for chosen, case in zip(product(*splits), proof["cases"], strict=True):
            assumed = facts | {("case", k, 0): fact for k, fact in enumerate(chosen)}
            extended = reader.branch()
            require(len(case["copies"]) <= MAX_COPY_STEPS, "there are too many copy steps")
            for k, step in enumerate(case["copies"]):
                new = copy_facts(extended, step["copied"], step["over"], step["copies"])
                assumed |= {("copy", k, part): fact for part, fact in enumerate(new)}
            yield extended, assumed, None if case["goal"] is None else options[case["goal"]], case


def _check_sum(
    reader: Reader, facts: Mapping[Source, Fact], excess: Linear, strict: bool, steps: Sequence[Evidence]
) -> None:
    """`excess` is the sum of the steps, none of them negative, and of a constant that is not negative either."""
    rest, positive = dict(excess), False
    for step in steps:
        weight = weight_of(reader, step)
        if "fact" in step:
            _, part, relation = facts[tuple(step["fact"])]
            positive |= relation == ">" and sign(weight) > 0
        else:
            term, relation = step["term"], ">="
            require(isinstance(term, Information) and len(term.groups) <= 2, "only H(A|C) and I(A;B|C) have a sign")
            part = reader.information(term)
            if "zero" in step:
                _check_sum(reader, facts, add({}, part, -1), False, step["zero"])
                relation = "="
        require(relation == "=" or sign(weight) >= 0, "an inequality has a negative weight")
        add(rest, part, -weight)
    require(rest.keys() <= {ONE}, "the steps do not add up to the claim")
    margin = sign(rest.get(ONE, 0))
    require(margin >= 0, "the steps prove a weaker bound than the claim")
    require(margin > 0 or positive or not strict, "no step is strict")


def weight_of(reader: Reader, step: Evidence) -> Exact:
    """A weight is a rational, or a closed term where the claim's own coefficients are irrational."""
    weight = step["weight"]
    return weight if isinstance(weight, int | Fraction) else reader.constant(weight, reader.problem.unit)
