"""The `verify` call: did this one candidate write it?"""

from dataclasses import dataclass

import numpy as np
import pandas as pd

from bayesattrib.comparison.methods import candidates_of
from bayesattrib.comparison.verifiers import VerifierSettings
from bayesattrib.corpus.entries import some_of
from bayesattrib.corpus.read import Disputed
from bayesattrib.counts.counts import Counts
from bayesattrib.counts.source import Source, as_counts
from bayesattrib.errors import InputError
from bayesattrib.verification import verdicts
from bayesattrib.verification.known_cases import known_cases, length_class
from bayesattrib.verification.ratios import RatioCalibrator
from bayesattrib.verification.scores import raw_scores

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
        Those cases, with their held-out scores.
    """

    table: pd.DataFrame
    error_rates: pd.DataFrame
    cases: pd.DataFrame
    notices: tuple[str, ...]

    @property
    def verdicts(self) -> pd.Series:
        """By text: a candidate's name, "neither" or "undecided"."""
        return verdicts.verdicts_from(self.table).rename("verdict")


def verify(
    source: Source,
    disputed: Disputed = (),
    candidate: str | None = None,
    settings: VerifierSettings | None = None,
    *,
    least_ratio: float = verdicts.LEAST_RATIO,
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
    """
    settings = settings or VerifierSettings()
    verdicts.check_least_ratio(least_ratio)
    counts = as_counts(source, disputed, settings.streams)[1]
    known, passages = counts.known(), counts.disputed().spans()
    scores = raw_scores(known, _claimed(known, candidate), counts, passages, settings)

    lengths = length_class(passages.words.to_numpy(), known)
    needed = lengths if len(lengths) else length_class(np.array([np.inf]), known)
    cases = known_cases(known, np.unique(needed), settings)
    ratios, rates = np.full(scores.shape, np.nan), []
    for length, own in cases.groupby("length"):
        calibrator = RatioCalibrator.fit(own)
        ratios[lengths == length] = calibrator.ratios(scores.to_numpy()[lengths == length])
        stated = length if counts.has_lengths else np.nan
        rates.append({"length": stated} | verdicts.error_rates(own, calibrator, least_ratio))
    table = pd.DataFrame(
        {
            "text": np.repeat(passages.text.to_numpy(), scores.shape[1]),
            "candidate": np.tile(scores.columns, len(scores)),
            "score": scores.to_numpy().ravel(),
            "likelihood_ratio": ratios.ravel(),
            "answer": verdicts.answers_from(ratios.ravel(), least_ratio),
        }
    )
    notices = (*counts.notices, *_limits(known, cases, settings))
    return Verification(table, pd.DataFrame(rates), cases, notices)


def _claimed(known: Counts, candidate: str | None) -> Counts:
    authors = known.documents.author
    if authors.nunique() < 2:
        raise InputError("verification needs known texts by a second author, to compare against")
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
