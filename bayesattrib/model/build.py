"""From a description and its data to a `pm.Model`."""

import pymc as pm
import xarray as xr

from bayesattrib.errors import InputError
from bayesattrib.model.hierarchical import hierarchical
from bayesattrib.model.mosteller_wallace import mosteller_wallace
from bayesattrib.model.poisson import poisson
from bayesattrib.model.specification import Definition, Model

DEFINITIONS: dict[str, Definition] = {
    "hierarchical": hierarchical,
    "mosteller-wallace": mosteller_wallace,
    "poisson": poisson,
}


class Arrays(dict):
    """The `data` of a definition, which says what it holds when asked for something else."""

    def __missing__(self, name: str) -> None:
        raise InputError(f"the model asks for the data {name!r}; there are {', '.join(self)}")


def build_model(model: Model, data: xr.Dataset) -> pm.Model:
    """The PyMC model of known texts, or of new ones if `data` is theirs.

    Every array enters as `pm.Data`, so one graph serves any corpus.
    """
    if model.function is None and (model.source_sha256 or model.likelihood not in DEFINITIONS):
        raise InputError(
            f"a saved fit holds no code; give the function {model.likelihood} as the model"
        )
    with pm.Model(coords={str(dim): data[dim].values for dim in data.coords}, model=None) as built:
        arrays = Arrays({n: pm.Data(n, array.values, dims=array.dims) for n, array in data.items()})
        (model.function or DEFINITIONS[model.likelihood])(arrays, dict(model.priors))
    return built
