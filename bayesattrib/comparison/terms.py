"""What the verifiers look at: the commonest terms of some streams, as rates."""

from collections.abc import Collection

import numpy as np
import pandas as pd

from bayesattrib.counts.counts import PAIRS, Counts
from bayesattrib.counts.passages import cut_passages
from bayesattrib.errors import InputError
from bayesattrib.features.choice import Features, choose_vocabulary
from bayesattrib.features.vocabulary import Vocabulary
from bayesattrib.features.words import most_frequent


def commonest_terms(population: Counts, streams: Collection[str], number: int) -> Vocabulary:
    """The `number` commonest terms of each of the `streams`."""
    if missing := [name for name in streams if name not in population.streams]:
        raise InputError(f"this corpus has no counts of {missing[0]}")
    terms: list[tuple[str, str]] = []
    pair_tokens: tuple[str, ...] = ()
    for name in dict.fromkeys(streams):
        if name == PAIRS:  # these are first rewritten in the population's own commonest tokens
            found = choose_vocabulary(population, Features(pairs=number))
            pair_tokens = found.pair_tokens
            terms += [t for t in zip(found.labels, found.streams, strict=True) if t[1] == PAIRS]
        else:
            totals = population.totals(name).sum(0)
            terms += [
                (t, name) for t in most_frequent(population.streams[name].terms, totals, number)
            ]
    if not terms:
        raise InputError(f"the known texts hold no {' or '.join(streams)}")
    labels, owners = zip(*terms, strict=True)
    return Vocabulary(labels, owners, pair_tokens)


def samples(counts: Counts, words: int, most: int) -> pd.DataFrame:
    """Up to `most` passages of `words` words from each long text, and every other text whole."""
    cut = cut_passages(counts.select(counts.documents.words >= 1.5 * words), words, most)
    spans = counts.spans()
    return pd.concat([cut, spans[~spans.text.isin(cut.text)]], ignore_index=True)


def authors_of(counts: Counts, passages: pd.DataFrame) -> tuple[np.ndarray, pd.Index]:
    """The number of each passage's author, and the sorted names."""
    return pd.factorize(counts.documents.author[passages.text], sort=True)
