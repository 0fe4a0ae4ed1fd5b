"""From raw scores to probabilities over the known authors: one scale for each length of text."""

from dataclasses import dataclass, replace
from typing import Self

import numpy as np
from scipy.optimize import minimize
from scipy.special import log_softmax, softmax

from bayesattrib.fitting.quadrature import NODES, WEIGHTS
from bayesattrib.validation.trials import Trials
from bayesattrib.validation.weights import trial_weights

KNOTS = np.log(2000) + np.log(4) * np.arange(-3, 5)  # 31 to 512,000 words
# The prior on the natural log of the scale: its level at 2,000 words, its slope in log length, and
# how far it may bend.
LEVEL_SD, SLOPE, SLOPE_SD, BEND_SD = 0.45, -0.45, 0.12, 0.12


def typical_scale(features: int) -> float:
    """The prior's centre for a word-rate model. The more features, the more they overlap."""
    return 0.9 * features**-0.22


def at_knots(words: np.ndarray) -> np.ndarray:
    """Texts by knots: the weights that interpolate in log length."""
    return np.column_stack([np.interp(np.log(words), KNOTS, row) for row in np.eye(len(KNOTS))])


@dataclass(frozen=True)
class Scale:
    """The posterior of the factor by which log scores must be multiplied.

    Attributes
    ----------
    mean, sd
        Of the factor's natural log, at each of `KNOTS`.
    largest
        The factor never exceeds this. For a model it is 1: validation only ever tempers its odds.
    trials
        The effective number of trials. With none wrong in n, an error rate of 1 in 2n + 2 is still
        to be expected (Jeffreys's rule), so that much probability is always spread over everyone.
    """

    mean: tuple[float, ...]
    sd: tuple[float, ...]
    largest: float
    trials: float

    @classmethod
    def fit(cls, trials: Trials, typical: float, largest: float = 1.0) -> Self:
        """Fit to the trials whose author was among the scored ones, authors weighing equally."""
        trials = trials.select(trials.truth >= 0)
        offset = KNOTS - np.log(2000)
        centre = np.log(typical) + SLOPE * offset
        bends = np.minimum.outer(*[np.abs(offset)] * 2) * (np.outer(offset, offset) > 0)
        precision = np.linalg.inv(
            LEVEL_SD**2 + SLOPE_SD**2 * np.outer(offset, offset) + BEND_SD**2 * bends
        )
        weights, basis = trial_weights(trials.passages), at_knots(trials.passages.words.to_numpy())
        scores = trials.by_author.to_numpy()
        truth = np.arange(len(scores)), trials.truth
        scores = scores - scores[truth][:, None]
        finite = np.where(np.isfinite(scores), scores, 0)

        def misfits(log_scale: np.ndarray) -> tuple[np.ndarray, np.ndarray, np.ndarray]:
            """Each trial's log loss, with its slope and information in the log scale."""
            scale = np.exp(basis @ log_scale)[:, None]
            logs = log_softmax(scale * scores, 1)
            first, second = ((np.exp(logs) * (scale * finite) ** k).sum(1) for k in (1, 2))
            return -logs[truth], first, second - first**2

        def loss(log_scale: np.ndarray) -> tuple[float, np.ndarray]:
            misfit, slope, _ = misfits(log_scale)
            pull = precision @ (log_scale - centre)
            return weights @ misfit + pull @ (
                log_scale - centre
            ) / 2, weights * slope @ basis + pull

        mean = centre
        if len(scores):
            mean = minimize(loss, centre, jac=True, bounds=np.c_[centre - 9, centre + 9]).x
            precision = precision + (basis.T * weights * misfits(mean)[2]) @ basis
        sd = np.sqrt(np.diag(np.linalg.inv(precision)))
        return cls(tuple(mean.tolist()), tuple(sd.tolist()), largest, float(weights.sum()))

    @property
    def doubt(self) -> float:
        """The share of any probability that this many trials leave undecided."""
        return 1 / (2 * self.trials + 2)

    def times(self, gain: float) -> Self:
        """With the factor multiplied at every length."""
        return replace(self, mean=tuple(value + float(np.log(gain)) for value in self.mean))

    def factor(self, words: np.ndarray, node: float = 0.0) -> np.ndarray:
        """The factor at these lengths, `node` standard deviations from its median."""
        curve = np.array(self.mean) + node * np.array(self.sd)
        return np.minimum(np.exp(np.interp(np.log(words), KNOTS, curve)), self.largest)

    def probabilities(self, scores: np.ndarray, words: np.ndarray) -> np.ndarray:
        """Texts by authors, given equal priors and that one of them wrote it."""
        averaged = sum(
            weight * softmax(self.factor(words, node)[:, None] * scores, 1)
            for node, weight in zip(NODES, WEIGHTS, strict=True)
        )
        present = np.isfinite(scores)
        return (1 - self.doubt) * averaged + self.doubt * present / present.sum(1, keepdims=True)
