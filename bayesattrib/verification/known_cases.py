"""Cases with known answers, made from a corpus's known texts."""

from collections.abc import Iterable
from functools import partial

import numpy as np
import pandas as pd

from bayesattrib.calibration.folds import plan_folds
from bayesattrib.calibration.trials import Trials, run_fold
from bayesattrib.calibration.works import work_numbers
from bayesattrib.constants import Constants
from bayesattrib.counts.counts import BLOCK_WORDS, Counts
from bayesattrib.verifiers.settings import VerifierSettings
from bayesattrib.verifiers.similarity import similarity_scores
from bayesattrib.verifiers.terms import samples
from bayesattrib.workers import side_by_side

FOLDS = 5
PASSAGES_PER_TEXT = 3
COLUMNS = ["length", "text", "author", "work", "words", "candidate", "score", "same"]


def length_class(words: np.ndarray, known: Counts) -> np.ndarray:
    """The nearest of 100, 200, 400, ... words, up to the first that no known text exceeds."""
    top = np.ceil(np.log2(max(known.documents.words.max() / BLOCK_WORDS, 1)))
    return BLOCK_WORDS * 2 ** np.clip(np.round(np.log2(words / BLOCK_WORDS)), 0, top).astype(int)


def verifier_trials(known: Counts, lengths: Iterable[int], settings: VerifierSettings) -> Trials:
    """A verifier's scores for held-out passages of each length, with everything refitted."""
    author, work = known.documents.author, work_numbers(known, known.overlaps, Constants())
    passages = pd.concat(
        [samples(known, words, PASSAGES_PER_TEXT).assign(length=words) for words in lengths],
        ignore_index=True,
    ).join(pd.DataFrame({"author": author, "work": work}), on="text")

    def method(rest: Counts, counts: Counts, own: pd.DataFrame) -> pd.DataFrame:
        return similarity_scores(rest, rest, counts, own, settings)

    folds = plan_folds(author, work, FOLDS, strangers=author.nunique() > 2)
    if work.groupby(author).nunique().max() < 2:
        folds = []
    return Trials.joined(
        side_by_side([partial(run_fold, method, known, fold, passages) for fold in folds])
    )


def cases_in(trials: Trials, known: Counts, **columns: np.ndarray) -> pd.DataFrame:
    """A row for each passage and author, with `columns` that are tables of those.

    A held-out work meets its own author, and a held-out author's meets the others, as a stranger's
    would. Where no author could be spared, a work meets them all.
    """
    authors, passages = trials.scores.authors, trials.passages
    same = authors.get_indexer(passages.author)[:, None] == np.arange(len(authors))
    strangers = (trials.truth < 0)[:, None]
    scored = trials.scores.total[authors].notna().to_numpy(bool)
    rows, places = np.nonzero(scored & (same | strangers | (not strangers.any())))
    # A work goes by its first text's name for it; a population's has none.
    names = (
        known.documents.work.reindex(passages.text).set_axis(passages.work).groupby(level=0).first()
    )
    cases = passages.iloc[rows].reset_index(drop=True)
    cases["work"] = cases.work.map(names).fillna(cases.work.astype(str))
    cases = cases.assign(candidate=authors[places], same=same[rows, places])
    cases = cases.assign(**{name: table[rows, places] for name, table in columns.items()})
    return cases[[*COLUMNS, *(name for name in columns if name not in COLUMNS)]]
