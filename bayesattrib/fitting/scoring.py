"""The posterior predictive log density of a text, with its factors integrated out."""

from dataclasses import dataclass

import numpy as np
from scipy.special import gammaln

from bayesattrib.fitting.predictive import Predictive

SMALL_COUNT = 6
LOCATING_STEPS = 3
LONGEST_STEP = 8.0  # in prior standard deviations; a longer Newton step overshoots


@dataclass(frozen=True)
class Score:
    """One text under each hypothesis: `total` is its natural-log density.

    The other arrays are hypotheses by words, taken before each hypothesis's own last step in the
    factors. `words` gives the picture after it.
    """

    total: np.ndarray
    density: np.ndarray
    odds: np.ndarray
    shape: np.ndarray
    slope: np.ndarray
    curvature: np.ndarray
    steps: np.ndarray
    loading: np.ndarray

    def words(self, hypothesis: int) -> tuple[np.ndarray, np.ndarray, np.ndarray]:
        """Each word's log density, expected count, and slope in its log rate."""
        shift = self.steps[hypothesis] @ self.loading
        slope, curvature = self.slope[hypothesis], self.curvature[hypothesis]
        return (
            self.density[hypothesis] + shift * (slope - curvature * shift / 2),
            self.odds[hypothesis] * self.shape[hypothesis] * np.exp(shift),
            slope - curvature * shift,
        )


def score_text(predictive: Predictive, counts: np.ndarray, words: float) -> Score:
    """Score one text's counts, by Laplace's method in the factors."""
    y = counts.astype(np.float32)
    shape, loading = predictive.shape(words), predictive.loading
    base = predictive.rate * np.float32(words)
    base /= shape
    trials = shape + y

    def at(z: np.ndarray, rows: slice = slice(None)) -> tuple[np.ndarray, ...]:
        """Mean over shape, and the log density's slope and curvature in each log rate."""
        odds = base[rows] * np.exp(z @ loading)
        damping = odds + 1
        curvature = trials[rows] * odds
        curvature /= damping
        slope = y - curvature
        curvature /= damping
        return odds, slope, curvature

    def covariance_at(curvature: np.ndarray) -> np.ndarray:
        return np.linalg.inv((loading * curvature) @ loading.T + np.eye(len(loading), dtype="f"))

    # Find the factors under the newcomer. Each author's lie one Newton step from there.
    z = np.zeros((1, len(loading)), np.float32)
    for turn in range(LOCATING_STEPS):
        _, slope, curvature = at(z, slice(-1, None))
        if not turn:
            covariance = covariance_at(curvature)
        step = (slope @ loading.T - z) @ covariance
        z = z + step / max(np.linalg.norm(step) / LONGEST_STEP, 1)

    odds, slope, curvature = at(z)
    typical = curvature.mean(0)
    covariance = covariance_at(typical)
    gradient = slope @ loading.T - z
    steps = gradient @ covariance
    # One Hessian serves all hypotheses, with a first-order correction to its determinant.
    leverage = np.einsum("kw,kw->w", covariance @ loading, loading)
    log_volume = np.linalg.slogdet(covariance)[1] - (curvature @ leverage - typical @ leverage)
    by_word = log_negative_binomial(counts, shape, odds)
    total = by_word.sum(1, dtype=float) + ((steps * gradient - z * z).sum(1) + log_volume) / 2
    return Score(total, by_word, odds, shape, slope, curvature, steps, loading)


def log_negative_binomial(counts: np.ndarray, shape: np.ndarray, odds: np.ndarray) -> np.ndarray:
    """Hypotheses by words, for the mean `shape * odds`.

    Most counts are 0 or small. For those the ratio of gamma functions is a short product, which is
    many times faster.
    """
    density = np.log1p(odds)
    density *= -shape
    for count in range(1, SMALL_COUNT + 1):
        columns = np.flatnonzero(counts == count)
        r, o = shape.take(columns, 1), odds.take(columns, 1)
        share = o / (1 + o)
        product = np.ones(r.shape)
        for i in range(count):
            product *= (r + i) * share / (i + 1)
        density[:, columns] += np.log(product)
    columns = np.flatnonzero(counts > SMALL_COUNT)
    y, r, o = counts[columns], shape[:, columns].astype(float), odds[:, columns].astype(float)
    density[:, columns] = (
        gammaln(y + r) - gammaln(r) - gammaln(y + 1) + y * np.log(o) - (y + r) * np.log1p(o)
    )
    return density
