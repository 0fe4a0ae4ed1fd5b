"""The hierarchical rates with no overdispersion."""

import pymc as pm
import pytensor.tensor as pt

from bayesattrib.model.parts import Priors, Tensors, author_log_rates, declare


def poisson(data: Tensors, priors: Priors) -> None:
    """A count's variance is its mean."""
    log_rate, _, _ = author_log_rates(declare("scale_level", priors), data, priors)
    pm.Poisson(
        "counts",
        mu=data["length"][:, None] / 1000 * pt.exp(log_rate)[data["author_index"]],
        observed=data["observed_counts"],
        dims=("document", "word"),
    )
