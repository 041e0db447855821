"""Working as plain lines, for Python and JSON."""

from infoproof.documents.model import Text
from infoproof.documents.texts import say
from infoproof.terms import Chain, Working


def working_lines(working: Working, lang: str) -> list[str]:
    return [say(text, lang) for step in working for text in (_rows(step) if isinstance(step, Chain) else [step])]


def _rows(chain: Chain) -> list[Text]:
    rows: list[Text] = [
        (f"{line.relation} ", line.term, ("  [", line.reason, "]") if line.reason else "") for line in chain.lines
    ]
    return [(chain.start, " ", rows[0]), *rows[1:]] if rows else [chain.start]
