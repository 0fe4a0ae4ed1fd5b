"""The posterior predictive log density of a text, with its factors integrated out."""

from dataclasses import dataclass
from typing import Any

import numpy as np

from bayesattrib.constants import Constants

LOCATING_STEPS = 3
LONGEST_STEP = 8.0  # in prior standard deviations; a longer Newton step overshoots
NEWCOMER = slice(-1, None)


@dataclass(frozen=True)
class Score:
    """One text under each hypothesis: `total` is its natural-log density.

    The arrays of hypotheses by words are taken at the newcomer's factors `z`, which move
    log rates by `shift`. Each hypothesis has its own last step from there, which `words` includes.

    Attributes
    ----------
    domain
        The author in whose known domain the text lies, or -1 for a new domain.
    """

    total: np.ndarray
    cells: Any
    density: np.ndarray
    slope: np.ndarray
    curvature: np.ndarray
    z: np.ndarray
    shift: np.ndarray
    steps: np.ndarray
    loading: np.ndarray
    factor_mean: np.ndarray
    domain: int

    def words(self, hypothesis: int) -> tuple[np.ndarray, np.ndarray]:
        """Each word's log density and expected count."""
        step = self.steps[hypothesis] @ self.loading
        slope, curvature = self.slope[hypothesis], self.curvature[hypothesis]
        return (
            self.density[hypothesis] + step * (slope - curvature * step / 2),
            self.cells.expected[hypothesis] * np.exp(self.shift + step),
        )

    def sums(self, groups: np.ndarray) -> np.ndarray:
        """Hypotheses by groups: the log density of the words that each 0/1 column marks."""
        change = self.steps @ self.loading
        slope = self.curvature * change
        slope *= -0.5
        slope += self.slope
        change *= slope
        return self.density @ groups + change @ groups

    @property
    def sd(self) -> np.ndarray:
        """Of each hypothesis's log likelihood, from the uncertainty in its rates."""
        slope = self.slope - self.curvature * (self.steps @ self.loading)
        return self.cells.posterior_sd(self.shift, slope)


def covariance_at(loading: np.ndarray, curvature: np.ndarray) -> np.ndarray:
    """Of the factors, given the counts."""
    weighted = loading * np.sqrt(np.ravel(curvature))
    return np.linalg.inv(weighted @ weighted.T + np.eye(len(loading), dtype=loading.dtype))


def locate(
    cells: Any, loading: np.ndarray, mean: np.ndarray, covariance: np.ndarray | None = None
) -> np.ndarray:
    """The factors' mode under the newcomer, by Newton steps with one Hessian."""
    z = mean
    for _ in range(LOCATING_STEPS * bool(len(loading))):
        slope, curvature, *_ = cells.derivatives(z @ loading, NEWCOMER)
        covariance = covariance_at(loading, curvature) if covariance is None else covariance
        step = (loading @ slope[0] - z + mean) @ covariance
        z = z + step / max(np.linalg.norm(step) / LONGEST_STEP, 1)
    return z


def nearest_domain(
    cells: Any, loading: np.ndarray, z: np.ndarray, domains: np.ndarray
) -> tuple[int, float, float]:
    """The known domain that best explains a stranger's text, by a score test net of the factors.

    Also gives how much of its effect recurs, which is 1 for more of the same by the same author,
    and the domain's share in that author's departure.
    """
    slope, curvature, *_ = cells.derivatives(z @ loading, NEWCOMER)
    weighted, covariance = domains[0] * curvature, covariance_at(loading, curvature)
    through = weighted @ loading.T @ covariance
    gradient = domains[0] @ slope[0] - through @ (loading @ slope[0] - z)
    weighted -= through @ loading * curvature
    information, if_same = np.maximum((weighted * domains).sum(-1), 1e-9)
    best = int(np.argmax(gradient / np.sqrt(information)))
    return best, gradient[best] / if_same[best], information[best] / if_same[best]


def score_text(
    cells: Any,
    loading: np.ndarray,
    domains: np.ndarray,
    constants: Constants,
    usual: np.ndarray | None = None,
) -> Score:
    """Score one text by Laplace's method. A known domain that it lies in is one more factor.

    Where the hypotheses are equally uncertain, `usual` is the factors' covariance in a usual text
    of this length. Their determinants are then taken as equal, which halves the time.
    """
    mean, domain = np.zeros(len(loading), np.float32), -1
    z = locate(cells, loading, mean, usual)
    if domains.size:
        nearest, recurring, share = nearest_domain(cells, loading, z, domains)
        weight = np.interp(recurring, [constants.domain_onset, constants.domain_full], [0, 1])
        if weight > 0 and share > constants.least_domain_share:
            effect = domains[0, nearest] * np.float32(weight * constants.domain_spread)
            loading = np.vstack([loading, effect])
            mean, domain = np.append(mean, np.float32(1 / constants.domain_spread)), nearest
            z = locate(cells, loading, mean)

    # Each author's factors lie one Newton step from the newcomer's.
    shift = z @ loading
    density, slope, curvature = cells.expansion(shift)
    typical = curvature.mean(0)
    covariance = covariance_at(loading, typical)
    gradient = slope @ loading.T - (z - mean)
    steps = gradient @ covariance
    log_volume = np.linalg.slogdet(covariance)[1]
    if usual is None:  # one Hessian serves all, with a first-order correction to its determinant
        leverage = np.einsum("kw,kw->w", covariance @ loading, loading)
        log_volume = log_volume - (curvature @ leverage - typical @ leverage)
    gain = (steps * gradient - np.square(z - mean)).sum(1)
    total = density.sum(1, dtype=float) + (gain + log_volume) / 2
    return Score(total, cells, density, slope, curvature, z, shift, steps, loading, mean, domain)
