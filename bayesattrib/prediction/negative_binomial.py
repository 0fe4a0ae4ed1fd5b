"""The quick form of a model whose counts are negative binomial. It runs without PyMC."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from typing import Any, Self

import numpy as np

from bayesattrib.inference.special import log_multiset

LEAST_DISPERSION = 1e-9  # Poisson to within rounding
ARRAYS = ("rate", "uncertainty", "variation", "burst")


@dataclass(frozen=True)
class NegativeBinomialForm:
    """Arrays of variants by hypotheses by words. The last hypothesis is a newcomer.

    An uncertain rate is matched to a gamma distribution, which integrates out in closed form and
    leaves a wider negative binomial. That is done for each word on its own: a mean over joint
    draws of a product over thousands of words would rest on one draw.

    Attributes
    ----------
    rate
        The posterior mean, per word of text.
    uncertainty
        The gamma's squared coefficient of variation.
    variation
        The dispersion that does not depend on length, c.
    burst
        By words alone: the dispersion that falls with length, times that length.
    column
        The metadata that picks a text's variant, such as `genre_index`. The last is for -1.
    """

    rate: np.ndarray
    uncertainty: np.ndarray
    variation: np.ndarray
    burst: np.ndarray
    column: str = ""

    @classmethod
    def joined(cls, parts: Sequence[Self]) -> Self:
        """The features of several forms, one after another."""
        arrays = {n: np.concatenate([getattr(part, n) for part in parts], -1) for n in ARRAYS}
        return cls(**arrays, column=parts[0].column)

    def restricted(self, features: np.ndarray) -> Self:
        """The marginal distribution of some features."""
        return replace(self, **{name: getattr(self, name).take(features, -1) for name in ARRAYS})

    def levelled(self, share: float) -> Self:
        """With each hypothesis's uncertainty moved this share of the way to the authors' mean."""
        mean = self.uncertainty[:, :-1].mean(1, keepdims=True)
        change = np.float32(share) * (mean - self.uncertainty)
        level = replace(self, rate=self.rate * np.exp(change / 2))
        if share == 1 and np.allclose(self.variation, self.variation[:, :1], 1e-5, 1e-7):
            # One row of shapes then serves every hypothesis.
            return replace(level, uncertainty=mean, variation=self.variation[:, :1])
        return replace(level, uncertainty=self.uncertainty + change)

    def of_text(self, counts: np.ndarray, words: float, metadata: Mapping[str, Any]) -> "Cells":
        """The density of one text's counts."""
        variant = int(metadata[self.column]) if self.column else 0
        uncertainty = self.uncertainty[variant]
        dispersion = self.variation[variant] + uncertainty + self.burst / np.float32(words)
        shape = 1 / np.maximum(dispersion, np.float32(LEAST_DISPERSION))
        return Cells(counts, np.float32(words), self.rate[variant], shape, uncertainty)


@dataclass(frozen=True)
class Cells:
    """One text, by hypotheses and words. A `shift` moves each word's log rate."""

    counts: np.ndarray
    words: np.float32
    rate: np.ndarray
    shape: np.ndarray
    uncertainty: np.ndarray

    @property
    def expected(self) -> np.ndarray:
        """The mean counts, before any shift."""
        return self.rate * self.words

    def derivatives(self, shift: np.ndarray, rows: slice) -> tuple[np.ndarray, ...]:
        """The log density's slope and curvature in each log rate; and the mean over the shape."""
        y, shape = self.counts.astype(np.float32), self.shape[rows]
        odds = self.rate[rows] * (self.words * np.exp(shift) / shape)
        damping, curvature = odds + 1, (shape + y) * odds
        curvature /= damping
        slope = y - curvature
        curvature /= damping
        return slope, curvature, odds

    def expansion(self, shift: np.ndarray) -> tuple[np.ndarray, ...]:
        """The log density with its slope and curvature."""
        slope, curvature, odds = self.derivatives(shift, slice(None))
        return log_negative_binomial(self.counts, self.shape, odds), slope, curvature

    def posterior_sd(self, shift: np.ndarray, slope: np.ndarray) -> np.ndarray:
        """Of each hypothesis's log likelihood, over the posterior, by the delta method."""
        return np.sqrt(np.einsum("hw,hw,hw->h", slope, slope, self.uncertainty))


def log_negative_binomial(counts: np.ndarray, shape: np.ndarray, odds: np.ndarray) -> np.ndarray:
    """Hypotheses by words, for the mean `shape * odds`. Most counts are 0."""
    density = np.log1p(odds)
    density *= -shape
    used = np.flatnonzero(counts)
    y = counts[used].astype(np.float32)
    density[:, used] += log_multiset(y, shape.take(used, 1)) - y * np.log1p(1 / odds.take(used, 1))
    return density
