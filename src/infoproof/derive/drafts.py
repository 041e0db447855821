"""The prose and the statements of a document."""

from collections.abc import Sequence
from functools import partialmethod

from infoproof.derive import statements
from infoproof.derive.citations import Result, citing
from infoproof.derive.editions import Words, literal
from infoproof.derive.formulas import Formula, Hypotheses, calculation_of, givens_of
from infoproof.derive.hypotheses import conditions, introduction
from infoproof.derive.passages import Passage
from infoproof.derive.settings import Setting
from infoproof.documents.model import Block, Equation, Heading, Paragraph, Statement, StatementKind, Text
from infoproof.notation import read_unit
from infoproof.terms import Binding, Given, Law, phrase


class Draft:
    """Each method checks what it is given at once, so that a failure has the line of the script.

    A text may hold `$notation$`, `{values to compute}`, `*emphasis*` and `[#references]`; titles are plain text.
    The main text takes its Korean version as `ko=`, and any other as the pair `("English", "한국어")`.
    """

    def __init__(self, title: str, *, ko: str | None = None, unit: str = "bits") -> None:
        self.title = literal(title, ko)
        self._setting = Setting(read_unit(unit))
        self._blocks: list[Block] = []
        self.results: list[Result] = []

    @property
    def blocks(self) -> tuple[Block, ...]:
        return tuple(self._blocks)

    def section(self, title: str, *, ko: str | None = None, label: str | None = None) -> None:
        self._blocks.append(Heading(literal(title, ko), label=label))

    def given(self, *hypotheses: Hypotheses) -> None:
        """Print hypotheses or values, which hold from here on. They continue a paragraph that comes just before."""
        givens = list(givens_of(hypotheses))
        self._setting = self._setting.including(givens)
        before = self._blocks.pop() if self._blocks and isinstance(self._blocks[-1], Paragraph) else None
        sentences = introduction(givens, self._setting)
        self._blocks.append(Paragraph((before.text, " ", sentences) if isinstance(before, Paragraph) else sentences))

    def say(self, text: str, *, ko: str | None = None, where: Hypotheses = ()) -> None:
        """A paragraph. `where` gives values that the text itself introduces."""
        passage = self._passage(where)
        self._blocks += [Paragraph(passage.text(text, ko)), *passage.cells()]

    def definition(
        self, statement: Formula, text: str, *, ko: str | None = None, given: Hypotheses = (), label: str | None = None
    ) -> None:
        """A text and the equation that it leads up to, which must agree with the kernel's own definition."""
        calculation = calculation_of(statement)
        local = [*givens_of(given), *calculation.carried]
        passage = self._passage(local)
        statements.certificates(calculation, passage.setting)
        passage.record(calculation.claim)
        body: list[Block] = [Paragraph(passage.text(text, ko)), Equation(calculation.claim, numbered=True)]
        if restrictions := conditions(dict.fromkeys(local)):
            body.append(phrase("derive.provided", conditions=restrictions))
        self._blocks += [Statement("definition", tuple(body), label=label), *passage.cells()]

    def _state(
        self,
        kind: StatementKind,
        statement: Formula,
        *,
        title: Words = "",
        given: Hypotheses = (),
        label: str | None = None,
        equation: str | None = None,
    ) -> None:
        """Prove a claim or a `calc` chain. `given` holds for it alone; `equation` labels its formula."""
        calculation = calculation_of(statement)
        local = [*givens_of(given), *calculation.carried]
        passage = self._passage(local)
        proof = statements.proof(calculation, passage.setting, brief=kind == "corollary")
        passage.record(calculation.claim)
        body = (*statements.assertion(calculation, passage.setting, equation), *self._values(local))
        stated = Statement(kind, body, "proved", literal(title), proof, label)
        self._blocks += [citing(stated, self.results), *passage.cells()]
        if label is not None:
            self.results.append(Result(label, passage.setting.problem(calculation.conclusion)))

    theorem = partialmethod(_state, "theorem")
    lemma = partialmethod(_state, "lemma")
    corollary = partialmethod(_state, "corollary")

    def quote(
        self,
        text: str,
        *,
        ko: str | None = None,
        formula: Formula = None,
        claim: Formula = None,
        title: Words = "",
        label: str | None = None,
    ) -> None:
        """A theorem without proof. A `formula` is only displayed; a `claim` is first searched for counterexamples."""
        passage = self._passage()
        body: list[Block] = [Paragraph(passage.text(text, ko))]
        if formula is not None:
            body.append(Equation(calculation_of(formula).claim, numbered=True))
        if claim is not None:
            calculation = calculation_of(claim)
            setting = passage.setting.including(calculation.carried)
            statements.check_quotable(calculation.claim, setting)
            body += statements.assertion(calculation, setting, None)
        self._blocks += [Statement("theorem", tuple(body), "quoted", literal(title), label=label), *passage.cells()]

    def counterexample(
        self, statement: Formula, *, title: Words = "", given: Hypotheses = (), label: str | None = None
    ) -> None:
        """A claim that must be false, with the case that the search finds against it."""
        calculation = calculation_of(statement)
        local = [*givens_of(given), *calculation.carried]
        passage = self._passage(local)
        passage.record(calculation.claim)
        lead = [Paragraph(introduction(local, passage.setting))] if local else []
        body = (*lead, *statements.refutation(calculation.claim, passage.setting))
        self._blocks += [Statement("example", body, "computed", literal(title), label=label), *passage.cells()]

    def example(
        self,
        values: Hypotheses,
        text: str,
        *,
        ko: str | None = None,
        unit: str | None = None,
        title: Words = "",
        label: str | None = None,
    ) -> None:
        """A text about particular values, which must meet the hypotheses in force."""
        passage = self._passage(values, unit)
        body = (Paragraph(self._about(values, passage, text, ko)),)
        self._blocks += [Statement("example", body, "computed", literal(title), label=label), *passage.cells()]

    def problem(
        self,
        number: int | None,
        text: str,
        *,
        ko: str | None = None,
        given: Hypotheses = (),
        unit: str | None = None,
        label: str | None = None,
    ) -> "Exercise":
        """An exercise under its own number, or with None the next one. Continue with `.solution(...)`."""
        passage = self._passage(given, unit)
        body = (Paragraph(self._about(given, passage, text, ko)),)
        statement = Statement("problem", body, label=label, number=None if number is None else str(number))
        self._blocks += [statement, *passage.cells()]
        return Exercise(self._blocks, statement, passage.setting)

    def _passage(self, hypotheses: Hypotheses = (), unit: str | None = None) -> Passage:
        return Passage(self._setting.including(givens_of(hypotheses), unit))

    def _about(self, values: Hypotheses, passage: Passage, text: str, ko: str | None) -> Text:
        return (*introduction(givens_of(values), passage.setting), passage.text(text, ko))

    def _values(self, givens: Sequence[Given]) -> list[Block]:
        read = self._setting.read(givens)
        values = tuple(given for given in read if isinstance(given, Binding | Law))
        return [phrase("derive.where", values=values)] if values else []


class Exercise:
    def __init__(self, blocks: list[Block], statement: Statement, setting: Setting) -> None:
        self._blocks, self._statement, self._setting = blocks, statement, setting

    def solution(self, text: str, *, ko: str | None = None, where: Hypotheses = ()) -> None:
        """The solution, which sees the problem's values."""
        passage = Passage(self._setting.including(givens_of(where)))
        solved = self._statement._replace(standing="computed", proof=(Paragraph(passage.text(text, ko)),))
        place = next(place for place, block in enumerate(self._blocks) if block is self._statement)
        self._blocks[place : place + 1] = [solved, *passage.cells()]
        self._statement = solved
