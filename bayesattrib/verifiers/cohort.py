"""How near each profile lies to texts that its author did not write.

A profile from much text has little noise, and so is near to everything. Judging each against its
own usual distance removes that pull.
"""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Self

import numpy as np

from bayesattrib.counts.counts import BLOCK_WORDS, Counts
from bayesattrib.features.rates import term_rates
from bayesattrib.features.vocabulary import Vocabulary
from bayesattrib.verifiers.terms import samples

PASSAGES = 60
SWEEPS = 10


def cohort_lengths(population: Counts, words: np.ndarray) -> np.ndarray:
    """Each length to the nearest doubling, but no longer than most authors can supply."""
    longest = population.documents.groupby("author").words.max()
    doublings = np.round(np.log2(np.maximum(words / BLOCK_WORDS, 1))).astype(int)
    return np.minimum(BLOCK_WORDS * 2**doublings, int(longest.quantile(0.5, "lower")))


@dataclass(frozen=True)
class Cohort:
    """Passages of the population: their rates of the terms, and their authors."""

    rates: np.ndarray
    authors: np.ndarray

    @classmethod
    def of(cls, population: Counts, vocabulary: Vocabulary, words: int) -> Self:
        """Passages of about this length, as evenly shared among the authors as they can be."""
        passages = samples(population, words, PASSAGES)
        passages["author"] = population.documents.author[passages.text].to_numpy()
        passages = passages.sort_values(["author", "text", "first"]).sample(frac=1, random_state=0)
        turn = passages.groupby("author").cumcount().to_numpy()
        passages = passages.iloc[np.argsort(turn, kind="stable")[:PASSAGES]]
        return cls(term_rates(population, vocabulary, passages), passages.author.to_numpy())

    def usual_distances(
        self, distances: np.ndarray, names: Sequence[str], in_population: np.ndarray
    ) -> np.ndarray:
        """Profiles by rounds, from the distances as passages by named profiles by rounds.

        A profile that is not `in_population` has no say in any other's figure.
        """
        if len(set(self.authors)) < 2:
            return np.zeros(distances.shape[1:])
        apart = self.authors[:, None] != np.array(names, object)
        by_profile = apart / (self.authors[:, None] == self.authors).sum(1, keepdims=True)
        by_profile /= by_profile.sum(0)
        by_passage = (apart & in_population) / (apart & in_population).sum(1, keepdims=True)
        # No profile meets its own passages, so what is odd in each passage is taken out as well.
        oddness = np.zeros((len(distances), 1, distances.shape[2]))
        for _ in range(SWEEPS):
            usual = np.einsum("tp,tpr->pr", by_profile, distances - oddness)
            oddness = np.einsum("tp,tpr->tr", by_passage, distances - usual)[:, None]
        return usual
