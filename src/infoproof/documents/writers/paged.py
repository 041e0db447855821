"""What the writers for paper share."""

from abc import abstractmethod

from infoproof.documents.fitting import Panel, is_unwieldy, panels
from infoproof.documents.model import Code, Table, Text
from infoproof.documents.numbering import Place
from infoproof.documents.writers.illustrated import IllustratedWriter
from infoproof.notation import to_text
from infoproof.terms import Given, Term

# A table of more rows than this may run on to the next page.
ROWS_KEPT_TOGETHER = 16


class PagedWriter(IllustratedWriter):
    """A page cannot scroll, so formulas and tables must be made to fit."""

    def mathematics(self, formula: Term | Given) -> str:
        return self.text(Code(to_text(formula))) if is_unwieldy(formula) else self.typeset(formula)

    def table(self, table: Table, place: Place | None) -> str:
        pieces = panels(table, self.plain)
        return "\n\n".join(self.panel(panel, table.caption, None if k else place) for k, panel in enumerate(pieces))

    @abstractmethod
    def typeset(self, formula: Term | Given) -> str: ...
    @abstractmethod
    def panel(self, panel: Panel, caption: Text, place: Place | None) -> str: ...
