"""How far a text lies from the known authors, beside how far their own held-out works did."""

from dataclasses import dataclass
from typing import Self

import numpy as np
import pandas as pd

from bayesattrib.calibration.trials import Trials
from bayesattrib.calibration.weights import trial_weights
from bayesattrib.constants import Constants
from bayesattrib.prediction.scores import Scores


@dataclass(frozen=True)
class UsualDistance:
    """From a held-out passage to its nearest author: `lasting + sampling / words`.

    To the nearest other author it is `neighbour + sampling / words`. All are NaN where
    the method measures no distances, or nothing could be held out.
    """

    lasting: float = np.nan
    sampling: float = np.nan
    neighbour: float = np.nan

    @classmethod
    def fit(cls, trials: Trials, constants: Constants) -> Self:
        """By least squares in the relative error, to the trials of known authors."""
        trials = trials.select(trials.truth >= 0)
        nearest = np.fmin.reduce(trials.scores.author_distances(), 1, initial=np.nan)
        if not len(nearest) or not (nearest > 0).all():
            return cls()
        from scipy.optimize import minimize

        weights = trial_weights(trials.passages, constants)
        start = np.log([np.median(nearest), np.median(nearest * trials.words)]) - np.log(2)

        def loss(logs: np.ndarray) -> float:
            misfit = np.log(cls(*np.exp(logs)).at(trials.words) / nearest)
            return weights @ np.square(misfit) + 1e-3 * np.square(logs - start).sum()

        lasting, sampling = np.exp(minimize(loss, start).x).tolist()
        others = trials.scores.author_distances().copy()
        others[np.arange(len(others)), trials.truth] = np.nan
        beyond = np.fmin.reduce(others, 1) - sampling / trials.words
        return cls(lasting, sampling, pd.Series(beyond).median())

    def of_neighbour(self, words: np.ndarray) -> np.ndarray:
        """The usual distance to the nearest other author, over that to the nearest of all."""
        return (self.neighbour + self.sampling / words) / self.at(words)

    def at(self, words: np.ndarray) -> np.ndarray:
        """For texts of these lengths."""
        return self.lasting + self.sampling / words

    def relative(self, scores: Scores, words: np.ndarray) -> np.ndarray:
        """Texts by authors: each distance over the usual one."""
        return scores.author_distances() / self.at(words)[:, None]
