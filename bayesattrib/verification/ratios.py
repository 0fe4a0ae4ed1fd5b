"""From a verifier's raw scores to likelihood ratios, by way of known cases."""

from dataclasses import dataclass
from typing import Self

import numpy as np
import pandas as pd
from scipy.optimize import minimize
from scipy.special import expit

PRIOR_SD = 5.0  # of the natural-log ratio: at the scores' centre, and per standard deviation
LEAST_GAIN = 1.92  # in natural-log likelihood; noise passes this about one time in forty


def case_weights(cases: pd.DataFrame) -> np.ndarray:
    """Weights that sum to 1, with the two classes equal, and the authors equal within each."""
    per_author = cases.groupby(["same", "author"]).author.transform("size")
    authors = cases.groupby("same").author.transform("nunique")
    return (0.5 / (per_author * authors)).to_numpy()


@dataclass(frozen=True)
class RatioCalibrator:
    """A rising line from score to natural-log likelihood ratio, cut off at both ends.

    Attributes
    ----------
    even_score
        The score that favours neither side.
    slope
        Zero, so that every ratio is 1, unless the known cases show that the score says something.
    least, most
        The bounds: n works of other authors cannot show a mistake to be rarer than 1 in n + 1,
        and likewise for the works of the same author.
    """

    even_score: float
    slope: float
    least: float
    most: float

    @classmethod
    def fit(cls, cases: pd.DataFrame) -> Self:
        """Logistic regression with a normal prior.

        Parameters
        ----------
        cases
            A row per known case: its `score`, whether the claimed author was the `same` as the
            true one, and the `author` and `work` of the text in question. Both classes occur.
        """
        score, same = cases.score.to_numpy(float), cases.same.to_numpy(bool)
        if not np.isfinite(score).all():
            raise ValueError("a known case has a score that is not finite")
        works = cases.drop_duplicates(["same", "author", "work"]).same
        true, false = works.sum(), (~works).sum()
        weights = case_weights(cases)
        centre = weights @ score
        spread = np.sqrt(weights @ (score - centre) ** 2) if np.ptp(score) else 1.0
        design = np.column_stack([np.ones(len(score)), (score - centre) / spread])
        # Cases from one work are not independent, and the smaller class limits what is known.
        weights = weights * 4 * true * false / (true + false)

        def loss(line: np.ndarray) -> tuple[float, np.ndarray]:
            logs = design @ line
            misfit = weights @ np.logaddexp(0, np.where(same, -logs, logs))
            gradient = (weights * (expit(logs) - same)) @ design
            return misfit + line @ line / (2 * PRIOR_SD**2), gradient + line / PRIOR_SD**2

        best = minimize(loss, np.zeros(2), jac=True, bounds=[(None, None), (0, None)])
        (offset, slope), gain = best.x, loss(np.zeros(2))[0] - best.fun
        if gain < LEAST_GAIN:
            return cls(float(centre), 0.0, 0.0, 0.0)
        even_score = centre - offset / slope * spread
        return cls(even_score, slope / spread, -np.log(true + 1), np.log(false + 1))

    def ratios(self, scores: np.ndarray) -> np.ndarray:
        """How many times likelier each score is if the author is the same than if not."""
        return np.exp(np.clip(self.slope * (scores - self.even_score), self.least, self.most))
