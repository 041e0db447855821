"""The ways in which the kernel declines to give a value or a verdict."""

from infoproof.terms import Phrase, Term


class Rejected(Exception):
    """The evidence does not establish what it is offered for."""


class Undecided(Rejected):
    """The kernel cannot tell a sign or a value. That is no evidence either way."""


class Undefined(Exception):
    """A term has no value, at every point under consideration. `term` is the innermost one that has none."""

    def __init__(self, why: Phrase, term: Term | None = None) -> None:
        super().__init__(why.key)
        self.why, self.term = why, term


def require(condition: object, failure: str) -> None:
    if not condition:
        raise Rejected(failure)
