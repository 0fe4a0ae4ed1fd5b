"""The stream of pairs of adjacent tokens."""

from collections.abc import Sequence

import numpy as np
import pandas as pd
import pyarrow as pa
from scipy import sparse

from bayesattrib.counts.arrays import occurring, renumber
from bayesattrib.counts.counts import OTHER_TOKEN, PAIRS, Stream
from bayesattrib.counts.keys import find_terms
from bayesattrib.counts.streams.kind import Material, StreamKind
from bayesattrib.counts.tokens import block_starts
from bayesattrib.counts.words import GAP, MARKS, SIGNS
from bayesattrib.workers import in_threads

PAIR_TOKENS = 400


def frequent_tokens(uses: np.ndarray, terms: list[str], marks: bool) -> list[str]:
    """The commonest words, and marks if wanted; ties go by spelling."""
    totals = uses.copy()
    totals[SIGNS.index(GAP)] = 0
    totals[: len(MARKS)] *= marks
    common = np.flatnonzero(totals >= max(np.sort(totals)[-PAIR_TOKENS:][0], 1))
    return [term for _, term in sorted((-totals[i], terms[i]) for i in common)[:PAIR_TOKENS]]


def in_slots(material: Material) -> tuple[Sequence[np.ndarray], np.ndarray, pd.Index]:
    """The texts' tokens, each token's place among those that keep their identity, and those."""
    texts = material.tokens.texts
    if set(MARKS).isdisjoint(material.pair_tokens):
        texts = [own[own >= len(MARKS)] for own in texts]
    names = pd.Index([OTHER_TOKEN, *dict.fromkeys(material.pair_tokens)])
    return texts, np.maximum(find_terms(material.tokens.terms, names), 0).astype(np.int32), names


def count_pairs(material: Material) -> Stream:
    """Pairs of adjacent tokens, each in the block of its first."""
    (texts, slots, names), bounds = in_slots(material), material.tokens.bounds
    ends = np.r_[0, np.cumsum([len(tokens) - 1 for tokens in texts])]
    pairs = np.empty(ends[-1], np.int32)

    def fill(index: int) -> None:
        own = slots.take(texts[index])
        pairs[ends[index] : ends[index + 1]] = own[:-1] * len(names) + own[1:]

    in_threads(fill, range(len(texts)))
    starts = in_threads(block_starts, texts)
    indptr = np.concatenate([*map(np.add, starts, ends), ends[-1:]]).astype(np.int32)
    seen = occurring(pairs, len(names) ** 2)
    labels = names[seen // len(names)] + " " + names[seen % len(names)]
    labels = renumber(pairs, seen, pa.array(labels, pa.string()))
    table = (np.ones(len(pairs), np.int16), pairs, indptr)
    return Stream(labels, sparse.csr_array(table, (bounds[-1], len(labels))), bounds)


KIND = StreamKind(
    PAIRS,
    count_pairs,
    description="How often one frequent word or mark follows another; * stands for any rarer word.",
    summary="the most pairs of frequent tokens; 0 for none",
)
