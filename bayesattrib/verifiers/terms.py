"""What the verifiers look at: the commonest terms of some streams, as rates."""

from collections.abc import Collection

import numpy as np
import pandas as pd

from bayesattrib.counts.counts import Counts
from bayesattrib.counts.passages import cut_passages
from bayesattrib.errors import InputError
from bayesattrib.features.choice import Features, choose_vocabulary
from bayesattrib.features.vocabulary import Vocabulary


def commonest_terms(population: Counts, streams: Collection[str], number: int) -> Vocabulary:
    """The `number` commonest terms of each of the `streams`."""
    if missing := [name for name in streams if name not in population.streams]:
        raise InputError(f"this corpus has no counts of {missing[0]}")
    return choose_vocabulary(population, Features.commonest(streams, number))


def samples(counts: Counts, words: int, most: int) -> pd.DataFrame:
    """Up to `most` passages of `words` words from each long text, and every other text whole."""
    cut = cut_passages(counts.select(counts.documents.words >= 1.5 * words), words, most)
    spans = counts.spans()
    return pd.concat([cut, spans[~spans.text.isin(cut.text)]], ignore_index=True)


def authors_of(counts: Counts, passages: pd.DataFrame) -> tuple[np.ndarray, pd.Index]:
    """The number of each passage's author, and the sorted names."""
    return pd.factorize(counts.documents.author[passages.text], sort=True)


def spread_of(rates: np.ndarray) -> np.ndarray:
    """Each term's standard deviation. That of a constant term is infinite, so it weighs nothing."""
    return np.where(np.ptp(rates, axis=0) > 0, rates.std(0), np.inf)
