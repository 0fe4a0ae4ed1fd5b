"""The impostors method (Koppel and Winter 2014) and the first-order verifier (Kestemont 2016)."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Self

import numpy as np
import pandas as pd
from scipy.special import gammaln

from bayesattrib.comparison.stability import half_of
from bayesattrib.counts.counts import Counts
from bayesattrib.features.rates import group_means, term_rates
from bayesattrib.features.vocabulary import Vocabulary
from bayesattrib.verifiers.cohort import Cohort
from bayesattrib.verifiers.terms import authors_of, spread_of

# Each term's weight, from the population's texts by terms. The idf is a natural logarithm.
WEIGHTINGS: dict[str, Callable[[np.ndarray], np.ndarray]] = {
    "tf": lambda rates: np.ones(rates.shape[1]),
    "tf-idf": lambda rates: 1 + np.log((1 + len(rates)) / (1 + (rates > 0).sum(0))),
    "tf-std": lambda rates: 1 / spread_of(rates),
}
METRICS = ("minmax", "cosine", "manhattan")


@dataclass(frozen=True)
class Profiles:
    """Weighted mean rates of the claimed authors, and then of the rest of the population.

    Attributes
    ----------
    vectors
        Authors by terms.
    claimed
        The names of the first rows.
    in_population
        Which rows may serve as impostors.
    others
        The names of the later rows.
    """

    weights: np.ndarray
    vectors: np.ndarray
    claimed: pd.Index
    in_population: np.ndarray
    others: Sequence[str] = ()

    @classmethod
    def of(
        cls, population: Counts, claimed: Counts, vocabulary: Vocabulary, weighting: str
    ) -> Self:
        """Weights from the `population` alone, and a profile of every author."""
        rates = term_rates(population, vocabulary)
        weights = WEIGHTINGS[weighting](rates)
        author, others = authors_of(population, population.spans())
        claimed_author, names = authors_of(claimed, claimed.spans())
        own = group_means(term_rates(claimed, vocabulary), claimed_author)
        unclaimed = ~others.isin(names)
        rest = group_means(rates, author)[unclaimed]
        in_population = np.r_[names.isin(others), np.ones(len(rest), bool)]
        vectors = np.vstack([own, rest]) * weights
        return cls(weights, vectors, names, in_population, list(others[unclaimed]))


def distances_by_round(
    profiles: np.ndarray, masks: np.ndarray, metric: str
) -> Callable[[np.ndarray], np.ndarray]:
    """A function from one text's vector to its distances, as profiles by rounds.

    `masks` is 0/1, terms by rounds. All rounds are one product, over just the terms the text has.
    """
    power = 2 if metric == "cosine" else 1
    sizes = profiles**power @ masks
    by_term = np.ascontiguousarray(profiles.T)

    def distances(text: np.ndarray) -> np.ndarray:
        found = np.flatnonzero(text)
        values, mask = text[found], masks[found]
        size = values**power @ mask
        combine = np.multiply if metric == "cosine" else np.minimum
        shared = combine(by_term[found], values[:, None]).T @ mask
        if metric == "manhattan":
            return sizes + size - 2 * shared
        whole = np.sqrt(sizes * size) if metric == "cosine" else sizes + size - shared
        return 1 - shared / np.where(whole > 0, whole, 1)

    return distances


def expected_credit(closer: np.ndarray, pool: np.ndarray, drawn: int, ranked: bool) -> np.ndarray:
    """A round's score, averaged exactly over every way to draw impostors from the `pool`.

    `closer` of the pool are nearer to the text than the candidate. The score is 1 if none of them
    is drawn and else 0; or, if `ranked`, one over the candidate's rank among those drawn.
    """

    def none_drawn(marked: np.ndarray, among: np.ndarray, draws: np.ndarray) -> np.ndarray:
        # The log-gamma of a whole number below 1 is infinite, which makes the chance 0.
        spare = among - draws + 1
        unmarked = gammaln(among - marked + 1) - gammaln(np.maximum(spare - marked, 0))
        return np.exp(unmarked - gammaln(among + 1) + gammaln(spare))

    draws = np.minimum(drawn, pool)
    if not ranked:
        return none_drawn(closer, pool, draws)
    some_drawn = 1 - none_drawn(closer + 1, pool + 1, draws + 1)
    return some_drawn * (pool + 1) / ((draws + 1) * (closer + 1))


def impostors_scores(
    profiles: Profiles,
    rates: np.ndarray,
    metric: str,
    rounds: int,
    drawn: int,
    ranked: bool,
    seed: int,
    cohort: Cohort | None = None,
) -> np.ndarray:
    """Texts by claimed authors, from 0 to 1: how they fare against impostors on half the terms.

    Every text meets the same halves, so its score does not depend on the other texts. Each
    profile's distance is taken less its usual one from the `cohort`.
    """
    random = np.random.default_rng(seed)
    masks = np.zeros((rates.shape[1], rounds))
    for column in masks.T:
        column[half_of(len(column), random)] = 1
    distances = distances_by_round(profiles.vectors, masks, metric)
    usual: np.ndarray | float = 0.0
    if cohort:
        measured = np.array([distances(text) for text in cohort.rates * profiles.weights])
        names = [*profiles.claimed, *profiles.others]
        usual = cohort.usual_distances(measured, names, profiles.in_population)
    tie_breaks = random.random((len(profiles.vectors), rounds))

    claimed, population = len(profiles.claimed), profiles.in_population.sum()
    pool = population - profiles.in_population[:claimed, None]  # nobody is their own impostor
    credit = expected_credit(np.minimum(np.arange(population + 1), pool), pool, drawn, ranked)
    scores = np.empty((len(rates), claimed))
    closer = np.empty(tie_breaks.shape, int)
    for row, text in enumerate(rates * profiles.weights):
        order = np.lexsort((tie_breaks, distances(text) - usual), axis=0)
        is_impostor = profiles.in_population[order]
        np.put_along_axis(closer, order, is_impostor.cumsum(0) - is_impostor, axis=0)
        scores[row] = np.take_along_axis(credit, closer[:claimed], axis=1).mean(1)
    return scores


def first_order_scores(profiles: Profiles, rates: np.ndarray, metric: str) -> np.ndarray:
    """Texts by claimed authors: minus the plain distance, on all the terms."""
    claimed = profiles.vectors[: len(profiles.claimed)]
    distances = distances_by_round(claimed, np.ones((rates.shape[1], 1)), metric)
    scores = [-distances(text)[:, 0] for text in rates * profiles.weights]
    return np.reshape(scores, (len(rates), len(claimed)))
