"""Fitting authors' profiles in one stream of overlapping n-grams."""

from dataclasses import dataclass, replace
from typing import Self

import numpy as np

from bayesattrib.constants import Constants
from bayesattrib.counts.counts import TRIPLES, TYPOGRAPHY, Counts
from bayesattrib.features.choice import choose_profiled
from bayesattrib.features.vocabulary import Vocabulary
from bayesattrib.model.factors import Sample
from bayesattrib.model.profiles import (
    Standard,
    Whitening,
    author_means,
    known_passages,
    net_of_tokens,
)
from bayesattrib.model.specification import Model
from bayesattrib.prediction.profiles import Profiles
from bayesattrib.prediction.scorer import Scorer

LEAST_SPREAD = 1e-3


def known_profiles(passages: Sample, vocabulary: Vocabulary, standard: Standard) -> np.ndarray:
    """Passages by terms. What is taken out of them cannot count in a new text either."""
    profiles = standard.profiles(passages.counts, passages.words)
    if vocabulary.streams[0] == TRIPLES:
        return net_of_tokens(profiles, vocabulary.labels, standard)
    return profiles


@dataclass(frozen=True)
class ProfileFit:
    """What the known texts show of one stream. `spread` is that of authors, by moments."""

    vocabulary: Vocabulary
    standard: Standard
    whitening: Whitening
    spread: float
    authors: Sample
    constants: Constants

    @classmethod
    def of(cls, known: Counts, vocabulary: Vocabulary, constants: Constants) -> Self:
        """Fit the known texts."""
        passages = known_passages(known, vocabulary, constants.passage_words)
        standard = Standard.of(passages)
        profiles = known_profiles(passages, vocabulary, standard)
        strength = standard.strength(passages.words)
        authors = author_means(profiles, strength, passages.group)
        profiles -= strength[:, None] * authors.counts[passages.group]
        freedom = len(profiles) - len(authors.words)
        whitening = Whitening.of(profiles, freedom, constants.profile_ridge)
        # The means are measured from their own centre, which takes one degree of freedom.
        total = np.square(whitening(authors.counts)).mean(1).sum()
        squares = total / (len(authors.words) - 1)
        spread = np.sqrt(max(squares - np.mean(1 / authors.words), LEAST_SPREAD**2))
        return cls(vocabulary, standard, whitening, float(spread), authors, constants)

    def profiles(self, others: Counts | None = None) -> Profiles:
        """Of the fitted authors, or of others, whose texts shape nothing else."""
        from bayesattrib.inference.profiles import profile_posterior

        authors, standard = self.authors, self.standard
        if others is not None:
            own = known_passages(others, self.vocabulary, self.constants.passage_words)
            profiles = known_profiles(own, self.vocabulary, standard)
            authors = author_means(profiles, standard.strength(own.words), own.group)
        white = self.whitening(authors.counts)
        mean, variance = profile_posterior(white, authors.words, self.spread)
        kept = ((mean * white).sum(1) / (np.square(white).sum(1) + 1e-30))[:, None]
        information = np.square(mean).sum(1, keepdims=True)
        weight = 1 / (1 + information / self.constants.profile_information)
        return Profiles(
            standard,
            (kept * authors.counts).astype(np.float32),
            self.whitening((weight * mean).astype(np.float32)),
            weight[:, 0] * np.sqrt(variance.sum(1)),
        )


def fit_profiles(known: Counts, model: Model) -> list[ProfileFit]:
    """Of each stream that the model takes so. One author's profile has nothing to depart from."""
    vocabularies = choose_profiled(known, model.features) * (known.documents.author.nunique() > 1)
    return [ProfileFit.of(known, vocabulary, model.constants) for vocabulary in vocabularies]


def with_profiles(scorer: Scorer, fits: list[ProfileFit], others: Counts | None = None) -> Scorer:
    """The scorer with these streams after its own."""
    profiles = {fit.vocabulary.streams[0]: fit.profiles(others) for fit in fits}
    return replace(
        scorer,
        vocabulary=sum((fit.vocabulary for fit in fits), scorer.vocabulary),
        profiles=profiles,
        # Typing follows no subject, so it parts authors who share one.
        domains=scorer.domains[:, :0] if TYPOGRAPHY in profiles else scorer.domains,
    )
