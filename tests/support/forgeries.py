"""Seeded changes to the evidence of a certificate."""

from collections.abc import Mapping
from dataclasses import replace
from fractions import Fraction

from support.random_claims import changed_term

from infoproof.kernel.forms import Form
from infoproof.terms import Binding, Term


def places(node, path=()):
    """Every part of some evidence, with the keys that lead to it."""
    yield path, node
    if isinstance(node, Mapping | list | tuple):
        for key, part in node.items() if isinstance(node, Mapping) else enumerate(node):
            yield from places(part, (*path, key))


def _with_part(node, path, part):
    if not path:
        return part
    copy = dict(node) if isinstance(node, Mapping) else list(node)
    copy[path[0]] = _with_part(node[path[0]], path[1:], part)
    return copy


def _substitutes(rng, node):
    match node:
        case Form():
            return [-node, node + 1, node * 2, node * node, node * Fraction(99, 100), node * 0]
        case Binding():
            return [replace(node, value=changed_term(rng, node.value))]
        case int() | Fraction():
            return [node + 1, node - 1, -node]
        case list() | tuple():
            return [node[1:], node[:-1], node[::-1], [*node, *node[:1]]]
        case Mapping():
            return [{"step": "empty", "by": None}, *(part for _, part in places(node) if isinstance(part, Mapping))]
    return [changed_term(rng, node)] if isinstance(node, Term) else [None]


def forged(rng, evidence):
    """One part is altered, or gives way to another part of the same type."""
    parts = list(places(evidence))
    path, node = rng.choice(parts[1:] or parts)
    alike = [other for _, other in parts if type(other) is type(node)]
    return _with_part(evidence, path, rng.choice(rng.choice((alike, _substitutes(rng, node)))))
