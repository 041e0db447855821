"""Prose with mathematics, computed values and references in it, and the notebook cell that computes them again."""

import json
import re
from collections.abc import Iterator

from infoproof.derive.amounts import Style, amount
from infoproof.derive.editions import Bilingual, Link, Words, bilingual
from infoproof.derive.failures import Origin
from infoproof.derive.settings import Setting, prove
from infoproof.documents.model import Block, Cell, Code, Emphasis, Text
from infoproof.notation import parse, parse_term, to_text
from infoproof.terms import Claim, InputError, Term

IMPORTS = Cell("from IPython.display import display\n\nimport infoproof")

_MARKUP = re.compile(
    r"\\(?P<escaped>[\\$`{}*\[\]])"
    r"|\$(?P<typeset>[^$]+)\$"
    r"|`(?P<code>[^`]+)`"
    r"|\{(?P<computed>(?:[^{}]|\{[^{}]*\})+)\}"
    r"|\*(?P<emphasis>[^*\s](?:[^*]*[^*\s])?)\*"
    r"|\[(?P<words>[^\[\]]+)\]\(#(?P<worded>[^()]+)\)"
    r"|\[#(?P<label>[^\[\]]+)\]"
    r"|(?P<unpaired>[${}])"
)
_COMPUTED = re.compile(r"(?P<formula>.*?)(?P<named>(?<![<>!~=])=)?\s*(?::(?P<style>[\w. ]*))?", re.DOTALL)


class Passage:
    """The texts of one statement or paragraph. It remembers what they computed."""

    def __init__(self, setting: Setting) -> None:
        self.setting = setting
        self._computed: dict[tuple[Term | Claim, Setting], None] = {}

    def text(self, words: Words, ko: str | None = None) -> Text:
        return bilingual(self._read, words, ko)

    def record(self, subject: Term | Claim, setting: Setting | None = None) -> None:
        self._computed[subject, setting or self.setting] = None

    def cells(self) -> tuple[Block, ...]:
        if not self._computed:
            return ()
        code = Bilingual(*("\n".join(self._lines(lang)) for lang in ("en", "ko")))
        return (Cell(code),)  # type: ignore[arg-type]  # an edition chooses the language

    def _lines(self, lang: str) -> Iterator[str]:
        last: list[str] = []
        for subject, setting in self._computed:
            terms = subject.sides if isinstance(subject, Claim) else (subject,)
            givens = list(map(to_text, setting.about(terms)))
            if givens and givens != last:
                yield f"given = {quoted(last := givens)}"
            options = [*["given"] * bool(givens), *[f'unit="{setting.unit}"'] * (setting.unit != "bits")]
            arguments = ", ".join([quoted(to_text(subject)), *options, *[f'lang="{lang}"'] * (lang != "en")])
            yield f"display(infoproof.{'prove' if isinstance(subject, Claim) else 'evaluate'}({arguments}))"

    def _read(self, source: str) -> Text:
        if not isinstance(source, str):
            raise InputError(f"a text is a string, or a pair of an English and a Korean one, not {source!r}")
        source = " ".join(source.split())
        parts: list[object] = []
        position = 0
        for found in _MARKUP.finditer(source):
            parts += [source[position : found.start()], self._marked(found)]
            position = found.end()
        return tuple(filter(None, (*parts, source[position:])))  # type: ignore[arg-type]  # an edition resolves links

    def _marked(self, found: re.Match[str]) -> Text | Link:
        kind = found.lastgroup or ""
        match kind:
            case "typeset":
                return parse(found[kind])
            case "code":
                return Code(found[kind])
            case "computed":
                return self._compute(found[kind])
            case "emphasis":
                return Emphasis(self._read(found[kind]))
            case "worded" | "label":
                return Link(found[kind], found["words"], Origin.of_caller())
            case "unpaired":
                message = f"this {found[0]} has no partner; for the character itself write \\{found[0]}"
                raise InputError(message, found.string, found.start())
        return found[kind]

    def _compute(self, source: str) -> Text:
        parts = _COMPUTED.fullmatch(source)
        if parts is None or not parts["formula"].strip():
            raise InputError("braces must hold a formula", source)
        style = Style.of(parts["style"] or "")
        setting = self.setting.including((), style.unit)
        subject = parse_term(parts["formula"]) if parts["named"] else parse(parts["formula"])
        if not isinstance(subject, Term | Claim):
            raise InputError("braces must hold a value to compute or a claim to prove", source)
        self.record(subject, setting)
        if isinstance(subject, Claim):
            return prove(setting.problem(subject), Origin.of_caller()).problem.claim
        return amount(subject, setting, style, named=bool(parts["named"]))


def quoted(value: object) -> str:
    """A string, or a list of them, as Python source."""
    return json.dumps(value, ensure_ascii=False)
