"""The profile of a text in one stream of overlapping n-grams, as its model observes it.

One habit moves hundreds of n-grams at once, and many are all or nothing, so they are not taken as
separate counts. As in speaker recognition, a text is reduced to a direction, which is measured
against the ways in which one author's texts differ.
"""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Self

import numpy as np
import pandas as pd
from scipy import sparse

from bayesattrib.counts.arrays import ranges
from bayesattrib.counts.counts import Counts
from bayesattrib.features.vocabulary import Tabulator, Vocabulary, membership
from bayesattrib.model.documents import arrange_texts
from bayesattrib.model.factors import Sample

MOST_PASSAGES = 500  # the time goes as their square


def known_passages(known: Counts, vocabulary: Vocabulary, words: int) -> Sample:
    """All of the known texts, by author: short ones whole, and others in equal parts."""
    spans, author = known.spans(), known.documents.author
    blocks = (spans.stop - spans["first"]).to_numpy()
    usual = spans.words / max(words, spans.words.sum() / MOST_PASSAGES)
    least = 1 if author.duplicated().any() else 2  # or nothing shows how an author's texts differ
    parts = np.minimum(np.maximum(usual.round().to_numpy(int), least), blocks)
    text, part = np.repeat(np.arange(len(spans)), parts), ranges(np.zeros_like(parts), parts)
    first, stop = (
        spans["first"].to_numpy()[text] + blocks[text] * n // parts[text] for n in (part, part + 1)
    )
    passages = pd.DataFrame({"first": first, "stop": stop, "author": author.to_numpy()[text]})
    passages["words"] = known.block_offsets[stop] - known.block_offsets[first]
    order = [known.documents.work.to_numpy()[text], spans.text.to_numpy()[text], part]
    passages["work"] = passages.groupby(order).ngroup()  # neighbours are bundled if need be
    arranged = arrange_texts(passages, pool_works=True, most=MOST_PASSAGES)
    bundles = arranged.groupby("document").agg(author=("author", "min"), words=("words", "sum"))
    counts = Tabulator(known, vocabulary).passages(passages, arranged.document.to_numpy())
    group = pd.factorize(bundles.author)[0]
    return Sample(counts.astype(np.float32), bundles.words.to_numpy(np.float32), group)


def expected_roots(frequency: np.ndarray, words: np.ndarray) -> np.ndarray:
    """Texts by terms: about the mean root of a Poisson count."""
    mean = words[:, None] * frequency
    return mean / np.sqrt(mean + 1)


@dataclass(frozen=True)
class Standard:
    """What turns counts into profiles: roots, less the usual ones, at a mean square of 1.

    Attributes
    ----------
    frequency, level, root_sd
        By term: its rate per word, its usual root over `expected_roots`, and the root's spread.
    words
        The usual length of the known passages.
    """

    frequency: np.ndarray
    level: np.ndarray
    root_sd: np.ndarray
    words: float

    @classmethod
    def of(cls, known: Sample) -> Self:
        """From the known passages."""
        frequency = known.counts.sum(0) / known.words.sum()
        roots, expected = np.sqrt(known.counts), expected_roots(frequency, known.words)
        level = roots.sum(0) / expected.sum(0)
        variance = np.square(roots - level * expected).sum(0) / known.words.sum()
        # A term that every passage has at one rate would else weigh without limit.
        sd = np.sqrt(variance + frequency / 100)
        return cls(frequency, level, sd, float(np.median(known.words)))

    def profiles(self, counts: np.ndarray, words: np.ndarray) -> np.ndarray:
        """Texts by terms."""
        usual = self.level * expected_roots(self.frequency, words.astype(np.float32))
        found = (np.sqrt(counts, dtype=np.float32) - usual) / self.root_sd
        return found / np.sqrt(np.square(found).mean(1, keepdims=True) + np.float32(1e-12))

    def typical_counts(self, profile: np.ndarray, words: float) -> np.ndarray:
        """Of a text of this length, around a mean profile: the inverse of `expected_roots`."""
        usual = self.level * expected_roots(self.frequency, np.array([words]))[0]
        root = np.maximum(usual + profile * self.root_sd * np.sqrt(words), 0)
        return root * (root + np.sqrt(root**2 + 4)) / 2

    def strength(self, words: np.ndarray) -> np.ndarray:
        """How much of an author's profile shows in texts of these lengths; 1 at the usual one."""
        return np.sqrt(2 * words / (words + self.words))


def net_of_tokens(profiles: np.ndarray, labels: Sequence[str], standard: Standard) -> np.ndarray:
    """Profiles of runs of tokens, less all that the tokens' own rates could explain.

    Those rates follow the genre, which the count model allows for and a profile cannot.
    """
    tokens, names = pd.factorize(np.array([label.split(" ") for label in labels]).ravel())
    mean = standard.words * standard.frequency
    response = mean * (mean + 2) / (mean + 1) ** 1.5 * standard.level / standard.root_sd
    term = np.repeat(np.arange(len(labels)), len(tokens) // len(labels))
    moves = sparse.csr_array((response[term], (tokens, term)), (len(names), len(labels)))
    along = np.linalg.lstsq((moves @ moves.T).toarray(), moves @ profiles.T)[0]
    return profiles - (moves.T @ along).T


@dataclass(frozen=True)
class Whitening:
    """Shrinks the directions in which one author's passages differ, and leaves noise of variance 1.

    Attributes
    ----------
    directions, shrinkage
        Orthonormal rows, and the share of each that is taken away.
    noise
        The standard deviation that is then left in each term.
    """

    directions: np.ndarray
    shrinkage: np.ndarray
    noise: float

    @classmethod
    def of(cls, residuals: np.ndarray, freedom: int, ridge: float) -> Self:
        """From passages less their authors' means. `ridge` is a share of one passage's scatter."""
        if freedom < 1:
            return cls(residuals[:0], np.zeros(0, np.float32), 1.0)
        size = residuals.shape[1]
        values, vectors = np.linalg.eigh((residuals @ residuals.T).astype(float) / size)
        values, vectors = np.maximum(values[-freedom:], 1e-6), vectors[:, -freedom:]
        directions = (vectors / np.sqrt(values * size)).T.astype(np.float32) @ residuals
        # What is left of a passage that had no say in the directions.
        noise = np.sqrt(1 / np.mean(1 / (values + ridge)) - ridge)
        shrinkage = 1 - np.sqrt(ridge / (values + ridge))
        return cls(directions, shrinkage.astype(np.float32), float(noise))

    def __call__(self, profiles: np.ndarray) -> np.ndarray:
        """The same rows, whitened."""
        along = (profiles @ self.directions.T * self.shrinkage) @ self.directions
        return (profiles - along) / np.float32(self.noise)


def author_means(profiles: np.ndarray, strength: np.ndarray, group: np.ndarray) -> Sample:
    """Each author's mean profile by least squares, with the number of usual passages behind it."""
    members = membership(group) * strength
    passages = members @ strength
    return Sample(members @ profiles / passages[:, None], passages, np.arange(len(passages)))
