"""PAN's answers, which run from 0 to 1 with 0.5 for no answer, and its measures of them."""

from dataclasses import dataclass
from typing import Self

import numpy as np

from bayesattrib.validation.metrics import auc


def c_at_1(answers: np.ndarray, same: np.ndarray) -> float:
    """Accuracy, with each unanswered problem credited at the share of all that were right."""
    right = np.where(same, answers > 0.5, answers < 0.5).mean()
    return float(right * (1 + (answers == 0.5).mean()))


@dataclass(frozen=True)
class AnswerScale:
    """Maps raw scores onto PAN's scale in order, with 0.5 for those in a band around `centre`."""

    centre: float
    band: float
    spread: float

    @classmethod
    def fit(cls, scores: np.ndarray, same: np.ndarray, centre: float) -> Self:
        """The band, of up to half the known cases, that gives them the best AUC times c@1."""
        bands = np.r_[0, np.quantile(np.abs(scores - centre), np.arange(1, 26) / 50)]

        def merit(scale: Self) -> float:
            answers = scale.answers(scores)
            return auc(answers, same) * c_at_1(answers, same)

        return max((cls(centre, band, scores.std() or 1.0) for band in bands), key=merit)

    def answers(self, scores: np.ndarray) -> np.ndarray:
        """Answers, which are not probabilities."""
        offsets = scores - self.centre
        squashed = 0.5 + np.arctan(offsets / self.spread) / np.pi
        return np.where(np.abs(offsets) <= self.band, 0.5, squashed)
