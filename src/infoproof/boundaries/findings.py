"""What a study of edges finds, as plain data."""

from dataclasses import dataclass
from decimal import Decimal
from typing import Literal, TypeAlias

from infoproof.boundaries.libraries import Convention
from infoproof.judging.judgements import Judgement, Verdict
from infoproof.terms import Claim, Expression, Phrase, Problem, Term

Status: TypeAlias = Literal["finite", "infinite", "undefined", "undecided"]
Agreement: TypeAlias = Literal["agree", "differ", "path", "limit_only", "neither", "unreached", "undecided"]


@dataclass(frozen=True, slots=True)
class Reading:
    """A value that the kernel gave, with its `decimal` if it is one number, or `why` there is none."""

    status: Status
    term: Term | None = None
    decimal: str | None = None
    why: Phrase | None = None


@dataclass(frozen=True, slots=True)
class Limit:
    """A limit, with the first path that was found to lead to it."""

    path: Phrase
    reading: Reading


@dataclass(frozen=True, slots=True)
class Behaviour:
    """One side at one edge. `reach` says which values the limit can take, where that was proved."""

    side: Term
    value: Reading | None
    limits: tuple[Limit, ...]
    agreement: Agreement
    reach: Phrase | None = None


@dataclass(frozen=True, slots=True)
class Standing:
    """A claim at one edge. `step` is the step of the interior proof that is not valid there."""

    verdict: Verdict
    only_as_infinities: bool
    step: Phrase | None


@dataclass(frozen=True, slots=True)
class Edge:
    """`condition` names the edge. The findings hold wherever the other variables meet `others`."""

    condition: tuple[Claim, ...]
    others: tuple[Claim, ...]
    excluded: bool
    behaviours: tuple[Behaviour, ...]
    standing: Standing | None = None


@dataclass(frozen=True, slots=True)
class Computed:
    """`error` is relative, and None where the exact value gives it no meaning."""

    format: str
    value: float
    error: float | None
    wrong: bool


@dataclass(frozen=True, slots=True)
class Probe:
    """A program run at one input. An `exact` value of NaN is undefined, and None is not known."""

    where: tuple[Claim, ...]
    exact: Decimal | None
    results: tuple[Computed, ...]
    cause: Phrase | None = None


@dataclass(frozen=True, slots=True)
class Failure:
    at: Claim
    value: float
    exact: Decimal | None = None
    cause: Phrase | None = None


@dataclass(frozen=True, slots=True)
class Breakdown:
    """On the way to an edge, the first input with an error over 1%, with the wrong sign, and with no finite result."""

    format: str
    inaccurate: Failure | None
    wrong_sign: Failure | None
    not_finite: Failure | None


@dataclass(frozen=True, slots=True)
class Scan:
    """One approach to an edge. `curves` pair `axis` with the result, for "exact" and for each format."""

    approach: Phrase
    held: tuple[Claim, ...]
    breakdowns: tuple[Breakdown, ...]
    axis: Term
    curves: tuple[tuple[str, tuple[tuple[float, float], ...]], ...]


@dataclass(frozen=True, slots=True)
class Remedy:
    """A stable form: `code` defines `function`, which takes the inputs in `logits` as logits."""

    function: str
    code: str
    uses: tuple[str, ...]
    logits: tuple[str, ...]
    probes: tuple[Probe, ...]


@dataclass(frozen=True, slots=True)
class Floating:
    """What floating point does to one side."""

    side: Term
    code: str
    probes: tuple[Probe, ...]
    scans: tuple[Scan, ...]
    remedies: tuple[Remedy, ...]


@dataclass(frozen=True, slots=True)
class Comparison:
    """One quantity at some places: its exact value in nats, and what each library returns."""

    quantity: Term
    places: tuple[tuple[Claim, ...], ...]
    exact: tuple[Decimal | None, ...]
    results: tuple[tuple[Convention, tuple[float, ...]], ...]


@dataclass(frozen=True, slots=True)
class Culprit:
    """An outcome, by label or counted from 0, at which a measure of the user's numbers meets a zero."""

    measure: Term
    outcome: Term
    entries: tuple[tuple[Term, Reading], ...]
    contribution: Reading


@dataclass(frozen=True, slots=True)
class Numbers:
    """The user's own numbers. `more` counts the culprits that are not listed."""

    values: tuple[tuple[Term, Reading], ...]
    culprits: tuple[Culprit, ...]
    more: int


@dataclass(frozen=True, slots=True)
class Ruling:
    """A claim as a whole, and the weakest simple hypotheses under which it was proved, if any were found."""

    judgement: Judgement
    weakest: tuple[Claim, ...] | None


@dataclass(frozen=True, slots=True)
class Study:
    subject: Problem | Expression
    notes: tuple[Phrase, ...]
    numbers: Numbers | None
    edges: tuple[Edge, ...]
    ruling: Ruling | None
    floating: tuple[Floating, ...]
    comparisons: tuple[Comparison, ...]
