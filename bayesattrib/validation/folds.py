"""Dealing works and authors into folds. A fold is a boolean per known text: held out or not."""

import numpy as np
import pandas as pd

CROWD = 8  # with this many authors, a fold can spare some and still resemble the whole corpus
AUTHOR_FOLDS = 4


def work_folds(author: pd.Series, work: pd.Series, number: int) -> list[np.ndarray]:
    """Hold out every work once, in at most `number` folds, but never all of an author's.

    An author's only work is not held out here: there would be nothing left to know them by.
    """
    works = author.groupby(work).min()
    works = works[works.duplicated(keep=False)].sort_values(kind="stable")
    fold = work.map(pd.Series(np.arange(len(works)) % number, works.index)).to_numpy()
    return [fold == turn for turn in range(min(number, len(works)))]


def with_outsiders(folds: list[np.ndarray], author: pd.Series, work: pd.Series) -> list[np.ndarray]:
    """Also hold out whole authors: inside the same folds if there are many, else in new ones."""
    number, names = pd.factorize(author, sort=True)
    if len(names) >= CROWD and folds:
        turns = max(min(CROWD, len(names) // 2), len(folds))
        # Spread over all authors, so that an alphabetical run of like authors is not all there is.
        folds = [fold | (number % turns == i * turns // len(folds)) for i, fold in enumerate(folds)]
    elif len(names) > 1:
        turns = min(AUTHOR_FOLDS, len(names))
        folds = folds + [number % turns == turn for turn in range(turns)]
    # A work that is filed under two authors leaves with either.
    whole = [work.isin(work[fold]).to_numpy() for fold in folds]
    return [fold for fold in whole if not fold.all()]
