"""What a posterior says about a new text: a few moments for each author and word."""

from collections.abc import Callable
from dataclasses import dataclass

import numpy as np

# expect(name, f) is the posterior mean of f(variable), or None if the model has no such variable.
type Expectation = Callable[[str, Callable[[np.ndarray], np.ndarray]], np.ndarray | None]

LEAST_DISPERSION = 1e-6  # Poisson to within rounding; a larger shape would lose all precision


@dataclass(frozen=True)
class Predictive:
    """Arrays of hypotheses by words: each known author, and last a newcomer.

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
        Per word, the dispersion that falls with length, times that length.
    loading
        Factors by words.
    """

    rate: np.ndarray
    uncertainty: np.ndarray
    variation: np.ndarray
    burst: np.ndarray
    loading: np.ndarray

    def shape(self, words: float) -> np.ndarray:
        """The negative binomial's shape in a text of this length."""
        dispersion = self.variation + self.uncertainty + self.burst / np.float32(words)
        return 1 / np.maximum(dispersion, np.float32(LEAST_DISPERSION))


def summarise(expect: Expectation, frequency: np.ndarray, loading: np.ndarray) -> Predictive:
    """The moments that scoring needs, from either engine's posterior."""

    def mean(name: str, of: Callable = np.asarray, absent: float = 0.0) -> np.ndarray:
        found = expect(name, of)
        return np.full(len(frequency), absent) if found is None else found

    scatter = mean("newcomer_scale", np.square)
    rate = np.vstack([mean("rate"), mean("newcomer_rate") * np.exp(scatter / 2)])
    log_rate = np.vstack([mean("rate", np.log), mean("newcomer_rate", np.log)])
    variation = np.broadcast_to(mean("variation"), rate[:-1].shape)
    arrays = (
        rate / 1000,
        # The nearest gamma has the same mean and mean log; to first order, this is its 1 / shape.
        np.maximum(2 * (np.log(rate) - log_rate), 0),
        np.vstack([variation, variation.mean(0)]),
        (mean("burstiness", absent=1.0) - 1) / frequency,
        loading.T,
    )
    return Predictive(*(np.ascontiguousarray(array, np.float32) for array in arrays))
