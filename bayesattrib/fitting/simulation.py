"""Predictive counts from a model's PyMC graph, for known texts and for a new one."""

import warnings
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import replace
from typing import Any

import numpy as np
import pymc as pm
import xarray as xr

from bayesattrib.fitting.fit import Fit
from bayesattrib.inference.draws import SAMPLE, gaussian_draws, labelled
from bayesattrib.model.build import build_model
from bayesattrib.prediction.new_text import NewText, new_text_data
from bayesattrib.prediction.scorer import Text


@contextmanager
def potentials_allowed() -> Iterator[None]:
    """A potential has shaped the posterior's draws already, and no count is drawn from it."""
    with warnings.catch_warnings():
        warnings.filterwarnings("ignore", "The effect of Potentials")
        yield


def predicted(tree: xr.DataTree, built: pm.Model, seed: int) -> Any:
    """The posterior predictive group."""
    kept = [rv.name for rv in built.free_RVs if rv.name in tree["posterior"]]
    with potentials_allowed():
        found = pm.sample_posterior_predictive(
            tree, built, freeze_vars=kept, random_seed=seed, progressbar=False
        )
    return found["posterior_predictive"]


def with_predictions(tree: xr.DataTree, built: pm.Model, draws: int, seed: int) -> xr.DataTree:
    """The tree with prior draws, and prior and posterior predictive counts."""
    with potentials_allowed():
        prior = pm.sample_prior_predictive(draws, model=built, random_seed=seed)
    tree.update({"prior": prior["prior"], "prior_predictive": prior["prior_predictive"]})
    tree["posterior_predictive"] = predicted(tree, built, seed)
    return tree


def predict_text(fit: Fit, text: Text, words: np.ndarray, seed: int) -> xr.DataTree:
    """A text's counts, and those that the model draws for it: a document for each hypothesis.

    The text's factors are drawn from their posterior, given all its features.
    """
    score, authors = fit.scorer.score(text), list(fit.scorer.authors)
    new = NewText.of(fit.model, fit.whole.data, fit.whole.approximation(fit.model), authors)
    counts = text.counts[: len(fit.scorer.frequency)]
    loading = score.loading if len(score.loading) else np.zeros((1, len(counts)))
    data = new_text_data(fit.whole.data, authors, loading.T.astype(float))
    values = new.values(text.words, text.metadata)
    for name in ("length", *new.metadata_read):
        data[name] = "document", values[name]
    data["observed_counts"] = data.observed_counts + counts.astype(np.int32)
    data = data.isel(word=words)

    number = fit.posterior["posterior"].sizes["draw"]
    posterior = replace(new.posterior, graph=new.graph)
    draws = labelled(gaussian_draws(posterior, words, number, seed), new.graph, 1)[0]
    if factors := new.graph.factors:
        draws = draws.drop_vars(factors)
        if len(score.loading):
            data["factor_mean"] = data.factor_mean + score.factor_mean
            root = np.linalg.cholesky(score.covariance)
            noise = np.random.default_rng(seed).standard_normal((1, number, *score.steps.shape))
            draws[factors] = (*SAMPLE, "document", "factor"), score.z + score.steps + noise @ root.T
    built = build_model(fit.model, data)
    free = draws[[rv.name for rv in built.free_RVs if rv.name in draws]]
    free = free.assign_coords({dim: data[dim] for dim in free.dims if dim in data.coords})
    tree = xr.DataTree.from_dict({"posterior": free})
    tree["posterior_predictive"] = predicted(tree, built, seed)
    tree["observed_data"] = xr.Dataset({built.observed_RVs[0].name: data.observed_counts})
    return tree
