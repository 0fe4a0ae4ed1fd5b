"""Which refits calibrate a model on this corpus."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import partial

import numpy as np
import pandas as pd

from bayesattrib.corpus.corpus import CANDIDATE
from bayesattrib.counts.counts import Counts
from bayesattrib.model.specification import TWO_CANDIDATE_MODEL, Model
from bayesattrib.validation.folds import with_outsiders, work_folds
from bayesattrib.validation.trials import Trials, model_method, run_fold, trial_passages
from bayesattrib.validation.works import split_in_parts, work_numbers

FOLDS = 4
MOST_TRIALS = 1200
POPULATION_EXPONENT = 0.25
SAME_WORK_GAIN = 0.5  # parts of one work flatter a model, so its evidence is halved
NON_CONTEXTUAL_WORDS = 500
ONE_WORK_EACH = (
    "No author has two known works, so author and topic cannot be told apart. The model keeps to "
    "the commonest words, it was checked only on parts of the same works, and its odds are widened."
)


@dataclass(frozen=True)
class Plan:
    """The model to fit, and one task for each fold."""

    model: Model
    tasks: list[Callable[[], Trials]]
    gain: float
    whole_works: bool

    @property
    def notices(self) -> tuple[str, ...]:
        """What the user should know of this plan."""
        return () if self.whole_works else (ONE_WORK_EACH,)


def plan_validation(known: Counts, overlaps: pd.DataFrame, model: Model) -> Plan:
    """Hold out whole works and whole authors, or parts of works if no author has two."""
    work = work_numbers(known, overlaps)
    whole_works = bool(work.groupby(known.documents.author).nunique().max() > 1)
    if not whole_works:
        known = split_in_parts(known)
        work = work_numbers(known, overlaps)
        if model.features.words == "frequent":
            most = min(model.features.word_count, NON_CONTEXTUAL_WORDS)
            model = model.with_features(word_count=most)

    author = known.documents.author
    if model.likelihood == TWO_CANDIDATE_MODEL:
        # It cannot be refitted without one of its two, but never sees background authors.
        outside = (known.documents.role != CANDIDATE).to_numpy()
        folds = work_folds(author[~outside], work[~outside], FOLDS)
        folds = [work.isin(work[~outside][fold]).to_numpy() for fold in folds]
        folds[:1] = [fold | outside for fold in folds[:1]]
    else:
        folds = with_outsiders(work_folds(author, work, FOLDS), author, work)
    passages = trial_passages(known, work)
    passages = passages[np.arange(len(passages)) * MOST_TRIALS % len(passages) < MOST_TRIALS]
    tasks: list[Callable[[], Trials]] = [
        partial(run_fold, model_method(model), known, fold, passages) for fold in folds
    ]
    gain = learning_gain(author, work, folds) if whole_works else SAME_WORK_GAIN
    return Plan(model, tasks, gain, whole_works)


def learning_gain(author: pd.Series, work: pd.Series, folds: list[np.ndarray]) -> float:
    """How much stronger the full fit's evidence is than a fold's, which knows fewer works.

    A text departs from its author's habits, and so do the k works that stand for them, so the
    noise in a score goes as 1 + 1 / k. The fold also knows less of the population.
    """
    works = work.groupby(author).nunique()
    gains = []
    for fold in folds:
        left = work[~fold].groupby(author[~fold]).nunique()
        left = left[left < works[left.index]]
        own = (1 + 1 / left) / (1 + 1 / works[left.index])
        gains.append(own * (work[~fold].nunique() / work.nunique()) ** -POPULATION_EXPONENT)
    found = pd.concat(gains) if gains else pd.Series()
    return float(found.groupby(level=0).mean().mean()) if len(found) else 1.0
