"""Forms as plain data. Reading one goes through the constructors, so that no malformed atom reaches the kernel.

A form is a list of terms `[coefficient, [atom, exponent], ...]`. An atom is `["variable", name, index, ...]`,
`["pi"]`, `["sum", index, form]` or `[kind, form]`.
"""

import re
from fractions import Fraction
from typing import Any

from flint import fmpq

from infoproof.kernel.forms import Atom, Exponent, Form, fraction, product, total
from infoproof.kernel.sums import is_canonical
from infoproof.terms import InputError

MAX_EXPONENT_BITS = 4096


def form_data(form: Form) -> list[Any]:
    return [
        [fraction(value), *([_atom_data(atom), exponent] for atom, exponent in monomial)]
        for monomial, value in sorted(form.terms.items())
    ]


def _atom_data(atom: Atom) -> list[Any]:
    if atom.kind == "variable":
        return [atom.kind, atom.name, *atom.indices]
    return [atom.kind] if atom.kind == "pi" else [atom.kind, *atom.indices, form_data(atom.argument)]


def read_form(data: Any) -> Form:
    if not isinstance(data, list):
        raise InputError("the certificate has a malformed form")
    return total(map(_read_term, data))


def _read_term(data: Any) -> Form:
    match data:
        case [Fraction() as value, *factors] if value:
            return product(dict(map(_read_power, factors)), fmpq(value.numerator, value.denominator))
    raise InputError("the certificate has a malformed term of a form")


def _read_power(data: Any) -> tuple[Atom, Exponent]:
    match data:
        case [written, int() | Fraction() as exponent] if type(exponent) is not bool:
            atom = _read_atom(written)
            # These are the powers that a form never holds, as `product` multiplies them out.
            expands = {"base": exponent >= 1, "abs": exponent >= 2}.get(atom.kind, False)
            if not expands and (exponent.numerator * exponent.denominator).bit_length() <= MAX_EXPONENT_BITS:
                return atom, exponent
    raise InputError("the certificate has a malformed power")


def _read_atom(data: Any) -> Atom:
    match data:
        case ["variable", str() as name, *indices] if all(map(_is_index, indices)):
            return Atom("variable", name=name, indices=tuple(indices))
        case ["pi"]:
            return Atom("pi")
        case ["sum", index, summand] if _is_index(index):
            atom = Atom("sum", read_form(summand), indices=(index,))
            # Two spellings of one sum would become one atom when an index is renamed, and could then cancel.
            if is_canonical(atom):
                return atom
        case ["ln" | "base" | "exp" | "abs" | "floor" | "group" as kind, written]:
            argument = read_form(written)
            constant = argument.constant
            if constant is None or (kind == "exp" and constant == 1) or (kind in ("ln", "base") and _is_base(constant)):
                return Atom(kind, argument)
    raise InputError("the certificate has a malformed atom")


def _is_index(index: Any) -> bool:
    return isinstance(index, str) and re.fullmatch("[#i]?[0-9]{1,4}", index) is not None


def _is_base(constant: fmpq) -> bool:
    return bool(constant.q == 1 and constant > 1)
