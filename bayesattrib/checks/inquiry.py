"""An attribution under examination, with what several checks need of it."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np
import pandas as pd

from bayesattrib.attribution.result import Attribution
from bayesattrib.checks.budget import Budget
from bayesattrib.corpus.corpus import CANDIDATE
from bayesattrib.counts.counts import WORDS, Counts
from bayesattrib.features.vocabulary import Tabulator
from bayesattrib.fitting.predictive import Predictive
from bayesattrib.fitting.scorer import Scorer
from bayesattrib.fitting.scoring import score_text


@dataclass(frozen=True)
class Inquiry:
    """What each check is given."""

    result: Attribution
    budget: Budget

    @property
    def scorer(self) -> Scorer:
        """The fitted rates."""
        return self.result.calibrated.fit.scorer

    @cached_property
    def disputed(self) -> Counts:
        """The disputed texts' counts."""
        return self.result.counts.disputed()

    @cached_property
    def known(self) -> Counts | None:
        """The counts that the model was fitted to; None with a saved fit."""
        counts, fitted = self.result.counts.known(), self.result.calibrated.fit.documents
        if counts.documents.empty:
            return None
        return counts.select(counts.documents.index.isin(fitted.index))

    @cached_property
    def candidate_texts(self) -> pd.DataFrame:
        """The candidates' rows of the table of known texts."""
        documents = self.result.calibrated.documents
        return documents[documents.role == CANDIDATE]

    @cached_property
    def tabulator(self) -> Tabulator:
        """Counts the model's features in passages of any text."""
        return Tabulator(self.result.counts, self.scorer.vocabulary)

    @cached_property
    def observed(self) -> np.ndarray:
        """Disputed texts by features."""
        return self.tabulator.passages(self.disputed.spans())

    @cached_property
    def by_frequency(self) -> np.ndarray:
        """The positions of all features, the commonest first."""
        return np.argsort(-self.scorer.predictive.rate[:-1].mean(0), kind="stable")

    @cached_property
    def words_by_frequency(self) -> np.ndarray:
        """Those of them that are words."""
        streams = np.array(self.scorer.vocabulary.streams)
        return self.by_frequency[streams[self.by_frequency] == WORDS]

    def densities(self, predictive: Predictive, rows: np.ndarray, words: pd.Series) -> pd.DataFrame:
        """Raw log densities of these counts, by hypothesis, indexed as their lengths are."""
        totals = [score_text(predictive, *text).total for text in zip(rows, words, strict=True)]
        return pd.DataFrame(totals, words.index, self.scorer.hypotheses)

    def rescored(self, predictive: Predictive) -> pd.DataFrame:
        """The disputed texts' raw log densities under altered rates or dispersions."""
        return self.densities(predictive, self.observed, self.disputed.documents.words)

    def rescored_on(self, features: np.ndarray) -> pd.DataFrame:
        """The same on some features alone, which needs no refit."""
        predictive = cut_down(self.scorer.predictive, features)
        return self.densities(predictive, self.observed[:, features], self.disputed.documents.words)


def cut_down(predictive: Predictive, features: np.ndarray) -> Predictive:
    """The marginal distribution of some features."""
    return Predictive(*(array.take(features, -1) for array in vars(predictive).values()))
