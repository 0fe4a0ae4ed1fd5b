"""From a corpus to its counts."""

from collections import defaultdict
from collections.abc import Collection, Sequence
from itertools import count

import numpy as np
import pandas as pd
import regex
from scipy import sparse

from bayesattrib.corpus.corpus import DISPUTED, Corpus
from bayesattrib.counts.counts import (
    BLOCK_WORDS,
    OTHER_TOKEN,
    PAIRS,
    PUNCTUATION,
    WORDS,
    Counts,
    Stream,
)

MARKS = ",;:.!?"
TOKEN = regex.compile(r"[\p{L}\p{M}]+(?:'[\p{L}\p{M}]+)*|[,;:.!?]")
PAIR_TOKENS = 400


def count_corpus(
    corpus: Corpus,
    streams: Collection[str] = (WORDS, PUNCTUATION, PAIRS),
    pair_tokens: Sequence[str] | None = None,
) -> Counts:
    """Count each stream in blocks of 100 words.

    Pairs are of adjacent tokens, words or marks. Only `pair_tokens` (by default the 400 most
    frequent tokens of the known texts) keep their identity in a pair; the rest become `*`.
    """
    numbers: dict[str, int] = defaultdict(count(len(MARKS)).__next__)
    numbers.update({mark: i for i, mark in enumerate(MARKS)})
    texts = []
    for name in corpus.documents.index:
        found = TOKEN.findall(corpus.texts[name].casefold().replace("’", "'"))
        texts.append(np.fromiter(map(numbers.__getitem__, found), np.int32, len(found)))
    terms = pd.Index(list(numbers))
    starts, offset = [], 0
    for ids in texts:
        first = np.flatnonzero(ids >= len(MARKS))[::BLOCK_WORDS].copy()
        first[0] = 0
        starts.append(first + offset)
        offset += len(ids)
    bounds = np.concatenate([[0], np.cumsum([len(s) for s in starts])])
    edges = np.concatenate([*starts, [offset]])
    tokens = np.concatenate(texts)

    def stream(keep: np.ndarray, ids: np.ndarray, names: pd.Index) -> Stream:
        indptr = np.concatenate([[0], np.cumsum(keep)])[edges].astype(np.int32)
        table = (np.ones(indptr[-1], np.int8), ids[keep].astype(np.int32), indptr)
        return Stream(names, sparse.csr_array(table, shape=(len(edges) - 1, len(names))), bounds)

    is_word = tokens >= len(MARKS)
    counted = {WORDS: stream(is_word, tokens - len(MARKS), terms[len(MARKS) :])}
    if PUNCTUATION in streams:
        counted[PUNCTUATION] = stream(~is_word, tokens, terms[: len(MARKS)])
    if PAIRS in streams:
        if pair_tokens is None:
            roles = corpus.documents.role
            known = [t for t, role in zip(texts, roles, strict=True) if role != DISPUTED]
            totals = pd.Series(np.bincount(np.concatenate(known), minlength=len(terms)), terms)
            pair_tokens = list(totals.sort_index().nlargest(PAIR_TOKENS).index)
        names = [OTHER_TOKEN, *pair_tokens]
        slot = (pd.Index(pair_tokens).get_indexer(terms) + 1).astype(np.int32)[tokens]
        inside = np.ones(len(tokens), bool)
        inside[edges[bounds[1:]] - 1] = False
        labels = pd.Index([f"{a} {b}" for a in names for b in names])
        counted[PAIRS] = stream(inside, slot * len(names) + np.roll(slot, -1), labels)
    block_words = np.diff(counted[WORDS].blocks.indptr)
    documents = corpus.documents.assign(words=np.add.reduceat(block_words, bounds[:-1]))
    return Counts(documents, np.arange(len(documents)), block_words, counted, {}, corpus.notices)
