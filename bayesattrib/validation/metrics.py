"""Measures of how good probabilities and likelihood ratios are."""

import numpy as np
import pandas as pd
from scipy.special import betaincinv

CONFIDENCE_BANDS = (0.0, 0.3, 0.5, 0.75, 0.9, 0.99, 1.0)


def cllr(ratios: np.ndarray, same: np.ndarray, weights: np.ndarray) -> float:
    """The cost of likelihood ratios, in bits: 0 is perfect, and 1 is no information.

    Parameters
    ----------
    ratios
        For the hypothesis over its denial; not logarithms.
    same
        Where the hypothesis was true.
    weights
        Of the cases within each class. The two classes weigh the same.
    """
    costs = np.log2(1 + np.where(same, 1 / ratios, ratios))
    return float(np.mean([np.average(costs[s], weights=weights[s]) for s in (same, ~same)]))


def auc(scores: np.ndarray, same: np.ndarray) -> float:
    """The chance that a same-author case outscores a different-author one; a tie counts half."""
    ranks = pd.Series(scores).rank().to_numpy()
    return float((ranks[same].mean() - (same.sum() + 1) / 2) / (~same).sum())


def least_cllr(ratios: np.ndarray, same: np.ndarray, weights: np.ndarray) -> float:
    """Cllr after the best rising map of these ratios: the cost that no calibration could remove."""
    from scipy.optimize import isotonic_regression

    even = weights / np.where(same, weights[same].sum(), weights[~same].sum())
    place = np.unique(ratios, return_inverse=True)[1]
    total = np.bincount(place, even)
    best = isotonic_regression(np.bincount(place, even * same) / total, weights=total).x[place]
    best = np.clip(best, 1e-12, 1 - 1e-12)
    return cllr(best / (1 - best), same, weights)


def one_against_rest(probabilities: np.ndarray) -> np.ndarray:
    """Each candidate's likelihood ratio against the others, from probabilities at equal priors."""
    rest = probabilities.sum(1, keepdims=True) - probabilities
    return probabilities / rest * (probabilities.shape[1] - 1)


def reliability(confidence: np.ndarray, right: np.ndarray, weights: np.ndarray) -> pd.DataFrame:
    """For each band of confidence: its `trials`, `weight`, mean `confidence` and `accuracy`."""
    band = np.digitize(confidence, CONFIDENCE_BANDS[1:-1])
    parts = {"trials": 1, "weight": weights, "confidence": weights * confidence}
    sums = pd.DataFrame(parts | {"accuracy": weights * right}).groupby(band).sum()
    sums[["confidence", "accuracy"]] = sums[["confidence", "accuracy"]].div(sums.weight, axis=0)
    sums.insert(0, "band_from", np.take(CONFIDENCE_BANDS, sums.index))
    return sums.reset_index(drop=True)


def calibration_error(bands: pd.DataFrame) -> float:
    """The mean gap between confidence and accuracy in a `reliability` table."""
    return float(np.average((bands.confidence - bands.accuracy).abs(), weights=bands.weight))


def tippett(ratios: np.ndarray, same: np.ndarray, weights: np.ndarray) -> pd.DataFrame:
    """The shares of true and of false hypotheses whose ratio reaches each `log10_ratio`."""
    logs = np.log10(ratios)
    steps = np.linspace(logs.min(), logs.max(), 101)
    table = {"log10_ratio": steps}
    for name, side in {"true_author": same, "other_authors": ~same}.items():
        within = np.histogram(logs[side], np.r_[steps, np.inf], weights=weights[side])[0]
        table[name] = np.cumsum(within[::-1])[::-1] / weights[side].sum()
    return pd.DataFrame(table)


def share_interval(share: float, trials: float) -> tuple[float, float]:
    """Jeffreys's 90% interval for a share seen in this many independent trials."""
    low, high = betaincinv(share * trials + 0.5, (1 - share) * trials + 0.5, [0.05, 0.95])
    return min(low, share), max(high, share)
