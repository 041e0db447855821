"""What the writers for paper share."""

from abc import abstractmethod
from collections.abc import Iterable

from infoproof.documents.fitting import Panel, is_unwieldy, panels
from infoproof.documents.model import Block, Code, Equation, Paragraph, Statement, Table, Text
from infoproof.documents.numbering import Place
from infoproof.documents.writers.illustrated import IllustratedWriter, headed_proof
from infoproof.notation import to_text
from infoproof.terms import Chain, Given, Phrase, Term

# A table of more rows than this may run on to the next page.
ROWS_KEPT_TOGETHER = 16


class PagedWriter(IllustratedWriter):
    """A page cannot scroll, so formulas and tables must be made to fit."""

    BOX: str
    BOX_AFTER_TEXT: str

    def mathematics(self, formula: Term | Given) -> str:
        return self.text(Code(to_text(formula))) if is_unwieldy(formula) else self.typeset(formula)

    def table(self, table: Table, place: Place | None) -> str:
        pieces = panels(table, self.plain)
        return "\n\n".join(self.panel(panel, table.caption, None if k else place) for k, panel in enumerate(pieces))

    def equation(self, formula: Term | Given | Chain, place: Place | None, ending: str = "") -> str:
        shown = formula.start if isinstance(formula, Chain) and not formula.lines else formula
        return self.display(shown, self.anchor(place) + self.text(place.name) if place else ending)

    def proof(self, statement: Statement) -> str:
        return self.blocks(headed_proof(statement), boxed=statement.kind != "problem") if statement.proof else ""

    def blocks(self, blocks: Iterable[Block], *, boxed: bool = False) -> str:
        """The box that ends a proof stands on its last line: where a display would have its number."""
        written, listed = [], list(blocks)
        for block, following in zip(listed, [*listed[1:], None], strict=False):
            if boxed and following is None and isinstance(block, Chain):
                written.append(self.equation(block, None, self.BOX))
            elif boxed and following is None:
                written.append(self.block(block) + self.BOX_AFTER_TEXT)
            elif isinstance(block, Paragraph | Phrase) and isinstance(following, Chain | Equation):
                written.append(self.lead_in(self.block(block)))
            else:
                written.append(self.block(block))
        return "\n\n".join(filter(None, written))

    @abstractmethod
    def lead_in(self, written: str) -> str:
        """A paragraph that stays on the page of the display after it."""

    @abstractmethod
    def display(self, formula: Term | Given | Chain, number: str) -> str: ...
    @abstractmethod
    def typeset(self, formula: Term | Given) -> str: ...
    @abstractmethod
    def panel(self, panel: Panel, caption: Text, place: Place | None) -> str: ...
