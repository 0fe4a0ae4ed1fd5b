"""Screening for non-contextual words: those that an author uses evenly from work to work."""

import numpy as np
import pandas as pd
from scipy import sparse

from bayesattrib.counts.counts import Counts
from bayesattrib.features.vocabulary import membership

MOST_VARIATION = 0.75  # standard deviation of a word's rate between works, over its mean
LEAST_WORKS = 5
LEAST_SHARE_OF_WORKS = 0.1


def is_even(known: Counts) -> np.ndarray:
    """For each word of the corpus, whether its rate holds steady between an author's works.

    Variation is measured around each author's own rate and beyond what chance gives a rare word,
    so a marker that one author uses now and then, and another never, passes. A word must also
    occur in five works (or all, if there are fewer) and in a tenth of all works.
    """
    documents = known.documents
    work = documents.groupby(["author", "work"], sort=True).ngroup().to_numpy()
    table = sparse.csr_array(membership(work) @ known.totals())
    length = np.bincount(work, documents.words)
    author = pd.factorize(documents.author.groupby(work).first())[0]
    if np.bincount(author).max() == 1:  # no two works share an author, so compare them all
        author = np.zeros_like(author)
    by_author = membership(author)
    works, author_length = np.bincount(author), np.bincount(author, length)

    # Pearson's statistic within each author is sum(count ** 2 / expected) - sum(count).
    totals = sparse.csr_array(by_author @ table)
    squares = by_author @ (sparse.diags_array(author_length[author] / length) @ table.power(2))
    inverse = sparse.csr_array((1 / totals.data, totals.indices, totals.indptr), totals.shape)
    pearson = squares.multiply(inverse).sum(0) - totals.sum(0)
    by_chance = (works - 1) @ (totals > 0)
    # Each unit of squared relative variation between works adds this much to the statistic.
    leverage = (1 - np.bincount(author, length**2) / author_length**2) @ totals

    least = max(min(LEAST_WORKS, len(length)), LEAST_SHARE_OF_WORKS * len(length))
    widespread = (table > 0).sum(0) >= least
    return widespread & (pearson - by_chance < MOST_VARIATION**2 * leverage)
