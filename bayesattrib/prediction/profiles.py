"""The evidence of one stream of overlapping n-grams. It runs without PyMC."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np

from bayesattrib.model.profiles import Standard


@dataclass(frozen=True)
class Profiles:
    """The authors' posterior profiles. A text's log odds over a newcomer are linear in its own.

    Attributes
    ----------
    mean, slope
        Authors by terms: the posterior mean, and that over the covariance within authors.
    sd
        By author: of the log odds of a text of the usual length, over the posterior.
    """

    standard: Standard
    mean: np.ndarray
    slope: np.ndarray
    sd: np.ndarray

    @cached_property
    def information(self) -> np.ndarray:
        """By author: twice the log odds of a text of the usual length at their very mean."""
        return np.einsum("aw,aw->a", self.mean, self.slope)

    def score(self, counts: np.ndarray, words: float) -> "ProfileScore":
        """One text."""
        length = np.array([words])
        profile = self.standard.profiles(counts[None], length)[0]
        return ProfileScore(self, profile, float(self.standard.strength(length)[0]), words)


@dataclass(frozen=True)
class ProfileScore:
    """One text under each author, and last a newcomer, from whose log density all are measured."""

    profiles: Profiles
    profile: np.ndarray
    strength: float
    length: float

    @property
    def information(self) -> np.ndarray:
        """Fisher's, on how far the text lies along the line from the newcomer to each."""
        return np.r_[self.strength**2 * self.profiles.information, 0]

    @property
    def total(self) -> np.ndarray:
        """The natural-log densities."""
        along = self.strength * (self.profiles.slope @ self.profile)
        return np.r_[along, 0] - self.information / 2

    @property
    def sd(self) -> np.ndarray:
        """Of each, from the uncertainty in the author's profile."""
        return np.r_[self.strength * self.profiles.sd, 0]

    def terms(self, hypothesis: int) -> tuple[np.ndarray, np.ndarray]:
        """Each term's part in one of them, and the count that is typical of it."""
        own = self.profiles
        is_author = hypothesis % (len(own.mean) + 1) < len(own.mean)
        mean, slope = (t[hypothesis] if is_author else 0 * t[0] for t in (own.mean, own.slope))
        mean = self.strength * mean
        parts = self.strength * slope * (self.profile - mean / 2)
        return parts, own.standard.typical_counts(mean, self.length)
