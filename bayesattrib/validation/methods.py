"""Every comparison method as a `Method`, which scores passages by sorted candidates."""

from functools import partial

import pandas as pd

from bayesattrib.calibration.trials import Method
from bayesattrib.comparison.delta import DeltaReference, DeltaSettings
from bayesattrib.comparison.discriminant import Discriminant
from bayesattrib.comparison.distances import MEASURES
from bayesattrib.counts.counts import Counts
from bayesattrib.counts.roles import candidate_names, candidates_of
from bayesattrib.features.rates import word_rates
from bayesattrib.features.stepwise import StepwiseSettings
from bayesattrib.features.words import WordChoice, select_words
from bayesattrib.rivals import ensemble, lambdag, topics
from bayesattrib.verifiers.settings import BAYES, VERIFIERS, VerifierSettings
from bayesattrib.verifiers.similarity import similarity_scores


def delta_scores(
    known: Counts, counts: Counts, passages: pd.DataFrame, settings: DeltaSettings
) -> pd.DataFrame:
    """Minus Delta."""
    reference = DeltaReference.from_known(known, settings)
    distances = reference.distances(word_rates(counts, reference.words, passages))
    return pd.DataFrame(-distances, passages.index, list(reference.candidates))


def discriminant_scores(
    known: Counts,
    counts: Counts,
    passages: pd.DataFrame,
    start: WordChoice | None = None,
    settings: StepwiseSettings | None = None,
) -> pd.DataFrame:
    """The linear discriminant's natural-log densities, on the most distinguishing words."""
    words, _ = select_words(known, start, settings)
    author, authors = pd.factorize(known.documents.author, sort=True)
    discriminant = Discriminant.fit(word_rates(known, words), author)
    scores = discriminant.scores(word_rates(counts, words, passages))
    candidates = candidate_names(known.documents)
    return pd.DataFrame(scores, passages.index, authors)[candidates]


def verifier_scores(
    known: Counts, counts: Counts, passages: pd.DataFrame, settings: VerifierSettings
) -> pd.DataFrame:
    """A verifier's score for each candidate in turn."""
    return similarity_scores(known, candidates_of(known), counts, passages, settings)


METHODS: dict[str, Method] = {
    **{f"{name}-delta": partial(delta_scores, settings=DeltaSettings(name)) for name in MEASURES},
    **{
        f"{kind}-words-delta": partial(delta_scores, settings=DeltaSettings(words=kind))
        for kind in ("function", "distinguishing")
    },
    "discriminant": discriminant_scores,
    **{
        name: partial(verifier_scores, settings=VerifierSettings(name))
        for name in VERIFIERS
        if name != BAYES
    },
    ensemble.NEEDS.name: ensemble.ensemble_scores,
    lambdag.NEEDS.name: lambdag.lambdag_scores,
    topics.NEEDS.name: topics.topic_scores,
}
RIVALS = {rival.NEEDS.name: rival.NEEDS for rival in (ensemble, lambdag, topics)}
