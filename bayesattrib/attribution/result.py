"""The result of an attribution."""

from collections.abc import Sequence
from dataclasses import dataclass

import pandas as pd
import xarray as xr

from bayesattrib.attribution.calibrated import CalibratedFit
from bayesattrib.attribution.evidence import named_words, word_contrast
from bayesattrib.corpus.corpus import Corpus
from bayesattrib.counts.counts import Counts
from bayesattrib.errors import InputError
from bayesattrib.prediction.scorer import Text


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
        Disputed texts that share a passage with a known one. It is left out if anything remains.
    prior
        The prior probability of each hypothesis.
    odds
        Draws of each text's `probability` and `ln_odds`, and of the raw ones, by `candidate`.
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
    odds: xr.Dataset
    calibrated: CalibratedFit
    counts: Counts
    corpus: Corpus | None = None
    notices: tuple[str, ...] = ()

    @property
    def posterior(self) -> xr.DataTree:
        """The posterior for ArviZ, with `odds` as one more group."""
        return self._with_odds(self.calibrated.fit.posterior)

    @property
    def fitted_counts(self) -> Counts:
        """The known texts of `counts`, less any left out as copies; none with a saved fit."""
        known = self.counts.known()
        return known.select(known.documents.index.isin(self.calibrated.documents.index))

    def inspect(self, words: str | Sequence[str]) -> xr.DataTree:
        """A `DataTree` like `posterior` for any features, without a refit."""
        return self._with_odds(self.calibrated.inspect(words))

    def simulate(self, text: str, words: str | Sequence[str] = (), seed: int = 0) -> xr.DataTree:
        """A disputed text's counts of some features, and its posterior predictive ones.

        There is a `document` for each hypothesis. The features are by default those of `posterior`.
        """
        from bayesattrib.fitting.simulation import predict_text

        fit = self.calibrated.fit
        return predict_text(fit, self._text(text), fit.positions(words), seed)

    def word_evidence(
        self, text: str, candidate: str | None = None, rival: str | None = None
    ) -> pd.DataFrame:
        """Every feature's part in a text's raw log odds, by default for its two best candidates."""
        scorer, seen = self.calibrated.scorer, self._text(text)
        if unknown := [
            name for name in (candidate, rival) if name not in [*scorer.hypotheses, None]
        ]:
            raise InputError(f"{unknown[0]} is not a hypothesis")
        pair = self.streams.loc[text, ["candidate", "rival"]]
        candidate = candidate or next(name for name in pair if name != rival)
        rival = rival or next(name for name in pair if name != candidate)
        first, second = map(scorer.hypotheses.index, (candidate, rival))
        contrast = word_contrast(seen, scorer.score(seen), first, second)
        return named_words(
            scorer, contrast.sort_values("raw_ln_odds", ascending=False, kind="stable")
        )

    def _text(self, name: str) -> Text:
        if name not in self.summary.index:
            raise InputError(f"{name} is not a disputed text")
        counts = self.counts.select(self.counts.documents.index == name)
        return next(self.calibrated.scorer.texts(counts))

    def _with_odds(self, tree: xr.DataTree) -> xr.DataTree:
        tree = tree.copy()
        tree["odds"] = self.odds
        return tree

    def __repr__(self) -> str:
        return self.summary.to_string()

    def _repr_html_(self) -> str:
        return self.summary.to_html(max_rows=100)
