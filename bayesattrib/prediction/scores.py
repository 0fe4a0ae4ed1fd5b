"""Raw scores of some texts under each hypothesis, from a model or from any other method."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import Any, Self

import numpy as np
import pandas as pd

from bayesattrib.corpus.corpus import SOMEONE_ELSE


@dataclass(frozen=True)
class Scores:
    """Tables of texts by hypotheses, NaN for an author who was not scored.

    Attributes
    ----------
    total
        Higher is more alike. A model's are natural-log densities, and end with a newcomer's.
    streams
        The part of `total` that each stream but the first carries.
    distances
        From the text to each author's known texts, where the method measures that.
    in_domain
        True for a text that lies in the domain of one author's known texts.
    """

    total: pd.DataFrame
    streams: dict[str, pd.DataFrame] = field(default_factory=dict)
    distances: pd.DataFrame = field(default_factory=pd.DataFrame)
    in_domain: np.ndarray | None = None

    @classmethod
    def joined(cls, parts: Sequence["Scores"]) -> Self:
        """One after another, numbered from 0. A stream that a part lacks carries nothing there."""

        def stacked(tables: list[pd.DataFrame]) -> pd.DataFrame:
            whole = [t.reindex(p.total.index) for t, p in zip(tables, parts, strict=True)]
            return pd.concat(whole, ignore_index=True)

        names = dict.fromkeys(name for part in parts for name in part.streams)
        streams = {n: stacked([p.streams.get(n, 0 * p.total) for p in parts]) for n in names}
        totals, distances = stacked([p.total for p in parts]), stacked([p.distances for p in parts])
        return cls(totals, streams, distances, np.concatenate([p.domain_flags() for p in parts]))

    @property
    def authors(self) -> pd.Index:
        """The named hypotheses."""
        return self.total.columns.drop(SOMEONE_ELSE, errors="ignore")

    def take(self, rows: Any) -> Self:
        """The rows at these positions, or where a boolean array is true."""
        streams = {name: table.iloc[rows] for name, table in self.streams.items()}
        distances = (
            self.distances.reindex(self.total.index) if self.distances.empty else self.distances
        )
        return type(self)(
            self.total.iloc[rows], streams, distances.iloc[rows], self.domain_flags()[rows]
        )

    def only(self, hypotheses: Sequence[str] | pd.Index) -> Self:
        """These columns."""
        streams = {name: table[hypotheses] for name, table in self.streams.items()}
        return type(self)(self.total[hypotheses], streams, self.distances, self.in_domain)

    def domain_flags(self) -> np.ndarray:
        """`in_domain`, for any method."""
        return np.zeros(len(self.total), bool) if self.in_domain is None else self.in_domain

    def author_distances(self) -> np.ndarray:
        """Texts by `authors`; NaN where unknown."""
        if self.distances.empty:
            return np.full((len(self.total), len(self.authors)), np.nan)
        return self.distances.reindex(columns=self.authors).to_numpy(float)
