"""Calibrated evidence for each candidate and for someone else."""

from collections.abc import Collection, Mapping
from dataclasses import asdict, dataclass, replace
from functools import cached_property
from typing import Any, Self

import numpy as np
import pandas as pd

from bayesattrib.calibration.distance import UsualDistance
from bayesattrib.calibration.evidence import Evidence
from bayesattrib.calibration.outsiders import Outsiders
from bayesattrib.calibration.record import Record
from bayesattrib.calibration.scale import Scale
from bayesattrib.calibration.trials import Trials
from bayesattrib.constants import Constants
from bayesattrib.prediction.scores import Scores


def someone_else(background: np.ndarray) -> np.ndarray:
    """Someone else is as likely to be a background author as to be a stranger."""
    return (1 + background) / 2


def weigh(scores: Scores, words: np.ndarray, scale: Scale, usual: UsualDistance) -> Evidence:
    """Scores as evidence."""
    distances = usual.relative(scores, words)
    return Evidence(scores.authors, scale.weighed(scores), words, distances, scores.domain_flags())


@dataclass(frozen=True)
class Calibration:
    """What held-out works and authors showed about a method's raw scores.

    Attributes
    ----------
    record
        A row per trial, as `Record` describes.
    whole_works
        False where no author had a second work, and parts of works were held out instead.
    peers
        How many known authors write in the candidates' genres.
    """

    scale: Scale
    outsiders: Outsiders
    usual_distance: UsualDistance
    record: pd.DataFrame
    whole_works: bool
    peers: int
    constants: Constants

    @classmethod
    def fit(
        cls,
        trials: Trials,
        features: int,
        constants: Constants,
        whole_works: bool,
        peers: Collection[str],
        gain: float = 1.0,
    ) -> Self:
        """Learn both maps from the trials of a model with this many features; 0 for another method.

        Of the known authors, only those in `peers` are enough like the candidates to stand for
        someone else. A population's passages have work numbers below 0. `gain` is how much stronger
        evidence is in use than in the trials.
        """
        usual, passages, inside = (
            UsualDistance.fit(trials, constants),
            trials.passages,
            trials.truth >= 0,
        )
        novelty = weigh(trials.scores, trials.words, Scale((), (), 1, 0), usual).novelty
        scale = Scale.fit(trials, features, constants, novelty)
        evidence = weigh(trials.scores, trials.words, scale, usual)
        cases = passages.assign(lead=evidence.leads, same=inside, of_population=passages.work < 0)
        outsiders = Outsiders.fit(
            cases[cases.author.isin(peers) | cases.of_population], features, constants
        )
        if not whole_works:  # parts of a work show little of how an author's other works will fare
            scale = replace(scale, trials=min(scale.trials, passages.author[inside].nunique()))
            outsiders = replace(outsiders, least=max(outsiders.least, 1 / 2))
            gain *= constants.domain_tempering
        record = cases[["text", "author", "words", "of_population", "lead"]].assign(
            outsider=~inside, chosen="", nearest="", confidence=np.nan, ln_ratio_known=np.nan
        )
        if len(record):
            record["chosen"] = evidence.authors[evidence.best]
            record["nearest"] = evidence.authors[
                np.nan_to_num(evidence.distances, nan=np.inf).argmin(1)
            ]
            record["confidence"] = scale.probabilities(
                evidence.weighed[:, :-1], trials.words, novelty
            ).max(1)
            record["ln_ratio_known"] = outsiders.log_ratio(evidence.leads, trials.words)
        scale = replace(scale, mean=tuple((scale.mean + np.log(gain)).tolist()))
        return cls(scale, outsiders, usual, record, whole_works, len(peers), constants)

    @cached_property
    def tried(self) -> Record:
        """The `record`, with what can be read off it."""
        return Record(self.record)

    @property
    def population_strangers(self) -> int:
        """How many of the population's authors came near enough to be tried."""
        return self.record.author[self.record.of_population].nunique()

    def evidence(self, scores: Scores, words: np.ndarray) -> Evidence:
        """A scorer's levelled scores, or any method's, weighed."""
        return weigh(scores, words, self.scale, self.usual_distance)

    def among(self, evidence: Evidence, authors: Any = slice(None)) -> np.ndarray:
        """Texts by some of the known authors: probabilities, given that one of them wrote it."""
        # No trial has an author write in a rival's domain, so such a text's odds are tempered.
        tempering = np.where(evidence.in_domain, self.constants.domain_tempering, 1)[:, None]
        weighed = evidence.weighed[:, :-1][:, authors] * tempering
        found = self.scale.probabilities(weighed, evidence.words, evidence.novelty)
        if not (self.constants.record_ceilings and len(found)):
            return found
        present = np.isfinite(weighed) / np.isfinite(weighed).sum(1, keepdims=True)
        top, even = found.max(1), present.max(1)
        ceiling = np.maximum(self.tried.confidence_ceilings(evidence.words, top), (1 + even) / 2)
        kept = np.minimum((ceiling - even) / np.maximum(top - even, 1e-12), 1)[:, None]
        return kept * found + (1 - kept) * present

    def strangers_near(self, evidence: Evidence) -> np.ndarray:
        """For each text, how many of the authors who were tried come near it."""
        # Where all authors lie far apart, none is of another kind for that.
        usual = np.sqrt(self.constants.near_distance) * self.usual_distance.of_neighbour(
            evidence.words
        )
        near = evidence.near(self.constants.near_distance, usual)
        return np.minimum(near.sum(1), self.peers) + self.tried.population_strangers(
            evidence.authors, near
        )

    def ln_ratio_known(self, evidence: Evidence) -> np.ndarray:
        """For each text, the evidence for a known author over a stranger."""
        # Only strangers who come near can vouch that a lead is rare.
        most = 2.0 * self.strangers_near(evidence) + 2
        return self.outsiders.log_ratio(evidence.leads, evidence.words, most)

    def against_stranger(self, evidence: Evidence) -> np.ndarray:
        """Texts by known authors: the calibrated likelihood, where a stranger's is 1."""
        strangers, scored = (
            self.strangers_near(evidence),
            np.isfinite(evidence.weighed[:, :-1]).sum(1),
        )
        known = np.exp(self.ln_ratio_known(evidence)) * np.minimum(
            np.minimum(scored, self.peers), strangers
        )
        if self.constants.record_ceilings:
            # Where k of m strangers did as well, the ratio is at most m to k.
            with np.errstate(divide="ignore"):
                ceiling = strangers / self.tried.impostors(evidence)
            known = np.minimum(known, np.maximum(ceiling, 1))
        return self.among(evidence) * known[:, None]

    def likelihoods(self, evidence: Evidence, is_candidate: np.ndarray) -> np.ndarray:
        """Texts by candidates, and last someone else: calibrated likelihoods, up to a factor."""
        each = self.against_stranger(evidence)
        if is_candidate.all():
            return np.column_stack([each, np.ones(len(each))])
        among = self.among(evidence, is_candidate) * each[:, is_candidate].sum(1)[:, None]
        return np.column_stack([among, someone_else(each[:, ~is_candidate].mean(1))])

    def one_by_one(self, evidence: Evidence) -> np.ndarray:
        """Texts by known authors: each one's ratio to someone else, with the rest as background."""
        each = self.against_stranger(evidence)
        others = np.isfinite(evidence.weighed[:, :-1]).sum(1, keepdims=True) - 1
        background = (each.sum(1, keepdims=True) - each) / np.maximum(others, 1)
        return each / np.where(others, someone_else(background), 1)

    def to_dict(self) -> dict[str, Any]:
        """The JSON-ready form that `from_dict` takes. The constants are the model's."""
        parts = {
            name: asdict(getattr(self, name)) for name in ("scale", "outsiders", "usual_distance")
        }
        plain = {"whole_works": self.whole_works, "peers": self.peers}
        return parts | plain | {"record": self.record.to_dict("list")}

    @classmethod
    def from_dict(cls, table: Mapping[str, Any], constants: Constants) -> Self:
        """The calibration that `to_dict` described."""
        parts = {
            "scale": Scale(**table["scale"]),
            "outsiders": Outsiders(**table["outsiders"]),
            "usual_distance": UsualDistance(**table["usual_distance"]),
            "record": pd.DataFrame(table["record"]).astype(
                {"outsider": bool, "of_population": bool, "lead": float, "words": int}
            ),
        }
        return cls(**{**table, **parts}, constants=constants)
