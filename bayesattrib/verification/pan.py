"""Answering PAN's verification problems, with everything fitted on a training set."""

from collections.abc import Mapping
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import numpy as np
import pandas as pd

from bayesattrib.comparison.verifiers import VerifierSettings
from bayesattrib.counts.counts import Counts
from bayesattrib.errors import InputError
from bayesattrib.verification import verdicts
from bayesattrib.verification.known_cases import FOLDS
from bayesattrib.verification.pan_layout import TRUTH, Problems, read_problems
from bayesattrib.verification.pan_scores import AnswerScale, auc, c_at_1
from bayesattrib.verification.ratios import RatioCalibrator
from bayesattrib.verification.scores import raw_scores

BATCH = 250  # a verifier scores every text against every author, and only one pair is wanted


@dataclass(frozen=True)
class PanResult:
    """Answers to a set of problems.

    Attributes
    ----------
    table
        A row per `problem`: the raw `score`, the calibrated `likelihood_ratio`, the `answer` that
        this supports, and the `pan_answer` from 0 to 1, whose band of 0.5 is set for PAN's measure.
    measures
        AUC, c@1, their product and the error rates: of the training problems, each held out in
        turn, and of the test problems if they have a truth file.
    """

    table: pd.DataFrame
    measures: pd.DataFrame


def verify_pan(
    test: str | Path | None,
    train: str | Path,
    settings: VerifierSettings | None = None,
    *,
    least_ratio: float = verdicts.LEAST_RATIO,
    reading: Mapping[str, Any] | None = None,
) -> PanResult:
    """Answer the problems in `test`, a folder in PAN's layout.

    The terms, scales, impostors, calibration and undecided band all come from `train`. With no
    `test`, the answers are those of the held-out training problems.
    """
    settings = settings or VerifierSettings()
    verdicts.check_least_ratio(least_ratio)
    folders = {"train": Path(train)} | ({"test": Path(test)} if test else {})
    if test and Path(test).resolve() == Path(train).resolve():
        raise InputError(f"{test}: the test problems cannot also be the training problems")
    training, *testing = read_problems(folders, settings.streams, reading)
    if training.same is None or min(training.same.sum(), (~training.same).sum()) < 2:
        raise InputError(f"{train}: training needs a {TRUTH} with at least two Y and two N")

    scores = held_out_scores(training, settings)
    calibrator = RatioCalibrator.fit(_cases(scores, training.same))
    scale = AnswerScale.fit(scores.to_numpy(), training.same.to_numpy(), calibrator.even_score)

    def measured(part: str, scores: pd.Series, same: pd.Series) -> dict[str, Any]:
        answers, truth = scale.answers(scores.to_numpy()), same.to_numpy()
        area, accuracy = auc(answers, truth), c_at_1(answers, truth)
        rates = verdicts.error_rates(_cases(scores, same), calibrator, least_ratio)
        del rates["auc"]  # PAN's is of the answers, with their ties at 0.5
        return {"set": part, "auc": area, "c_at_1": accuracy, "product": area * accuracy} | rates

    measures = [measured("train", scores, training.same)]
    for problems in testing:
        scores = problem_scores(_distinct(training.known), problems, problems.names, settings)
        if problems.same is not None and problems.same.nunique() == 2:
            measures.append(measured("test", scores, problems.same))
    ratios = calibrator.ratios(scores.to_numpy())
    table = pd.DataFrame(
        {
            "problem": scores.index.str.split("/").str[1],
            "score": scores.to_numpy(),
            "likelihood_ratio": ratios,
            "answer": verdicts.answers_from(ratios, least_ratio),
            "pan_answer": scale.answers(scores.to_numpy()),
        }
    )
    return PanResult(table, pd.DataFrame(measures))


def problem_scores(
    population: Counts, problems: Problems, names: pd.Index, settings: VerifierSettings
) -> pd.Series:
    """The score of each named problem's unknown text against its own known texts."""
    found = []
    for first in range(0, len(names), BATCH):
        batch = names[first : first + BATCH]
        claimed, unknown = (
            texts.select(texts.documents.author.isin(batch))
            for texts in (problems.known, problems.unknown)
        )
        scores = raw_scores(population, claimed, unknown, unknown.spans(), settings)
        own = unknown.documents.author.to_numpy()
        found.append(pd.Series(np.diag(scores[own]), own))
    return pd.concat(found)


def held_out_scores(problems: Problems, settings: VerifierSettings) -> pd.Series:
    """Each problem's score from a population without it, or any copy of its texts."""
    every_text = pd.concat([problems.known.documents, problems.unknown.documents])
    found = []
    for fold in range(min(FOLDS, len(problems.names))):
        names = problems.names[fold::FOLDS]
        held = every_text.sha256[every_text.author.isin(names)]
        population = _distinct(problems.known.select(~problems.known.documents.sha256.isin(held)))
        if population.documents.author.nunique() < 2:
            raise InputError(
                "the training problems have too few known texts that they do not share"
            )
        found.append(problem_scores(population, problems, names, settings))
    return pd.concat(found)[problems.names]


def _distinct(known: Counts) -> Counts:
    return known.select(~known.documents.sha256.duplicated())


def _cases(scores: pd.Series, same: pd.Series) -> pd.DataFrame:
    return pd.DataFrame({"score": scores, "same": same, "author": same.index, "work": same.index})
