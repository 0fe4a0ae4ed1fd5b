"""The 1964 model for two candidates, in its own parameters."""

import pymc as pm
import pytensor.tensor as pt

from bayesattrib.model.parts import Priors, Tensors, declare


def mosteller_wallace(data: Tensors, priors: Priors) -> None:
    """In w thousand words a count has mean w * rate and variance w * rate * (1 + w * delta)."""
    sigma = declare("sigma", priors, "word")
    g = declare("beta1", priors) + declare("beta2", priors) * sigma
    tau = pm.Beta("tau", g, g, dims="word")
    xi = declare("xi", priors, "word")
    eta = declare("eta", priors, "word")

    dims = ("author", "word")
    rate = pm.Deterministic("rate", sigma * pt.stack([tau, 1 - tau]), dims=dims)
    delta = pt.expm1(xi * pt.stack([eta, 1 - eta]).reshape((2, -1)))
    variation = pm.Deterministic("variation", delta / rate, dims=dims)
    # The study had no third author. One is given a fresh share of the same sum.
    ones = pt.ones_like(tau)
    pm.Deterministic("newcomer_rate", ones * sigma / 2, dims="word")
    pm.Deterministic("newcomer_scale", ones / pt.sqrt(2 * g + 1), dims="word")

    author = data["author_index"]
    pm.NegativeBinomial(
        "counts",
        mu=data["length"][:, None] / 1000 * rate[author],
        alpha=1 / variation[author],
        observed=data["observed_counts"],
        dims=("document", "word"),
    )
