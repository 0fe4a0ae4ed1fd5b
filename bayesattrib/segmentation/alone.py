"""The likeliest change of hand in a text on its own, with no known author to compare it with.

A new hand moves many common words at once and keeps them there. So the step in their rates at each
place is measured against how far they wander on either side of it.
"""

from dataclasses import dataclass
from typing import Self

import numpy as np
import pandas as pd
from scipy.special import softmax

from bayesattrib.counts.counts import WORDS, Counts, sum_rows
from bayesattrib.segmentation.evidence import DRAWS, Mixture
from bayesattrib.segmentation.passages import even_passages, join_weights, passage_length
from bayesattrib.segmentation.splices import MixtureLine

HANDS = pd.Index(["(first hand)", "(second hand)"])
COMMON_WORDS = 300
REGISTERS = 3  # directions in which neighbouring passages differ most, such as speech and narration
LEAST_SHARE = 0.1  # of the text, on each side of a change
# With no corpus to calibrate on, this is the logistic regression of spliced novels against whole
# ones. A longer text drifts further, so the size that favours neither answer is given by length.
LENGTHS, EVEN_SIZES, SLOPE = (12_000, 100_000), (0.56, 0.94), 10.0
LINE = MixtureLine(doubt=0.02)


@dataclass(frozen=True)
class Step:
    """The step in the common words' rates at each place in a text.

    Attributes
    ----------
    words, ln_likelihood
        Of each place.
    size
        The largest step over the wandering on its two sides, as a natural log.
    """

    words: np.ndarray
    ln_likelihood: np.ndarray
    size: float

    @classmethod
    def over(cls, counts: np.ndarray, words: np.ndarray) -> Self:
        """From consecutive passages of like length by terms, and their lengths."""
        rates, number = standardised_rates(counts, words), len(words)
        least = round(LEAST_SHARE * number)
        places = np.arange(least, number - least + 1)
        ends = np.cumsum(words)[places - 1]
        if not rates.size:
            return cls(ends, np.zeros(len(places)), 0.0)
        explained = np.square(rates.cumsum(0)[places - 1]).T / (places * (number - places))
        steps = -number * np.log1p(-np.minimum(explained, 0.99)).mean(0)
        sides = [side - side.mean(0) for side in np.split(rates, [places[steps.argmax()]])]
        rest = standardised(np.vstack(sides))
        if not rest.size:
            return cls(ends, steps, float(np.log(steps.max())))
        # Running sums of independent passages would have this variance; drift adds to it.
        expected = sum((len(side) ** 2 - 1) / 6 for side in sides)
        wandering = np.square(rest.cumsum(0)).mean(1).sum() / expected
        # Words move together, so they count as this many independent ones.
        variances = np.linalg.eigvalsh(rest @ rest.T)
        independent = variances.sum() ** 2 / np.square(variances).sum()
        size = float(np.log(steps.max() / wandering))
        return cls(ends, steps * independent / (2 * wandering), size)


def standardised(table: np.ndarray) -> np.ndarray:
    """The columns that vary, with mean 0 and variance 1."""
    table = table[:, table.std(0) > 1e-9]
    return (table - table.mean(0)) / table.std(0)


def standardised_rates(counts: np.ndarray, words: np.ndarray) -> np.ndarray:
    """Of the words that are commonest all through, without what changes from page to page."""
    common = np.argsort(-np.sqrt(counts).sum(0), kind="stable")[:COMMON_WORDS]
    rates = standardised(np.sqrt(counts[:, common] * (words.mean() / words)[:, None] + 3 / 8))
    registers = np.linalg.svd(np.diff(rates, axis=0), full_matrices=False)[2][:REGISTERS]
    return standardised(rates - rates @ registers.T @ registers)


def mixture_alone(counts: Counts, passages: pd.DataFrame, seed: int) -> Mixture:
    """Of one text's consecutive passages: the first hand writes up to the change."""
    span = passages["first"].min(), passages.stop.max()
    even = even_passages(counts, *span, passage_length(passages.words.sum()))
    table = sum_rows(counts.streams[WORDS].blocks, even["first"].to_numpy(), even.stop.to_numpy())
    step = Step.over(table[:, np.unique(table.indices)].toarray(), even.words.to_numpy())
    joins = np.cumsum(passages.words.to_numpy())[:-1]
    least = step.ln_likelihood.min()
    ln_likelihood = np.interp(joins, step.words, step.ln_likelihood, least, least)
    chances = softmax(ln_likelihood + np.log(join_weights(passages)))
    drawn = np.random.default_rng(seed).choice(len(joins), DRAWS, p=chances)
    neutral = np.interp(np.log(passages.words.sum()), np.log(LENGTHS), EVEN_SIZES)
    authors = (np.arange(len(passages)) > drawn[:, None]).astype(int)
    return Mixture(authors, SLOPE * (step.size - neutral))
