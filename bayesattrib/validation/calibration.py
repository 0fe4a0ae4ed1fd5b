"""Calibrated evidence for each candidate and for someone else, with its track record."""

from collections.abc import Mapping
from dataclasses import asdict, dataclass, replace
from typing import Any, Self

import numpy as np
import pandas as pd

from bayesattrib.corpus.corpus import SOMEONE_ELSE
from bayesattrib.validation.outsiders import Outsiders
from bayesattrib.validation.scale import Scale, typical_scale
from bayesattrib.validation.trials import Trials

LIKE_LENGTH = 2.5  # trials within this factor of a text's length speak for it
CONFIDENCE_EDGES = np.array([0.5, 0.75, 0.9, 0.99])


@dataclass(frozen=True)
class Calibration:
    """What held-out works and authors showed about a model's raw odds.

    Attributes
    ----------
    record
        A row per trial: `text`, `author`, `words`, whether the author was an `outsider` to that
        fold, the likeliest author (`chosen`), the calibrated `confidence` in them given a known
        author, and `ln_ratio_known`, the evidence for a known author over an outsider.
    whole_works
        False where no author had a second work, and parts of works were held out instead.
    peers
        How many known authors write in the candidates' genres.
    """

    scale: Scale
    outsiders: Outsiders
    record: pd.DataFrame
    whole_works: bool
    peers: int

    @classmethod
    def fit(
        cls, trials: Trials, features: int, gain: float, whole_works: bool, peers: set[str]
    ) -> Self:
        """Learn both maps from the trials of a model with this many features.

        `gain` is how much stronger evidence should be in use than in the trials; see `plan.py`.
        Only the authors in `peers` are enough like the candidates to stand for someone else.
        """
        in_trials = Scale.fit(trials, typical_scale(features) / gain)
        scale = in_trials.times(gain)
        if not whole_works:
            scale = replace(scale, trials=min(scale.trials, trials.passages.author.nunique()))
        outsiders = Outsiders.fit(trials.select(trials.passages.author.isin(peers)), features, gain)
        record = trials.passages[["text", "author", "words"]].assign(
            outsider=trials.truth < 0, chosen="", confidence=np.nan, ln_ratio_known=np.nan
        )
        if len(record):
            scores, words = trials.by_author.to_numpy(), record.words.to_numpy()
            newcomer = trials.scores[SOMEONE_ELSE].to_numpy()
            record["chosen"] = trials.by_author.columns[scores.argmax(1)]
            record["confidence"] = in_trials.probabilities(scores, words).max(1)
            record["ln_ratio_known"] = outsiders.log_ratio(scores, newcomer, words)
        return cls(scale, outsiders, record, whole_works, len(peers))

    def likelihoods(
        self, densities: np.ndarray, words: np.ndarray, is_candidate: np.ndarray
    ) -> np.ndarray:
        """Texts by candidates, and last someone else: calibrated likelihoods, up to a factor.

        `densities` are a scorer's: a column for each known author, and last the newcomer's.
        Someone else is as likely to be a background author as to be one never seen.
        """
        scores, newcomer = densities[:, :-1], densities[:, -1]
        known = np.exp(self.outsiders.log_ratio(scores, newcomer, words))
        each = self.scale.probabilities(scores, words) * known[:, None]
        each *= min(self.peers, scores.shape[1])
        someone_else = np.ones(len(each))
        if not is_candidate.all():
            someone_else = (1 + each[:, ~is_candidate].mean(1)) / 2
        among = self.scale.probabilities(scores[:, is_candidate], words)
        return np.column_stack([among * each[:, is_candidate].sum(1)[:, None], someone_else])

    def trials_like(self, words: float) -> pd.DataFrame:
        """The rows of `record` of about this length, or of the nearest length that was tried."""
        apart = np.abs(np.log(self.record.words / words))
        return self.record[apart <= max(np.log(LIKE_LENGTH), apart.min() + 0.1)]

    def track_record(self, words: float, confidence: float) -> tuple[int, int]:
        """How many trials had about this length and confidence, and how many of them were wrong.

        The bands part at 0.5, 0.75, 0.9 and 0.99. Confidence is the closed-set probability.
        """
        like = self.trials_like(words)
        bands = np.searchsorted(CONFIDENCE_EDGES, like.confidence)
        like = like[~like.outsider & (bands == np.searchsorted(CONFIDENCE_EDGES, confidence))]
        return len(like), int((like.chosen != like.author).sum())

    def to_dict(self) -> dict[str, Any]:
        """The JSON-ready form that `from_dict` takes."""
        return {
            "scale": asdict(self.scale),
            "outsiders": asdict(self.outsiders),
            "record": self.record.to_dict("list"),
            "whole_works": self.whole_works,
            "peers": self.peers,
        }

    @classmethod
    def from_dict(cls, table: Mapping[str, Any]) -> Self:
        """The calibration that `to_dict` described."""
        record = pd.DataFrame(table["record"]).astype({"outsider": bool, "words": int})
        return cls(
            Scale(**table["scale"]),
            Outsiders(**table["outsiders"]),
            record,
            table["whole_works"],
            table["peers"],
        )
