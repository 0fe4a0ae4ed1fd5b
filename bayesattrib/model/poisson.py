"""The hierarchical rates with no overdispersion."""

import pymc as pm
import pytensor.tensor as pt

from bayesattrib.model.parts import Priors, Tensors, author_log_rates


def poisson(data: Tensors, priors: Priors) -> None:
    """A count's variance is its mean."""
    log_rate = author_log_rates(data, priors)[data["author_index"]]
    pm.Poisson(
        "counts",
        mu=pt.exp(pt.log(data["length"][:, None] / 1000) + log_rate),
        observed=data["observed_counts"],
        dims=("document", "word"),
    )
