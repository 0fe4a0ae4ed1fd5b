"""From a corpus to its counts."""

from collections.abc import Collection, Mapping, Sequence
from typing import Any

import numpy as np
import pandas as pd
import pyarrow as pa
import pyarrow.compute as pc
from scipy import sparse

from bayesattrib.corpus.corpus import DISPUTED, Corpus
from bayesattrib.corpus.entries import some_of
from bayesattrib.corpus.settings import Settings
from bayesattrib.corpus.texts import as_utf8
from bayesattrib.counts.characters import count_ngrams
from bayesattrib.counts.counts import (
    BLOCK_WORDS,
    CHARACTERS,
    DEFAULT_STREAMS,
    OTHER_TOKEN,
    PAIRS,
    PUNCTUATION,
    WORDS,
    Counts,
    InTextOrder,
    Stream,
    check_streams,
    sorted_stream,
)
from bayesattrib.counts.hyphens import Lexicon, mend
from bayesattrib.counts.keys import commonest_forms, find_terms, word_keys
from bayesattrib.counts.numbers import without_label_marks, without_numbers
from bayesattrib.counts.pieces import in_threads, number, release_memory, threaded, tokenise
from bayesattrib.counts.quotes import without_quotations
from bayesattrib.counts.spelling import respell
from bayesattrib.counts.words import GAP, MARKS, SIGNS, mark_line_ends
from bayesattrib.errors import InputError

PAIR_TOKENS = 400
UNPUNCTUATED_WORDS = 300  # this many without a mark are an edition's doing, not an author's
RELEASE_EVERY = 2**24  # bytes of tokens


def count_corpus(
    corpus: Corpus,
    streams: Collection[str] = DEFAULT_STREAMS,
    pair_tokens: Sequence[str] | None = None,
    settings: Mapping[str, Any] | None = None,
) -> Counts:
    """Count each stream in blocks of 100 words.

    Pairs are of adjacent tokens, words or marks. Only `pair_tokens` (by default the 400 most
    frequent tokens of the known texts) keep their identity in a pair; the rest become `*`.
    Where no mark is among them, as when punctuation is not counted, pairs skip over marks.
    """
    check_streams(streams)
    chosen = Settings.of(settings)
    tokens, texts, terms = token_numbers(corpus, chosen)
    release_memory()
    lengths = np.array([np.count_nonzero(own >= len(SIGNS)) for own in texts])
    if not lengths.all():
        raise InputError(f"found no words in {some_of(corpus.documents.index[lengths == 0])}")
    bounds = np.r_[0, np.cumsum(-(-lengths // BLOCK_WORDS))]
    block_words = np.full(bounds[-1], BLOCK_WORDS, np.int32)
    block_words[bounds[1:] - 1] = (lengths - 1) % BLOCK_WORDS + 1
    counted, notices = {}, corpus.notices
    known = np.flatnonzero(corpus.documents.role != DISPUTED)
    if PUNCTUATION in streams:
        marks = np.vstack(in_threads(count_marks, texts))
        bare = (np.add.reduceat(marks.sum(1), bounds[:-1]) == 0) & (lengths >= UNPUNCTUATED_WORDS)
        names = corpus.documents.index
        if not bare[known].any():
            counted[PUNCTUATION] = sorted_stream(MARKS, sparse.csr_array(marks), bounds)
            if bare.any():
                notices += (f"No punctuation in {some_of(names[bare])}: use --no-punctuation.",)
        elif not bare.all():
            notices += (f"Punctuation is left out, as there is none in {some_of(names[bare])}.",)
    if PAIRS in streams:
        if pair_tokens is None:
            pair_tokens = frequent_tokens([texts[i] for i in known], terms, PUNCTUATION in counted)
        with_marks = not set(MARKS).isdisjoint(pair_tokens)
        paired = texts if with_marks else [own[own >= len(MARKS)] for own in texts]
        counted[PAIRS] = pair_stream(paired, terms, pair_tokens, bounds)
    if CHARACTERS in streams:
        keys = list(word_keys(terms))
        counted[CHARACTERS] = sorted_stream(*count_ngrams(texts, keys, chosen.ngram), bounds)
    words = word_stream(tokens, terms, block_words, bounds)
    return Counts(
        corpus.documents.assign(words=lengths),
        np.arange(len(lengths)),
        block_words,
        {WORDS: words, **counted},
        chosen.recorded(),
        notices,
        pair_tokens=tuple(pair_tokens or ()) if PAIRS in streams else (),
        word_order=words.blocks.indices,
    )


def token_numbers(
    corpus: Corpus, settings: Settings
) -> tuple[np.ndarray, list[np.ndarray], list[str]]:
    """All tokens as numbers, each text's part of them, and their terms, `SIGNS` first."""

    def marked(name: str) -> bytes:
        data = as_utf8(corpus.texts, name)
        if settings.skip_quotes:
            data = without_quotations(data.decode()).encode()
        return without_label_marks(mark_line_ends(data))

    def cleaned(index: int) -> np.ndarray:
        return without_numbers(mend(tokenised.pop(index), lexicon))

    names = list(corpus.documents.index)
    tokenised = tokenise(names, marked, settings.segment)
    lexicon = Lexicon(tokenised.terms)
    # One buffer holds all the tokens, and later the words stream, so nothing is held twice.
    buffer, ends = bytearray(), []
    for own in threaded(cleaned, range(len(names))):
        if len(buffer) % RELEASE_EVERY + own.nbytes >= RELEASE_EVERY:
            release_memory()
        buffer += own.data
        ends.append(len(buffer) // own.itemsize)
    tokens = np.frombuffer(buffer, np.int32)
    texts, terms = np.split(tokens, ends[:-1]), respell(lexicon.terms, settings)
    if word_keys(terms).has_duplicates:
        # Disputed texts only name the words that no known text has.
        weights = np.where(corpus.documents.role == DISPUTED, 1 / (len(tokens) + 1), 1)
        uses = np.zeros(len(terms))
        for own, weight in zip(texts, weights, strict=True):
            np.add.at(uses, own, weight)
        terms = commonest_forms(terms, uses)
    if terms != lexicon.terms:
        renumbered, distinct = number(pa.array(terms))
        replace_all(tokens, renumbered)
        terms = distinct.to_pylist()
    return tokens, texts, terms


def block_starts(tokens: np.ndarray) -> np.ndarray:
    """Where each block begins. Marks belong with the word before them."""
    return np.r_[0, np.flatnonzero(tokens >= len(SIGNS))[BLOCK_WORDS::BLOCK_WORDS]]


def count_marks(tokens: np.ndarray) -> np.ndarray:
    """Blocks by marks, for one text."""
    starts = block_starts(tokens)
    places = np.flatnonzero(tokens < len(MARKS))
    sizes = np.diff(np.searchsorted(places, np.r_[starts, len(tokens)]))
    cells = np.repeat(np.arange(len(starts)) * len(MARKS), sizes) + tokens[places]
    return (
        np.bincount(cells, minlength=len(starts) * len(MARKS)).reshape(len(starts), -1).astype("i4")
    )


def frequent_tokens(texts: Sequence[np.ndarray], terms: list[str], marks: bool) -> list[str]:
    """The commonest words, and marks if wanted; ties go by spelling."""
    totals = np.zeros(len(terms), np.int64)
    for tokens in texts:
        np.add.at(totals, tokens, 1)
    totals[SIGNS.index(GAP)] = 0
    totals[: len(MARKS)] *= marks
    common = np.flatnonzero(totals >= max(np.sort(totals)[-PAIR_TOKENS:][0], 1))
    return [term for _, term in sorted((-totals[i], terms[i]) for i in common)[:PAIR_TOKENS]]


def pair_stream(
    texts: list[np.ndarray],
    terms: list[str],
    pair_tokens: Sequence[str],
    bounds: np.ndarray,
) -> Stream:
    """Pairs of adjacent tokens, each in the block of its first."""
    names = pd.Index([OTHER_TOKEN, *dict.fromkeys(pair_tokens)])
    slots = np.maximum(find_terms(terms, names), 0).astype(np.int32)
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


def word_stream(
    tokens: np.ndarray, terms: list[str], block_words: np.ndarray, bounds: np.ndarray
) -> Stream:
    """The words, an entry each and in order. They overwrite `tokens`."""
    filled = 0
    for part in in_parts(tokens):
        own = part.take(np.flatnonzero(part >= len(SIGNS)))
        tokens[filled : filled + len(own)] = own
        filled += len(own)
    words, indptr = tokens[:filled], np.r_[0, np.cumsum(block_words)].astype(np.int32)
    seen = occurring(words, len(terms))
    labels = renumber(words, seen, pa.array(terms).take(seen))
    table = (np.ones(len(words), np.int8), words, indptr)
    return Stream(labels, InTextOrder(table, (len(block_words), len(labels))), bounds)


def in_parts(numbers: np.ndarray) -> list[np.ndarray]:
    """Views small enough that NumPy's 64-bit copy of an index stays in the cache."""
    return np.array_split(numbers, len(numbers) // 2**17 + 1)


def occurring(numbers: np.ndarray, size: int) -> np.ndarray:
    """The distinct values among numbers below `size`."""
    seen = np.zeros(size, bool)
    for part in in_parts(numbers):
        seen[part.astype(np.intp)] = True
    return np.flatnonzero(seen)


def replace_all(numbers: np.ndarray, new: np.ndarray) -> None:
    """Put `new[n]` in the place of each number n."""
    in_threads(lambda part: np.copyto(part, new.take(part)), in_parts(numbers))


def renumber(numbers: np.ndarray, seen: np.ndarray, labels: pa.Array) -> pd.Index:
    """Sort the labels of the numbers `seen`, and renumber in place to match."""
    order = pc.sort_indices(labels).to_numpy()
    new = np.zeros(seen.max(initial=0) + 1, np.int32)
    new[seen[order]] = np.arange(len(seen))
    replace_all(numbers, new)
    return pd.Index(labels.take(order).to_pandas())
