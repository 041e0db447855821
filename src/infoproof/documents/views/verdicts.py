"""A judgement, and replayed certificates, laid out for a reader."""

from collections.abc import Iterable, Iterator, Sequence
from itertools import groupby

from infoproof.documents.model import Block, Cell, Document, Fields, Heading, Listing, Mark, Paragraph, Text
from infoproof.explaining.brevity import abridged
from infoproof.judging import Judgement, Verdict, verdict_of
from infoproof.kernel.theorems import Theorem
from infoproof.notation import to_text
from infoproof.terms import (
    Binding,
    Claim,
    Declaration,
    Given,
    Law,
    Name,
    Phrase,
    Problem,
    Working,
    follows_unit,
    phrase,
    terms_of,
)


def verdict_document(judgement: Judgement, working: Working, lang: str, code: str | None = None) -> Document:
    blocks: list[Block] = [_headline(judgement.problem, judgement.verdict), _setting(judgement.problem)]
    if judgement.counterexample:
        blocks += _counterexample(judgement.counterexample)
    blocks += [judgement.reason, Fields(tuple(remarks(judgement)))]
    if working:
        proved = judgement.verdict is Verdict.PROVED
        blocks += [Heading(phrase("verdict.proof" if proved else "verdict.working")), *working]
    return Document(
        phrase(f"verdict.title_{judgement.verdict}"), (*blocks, Cell(code)) if code else tuple(blocks), lang
    )


def remarks(judgement: Judgement) -> Iterator[tuple[Text, Phrase]]:
    """What there is to say beyond the reason, each with its heading."""
    if judgement.verdict is Verdict.ROUNDED:
        for worth in judgement.worths:
            if not worth.is_plain:
                yield phrase("verdict.field_value"), phrase("verdict.as_is", what=worth.equation)
    if judgement.read_as_rounded:
        yield phrase("verdict.field_rounded"), phrase("verdict.as_is", what=judgement.read_as_rounded)
    for hint in judgement.hints:
        yield phrase("verdict.field_hint"), phrase("verdict.hint", name=hint.name, why=hint.explanation)
    if judgement.missing:
        yield phrase("verdict.field_missing"), phrase("verdict.missing", hypotheses=judgement.missing)
    for k, method in enumerate(judgement.tried):
        yield "" if k else phrase("verdict.field_tried"), method
    for note in judgement.notes:
        yield phrase("verdict.field_note"), note


def given_fields(givens: Iterable[Given]) -> list[tuple[Text, Text]]:
    written = [abridged(given) for given in givens if not isinstance(given, Declaration)]
    return [("" if k else phrase("verdict.field_given"), given) for k, given in enumerate(written)]


def problem_reading(problem: Problem) -> Text:
    """The reading, with the unit of the givens where that is another and matters."""
    bare = (given for given in problem.givens if isinstance(given, Claim | Binding) and given.unit is None)
    differs = problem.unit != problem.claim_unit and any(follows_unit(t) for given in bare for t in terms_of(given))
    other = (" ", phrase("verdict.unit_of_givens", unit=phrase(f"document.unit_{problem.unit}"))) if differs else ()
    return (reading(problem.givens, problem.claim_unit), *other)


def reading(givens: Iterable[Given], unit: str) -> Text:
    """What the free names range over, and the unit."""
    kinds: dict[str, list[Name]] = {}
    for given in givens:
        if isinstance(given, Declaration):
            kind = f"joint_{given.kind}" if given.joint and given.kind in ("distribution", "sequence") else given.kind
            kinds.setdefault(kind, []).extend(map(Name, given.names))
    parts = (
        phrase(f"verdict.reading_{kind}{'s' * (len(names) > 1)}", names=tuple(names)) for kind, names in kinds.items()
    )
    return (*((part, " ") for part in parts), phrase(f"verdict.unit_{unit}"))


def replay_document(theorems: Sequence[Theorem], lang: str) -> Document:
    blocks: list[Block] = []
    for _, group in groupby(theorems, lambda theorem: _setting(theorem.certificate.problem)):
        alike = list(group)
        blocks += [_headline(theorem.certificate.problem, verdict_of(theorem)) for theorem in alike]
        blocks.append(_setting(alike[0].certificate.problem))
    return Document(phrase("verdict.title_replay"), (*blocks, phrase("verdict.replayed")), lang)


def _headline(problem: Problem, verdict: Verdict) -> Paragraph:
    return Paragraph((Mark(verdict), "  ", abridged(problem.claim)))


def _setting(problem: Problem) -> Fields:
    read = (phrase("verdict.field_reading"), problem_reading(problem))
    return Fields((*given_fields(problem.givens), read))


def _counterexample(point: Sequence[Given]) -> Iterator[Block]:
    yield phrase("verdict.counterexample")
    yield Listing("\n".join(map(to_text, point)))
    for law in (given for given in point if isinstance(given, Law)):
        from infoproof.explaining.shannon_laws import describe_law

        if sentences := [step for step in describe_law(law) if isinstance(step, Phrase)]:
            yield Paragraph(tuple((sentence, " ") for sentence in sentences))
