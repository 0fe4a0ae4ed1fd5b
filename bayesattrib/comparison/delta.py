"""Burrows's Delta and its relatives, measured against the known texts alone."""

from dataclasses import dataclass, replace
from typing import Self

import numpy as np

from bayesattrib.comparison.distances import DISTANCES, MEASURES, NEVER_NEGATIVE, SCALINGS
from bayesattrib.corpus.corpus import CANDIDATE
from bayesattrib.counts.counts import Counts
from bayesattrib.errors import InputError, require_one_of
from bayesattrib.features.rates import group_means, word_rates
from bayesattrib.features.words import WordChoice, choose_words


@dataclass(frozen=True)
class DeltaSettings:
    """Selection, scaling and distance: the independent parts of a Delta.

    Attributes
    ----------
    measure
        A named pair of scaling and distance: burrows, cosine, eder, argamon, quadratic, simple,
        minmax, unit, clipped or ternary.
    words
        "frequent", "function", "even", "distinguishing", the path of a word list, or the words.
    word_count
        The most words to take. A user's own list is taken in full.
    culling
        Keep only words found in at least this percentage of the known texts.
    nearest_text
        Measure to each candidate's nearest text, instead of to the mean of their texts.
    scaling, distance
        Replace that part of `measure`.
    """

    measure: str = "burrows"
    words: WordChoice = "frequent"
    word_count: int = 500
    culling: float = 0.0
    nearest_text: bool = False
    scaling: str | None = None
    distance: str | None = None

    def __post_init__(self) -> None:
        require_one_of("measure", self.measure, MEASURES)
        scaling, distance = self.parts
        require_one_of("scaling", scaling, SCALINGS)
        require_one_of("distance", distance, DISTANCES)
        if distance == "minmax" and scaling not in NEVER_NEGATIVE:
            raise InputError(f"minmax cannot take the negative values of scaling {scaling!r}")

    @property
    def parts(self) -> tuple[str, str]:
        """The names of the scaling and the distance in force."""
        scaling, distance = MEASURES[self.measure]
        return self.scaling or scaling, self.distance or distance


@dataclass(frozen=True)
class DeltaReference:
    """All that Delta keeps of the known texts.

    Attributes
    ----------
    words
        The words that vary among the known texts, in the order chosen.
    mean, sd
        Of each word's rate over the known texts, background authors included.
    profiles
        Rates, a row per candidate; or a row per text, when the nearest text counts.
    authors
        The candidate of each row of `profiles`, sorted.
    scaling, distance
        Names in `SCALINGS` and `DISTANCES`.
    """

    words: tuple[str, ...]
    mean: np.ndarray
    sd: np.ndarray
    profiles: np.ndarray
    authors: tuple[str, ...]
    scaling: str = "z"
    distance: str = "mean-manhattan"

    @classmethod
    def from_known(cls, known: Counts, settings: DeltaSettings | None = None) -> Self:
        """Choose the words, scales and profiles from `known`."""
        settings = settings or DeltaSettings()
        is_candidate = (known.documents.role == CANDIDATE).to_numpy()
        if len(known.documents) < 2 or not is_candidate.any():
            raise InputError("Delta needs at least two known texts, one of them by a candidate")
        words = choose_words(known, settings.words, settings.word_count, settings.culling)
        rates = word_rates(known, words)
        varies = np.ptp(rates, axis=0) > 0
        if not varies.any():
            raise InputError("none of the chosen words varies in rate among the known texts")
        rates = rates[:, varies]
        authors = known.documents.author.to_numpy()[is_candidate]
        order = np.argsort(authors, kind="stable")
        reference = cls(
            tuple(word for word, kept in zip(words, varies, strict=True) if kept),
            rates.mean(0),
            rates.std(0, ddof=1),
            rates[is_candidate][order],
            tuple(authors[order]),
            *settings.parts,
        )
        return reference if settings.nearest_text else reference.averaged()

    @property
    def candidates(self) -> tuple[str, ...]:
        """The columns that `distances` returns, sorted."""
        return tuple(dict.fromkeys(self.authors))

    def averaged(self) -> Self:
        """With one profile per candidate: the mean of their rows."""
        groups = np.unique(self.authors, return_inverse=True)[1]
        return replace(self, profiles=group_means(self.profiles, groups), authors=self.candidates)

    def with_columns(self, columns: np.ndarray) -> Self:
        """With only the words at these positions."""
        return replace(
            self,
            words=tuple(self.words[column] for column in columns),
            mean=self.mean[columns],
            sd=self.sd[columns],
            profiles=self.profiles[:, columns],
        )

    def scaled(self, rates: np.ndarray) -> np.ndarray:
        """Rates on the scale of the known texts."""
        return SCALINGS[self.scaling](rates, (rates - self.mean) / self.sd)

    def distances(self, rates: np.ndarray) -> np.ndarray:
        """Texts by candidates, from texts by words (counts over each text's full length)."""
        to_rows = DISTANCES[self.distance](self.scaled(rates), self.scaled(self.profiles))
        first_rows = np.unique(self.authors, return_index=True)[1]
        return np.minimum.reduceat(to_rows, first_rows, axis=1)
