"""What the calibrated odds come to: ratios between the leaders, other priors, and their limits."""

import numpy as np
import pandas as pd

from bayesattrib.attribution.calibrated import CalibratedFit
from bayesattrib.attribution.odds import shares
from bayesattrib.attribution.result import Attribution
from bayesattrib.calibration.evidence import Evidence
from bayesattrib.corpus.corpus import SOMEONE_ELSE

SCEPTICS_PRIOR = 0.01


def ln_likelihoods(result: Attribution) -> pd.DataFrame:
    """Texts by hypotheses, in the order of the prior."""
    table = result.table.pivot(index="text", columns="candidate", values="ln_likelihood")
    return table.loc[result.summary.index, result.prior.index]


def ratios(result: Attribution) -> pd.DataFrame:
    """By text: the calibrated likelihood ratios of its best candidate, which no prior affects."""
    logs, pairs = ln_likelihoods(result), result.streams

    def of(names: pd.Series) -> np.ndarray:
        return logs.to_numpy()[np.arange(len(logs)), logs.columns.get_indexer(names)]

    best = of(pairs.candidate)
    return pd.DataFrame(
        {
            "best_candidate": pairs.candidate,
            "rival": pairs.rival,
            "ratio_over_rival": np.exp(best - of(pairs.rival)),
            "ratio_over_someone_else": np.exp(best - logs[SOMEONE_ELSE]),
        }
    )


def under_other_priors(result: Attribution) -> pd.DataFrame:
    """By text: its best candidate's probability under the run's prior, and under others."""
    likelihood = np.exp(ln_likelihoods(result).to_numpy())
    number = len(result.prior) - 1
    best = result.prior.index.to_numpy() == result.streams.candidate.to_numpy()[:, None]
    priors = {
        "prior_of_this_run": result.prior.to_numpy(),
        "candidates_only": np.r_[np.ones(number), 0],
        "someone_else_at_half": np.r_[np.ones(number), number],
        "sceptic": np.where(best, SCEPTICS_PRIOR, (1 - SCEPTICS_PRIOR) / number),
    }
    if number == 1:
        del priors["candidates_only"]
    found = {name: shares(likelihood * prior)[best] for name, prior in priors.items()}
    return pd.DataFrame(found, result.summary.index)


def ceilings(fit: CalibratedFit) -> dict[str, float | None]:
    """The largest ratios that this much validation allows, however clear a text is."""
    words = np.exp(fit.calibration.outsiders.log_words)
    overwhelming = np.zeros((len(words), len(fit.is_candidate) + 1))
    overwhelming[:, fit.is_candidate.argmax()] = 1e9
    evidence = Evidence(
        pd.Index(fit.scorer.authors), overwhelming, words, 0 * overwhelming[:, 1:], words < 0
    )
    likelihood = fit.calibration.likelihoods(evidence, fit.is_candidate)
    largest = (likelihood[:, :1] / likelihood).max(0)
    between = float(largest[1]) if len(fit.candidates) > 1 else None
    return {"between_candidates": between, "over_someone_else": float(largest[-1])}


def three_ways(result: Attribution) -> pd.DataFrame:
    """By text: the probabilities of its best candidate, of all the others, and of someone else."""
    table = result.table
    best = table.candidate == table.text.map(result.streams.candidate)
    stranger = table.candidate == SOMEONE_ELSE
    parts = {"best_candidate": best, "other_candidates": ~best & ~stranger}
    masks = pd.DataFrame(parts | {"someone_else": stranger})
    return masks.mul(table.probability, axis=0).groupby(table.text).sum().loc[result.summary.index]
