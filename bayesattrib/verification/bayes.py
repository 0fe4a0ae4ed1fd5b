"""The Bayesian model as a verifier: this author against someone else."""

from dataclasses import replace

import numpy as np
import pandas as pd
from threadpoolctl import threadpool_limits

from bayesattrib.comparison.terms import authors_of
from bayesattrib.corpus.corpus import SOMEONE_ELSE
from bayesattrib.counts.counts import Counts
from bayesattrib.features.vocabulary import Tabulator, membership
from bayesattrib.fitting.fit import fit_scorer
from bayesattrib.fitting.scorer import Scorer
from bayesattrib.model.specification import load_model


def log_odds(
    population: Counts, claimed: Counts, counts: Counts, passages: pd.DataFrame
) -> pd.DataFrame:
    """Passages by sorted claimed authors: raw natural-log Bayes factors against a new author."""
    authors = sorted(set(claimed.documents.author))
    with threadpool_limits(1):
        scorer = fit_scorer(population, load_model())
        if not set(authors) <= set(scorer.authors):
            scorer = for_newcomers(scorer, claimed)
        densities = scorer.log_densities(counts, passages)
    return densities[authors].sub(densities[SOMEONE_ELSE], axis=0)


def for_newcomers(scorer: Scorer, claimed: Counts) -> Scorer:
    """A scorer for authors from outside the fit, whose texts must not shape its words or scales.

    Each starts from the new author's gamma distribution of rates, and updates it with their own
    counts. A text weighs the less, the further its variance lies above the Poisson's.
    """
    prior = scorer.predictive
    rate, uncertainty, variation = prior.rate[-1], prior.uncertainty[-1], prior.variation[-1]
    words = claimed.documents.words.to_numpy()[:, None]
    weights = 1 / (1 + rate * (variation * words + prior.burst))
    author, names = authors_of(claimed, claimed.spans())
    members = membership(author)
    seen = members @ (weights * Tabulator(claimed, scorer.vocabulary).texts())
    expected = members @ (weights * words * rate)
    growth = 1 + uncertainty * seen
    predictive = replace(
        prior,
        rate=np.vstack([rate * growth / (1 + uncertainty * expected), rate], dtype=np.float32),
        uncertainty=np.vstack([uncertainty / growth, uncertainty], dtype=np.float32),
        variation=np.tile(variation, (len(names) + 1, 1)),
    )
    return replace(scorer, authors=tuple(names), predictive=predictive)
