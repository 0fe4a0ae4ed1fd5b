"""The `evaluate` call: how well does each method do on this corpus's own works?"""

from collections.abc import Callable, Mapping, Sequence
from functools import partial
from itertools import islice
from typing import Any

import numpy as np
import pandas as pd

from bayesattrib.calibration.trials import Trials, run_fold
from bayesattrib.calibration.works import without_copies, work_numbers
from bayesattrib.constants import Constants
from bayesattrib.corpus.corpus import CANDIDATE, SOMEONE_ELSE
from bayesattrib.corpus.entries import some_of
from bayesattrib.counts.counts import BLOCK_WORDS, Counts
from bayesattrib.counts.roles import candidate_names, candidates_of, with_candidates
from bayesattrib.counts.source import Source, as_counts
from bayesattrib.counts.streams.registry import for_any_length
from bayesattrib.errors import InputError
from bayesattrib.model.data import modelled
from bayesattrib.prediction.scorer import require_lengths
from bayesattrib.validation.evaluate_calibration import cross_fitted
from bayesattrib.validation.evaluate_folds import hold_out, passages_of
from bayesattrib.validation.evaluate_methods import (
    Choice,
    Contender,
    contenders,
    streams_of,
    suited_models,
)
from bayesattrib.validation.evaluate_result import WHOLE, Evaluation, EvaluationSettings
from bayesattrib.workers import side_by_side

LENGTHS = (200, 500, 1000, 2000, 5000, 10_000)


def evaluate(
    corpus: Source,
    methods: Choice | Sequence[Choice] = (),
    *,
    candidates: Sequence[str] | None = None,
    folds: int | None = None,
    lengths: Sequence[int] = LENGTHS,
    settings: Mapping[str, Any] | None = None,
    progress: Callable[[str], None] = lambda step: None,
) -> Evaluation:
    """Hold out each candidate's works in turn, refit everything, and attribute them.

    Parameters
    ----------
    corpus
        In any form that `as_counts` takes. Disputed texts are ignored, and background authors
        help to fit but are never an answer.
    methods
        Names of models or comparison methods, or anything else that `load_model` takes. By default
        the hierarchical and Poisson models, Burrows's and Cosine Delta, and Mosteller and Wallace's
        model where it suits.
    candidates
        The authors to choose among; the others become background.
    folds
        How many folds of whole works. By default one for each work up to 100 works, and else 10.
    lengths
        Of the passages that are tried besides whole texts, in words.
    settings
        How to read and count, as for `as_counts`.
    progress
        Called with a sentence as the work goes on.
    """
    if folds is not None and folds < 2:
        raise InputError(f"an evaluation needs at least 2 folds, not {folds}")
    if odd := [words for words in lengths if words < 1 or words % BLOCK_WORDS]:
        raise InputError(f"a length must be a positive multiple of {BLOCK_WORDS}, not {odd[0]}")
    asked: Any = methods if isinstance(methods, list | tuple) else [methods]
    chosen = contenders(asked, corpus.settings if isinstance(corpus, Counts) else settings)
    streams = streams_of(chosen)
    counts = as_counts(corpus, (), streams, None, settings)[1]
    counts = with_candidates(counts, candidates) if candidates else counts
    known, copies = without_copies(counts.known(), counts.overlaps)
    chosen[2:2] = [] if methods else suited_models(known)
    work = work_numbers(known, counts.overlaps, Constants())
    held_out, without_authors = hold_out(known, work, folds)
    for model in (each.model for each in chosen if each.model):  # before any slow step
        require_lengths(known)
        modelled(known, model)
    for needs in (each.needs for each in chosen if each.needs):
        needs.require(known)
    is_tried = np.any(held_out, 0) & (known.documents.role == CANDIDATE).to_numpy()
    tried = known.select(is_tried)
    passages = passages_of(tried, work, sorted(set(lengths)))

    without_authors = [fold for fold in without_authors if is_tried[fold].any()]
    plans = [
        held_out + ([] if each.model and each.model.candidates else without_authors)
        for each in chosen
    ]
    for each, plan in zip(chosen, plans, strict=True):
        progress(f"{each.name}: refitting {len(plan)} times")
    tasks = [
        partial(run_fold, each.method, known, fold, passages)
        for each, plan in zip(chosen, plans, strict=True)
        for fold in plan
    ]
    results = iter(side_by_side(tasks, lambda done: progress(f"  {done} of {len(tasks)} done")))
    joined = [Trials.joined(list(islice(results, len(plan)))) for plan in plans]
    tables = [
        partial(tried_out, *pair, known, len(held_out)) for pair in zip(chosen, joined, strict=True)
    ]
    parts = side_by_side(tables, local=True)
    settled = EvaluationSettings(
        tuple(each.name for each in chosen),
        tuple(each.model.to_dict() for each in chosen if each.model),
        tuple(sorted(set(passages.length) - {WHOLE})),
        len(held_out),
        len(held_out) == passages.work.nunique(),
    )
    trials, probabilities, strangers = (
        pd.concat(own, ignore_index=True) for own in zip(*parts, strict=True)
    )
    return Evaluation(
        trials,
        probabilities,
        strangers,
        settled,
        (*counts.notices, *copies, *limits(known, tried, streams)),
    )


def tried_out(
    each: Contender, trials: Trials, known: Counts, work_folds: int
) -> tuple[pd.DataFrame, pd.DataFrame, pd.DataFrame]:
    """One method's rows of `Evaluation.trials`, `probabilities` and `strangers`.

    The folds past the first `work_folds` left out whole authors.
    """
    candidates = pd.Index(candidate_names(known.documents))
    order = trials.passages.sort_values(["length", "author", "text"], kind="stable").index
    scores = trials.scores.take(order).only(
        [*candidates, *{SOMEONE_ELSE} & set(trials.scores.total)]
    )
    trials = Trials(trials.passages.loc[order], scores)
    inside = (trials.passages.fold < work_folds).to_numpy()
    if not np.isfinite(scores.total[inside].to_numpy()).all():
        raise FloatingPointError(f"{each.name} gave a score that is not finite")
    probabilities, ln_ratios = cross_fitted(trials, known, each.model)
    rows = trials.passages.assign(
        chosen=candidates[probabilities.argmax(1)],
        confidence=probabilities.max(1),
        probability_of_author=probabilities[np.arange(len(order)), trials.truth],
        ln_ratio_known=ln_ratios,
    )
    rows.insert(0, "method", each.name)
    strangers = rows[~inside & (trials.truth < 0)].drop(columns="probability_of_author")
    return rows[inside], pd.DataFrame(probabilities[inside], columns=candidates), strangers


def limits(known: Counts, tried: Counts, streams: set[str]) -> list[str]:
    """What the figures do not cover."""
    notices = []
    untried = set(candidates_of(known).documents.author) - set(tried.documents.author)
    if untried:
        notices.append(
            f"With only one work, {len(untried)} of the candidates cannot be held out: "
            f"{some_of(sorted(untried))}. They can be chosen, but no figure says how well."
        )
    if absent := sorted(for_any_length(streams) - set(known.streams)):
        notices.append(f"These counts hold no {' or '.join(absent)}, so the methods do without.")
    return notices
