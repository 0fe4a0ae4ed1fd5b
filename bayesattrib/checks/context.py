"""An attribution under examination, with what several checks need of it."""

from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import Any

import numpy as np
import pandas as pd

from bayesattrib.attribution.result import Attribution
from bayesattrib.checks.budget import Budget
from bayesattrib.corpus.corpus import CANDIDATE
from bayesattrib.counts.counts import WORDS, Counts
from bayesattrib.features.vocabulary import Tabulator
from bayesattrib.model.data import modelled
from bayesattrib.prediction.scorer import Scorer, Text
from bayesattrib.segmentation.tables import Hands


@dataclass(frozen=True)
class CheckContext:
    """What each check is given. `hands` are those of any texts that were followed already."""

    result: Attribution
    budget: Budget
    hands: Mapping[str, Hands] = field(default_factory=dict)

    @property
    def scorer(self) -> Scorer:
        """The fitted rates."""
        return self.result.calibrated.scorer

    @cached_property
    def disputed(self) -> Counts:
        """The disputed texts' counts."""
        return self.result.counts.disputed()

    @cached_property
    def known(self) -> Counts | None:
        """The counts that the model was fitted to; None with a saved fit."""
        known = self.result.fitted_counts
        return None if known.documents.empty else modelled(known, self.result.calibrated.model)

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
    def texts(self) -> list[Text]:
        """The disputed texts as the model sees them."""
        return list(self.scorer.texts(self.disputed))

    @cached_property
    def words_by_frequency(self) -> np.ndarray:
        """The positions of the features that are words, the commonest first."""
        order = self.scorer.by_frequency
        return order[np.array(self.scorer.vocabulary.streams)[order] == WORDS]

    def rescored(self, scorer: Scorer) -> pd.DataFrame:
        """The disputed texts' raw log densities under an altered scorer."""
        return densities(scorer, self.texts, self.disputed.documents.index)

    def rescored_on(self, features: np.ndarray) -> pd.DataFrame:
        """The same on some features alone, which needs no refit."""
        texts = [replace(text, counts=text.counts[features]) for text in self.texts]
        return densities(self.scorer.restricted(features), texts, self.disputed.documents.index)


def densities(scorer: Scorer, texts: list[Text], index: Any) -> pd.DataFrame:
    """Texts by hypotheses: raw natural-log densities."""
    return pd.DataFrame([scorer.score(text).total for text in texts], index, scorer.hypotheses)
