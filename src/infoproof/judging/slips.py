"""The slips that people make, each as a way to change one node of a term."""

from collections.abc import Callable, Iterator
from dataclasses import replace
from fractions import Fraction
from typing import TypeAlias

from infoproof.notation.numerals import plain_value
from infoproof.terms import Call, Information, Number, Term, call, is_in_unit, map_children, minus, number, walk
from infoproof.terms.heads import LOGARITHMS

# Gives the node with the slip made, or None if the slip cannot be made there.
Slip: TypeAlias = Callable[[Term], Term | None]

BASES: dict[str, Term] = {"bits": number(2), "nats": call("e"), "dits": number(10)}

_FIXED_BASES = {"log2": BASES["bits"], "ln": BASES["nats"], "log10": BASES["dits"]}
_ASYMMETRIC = ("KL", "cross_entropy", "perplexity", "shannon_length", "log")
_MOST_PLACES = 12


def everywhere(term: Term, slip: Slip) -> Term:
    """The slip made at each outermost node where it can be."""
    return slip(term) or map_children(term, lambda child: everywhere(child, slip))


def made(term: Term, slip: Slip) -> Iterator[Term]:
    """The slip made throughout, then at one place alone."""
    places = [node for node in dict.fromkeys(walk(term)) if slip(node)]
    if places:
        yield everywhere(term, slip)
    for place in places[:_MOST_PLACES] if len(places) > 1 else ():
        yield replaced(term, place, slip(place) or place)


def replaced(term: Term, old: Term, new: Term) -> Term:
    return everywhere(term, lambda node: new if node == old else None)


def in_base(base: Term, unit: str) -> Slip:
    """Every logarithm, and so every measure, taken to another base."""

    def slip(node: Term) -> Term | None:
        match node:
            case Call("log", (argument, written)):
                return None if written == base else call("log", argument, base)
            case Call(head, (argument,)) if head in LOGARITHMS:
                return None if _FIXED_BASES.get(head, BASES[unit]) == base else call("log", argument, base)
        return call("*", node, call("log", BASES[unit], base)) if is_in_unit(node) and BASES[unit] != base else None

    return slip


def mismatched_power(base: Term, unit: str) -> Slip:
    """A perplexity as the power of one base, with the entropy in another."""
    return lambda node: call("^", node, call("log", base, BASES[unit])) if is_call(node, "perplexity") else None


def swapped(node: Term) -> Term | None:
    match node:
        case Call(head, (first, second)) if head in _ASYMMETRIC:
            return call(head, second, first)
        case Information((group,), given) if given:
            return replace(node, groups=(given,), given=group)
    return None


def restated(node: Term) -> Term | None:
    """No slip, but another common way to work a measure, on which slips can be made."""
    match node:
        case Call("KL", (p, q)):
            return minus(call("cross_entropy", p, q), call("entropy", p))
        case Information((first, second)):
            return replace(node, groups=(second, first))
    return None


def gini_for_entropy(node: Term) -> Term | None:
    return Call("gini", node.args) if isinstance(node, Call) and node.head == "entropy" else None


def swapped_in_working(node: Term) -> Term | None:
    """`p log q` as `q log p`, and `p log(p/q)` as `q log(q/p)`."""
    match _weighted_logarithm(node):
        case weight, Call(head, (Call("/", (top, bottom)), *base)) if top == weight:
            return call("*", bottom, call(head, call("/", bottom, top), *base))
        case weight, Call(head, (argument, *base)) if argument != weight:
            return call("*", argument, call(head, weight, *base))
    return None


def other_measure_in_working(node: Term) -> Term | None:
    """The term of a divergence as that of a cross-entropy, and the other way round."""
    match _weighted_logarithm(node):
        case weight, Call(head, (Call("/", (top, bottom)), *base)) if top == weight:
            return call("neg", call("*", weight, call(head, bottom, *base)))
        case weight, Call(head, (argument, *base)) if argument != weight:
            return call("*", weight, call(head, call("/", argument, weight), *base))
    return None


def halves(node: Term) -> tuple[Term, Term] | None:
    """Of `a - b - c`, the start `a` and the remainder `b + c`."""
    if not isinstance(node, Call) or node.head != "+":
        return None
    first, *rest = node.args
    is_difference = _signed(first)[0] > 0 and all(_signed(part)[0] < 0 for part in rest)
    return (first, call("neg", call("+", 0, *rest))) if is_difference else None


def negated_measure(node: Term) -> Term | None:
    return call("neg", node) if is_in_unit(node) else None


def added_for_subtracted(node: Term) -> Term | None:
    """A sum whose later terms all have the other sign."""
    if isinstance(node, Call) and node.head == "+":
        return call("+", node.args[0], *(call("neg", part) for part in node.args[1:]))
    return None


def negated_product(node: Term) -> Term | None:
    return call("neg", node) if is_call(node, "*") else None


def evenly_weighted(averaged: bool) -> Slip:
    """A weighted mean as a plain mean or, if not `averaged`, as a plain sum."""

    def slip(node: Term) -> Term | None:
        match node:
            case Call("/", (top, Number(total))) if total > 1:
                plain = everywhere(top, lambda part: _evened(part, total, averaged))
                return None if plain == top else call("/", plain, total)
        return _evened(node, Fraction(1), averaged)

    return slip


def _evened(node: Term, total: Fraction, averaged: bool) -> Term | None:
    if not isinstance(node, Call) or node.head != "+":
        return None
    for end, skipped in ((0, 0), (-1, 0), (0, 1), (-1, 1)):
        parts = [_weighted(part, end) for part in node.args[skipped:]]
        weighted = [part for part in parts if part]
        # Weights in working are often rounded themselves.
        if len(weighted) == len(parts) > 1 and abs(sum(weight for weight, _ in weighted) - total) <= Fraction(2, 100):
            share = total / len(parts) if averaged else total
            return call("+", *node.args[:skipped], *(call("*", share, rest) for _, rest in weighted))
    return None


def _weighted(term: Term, end: int) -> tuple[Fraction, Term] | None:
    """A product as the weight at one of its ends, and the rest with the sign."""
    sign, unsigned = _signed(term)
    factors = list(unsigned.args) if isinstance(unsigned, Call) and unsigned.head == "*" else [unsigned]
    weight = plain_value(factors.pop(end))
    return None if weight is None else (weight, call("*", sign, *factors or [number(1)]))


def _signed(term: Term) -> tuple[int, Term]:
    match term:
        case Call("neg", (inner,)):
            sign, unsigned = _signed(inner)
            return -sign, unsigned
        case Number(value) if value < 0:
            return -1, Number(-value)
        case Call("*", (first, *rest)):
            sign, unsigned = _signed(first)
            return sign, call("*", unsigned, *rest)
    return 1, term


def _weighted_logarithm(node: Term) -> tuple[Term, Term] | None:
    """`w log x` as its unsigned weight and its logarithm. `plain_signs` has moved the sign out."""
    match node:
        case Call("*", (weight, Call(head) as logarithm)) if head in LOGARITHMS:
            return weight, logarithm
    return None


def plain_signs(term: Term) -> Term:
    """With `(-a) b` as `-(a b)`, so that slips find the weights."""
    sign, unsigned = _signed(term) if is_call(term, "*") else (1, term)
    inner = map_children(unsigned, plain_signs)
    return call("neg", inner) if sign < 0 else inner


def is_call(node: Term, *heads: str) -> bool:
    return isinstance(node, Call) and node.head in heads
