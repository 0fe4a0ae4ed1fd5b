"""The result of an attribution."""

from dataclasses import dataclass, field

import pandas as pd
import xarray as xr

from bayesattrib.attribution.calibrated import CalibratedFit
from bayesattrib.attribution.evidence import contrast, word_rows, word_table
from bayesattrib.attribution.odds import rivals
from bayesattrib.corpus.corpus import Corpus
from bayesattrib.counts.counts import Counts
from bayesattrib.errors import InputError


@dataclass(frozen=True, repr=False)
class Attribution:
    """Calibrated odds for each disputed text. Logarithms are natural; raw ones are uncalibrated.

    Attributes
    ----------
    table
        A row per text and hypothesis, as in `attribution.csv`.
    summary
        A row per text: the likeliest hypothesis, the runner-up, Delta's choice, the track record.
    streams
        A row per text: the raw log odds of its best candidate against the next, and the part of
        them that each stream carries.
    evidence
        The words that carry most of those odds each way, with observed and expected counts.
    overlaps
        Disputed texts that share a passage with a known one. Their odds are not to be trusted.
    prior
        The prior probability of each hypothesis.
    calibrated
        The fit and its calibration, to save or to attribute more texts with.
    counts, corpus
        What was read. The corpus is None for a table of counts; with a saved fit, both hold only
        the disputed texts.
    """

    table: pd.DataFrame
    summary: pd.DataFrame
    streams: pd.DataFrame
    evidence: pd.DataFrame
    overlaps: pd.DataFrame
    prior: pd.Series
    calibrated: CalibratedFit
    counts: Counts
    corpus: Corpus | None = field(default=None)
    notices: tuple[str, ...] = ()

    @property
    def posterior(self) -> xr.DataTree:
        """The posterior, for ArviZ."""
        return self.calibrated.fit.posterior

    def word_evidence(
        self, text: str, candidate: str | None = None, rival: str | None = None
    ) -> pd.DataFrame:
        """Every feature's part in a text's raw log odds, by default for its two best candidates."""
        scorer = self.calibrated.fit.scorer
        known = [*self.summary.index, *scorer.hypotheses, None]
        if unknown := [name for name in (text, candidate, rival) if name not in known]:
            raise InputError(f"{unknown[0]} is neither a disputed text nor a hypothesis")
        observed, score = next(
            scorer.scores(self.counts.select(self.counts.documents.index == text))
        )
        leaders = rivals(self.calibrated, score.total)
        first = leaders[0] if candidate is None else scorer.hypotheses.index(candidate)
        second = leaders[first == leaders[0]] if rival is None else scorer.hypotheses.index(rival)
        return word_table(scorer, word_rows(contrast(scorer, observed, score, first, second), None))

    def __repr__(self) -> str:
        return self.summary.to_string()

    def _repr_html_(self) -> str:
        return self.summary.to_html(max_rows=100)
