"""Pieces that the PyMC models share."""

from collections.abc import Mapping
from inspect import signature
from typing import Any

import pymc as pm
import pytensor.tensor as pt

from bayesattrib.errors import InputError
from bayesattrib.model.priors import Prior

type Priors = Mapping[str, Prior | float]
type Tensors = Mapping[str, Any]


def declare(name: str, priors: Priors, dims: str | None = None) -> Any:
    """The random variable that a prior describes, or its fixed value."""
    prior = priors[name]
    if not isinstance(prior, Prior):
        return pt.constant(prior, dtype="float64")
    family: Any = getattr(pm, prior.distribution, None)
    if pm.Continuous not in getattr(family, "__mro__", ()):
        raise InputError(f"prior {name}: {prior.distribution} is no continuous PyMC distribution")
    taken = [p for p in signature(family.dist).parameters if p not in ("args", "kwargs")]
    if unknown := [argument for argument, _ in prior.arguments if argument not in taken]:
        raise InputError(f"prior {name} ~ {prior} takes {', '.join(taken)}, not {unknown[0]}")
    try:
        return family(name, dims=dims, **dict(prior.arguments))
    except (TypeError, ValueError) as error:
        raise InputError(f"prior {name} ~ {prior}: {error}") from error


def shrunk(name: str, level: Any, data: Tensors, priors: Priors) -> Any:
    """A positive quantity of each word, drawn toward that of words of like frequency.

    A population shifts each word's centre, as far as the known texts bear it out.
    """
    centre = level + (data["covariates"] * declare(f"{name}_trend", priors, "covariate")).sum(-1)
    if f"population_{name}" in data:
        centre += declare(f"{name}_population_weight", priors) * data[f"population_{name}"]
    return pt.exp(pm.Normal(f"log_{name}", centre, declare(f"{name}_spread", priors), dims="word"))


def author_log_rates(level: Any, data: Tensors, priors: Priors) -> tuple[Any, Any, Any]:
    """Each author's log rate per thousand words, and the mean and scale that it is drawn with."""
    centre, spread = pt.log(1000 * data["frequency"]), declare("mean_rate_spread", priors)
    if "population_log_rate" in data:
        centre, spread = data["population_log_rate"], data["population_log_rate_sd"]
    mean = pm.Normal("mean_log_rate", centre, spread, dims="word")
    scale = shrunk("scale", level, data, priors)
    log_rate = pm.Normal("log_rate", mean, scale, dims=("author", "word"))
    pm.Deterministic("rate", pt.exp(log_rate), dims=("author", "word"))
    pm.Deterministic("newcomer_rate", pt.exp(mean), dims="word")
    pm.Deterministic("newcomer_scale", scale, dims="word")
    return log_rate, mean, scale
