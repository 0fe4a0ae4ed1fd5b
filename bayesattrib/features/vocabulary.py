"""A fixed list of features, and the table of their counts in any texts."""

import re
from dataclasses import dataclass
from functools import reduce

import numpy as np
import pandas as pd
from numpy.typing import DTypeLike
from scipy import sparse

from bayesattrib.counts.counts import (
    OTHER_TOKEN,
    RUNS,
    WORDS,
    Counts,
    Stream,
    sum_rows,
)
from bayesattrib.counts.keys import find_terms
from bayesattrib.counts.streams.registry import STREAMS
from bayesattrib.errors import InputError


@dataclass(frozen=True)
class Vocabulary:
    """The features that a method looks at.

    Attributes
    ----------
    labels
        One per feature. A word may pool forms, as `matter(s)` and `while|whilst` do.
    streams
        The stream of each feature.
    pair_tokens
        The tokens that keep their identity inside a pair.
    """

    labels: tuple[str, ...]
    streams: tuple[str, ...]
    pair_tokens: tuple[str, ...] = ()

    @classmethod
    def of_words(cls, words: list[str]) -> "Vocabulary":
        """A vocabulary with words and nothing else."""
        return cls(tuple(words), (WORDS,) * len(words))

    def __add__(self, other: "Vocabulary") -> "Vocabulary":
        labels, streams = self.labels + other.labels, self.streams + other.streams
        return Vocabulary(labels, streams, self.pair_tokens or other.pair_tokens)

    def take(self, features: np.ndarray | slice) -> "Vocabulary":
        """Some of the features."""
        labels, streams = (np.array(own, object)[features] for own in (self.labels, self.streams))
        return Vocabulary(tuple(labels), tuple(streams), self.pair_tokens)

    @property
    def names(self) -> list[str]:
        """The labels, marked where they could pass for another stream's, as in `[the]`."""
        return [
            STREAMS[stream].template.format(label)
            for label, stream in zip(self.labels, self.streams, strict=True)
        ]


def membership(
    groups: np.ndarray, dtype: DTypeLike = np.float32, number: int | None = None
) -> sparse.csr_array:
    """A 0/1 matrix of groups by rows, from each row's group number."""
    shape = None if number is None else (number, len(groups))
    return sparse.csr_array((np.ones(len(groups), dtype), (groups, np.arange(len(groups)))), shape)


def word_forms(label: str) -> list[str]:
    """The forms that a label pools.

    A bracketed ending is added as English spells it: `work(s)`, `considerable(ly)`.
    """
    if "|" not in label and "(" not in label:
        return [label]
    forms = []
    for part in label.split("|"):
        stem, _, ending = part.removesuffix(")").partition("(")
        forms.append(stem)
        if ending:
            forms.append(re.sub("(?<=[bp])lely$", "ly", stem + ending))
    return list(dict.fromkeys(forms))


def coarsen(runs: Stream, tokens: tuple[str, ...]) -> tuple[np.ndarray, pd.Index]:
    """Rewrite pairs or triples so that only `tokens` keep their identity: codes, and the names."""
    names = pd.Index([OTHER_TOKEN, *tokens])
    numbers, counted = runs.tokens
    shape = (len(names),) * numbers.shape[1]
    slots = np.maximum(find_terms(counted, names), 0)[numbers]
    codes, seen = pd.factorize(np.ravel_multi_index(tuple(slots.T), shape))
    first, *rest = (names[place] for place in np.unravel_index(seen, shape))
    return codes, reduce(lambda run, token: run + " " + token, rest, first)


def projection(vocabulary: Vocabulary, name: str, stream: Stream) -> sparse.csr_array:
    """A 0/1 matrix from the stream's terms to the vocabulary's features."""
    if (kept := stream.last_projection.get(vocabulary)) is not None:
        return kept
    columns = np.flatnonzero(np.array(vocabulary.streams) == name)
    labels = [vocabulary.labels[i] for i in columns]
    if name in RUNS:
        codes, coarse = coarsen(stream, vocabulary.pair_tokens)
        found = find_terms(coarse, labels)[codes]
        rows = np.flatnonzero(found >= 0)
        columns = columns[found[rows]]
    else:
        forms = [word_forms(label) if name == WORDS else [label] for label in labels]
        rows = stream.find([form for pooled in forms for form in pooled])
        columns = np.repeat(columns, [len(pooled) for pooled in forms])[rows >= 0]
        rows = rows[rows >= 0]
    entries = (np.ones(len(rows), np.int32), (rows.astype(np.int32), columns.astype(np.int32)))
    matrix = sparse.csr_array(entries, shape=(len(stream.terms), len(vocabulary.labels)))
    stream.last_projection.clear()
    stream.last_projection[vocabulary] = matrix
    return matrix


class Tabulator:
    """Counts one vocabulary in the texts and passages of one corpus."""

    def __init__(self, counts: Counts, vocabulary: Vocabulary) -> None:
        if missing := set(vocabulary.streams) - set(counts.streams):
            raise InputError(f"the model uses {min(missing)}, but these texts have none")
        self.counts = counts
        self.projections = {
            name: projection(vocabulary, name, counts.streams[name])
            for name in dict.fromkeys(vocabulary.streams)
        }

    def texts(self, groups: np.ndarray | None = None) -> np.ndarray:
        """Whole texts by features, or their sums by each text's group number."""
        parts = [self.counts.totals(name) @ onto for name, onto in self.projections.items()]
        return summed(parts, groups).toarray()

    def passages(self, passages: pd.DataFrame, groups: np.ndarray | None = None) -> np.ndarray:
        """The same for passages."""
        return self.sparse_passages(passages, groups).toarray()

    def sparse_passages(
        self, passages: pd.DataFrame, groups: np.ndarray | None = None
    ) -> sparse.csr_array:
        """`passages` without its zeros."""
        first, stop = passages["first"].to_numpy(), passages["stop"].to_numpy()
        parts = [
            sum_rows(self.counts.streams[name].blocks, first, stop) @ onto
            for name, onto in self.projections.items()
        ]
        return summed(parts, groups)


def summed(parts: list[sparse.csr_array], groups: np.ndarray | None) -> sparse.csr_array:
    """The streams' tables as one, with the rows of each group added up."""
    table = sum(parts[1:], parts[0])
    return table if groups is None else membership(groups, table.dtype) @ table
