"""Cases with known answers, made from a corpus's known texts."""

from collections.abc import Iterable

import numpy as np
import pandas as pd

from bayesattrib.comparison.terms import samples
from bayesattrib.comparison.verifiers import VerifierSettings
from bayesattrib.counts.counts import BLOCK_WORDS, Counts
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
    documents = known.documents
    passages = pd.concat(
        [samples(known, words, PASSAGES_PER_TEXT).assign(length=words) for words in lengths],
        ignore_index=True,
    ).join(documents[["author", "work"]], on="text")

    def held_out(held: pd.Series) -> pd.DataFrame:
        rest, own = known.select(~held), passages[held[passages.text].to_numpy()]
        scores = raw_scores(rest, rest, known, own, settings).rename_axis(columns="candidate")
        cases = own.join(scores.stack().rename("score").reset_index("candidate"))
        return cases.assign(same=cases.author == cases.candidate)[COLUMNS]

    has_other_work = documents.groupby("author").work.transform("nunique") > 1
    work_fold = documents.groupby(["author", "work"]).ngroup() % FOLDS
    author_fold = documents.groupby("author").ngroup() % FOLDS
    works = (has_other_work & (work_fold == fold) for fold in range(FOLDS))
    parts = [held_out(held) for held in works if held.any()]
    if parts and documents.author.nunique() > 2:
        parts = [part[part.same] for part in parts]
        parts += [held_out(author_fold == fold) for fold in author_fold.unique()]
    return pd.concat(parts, ignore_index=True) if parts else pd.DataFrame(columns=COLUMNS)
