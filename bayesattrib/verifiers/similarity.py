"""The raw scores of the verifiers that compare texts without a model."""

import numpy as np
import pandas as pd

from bayesattrib.counts.counts import Counts
from bayesattrib.features.rates import term_rates
from bayesattrib.verifiers.cohort import Cohort, cohort_lengths
from bayesattrib.verifiers.impostors import Profiles, first_order_scores, impostors_scores
from bayesattrib.verifiers.projected import projected_scores
from bayesattrib.verifiers.settings import VerifierSettings
from bayesattrib.verifiers.terms import commonest_terms


def similarity_scores(
    population: Counts,
    claimed: Counts,
    counts: Counts,
    passages: pd.DataFrame,
    settings: VerifierSettings,
) -> pd.DataFrame:
    """Passages by sorted claimed authors, higher meaning more alike, by any verifier but bayes.

    Parameters
    ----------
    population
        The texts that set the terms, the scales and the impostors.
    claimed
        The known texts of the authors in question, inside the population or not.
    counts, passages
        What to score.
    """
    vocabulary = commonest_terms(population, settings.streams_in(population), settings.term_count)
    rates = term_rates(counts, vocabulary, passages)
    if settings.method == "projected":
        scores = projected_scores(population, claimed, vocabulary, rates)
    else:
        profiles = Profiles.of(population, claimed, vocabulary, settings.weighting)
        if settings.method == "first-order":
            scores = first_order_scores(profiles, rates, settings.metric)
        else:
            draws = settings.rounds, settings.impostors, settings.ranked, settings.seed
            lengths = cohort_lengths(population, passages.words.to_numpy())
            scores = np.empty((len(rates), len(profiles.claimed)))
            for length in np.unique(lengths):
                cohort, own = Cohort.of(population, vocabulary, length), lengths == length
                scores[own] = impostors_scores(
                    profiles, rates[own], settings.metric, *draws, cohort
                )
    return pd.DataFrame(scores, passages.index, sorted(set(claimed.documents.author)))
