"""The `evaluate` call: how well does each method do on this corpus's own works?"""

from collections.abc import Callable, Mapping, Sequence
from functools import partial
from typing import Any

import numpy as np
import pandas as pd
from threadpoolctl import threadpool_limits

from bayesattrib.comparison.methods import candidates_of
from bayesattrib.corpus.corpus import CANDIDATE
from bayesattrib.corpus.entries import some_of
from bayesattrib.counts.counts import BLOCK_WORDS, Counts
from bayesattrib.counts.roles import candidate_names, with_candidates
from bayesattrib.counts.source import Source, as_counts
from bayesattrib.errors import InputError
from bayesattrib.fitting.scorer import require_lengths
from bayesattrib.model.data import modelled
from bayesattrib.model.specification import TWO_CANDIDATE_MODEL
from bayesattrib.validation.evaluate_calibration import cross_fitted
from bayesattrib.validation.evaluate_methods import (
    Choice,
    Contender,
    contender,
    contenders,
    streams_of,
    suits_two_candidate_model,
)
from bayesattrib.validation.evaluate_result import WHOLE, Evaluation, EvaluationSettings
from bayesattrib.validation.folds import work_folds
from bayesattrib.validation.trials import Trials, run_fold, side_by_side, trial_passages
from bayesattrib.validation.works import without_copies, work_numbers

LENGTHS = (200, 500, 1000, 2000, 5000, 10_000)
PASSAGES_PER_LENGTH = 400
MOST_LEFT_OUT_SINGLY, FOLDS = 100, 10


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
        Names of models or comparison methods, TOML files, or what `load_model` returns. By default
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
    chosen = contenders([methods] if isinstance(methods, Choice) else methods)
    streams = streams_of(chosen)
    counts = as_counts(corpus, (), streams, None, settings)[1]
    counts = with_candidates(counts, candidates) if candidates else counts
    known, copies = without_copies(counts.known(), counts.overlaps)
    if not methods and suits_two_candidate_model(known):
        chosen.insert(2, contender(TWO_CANDIDATE_MODEL))
    work = work_numbers(known, counts.overlaps)
    held_out = hold_out(known, work, folds)
    for model in (each.model for each in chosen if each.model):  # before any slow step
        require_lengths(known)
        modelled(known, model)
    tried = known.select(np.any(held_out, 0) & (known.documents.role == CANDIDATE))
    passages = passages_of(tried, work, sorted(set(lengths)))

    trials, probabilities = [], []
    for each in chosen:
        progress(f"{each.name}: refitting {len(held_out)} times")
        rows, by_candidate = tried_out(each, known, held_out, passages, progress)
        trials.append(rows)
        probabilities.append(by_candidate)
    done = EvaluationSettings(
        tuple(each.name for each in chosen),
        tuple(each.model.to_dict() for each in chosen if each.model),
        tuple(sorted(set(passages.length) - {WHOLE})),
        len(held_out),
        len(held_out) == passages.work.nunique(),
    )
    return Evaluation(
        pd.concat(trials, ignore_index=True),
        pd.concat(probabilities, ignore_index=True),
        done,
        (*counts.notices, *copies, *limits(known, tried, streams)),
    )


def hold_out(known: Counts, work: pd.Series, folds: int | None) -> list[np.ndarray]:
    """The folds, each of which leaves every candidate a text to be known by."""
    author = candidates_of(known).documents.author
    if author.nunique() < 2:
        raise InputError("an evaluation needs known texts by at least two candidates")
    own = work[author.index]
    dealt = work_folds(author, own, folds or len(own))
    if not folds and len(dealt) > MOST_LEFT_OUT_SINGLY:
        dealt = work_folds(author, own, FOLDS)
    dealt = [fold for fold in dealt if author[~fold].nunique() == author.nunique()]
    if len(dealt) < 2:
        raise InputError(
            "no candidate has two separate known works, so none can be held out; "
            "parts of one work would flatter every method"
        )
    return [work.isin(own[fold]).to_numpy() for fold in dealt]


def passages_of(tried: Counts, work: pd.Series, lengths: Sequence[int]) -> pd.DataFrame:
    """Every text whole, and passages of each length that more than one author's texts reach."""
    whole = tried.spans().assign(length=WHOLE, author=tried.documents.author.to_numpy())
    whole["work"] = work[whole.text].to_numpy()
    cut = trial_passages(tried, work, lengths, PASSAGES_PER_LENGTH)
    authors = cut.groupby("length").author.transform("nunique")
    cut = cut[(cut.length != WHOLE) & (authors >= min(whole.author.nunique(), 2))]
    return pd.concat([whole, cut], ignore_index=True)


def tried_out(
    each: Contender,
    known: Counts,
    held_out: list[np.ndarray],
    passages: pd.DataFrame,
    progress: Callable[[str], None],
) -> tuple[pd.DataFrame, pd.DataFrame]:
    """One method's rows of `Evaluation.trials` and `Evaluation.probabilities`."""

    def report(done: int) -> None:
        if each.model and not done % 10:
            progress(f"  {done} of {len(held_out)} done")

    tasks = [partial(run_fold, each.method, known, fold, passages) for fold in held_out]
    trials = Trials.joined(side_by_side(tasks, report))
    candidates = pd.Index(candidate_names(known.documents))
    order = trials.passages.sort_values(["length", "author", "text"], kind="stable").index
    trials = Trials(trials.passages.loc[order], trials.scores.loc[order, candidates])
    if not np.isfinite(trials.scores.to_numpy()).all():
        raise FloatingPointError(f"{each.name} gave a score that is not finite")
    with threadpool_limits(1):
        probabilities = cross_fitted(trials, known, each.model)
    rows = trials.passages.assign(
        chosen=candidates[trials.scores.to_numpy().argmax(1)],
        confidence=probabilities.max(1),
        probability_of_author=probabilities[np.arange(len(order)), trials.truth],
    )
    rows.insert(0, "method", each.name)
    return rows, pd.DataFrame(probabilities, columns=candidates)


def limits(known: Counts, tried: Counts, streams: set[str]) -> list[str]:
    """What the figures do not cover."""
    notices = []
    untried = set(candidates_of(known).documents.author) - set(tried.documents.author)
    if untried:
        notices.append(
            f"With only one work, {len(untried)} of the candidates cannot be held out: "
            f"{some_of(sorted(untried))}. They can be chosen, but no figure says how well."
        )
    if absent := sorted(streams - set(known.streams)):
        notices.append(f"These counts hold no {' or '.join(absent)}, so the methods do without.")
    return notices
