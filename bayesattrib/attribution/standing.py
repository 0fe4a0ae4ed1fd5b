"""What the calibrated odds come to: ratios between the leaders, other priors, and their limits."""

from collections.abc import Sequence

import numpy as np
import pandas as pd

from bayesattrib.attribution.calibrated import CalibratedFit
from bayesattrib.attribution.odds import shares
from bayesattrib.attribution.result import Attribution
from bayesattrib.calibration.evidence import Evidence
from bayesattrib.corpus.corpus import SOMEONE_ELSE

SCEPTICS_PRIOR = 0.01
NEAR_CEILING = 0.9  # a ratio only approaches its ceiling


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


def largest_ratios(fit: CalibratedFit, words: np.ndarray, best: Sequence[str]) -> np.ndarray:
    """Texts by hypotheses: the ratios over each, were the evidence for `best` overwhelming."""
    rows, authors = np.arange(len(words)), pd.Index(fit.scorer.authors)
    overwhelming = np.zeros((len(words), len(authors) + 1))
    overwhelming[rows, authors.get_indexer(best)] = 1e9
    evidence = Evidence(authors, overwhelming, words, 0 * overwhelming[:, 1:], words < 0)
    likelihood = fit.calibration.likelihoods(evidence, fit.is_candidate)
    return likelihood[rows, pd.Index(fit.candidates).get_indexer(best), None] / likelihood


def ceilings(fit: CalibratedFit) -> dict[str, float | None]:
    """The largest ratios that this much validation allows, however clear a text is."""
    words = np.exp(fit.calibration.outsiders.log_words)
    largest = largest_ratios(fit, words, fit.candidates[:1] * len(words)).max(0)
    between = float(largest[1]) if len(fit.candidates) > 1 else None
    return {"between_candidates": between, "over_someone_else": float(largest[-1])}


def at_ceilings(result: Attribution) -> pd.DataFrame:
    """By text: whether each ratio is as large as the validation allows at its length."""
    found, words = ratios(result), result.summary.words.to_numpy(float)
    largest = largest_ratios(result.calibrated, words, list(found.best_candidate))
    rival = largest[np.arange(len(words)), result.prior.index.get_indexer(found.rival)]
    limits = {"over_rival": rival, "over_someone_else": largest[:, -1]}
    return pd.DataFrame(
        {
            f"at_ceiling_{name}": found[f"ratio_{name}"] >= np.maximum(NEAR_CEILING * limit, 1)
            for name, limit in limits.items()
        }
    )


def three_ways(result: Attribution) -> pd.DataFrame:
    """By text: the probabilities of its best candidate, of all the others, and of someone else."""
    table = result.table
    best = table.candidate == table.text.map(result.streams.candidate)
    stranger = table.candidate == SOMEONE_ELSE
    parts = {"best_candidate": best, "other_candidates": ~best & ~stranger}
    masks = pd.DataFrame(parts | {"someone_else": stranger})
    return masks.mul(table.probability, axis=0).groupby(table.text).sum().loc[result.summary.index]
