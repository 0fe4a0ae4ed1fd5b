"""From disputed texts' scores to calibrated odds, their draws, and the tables of an attribution."""

from collections.abc import Mapping
from dataclasses import dataclass

import numpy as np
import pandas as pd
import xarray as xr
from scipy.special import logit, ndtri, softmax

from bayesattrib.attribution.calibrated import CalibratedFit
from bayesattrib.attribution.deltas import DELTAS, both_deltas
from bayesattrib.attribution.evidence import Scored
from bayesattrib.calibration.evidence import Evidence
from bayesattrib.corpus.corpus import SOMEONE_ELSE
from bayesattrib.corpus.entries import some_of
from bayesattrib.counts.counts import Counts
from bayesattrib.errors import InputError
from bayesattrib.features.rates import word_rates

DRAWS, FEWEST_KEPT, MOST_KEPT_CELLS = 200, 20, 1_000_000
TEXTS_AT_ONCE = 50
INTERVAL = (0.05, 0.95)
UNJUDGED = 1e-3  # the likelihood of all the candidates together, for a text that is not judged


def prior_over(candidates: list[str], weights: Mapping[str, float], closed_set: bool) -> pd.Series:
    """Prior probabilities. A candidate weighs 1 unless told, and someone else as an average one."""
    prior = pd.Series(1.0, [*candidates, SOMEONE_ELSE])
    prior[SOMEONE_ELSE] = np.nan
    names = {name.casefold().strip("()"): name for name in prior.index}
    for name, weight in weights.items():
        if (key := name.strip().casefold().strip("()")) not in names:
            raise InputError(f"the prior names {name}, who is not among {some_of(candidates)}")
        if not 0 <= weight < np.inf:
            raise InputError(f"the prior weight of {name} must be 0 or more, not {weight}")
        prior[names[key]] = weight
    if not prior[candidates].any():
        raise InputError("the prior must give some weight to a candidate")
    prior = prior.fillna(prior[candidates].mean())
    if closed_set:
        prior[SOMEONE_ELSE] = 0.0
    return prior / prior.sum()


def shares(weights: np.ndarray) -> np.ndarray:
    """Each row scaled to sum to one."""
    return weights / weights.sum(1, keepdims=True)


@dataclass(frozen=True)
class Odds:
    """What a fit makes of the disputed texts, under a prior.

    Attributes
    ----------
    judged
        False for a text that gets no odds among the candidates.
    """

    fit: CalibratedFit
    scored: Scored
    evidence: Evidence
    judged: np.ndarray
    prior: pd.Series

    def at(self, rows: np.ndarray, moves: np.ndarray | float = 0.0) -> dict[str, np.ndarray]:
        """Some texts by the prior's hypotheses, with their raw log densities moved."""
        fit, prior, judged = self.fit, self.prior.to_numpy(), self.judged[rows, None]
        evidence, total = self.evidence.moved(rows, moves), self.scored.scores.total
        likelihood = fit.calibration.likelihoods(evidence, fit.is_candidate)
        unjudged = np.r_[np.full(len(prior) - 1, UNJUDGED / (len(prior) - 1)), 1]
        likelihood = np.where(judged, likelihood, unjudged)

        density = np.where(judged, self.scored.densities[rows] + moves, 0)
        columns = total.columns.get_indexer(self.prior.index)
        first, second = (
            total.columns.get_indexer(self.scored.streams[name])[rows, None]
            for name in ("candidate", "rival")
        )
        against = np.take_along_axis(density, np.where(columns == first, second, first), 1)
        with np.errstate(divide="ignore"):
            raw_probability = softmax(density[:, columns] + np.log(prior), 1)
        probability = shares(likelihood * prior)
        return {
            "likelihood": likelihood,
            "raw_ln_density": np.where(judged, density[:, columns], np.nan),
            "probability": probability,
            "ln_odds": logit(np.clip(probability, 1e-15, 1 - 1e-15)),
            "raw_probability": raw_probability,
            "raw_ln_odds": density[:, columns] - against,
        }

    def draws(self, seed: int) -> tuple[xr.Dataset, dict[str, np.ndarray]]:
        """The odds over draws of the rates, and the intervals of each, as 2 by texts by hypotheses.

        A text's log likelihood sums over many independent rates, so it is drawn as a normal
        variable. Every text has the same standard scores, so none affects another's interval.
        """
        sd, names = self.scored.sd, ("probability", "ln_odds", "raw_probability", "raw_ln_odds")
        scores = np.tile(ndtri((np.arange(DRAWS) + 0.5) / DRAWS), (sd.shape[1], 1))
        scores = np.random.default_rng(seed).permuted(scores, axis=1).T
        kept = int(np.clip(MOST_KEPT_CELLS // sd.size, FEWEST_KEPT, DRAWS))
        drawn, intervals = [], []
        for rows in np.array_split(np.arange(len(sd)), -(-len(sd) // TEXTS_AT_ONCE)):
            found = self.at(
                np.tile(rows, DRAWS), (scores[:, None] * sd[rows]).reshape(-1, sd.shape[1])
            )
            arrays = np.array([found[name].reshape(DRAWS, len(rows), -1) for name in names])
            drawn.append(arrays[:, None, :kept].astype(np.float32))
            intervals.append(np.quantile(arrays[[0, -1]], INTERVAL, 1).swapaxes(0, 1))
        coords = {"chain": [0], "draw": np.arange(kept)}
        coords |= {"text": list(self.scored.streams.index), "candidate": list(self.prior.index)}
        variables = {
            n: (list(coords), own) for n, own in zip(names, np.concatenate(drawn, -2), strict=True)
        }
        ends = dict(zip((names[0], names[-1]), np.concatenate(intervals, -2), strict=True))
        return xr.Dataset(variables, coords), ends


def odds_table(odds: Odds, intervals: Mapping[str, np.ndarray], disputed: Counts) -> pd.DataFrame:
    """A row per text and hypothesis, likeliest first."""
    prior, texts = odds.prior, np.arange(len(odds.judged))
    found, reference = odds.at(texts), odds.fit.delta
    likelihood, probability = found["likelihood"], found["probability"]
    rates = word_rates(disputed, reference.words)

    def of_candidates(values: np.ndarray) -> np.ndarray:
        return np.column_stack([values, np.full(len(values), np.nan)])

    columns = {
        "text": np.repeat(disputed.documents.index, len(prior)),
        "candidate": np.tile(prior.index, len(texts)),
        "probability": probability,
        "probability_low": np.minimum(probability, intervals["probability"][0]),
        "probability_high": np.maximum(probability, intervals["probability"][1]),
        "closed_set_probability": of_candidates(shares((likelihood * prior.to_numpy())[:, :-1])),
        "prior": np.tile(prior, len(texts)),
        "ln_likelihood": np.log(likelihood / likelihood.max(1, keepdims=True)),
        "raw_ln_density": found["raw_ln_density"],
        "raw_ln_odds": found["raw_ln_odds"],
        "raw_ln_odds_low": intervals["raw_ln_odds"][0],
        "raw_ln_odds_high": intervals["raw_ln_odds"][1],
    }
    for name, measure in both_deltas(reference).items():
        delta = np.where(odds.judged[:, None], measure.distances(rates), np.nan)
        ranks = pd.DataFrame(delta).rank(axis=1, method="min").to_numpy()
        columns |= {name: of_candidates(delta), f"{name}_rank": of_candidates(ranks)}
    table = pd.DataFrame({name: np.ravel(values) for name, values in columns.items()})
    order = np.lexsort((-found["raw_ln_odds"], -probability)) + len(prior) * texts[:, None]
    table = table.iloc[order.ravel()].reset_index(drop=True)
    table = table.astype({f"{name}_rank": "Int64" for name in DELTAS})
    table.insert(2, "rank", np.tile(np.arange(1, len(prior) + 1), len(texts)))
    return table


def summary_table(odds: Odds, disputed: Counts, table: pd.DataFrame) -> pd.DataFrame:
    """A row per text: the likeliest hypothesis, the runner-up, Delta's choice, the track record."""
    first, second = (table[table["rank"] == rank].set_index("text") for rank in (1, 2))
    named = table[table.candidate != SOMEONE_ELSE].drop_duplicates("text").set_index("text")
    words = disputed.documents.words
    record = map(odds.fit.calibration.tried.like_trials, words, named.closed_set_probability)
    with np.errstate(divide="ignore"):
        gap = np.log(first.probability) - np.log(second.probability)
    summary = {
        "words": words,
        "likeliest": first.candidate,
        "probability": first.probability,
        "runner_up": second.candidate,
        "runner_up_probability": second.probability,
        "gap_ln_odds": gap,
        "best_candidate": named.candidate,
        "closed_set_probability": named.closed_set_probability,
        "raw_ln_odds": named.raw_ln_odds,
    }
    for name in DELTAS:
        nearest = table[table[f"{name}_rank"] == 1].drop_duplicates("text").set_index("text")
        summary[f"{name}_nearest"] = own = nearest.candidate.reindex(words.index, fill_value="")
        summary[f"{name}_disagrees"] = (own != "") & (own != named.candidate[words.index])
    counted = pd.DataFrame(record, words.index, ["like_trials", "like_trials_wrong"])
    counted["distance"] = np.fmin.reduce(odds.evidence.distances, 1)
    counted["shared_domain"] = odds.scored.scores.domain_owners()
    return pd.concat([pd.DataFrame(summary, words.index), counted], axis=1)
