"""The Python that recomputes a result, for the cells of a saved notebook."""

from collections.abc import Iterable

from infoproof.notation import to_text
from infoproof.terms import Claim, Declaration, Given, Term


def written_givens(givens: Iterable[Given]) -> list[str]:
    return [to_text(given) for given in givens if not (isinstance(given, Declaration) and given.implied)]


def recomputing(function: str, subject: Term | Claim, givens: Iterable[Given], **options: object) -> str:
    options = {"given": written_givens(givens), **options}
    arguments = "".join(f", {name}={value!r}" for name, value in options.items() if value)
    return f"import infoproof\n\ninfoproof.{function}({to_text(subject)!r}{arguments})"
