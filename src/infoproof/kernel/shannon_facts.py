"""What a proof about random variables may assume: the givens as linear facts, case splits, and the copy lemma."""

from collections.abc import Iterator, Sequence
from itertools import combinations
from typing import NamedTuple, TypeAlias

from infoproof.kernel.dependence import cuts
from infoproof.kernel.failures import Rejected, require
from infoproof.kernel.shannon_laws import function_links, known_entropies, law_links, vanishes
from infoproof.kernel.shannon_linear import Linear, Reader
from infoproof.terms import Binding, Call, Claim, Given, Independence, Information, Law, Markov

MAX_COPIED = 10

# Where a fact comes from: a part of the k-th "given", "law" (a given too), "extreme", "case" or "copy".
Source: TypeAlias = tuple[str, int, int]


class Fact(NamedTuple):
    """A link, and the same as `excess = 0`, `excess >= 0` or `excess > 0`."""

    link: Claim
    excess: Linear
    relation: str


def alternatives(reader: Reader, link: Claim) -> list[Fact]:
    """The link as one fact or, for `!=`, as two of which one holds."""
    relation = link.relations[0]
    if relation == "!=":
        return [fact for strict in "><" for fact in alternatives(reader, Claim(link.sides, (strict,), link.unit))]
    require(relation != "~=", "an approximate equality states no fact")
    return [Fact(link, reader.excess(link), relation.replace("<", ">"))]


def goals(reader: Reader) -> list[list[Fact]]:
    """The claim holds if, in each of these lists, some inequality does."""
    found = []
    for link in reader.problem.claim.links():
        halves = ("<=", ">=") if link.relations[0] in ("=", "~=") else link.relations
        found += [alternatives(reader, Claim(link.sides, (half,), link.unit)) for half in halves]
    return found


def hypotheses(reader: Reader) -> tuple[dict[Source, Fact], list[list[Fact]]]:
    """The facts that hold, and lists of facts of which one holds. A given with no linear reading is left out."""
    facts, choices = {}, []
    for k, given in enumerate(reader.problem.givens):
        for part, link in enumerate(_links(reader, given)):
            try:
                options = alternatives(reader, link)
            except Rejected:
                continue
            if len(options) == 1:
                facts["given", k, part] = options[0]
            else:
                choices.append(options)
        for part, (link, excess) in enumerate(known_entropies(reader, k)):
            facts["law", k, part] = Fact(link, excess, "=")
    for k, (term, unit) in enumerate(list(reader.extremes)):
        parts = (term.args[0], Call("neg", term.args)) if term.head == "abs" else term.args
        bound = "<=" if term.head == "min" else ">="
        for part, value in enumerate(parts):
            (facts["extreme", k, part],) = alternatives(reader, Claim((term, value), (bound,), unit))
        choices.append([alternatives(reader, Claim((term, value), ("=",), unit))[0] for value in parts])
    return facts, choices


def _links(reader: Reader, given: Given) -> Iterator[Claim]:
    match given:
        case Claim():
            yield from given.links()
        case Markov(groups):
            order = _joined(groups)
            for cut in cuts(groups):
                past, present, future = (tuple(filter(part.__contains__, order)) for part in cut)
                yield vanishes(Information((past, future), present))
        case Independence(groups):
            joint = Information((_joined(groups),))
            yield Claim((joint, Call("+", tuple(Information((group,)) for group in groups))), ("=",))
            for k, group in enumerate(groups):
                yield vanishes(Information((group, _joined([*groups[:k], *groups[k + 1 :]]))))
        case Law():
            yield from law_links(reader.dependence, given)
        case Binding(name) if name in reader.dependence.arguments:
            yield from function_links(reader.dependence, given)


def copy_facts(reader: Reader, copied: Sequence[str], over: Sequence[str], copies: Sequence[str]) -> list[Fact]:
    """The copy lemma: any law extends to new variables that are drawn, given `over`, as `copied` are, but afresh."""
    earlier = tuple(reader.bits)
    require(len(copies) == len(copied) and len(copied) + len(over) <= MAX_COPIED, "a copy step has the wrong size")
    require({*copied, *over} <= {*earlier}, "only variables that exist can be copied")
    require(len({*copied, *over}) == len(copied) + len(over), "a copy step names a variable twice")
    require(len({*earlier, *copies}) == len(earlier) + len(copies), "a copy needs a new name")
    twin = dict(zip(copied, copies, strict=True))
    links = [vanishes(Information((tuple(copies), tuple(name for name in earlier if name not in over)), tuple(over)))]
    for size in range(1, len(over) + len(copied) + 1):
        for names in combinations([*over, *copied], size):
            if (renamed := tuple(twin.get(name, name) for name in names)) != names:
                links.append(Claim((Information((renamed,)), Information((names,))), ("=",)))
    return [alternatives(reader, link)[0] for link in links]


def _joined(groups: Sequence[tuple[str, ...]]) -> tuple[str, ...]:
    return tuple(name for group in groups for name in group)
