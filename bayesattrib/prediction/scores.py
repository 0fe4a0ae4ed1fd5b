"""Raw scores of some texts under each hypothesis, from a model or from any other method."""

from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass, field, replace
from typing import Any, Self

import numpy as np
import pandas as pd

from bayesattrib.constants import Constants
from bayesattrib.corpus.corpus import SOMEONE_ELSE
from bayesattrib.counts.counts import CHARACTERS, PAIRS, TRIPLES, TYPOGRAPHY


def usual_weights(streams: Collection[str], constants: Constants) -> dict[str, float]:
    """What each of a model's streams weighs before any trial."""
    repeating = {TRIPLES, CHARACTERS} | ({PAIRS} if TYPOGRAPHY in streams else set())
    return {name: constants.overlap_weight if name in repeating else 1.0 for name in streams}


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
    domains
        By text: the author in whose known texts' domain it lies; empty for a new domain.
    information
        A model's, on how far each text lies toward each author: see `Score.by_part`.
    """

    total: pd.DataFrame
    streams: dict[str, pd.DataFrame] = field(default_factory=dict)
    distances: pd.DataFrame = field(default_factory=pd.DataFrame)
    domains: np.ndarray | None = None
    information: pd.DataFrame = field(default_factory=pd.DataFrame)

    @classmethod
    def joined(cls, parts: Sequence["Scores"]) -> Self:
        """One after another, numbered from 0. A stream that a part lacks carries nothing there."""

        def stacked(tables: list[pd.DataFrame]) -> pd.DataFrame:
            whole = [t.reindex(p.total.index) for t, p in zip(tables, parts, strict=True)]
            return pd.concat(whole, ignore_index=True)

        names = dict.fromkeys(name for part in parts for name in part.streams)
        streams = {n: stacked([p.streams.get(n, 0 * p.total) for p in parts]) for n in names}
        totals, distances = stacked([p.total for p in parts]), stacked([p.distances for p in parts])
        owners = np.concatenate([p.domain_owners() for p in parts])
        return cls(totals, streams, distances, owners, stacked([p.information for p in parts]))

    @property
    def authors(self) -> pd.Index:
        """The named hypotheses."""
        return self.total.columns.drop(SOMEONE_ELSE, errors="ignore")

    def take(self, rows: Any) -> Self:
        """The rows at these positions, or where a boolean array is true."""
        streams = {name: table.iloc[rows] for name, table in self.streams.items()}
        distances, information = (
            (table.reindex(self.total.index) if table.empty else table).iloc[rows]
            for table in (self.distances, self.information)
        )
        owners = self.domain_owners()[rows]
        return type(self)(self.total.iloc[rows], streams, distances, owners, information)

    def only(self, hypotheses: Sequence[str] | pd.Index) -> Self:
        """These columns."""
        streams = {name: table[hypotheses] for name, table in self.streams.items()}
        return replace(self, total=self.total[hypotheses], streams=streams)

    def weighed(self, weights: Mapping[str, float]) -> pd.DataFrame:
        """The total, with each stream at its weight."""
        return sum(((weights.get(n, 1) - 1) * part for n, part in self.streams.items()), self.total)

    def domain_owners(self) -> np.ndarray:
        """`domains`, for any method."""
        return np.full(len(self.total), "", object) if self.domains is None else self.domains

    def author_distances(self) -> np.ndarray:
        """Texts by `authors`; NaN where unknown."""
        if self.distances.empty:
            return np.full((len(self.total), len(self.authors)), np.nan)
        return self.distances.reindex(columns=self.authors).to_numpy(float)
