"""A model's score for each PAN problem, with the streams weighed on the training problems."""

import numpy as np
import pandas as pd

from bayesattrib.calibration.evidence import lead_of
from bayesattrib.constants import Constants
from bayesattrib.counts.counts import Counts
from bayesattrib.prediction.scorer import Scorer
from bayesattrib.prediction.scores import usual_weights

WEIGHT_SD = 1.0  # of a natural-log weight; wide, as the training problems are like the others


def stream_evidence(scorer: Scorer, unknown: Counts) -> pd.DataFrame:
    """Each problem's `gain` over a newcomer and its `information`, by stream."""
    problems, rows = unknown.documents.author.to_numpy(), []
    for problem, text in zip(problems, scorer.texts(unknown), strict=True):
        score, author = scorer.score(text), scorer.authors.index(problem)
        density, information = score.by_part()
        density[0] = score.total - density[1:].sum(0)  # the first stream carries the factors
        rows.append(np.r_[density[:, author] - density[:, -1], information[:, author]])
    columns = pd.MultiIndex.from_product([["gain", "information"], scorer.stream_ranges])
    return pd.DataFrame(rows, problems, columns)


def weighed_leads(evidence: pd.DataFrame, weights: pd.Series, constants: Constants) -> pd.Series:
    """The lead of each problem's author, as `attribute` measures it."""
    gain, information = (
        evidence[name].mul(weights).sum(axis=1) for name in evidence.columns.unique(0)
    )
    return pd.Series(lead_of(gain, np.maximum(information, 0), constants), evidence.index)


def learn_weights(evidence: pd.DataFrame, same: pd.Series, constants: Constants) -> pd.Series:
    """Of each stream, at the posterior mode of a logistic regression of `same` on the lead."""
    from scipy.optimize import minimize

    usual = pd.Series(usual_weights(evidence["gain"].columns, constants))
    sign = np.where(same[evidence.index], 1, -1)

    def loss(x: np.ndarray) -> float:
        leads = weighed_leads(evidence, usual * np.exp(x[2:]), constants).to_numpy()
        logits = constants.lead_slope * np.exp(x[0]) * (leads - x[1])
        return np.logaddexp(0, -sign * logits).sum() + x @ x / (2 * WEIGHT_SD**2)

    return usual * np.exp(minimize(loss, np.zeros(len(usual) + 2)).x[2:])
