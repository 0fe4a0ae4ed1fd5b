"""The `verify` call: did this one candidate write it?"""

from collections.abc import Mapping
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import numpy as np
import pandas as pd

from bayesattrib.attribution.calibrated import Progress, calibrate, silent
from bayesattrib.corpus.entries import some_of
from bayesattrib.corpus.read import Disputed
from bayesattrib.counts.counts import Counts
from bayesattrib.counts.overlaps import fingerprint
from bayesattrib.counts.roles import candidates_of
from bayesattrib.counts.shared import without_shared_passages
from bayesattrib.counts.source import Source, as_counts
from bayesattrib.errors import InputError
from bayesattrib.features.unscorable import unscorable_texts
from bayesattrib.model.specification import Model, ModelChoice, model_for
from bayesattrib.verification import verdicts
from bayesattrib.verification.known_cases import cases_in, length_class, verifier_trials
from bayesattrib.verification.ratios import model_ratios, score_line, score_ratios
from bayesattrib.verifiers.settings import BAYES, VerifierSettings
from bayesattrib.verifiers.similarity import similarity_scores

FEW_AUTHORS = 10


@dataclass(frozen=True)
class Verification:
    """Each candidate against someone else, one at a time.

    Attributes
    ----------
    table
        A row per disputed `text` and `candidate`: the raw `score`, the calibrated
        `likelihood_ratio` (not a logarithm; NaN without known cases), and the `answer`.
    error_rates
        How the known cases fared, for each `length` in words that was needed.
    cases
        Those cases, with their held-out scores and their ratios.
    """

    table: pd.DataFrame
    error_rates: pd.DataFrame
    cases: pd.DataFrame
    notices: tuple[str, ...]

    @property
    def verdicts(self) -> pd.Series:
        """By text: a candidate's name, "neither" or "undecided"."""
        return verdicts.verdicts_from(self.table).rename("verdict")

    @property
    def tippett(self) -> pd.DataFrame:
        """The shares of the known cases of each class whose ratio reaches each `log10_ratio`."""
        return verdicts.tippett_table(self.cases)


def verify(
    source: Source,
    disputed: Disputed = (),
    candidate: str | None = None,
    settings: VerifierSettings | None = None,
    *,
    least_ratio: float = verdicts.LEAST_RATIO,
    model: ModelChoice | None = None,
    population: str | Path | None = None,
    reading: Mapping[str, Any] | None = None,
    progress: Progress = silent,
) -> Verification:
    """Ask of each disputed text whether a candidate wrote it, or someone else did.

    Parameters
    ----------
    source
        A folder, a manifest, a DataFrame of texts, a table of counts, a `Corpus` or `Counts`.
        Its other known authors, background ones included, stand for someone else.
    disputed
        More disputed texts. With none at all, only the error rates are measured.
    candidate
        The one author in question; by default each candidate in turn.
    settings
        The method and its options.
    least_ratio
        The likelihood ratio needed for yes; its inverse is needed for no.
    model, population
        Of the default method, as for `attribute`.
    reading
        How to read and count, as `settings` for `as_counts`.
    """
    settings = settings or VerifierSettings()
    verdicts.check_least_ratio(least_ratio)
    if settings.method != BAYES and (model or population):
        raise InputError(f"the method {settings.method} takes no model or population")
    fitted = model_for(
        model, population, source.settings if isinstance(source, Counts) else reading
    )
    streams = fitted.features.streams if settings.method == BAYES else settings.streams
    counts = as_counts(source, disputed, streams, None, reading)[1]
    known = counts.known()
    claimed = sorted(set(_claimed(known, candidate).documents.author))
    names = list(known.documents.index)
    counts, shared = without_shared_passages(counts, fingerprint(known), names)
    texts = counts.disputed()
    lengths = length_class(texts.documents.words.to_numpy(), known)
    # With nothing disputed a verifier is tried on whole works, and the model at their usual length.
    usual = known.documents.words.median() if settings.method == BAYES else np.inf
    needed = np.unique(lengths if len(lengths) else length_class(np.array([usual]), known))
    if settings.method == BAYES:
        scores, ratios, cases, notices, empty = by_model(counts, fitted, needed, progress)
    else:
        scores, ratios, cases, notices, empty = by_verifier(counts, settings, lengths, needed)

    silent_texts = dict.fromkeys(
        texts.documents.index[empty], "It is too short to hold any feature."
    )
    silent_texts |= dict.fromkeys(shared.index[shared.wholly], "All of it is in a known text.")
    silent_texts |= unscorable_texts(counts)
    ratios.loc[list(silent_texts)] = 1.0
    notices += [
        f"{name} has a ratio of 1 for everyone. {why}" for name, why in silent_texts.items()
    ]
    table = pd.DataFrame(
        {
            "text": np.repeat(texts.documents.index, len(claimed)),
            "candidate": np.tile(claimed, len(scores)),
            "score": scores[claimed].to_numpy().ravel(),
            "likelihood_ratio": ratios[claimed].to_numpy().ravel(),
        }
    )
    table["answer"] = verdicts.answers_from(table.likelihood_ratio.to_numpy(), least_ratio)
    rates = [
        {"length": length if counts.has_lengths else np.nan}
        | verdicts.error_rates(own, least_ratio)
        for length, own in cases.groupby("length")
        if own.same.nunique() == 2
    ]
    return Verification(table, pd.DataFrame(rates), cases, (*counts.notices, *notices))


# Scores and ratios of texts by authors; known cases; notices; which texts hold no feature.
type Verified = tuple[pd.DataFrame, pd.DataFrame, pd.DataFrame, list[str], np.ndarray]


def by_model(counts: Counts, model: Model, lengths: np.ndarray, progress: Progress) -> Verified:
    """With the fit and the calibration of `attribute`."""
    fit, texts = calibrate(counts, model, draws=2, progress=progress), counts.disputed()
    scorer, calibration, trials = fit.scorer, fit.calibration, fit.trials
    assert trials
    index, words = texts.documents.index, texts.documents.words.to_numpy()
    seen = list(scorer.texts(texts))
    scores, ratios = model_ratios(calibration, scorer.levelled.scores_of(seen, index), words)
    cases = []
    for length in lengths:
        like = trials.select(calibration.tried.of_like_length(length))
        raw, calibrated = model_ratios(calibration, like.scores, like.words)
        own = cases_in(like, counts.known(), score=raw, likelihood_ratio=calibrated)
        cases.append(own.assign(length=length))
    tables = (pd.DataFrame(table, index, list(scorer.authors)) for table in (scores, ratios))
    empty = np.array([not text.counts.any() for text in seen], bool)
    return next(tables), next(tables), pd.concat(cases, ignore_index=True), list(fit.notices), empty


def by_verifier(
    counts: Counts, settings: VerifierSettings, lengths: np.ndarray, needed: np.ndarray
) -> Verified:
    """With one of the established scores, calibrated at each length that is needed."""
    known, texts = counts.known(), counts.disputed()
    if known.documents.author.nunique() < 2:
        raise InputError("verification needs known texts by a second author, to compare against")
    scores = similarity_scores(known, known, counts, texts.spans(), settings)
    scores = scores.set_axis(texts.documents.index)
    trials = verifier_trials(known, needed, settings)
    cases = cases_in(trials, known, score=trials.scores.total[trials.scores.authors].to_numpy())
    ratios, cases["likelihood_ratio"] = scores * np.nan, np.nan
    for length, own in cases.groupby("length"):
        line = score_line(own)
        ratios[lengths == length] = score_ratios(line, scores.to_numpy()[lengths == length])
        cases.loc[own.index, "likelihood_ratio"] = score_ratios(line, own.score.to_numpy())
    terms = [texts.totals(name).sum(1) for name in settings.streams_in(known)]
    return scores, ratios, cases, _limits(known, cases, settings), np.sum(terms, 0) == 0


def _claimed(known: Counts, candidate: str | None) -> Counts:
    authors = known.documents.author
    claimed = candidates_of(known) if candidate is None else known.select(authors == candidate)
    if claimed.documents.empty:
        asked = "a candidate" if candidate is None else repr(candidate)
        raise InputError(f"no known text is by {asked}; there are {some_of(authors.unique(), 20)}")
    return claimed


def _limits(known: Counts, cases: pd.DataFrame, settings: VerifierSettings) -> list[str]:
    notices = []
    authors = known.documents.author.nunique()
    if cases.empty:
        notices.append("No author has two known works, so the scores cannot be calibrated.")
    elif authors == 2:
        notices.append(
            "With two known authors, each ratio only weighs one against the other, and says"
            " nothing of a third. Add background authors."
        )
    elif authors < FEW_AUTHORS:
        notices.append(
            f"Only {authors - 1} authors stand for someone else. Add background authors."
        )
    if not set(settings.streams) <= set(known.streams):
        notices.append(f"Used what these counts hold: {', '.join(settings.streams_in(known))}.")
    return notices
