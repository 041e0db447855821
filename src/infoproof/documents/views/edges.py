"""A study of edges, laid out for a reader: the exact findings. `floats` lays out the rest."""

from collections.abc import Iterator, Sequence

from infoproof.boundaries.findings import Behaviour, Culprit, Edge, Numbers, Reading, Ruling, Study
from infoproof.documents.model import (
    Block,
    Cell,
    Document,
    Equation,
    Fields,
    Heading,
    Items,
    Listing,
    Mark,
    Paragraph,
    Strong,
    Table,
    Text,
)
from infoproof.documents.views.floats import comparison_blocks, floating_blocks, listed
from infoproof.documents.views.verdicts import given_fields, reading
from infoproof.explaining.brevity import abridged, is_short
from infoproof.explaining.decimals import decimal_term
from infoproof.judging import Verdict
from infoproof.notation import to_text
from infoproof.terms import Claim, Name, Number, Problem, Term, call, number, phrase, walk


def edges_document(study: Study, lang: str, code: str | None = None) -> Document:
    subject = study.subject
    formula = subject.claim if isinstance(subject, Problem) else subject.term
    unit = subject.claim_unit if isinstance(subject, Problem) else subject.unit
    fields = (*given_fields(subject.givens), (phrase("edges.reading"), reading(subject.givens, unit)))
    blocks: list[Block] = [Equation(abridged(formula)), Fields((*fields, *(("", note) for note in study.notes)))]
    if study.ruling:
        blocks += _ruling(study.ruling, is_general=study.numbers is None)
    if study.numbers:
        blocks += _numbers(study.numbers)
    if study.edges or not study.numbers:
        blocks += [Heading(phrase("edges.own_edges" if study.numbers else "edges.edges")), *_edges(study.edges)]
    for floating in study.floating:
        blocks += floating_blocks(floating, named=len(study.floating) > 1)
    if not study.floating:
        blocks.append(phrase("edges.not_numeric"))
    blocks += comparison_blocks(study.comparisons)
    return Document(phrase("edges.title"), (*blocks, Cell(code)) if code else tuple(blocks), lang)


def _ruling(ruling: Ruling, *, is_general: bool) -> Iterator[Block]:
    judgement = ruling.judgement
    yield Paragraph((Mark(judgement.verdict), "  ", judgement.reason))
    if judgement.counterexample:
        yield phrase("edges.counterexample")
        yield Listing("\n".join(map(to_text, judgement.counterexample)))
    if ruling.weakest:
        yield phrase("edges.weakest", hypotheses=ruling.weakest)
    elif is_general and judgement.verdict in (Verdict.PROVED, Verdict.REFUTED):
        yield phrase("edges.weakest_not_found" if ruling.weakest is None else "edges.weakest_none")


def _shown(value: Reading | None) -> Text:
    if value is None:
        return "–"
    if value.status in ("undefined", "undecided"):
        return phrase(f"edges.status_{value.status}")
    if value.term is None or (value.decimal and not is_short(value.term, 9)):
        return f"≈ {value.decimal}"
    return value.term if value.decimal is None or _is_plain(value.term) else (value.term, f" ≈ {value.decimal}")


def _is_plain(term: Term) -> bool:
    return any(isinstance(node, Number) and term in (node, call("neg", node)) for node in walk(term))


def _numbers(numbers: Numbers) -> Iterator[Block]:
    yield Heading(phrase("edges.own_numbers"))
    yield Fields(tuple((abridged(side), _explained(value)) for side, value in numbers.values))
    if numbers.culprits:
        more = [phrase("edges.more_outcomes", count=numbers.more)] if numbers.more else []
        yield Items((*map(_culprit, numbers.culprits), *more))


def _explained(value: Reading) -> Text:
    return phrase("edges.no_value", why=value.why) if value.status == "undefined" else _shown(value)


def _entry(name: Term, value: Reading) -> Claim:
    if value.decimal is None:
        return Claim((name, value.term or Name("?")), ("=",))
    shown = decimal_term(value.decimal)
    is_exact = isinstance(shown, Number) and value.term == number(shown.value)
    return Claim((name, shown), ("=" if is_exact else "~=",))


def _culprit(culprit: Culprit) -> Text:
    entries = tuple(_entry(call("index", abridged(name), culprit.outcome), entry) for name, entry in culprit.entries)
    share = culprit.contribution
    return phrase(
        f"edges.culprit_{share.status}",
        outcome=culprit.outcome,
        entries=entries,
        measure=abridged(culprit.measure),
        share=Strong(_shown(share)),
    )


def _condition(edge: Edge) -> Text:
    reached = all(behaviour.value is not None for behaviour in edge.behaviours)
    first = edge.condition[0]
    condition: Sequence[Text] = edge.condition if reached else [(first.sides[0], " → ", first.sides[1])]
    return (listed([*condition, *edge.others]), " *" * edge.excluded)


def _edges(edges: Sequence[Edge]) -> Iterator[Block]:
    if not edges:
        yield phrase("edges.no_edges")
        return
    sided = any(len(edge.behaviours) > 1 for edge in edges)
    rows = [
        ("" if k else _condition(edge), *[behaviour.side] * sided, *_findings(edge, behaviour))
        for edge in edges
        for k, behaviour in enumerate(edge.behaviours)
    ]
    header = ("edge", *["side"] * sided, "value", "limit", "agreement")
    yield Table(tuple(phrase(f"edges.column_{name}") for name in header), tuple(rows))
    if any(edge.excluded for edge in edges):
        yield phrase("edges.excluded")
    remarks = [remark for edge in edges for remark in _remarks(edge)]
    if remarks:
        yield Items(tuple(remarks))
    yield from _standings(edges)


def _findings(edge: Edge, behaviour: Behaviour) -> tuple[Text, Text, Text]:
    first, *others = (limit.reading for limit in behaviour.limits)
    limit = (behaviour.reach or phrase("edges.several")) if others or behaviour.reach else _shown(first)
    if behaviour.agreement == "agree" and not is_short(first.term or number(0), 4):
        limit = phrase("edges.same")
    wording = {"agree": "tried", "limit_only": "tried_limit"} if len(edge.condition) > 1 else {"path": "sides"}
    return (
        _shown(behaviour.value),
        limit,
        phrase(f"edges.agreement_{wording.get(behaviour.agreement, behaviour.agreement)}"),
    )


def _remarks(edge: Edge) -> Iterator[Text]:
    """A remark names its side, unless it is true of them all."""
    is_corner = len(edge.condition) > 1
    remarks = [
        (behaviour.side, remark) for behaviour in edge.behaviours for remark in _about(behaviour, is_corner=is_corner)
    ]
    for remark in dict.fromkeys(remark for _, remark in remarks):
        sides = [side for side, own in remarks if own == remark]
        named: Text = "" if len(sides) == len(edge.behaviours) else (" (", listed(sides), ")")
        yield listed(edge.condition), named, ": ", remark


def _about(behaviour: Behaviour, *, is_corner: bool) -> Iterator[Text]:
    if behaviour.value is not None and behaviour.value.status == "undefined":
        yield _explained(behaviour.value)
    if len(behaviour.limits) > 1 or behaviour.reach:
        key = "edges.along" if is_corner else "edges.as"
        limits = [phrase(key, limit=Strong(_shown(one.reading)), path=one.path) for one in behaviour.limits]
        yield phrase("edges.limits_are"), listed(limits, "; "), "."


def _standings(edges: Sequence[Edge]) -> Iterator[Block]:
    judged = [(edge, edge.standing) for edge in edges if edge.standing]
    if not judged:
        return
    yield Heading(phrase("edges.claim_on_edges"))
    yield Items(
        tuple(
            (
                _condition(edge),
                ": ",
                Mark(standing.verdict),
                phrase("edges.only_as_infinities") if standing.only_as_infinities else "",
                ". ",
                standing.step or "",
            )
            for edge, standing in judged
        )
    )
