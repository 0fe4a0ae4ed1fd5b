"""What the passages inside the known works show: which words move together, and which clump."""

from dataclasses import dataclass
from typing import Any

import numpy as np

from bayesattrib.features.vocabulary import membership
from bayesattrib.model.specification import Model

COMMON = 1e-4  # the frequency from which a feature is measured well enough to set a median
BANDS = 12  # of words that are measured about equally well


@dataclass(frozen=True)
class Sample:
    """Counts in stretches of text, each in a group: passages in works, or works in authors.

    The counts of the many passages that show clumping and factors are a sparse array.
    """

    counts: Any
    words: np.ndarray
    group: np.ndarray


def common_median(values: np.ndarray, frequency: np.ndarray) -> float:
    """The median among the common features."""
    return float(np.median(values[frequency >= min(COMMON, frequency.max())]))


def relative(values: np.ndarray, frequency: np.ndarray) -> np.ndarray:
    """Positive values over that median."""
    return values / np.float64(common_median(values, frequency))


def scatter_within(passages: Sample) -> tuple[np.ndarray, np.ndarray]:
    """Pearson's statistic of each word among the passages of a work, summed over works.

    Returns it with its degrees of freedom; their ratio estimates the burstiness b. A word used
    once in a work cannot clump there, so both are discounted by one over the count.
    """
    members, squared = membership(passages.group), passages.counts.copy()
    squared.data **= 2
    totals, words = (members @ passages.counts).toarray(), members @ passages.words
    squares = ((members * (1 / passages.words)).tocsr() @ squared).toarray()
    spare = np.maximum(members.sum(1) - 1, 0)[:, None] * (totals > 0)
    safe = np.maximum(totals, 1)
    pearson = (squares * words[:, None] / safe - totals) * (spare > 0)
    return np.maximum((pearson - spare / safe).sum(0), 0), (spare * (1 - 1 / safe)).sum(0)


def estimate_loadings(
    passages: Sample, works: Sample, burstiness: np.ndarray, model: Model
) -> np.ndarray:
    """Words by factors: the change in log rate for one standard deviation of each factor.

    Both samples are grouped by author. The factors are the leading singular vectors of the
    passages' Pearson residuals from their authors' rates. One is kept while it stands above the
    largest that noise alone would give, and is shrunk among words where it is mostly noise.
    """
    authors = works.group.max() + 1
    freedom = len(passages.words) - authors
    most = min(model.most_factors, freedom // 4, len(burstiness) // 4)
    if most < 1:
        return np.zeros((len(burstiness), 0))
    totals, words = (membership(works.group) @ own for own in (works.counts, works.words))
    rates, pooled = totals / words[:, None], (totals.sum(0) + 0.5) / words.sum()
    variation = rough_variation(works, rates, pooled, burstiness)

    residuals, clip = np.empty(passages.counts.shape, np.float32), model.constants.residual_clip
    for author, rate in enumerate(rates):
        rows = passages.group == author
        length = passages.words[rows, None]
        mean = length * ((rate + pooled) / 2).astype(np.float32)  # never zero
        scale = np.sqrt(mean * (burstiness + variation * mean))
        departures = passages.counts[rows].toarray() - length * rate
        residuals[rows] = np.clip(departures / scale, -clip, clip)

    strength, directions = leading_components(residuals, most)
    strength = strength / freedom
    noise = np.einsum("pw,pw->w", residuals, residuals) / freedom
    kept = strength > noise.mean() * (1 + np.sqrt(len(pooled) / freedom)) ** 2  # Marchenko-Pastur
    found = directions[:, kept] * np.sqrt(strength[kept])
    variance = burstiness / (pooled * passages.words.mean()) + variation
    band = np.argsort(np.argsort(variance, kind="stable")) * min(BANDS, len(noise)) // len(noise)
    members = membership(band, float)
    reliability = 1 - (members @ noise / freedom)[:, None] / (members @ np.square(found) + 1e-30)
    return found * np.maximum(reliability, 0)[band] * np.sqrt(variance)[:, None]


def rough_variation(
    works: Sample, rates: np.ndarray, pooled: np.ndarray, burstiness: np.ndarray
) -> np.ndarray:
    """A moment estimate of c, good enough to keep names and topic words out of the factors."""
    departures = np.square(works.counts / works.words[:, None] - rates[works.group])
    expected = burstiness * pooled / works.words[:, None]
    share = 1 - works.words / np.bincount(works.group, works.words)[works.group]
    if share.sum() < 0.1:
        return np.zeros(len(pooled), np.float32)
    excess = (works.words @ departures) - (works.words * share) @ expected
    size = (works.words @ share) * np.maximum(np.square(rates).mean(0), np.square(pooled))
    return np.maximum(excess / size, 0).astype(np.float32)


def leading_components(table: np.ndarray, number: int) -> tuple[np.ndarray, np.ndarray]:
    """The largest squared singular values and their right vectors, by subspace iteration."""
    shape = (table.shape[0], min(number + 20, *table.shape))
    basis = np.random.default_rng(0).standard_normal(shape, np.float32)
    for _ in range(2):
        basis = np.linalg.qr(table @ (table.T @ basis))[0]
    projected = (table.T @ basis).astype(float)
    values, vectors = np.linalg.eigh(projected.T @ projected)
    values, vectors = values[::-1][:number], vectors[:, ::-1][:, :number]
    return values, projected @ vectors / np.sqrt(np.maximum(values, 1e-30))
