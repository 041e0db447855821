"""Measures that people take for one another."""

from collections.abc import Iterator
from dataclasses import replace

from infoproof.terms import Call, Information, Phrase, Term, call, minus, phrase


def confusions(term: Term) -> Iterator[tuple[Term, Phrase]]:
    """What may have been computed in place of a measure, each with its name."""
    if isinstance(term, Information):
        for other in _other_informations(term):
            yield other, phrase("hint.term", term=other)
    elif isinstance(term, Call):
        for other, name in _other_measures(term):
            yield other, name_of(other) if name is None else phrase(f"hint.name_{name}")


def name_of(measure: Term) -> Phrase:
    if isinstance(measure, Call):
        return phrase(f"hint.name_{measure.head}")
    return phrase("hint.term", term=measure)


def _other_measures(term: Call) -> list[tuple[Term, str | None]]:
    def renamed(*heads: str, count: int | None = None) -> list[tuple[Term, str | None]]:
        return [(Call(head, term.args[:count]), None) for head in heads]

    first, last = (term.args[0], term.args[-1]) if term.args else (term, term)
    both_ways = call("+", call("KL", first, last), call("KL", last, first))
    match term.head:
        case "KL":
            return [*renamed("cross_entropy", "JS"), *renamed("entropy", count=1), (both_ways, "both_ways")]
        case "cross_entropy":
            return [
                *renamed("KL", "perplexity"),
                *renamed("entropy", count=1),
                (call("entropy", last), "model_entropy"),
            ]
        case "entropy":
            most = call("log", call("size", first))
            return [*renamed("gini", "perplexity", "huffman_length"), (most, "largest_entropy")]
        case "Hb":
            part = call("*", first, call("surprisal", first))
            return [(part, "one_term"), *renamed("surprisal"), (call("gini", call("bernoulli", first)), None)]
        case "surprisal":
            return [(call("*", first, term), "one_term"), *renamed("Hb")]
        case "gini":
            return [*renamed("entropy"), (minus(1, term), "purity")]
        case "renyi":
            return renamed("entropy", count=1)
        case "JS":
            mean = call("/", both_ways, 2)
            return [
                (call("sqrt", term), "distance"),
                (call("*", 2, term), "no_halves"),
                (mean, "mean_of_ways"),
                *renamed("KL"),
            ]
        case "TV":
            return [(call("*", 2, term), "no_halves")]
        case "perplexity":
            return renamed("entropy" if len(term.args) == 1 else "cross_entropy")
        case "huffman_length":
            return renamed("entropy", "shannon_length", count=1)
        case "shannon_length":
            exact = renamed("entropy" if len(term.args) == 1 else "cross_entropy")
            return [*exact, *renamed("huffman_length", count=1)]
        case "IG" | "gain_ratio" | "split_info":
            return [*renamed(*(head for head in _OF_SPLITS if head != term.head)), *_of_split(term.args)]
    return []


_OF_SPLITS = ("IG", "gain_ratio", "split_info")


def _of_split(branches: tuple[Term, ...]) -> list[tuple[Term, str | None]]:
    pooled = call("counts", Call("+", branches) if len(branches) > 1 else branches[0])
    before = call("entropy", pooled)
    return [(minus(before, Call("IG", branches)), "remainder"), (before, "entropy_before")]


def _other_informations(term: Information) -> list[Term]:
    first = term.groups[0]
    second = term.groups[1] if len(term.groups) > 1 else term.given
    others: list[Term] = []
    if term.events:
        conditions = (*term.given, *(name for name, _ in term.events))
        others.append(Information(term.groups, conditions))
    if len(term.groups) > 1 and (term.given or term.events):
        others.append(Information(term.groups))
    if not second and len(first) > 1:
        first, second = first[:1], first[1:]
        others.append(call("+", *(Information(((name,),)) for name in term.groups[0])))
    if second:
        around = term if len(term.groups) > 1 else replace(term, given=())
        others += [
            replace(around, groups=(first, second)),
            replace(around, groups=(first + second,)),
            replace(around, groups=(first,)),
            replace(around, groups=(second,)),
            replace(around, groups=(first,), given=around.given + second),
        ]
    if len(term.groups) > 1 or (second and not term.given):
        others.append(replace(term, groups=(second,), given=term.given + first))
    return [other for other in others if other != term]
