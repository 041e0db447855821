"""`infoproof.edges`: where a formula breaks, exactly and in floating point."""

import math
from collections.abc import Iterable
from decimal import Decimal
from typing import Any

from infoproof.api.inputs import Givens, to_subject, to_timeout
from infoproof.api.reports import Report
from infoproof.api.scripts import written_givens
from infoproof.api.verdicts import judgement_dict
from infoproof.boundaries.findings import Comparison, Edge, Failure, Floating, Numbers, Probe, Reading, Scan, Study
from infoproof.boundaries.studies import study
from infoproof.documents.model import Document, Text
from infoproof.documents.texts import read_language, say
from infoproof.documents.views.edges import edges_document
from infoproof.explaining.brevity import is_short
from infoproof.judging import exit_status
from infoproof.notation import to_text
from infoproof.terms import Claim, Problem


class EdgeReport(Report):
    """The findings are plain data: see `infoproof.boundaries.findings`."""

    def __init__(self, findings: Study, lang: str) -> None:
        self.findings, self._lang = findings, lang
        self.edges, self.floating, self.libraries = findings.edges, findings.floating, findings.comparisons
        self.verdict = findings.ruling.judgement.verdict if findings.ruling else None

    @property
    def status(self) -> int:
        return exit_status([self.verdict] if self.verdict else [])

    def document(self) -> Document:
        return edges_document(self.findings, self._lang)

    def full_document(self) -> Document:
        formula, givens, unit = self._question().values()
        call = f"infoproof.edges({formula!r}, given={givens!r}, unit={unit!r}, lang={self._lang!r})"
        return edges_document(self.findings, self._lang, f"import infoproof\n\n{call}")

    def _question(self) -> dict[str, Any]:
        subject = self.findings.subject
        formula = subject.claim if isinstance(subject, Problem) else subject.term
        return {"formula": to_text(formula), "given": written_givens(subject.givens), "unit": subject.unit}

    def to_dict(self) -> dict[str, Any]:
        findings, ruling = self.findings, self.findings.ruling
        return self._question() | {
            "notes": [self._said(note) for note in findings.notes],
            "claim": ruling and judgement_dict(ruling.judgement, self._lang),
            "weakest_hypotheses": None if ruling is None or ruling.weakest is None else _texts(ruling.weakest),
            "own_numbers": findings.numbers and self._numbers(findings.numbers),
            "edges": [self._edge(edge) for edge in findings.edges],
            "floating_point": [self._floating(floating) for floating in findings.floating],
            "libraries": [self._comparison(comparison) for comparison in findings.comparisons],
        }

    def _said(self, text: "Text | None") -> str | None:
        return None if text is None else say(text, self._lang)

    def _reading(self, reading: Reading) -> dict[str, Any]:
        exact = to_text(reading.term) if reading.term and is_short(reading.term) else None
        return {"status": reading.status, "exact": exact, "decimal": reading.decimal, "why": self._said(reading.why)}

    def _numbers(self, numbers: Numbers) -> dict[str, Any]:
        return {
            "values": [{"side": to_text(side)} | self._reading(value) for side, value in numbers.values],
            "outcomes": [
                {
                    "measure": to_text(culprit.measure),
                    "outcome": to_text(culprit.outcome),
                    "entries": {to_text(name): self._reading(entry) for name, entry in culprit.entries},
                    "contribution": self._reading(culprit.contribution),
                }
                for culprit in numbers.culprits
            ],
            "more_outcomes": numbers.more,
        }

    def _edge(self, edge: Edge) -> dict[str, Any]:
        standing = edge.standing
        return {
            "condition": _texts(edge.condition),
            "others": _texts(edge.others),
            "excluded": edge.excluded,
            "sides": [
                {
                    "side": to_text(one.side),
                    "value": one.value and self._reading(one.value),
                    "limits": [{"path": self._said(limit.path)} | self._reading(limit.reading) for limit in one.limits],
                    "agreement": one.agreement,
                    "reach": self._said(one.reach),
                }
                for one in edge.behaviours
            ],
            "verdict": standing and standing.verdict.value,
            "only_as_infinities": standing and standing.only_as_infinities,
            "invalid_step": standing and self._said(standing.step),
        }

    def _floating(self, floating: Floating) -> dict[str, Any]:
        return {
            "side": to_text(floating.side),
            "code": floating.code,
            "probes": [self._probe(probe) for probe in floating.probes],
            "breaks": [self._scan(scan) for scan in floating.scans],
            "stable": [
                {"function": one.function, "code": one.code, "uses": list(one.uses), "logits": list(one.logits)}
                | {"probes": [self._probe(probe) for probe in one.probes]}
                for one in floating.remedies
            ],
        }

    def _probe(self, probe: Probe) -> dict[str, Any]:
        results = {
            one.format: {"value": _number(one.value), "error": _number(one.error), "wrong": one.wrong}
            for one in probe.results
        }
        return {"at": _texts(probe.where), "exact": _digits(probe.exact), **results, "cause": self._said(probe.cause)}

    def _scan(self, scan: Scan) -> dict[str, Any]:
        return {"approach": self._said(scan.approach), "others": _texts(scan.held)} | {
            row.format: {name: self._failure(getattr(row, name)) for name in ("inaccurate", "wrong_sign", "not_finite")}
            for row in scan.breakdowns
        }

    def _failure(self, failure: Failure | None) -> dict[str, Any] | None:
        if failure is None:
            return None
        found = {"at": to_text(failure.at), "value": _number(failure.value), "exact": _digits(failure.exact)}
        return found | {"cause": self._said(failure.cause)}

    def _comparison(self, comparison: Comparison) -> dict[str, Any]:
        return {
            "quantity": to_text(comparison.quantity),
            "at": [_texts(where) for where in comparison.places],
            "exact": [_digits(value) for value in comparison.exact],
            "calls": [
                {"call": one.call, "library": one.library, "format": one.format, "tested": one.checked}
                | {"results": [_number(value) for value in values]}
                for one, values in comparison.results
            ],
        }


def _texts(claims: Iterable[Claim]) -> list[str]:
    return [to_text(claim) for claim in claims]


def _number(value: float | None) -> float | str | None:
    """JSON has no infinity and no NaN, so those are the strings that `float` reads."""
    return value if value is None or math.isfinite(value) else str(value)


def _digits(value: Decimal | None) -> str | None:
    return None if value is None else str(value if value.is_finite() else float(value))


def edges(
    subject: Any, given: Givens = None, unit: str = "bits", *, timeout: float | None = 10, lang: str = "en"
) -> EdgeReport:
    """Study an expression or a claim at its zeros and limits, and in float16, float32 and float64.

    `timeout` bounds the search for proofs. What is not proved in time is stated at one point, or as unknown.
    """
    lang, timeout = read_language(lang), to_timeout(timeout)
    return EdgeReport(study(to_subject(subject, given, unit), timeout), lang)
