"""The tables that ship with the package.

play-tennis: the Saturday mornings of J. R. Quinlan, "Induction of Decision Trees", Machine Learning 1 (1986), 81-106.
"""

from pathlib import Path

EXAMPLES = {path.stem: path for path in Path(__file__).parent.glob("*.csv")}
