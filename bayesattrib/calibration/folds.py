"""Dealing works, genres and authors into folds. A fold is true for each known text held out."""

import numpy as np
import pandas as pd

CROWD = 8  # with this many authors, a fold can spare some and still resemble the whole corpus
AUTHOR_FOLDS, GENRE_FOLDS = 4, 2


def plan_folds(
    author: pd.Series,
    work: pd.Series,
    number: int,
    *,
    genre: pd.Series | None = None,
    strangers: bool = True,
    apart: bool = False,
) -> list[np.ndarray]:
    """Folds of whole works; of each author's whole genres; and of whole authors, as strangers.

    Among many authors the strangers share the first folds, which saves refits. If they must be
    `apart`, half of those authors will do.
    """
    folds = unit_folds(author, work, number)
    crowd = author.nunique() >= CROWD
    if strangers and crowd and folds and not apart:
        turns = author_folds(author, max(min(CROWD, author.nunique() // 2), len(folds)))
        turns += [np.zeros(len(author), bool)] * (len(folds) - len(turns))
        # Spread over all authors, so that an alphabetical run of like authors is not all there is.
        folds = [fold | turns[i * len(turns) // len(folds)] for i, fold in enumerate(folds)]
    elif strangers and author.nunique() > 1:
        folds += author_folds(author, AUTHOR_FOLDS)[:: 2 if crowd and apart else 1]
    if genre is not None:
        declared = genre != ""
        units = pd.concat([author, genre], axis=1).groupby([author, genre]).ngroup()[declared]
        dealt = unit_folds(author[declared], units, GENRE_FOLDS, every=False)
        folds += [author.index.isin(units.index[fold]) for fold in dealt]
    # A work that is filed under two authors, or in two genres, leaves with either.
    whole = [work.isin(work[fold]).to_numpy() for fold in folds]
    return [fold for fold in whole if not fold.all()]


def unit_folds(
    author: pd.Series, unit: pd.Series, number: int, every: bool = True
) -> list[np.ndarray]:
    """Hold out each unit once, in at most `number` folds, but never all of an author's.

    An author's only unit is not held out: there would be nothing left to know them by. Without
    `every`, each fold takes one unit of each author, and their others stay in.
    """
    units = author.groupby(unit).min()
    units = units[units.duplicated(keep=False)].sort_values(kind="stable")
    turn = np.arange(len(units)) % number if every else units.groupby(units).cumcount().to_numpy()
    fold = unit.map(pd.Series(turn, units.index)).to_numpy()
    return [fold == each for each in range(min(number, turn.max(initial=-1) + 1))]


def author_folds(author: pd.Series, number: int) -> list[np.ndarray]:
    """Hold out each author once, in at most `number` folds."""
    place, names = pd.factorize(author, sort=True)
    return [place % number == turn for turn in range(min(number, len(names)))]
