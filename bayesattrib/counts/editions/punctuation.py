"""Finding the marks whose use goes with a source of the texts."""

from collections.abc import Iterable

import numpy as np

from bayesattrib.counts.words import MARKS

LEAST_GAP = 2  # in standard deviations between the texts of one side
LEAST_Z = 3
PRIOR_SD, PRIOR_TEXTS = 0.3, 2  # of a log rate; a few texts cannot show their own spread


def editors_marks(
    marks: np.ndarray, lengths: np.ndarray, sources: Iterable[np.ndarray]
) -> list[str]:
    """The marks that the two sides of any source use at rates far apart.

    `marks` is texts by marks. A source has 1 for its texts, -1 for those of another, and else 0.
    """
    rates = np.log((marks + 0.5) / lengths[:, None])
    found = np.zeros(len(MARKS), bool)
    for sides in sources:
        one, other = rates[sides > 0], rates[sides < 0]
        if len(one) and len(other):
            squares = len(one) * one.var(0) + len(other) * other.var(0) + PRIOR_TEXTS * PRIOR_SD**2
            spread = np.sqrt(squares / (len(one) + len(other) - 2 + PRIOR_TEXTS))
            gap = abs(one.mean(0) - other.mean(0)) / spread
            found |= gap >= max(LEAST_GAP, LEAST_Z * np.sqrt(1 / len(one) + 1 / len(other)))
    # An editor who changes two marks has punctuated the text anew.
    found |= found.sum() > 1
    return [mark for mark, aside in zip(MARKS, found, strict=True) if aside]
