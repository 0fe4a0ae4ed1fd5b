"""From a description and its data to a `pm.Model`."""

import pymc as pm
import xarray as xr

from bayesattrib.model.hierarchical import hierarchical
from bayesattrib.model.mosteller_wallace import mosteller_wallace
from bayesattrib.model.poisson import poisson
from bayesattrib.model.specification import TWO_CANDIDATE_MODEL, Model

LIKELIHOODS = {
    "hierarchical": hierarchical,
    TWO_CANDIDATE_MODEL: mosteller_wallace,
    "poisson": poisson,
}


def build_model(model: Model, data: xr.Dataset) -> pm.Model:
    """The PyMC model. Every array enters as `pm.Data`, so one compiled graph serves any corpus."""
    if not data.sizes.get("factor"):
        data = data.drop_dims("factor", errors="ignore")
    with pm.Model(coords={str(dim): data[dim].values for dim in data.coords}, model=None) as built:
        tensors = {
            str(name): pm.Data(name, array.values, dims=array.dims) for name, array in data.items()
        }
        LIKELIHOODS[model.likelihood](tensors, dict(model.priors))
    return built
