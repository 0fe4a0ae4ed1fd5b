"""Leaving out of a disputed text what it shares with a known one."""

from collections.abc import Sequence
from dataclasses import replace

import numpy as np
import pandas as pd

from bayesattrib.corpus.entries import some_of
from bayesattrib.counts.count import count_corpus
from bayesattrib.counts.counts import Counts
from bayesattrib.counts.shingles import STRIDE, shared_passages
from bayesattrib.counts.source import joined_counts

MARGIN = STRIDE // 2  # words; a passage's ends are known no better


def without_shared_passages(
    counts: Counts, entries: np.ndarray, names: Sequence[str]
) -> tuple[Counts, pd.DataFrame]:
    """The counts without the passages that disputed texts share with known ones, and a table.

    `entries` is the known texts' `fingerprint`, and `names` are theirs in its order. The table has
    a row for each text that shares a passage: its former length in `words`, how many are `shared`,
    and whether it is shared `wholly`. Such a text has nothing left, and keeps the counts it had.
    A notice is added for each row.
    """
    passages = shared_passages(counts.disputed().wording(), entries, names)
    omit, notices = {}, []
    for name, own in passages.groupby("text", sort=False):
        shared = omit[name] = np.zeros(counts.documents.words[name], bool)
        for start, stop in zip(own.start, own.stop, strict=True):
            shared[max(start - MARGIN, 0) : stop + MARGIN] = True
        others = some_of(own.other.unique())
        notices.append(
            f"All of {name} is also in {others}, so it has no words of its own."
            if shared.all()
            else f"Left out {shared.sum():,} of the {len(shared):,} words of {name} "
            f"({shared.mean():.0%}), which are also in {others}."
        )
    rows = [(len(shared), shared.sum(), shared.all()) for shared in omit.values()]
    table = pd.DataFrame(rows, pd.Index(list(omit), name="text"), ["words", "shared", "wholly"])
    table = table.astype({"words": int, "shared": int, "wholly": bool})
    if len(partly := table.index[~table.wholly]):
        counts = recounted(counts, {name: omit[name] for name in partly})
    return replace(counts, notices=(*counts.notices, *notices)), table


def recounted(counts: Counts, omit: dict[str, np.ndarray]) -> Counts:
    """The counts with some disputed texts counted again, without the words that `omit` marks."""
    assert counts.disputed_corpus  # or there would be no order of words to find a passage in
    corpus = counts.disputed_corpus.select(list(omit))
    again = count_corpus(corpus, counts.streams, counts.pair_tokens, counts.settings, omit=omit)
    both, rows = joined_counts(counts, again), np.arange(len(counts.documents))
    rows[counts.documents.index.get_indexer(list(omit))] = len(rows) + np.arange(len(omit))
    return replace(
        both,
        disputed_corpus=counts.disputed_corpus,
        documents=both.documents.iloc[rows],
        positions=both.positions[rows],
        notices=counts.notices,
    )
