"""`prove` and `replay`, and their results."""

from dataclasses import dataclass
from functools import cached_property
from os import PathLike
from typing import Any

from infoproof.api.inputs import Givens, to_problem, to_timeout, to_tolerance
from infoproof.api.reports import Report
from infoproof.api.scripts import recomputing, written_givens
from infoproof.documents.model import Document
from infoproof.documents.texts import read_language, say
from infoproof.documents.views.verdicts import problem_reading, replay_document, verdict_document
from infoproof.documents.views.working import working_lines
from infoproof.explaining import explain
from infoproof.explaining.brevity import abridged
from infoproof.judging import Judgement, Verdict, exit_status, judge, verdict_of, weakest
from infoproof.kernel.points import is_closed
from infoproof.kernel.theorems import Certificate, Theorem
from infoproof.notation import to_text
from infoproof.terms import InputError, Problem, Working
from infoproof.terms.limits import MAX_CERTIFICATE_BYTES


def prove(
    claim: Any,
    given: Givens = (),
    unit: str = "bits",
    timeout: float | None = 10,
    *,
    tolerance: Any = None,
    strict: bool = False,
    steps: bool = False,
    lang: str = "en",
) -> "Result":
    """Judge a claim, written as text or in SymPy, for every case that the givens allow.

    >>> prove("H(p) = 0.693", given={"p": [0.5, 0.5]}).hints
    ['wrong-base']
    """
    lang, options = read_language(lang), {"tolerance": tolerance and str(tolerance), "strict": strict}
    problem = to_problem(claim, given, unit)
    judgement = judge(problem, timeout=to_timeout(timeout), tolerance=to_tolerance(tolerance), strict=strict)
    return Result(judgement, lang, steps, {name: value for name, value in options.items() if value})


def replay(certificate: str | PathLike[str], *, lang: str = "en") -> "Replay":
    """Check a saved certificate again with the kernel alone. One that the kernel rejects is an InputError."""
    from infoproof.kernel.storage import loads
    from infoproof.readers.files import read_bytes

    return Replay(loads(read_bytes(certificate, MAX_CERTIFICATE_BYTES)), certificate, read_language(lang))


@dataclass(frozen=True, repr=False)
class Result(Report):
    """The verdict on a claim. It is true for `proved` and `rounded`."""

    judgement: Judgement
    lang: str = "en"
    shows_steps: bool = False
    options: dict[str, object] | None = None

    @property
    def verdict(self) -> Verdict:
        return self.judgement.verdict

    @property
    def status(self) -> int:
        return exit_status([self.verdict])

    @property
    def claim(self) -> str:
        return to_text(self.judgement.problem.claim)

    @property
    def reason(self) -> str:
        return say(self.judgement.reason, self.lang)

    @property
    def reading(self) -> str:
        return say(problem_reading(self.judgement.problem), self.lang)

    @property
    def hints(self) -> list[str]:
        return [hint.name for hint in self.judgement.hints]

    @property
    def counterexample(self) -> list[str] | None:
        """Givens under which the claim fails, ready to be pasted back."""
        point = self.judgement.counterexample
        return None if point is None else [to_text(given) for given in point]

    @property
    def missing(self) -> list[str]:
        """Hypotheses under which a refuted claim is proved."""
        return [to_text(claim) for claim in self.judgement.missing]

    @property
    def steps(self) -> list[str]:
        return working_lines(self._working, self.lang)

    @cached_property
    def _working(self) -> Working:
        judgement = self.judgement
        certificates = [theorem.certificate for theorem in judgement.theorems]
        if judgement.verdict is Verdict.ROUNDED:
            # The inequalities of rounding need no working, but the sides that they bound do.
            proofs = (one for one in certificates if not is_closed(one.problem))
            certificates = [Certificate(judgement.problem, {"rule": "evaluation"}), *proofs]
        return tuple(step for certificate in certificates for step in explain(certificate))

    def __bool__(self) -> bool:
        return self.verdict.accepted

    def __repr__(self) -> str:
        return f"<{self.verdict}: {say(abridged(self.judgement.problem.claim))}>"

    def to_dict(self) -> dict[str, Any]:
        return judgement_dict(self.judgement, self.lang) | {"steps": self.steps}

    def document(self) -> Document:
        is_proof = self.verdict is Verdict.PROVED and not is_closed(self.judgement.problem)
        return verdict_document(self.judgement, self._working if is_proof or self.shows_steps else (), self.lang)

    def full_document(self) -> Document:
        problem = self.judgement.problem
        code = recomputing(
            "prove", problem.claim, problem.givens, unit=problem.unit, lang=self.lang, **self.options or {}
        )
        return verdict_document(self.judgement, self._working, self.lang, code)

    def certificate_json(self) -> str:
        from infoproof.kernel.storage import dumps

        if not self.judgement.theorems:
            raise InputError("the verdict is unknown, so there is no certificate to save; --json prints the result")
        return dumps(self.judgement.theorems)


@dataclass(frozen=True, repr=False)
class Replay(Report):
    """The theorems of a certificate file, which the kernel has just checked."""

    theorems: tuple[Theorem, ...]
    path: str | PathLike[str]
    lang: str = "en"

    @property
    def verdict(self) -> Verdict:
        return weakest(map(verdict_of, self.theorems))

    @property
    def status(self) -> int:
        return exit_status([self.verdict])

    @property
    def claims(self) -> list[str]:
        return [to_text(theorem.certificate.problem.claim) for theorem in self.theorems]

    def __bool__(self) -> bool:
        return self.verdict.accepted

    def __repr__(self) -> str:
        return f"<replayed, {self.verdict}: {'; '.join(self.claims)}>"

    def to_dict(self) -> dict[str, Any]:
        checked = [
            _problem_dict(theorem.certificate.problem, self.lang) | {"verdict": verdict_of(theorem).value}
            for theorem in self.theorems
        ]
        return {"claim": "; ".join(self.claims), "verdict": self.verdict.value, "checked": checked}

    def document(self) -> Document:
        return replay_document(self.theorems, self.lang)

    def inputs(self) -> tuple[str | PathLike[str], ...]:
        return (self.path,)


def judgement_dict(judgement: Judgement, lang: str = "en") -> dict[str, Any]:
    """A judgement as `--json` prints it, without its steps."""
    result = Result(judgement, lang)
    return _problem_dict(judgement.problem, lang) | {
        "verdict": judgement.verdict.value,
        "reason": result.reason,
        "values": [
            {"term": to_text(worth.term), "exact": worth.exact and to_text(worth.exact), "decimal": worth.decimal}
            for worth in judgement.worths
        ],
        "hints": result.hints,
        "explanations": [say(hint.explanation, lang) for hint in judgement.hints],
        "counterexample": result.counterexample,
        "missing": result.missing,
        "read_as_rounded": list(judgement.read_as_rounded),
        "tried": [say(method, lang) for method in judgement.tried],
        "notes": [say(note, lang) for note in judgement.notes],
    }


def _problem_dict(problem: Problem, lang: str) -> dict[str, Any]:
    return {
        "claim": to_text(problem.claim),
        "given": written_givens(problem.givens),
        "unit": problem.claim_unit,
        "reading": say(problem_reading(problem), lang),
    }
