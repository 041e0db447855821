"""The two questions on which a proof splits into cases. Evaluation raises them where it needs an answer."""

from collections.abc import Sequence
from typing import TYPE_CHECKING

from infoproof.kernel.failures import Undecided, require
from infoproof.kernel.forms import ONE, Form
from infoproof.kernel.knowledge import Fact, is_polynomial
from infoproof.kernel.signs import ANY
from infoproof.kernel.sums import free_indices, renamed
from infoproof.kernel.values import SLOTS

if TYPE_CHECKING:
    from infoproof.kernel.cases import Case


class Split(Undecided):
    """The answer depends on a question that this case leaves open. `branches` cover the case between them."""

    def branches(self, case: "Case") -> list["Case"]:
        raise NotImplementedError

    def answers(self, case: "Case") -> list[tuple[Fact, ...]]:
        """The signs that each branch assumes."""
        raise NotImplementedError

    def posed_for(self, case: "Case") -> "Split":
        """The same question in an enclosing case, which has all the indices that it is about."""
        return self

    @property
    def indices(self) -> frozenset[str]:
        """The indices that the question is about."""
        raise NotImplementedError


class OpenSign(Split):
    """What is the sign of this form, which is defined throughout the case?"""

    def __init__(self, form: Form) -> None:
        super().__init__("a sign is not known")
        self.form = form

    def answers(self, case: "Case") -> list[tuple[Fact, ...]]:
        return [((self.form, frozenset({sign})),) for sign in (1, -1, 0) if sign in case.signs(self.form)]

    def branches(self, case: "Case") -> list["Case"]:
        return [case.assuming(*answer).propagated(sorted(self.indices)) for (answer,) in self.answers(case)]

    @property
    def indices(self) -> frozenset[str]:
        return free_indices(self.form)


class OpenExistence(Split):
    """Are there `count` indices, named as the case would name its next ones, at which all these signs hold?"""

    def __init__(self, case: "Case", count: int, conditions: Sequence[Fact]) -> None:
        super().__init__("a sum may have a term that is not finite")
        self.names, self.conditions = case.next_indices(count), tuple(conditions)

    def answers(self, case: "Case") -> list[tuple[Fact, ...]]:
        return [self.conditions, ()]

    def branches(self, case: "Case") -> list["Case"]:
        require(self.names == case.next_indices(len(self.names)), "the question was posed in another case")
        some = case.with_indices(len(self.names))
        for form, signs in self.conditions:
            some = some.assuming(some.admitted(form), signs)
        (form, signs), *others = self.conditions or [(ONE, ANY)]
        if len(self.names) == 1 and not others and is_polynomial(form):
            return [some, case.assuming_everywhere(renamed(form, {self.names[0]: SLOTS[0]}), ANY - signs)]
        return [some, case.changed(exclusions=(*case.exclusions, self))]

    def posed_for(self, case: "Case") -> Split:
        names = dict(zip(self.names, case.next_indices(len(self.names)), strict=True))
        return OpenExistence(case, len(names), [(renamed(form, names), signs) for form, signs in self.conditions])

    @property
    def indices(self) -> frozenset[str]:
        return frozenset().union(*(free_indices(form) for form, _ in self.conditions)) - set(self.names)
