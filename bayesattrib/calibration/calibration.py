"""Calibrated evidence for each candidate and for someone else."""

from collections.abc import Collection, Mapping
from dataclasses import asdict, dataclass, replace
from functools import cached_property
from typing import Any, Self

import numpy as np
import pandas as pd

from bayesattrib.calibration.distance import UsualDistance
from bayesattrib.calibration.evidence import Evidence, novelty_of
from bayesattrib.calibration.outsiders import Outsiders
from bayesattrib.calibration.record import Record
from bayesattrib.calibration.scale import Scale
from bayesattrib.calibration.trials import Trials
from bayesattrib.constants import Constants
from bayesattrib.prediction.scores import Scores


def someone_else(background: np.ndarray) -> np.ndarray:
    """Someone else is as likely to be a background author as to be a stranger."""
    return (1 + background) / 2


def weigh(
    scores: Scores, words: np.ndarray, distances: np.ndarray, scale: Scale, constants: Constants
) -> Evidence:
    """Scores as evidence. `distances` are relative to the usual ones."""
    authors, measured = scores.authors, not scores.information.columns.empty
    information = scores.information.reindex(columns=authors).to_numpy() if measured else None
    weighed, owner = scale.weighed(scores), authors.get_indexer(scores.domain_owners())
    # An author is as likely to write in their own domain as all of their rivals together are.
    rows = np.flatnonzero(owner >= 0)
    rivals = np.maximum(np.isfinite(weighed[rows, :-1]).sum(1) - 1, 1)
    factor = scale.factor(words[rows]) * constants.domain_tempering
    weighed[rows, owner[rows]] += np.log(rivals) / factor
    return Evidence(authors, weighed, words, distances, owner >= 0, information)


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
        passages, inside = trials.passages, trials.truth >= 0
        usual, of_model = UsualDistance.fit(trials, constants), not trials.scores.information.empty
        distances = usual.relative(trials.scores, trials.words)
        novelty = novelty_of(distances)
        scale = Scale.fit(trials, features, constants, novelty)
        evidence = weigh(trials.scores, trials.words, distances, scale, constants)
        leads = evidence.leads(constants)
        cases = passages.assign(lead=leads, same=inside, of_population=passages.work < 0)
        peer = cases.author.isin(peers) | cases.of_population
        outsiders = Outsiders.fit(cases[peer], of_model, constants)
        if not whole_works:  # parts of a work show little of how an author's other works will fare
            scale = replace(scale, trials=min(scale.trials, passages.author[inside].nunique()))
            outsiders = replace(outsiders, least=max(outsiders.least, 1 / 2))
            gain *= constants.domain_tempering
        record = cases[["text", "author", "words", "of_population"]].assign(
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
            record["ln_ratio_known"] = outsiders.log_ratio(leads, trials.words)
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
        distances = self.usual_distance.relative(scores, words)
        found = weigh(scores, words, distances, self.scale, self.constants)
        return found if self.outsiders.by_information else replace(found, information=None)

    def among(self, evidence: Evidence, authors: Any = slice(None)) -> np.ndarray:
        """Texts by some of the known authors: probabilities, given that one of them wrote it."""
        # No trial has an author write in a rival's domain, so such a text's odds are tempered.
        tempering = np.where(evidence.in_domain, self.constants.domain_tempering, 1)[:, None]
        weighed = evidence.weighed[:, :-1][:, authors] * tempering
        found = self.scale.probabilities(weighed, evidence.words, evidence.novelty)
        if not (self.constants.record_ceilings and len(found)):
            return found
        present = np.isfinite(weighed) / np.isfinite(weighed).sum(1, keepdims=True)
        top, uniform = found.max(1), present.max(1)
        ceiling = np.maximum(self.tried.confidence_ceilings(evidence.words, top), (1 + uniform) / 2)
        kept = np.minimum((ceiling - uniform) / np.maximum(top - uniform, 1e-12), 1)[:, None]
        return kept * found + (1 - kept) * present

    def authors_near(self, evidence: Evidence) -> tuple[np.ndarray, np.ndarray]:
        """For each text, how many known authors come near it, and how many of all those tried."""
        # Where all authors lie far apart, none is of another kind for that.
        usual = self.usual_distance.of_neighbour(evidence.words)
        within = self.constants.near_distance
        near = evidence.near(within, np.sqrt(within) * usual)
        known = np.minimum(near.sum(1), self.peers)
        return known, known + self.tried.population_strangers(evidence.authors, near)

    def ln_ratio_known(self, evidence: Evidence, strangers: np.ndarray | None = None) -> np.ndarray:
        """For each text, the evidence for a known author over a stranger.

        Only the `strangers` who come near can vouch that a lead is rare.
        """
        strangers = self.authors_near(evidence)[1] if strangers is None else strangers
        leads = evidence.leads(self.constants)
        return self.outsiders.log_ratio(leads, evidence.words, 2.0 * strangers + 2)

    def against_stranger(self, evidence: Evidence) -> np.ndarray:
        """Texts by known authors: the calibrated likelihood, where a stranger's is 1."""
        near, strangers = self.authors_near(evidence)
        # A stranger is as likely to resemble any of the authors who come near.
        known = np.exp(self.ln_ratio_known(evidence, strangers)) * near
        # A text unlike any that was tried may be a known author's in a new domain, or a rival's.
        untried = np.maximum(1 - self.scale.widening(evidence.novelty), evidence.in_domain)
        least = np.minimum(untried, self.constants.new_domain_ratio)
        return self.among(evidence) * np.maximum(known, least)[:, None]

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
                {"outsider": bool, "of_population": bool, "words": int}
            ),
        }
        return cls(**{**table, **parts}, constants=constants)
