"""The tokens of a corpus, as numbers."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from itertools import compress
from typing import Self

import numpy as np
import pyarrow as pa
from scipy import sparse

from bayesattrib.corpus.corpus import DISPUTED, Corpus
from bayesattrib.corpus.settings import Settings
from bayesattrib.corpus.texts import as_utf8
from bayesattrib.counts.arrays import replace_all, with_gaps
from bayesattrib.counts.counts import BLOCK_WORDS
from bayesattrib.counts.figures import without_label_marks, without_numbers
from bayesattrib.counts.hyphens import Lexicon, mend
from bayesattrib.counts.keys import commonest_forms, find_terms
from bayesattrib.counts.pieces import number, release_memory, tokenise
from bayesattrib.counts.quotes import without_quotations
from bayesattrib.counts.spelling import merged, respell
from bayesattrib.counts.words import GAP, SIGNS, mark_line_ends
from bayesattrib.workers import in_threads, threaded

RELEASE_EVERY = 2**22  # tokens

type Tally = tuple[np.ndarray, np.ndarray]  # the terms of one text, and the uses of each


@dataclass(frozen=True)
class Tokens:
    """Words, marks and gaps. Changes are made in place, so that no corpus is held twice.

    Attributes
    ----------
    numbers
        The number in `terms` of every token, text after text.
    texts
        Each text's part of `numbers`.
    terms
        `SIGNS`, and then the words.
    table
        Texts by terms. A row may list a term several times; its entries add up.
    """

    numbers: np.ndarray
    texts: Sequence[np.ndarray]
    terms: list[str]
    table: sparse.csr_array

    @cached_property
    def lengths(self) -> np.ndarray:
        """The words in each text."""
        return np.array([np.count_nonzero(own >= len(SIGNS)) for own in self.texts])

    @cached_property
    def bounds(self) -> np.ndarray:
        """The first block of each text, and one past the last block of all."""
        return np.r_[0, np.cumsum(-(-self.lengths // BLOCK_WORDS))]

    @cached_property
    def block_words(self) -> np.ndarray:
        """The words in each block."""
        words = np.full(self.bounds[-1], BLOCK_WORDS, np.int32)
        words[self.bounds[1:] - 1] = (self.lengths - 1) % BLOCK_WORDS + 1
        return words

    def uses(self, chosen: np.ndarray) -> np.ndarray:
        """How often each term occurs in the texts where `chosen` is true."""
        return chosen.astype(np.int64) @ self.table

    def renamed(self, terms: list[str]) -> Self:
        """The tokens with a new name for each term. Terms of one name become one."""
        if terms == self.terms:
            return self
        renumbered, distinct = number(pa.array(terms))
        replace_all(self.numbers, renumbered)
        entries = (self.table.data, renumbered[self.table.indices], self.table.indptr)
        table = sparse.csr_array(entries, (len(self.texts), len(distinct)))
        return replace(self, terms=distinct.to_pylist(), table=table)

    def rewritten(self, numbers: np.ndarray, sizes: Sequence[int], terms: list[str]) -> Self:
        """The tokens that these numbers make, in texts of these sizes."""
        texts = np.split(numbers, np.cumsum(sizes)[:-1])
        return type(self)(numbers, texts, terms, tally_table(in_threads(tally, texts), len(terms)))

    def merged(self, merges: Mapping[str, str]) -> Self:
        """The tokens with each of these forms counted as its word."""
        if not merges:
            return self
        words = list(merges.values())
        places = find_terms(words, self.terms).tolist()
        spelt = [self.terms[n] if n >= 0 else word for n, word in zip(places, words, strict=True)]
        return self.renamed(merged(self.terms, dict(zip(merges, spelt, strict=True))))

    def parted(self, partings: Mapping[str, str]) -> Self:
        """The tokens with two words, given with a space between them, for each of these forms."""
        if not partings:
            return self
        halves = " ".join(partings.values()).split()
        absent = compress(halves, find_terms(halves, self.terms) < 0)
        terms = [*self.terms, *dict.fromkeys(absent)]
        first, second = find_terms(halves, terms).reshape(-1, 2).T.astype(np.int32)
        parting, texts = find_terms(self.terms, list(partings)), []
        for own in self.texts:
            places = np.flatnonzero(parting.take(own) >= 0)
            which = parting[own[places]]
            own[places] = first[which]
            texts.append(np.insert(own, places + 1, second[which]))
        return self.rewritten(np.concatenate(texts), list(map(len, texts)), terms)

    def without(self, marks: Sequence[str]) -> Self:
        """The tokens without these marks."""
        unwanted = [SIGNS.index(mark) for mark in marks]
        return self.shrunk(own[~np.isin(own, unwanted)] for own in self.texts) if marks else self

    def omitting(self, omitted: Mapping[int, np.ndarray]) -> Self:
        """The tokens with gaps for the words that are marked true, by each text's row."""

        def rest(row: int, own: np.ndarray) -> np.ndarray:
            word = np.maximum(np.cumsum(own >= len(SIGNS)) - 1, 0)
            return with_gaps(own, omitted[row][word], SIGNS.index(GAP))[0]

        texts = (rest(row, own) if row in omitted else own for row, own in enumerate(self.texts))
        return self.shrunk(texts) if omitted else self

    def shrunk(self, texts: Iterable[np.ndarray]) -> Self:
        """The tokens with these texts, none longer than the one whose place it takes."""
        ends = [0]
        for own in texts:
            self.numbers[ends[-1] : ends[-1] + len(own)] = own
            ends.append(ends[-1] + len(own))
        return self.rewritten(self.numbers[: ends[-1]], np.diff(ends).tolist(), self.terms)


def tally(text: np.ndarray) -> Tally:
    """One text's terms and their uses."""
    terms, uses = np.unique(text, return_counts=True)
    return terms, uses.astype(np.int32)


def tally_table(tallies: Sequence[Tally], width: int) -> sparse.csr_array:
    """A row for each tally."""
    terms, uses = zip(*tallies, strict=True)
    ends = np.cumsum([0, *map(len, terms)], dtype=np.int32)
    return sparse.csr_array((np.concatenate(uses), np.concatenate(terms), ends), (len(uses), width))


def read_tokens(corpus: Corpus, settings: Settings) -> Tokens:
    """The tokens of every text, under the user's own rules of spelling."""

    def marked(name: str) -> bytes:
        data = as_utf8(corpus.texts, name)
        if settings.skip_quotes:
            data = without_quotations(data.decode()).encode()
        return without_label_marks(mark_line_ends(data))

    def cleaned(index: int) -> tuple[np.ndarray, Tally]:
        own = without_numbers(mend(tokenised.pop(index), lexicon))
        return own, tally(own)

    names = list(corpus.documents.index)
    tokenised = tokenise(names, marked, settings.segment)
    lexicon = Lexicon(tokenised.terms)
    # There are about as many tokens as pieces.
    numbers = np.empty(sum(map(len, tokenised.text_pieces.values())), np.int32)
    ends, tallies = [0], []
    for own, counted in threaded(cleaned, range(len(names))):
        if ends[-1] % RELEASE_EVERY + len(own) >= RELEASE_EVERY:
            release_memory()
        ends.append(ends[-1] + len(own))
        if ends[-1] > len(numbers):
            numbers.resize(ends[-1] + ends[-1] // 16, refcheck=False)
        numbers[ends[-2] : ends[-1]] = own
        tallies.append(counted)
    numbers = numbers[: ends[-1]]
    table = tally_table(tallies, len(lexicon.terms))
    tokens = Tokens(numbers, np.split(numbers, ends[1:-1]), lexicon.terms, table)
    terms = respell(lexicon.terms, replace(settings, learned=None))
    # Disputed texts only name the words that no known text has.
    disputed = (corpus.documents.role == DISPUTED).to_numpy()
    uses = tokens.uses(~disputed) + tokens.uses(disputed) / (len(numbers) + 1)
    return tokens.renamed(commonest_forms(terms, uses))


def block_starts(tokens: np.ndarray) -> np.ndarray:
    """Where each block of one text begins. Marks belong with the word before them."""
    return np.r_[0, np.flatnonzero(tokens >= len(SIGNS))[BLOCK_WORDS::BLOCK_WORDS]]
