"""How much each trial counts, and how much evidence the trials hold in all."""

import numpy as np
import pandas as pd

from bayesattrib.constants import Constants


def trial_weights(passages: pd.DataFrame, constants: Constants) -> np.ndarray:
    """Weights that are equal for each author, and sum to the effective number of trials."""
    if passages.empty:
        return np.zeros(0)
    in_work = passages.groupby("work").work.transform("size").to_numpy()
    worth = np.minimum(constants.trials_per_work / in_work, 1)
    by_author = pd.Series(worth).groupby(passages.author.to_numpy())
    totals = by_author.sum()
    # Kish's effective size: an author with few works limits what equal weights can show.
    effective = len(totals) ** 2 / (1 / totals).sum()
    return worth / by_author.transform("sum").to_numpy() * effective / len(totals)
