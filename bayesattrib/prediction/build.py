"""From a posterior to its scorer."""

import numpy as np
import xarray as xr

from bayesattrib.features.vocabulary import Vocabulary, membership
from bayesattrib.inference.approximation import Approximation
from bayesattrib.model.metadata import levels_in
from bayesattrib.model.specification import Model
from bayesattrib.prediction.forms import form_of
from bayesattrib.prediction.new_text import NewText
from bayesattrib.prediction.scorer import Scorer

RARE = 10  # uses in the known texts
FEWEST_FOR_KINDS = 5  # authors; among fewer, the leading direction is one author's own


def build_scorer(
    model: Model,
    vocabulary: Vocabulary,
    data: xr.Dataset,
    fitted: Approximation,
    others: tuple[xr.Dataset, Approximation] | None = None,
) -> Scorer:
    """The scorer of the fitted authors, or of `others`: their documents, and their posterior."""
    documents, posterior = others or (data, fitted)
    authors = list(documents.indexes["author"])
    new = NewText.of(model, data, posterior, authors)
    loading, domains = np.zeros((0, data.sizes["word"])), np.zeros((2, 0, data.sizes["word"]))
    if new.graph.factors:
        term, rates = fitted.graph.variables.get("domain_effect"), fitted.graph.per_author
        if term and rates and (effect := term(fitted.mean)).any():
            domains = np.stack([effect, fitted.mean[rates] - new.posterior.mean[rates][-1]])
        loading = np.vstack(
            [
                data.loading.values.T,
                *overall_rates(model, data),
                *kinds_of_text(model, fitted, new, domains[0]),
            ]
        )
    members = membership(documents.author_index.values, float)
    observed = (
        members @ documents.observed_counts.values / (members @ documents.length.values)[:, None]
    )
    frequency = data.frequency.values
    return Scorer(
        vocabulary,
        tuple(authors),
        form_of(new),
        levels_in(data),
        frequency,
        np.ascontiguousarray(observed, np.float32),
        np.ascontiguousarray(loading, np.float32),
        np.ascontiguousarray(domains, np.float32),
        model.constants,
    )


def overall_rates(model: Model, data: xr.Dataset) -> list[np.ndarray]:
    """More factors: a text may use all the features more or less, and so the rare ones.

    Rare features were chosen for being seen in the known texts, so a new text has fewer of them.
    """
    rarity, constants = RARE / (RARE + data.observed_counts.values.sum(0)), model.constants
    found = [np.full(len(rarity), constants.level_spread), constants.rarity_spread * rarity]
    return found if model.most_factors else []


def kinds_of_text(
    model: Model, fitted: Approximation, new: NewText, domains: np.ndarray
) -> list[np.ndarray]:
    """More factors: each declared genre's effect, and what parts the authors into two kinds.

    A text may lie anywhere along these, so nothing that goes with them counts for an author.
    """
    graph = fitted.graph
    found = list(fitted.mean[graph.effect]) if graph.effect else []
    if graph.per_author and fitted.mean["author"] >= FEWEST_FOR_KINDS:
        rates = fitted.mean[graph.per_author] - (domains if len(domains) else 0)
        departures = rates - rates.mean(0)
        standard = departures / new.posterior.author_sd[-1]
        values, vectors = np.linalg.eigh(standard @ standard.T)
        shared = np.square(vectors[:, -1]).max() < 0.5  # or it is one author's own
        if shared and values[-1] > model.constants.eigenvalue_gap * values[-2]:
            found.append(vectors[:, -1] @ departures / np.sqrt(len(rates)))
    return found
