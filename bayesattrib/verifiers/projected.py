"""Cosine similarity, after projecting out the main ways in which one author's texts differ.

Topic, genre and dialogue move many terms together. Speaker recognition removes the like effect
of a microphone in the same way, and calls it nuisance attribute projection.
"""

import numpy as np
from scipy.sparse.linalg import svds

from bayesattrib.comparison.distances import unit_length
from bayesattrib.counts.counts import Counts
from bayesattrib.features.rates import group_means, term_rates
from bayesattrib.features.vocabulary import Vocabulary
from bayesattrib.verifiers.terms import authors_of, samples, spread_of

DIRECTIONS = 30
SAMPLE_WORDS, SAMPLES_PER_TEXT = 2000, 20


def projected_scores(
    population: Counts, claimed: Counts, vocabulary: Vocabulary, rates: np.ndarray
) -> np.ndarray:
    """Texts by sorted claimed authors: the mean cosine with that author's samples."""
    passages = samples(population, SAMPLE_WORDS, SAMPLES_PER_TEXT)
    author, names = authors_of(population, passages)
    roots = np.sqrt(term_rates(population, vocabulary, passages))  # evens out the noise of counts
    centre = group_means(roots, author).mean(0)
    spread = spread_of(roots)

    within = unit_length((roots - centre) / spread)
    within -= group_means(within, author)[author]
    number = min(DIRECTIONS, (len(author) - len(names)) // 2, len(centre) // 4)
    nuisance = svds(within, number, rng=0)[2] if number and within.any() else within[:0]

    def place(rates: np.ndarray) -> np.ndarray:
        z = (np.sqrt(rates) - centre) / spread
        return unit_length(z - z @ nuisance.T @ nuisance)

    own = samples(claimed, SAMPLE_WORDS, SAMPLES_PER_TEXT)
    placed = place(term_rates(claimed, vocabulary, own))
    return place(rates) @ group_means(placed, authors_of(claimed, own)[0]).T
