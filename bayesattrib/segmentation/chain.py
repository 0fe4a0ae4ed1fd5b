"""A hidden Markov chain of hands along a text, as arrays.

Between two passages the pen may be put down, and is then taken up by one of the text's hands. Who
they are (one, a pair, or anybody) and how often it happens are unknown. Each answer is a regime,
and every result is averaged over the regimes by how well they explain the text.
"""

from dataclasses import dataclass, replace
from itertools import combinations
from math import comb
from typing import Self

import numpy as np
from scipy.special import softmax

ONE_HAND, TWO_HANDS, ANY_HANDS = 0.9, 0.08, 0.02  # prior probabilities
MIXED = 1 - ONE_HAND
RATES = 5  # the pen's rate is log-uniform, from once in the text to once in SHORTEST words
SHORTEST = 1000
MOST_PAIRED = 6  # pairs of less likely hands would add nothing to the average


def regimes(hands: int, paired: np.ndarray, words: float) -> tuple[np.ndarray, ...]:
    """Each regime's hands, its rate per word, and its prior probability. The first has one hand."""
    anybody = np.full(hands, 1 / hands)
    pairs = [np.isin(range(hands), pair) / 2 for pair in combinations(paired, 2)]
    weights = [ANY_HANDS] + [TWO_HANDS / comb(hands, 2)] * len(pairs)
    rates = np.geomspace(1 / words, 1 / min(SHORTEST, words), RATES)
    return (
        np.vstack([anybody, np.repeat([anybody, *pairs], RATES, 0)]),
        np.r_[0, np.tile(rates, len(weights))],
        np.r_[ONE_HAND, np.repeat(weights, RATES) / RATES],
    )


@dataclass(frozen=True)
class Chain:
    """The chain after its forward pass.

    Attributes
    ----------
    cast
        Regimes by hands: who takes up the pen.
    switch
        Passages by regimes: the chance that the pen is put down before the passage.
    filtered
        Passages by regimes by hands: the probability given the text so far.
    weight
        Each regime's posterior probability.
    """

    cast: np.ndarray
    switch: np.ndarray
    filtered: np.ndarray
    weight: np.ndarray

    @classmethod
    def over(cls, likelihoods: np.ndarray, joins: np.ndarray, words: float) -> Self:
        """The chain of one text, from its passages' likelihoods under each hand.

        `joins` is the prior probability that a given change falls after each passage but the last.
        """
        support = (likelihoods.T / likelihoods.sum(1)).sum(1)
        paired = np.argsort(-support, kind="stable")[:MOST_PAIRED]
        cast, rate, weight = regimes(len(support), paired, words)
        switch = -np.expm1(-np.outer(np.r_[0, joins] * words, rate))
        return cls.forward(likelihoods, cast, switch, weight)

    @classmethod
    def forward(
        cls, likelihoods: np.ndarray, cast: np.ndarray, switch: np.ndarray, weight: np.ndarray
    ) -> Self:
        """The chain of any regimes, whose prior is `weight`."""
        filtered = np.empty((len(switch), *cast.shape))
        totals = np.empty(switch.shape)
        state = cast
        for place, chance in enumerate(switch[:, :, None]):
            state = ((1 - chance) * state + chance * cast) * likelihoods[place]
            totals[place] = state.sum(1)
            state = filtered[place] = state / totals[place][:, None]
        return cls(cast, switch, filtered, softmax(np.log(weight) + np.log(totals).sum(0)))

    def changing(self) -> Self:
        """The chain given that the pen may be put down, which leaves out the first regime."""
        weight = np.r_[0, self.weight[1:] + np.finfo(float).tiny]
        return replace(self, weight=weight / weight.sum())

    def probabilities(self) -> np.ndarray:
        """Passages by hands, given the whole text."""
        smoothed = self.filtered.copy()
        for place in reversed(range(len(smoothed) - 1)):
            chance, now = self.switch[place + 1][:, None], self.filtered[place]
            expected = (1 - chance) * now + chance * self.cast
            ratio = smoothed[place + 1] / np.maximum(expected, np.finfo(float).tiny)
            taken_up = (ratio * self.cast).sum(1, keepdims=True)
            smoothed[place] = now * ((1 - chance) * ratio + chance * taken_up)
        return np.einsum("r,prh->ph", self.weight, smoothed)

    def paths(self, number: int, random: np.random.Generator) -> np.ndarray:
        """Draws by passages: whole sequences of hands from the posterior."""
        regime = random.choice(len(self.weight), number, p=self.weight)
        below = np.cumsum(self.filtered, 2)
        drawn = np.empty((number, len(below)), int)
        hand = drawn[:, -1] = (below[-1, regime] > random.random((number, 1))).argmax(1)
        for place in reversed(range(len(below) - 1)):
            # The hands' weights lie end to end, and that of the later hand holds `kept` as well.
            chance, own = self.switch[place + 1, regime], self.filtered[place, regime, hand]
            kept, taken_up = (1 - chance) * own, chance * self.cast[regime, hand]
            point = random.random(number) * (kept + taken_up)
            end = taken_up * below[place, regime, hand]
            past = point >= end + kept
            moved = np.flatnonzero(past | (point < end - taken_up * own))
            share = (point - kept * past)[moved] / taken_up[moved]
            hand[moved] = (below[place, regime[moved]] > share[:, None]).argmax(1)
            drawn[:, place] = hand
        return drawn
