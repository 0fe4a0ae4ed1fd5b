"""Counts of every term in every block of every text."""

from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import Any, Self

import numpy as np
import pandas as pd
from scipy import sparse

from bayesattrib.corpus.corpus import DISPUTED

BLOCK_WORDS = 100
WORDS, PUNCTUATION, PAIRS, CHARACTERS = "words", "punctuation", "pairs", "characters"
OTHER_TOKEN = "*"  # stands in a pair for any token that is not a frequent one


@dataclass(frozen=True)
class Stream:
    """One kind of term, counted per block.

    Attributes
    ----------
    terms
        The columns of `blocks`. A pair is two tokens with a space between them.
    blocks
        Blocks by terms. A row may list a term several times; its entries add up.
    bounds
        The first block of each counted text, and one past the last block of all.
    """

    terms: pd.Index
    blocks: sparse.csr_array
    bounds: np.ndarray

    @cached_property
    def totals(self) -> sparse.csr_array:
        """Counted texts by terms."""
        return sum_rows(self.blocks, self.bounds[:-1], self.bounds[1:])


def sum_rows(table: sparse.csr_array, first: np.ndarray, stop: np.ndarray) -> sparse.csr_array:
    """One row for each range `first[i]:stop[i]` of the rows of `table`."""
    ends = np.concatenate([[0], np.cumsum(stop - first)])
    rows = np.arange(ends[-1]) + np.repeat(first - ends[:-1], stop - first)
    index = table.indices.dtype  # a wider index would make SciPy copy the whole table
    chosen = (np.ones(len(rows), np.int32), rows.astype(index), ends.astype(index))
    return sparse.csr_array(chosen, shape=(len(first), table.shape[0])) @ table


@dataclass(frozen=True)
class Counts:
    """A corpus as counts, kept in blocks of 100 words so that passages can be cut from it.

    Attributes
    ----------
    documents
        The corpus's table, plus `words`, each text's full length.
    positions
        For each row of `documents`, its place among the counted texts.
    block_words
        Words in each block. A text's last block may be short, and a text that came from a table
        of counts may be one long block.
    streams
        Words always; punctuation, pairs and characters where they were counted.
    settings
        JSON-ready tokeniser settings, enough to count a new text in the same way.
    """

    documents: pd.DataFrame
    positions: np.ndarray
    block_words: np.ndarray
    streams: Mapping[str, Stream]
    settings: Mapping[str, Any] = field(default_factory=dict)
    notices: tuple[str, ...] = ()

    def select(self, keep: Any) -> Self:
        """The texts where the boolean `keep` is true. No counts are copied."""
        keep = np.asarray(keep, bool)
        return replace(self, documents=self.documents[keep], positions=self.positions[keep])

    def known(self) -> Self:
        """The texts of candidates and background authors."""
        return self.select(self.documents.role != DISPUTED)

    def disputed(self) -> Self:
        """The texts to attribute."""
        return self.select(self.documents.role == DISPUTED)

    def totals(self, stream: str = WORDS) -> sparse.csr_array:
        """The rows of `documents` by the stream's terms."""
        return self.streams[stream].totals[self.positions]

    def spans(self) -> pd.DataFrame:
        """Each whole text as a passage: `text`, blocks `first` to `stop`, and `words`."""
        bounds = self.streams[WORDS].bounds
        return pd.DataFrame(
            {
                "text": self.documents.index,
                "first": bounds[self.positions],
                "stop": bounds[self.positions + 1],
                "words": self.documents.words.to_numpy(),
            }
        )
