"""What an evaluation holds out, and which passages of it are tried."""

from collections.abc import Sequence

import numpy as np
import pandas as pd

from bayesattrib.calibration.folds import plan_folds
from bayesattrib.calibration.trials import trial_passages
from bayesattrib.counts.counts import Counts
from bayesattrib.counts.roles import candidates_of
from bayesattrib.errors import InputError
from bayesattrib.validation.evaluate_result import WHOLE

PASSAGES_PER_LENGTH = 400
MOST_LEFT_OUT_SINGLY, FOLDS = 100, 10


def hold_out(
    known: Counts, work: pd.Series, folds: int | None
) -> tuple[list[np.ndarray], list[np.ndarray]]:
    """The folds that leave every candidate a text to be known by, and those that make strangers."""
    author = candidates_of(known).documents.author
    if author.nunique() < 2:
        raise InputError("an evaluation needs known texts by at least two candidates")
    own = work[author.index]
    spare = own[own.groupby(author).transform("nunique") > 1].nunique()
    number = folds or (spare if spare <= MOST_LEFT_OUT_SINGLY else FOLDS)
    dealt = plan_folds(author, own, max(number, 1), strangers=author.nunique() > 2, apart=True)
    absent = [author.nunique() - author[~fold].nunique() for fold in dealt]
    if absent.count(0) < 2:
        raise InputError(
            "no candidate has two separate known works, so none can be held out; "
            "parts of one work would flatter every method"
        )
    masks = [(work.isin(own[fold]).to_numpy(), n) for fold, n in zip(dealt, absent, strict=True)]
    return [m for m, n in masks if not n], [m for m, n in masks if 0 < n < author.nunique() - 1]


def passages_of(tried: Counts, work: pd.Series, lengths: Sequence[int]) -> pd.DataFrame:
    """Every text whole, and passages of each length that more than one author's texts reach."""
    whole = tried.spans().assign(length=WHOLE, author=tried.documents.author.to_numpy())
    whole["work"] = work[whole.text].to_numpy()
    cut = trial_passages(tried, work, lengths, PASSAGES_PER_LENGTH)
    authors = cut.groupby("length").author.transform("nunique")
    cut = cut[(cut.length != WHOLE) & (authors >= min(whole.author.nunique(), 2))]
    return pd.concat([whole, cut], ignore_index=True)
