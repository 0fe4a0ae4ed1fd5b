"""Fitting a model to the known texts. PyMC is imported only when something is fitted."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace
from typing import TYPE_CHECKING, Any

import numpy as np
import pandas as pd
import xarray as xr
from threadpoolctl import threadpool_limits

from bayesattrib.counts.counts import Counts
from bayesattrib.errors import InputError, require_one_of
from bayesattrib.features.choice import choose_vocabulary
from bayesattrib.features.vocabulary import Vocabulary
from bayesattrib.fitting.inspection import WholePosterior, first_words, known_data
from bayesattrib.fitting.profiles import fit_profiles, with_profiles
from bayesattrib.model.data import documents_like, model_data, modelled
from bayesattrib.model.population import fitting_population, load_population
from bayesattrib.model.specification import (
    DEFAULT_MODEL,
    FITTING_POPULATION,
    Model,
    ModelChoice,
    load_model,
)
from bayesattrib.prediction.scorer import Scorer, require_lengths

if TYPE_CHECKING:
    import pymc as pm

ENGINES = ("fast", "nuts")
DRAWS = 400
MOST_NUTS_RATES = 50_000  # authors times features; the chains' draws then take about 2 GB


@dataclass(frozen=True)
class Fit:
    """A model fitted to known texts.

    Attributes
    ----------
    model
        The description that was fitted.
    posterior
        An `xarray.DataTree` for ArviZ, of up to 200 features. `inspect` gives that of any others.
    whole
        The data and the posterior of every feature.
    scorer
        The predictive distribution of a new text, which the odds come from.
    documents
        The known texts.
    diagnostics
        `engine`, `seed`, `converged`, and what the engine measured of its own convergence.
    population
        The description of the reference population; empty if there was none.
    """

    model: Model
    posterior: xr.DataTree
    whole: WholePosterior
    scorer: Scorer
    documents: pd.DataFrame
    diagnostics: Mapping[str, Any]
    population: Mapping[str, Any] = field(default_factory=dict)

    def log_densities(self, counts: Counts) -> pd.DataFrame:
        """Texts by hypotheses: raw, uncalibrated posterior predictive natural-log densities."""
        return self.scorer.scores(counts).total

    def inspect(self, words: str | Sequence[str]) -> xr.DataTree:
        """A `DataTree` like `posterior` for these features, without a refit."""
        draws, seed = self.posterior["posterior"].sizes["draw"], self.diagnostics["seed"]
        tree = self.whole.tree(self.model, self.whole.positions(words), draws, seed)
        if "sample_stats" in self.posterior:
            tree["sample_stats"] = self.posterior["sample_stats"]
        return tree

    def draws_of(self, name: str, words: Sequence[str]) -> xr.DataArray:
        """One variable of `inspect`'s posterior, which is quicker than all of them."""
        draws, seed = self.posterior["posterior"].sizes["draw"], self.diagnostics["seed"]
        return self.whole.draws_of(name, self.model, self.whole.positions(words), draws, seed)

    def pymc_model(self, words: str | Sequence[str] = ()) -> "pm.Model":
        """The PyMC model of these features, or of those that `posterior` holds."""
        from bayesattrib.model.build import build_model

        return build_model(self.model, known_data(self.whole.data.isel(word=self.positions(words))))

    def positions(self, words: str | Sequence[str] = ()) -> np.ndarray:
        """Where these features are among all, or else those that `posterior` holds."""
        held = list(self.posterior["posterior"].indexes["word"])
        return self.whole.positions(words if len(words) else held)

    def simulate(self, seed: int = 0, words: str | Sequence[str] = ()) -> xr.DataTree:
        """`posterior`, or that of `words`, with prior draws and known texts' predictive counts."""
        from bayesattrib.fitting.simulation import with_predictions

        tree = self.inspect(words) if len(words) else self.posterior.copy()
        return with_predictions(tree, self.pymc_model(words), DRAWS, seed)


def fit_model(
    counts: Counts,
    model: ModelChoice = DEFAULT_MODEL,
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
        Anything that `load_model` takes.
    engine
        "fast" is deterministic quadrature, whose seed affects the draws but not the odds. "nuts"
        samples four chains.
    draws
        Per chain.
    inspect
        Features whose draws `posterior` must hold.
    """
    from bayesattrib.inference.fast import approximate
    from bayesattrib.prediction.build import build_scorer

    require_one_of("engine", engine, ENGINES)
    if draws < 2 or seed < 0:
        raise InputError(f"draws must be 2 or more and the seed 0 or more, not {draws} and {seed}")
    model = with_its_population(load_model(model), counts.known())
    with threadpool_limits(1):
        known, vocabulary, data = prepare(counts, model)
        words = first_words(data, WholePosterior(data).positions(inspect))
        if engine == "nuts":
            state, diagnostics, trace = run_nuts(model, known_data(data), draws, seed)
        else:
            (state, diagnostics), trace = approximate(model, known_data(data)), None
        chains = None if trace is None else trace["posterior"].to_dataset().astype("float32")
        whole = WholePosterior(data, state.to_dataset(), chains)
        tree = whole.tree(model, words, draws, seed)
        scorer = with_profiles(
            build_scorer(model, vocabulary, data, state), fit_profiles(known, model)
        )
    if trace is not None:
        tree["sample_stats"] = trace["sample_stats"]
    population = load_population(model.population)
    diagnostics = {"engine": engine, "seed": seed} | diagnostics
    described = population.description if population else {}
    return Fit(model, tree, whole, scorer, known.documents, diagnostics, described)


def fit_scorer(counts: Counts, model: Model) -> Scorer:
    """A fast fit with no draws, for the many refits of validation."""
    return next(fit_scorers(counts, model, [None]))


def fit_scorers(counts: Counts, model: Model, groups: Sequence[Counts | None]) -> Iterator[Scorer]:
    """From one fast fit, a scorer for each group of other authors, or at None for the fitted ones.

    Other authors' texts shape nothing but their own rates.
    """
    from bayesattrib.inference.fast import approximate, other_authors
    from bayesattrib.prediction.build import build_scorer

    model = with_its_population(model, counts.known())
    known, vocabulary, data = prepare(counts, model)
    state, profiles = approximate(model, known_data(data))[0], fit_profiles(known, model)
    for group in groups:
        others = None
        if group is not None:
            if not state.graph.per_author:
                raise InputError(
                    f"the {model.name} model has no rates for an author outside its fit"
                )
            documents = documents_like(data, group, vocabulary, model)
            others = documents, other_authors(state, documents)
        yield with_profiles(build_scorer(model, vocabulary, data, state, others), profiles, group)


def with_its_population(model: Model, known: Counts) -> Model:
    """The model with "auto" settled by these known texts."""
    if model.population != FITTING_POPULATION:
        load_population(model.population)  # refuses a bad one before any slow step
        return model
    return replace(model, population=fitting_population(known))


def prepare(counts: Counts, model: Model) -> tuple[Counts, Vocabulary, xr.Dataset]:
    """The texts that the model sees, their features, and their arrays."""
    require_lengths(counts)
    known = modelled(counts.known(), model)
    vocabulary = choose_vocabulary(known, model.features)
    return known, vocabulary, model_data(known, vocabulary, model)


def run_nuts(
    model: Model, data: xr.Dataset, draws: int, seed: int
) -> tuple[Any, dict[str, Any], xr.DataTree]:
    """The moments of NUTS's draws, their diagnostics, and the draws."""
    from bayesattrib.inference import nuts
    from bayesattrib.inference.graph import graph_of
    from bayesattrib.model.build import build_model

    if (rates := data.sizes["author"] * data.sizes["word"]) > MOST_NUTS_RATES:
        raise InputError(
            f"NUTS takes at most {MOST_NUTS_RATES:,} rates (authors times features), and this "
            f"model has {rates:,}; use fewer features or the fast engine"
        )
    graph = graph_of(model, data)
    trace = nuts.sample(build_model(model, data), draws, seed)
    return (
        nuts.moments_of(trace["posterior"].to_dataset(), graph, data),
        nuts.diagnose(trace),
        trace,
    )
