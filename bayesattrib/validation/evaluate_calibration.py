"""Probabilities for held-out trials, each from a scale that never saw its work."""

import numpy as np
from scipy.optimize import minimize
from scipy.special import logsumexp

from bayesattrib.counts.counts import Counts
from bayesattrib.features.choice import choose_vocabulary
from bayesattrib.model.specification import Model
from bayesattrib.validation.scale import SLOPE, Scale, typical_scale
from bayesattrib.validation.trials import Trials
from bayesattrib.validation.weights import trial_weights

GROUPS = 5
UNIT_SD, POWER_SD = 1.5, 0.5  # weak priors, for where no trial is wrong and no scale is too large


def growth(trials: Trials, power: float) -> np.ndarray:
    """A column of each trial's length to this power, with 1 at 2,000 words."""
    return (trials.passages.words.to_numpy()[:, None] / 2000) ** power


def unit_of(trials: Trials) -> tuple[float, float]:
    """For scores in an arbitrary unit: their best scale at 2,000 words, and its power of length."""
    scores, weights = trials.by_author.to_numpy(), trial_weights(trials.passages)
    spread = scores.std(1).mean() or 1.0
    gaps = (scores - scores[np.arange(len(scores)), trials.truth][:, None]) / spread

    def loss(line: np.ndarray) -> float:
        misfit = weights @ logsumexp(np.exp(line[0]) * growth(trials, line[1]) * gaps, 1)
        return misfit + np.square(line / [UNIT_SD, POWER_SD]).sum() / 2

    level, power = minimize(loss, np.zeros(2), bounds=[(-9, 9), (-2, 2)]).x
    return np.exp(level) / spread, power


def probabilities_from(
    learnt: Trials, new: Trials, known: Counts, model: Model | None
) -> np.ndarray:
    """The `new` trials by candidates, on the scale that the `learnt` ones call for."""
    scores = new.by_author.to_numpy()
    if model:
        rest = known.select(~known.documents.index.isin(new.passages.text))
        scale = Scale.fit(
            learnt, typical_scale(len(choose_vocabulary(rest, model.features).labels))
        )
    else:
        # The scale's prior expects scores that grow with length as a model's do. Distances do not.
        typical, power = unit_of(learnt)
        grown = Trials(learnt.passages, learnt.scores * growth(learnt, power - SLOPE))
        scale, scores = Scale.fit(grown, typical, np.inf), scores * growth(new, power - SLOPE)
    return scale.probabilities(scores, new.passages.words.to_numpy())


def cross_fitted(trials: Trials, known: Counts, model: Model | None) -> np.ndarray:
    """Trials by candidates, at equal priors. `model` is None for a comparison method."""
    # Works are numbered author by author, so each group takes from every author.
    group = np.unique(trials.passages.work, return_inverse=True)[1] % GROUPS
    probabilities = np.empty(trials.scores.shape)
    for own in (group == turn for turn in np.unique(group)):
        probabilities[own] = probabilities_from(
            trials.select(~own), trials.select(own), known, model
        )
    return probabilities
