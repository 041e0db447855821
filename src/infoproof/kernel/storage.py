"""Certificates as versioned JSON. Loading trusts nothing: it checks every node's shape, then replays the evidence.

Plain data is plain JSON. A fraction, term or statement is an object whose key `$` names its class.
"""

import json
import re
from collections.abc import Callable, Iterable, Mapping
from dataclasses import fields
from decimal import Decimal
from fractions import Fraction
from typing import Any, get_args

from flint import fmpz

from infoproof.kernel.failures import Rejected, Undefined
from infoproof.kernel.form_data import form_data, read_form
from infoproof.kernel.forms import Form
from infoproof.kernel.theorems import Certificate, Theorem
from infoproof.terms import (
    RELATIONS,
    Binding,
    Call,
    Claim,
    Declaration,
    Given,
    Independence,
    Information,
    InputError,
    Kind,
    Law,
    Markov,
    Name,
    Number,
    Problem,
    Quantity,
    Term,
    Vector,
    free_names,
    terms_of,
    walk,
)  # fmt: skip
from infoproof.terms.heads import ARITY, UNITS
from infoproof.terms.limits import MAX_CERTIFICATE_BYTES, MAX_NUMBER_BITS

FORMAT, VERSION = "infoproof certificates", 1

Shape = Callable[[Any], object]


def dumps(theorems: Iterable[Theorem]) -> str:
    entries = [
        {"holds": theorem.holds, "problem": theorem.certificate.problem, "evidence": theorem.certificate.evidence}
        for theorem in theorems
    ]
    return json.dumps(encode({"format": FORMAT, "version": VERSION, "certificates": entries})) + "\n"


def loads(text: str | bytes) -> tuple[Theorem, ...]:
    """The theorems of a saved file, each checked again, or an InputError that says why the file is refused."""
    if len(text) > MAX_CERTIFICATE_BYTES:
        raise InputError(f"a certificate may have at most {MAX_CERTIFICATE_BYTES:,} bytes")
    try:
        data = json.loads(text)
    except (ValueError, RecursionError) as error:
        raise InputError(f"this is not a certificate: it cannot be read as JSON ({error})") from error
    if not isinstance(data, dict) or data.get("format") != FORMAT:
        raise InputError("this is not a certificate: `infoproof prove CLAIM -o proof.json` writes one")
    if type(data.get("version")) is not int or data["version"] != VERSION:
        raise InputError(f"the certificate is not of format version {VERSION}, which this release reads")
    try:
        entries = decode(data.get("certificates"))
    except RecursionError as error:
        raise InputError("the certificate is nested too deeply") from error
    _expect(isinstance(entries, list) and entries, "list of certificates")
    return tuple(map(_replayed, entries))


def _replayed(entry: Any) -> Theorem:
    _expect(isinstance(entry, dict) and set(entry) == {"holds", "problem", "evidence"}, "entry")
    _expect(isinstance(entry["problem"], Problem) and isinstance(entry["evidence"], dict), "entry")
    try:
        theorem = Theorem(Certificate(entry["problem"], entry["evidence"]))
    except (Rejected, Undefined, ValueError) as error:
        raise InputError(f"the kernel rejects the certificate: {error}") from error
    if theorem.holds is not entry["holds"]:
        raise InputError("the kernel rejects the certificate: its evidence gives the opposite verdict")
    return theorem


def encode(value: object) -> Any:
    if value is None or isinstance(value, bool | str) or (isinstance(value, int) and value.bit_length() < 54):
        return value
    if isinstance(value, int):
        return {"$": "Integer", "digits": str(fmpz(value))}
    if isinstance(value, Fraction):
        return {"$": "Fraction", "digits": f"{fmpz(value.numerator)}/{fmpz(value.denominator)}".removesuffix("/1")}
    if isinstance(value, Form):
        return {"$": "Form", "terms": encode(form_data(value))}
    if isinstance(value, list | tuple):
        return [encode(item) for item in value]
    if isinstance(value, Mapping) and all(isinstance(key, str) and key != "$" for key in value):
        return {key: encode(item) for key, item in value.items()}
    if isinstance(value, Term | Given | Problem):
        written = (field.name for field in fields(value) if getattr(value, field.name) != field.default)
        return {"$": type(value).__name__} | {name: encode(getattr(value, name)) for name in written}
    raise TypeError(f"a {type(value).__name__} is not plain data")


def decode(data: Any) -> Any:
    _expect(not isinstance(data, float), "number: floats are not exact")
    if isinstance(data, list):
        return [decode(item) for item in data]
    if not isinstance(data, dict):
        return data
    if "$" not in data:
        return {key: decode(item) for key, item in data.items()}
    tag = data["$"]
    if tag in ("Integer", "Fraction"):
        return _rational(data.get("digits"), whole=tag == "Integer")
    if tag == "Form":
        return read_form(decode(data.get("terms")))
    _expect(isinstance(tag, str) and tag in _CLASSES, "tag")
    kind = _CLASSES[tag]
    try:
        node = kind(**{key: _frozen(decode(item)) for key, item in data.items() if key != "$"})
    except TypeError:
        node = None
    _expect(node is not None and _SHAPES[kind](node), tag)
    return node


def _expect(condition: object, what: str) -> None:
    if not condition:
        raise InputError(f"the certificate has a malformed {what}")


def _frozen(value: Any) -> Any:
    return tuple(map(_frozen, value)) if isinstance(value, list) else value


def _rational(digits: Any, whole: bool) -> int | Fraction:
    _expect(isinstance(digits, str) and len(digits) < MAX_NUMBER_BITS, "or huge number")
    _expect(re.fullmatch("-?[0-9]+" if whole else "-?[0-9]+(/[1-9][0-9]*)?", digits), "number")
    parts = [int(fmpz(part)) for part in digits.split("/")]
    return parts[0] if whole else Fraction(*parts)


def _each(items: Any, shape: Shape, least: int = 0) -> bool:
    return isinstance(items, tuple) and len(items) >= least and all(map(shape, items))


def _is_name(name: Any) -> bool:
    return isinstance(name, str)


def _is_term(term: Any) -> bool:
    return isinstance(term, Term)


def _is_label(label: Any) -> bool:
    return _each(label.entries, _is_label) if isinstance(label, Vector) else isinstance(label, Number | Name)


def _is_event(event: Any) -> bool:
    return isinstance(event, tuple) and len(event) == 2 and _is_name(event[0]) and _is_label(event[1])


def _are_groups(groups: Any, least: int) -> bool:
    return _each(groups, lambda group: _each(group, _is_name, 1), least)


def _is_spelling(written: str, value: Fraction) -> bool:
    """What is shown must be what is checked."""
    spelled = re.fullmatch(r"((?:[0-9]+\.?[0-9]*|\.[0-9]+)(?:[eE][-+]?[0-9]{1,6})?)(\.\.\.)?(%?)(\.\.\.)?", written)
    return spelled is not None and Fraction(Decimal(spelled[1])) == value * (100 if spelled[3] else 1)


def _is_number(node: Number) -> bool:
    return isinstance(node.value, Fraction) and (
        node.written is None or (isinstance(node.written, str) and _is_spelling(node.written, node.value))
    )


def _is_call(node: Call) -> bool:
    if not isinstance(node.head, str) or node.head not in ARITY:
        return False
    least, most = ARITY[node.head]
    return _each(node.args, _is_term, least) and (most is None or len(node.args) <= most)


def _is_vector(node: Vector) -> bool:
    return _each(node.entries, _is_term, 1) and (
        node.labels is None or (_each(node.labels, _is_label) and len(node.labels) == len(node.entries))
    )


def _is_claim(node: Claim) -> bool:
    return (
        _each(node.sides, _is_term)
        and _each(node.relations, lambda relation: relation in tuple(RELATIONS), 1)
        and len(node.sides) == len(node.relations) + 1
        and node.unit in (None, *UNITS)
    )


def _is_problem(node: Problem) -> bool:
    if not (isinstance(node.claim, Claim) and _each(node.givens, lambda given: isinstance(given, Given))):
        return False
    # A name is bound once, and before another's value uses it.
    later: set[str] = set()
    for binding in (given for given in reversed(node.givens) if isinstance(given, Binding)):
        is_rebound = binding.name in later
        later.add(binding.name)
        if is_rebound or not later.isdisjoint(free_names(binding.value)):
            return False
    return node.unit in UNITS and all(map(_shows_its_unit, node.givens))


def _shows_its_unit(given: Given) -> bool:
    """A given is shown as it was written, so a unit of its own must be written in it."""
    if not isinstance(given, Claim | Binding) or given.unit is None:
        return True
    return any(
        isinstance(part, Quantity) and part.unit == given.unit for term in terms_of(given) for part in walk(term)
    )


_SHAPES: dict[type, Shape] = {
    Number: _is_number,
    Name: lambda node: _is_name(node.name),
    Call: _is_call,
    Vector: _is_vector,
    Information: lambda node: (
        _are_groups(node.groups, 1) and _each(node.given, _is_name) and _each(node.events, _is_event)
    ),
    Quantity: lambda node: _is_term(node.value) and node.unit in UNITS,
    Claim: _is_claim,
    Binding: lambda node: _is_name(node.name) and _is_term(node.value) and node.unit in (None, *UNITS),
    Law: lambda node: _each(node.variables, _is_name, 1) and _is_term(node.table) and _each(node.parents, _is_name),
    Declaration: lambda node: (
        node.kind in get_args(Kind)
        and _each(node.names, _is_name, 1)
        and {type(node.joint), type(node.implied)} == {bool}
    ),
    Markov: lambda node: _are_groups(node.groups, 2),
    Independence: lambda node: _are_groups(node.groups, 1),
    Problem: _is_problem,
}
_CLASSES = {kind.__name__: kind for kind in _SHAPES}
