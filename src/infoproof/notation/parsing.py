"""Text to a term, a claim or a given, with errors that point at the place."""

import re
from dataclasses import replace
from typing import Any, cast

from infoproof.notation.building import Misplaced, names_in
from infoproof.notation.scanning import Scanner, Token
from infoproof.notation.spelling import Respelled
from infoproof.notation.vocabulary import DECLARATIONS, FUNCTION_WORDS
from infoproof.terms import (
    Call,
    Claim,
    Declaration,
    Given,
    Independence,
    InputError,
    Kind,
    Law,
    Name,
    Term,
    bound_names,
    children,
    map_children,
    terms_of,
)
from infoproof.terms.limits import MAX_NESTING, MAX_TEXT_LENGTH

# By the text that cannot stand where it does, or else by the type of the token before it.
_ADVICE = {
    ",": "a list needs brackets, and a decimal a point",
    ":": "a ratio is written 3/4, and mutual information I(X;Y)",
    "RELATION": "the relations are =, !=, ~=, <, <=, > and >=",
    "PREFIX": "put the function's argument in brackets, as in log(-x) or log(x)^2",
}


class NameFault(InputError):
    """An error about a name or a function, which `locate` can point at."""

    def __init__(self, message: str, culprit: str) -> None:
        super().__init__(message)
        self.culprit = culprit


def parse(text: str) -> Term | Given:
    """Any text of the notation. Names are not read yet: `H(p)` has the head `H`, and `p = ...` is a Claim."""
    if len(text) > MAX_TEXT_LENGTH:
        raise InputError(f"the text has more than {MAX_TEXT_LENGTH:,} characters, which is the limit")
    plain = Respelled(text)
    scanner = Scanner(plain.text)
    try:
        return _parse(scanner)
    except NameFault as fault:
        raise InputError(fault.message, text, locate(text, fault.culprit)) from None
    except InputError as error:
        start = error.start if isinstance(error, Misplaced) else scanner.start
        raise InputError(error.message, text, plain.origin(start)) from None


def parse_term(text: str) -> Term:
    if not isinstance(term := parse(text), Term):
        raise InputError("an expression is needed here, not a statement; a claim goes to prove", text)
    return term


def parse_claim(text: str) -> Claim:
    if isinstance(claim := parse(text), Term):
        raise InputError("a claim needs a relation such as = or <=; an expression goes to eval", text, len(text))
    if not isinstance(claim, Claim):
        raise InputError("this can only be a given; a claim compares values, as in I(X;Z|Y) = 0", text)
    return claim


def parse_given(text: str) -> Given:
    if isinstance(given := parse(text), Term):
        raise InputError("a given binds a name or states a hypothesis, as in p = (1/2, 1/2) or x > 0", text, len(text))
    return given


def locate(text: str, culprit: str) -> int | None:
    """Where a name or a function first occurs in a text that parses."""
    plain = Respelled(text)
    for token in (scanner := Scanner(plain.text)):
        if culprit in _words(token):
            # A whole measure may be one token.
            inside = re.compile(rf"\b{re.escape(culprit)}\b").search(plain.text, token.start, scanner.end)
            return plain.origin(inside.start() if inside else token.start)
    return None


def _words(token: Token) -> tuple[object, ...]:
    match token.value:
        case Name(name) | ("apply", (Name(name),)):
            return (name,)
        case Call(head, args):
            return (head, *(arg.name for arg in args if isinstance(arg, Name)))
    return (getattr(token.value, "head", None), *getattr(token.value, "variables", ()))


def check_depth(terms: tuple[Term, ...]) -> None:
    """Everything that works on terms recurses, so their depth is bounded here."""
    for _ in range(MAX_NESTING + 1):
        if not (terms := tuple(child for term in terms for child in children(term))):
            return
    raise InputError(f"the expression is nested more than {MAX_NESTING} deep, which is the limit")


def _parse(scanner: Scanner) -> Term | Given:
    from lark import UnexpectedToken

    from infoproof.notation.machine import parser

    try:
        result = cast(Term | Given, parser().parse(cast(Any, scanner)))
    except UnexpectedToken:
        raise InputError(_unexpected(scanner)) from None
    scanner.start = 0
    if len(scanner.tokens) > MAX_NESTING // 2:
        check_depth(terms_of(result))
    heads = {token.value.head for token in scanner.tokens if token.type in ("FUNCTION", "OPERATOR")}
    if heads & {"sum", "mean", "apply", "independent", *DECLARATIONS}:
        result = _finish(result)
    unit = next((token.value for token in scanner.tokens if token.type == "UNIT"), None)
    return replace(result, unit=unit) if unit and isinstance(result, Claim) else result


def _unexpected(scanner: Scanner) -> str:
    if found := scanner.text[scanner.start : scanner.end][:20]:
        before = scanner.tokens[-2].type if scanner.tokens[1:] else ""
        advice = _ADVICE.get(found) or _ADVICE.get(before)
        return f"'{found}' cannot stand here" + (f"; {advice}" if advice else "")
    if "," in scanner.text and scanner.last.type == "VALUE":
        return _ADVICE[","]
    return "the text ends too early" if scanner.last.type else "there is nothing to read"


def _finish(result: Term | Given) -> Term | Given:
    match result:
        case Call("independent", groups):
            if len(groups) < 2:
                raise NameFault("independent takes at least two random variables", "independent")
            return Independence(tuple(names_in([group]) for group in groups))
        case Call(head, args) if head in DECLARATIONS:
            if not all(isinstance(arg, Name) for arg in args):
                raise NameFault(f"{head} declares names, as in {head}(a, b)", head)
            return Declaration(cast(Kind, head), names_in(args))
        case Claim():
            return result.map_sides(_indexed)
        case Law():
            return replace(result, table=_indexed(result.table))
    return _indexed(result) if isinstance(result, Term) else result


def _indexed(term: Term, indices: tuple[str, ...] = ()) -> Term:
    """Under a sum over `i`, read `p_i` and `p(i)` as `p[i]`. No other name may be applied."""
    match term:
        case Name(name) if indices and name not in indices:
            for cut in (place for place, char in enumerate(name) if char == "_" and place):
                subscript = name[cut + 1 :]
                parts = [subscript] if subscript in indices else list(subscript.replace("_", ""))
                if 0 < len(parts) < 3 and set(parts) <= set(indices):
                    return Call("index", (Name(name[:cut]), *map(Name, parts)))
        case Call("apply", (Name(name), *args)):
            if 0 < len(args) < 3 and all(isinstance(arg, Name) and arg.name in indices for arg in args):
                return Call("index", term.args)
            raise NameFault(_unknown_function(name), name)
        case Call(head) if head in ("independent", *DECLARATIONS):
            raise NameFault(f"{head}(...) is a given of its own, not part of an expression", head)
        case Call("sum" | "mean"):
            indices = (*indices, *bound_names(term))
    return map_children(term, lambda child: _indexed(child, indices))


def _unknown_function(name: str) -> str:
    from difflib import get_close_matches

    known = {word.lower(): word for word in sorted(FUNCTION_WORDS) if len(word) > 1}
    close = get_close_matches(name[:40].lower(), known, n=1, cutoff=0.75)
    advice = f"did you mean {known[close[0]]}?" if close else f"for a product, write {name[:40]}*(...)"
    return f"{name[:40]} is not a known function; {advice}"
