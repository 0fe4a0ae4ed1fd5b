"""Fitting a model to the known texts. PyMC is imported only when something is fitted."""

import warnings
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import TYPE_CHECKING, Any

import numpy as np
import pandas as pd
import xarray as xr
from threadpoolctl import threadpool_limits

from bayesattrib.counts.counts import Counts
from bayesattrib.errors import InputError, require_one_of
from bayesattrib.features.choice import choose_vocabulary
from bayesattrib.features.vocabulary import Vocabulary
from bayesattrib.fitting.inspected import inspected_words
from bayesattrib.fitting.predictive import Expectation, summarise
from bayesattrib.fitting.scorer import Scorer, require_lengths
from bayesattrib.model.data import model_data, modelled
from bayesattrib.model.specification import DEFAULT_MODEL, Model, load_model

if TYPE_CHECKING:
    import pymc as pm

ENGINES = ("fast", "nuts")
DRAWS = 400
MOST_NUTS_RATES = 50_000  # authors times features; the chains' draws then take about 2 GB
MOST_DRAWN_FACTORS = 5_000_000


@dataclass(frozen=True)
class Fit:
    """A model fitted to known texts.

    Attributes
    ----------
    model
        The description that was fitted.
    posterior
        An `xarray.DataTree` for ArviZ. It holds draws for up to 200 features, and a log likelihood
        per document over those features.
    scorer
        The posterior's moments for every feature, which the odds come from.
    documents
        The known texts.
    diagnostics
        `engine`, `seed`, `converged`, and what the engine measured of its own convergence.
    """

    model: Model
    posterior: xr.DataTree
    scorer: Scorer
    documents: pd.DataFrame
    diagnostics: Mapping[str, Any]

    def log_densities(self, counts: Counts) -> pd.DataFrame:
        """Texts by hypotheses: raw, uncalibrated posterior predictive natural-log densities."""
        return self.scorer.log_densities(counts)

    def pymc_model(self) -> "pm.Model":
        """The PyMC model of the features that `posterior` holds."""
        from bayesattrib.model.build import build_model

        return build_model(self.model, self.posterior["constant_data"].to_dataset())

    def simulate(self, seed: int = 0) -> xr.DataTree:
        """A copy of `posterior`, with prior draws and prior and posterior predictive counts."""
        import pymc as pm

        tree, built = self.posterior.copy(), self.pymc_model()
        with warnings.catch_warnings():
            # The one potential is data about passages, which no simulated count depends on.
            warnings.filterwarnings("ignore", "The effect of Potentials")
            prior = pm.sample_prior_predictive(DRAWS, model=built, random_seed=seed)
            later = pm.sample_posterior_predictive(tree, built, random_seed=seed, progressbar=False)
        tree.update({"prior": prior["prior"], "prior_predictive": prior["prior_predictive"]})
        tree["posterior_predictive"] = later["posterior_predictive"]
        return tree


def fit_model(
    counts: Counts,
    model: str | Path | Model = DEFAULT_MODEL,
    *,
    engine: str = "fast",
    seed: int = 0,
    draws: int = DRAWS,
    inspect: Sequence[str] = (),
) -> Fit:
    """Fit a model to the known texts of `counts`. Disputed texts are not looked at.

    Parameters
    ----------
    model
        A named model, a TOML file, or what `load_model` returns.
    engine
        "fast" is deterministic quadrature, whose seed affects the draws but not the odds. "nuts"
        samples four chains.
    draws
        Per chain.
    inspect
        Features whose draws `posterior` must hold.
    """
    require_one_of("engine", engine, ENGINES)
    if draws < 2 or seed < 0:
        raise InputError(f"draws must be 2 or more and the seed 0 or more, not {draws} and {seed}")
    model = load_model(model)
    with threadpool_limits(1):
        known, vocabulary, data = prepare(counts, model)
        words = inspected_words(data, inspect)
        run = run_nuts if engine == "nuts" else run_fast
        expect, groups, diagnostics = run(model, data, words, draws, seed)
        scorer = scorer_from(vocabulary, data, expect)
    shown = data.isel(word=words)
    groups["observed_data"] = xr.Dataset({"counts": shown["observed_counts"]})
    for name, group in groups.items():
        groups[name] = group.assign_coords({d: shown[d] for d in group.dims if d in shown.coords})
    tree = xr.DataTree.from_dict({**groups, "constant_data": shown})
    return Fit(model, tree, scorer, known.documents, {"engine": engine, "seed": seed} | diagnostics)


def fit_scorer(counts: Counts, model: Model) -> Scorer:
    """A fast fit with no draws, for the many refits of validation."""
    from bayesattrib.fitting.fast import approximate
    from bayesattrib.fitting.summaries import expectation_under

    _, vocabulary, data = prepare(counts, model)
    return scorer_from(vocabulary, data, expectation_under(approximate(model, data)))


def prepare(counts: Counts, model: Model) -> tuple[Counts, Vocabulary, xr.Dataset]:
    """The texts that the model sees, their features, and their arrays."""
    require_lengths(counts)
    known = modelled(counts.known(), model)
    vocabulary = choose_vocabulary(known, model.features)
    return known, vocabulary, model_data(known, vocabulary, model)


def scorer_from(vocabulary: Vocabulary, data: xr.Dataset, expect: Expectation) -> Scorer:
    """The scorer of a posterior."""
    predictive = summarise(expect, data["frequency"].values, data["loading"].values)
    return Scorer(vocabulary, tuple(data.indexes["author"]), predictive)


type Run = tuple[Expectation, dict[str, xr.Dataset], dict[str, Any]]


def run_fast(model: Model, data: xr.Dataset, words: np.ndarray, draws: int, seed: int) -> Run:
    """Expectations, ArviZ groups and diagnostics from the fast engine."""
    from bayesattrib.fitting.fast import approximate
    from bayesattrib.fitting.summaries import draw_from, expectation_under

    state = approximate(model, data)
    factors = data.sizes["document"] * data.sizes["factor"]
    draws = min(draws, max(MOST_DRAWN_FACTORS // max(factors, 1), 50))
    posterior, likelihood = draw_from(state, words, draws, seed)
    groups = {"posterior": posterior, "log_likelihood": likelihood}
    measured = {"converged": state.converged, "sweeps": state.sweeps, "last_step": state.last_step}
    return expectation_under(state), groups, measured


def run_nuts(model: Model, data: xr.Dataset, words: np.ndarray, draws: int, seed: int) -> Run:
    """Expectations, ArviZ groups and diagnostics from NUTS."""
    from bayesattrib.fitting.nuts import sample
    from bayesattrib.model.build import build_model

    if (rates := data.sizes["author"] * data.sizes["word"]) > MOST_NUTS_RATES:
        raise InputError(
            f"NUTS takes at most {MOST_NUTS_RATES:,} rates (authors times features), and this "
            f"model has {rates:,}; use fewer features or the fast engine"
        )
    chains = sample(build_model(model, data), draws, seed)
    posterior, likelihood = chains.restricted(build_model(model, data.isel(word=words)), words)
    groups = {
        "posterior": posterior,
        "log_likelihood": likelihood,
        "sample_stats": chains.trace["sample_stats"].to_dataset(),
    }
    return chains.expectation(), groups, chains.diagnostics()
