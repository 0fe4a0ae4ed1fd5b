"""From disputed texts' counts to the tables of an attribution."""

from collections.abc import Mapping
from functools import partial

import numpy as np
import pandas as pd

from bayesattrib.attribution.calibrated import CalibratedFit
from bayesattrib.attribution.evidence import FACTORS, contrast, word_rows, word_table
from bayesattrib.corpus.corpus import SOMEONE_ELSE
from bayesattrib.corpus.entries import some_of
from bayesattrib.counts.counts import Counts
from bayesattrib.errors import InputError
from bayesattrib.features.rates import word_rates
from bayesattrib.validation.trials import side_by_side

TEXTS_PER_TASK = 100
NINETY_PERCENT = 1.645  # standard deviations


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


def rivals(fit: CalibratedFit, densities: np.ndarray) -> tuple[int, int]:
    """The scorer's columns of a text's two likeliest candidates; a lone one faces the newcomer."""
    columns = np.flatnonzero(fit.is_candidate)
    first, second = [*columns[np.argsort(-densities[columns], kind="stable")], len(densities) - 1][
        :2
    ]
    return int(first), int(second)


type Scored = tuple[pd.DataFrame, pd.DataFrame, pd.DataFrame]


def score_texts(fit: CalibratedFit, disputed: Counts) -> Scored:
    """Raw log densities; the two leaders' contrast, by stream; and its strongest words."""
    batch = np.arange(len(disputed.documents)) // TEXTS_PER_TASK
    tasks = [partial(score_batch, fit, disputed.select(batch == n)) for n in range(batch[-1] + 1)]
    densities, contrasts, words = zip(*side_by_side(tasks), strict=True)
    return pd.concat(densities), pd.concat(contrasts), pd.concat(words, ignore_index=True)


def score_batch(fit: CalibratedFit, disputed: Counts) -> Scored:
    """`score_texts`, in one thread."""
    scorer, texts = fit.fit.scorer, disputed.documents.index
    stream_of, streams = pd.factorize(np.array(scorer.vocabulary.streams))
    densities, contrasts, words = [], [], []
    for observed, score in scorer.scores(disputed):
        first, second = rivals(fit, score.total)
        found = contrast(scorer, observed, score, first, second)
        by_stream = np.bincount(stream_of, found.by_word)
        names = scorer.hypotheses[first], scorer.hypotheses[second]
        densities.append(score.total)
        contrasts.append([*names, found.total, found.sd, *by_stream, found.total - by_stream.sum()])
        words.append(word_rows(found))
    if not np.isfinite(densities).all():
        raise FloatingPointError("a text's log density is not finite")
    columns = ["candidate", "rival", "raw_ln_odds", "sd", *streams, FACTORS]
    table = pd.DataFrame(contrasts, texts, columns)
    repeated = (
        table.iloc[:, :2].reset_index().loc[np.repeat(range(len(texts)), len(words[0]["feature"]))]
    )
    stacked = {name: np.concatenate([rows[name] for rows in words]) for name in words[0]}
    evidence = word_table(scorer, {name: repeated[name].to_numpy() for name in repeated} | stacked)
    return pd.DataFrame(densities, texts, scorer.hypotheses), table, evidence


def odds_table(
    fit: CalibratedFit,
    disputed: Counts,
    densities: pd.DataFrame,
    contrasts: pd.DataFrame,
    prior: pd.Series,
) -> pd.DataFrame:
    """A row per text and hypothesis, likeliest first."""
    words, raw = disputed.documents.words.to_numpy(), densities.to_numpy()

    def likelihoods(scores: np.ndarray) -> np.ndarray:
        return fit.calibration.likelihoods(scores, words, fit.is_candidate)

    likelihood = likelihoods(raw)
    probability = shares(likelihood * prior.to_numpy())
    margin = NINETY_PERCENT * contrasts.sd.to_numpy()[:, None]
    leader = densities.columns.to_numpy() == contrasts.candidate.to_numpy()[:, None]
    moved = [
        shares(likelihoods(raw + sign * margin * leader) * prior.to_numpy()) for sign in (-1, 1)
    ]

    raw = densities[prior.index].to_numpy()
    best, second = (
        densities.to_numpy()[np.arange(len(raw)), densities.columns.get_indexer(contrasts[name])][
            :, None
        ]
        for name in ("candidate", "rival")
    )
    leads = prior.index.to_numpy() == contrasts.candidate.to_numpy()[:, None]
    raw_odds = raw - np.where(leads, second, best)
    paired = leads | (prior.index.to_numpy() == contrasts.rival.to_numpy()[:, None])
    delta = fit.delta.distances(word_rates(disputed, fit.delta.words))

    def of_candidates(values: np.ndarray) -> np.ndarray:
        return np.column_stack([values, np.full(len(values), np.nan)])

    columns = {
        "text": np.repeat(densities.index, len(prior)),
        "candidate": np.tile(prior.index, len(raw)),
        "probability": probability,
        "probability_low": np.min([probability, *moved], 0),
        "probability_high": np.max([probability, *moved], 0),
        "closed_set_probability": of_candidates(shares((likelihood * prior.to_numpy())[:, :-1])),
        "prior": np.tile(prior, len(raw)),
        "ln_likelihood": np.log(likelihood / likelihood.max(1, keepdims=True)),
        "raw_ln_density": raw,
        "raw_ln_odds": raw_odds,
        "raw_ln_odds_low": np.where(paired, raw_odds - margin, np.nan),
        "raw_ln_odds_high": np.where(paired, raw_odds + margin, np.nan),
        "delta": of_candidates(delta),
        "delta_rank": of_candidates(pd.DataFrame(delta).rank(axis=1, method="min").to_numpy()),
    }
    table = pd.DataFrame({name: np.ravel(values) for name, values in columns.items()})
    order = np.lexsort((-raw, -probability)) + len(prior) * np.arange(len(raw))[:, None]
    table = table.iloc[order.ravel()].reset_index(drop=True).astype({"delta_rank": "Int64"})
    table.insert(2, "rank", np.tile(np.arange(1, len(prior) + 1), len(raw)))
    return table


def summary_table(fit: CalibratedFit, disputed: Counts, table: pd.DataFrame) -> pd.DataFrame:
    """A row per text: the likeliest hypothesis, the runner-up, Delta's choice, the track record."""
    first, second = (table[table["rank"] == rank].set_index("text") for rank in (1, 2))
    named = table[table.candidate != SOMEONE_ELSE].drop_duplicates("text").set_index("text")
    nearest = table[table.delta_rank == 1].drop_duplicates("text").set_index("text")
    words = disputed.documents.words
    record = map(fit.calibration.track_record, words, named.closed_set_probability)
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
        "delta_nearest": nearest.candidate,
        "delta_disagrees": nearest.candidate != named.candidate,
    }
    counted = pd.DataFrame(record, words.index, ["like_trials", "like_trials_wrong"])
    return pd.concat([pd.DataFrame(summary, words.index), counted], axis=1)
