"""Scores in the form that calibration takes."""

from dataclasses import dataclass, replace
from typing import Self

import numpy as np
import pandas as pd

from bayesattrib.calibration.outsiders import model_lead


@dataclass(frozen=True)
class Evidence:
    """Of some texts.

    Attributes
    ----------
    weighed
        Texts by `authors`, and last a newcomer: the scores, with each stream at its weight.
    distances
        Texts by `authors`, over the usual distance; NaN where that is unknown.
    in_domain
        True for a text in the domain of one author's known texts.
    """

    authors: pd.Index
    weighed: np.ndarray
    words: np.ndarray
    distances: np.ndarray
    in_domain: np.ndarray

    @property
    def best(self) -> np.ndarray:
        """The place of each text's best author."""
        return self.weighed[:, :-1].argmax(1)

    @property
    def leads(self) -> np.ndarray:
        """Of that author over the newcomer."""
        return model_lead(self.weighed[:, :-1], self.weighed[:, -1], self.words)

    @property
    def novelty(self) -> np.ndarray:
        """The natural log of how much further than usual each text's nearest author is; or 0."""
        return np.log(np.fmax(np.fmin.reduce(self.distances, 1, initial=np.nan), 1))

    def near(self, within: float, usual: np.ndarray) -> np.ndarray:
        """Texts by authors: who lies about as near a text as its best author, or within `usual`."""
        best = np.take_along_axis(self.distances, self.best[:, None], 1)
        limit = np.fmax(within * np.fmax(best, 1), usual[:, None])
        return ~(self.distances > limit) & np.isfinite(self.weighed[:, :-1])

    def moved(self, rows: np.ndarray, moves: np.ndarray | float) -> Self:
        """Some of the texts, with their scores moved."""
        kept = {name: getattr(self, name)[rows] for name in ("words", "distances", "in_domain")}
        return replace(self, weighed=self.weighed[rows] + moves, **kept)
