"""Counts of every term in every block of every text."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import TYPE_CHECKING, Any, Self

import numpy as np
import pandas as pd
import pyarrow as pa
import pyarrow.compute as pc
from scipy import sparse

from bayesattrib.corpus.corpus import DISPUTED, Corpus
from bayesattrib.counts.arrays import ranges
from bayesattrib.counts.keys import word_keys
from bayesattrib.counts.shingles import Wording, overlaps_within

if TYPE_CHECKING:
    import xarray as xr

BLOCK_WORDS = 100
ENTRIES_AT_ONCE = 2**20
WORDS, PUNCTUATION, PAIRS, CHARACTERS = "words", "punctuation", "pairs", "characters"
TRIPLES, TYPOGRAPHY = "triples", "typography"
RUNS = (PAIRS, TRIPLES)  # their terms are tokens with spaces between them
OTHER_TOKEN = "*"  # stands in a pair for any token that is not a frequent one


class InTextOrder(sparse.csr_array):
    """A table whose `indices` double as the text's word order, which SciPy would sort in place."""

    indices: np.ndarray

    def sort_indices(self) -> None:
        """Sort a copy. SciPy calls this before it merges entries, too."""
        self.indices = self.indices.copy()
        super().sort_indices()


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

    @cached_property
    def keys(self) -> pd.Index:
        """What each term is found by, however it was typed."""
        return word_keys(self.terms)

    @cached_property
    def last_projection(self) -> dict[Any, sparse.csr_array]:
        """A place for the matrix onto the latest vocabulary, which is asked for again and again."""
        return {}

    def find(self, terms: Sequence[str]) -> np.ndarray:
        """The column of each of these terms, however it was typed; -1 if there is none."""
        return self.keys.get_indexer(word_keys(terms))

    def listed(self, terms: Sequence[str]) -> np.ndarray:
        """For each column, whether it is one of these terms."""
        return self.keys.isin(word_keys(terms))

    @cached_property
    def tokens(self) -> tuple[np.ndarray, pd.Index]:
        """For pairs or triples: the number of each token, as terms by places, and the tokens."""
        found = pc.list_flatten(pc.split_pattern(pa.array(self.terms), " ")).dictionary_encode()
        return found.indices.to_numpy().reshape(len(self.terms), -1), pd.Index(found.dictionary)


def sorted_stream(terms: Sequence[str], blocks: sparse.csr_array, bounds: np.ndarray) -> Stream:
    """A stream with its terms in order. Forms of one word get one column, named by the first."""
    named = pd.Index(terms, dtype=str)
    keys = word_keys(named)
    if not keys.equals(named):
        named = named[~keys.duplicated()][pd.factorize(keys)[0]]
    columns, labels = pd.factorize(named, sort=True)
    indices = columns.astype(np.int32)[blocks.indices]
    table = (blocks.data, indices, blocks.indptr.astype(np.int32))
    return Stream(labels, sparse.csr_array(table, (blocks.shape[0], len(labels))), bounds)


def sum_rows(table: sparse.csr_array, first: np.ndarray, stop: np.ndarray) -> sparse.csr_array:
    """One row for each range `first[i]:stop[i]` of the rows of `table`."""
    # SciPy widens the whole table before it multiplies, so it is given a part at a time.
    entries = np.cumsum(table.indptr[stop] - table.indptr[first], dtype=np.int64)
    cuts = np.flatnonzero(np.diff(entries // ENTRIES_AT_ONCE)) + 1
    sums = []
    for starts, stops in zip(np.split(first, cuts), np.split(stop, cuts), strict=True):
        rows = table[ranges(starts, stops - starts)]
        ends = np.r_[0, np.cumsum(stops - starts)].astype(np.int32)
        chosen = (np.ones(ends[-1], np.int32), np.arange(ends[-1], dtype=np.int32), ends)
        sums.append(sparse.csr_array(chosen, (len(starts), ends[-1])) @ rows)
    return sums[0] if len(sums) == 1 else sparse.vstack(sums, "csr")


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
        Words always; the others where they were counted.
    settings
        JSON-ready tokeniser settings, enough to count a new text in the same way.
    has_lengths
        False for a table of frequencies: `totals() / documents.words` is then still each word's
        relative frequency, but neither is a count.
    pair_tokens
        The tokens that kept their identity in pairs.
    word_order
        The term number of every word, text after text; None when read from a table.
    mark_order
        For each of those words, the place in `MARKS` of the mark after it, or -1; None also where
        punctuation is not counted.
    respelt
        The disputed texts that were brought to the known texts' spelling, with examples.
    disputed_corpus
        The disputed texts as read, so that they can be counted again; None from a table.
    """

    documents: pd.DataFrame
    positions: np.ndarray
    block_words: np.ndarray
    streams: Mapping[str, Stream]
    settings: Mapping[str, Any] = field(default_factory=dict, repr=False)
    notices: tuple[str, ...] = ()
    has_lengths: bool = True
    pair_tokens: tuple[str, ...] = ()
    word_order: np.ndarray | None = field(default=None, repr=False)
    mark_order: np.ndarray | None = field(default=None, repr=False)
    respelt: Mapping[str, str] = field(default_factory=dict)
    disputed_corpus: Corpus | None = field(default=None, repr=False)

    @cached_property
    def overlaps(self) -> pd.DataFrame:
        """Texts that share a passage: `share` is the part of `text` that is also in `other`."""
        return overlaps_within(self.wording())

    @property
    def block_offsets(self) -> np.ndarray:
        """How many words come before each block, and last how many there are in all."""
        return np.r_[0, np.cumsum(self.block_words)]

    def wording(self) -> Wording:
        """The texts as their words in order, by which shared passages are found."""
        stream = self.streams[WORDS]
        order = np.empty(0, np.int32) if self.word_order is None else self.word_order
        ends = self.block_offsets[stream.bounds]
        texts = [order[ends[place] : ends[place + 1]] for place in self.positions]
        hashes = pd.util.hash_array(stream.keys.to_numpy(object), categorize=False)
        return Wording(self.documents, texts, hashes)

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

    def table(self, stream: str = WORDS, most: int | None = None) -> pd.DataFrame:
        """Texts by terms, the commonest in the known texts first; all of them, or the `most`."""
        order = np.argsort(-self.known().totals(stream).sum(0), kind="stable")[:most]
        terms = self.streams[stream].terms[order].rename("term")
        return pd.DataFrame(self.totals(stream)[:, order].toarray(), self.documents.index, terms)

    def to_xarray(self, stream: str = WORDS, most: int | None = None) -> "xr.DataArray":
        """`table` as an array, with the columns of `documents` as coordinates."""
        import xarray as xr

        table = self.table(stream, most)
        coords = {name: ("text", column.to_numpy()) for name, column in self.documents.items()}
        coords |= {axis.name: (axis.name, axis.to_numpy()) for axis in table.axes}
        return xr.DataArray(table.to_numpy(), coords, ("text", "term"), name=stream)
