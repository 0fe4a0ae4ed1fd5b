"""A population's priors, laid over the features of one corpus."""

from collections.abc import Mapping
from typing import Any

import numpy as np
import xarray as xr

from bayesattrib.counts.counts import WORDS
from bayesattrib.model.factors import relative
from bayesattrib.model.population import Population
from bayesattrib.model.specification import Model


def with_population(
    data: xr.Dataset, population: Population, settings: Mapping[str, Any], model: Model
) -> xr.Dataset:
    """The data with the population's shifts of each word's priors, and its factors.

    Only a word's departure from the trend is taken over. The levels stay the corpus's own.
    """
    rows = population.rows_of(data.word.values.tolist(), settings)
    listed, theirs = rows >= 0, population.features.iloc[rows]
    if not listed.any():
        return data
    covariates = data.covariates.values
    design = np.column_stack([np.ones(len(rows)), covariates])
    shifts: dict[str, Any] = {}
    for name in ("scale", "variation", "burst"):
        logs = np.log(theirs[name].to_numpy())
        trend = design @ np.linalg.lstsq(design[listed], logs[listed])[0]
        shifts[f"population_{name}"] = "word", np.where(listed, logs - trend, 0)

    # A word that the population lacks is a name or jargon. A stream that it lacks is neither.
    is_word = covariates[:, data.indexes["covariate"].get_loc("not a word")] == 0
    unlisted = ~listed & is_word & (population.features.stream == WORDS).any()
    topicality, ratio = data.topicality.values.copy(), theirs.variation / theirs.scale**2
    topicality[listed] = relative(ratio.to_numpy()[listed], data.frequency.values[listed])
    topicality[unlisted] = model.constants.unlisted_topicality

    loading = np.column_stack([data.loading, population.loading[rows] * listed[:, None]])
    information = 1 / (1 / (1000 * data.frequency.values) + np.where(listed, theirs.variation, 1))
    labels = [*data.indexes["covariate"], "not in the population"]
    data = data.drop_dims(["factor", "covariate"]).assign(
        **shifts,
        topicality=("word", topicality),
        covariates=(("word", "covariate"), np.column_stack([covariates, unlisted])),
        loading=(("word", "factor"), leading_factors(loading, information, model.most_factors)),
    )
    if data.sizes["author"] == 1:  # one author cannot show where the others lie
        own = np.log(1000 * data.frequency.values)
        data["population_log_rate"] = "word", np.where(listed, theirs.log_rate, own)
        data["population_log_rate_sd"] = "word", np.where(listed, theirs.scale / 2, 2.0)
    return data.assign_coords(covariate=labels)


def leading_factors(loading: np.ndarray, information: np.ndarray, most: int) -> np.ndarray:
    """The same factors, rotated so that those which move a text most come first, and cut."""
    vectors = np.linalg.eigh((loading.T * information) @ loading)[1]
    return loading @ vectors[:, ::-1][:, :most]
