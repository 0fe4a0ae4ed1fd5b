"""Rates of terms, and their means by author."""

from collections.abc import Sequence

import numpy as np
import pandas as pd

from bayesattrib.counts.counts import Counts
from bayesattrib.features.vocabulary import Tabulator, Vocabulary, membership


def term_rates(
    counts: Counts, vocabulary: Vocabulary, passages: pd.DataFrame | None = None
) -> np.ndarray:
    """Texts (or `passages`) by features: counts over each one's full length in words."""
    tabulator = Tabulator(counts, vocabulary)
    if passages is None:
        return tabulator.texts() / counts.documents.words.to_numpy()[:, None]
    return tabulator.passages(passages) / passages.words.to_numpy()[:, None]


def word_rates(
    counts: Counts, words: Sequence[str], passages: pd.DataFrame | None = None
) -> np.ndarray:
    """`term_rates` for a plain list of words."""
    return term_rates(counts, Vocabulary.of_words(list(words)), passages)


def group_means(table: np.ndarray, groups: np.ndarray) -> np.ndarray:
    """The mean row of each group. Groups are numbered from 0, and none is empty."""
    return membership(groups) @ table / np.bincount(groups)[:, None]
