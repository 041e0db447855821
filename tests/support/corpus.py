"""The project's lists of true and false claims about any distributions and real numbers."""

import re
from pathlib import Path
from typing import NamedTuple

from infoproof.notation import read_problem


class Case(NamedTuple):
    name: str
    unit: str
    givens: list[str]
    claim: str

    @property
    def problem(self):
        return read_problem(self.claim, self.givens, self.unit)


def _cases(file):
    for line in (Path(__file__).parent / file).read_text(encoding="utf-8").splitlines():
        if not line.startswith("#"):
            name, unit, givens, claim = (field.strip() for field in re.split(r"(?<= )\|(?= )", line))
            yield Case(name, unit, [given.strip() for given in givens.split(";") if given], claim)


TRUE = list(_cases("true_claims.txt"))
FALSE = list(_cases("false_claims.txt"))
