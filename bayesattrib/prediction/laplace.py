"""The posterior predictive log density of a text, with its factors integrated out."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import Any

import numpy as np

from bayesattrib.constants import Constants
from bayesattrib.prediction.profiles import ProfileScore

MOST_STEPS = 12
NEAR_ENOUGH = 2.0  # twice the natural-log density that a step gained
LONGEST_STEP = 8.0  # in prior standard deviations; a longer Newton step overshoots
NEWCOMER = slice(-1, None)


@dataclass(frozen=True)
class Score:
    """One text under each hypothesis: `total` is its natural-log density.

    The arrays of hypotheses by words are taken at the newcomer's factors `z`, which move
    log rates by `shift`. Each hypothesis has its own last step from there, which `words` includes.

    Attributes
    ----------
    parts, sums, gradients, hessians
        Ranges of the words, such as streams; each one's density and derivatives in the factors.
    domain
        The author in whose known domain the text lies, or -1 for a new domain.
    profiles
        The streams that are taken as profiles. They come after the words and their parts.
    """

    total: np.ndarray
    cells: Any
    density: np.ndarray
    slope: np.ndarray
    curvature: np.ndarray
    z: np.ndarray
    shift: np.ndarray
    steps: np.ndarray
    covariance: np.ndarray
    parts: Sequence[slice]
    sums: np.ndarray
    gradients: np.ndarray
    hessians: np.ndarray
    loading: np.ndarray
    factor_mean: np.ndarray
    domain: int = -1
    profiles: Sequence[ProfileScore] = ()

    def words(self, hypothesis: int) -> tuple[np.ndarray, np.ndarray]:
        """Each word's log density and expected count."""
        step = self.steps[hypothesis] @ self.loading
        slope, curvature = self.slope[hypothesis], self.curvature[hypothesis]
        counted = (
            self.density[hypothesis] + step * (slope - curvature * step / 2),
            self.cells.expected[hypothesis] * np.exp(self.shift + step),
        )
        density, expected = np.hstack([counted, *(own.terms(hypothesis) for own in self.profiles)])
        return density, expected

    def by_part(self) -> tuple[np.ndarray, np.ndarray]:
        """Parts by hypotheses: the log density, and the information that is net of the factors.

        The information is Fisher's, on how far the text lies along the line from the newcomer's
        rates to the hypothesis's. It is twice the log odds that a text at those rates would get.
        """
        apart = self.slope - self.slope[-1]
        apart *= apart
        apart /= self.curvature + (self.curvature[-1] + np.float32(1e-12))
        information = 2 * np.array([apart[:, part].sum(1) for part in self.parts], float)
        density = self.sums + ((self.gradients - self.steps @ self.hessians / 2) * self.steps).sum(
            2
        )
        absorbed = (self.gradients - self.gradients[:, -1:]) * (self.steps - self.steps[-1])
        return (
            np.vstack([density, *(own.total for own in self.profiles)]),
            np.vstack([information - absorbed.sum(2), *(own.information for own in self.profiles)]),
        )

    @property
    def sd(self) -> np.ndarray:
        """Of each hypothesis's log likelihood, from the uncertainty in its rates."""
        slope = self.slope - self.curvature * (self.steps @ self.loading)
        counted = self.cells.posterior_sd(self.shift, slope)
        return np.hypot.reduce([counted, *(own.sd for own in self.profiles)])


def hessian_of(loading: np.ndarray, curvature: np.ndarray) -> np.ndarray:
    """Minus the log likelihood's second derivatives in the factors."""
    weighted = loading * np.sqrt(np.ravel(curvature))
    return weighted @ weighted.T


def covariance_from(hessian: np.ndarray) -> np.ndarray:
    """Of the factors, given the counts."""
    return np.linalg.inv(hessian + np.eye(len(hessian), dtype=hessian.dtype))


def locate(
    cells: Any, loading: np.ndarray, mean: np.ndarray, covariance: np.ndarray | None = None
) -> np.ndarray:
    """The factors' mode under the newcomer, by Newton steps that keep a Hessian while it serves."""
    z, last = mean, np.inf
    for _ in range(MOST_STEPS * bool(len(loading))):
        slope, curvature, *_ = cells.derivatives(z @ loading, NEWCOMER)
        gradient = loading @ slope[0] - z + mean
        if covariance is None or gradient @ covariance @ gradient > last / 2:
            covariance = covariance_from(hessian_of(loading, curvature))
        step = gradient @ covariance
        z, last = z + step / max(np.linalg.norm(step) / LONGEST_STEP, 1), gradient @ step
        if last < NEAR_ENOUGH:
            break
    return z


def recurrence(score: Score, effect: np.ndarray, departure: np.ndarray) -> float:
    """How much of a known domain's effect recurs in a text, by a score test net of the factors.

    It is 1 for a text with the whole `departure` of that author's known texts.
    """
    slope, curvature, loading = score.slope[-1], score.curvature.mean(0), score.loading
    through = loading @ (effect * curvature) @ score.covariance
    gradient = effect @ slope - through @ (loading @ slope - score.z)
    return gradient / max((effect - through @ loading) * curvature @ departure, 1e-9)


def score_text(
    cells: Any,
    loading: np.ndarray,
    domains: np.ndarray,
    constants: Constants,
    usual: np.ndarray,
    is_level: bool,
    parts: Sequence[slice],
) -> Score:
    """Score one text. If it lies in its best author's known domain, that is one more factor.

    `usual` is the factors' covariance in a usual text of this length, which serves to find their
    mode. Where the hypotheses are equally uncertain, their determinants are taken as equal.
    """
    mean = np.zeros(len(loading), np.float32)
    score = integrate_factors(
        cells, loading, mean, locate(cells, loading, mean, usual), is_level, parts
    )
    best = int(score.total[:-1].argmax())
    if not domains.size or recurrence(score, *domains[:, best]) < constants.domain_recurrence:
        return score
    loading, mean = np.vstack([loading, domains[0, best]]), np.append(mean, np.float32(1))
    score = integrate_factors(cells, loading, mean, locate(cells, loading, mean), is_level, parts)
    return replace(score, domain=best)


def integrate_factors(
    cells: Any,
    loading: np.ndarray,
    mean: np.ndarray,
    z: np.ndarray,
    is_level: bool,
    parts: Sequence[slice],
) -> Score:
    """By Laplace's method, from the newcomer's mode `z`."""
    # Each author's factors lie one Newton step from the newcomer's.
    shift = z @ loading
    density, slope, curvature = cells.expansion(shift)
    typical = curvature.mean(0)
    hessians = np.array([hessian_of(loading[:, part], typical[part]) for part in parts])
    gradients = np.array([(loading[:, part] @ slope[:, part].T).T for part in parts])
    covariance, gradient = covariance_from(hessians.sum(0)), gradients.sum(0) - (z - mean)
    steps = gradient @ covariance
    log_volume = np.linalg.slogdet(covariance)[1]
    if not is_level:  # one Hessian serves all, with a first-order correction to its determinant
        leverage = np.einsum("kw,kw->w", covariance @ loading, loading)
        log_volume = log_volume - (curvature @ leverage - typical @ leverage)
    gain = (steps * gradient - np.square(z - mean)).sum(1)
    sums = np.array([density[:, part].sum(1, dtype=float) for part in parts])
    total = sums.sum(0) + (gain + log_volume) / 2
    return Score(
        total,
        cells,
        density,
        slope,
        curvature,
        z,
        shift,
        steps,
        covariance,
        parts,
        sums,
        gradients,
        hessians,
        loading,
        mean,
    )
