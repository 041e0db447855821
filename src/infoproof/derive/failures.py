"""Where a script goes wrong, and why."""

import sys
from typing import NamedTuple

from infoproof.documents.model import Block, Document, Fields, Listing, Mark, Paragraph
from infoproof.documents.views.verdicts import remarks
from infoproof.documents.writers import terminal
from infoproof.judging import Judgement
from infoproof.notation import to_text
from infoproof.terms import phrase


class Origin(NamedTuple):
    file: str
    line: int

    def __str__(self) -> str:
        return f"{self.file}:{self.line}"

    @classmethod
    def of_caller(cls) -> "Origin":
        """The line of the author's that is running now."""
        frame = sys._getframe()
        while frame.f_back and frame.f_globals.get("__package__") == __package__:
            frame = frame.f_back
        return cls(frame.f_code.co_filename, frame.f_lineno)


class StepError(Exception):
    """A step that is not proved. Its `judgement` holds the counterexample, or what was tried."""

    def __init__(self, judgement: Judgement, origin: Origin) -> None:
        super().__init__(judgement, origin)
        self.judgement, self.origin = judgement, origin

    def __str__(self) -> str:
        return self.explanation("en")

    def explanation(self, lang: str) -> str:
        judgement = self.judgement
        step = judgement.link or judgement.problem.claim
        blocks: list[Block] = [Paragraph((Mark(judgement.verdict), "  ", step))]
        if judgement.counterexample:
            blocks += [phrase("verdict.counterexample"), Listing("\n".join(map(to_text, judgement.counterexample)))]
        blocks += [judgement.reason, Fields(tuple(remarks(judgement)))]
        return f"{self.origin}: {terminal.write(Document('', tuple(blocks), lang), 100).strip()}"
