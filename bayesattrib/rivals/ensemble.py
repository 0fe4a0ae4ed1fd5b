"""Logistic regressions on three kinds of n-gram, after Custódio and Paraboni (2018)."""

from collections.abc import Iterable, Iterator

import numpy as np
import pandas as pd
from scipy import sparse

from bayesattrib.counts.counts import PUNCTUATION, WORDS, Counts, sum_rows
from bayesattrib.counts.ngrams import code_points
from bayesattrib.counts.roles import candidate_names
from bayesattrib.counts.streams import typography
from bayesattrib.counts.words import MARKS
from bayesattrib.rivals.material import running_tokens, training_pieces
from bayesattrib.rivals.needs import Needs

DISTORTED = typography.KIND.name
NEEDS = Needs(
    "ngram-ensemble",
    (WORDS, PUNCTUATION, DISTORTED),
    word_order=True,
    modules=("sklearn.feature_extraction.text", "sklearn.linear_model", "sklearn.preprocessing"),
)
CHARACTER_SIZES, WORD_SIZES = range(2, 6), range(1, 4)
PIECE_WORDS, PIECES_PER_AUTHOR = 1000, 50
LEAST_SHARE = 0.03  # of the pieces, that must hold an n-gram
MIXER = np.uint64(0x9E3779B97F4A7C15)


def ngram_table(lines: Iterable[np.ndarray], sizes: range) -> sparse.csr_array:
    """Lines of symbols by their n-grams, which are told apart by a 64-bit hash."""
    found = []
    for line in lines:
        symbols = line.astype(np.uint64) + np.uint64(1)
        hashes = [symbols]
        for size in range(1, sizes[-1]):
            hashes.append(hashes[-1][:-1] * MIXER + symbols[size:])
        found.append(np.unique(np.concatenate(hashes[sizes[0] - 1 :]), return_counts=True))
    grams, uses = zip(*found, strict=True)
    columns, distinct = pd.factorize(np.concatenate(grams))
    table = np.concatenate(uses), columns, np.r_[0, np.cumsum([len(own) for own in grams])]
    return sparse.csr_array(table, (len(grams), len(distinct)))


def views(counts: Counts, passages: pd.DataFrame) -> Iterator[sparse.csr_array]:
    """The passages by n-grams of characters, of words, and of text with its words masked."""
    terms, tokens = counts.streams[WORDS].terms, running_tokens(counts, passages)
    spelt = np.r_[(" " + terms).to_numpy(object), np.array(MARKS, object)]
    yield ngram_table((code_points("".join(spelt[own]) + " ") for own in tokens), CHARACTER_SIZES)
    yield ngram_table((own[own < len(terms)] for own in tokens), WORD_SIZES)
    first, stop = passages["first"].to_numpy(), passages["stop"].to_numpy()
    yield sum_rows(counts.streams[DISTORTED].blocks, first, stop)


def view_probabilities(table: sparse.csr_array, author: np.ndarray) -> np.ndarray:
    """The later rows by authors, from a regression on the first rows, whose `author` is known."""
    from sklearn.feature_extraction.text import TfidfTransformer
    from sklearn.linear_model import LogisticRegression
    from sklearn.preprocessing import MaxAbsScaler

    known, authors = len(author), author.max() + 1
    holders = np.bincount(table[:known].indices, minlength=table.shape[1])
    table = table[:, np.flatnonzero(holders >= max(2, int(LEAST_SHARE * known)))]
    if not table.shape[1]:
        return np.full((table.shape[0] - known, authors), 1 / authors)
    for step in (TfidfTransformer(sublinear_tf=True), MaxAbsScaler()):
        table = step.fit(table[:known]).transform(table)
    # The penalised weights lie in the span of the known rows, so this rotation loses nothing.
    products = (table @ table[:known].T).toarray()
    values, vectors = np.linalg.eigh(products[:known])
    kept = values > 1e-9 * values[-1]
    rotated = products @ (vectors[:, kept] / np.sqrt(values[kept]))
    regression = LogisticRegression(class_weight="balanced", max_iter=1000)
    return regression.fit(rotated[:known], author).predict_proba(rotated[known:])


def ensemble_scores(known: Counts, counts: Counts, passages: pd.DataFrame) -> pd.DataFrame:
    """The natural log of the three regressions' mean probability."""
    NEEDS.require(counts)
    pieces = training_pieces(known, PIECE_WORDS, PIECES_PER_AUTHOR)
    author, names = pd.factorize(pieces.author, sort=True)
    tables = views(counts, pd.concat([pieces, passages]))
    mean = np.mean([view_probabilities(table, author) for table in tables], 0)
    return pd.DataFrame(np.log(mean), passages.index, names)[candidate_names(known.documents)]
