"""Answering PAN's verification problems, with everything fitted on a training set."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass
from functools import partial
from pathlib import Path
from typing import Any

import numpy as np
import pandas as pd

from bayesattrib.calibration.folds import author_folds
from bayesattrib.counts.counts import CHARACTERS, Counts
from bayesattrib.errors import InputError
from bayesattrib.fitting.fit import fit_scorers
from bayesattrib.model.specification import Model, ModelChoice, load_model, model_for
from bayesattrib.validation.metrics import auc
from bayesattrib.verification import verdicts
from bayesattrib.verification.known_cases import FOLDS
from bayesattrib.verification.pan_layout import TRUTH, Problems, read_problems
from bayesattrib.verification.pan_leads import learn_weights, stream_evidence, weighed_leads
from bayesattrib.verification.pan_scores import AnswerScale, c_at_1
from bayesattrib.verification.ratios import score_line, score_ratios
from bayesattrib.verifiers.settings import BAYES, VerifierSettings
from bayesattrib.verifiers.similarity import similarity_scores
from bayesattrib.workers import side_by_side

BATCH = 50  # a verifier scores every text against every author, and only one pair is wanted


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
    model: ModelChoice | None = None,
    population: str | Path | None = None,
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
    method = model_for(model, population, reading) if settings.method == BAYES else settings
    if isinstance(method, Model) and not model:
        # Character n-grams may follow the subject, which the training problems will show.
        method = method.with_features(characters=load_model().as_typed[CHARACTERS])
    streams = method.features.streams if isinstance(method, Model) else method.streams
    training, *testing = read_problems(folders, streams, reading)
    if training.same is None or min(training.same.sum(), (~training.same).sum()) < 2:
        raise InputError(f"{train}: training needs a {TRUTH} with at least two Y and two N")

    held_out = held_out_scores(training, method)
    weighed: Callable[[Any], pd.Series] = pd.Series
    if isinstance(method, Model):
        weights = learn_weights(held_out, training.same, method.constants)
        weighed = partial(weighed_leads, weights=weights, constants=method.constants)
    scores = weighed(held_out)
    line = score_line(_cases(scores, training.same))
    scale = AnswerScale.fit(scores.to_numpy(), training.same.to_numpy(), line.threshold[0])

    def measured(part: str, scores: pd.Series, same: pd.Series) -> dict[str, Any]:
        answers, truth = scale.answers(scores.to_numpy()), same.to_numpy()
        area, accuracy = auc(answers, truth), c_at_1(answers, truth)
        cases = _cases(scores, same).assign(likelihood_ratio=score_ratios(line, scores.to_numpy()))
        rates = verdicts.error_rates(cases, least_ratio)
        del rates["auc"]  # PAN's is of the answers, with their ties at 0.5
        return {"set": part, "auc": area, "c_at_1": accuracy, "product": area * accuracy} | rates

    measures = [measured("train", scores, training.same)]
    for problems in testing:
        reference = _distinct(training.known)
        scores = weighed(problem_scores(reference, problems, problems.names, method))
        if problems.same is not None and problems.same.nunique() == 2:
            measures.append(measured("test", scores, problems.same))
    ratios = score_ratios(line, scores.to_numpy())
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
    reference: Counts, problems: Problems, names: pd.Index, method: Model | VerifierSettings
) -> pd.Series | pd.DataFrame:
    """Each problem's unknown text against its known ones: a score, or `stream_evidence`."""
    batches = [names[first : first + BATCH] for first in range(0, len(names), BATCH)]
    claimed, unknown = (
        [texts.select(texts.documents.author.isin(batch)) for batch in batches]
        for texts in (problems.known, problems.unknown)
    )
    if isinstance(method, Model):
        found = map(stream_evidence, fit_scorers(reference, method, claimed), unknown)
    else:
        found = map(partial(verifier_scores, reference, method), claimed, unknown)
    return pd.concat(found)


def verifier_scores(
    reference: Counts, settings: VerifierSettings, claimed: Counts, unknown: Counts
) -> pd.Series:
    """An established verifier's score for each problem."""
    scores = similarity_scores(reference, claimed, unknown, unknown.spans(), settings)
    own = unknown.documents.author.to_numpy()
    return pd.Series(np.diag(scores[own]), own)


def held_out_scores(problems: Problems, method: Model | VerifierSettings) -> Any:
    """Each problem's score from the other problems' known texts, less any copy of its own."""
    every_text = pd.concat([problems.known.documents, problems.unknown.documents])
    tasks = []
    for fold in author_folds(problems.names.to_series(), FOLDS):
        held = every_text.sha256[every_text.author.isin(problems.names[fold])]
        reference = _distinct(problems.known.select(~problems.known.documents.sha256.isin(held)))
        if reference.documents.author.nunique() < 2:
            raise InputError(
                "the training problems have too few known texts that they do not share"
            )
        tasks.append(partial(problem_scores, reference, problems, problems.names[fold], method))
    return pd.concat(side_by_side(tasks)).loc[problems.names]


def _distinct(known: Counts) -> Counts:
    return known.select(~known.documents.sha256.duplicated())


def _cases(scores: pd.Series, same: pd.Series) -> pd.DataFrame:
    return pd.DataFrame({"score": scores, "same": same, "author": same.index, "work": same.index})
