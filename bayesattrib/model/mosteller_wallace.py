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

    # The study had no third author. The row after its two takes a fresh share of the same sum.
    half, authors = pt.full_like(tau, 0.5), pm.modelcontext(None).dim_lengths["author"]
    dims = ("author", "word")
    rate = pm.Deterministic("rate", sigma * pt.stack([tau, 1 - tau, half])[:authors], dims=dims)
    delta = pt.expm1(xi * pt.stack([eta, 1 - eta, half]).reshape((3, -1))[:authors])
    share_variance = (pt.arange(authors)[:, None] > 1) / (2 * g + 1)
    variation = pm.Deterministic("variation", delta / rate + share_variance, dims=dims)

    author = data["author_index"]
    pm.NegativeBinomial(
        "counts",
        mu=data["length"][:, None] / 1000 * rate[author],
        alpha=1 / variation[author],
        observed=data["observed_counts"],
        dims=("document", "word"),
    )
