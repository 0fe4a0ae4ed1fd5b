"""How often each candidate stays nearest when Delta's own choices are varied."""

from dataclasses import replace

import numpy as np

from bayesattrib.comparison.delta import DeltaReference
from bayesattrib.errors import InputError


def half_of(number: int, random: np.random.Generator) -> np.ndarray:
    """A random half of the positions below `number`, in their order."""
    return np.sort(random.permutation(number)[: (number + 1) // 2])


def wins(distances: np.ndarray) -> np.ndarray:
    """Texts by candidates: 1 for the nearest, shared equally in a tie."""
    nearest = distances == distances.min(1, keepdims=True)
    return nearest / nearest.sum(1, keepdims=True)


def resampled_shares(
    reference: DeltaReference,
    rates: np.ndarray,
    nearest_text: bool = False,
    rounds: int = 100,
    seed: int = 0,
) -> np.ndarray:
    """Each candidate's share of wins when words and known texts are resampled.

    Each round takes a random half of the words, and redraws each candidate's rows of `profiles`
    with replacement. All texts meet the same draws. A share shows stability, not probability.

    Parameters
    ----------
    reference
        Built with `nearest_text=True`, so that it has a row per known text. With one row per
        candidate, only the words are resampled.
    rates
        Texts by the reference's words.
    nearest_text
        Measure to the nearest redrawn text, instead of to their mean.

    Returns
    -------
    Texts by `reference.candidates`; each row sums to 1.
    """
    if rounds < 1:
        raise InputError("the number of rounds must be at least 1")
    random = np.random.default_rng(seed)
    _, first, author, size = np.unique(
        reference.authors, return_index=True, return_inverse=True, return_counts=True
    )
    shares = np.zeros((len(rates), len(first)))
    for _ in range(rounds):
        columns = half_of(len(reference.words), random)
        rows = first[author] + random.integers(size[author])
        drawn = reference.with_columns(columns)
        drawn = replace(drawn, profiles=drawn.profiles[rows])
        shares += wins((drawn if nearest_text else drawn.averaged()).distances(rates[:, columns]))
    return shares / rounds


def word_count_shares(reference: DeltaReference, rates: np.ndarray) -> np.ndarray:
    """Each candidate's share of wins over the first tenth, two tenths, ... and all of the words."""
    numbers = np.unique(np.ceil(np.arange(1, 11) * len(reference.words) / 10).astype(int))
    lists = (reference.with_columns(np.arange(number)) for number in numbers)
    return np.mean([wins(cut.distances(rates[:, : len(cut.words)])) for cut in lists], axis=0)
