"""The PyMC definition of authors' profiles."""

import pymc as pm
import pytensor.tensor as pt

from bayesattrib.model.parts import Tensors


def profile_model(data: Tensors) -> None:
    """Whitened profiles have noise of variance 1. An author's mean stands for their `passages`."""
    mean = pm.Normal("author_profile", 0, data["spread"], dims=("author", "term"))
    sd = 1 / pt.sqrt(data["passages"])[:, None]
    pm.Normal("profile", mean, sd, observed=data["observed_profile"], dims=("author", "term"))
