"""Cases with known answers, made from a corpus's known texts."""

from collections.abc import Iterable

import numpy as np
import pandas as pd

from bayesattrib.comparison.terms import samples
from bayesattrib.comparison.verifiers import VerifierSettings
from bayesattrib.counts.counts import BLOCK_WORDS, Counts
from bayesattrib.validation.folds import work_folds
from bayesattrib.validation.works import work_numbers
from bayesattrib.verification.scores import raw_scores

FOLDS = 5
PASSAGES_PER_TEXT = 3
COLUMNS = ["length", "text", "author", "work", "words", "candidate", "score", "same"]


def length_class(words: np.ndarray, known: Counts) -> np.ndarray:
    """The nearest of 100, 200, 400, ... words, up to the first that no known text exceeds."""
    top = np.ceil(np.log2(max(known.documents.words.max() / BLOCK_WORDS, 1)))
    return BLOCK_WORDS * 2 ** np.clip(np.round(np.log2(words / BLOCK_WORDS)), 0, top).astype(int)


def known_cases(known: Counts, lengths: Iterable[int], settings: VerifierSettings) -> pd.DataFrame:
    """Scores of held-out passages of each length, with everything refitted without them.

    A work is held out to meet its own author. Its whole author is held out to meet the others, as
    a stranger would; but of two authors neither can be spared, so there only the work is.
    """
    works = known.documents.work.groupby(work_numbers(known, known.overlaps)).transform("first")
    documents = known.documents.assign(work=works)
    passages = pd.concat(
        [samples(known, words, PASSAGES_PER_TEXT).assign(length=words) for words in lengths],
        ignore_index=True,
    ).join(documents[["author", "work"]], on="text")

    def held_out(held: np.ndarray) -> pd.DataFrame:
        rest, own = known.select(~held), passages[passages.text.isin(documents.index[held])]
        scores = raw_scores(rest, rest, known, own, settings).rename_axis(columns="candidate")
        cases = own.join(scores.stack().rename("score").reset_index("candidate"))
        return cases.assign(same=cases.author == cases.candidate)[COLUMNS]

    parts = [held_out(held) for held in work_folds(documents.author, works, FOLDS)]
    if parts and documents.author.nunique() > 2:
        parts = [part[part.same] for part in parts]
        author_fold = pd.factorize(documents.author, sort=True)[0] % FOLDS
        parts += [held_out(author_fold == fold) for fold in np.unique(author_fold)]
    return pd.concat(parts, ignore_index=True) if parts else pd.DataFrame(columns=COLUMNS)
