"""The default model: negative-binomial rates per author and word, with latent factors."""

from typing import Any

import pymc as pm
import pytensor.tensor as pt

from bayesattrib.model.data import PASSAGE_WORDS
from bayesattrib.model.parts import Priors, Tensors, author_log_rates, shrunk


def hierarchical(data: Tensors, priors: Priors) -> None:
    """A count has variance b * mean + c * mean^2 at the word's pooled frequency."""
    length, works = data["length"][:, None], data["works"][:, None]
    log_mean = pt.log(length / 1000) + author_log_rates(data, priors)[data["author_index"]]

    b = pm.Deterministic("burstiness", 1 + shrunk("burst", data, priors), dims="word")
    # The scatter among a work's passages is b times a chi-squared variable.
    scatter = -(data["scatter_freedom"] * pt.log(b) + data["scatter"] / b) / 2
    pm.Potential("scatter_within_works", scatter, dims="word")

    c = c_for_new_work = shrunk("variation", data, priors)
    if "loading" in data:
        shift = factor_shifts(data)
        log_mean += shift
        # The loadings were estimated from these works, and will fit a new one less well. So what
        # they explain of the lasting differences between works stays in a new work's variance.
        lasting = works * pt.maximum(1 - PASSAGE_WORDS * works / length, 0)
        c_for_new_work = c + 2 * (lasting * shift**2).mean(0)
    pm.Deterministic("variation", c_for_new_work, dims="word")

    # A known work's own clumping was measured; b is inferred for the texts still to come.
    pm.CustomDist(
        "counts",
        log_mean,
        1 / (data["measured_burst"] / (length * data["frequency"]) + c / works),
        dist=negative_binomial,
        logp=negative_binomial_logp,
        observed=data["observed_counts"],
        dims=("document", "word"),
    )


def negative_binomial(log_mean: Any, shape: Any, size: Any) -> Any:
    """PyMC's negative binomial, by the log of its mean."""
    return pm.NegativeBinomial.dist(mu=pt.exp(log_mean), alpha=shape, size=size)


def negative_binomial_logp(count: Any, log_mean: Any, shape: Any) -> Any:
    """Its log density in the form that is three times as fast, under either engine."""
    log_odds = log_mean - pt.log(shape)
    ways = pt.gammaln(count + shape) - pt.gammaln(shape) - pt.gammaln(count + 1)
    return ways + count * log_odds - (count + shape) * pt.softplus(log_odds)


def factor_shifts(data: Tensors) -> Any:
    """Each document's departure, in log rate, from its author's usual place on the factors."""
    z = pm.Normal("factors", 0, data["works"][:, None] ** -0.5, dims=("document", "factor"))
    author = data["author_index"]
    sums = pt.zeros_like(z)[author].inc(z)
    sizes = pt.zeros_like(data["length"])[author].inc(1)
    return (z - sums[author] / sizes[author, None]) @ data["loading"].T
