"""The posterior of authors' profiles, from the graph of their model."""

from functools import cache

import numpy as np
import pymc as pm
import pytensor.tensor as pt

from bayesattrib.inference.terms import Term
from bayesattrib.model.profile_model import profile_model


@cache
def log_density() -> Term:
    """Authors by terms, which are independent."""
    with pm.Model(coords={"author": [0, 1], "term": [0, 1]}, model=None) as built:
        shapes = {"spread": (), "passages": (2,), "observed_profile": (2, 2)}
        profile_model({name: pm.Data(name, np.ones(shape)) for name, shape in shapes.items()})
    return Term(pt.add(*built.logp(sum=False)))


def profile_posterior(
    observed: np.ndarray, passages: np.ndarray, spread: float
) -> tuple[np.ndarray, np.ndarray]:
    """Its means and variances. The log density is a parabola, so three points give them exactly."""
    data = {"spread": spread, "passages": passages, "observed_profile": observed}
    data |= dict(zip(("author", "term"), observed.shape, strict=True))
    below, middle, above = (
        log_density()(data | {"author_profile": np.full((1, 1), point)}) for point in (-1, 0, 1)
    )
    variance = 1 / (2 * middle - below - above)
    return (above - below) / 2 * variance, variance
