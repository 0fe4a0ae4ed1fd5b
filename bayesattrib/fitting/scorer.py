"""All that scoring needs of a fit. It runs without PyMC."""

from collections.abc import Iterator
from dataclasses import dataclass

import numpy as np
import pandas as pd

from bayesattrib.corpus.corpus import SOMEONE_ELSE
from bayesattrib.counts.counts import Counts
from bayesattrib.errors import InputError
from bayesattrib.features.vocabulary import Tabulator, Vocabulary
from bayesattrib.fitting.predictive import Predictive
from bayesattrib.fitting.scoring import Score, score_text

TEXTS_AT_ONCE = 500


@dataclass(frozen=True)
class Scorer:
    """A vocabulary, and each known author's predictive distribution over it."""

    vocabulary: Vocabulary
    authors: tuple[str, ...]
    predictive: Predictive

    @property
    def hypotheses(self) -> list[str]:
        """The known authors, background ones too, and last an author who is not among them."""
        return [*self.authors, SOMEONE_ELSE]

    def scores(
        self, counts: Counts, passages: pd.DataFrame | None = None
    ) -> Iterator[tuple[np.ndarray, Score]]:
        """The counts and the score of each passage, or else of each text, one at a time."""
        require_lengths(counts)
        if missing := sorted(set(self.vocabulary.streams) - set(counts.streams)):
            raise InputError(f"the model uses {missing[0]}, which these counts do not hold")
        tabulator = Tabulator(counts, self.vocabulary)
        passages = counts.spans() if passages is None else passages
        for first in range(0, len(passages), TEXTS_AT_ONCE):
            some = passages.iloc[first : first + TEXTS_AT_ONCE]
            for row, words in zip(tabulator.passages(some), some.words, strict=True):
                yield row, score_text(self.predictive, row, words)

    def log_densities(self, counts: Counts, passages: pd.DataFrame | None = None) -> pd.DataFrame:
        """Passages, or else texts, by hypotheses: raw predictive natural-log densities."""
        totals = [score.total for _, score in self.scores(counts, passages)]
        index = counts.documents.index if passages is None else passages.index
        return pd.DataFrame(totals, index, self.hypotheses, float)


def require_lengths(counts: Counts) -> None:
    """Refuse a table of frequencies."""
    if not counts.has_lengths:
        raise InputError(
            "this table holds frequencies without text lengths. That is enough for "
            "`bayesattrib delta`; the count models need the texts, or counts with their lengths"
        )
