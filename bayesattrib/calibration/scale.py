"""From raw scores to probabilities over the known authors."""

from dataclasses import dataclass, field
from typing import Self

import numpy as np
from scipy.special import log_softmax, softmax

from bayesattrib.calibration.trials import Trials
from bayesattrib.calibration.weights import trial_weights
from bayesattrib.constants import USUAL_FEATURES, USUAL_WORDS, Constants
from bayesattrib.corpus.corpus import SOMEONE_ELSE
from bayesattrib.inference.quadrature import NODES, WEIGHTS
from bayesattrib.prediction.scores import Scores, usual_weights

KNOTS = np.log(USUAL_WORDS) + np.log(4) * np.arange(-3, 5)  # 31 to 512,000 words
# For scores in an arbitrary unit: weak priors on the log factor and on its power of length.
UNIT_SD, POWER_SD = 1.5, 0.5


def line_prior(scores: np.ndarray, features: int, constants: Constants) -> np.ndarray:
    """The centres and widths of the log factor at the usual length, and of its power of length.

    `features` is 0 if the scores are not a model's.
    """
    c = constants
    if features:
        level = c.scale_level * (features / USUAL_FEATURES) ** c.scale_feature_power
        return np.array(
            [[np.log(level), c.scale_length_power], [c.scale_level_sd, c.scale_length_sd]]
        )
    spread = np.nanstd(scores, axis=1).mean() if len(scores) else 1
    return np.array([[-np.log(spread or 1), 0], [UNIT_SD, POWER_SD]])


def line_design(log_words: np.ndarray) -> np.ndarray:
    """Lengths by the two coefficients of the log factor."""
    return np.column_stack([np.ones(len(log_words)), log_words - np.log(USUAL_WORDS)])


@dataclass(frozen=True)
class Scale:
    """The posterior of the factor by which scores must be multiplied, and of each stream's weight.

    Attributes
    ----------
    mean, sd
        Of the factor's natural log, at each of `KNOTS`.
    largest
        The factor never exceeds this. For a model it is 1: validation only ever tempers its odds.
    trials
        The effective number of trials. With none wrong in n, an error rate of 1 in 2n + 2 is still
        to be expected (Jeffreys's rule), so that much probability is always spread over everyone.
    weights
        Of each stream but the first, which weighs 1.
    novelty_power
        The factor falls by this power of a text's distance beyond the usual.
    """

    mean: tuple[float, ...]
    sd: tuple[float, ...]
    largest: float
    trials: float
    weights: dict[str, float] = field(default_factory=dict)
    novelty_power: float = 0.0

    @classmethod
    def fit(
        cls, trials: Trials, features: int, constants: Constants, novelty: np.ndarray | float = 0.0
    ) -> Self:
        """Fit to the trials whose author was among the scored ones, authors weighing equally."""
        from scipy.optimize import minimize

        inside = trials.truth >= 0
        trials, novelty = trials.select(inside), np.broadcast_to(novelty, len(inside))[inside]
        tables = [trials.scores.total, *trials.scores.streams.values()]
        parts = np.array([table[trials.scores.authors].to_numpy(float) for table in tables])
        truth, absent = (np.arange(parts.shape[1]), trials.truth), np.isnan(parts[0])
        line, line_sd = line_prior(parts[0], features, constants)
        parts = np.nan_to_num(parts - parts[:, *truth][..., None])
        design = np.c_[line_design(np.log(trials.words)), novelty]
        size, streams = design.shape[1], len(parts) - 1
        usual = list(usual_weights(trials.scores.streams, constants).values())
        centre = np.r_[line, constants.distance_power, np.log(usual)]
        widths = np.r_[
            line_sd,
            constants.distance_power / 4,
            np.full(streams, constants.stream_weight_sd),
        ]
        precision = np.diag(1 / (np.square(widths) + 1e-8))
        weights = trial_weights(trials.passages, constants)

        def misfits(x: np.ndarray) -> tuple[float, np.ndarray, np.ndarray]:
            """The log loss, its gradient, and each trial's information in the log factor."""
            factor = np.exp(design @ x[:size])[:, None]
            logits = factor * (parts[0] + np.tensordot(np.expm1(x[size:]), parts[1:], 1))
            logs = log_softmax(np.where(absent, -np.inf, logits), 1)
            chances = np.exp(logs)
            first, second = ((chances * logits**k).sum(1) for k in (1, 2))
            by_stream = np.exp(x[size:]) * ((chances * factor * parts[1:]).sum(2) @ weights)
            gradient = np.r_[weights * first @ design, by_stream]
            return -weights @ logs[truth], gradient, second - first**2

        def loss(x: np.ndarray) -> tuple[float, np.ndarray]:
            (misfit, gradient, _), pull = misfits(x), precision @ (x - centre)
            return misfit + pull @ (x - centre) / 2, gradient + pull

        x, information = centre, precision[:size, :size]
        if len(weights):
            x = minimize(loss, centre, jac=True, bounds=np.c_[centre - 9, centre + 9]).x
            information = information + (design.T * weights * misfits(x)[2]) @ design
        knots, covariance = line_design(KNOTS), np.linalg.inv(information)[:2, :2]
        return cls(
            tuple((knots @ x[:2]).tolist()),
            tuple(np.sqrt(np.diag(knots @ covariance @ knots.T)).tolist()),
            1.0 if features else np.inf,
            float(weights.sum()),
            dict(zip(trials.scores.streams, np.exp(x[size:]).tolist(), strict=True)),
            min(float(x[size - 1]), 0.0),
        )

    @property
    def doubt(self) -> float:
        """The share of any probability that this many trials leave undecided."""
        return 1 / (2 * self.trials + 2)

    def weighed(self, scores: Scores) -> np.ndarray:
        """Texts by authors, and last a newcomer: the total, with each stream at its weight.

        An author who was not scored has minus infinity. Where a method has no newcomer, the mean
        of the authors stands for one.
        """
        total = scores.weighed(self.weights)
        authors = total[scores.authors]
        return np.c_[authors.fillna(-np.inf), total.get(SOMEONE_ELSE, authors.mean(axis=1))]

    def factor(self, words: np.ndarray, node: float | np.ndarray = 0.0) -> np.ndarray:
        """The factor at these lengths, `node` standard deviations from its median."""
        mean, sd = (np.interp(np.log(words), KNOTS, curve) for curve in (self.mean, self.sd))
        return np.minimum(np.exp(mean + node * sd), self.largest)

    def widening(self, novelty: np.ndarray | float) -> np.ndarray:
        """The further factor for a text unlike those that were tried."""
        return np.exp(self.novelty_power * novelty)

    def probabilities(
        self, weighed: np.ndarray, words: np.ndarray, novelty: np.ndarray | float = 0.0
    ) -> np.ndarray:
        """Texts by authors, given equal priors and that one of them wrote it."""
        widening = self.widening(novelty)
        averaged = sum(
            weight * softmax((self.factor(words, node) * widening)[:, None] * weighed, 1)
            for node, weight in zip(NODES, WEIGHTS, strict=True)
        )
        present = np.isfinite(weighed)
        return (1 - self.doubt) * averaged + self.doubt * present / present.sum(1, keepdims=True)
