"""The two array steps of any Delta: scale the word rates, then measure a distance.

Rates are proportions of all a text's words. Rows are texts; columns are words, commonest first.
"""

from collections.abc import Callable

import numpy as np
from scipy.spatial.distance import cdist

CLIP = 2.0
TERCILE = 0.43  # a third of a standard normal lies on each side of plus and minus this


def unit_length(table: np.ndarray) -> np.ndarray:
    """Each row divided by its Euclidean length. A row of zeros stays as it is."""
    length = np.linalg.norm(table, axis=1, keepdims=True)
    return table / np.where(length > 0, length, 1)


def cosine(a: np.ndarray, b: np.ndarray) -> np.ndarray:
    """One minus the cosine of the angle between each row of `a` and each row of `b`."""
    return np.maximum(1 - unit_length(a) @ unit_length(b).T, 0)


def minmax(a: np.ndarray, b: np.ndarray) -> np.ndarray:
    """One minus the sum of minima over the sum of maxima, for rows that are never negative."""
    apart = cdist(a, b, "cityblock")
    twice_maxima = a.sum(1)[:, None] + b.sum(1) + apart
    return 2 * apart / np.where(twice_maxima > 0, twice_maxima, 1)


def rank_weighted(a: np.ndarray, b: np.ndarray) -> np.ndarray:
    """Manhattan distance with Eder's weights, which fall from (n + 1) / n to 2 / n."""
    weights = np.arange(a.shape[1] + 1, 1, -1) / a.shape[1]
    return cdist(a * weights, b * weights, "cityblock")


# Each takes the rates and their z-scores.
SCALINGS: dict[str, Callable[[np.ndarray, np.ndarray], np.ndarray]] = {
    "z": lambda rates, z: z,
    "unit": lambda rates, z: unit_length(z),
    "clipped": lambda rates, z: np.clip(z, -CLIP, CLIP),
    "ternary": lambda rates, z: np.sign(z) * (np.abs(z) > TERCILE),
    "root": lambda rates, z: np.sqrt(100 * rates),  # of percentages, to give stylo's numbers
    "none": lambda rates, z: rates,
}
NEVER_NEGATIVE = ("root", "none")

DISTANCES: dict[str, Callable[[np.ndarray, np.ndarray], np.ndarray]] = {
    "mean-manhattan": lambda a, b: cdist(a, b, "cityblock") / a.shape[1],
    "manhattan": lambda a, b: cdist(a, b, "cityblock"),
    "rank-weighted": rank_weighted,
    "mean-euclidean": lambda a, b: cdist(a, b, "euclidean") / a.shape[1],
    "squared": lambda a, b: cdist(a, b, "sqeuclidean"),
    "cosine": cosine,
    "minmax": minmax,
}

# The named measures, each a scaling and a distance.
MEASURES = {
    "burrows": ("z", "mean-manhattan"),
    "cosine": ("z", "cosine"),
    "eder": ("z", "rank-weighted"),
    "argamon": ("z", "mean-euclidean"),
    "quadratic": ("z", "squared"),
    "simple": ("root", "manhattan"),
    "minmax": ("none", "minmax"),
    "unit": ("unit", "mean-manhattan"),
    "clipped": ("clipped", "mean-manhattan"),
    "ternary": ("ternary", "mean-manhattan"),
}
