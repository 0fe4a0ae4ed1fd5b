"""Every text against every other: the matrix, its trees and its principal components.

Disputed texts are placed among the known ones, but words, scales and axes come from the known.
"""

from collections import Counter
from dataclasses import dataclass

import numpy as np
import pandas as pd
from scipy.cluster.hierarchy import linkage
from scipy.spatial.distance import squareform

from bayesattrib.comparison.delta import DeltaReference
from bayesattrib.comparison.distances import DISTANCES
from bayesattrib.comparison.stability import half_of


@dataclass(frozen=True)
class Clade:
    """A group of texts in a tree.

    Attributes
    ----------
    texts
        Their row numbers.
    support
        The share of resampled trees that hold exactly this group.
    """

    texts: frozenset[int]
    support: float


def text_distances(reference: DeltaReference, rates: np.ndarray) -> np.ndarray:
    """Texts by texts."""
    scaled = reference.scaled(rates)
    matrix = DISTANCES[reference.distance](scaled, scaled)
    np.fill_diagonal(matrix, 0)  # the cosine leaves rounding error there
    return matrix


def ward_tree(distances: np.ndarray) -> np.ndarray:
    """SciPy's linkage matrix by Ward's rule (R's `ward.D2`)."""
    return linkage(squareform(distances, checks=False), "ward")


def consensus_clades(
    reference: DeltaReference, rates: np.ndarray, rounds: int = 100, seed: int = 0
) -> list[Clade]:
    """The groups found in more than half of the trees grown on random halves of the words.

    Any two such groups are nested or apart, so they form one tree. The largest comes first.
    """
    random = np.random.default_rng(seed)
    found: Counter[frozenset[int]] = Counter()
    for _ in range(rounds):
        columns = half_of(len(reference.words), random)
        tree = ward_tree(text_distances(reference.with_columns(columns), rates[:, columns]))
        groups = [frozenset([text]) for text in range(len(rates))]
        for left, right in tree[:, :2].astype(int):
            groups.append(groups[left] | groups[right])
        found.update(groups)
    clades = [Clade(texts, times / rounds) for texts, times in found.items() if times > rounds / 2]
    return sorted(clades, key=lambda clade: (-len(clade.texts), min(clade.texts)))


def principal_components(scaled: np.ndarray, is_known: np.ndarray) -> pd.DataFrame:
    """Every text on the known texts' first two components, each named with its variance."""
    centred = scaled - scaled[is_known].mean(0)
    _, spread, axes = np.linalg.svd(centred[is_known], full_matrices=False)
    shares = spread[:2] ** 2 / (spread**2).sum()
    names = [f"PC{i} ({share:.0%} of variance)" for i, share in enumerate(shares, 1)]
    return pd.DataFrame(centred @ axes[:2].T, columns=names)
