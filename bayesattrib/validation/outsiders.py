"""Is the author a known one at all? A likelihood ratio, learned from works and authors held out.

The sign is how much better a text fits its best known author than a newcomer. Held-out works show
what an insider's lead looks like, and held-out authors an outsider's. Two normal curves of equal
width are fitted to them at each length, which makes the log ratio a rising line.
"""

from dataclasses import dataclass
from typing import Self

import numpy as np

from bayesattrib.corpus.corpus import SOMEONE_ELSE
from bayesattrib.validation.scale import typical_scale
from bayesattrib.validation.trials import Trials
from bayesattrib.validation.weights import trial_weights

BANDWIDTH = 0.6  # in natural-log length
PRIOR_AUTHORS = 2  # imagined outsiders with no lead at all, which few real ones cannot outweigh
# A few works place the line badly, so it is drawn toward the usual one as if by this many more.
WORKS_FOR_EVEN, WORKS_FOR_SLOPE = 20, 10


def lead(scores: np.ndarray, newcomer: np.ndarray, words: np.ndarray) -> np.ndarray:
    """The best author's log density over the newcomer's, on a scale that length changes little."""
    return (scores.max(1) - newcomer) / np.sqrt(words)


def usual_line(features: int) -> tuple[float, float]:
    """The prior's even lead and slope. The noise in a lead grows with the number of features."""
    return 0.0047 * np.sqrt(features), 24 * typical_scale(features)


def centre_and_width(values: np.ndarray, weights: np.ndarray, tail: float) -> tuple[float, float]:
    """A median, and a standard deviation from the tail that faces the other class."""
    middle, edge = np.quantile(values, [0.5, tail], weights=weights, method="inverted_cdf")
    return middle, abs(edge - middle) / 1.28


@dataclass(frozen=True)
class Outsiders:
    """The line from a text's `lead` to its natural-log ratio for a known author.

    Attributes
    ----------
    log_words, even, slope
        At each of some lengths, the lead that favours neither side, and the line's slope.
    least, most
        The bounds on the ratio. With n authors held out, one outsider in 2n + 2 may still pass for
        a known author; likewise for the n works that show what insiders look like.
    """

    log_words: tuple[float, ...]
    even: tuple[float, ...]
    slope: tuple[float, ...]
    least: float
    most: float

    @classmethod
    def fit(cls, trials: Trials, features: int, gain: float) -> Self:
        """`gain` is how much larger an insider's lead should be in use than in the trials."""
        inside, passages = trials.truth >= 0, trials.passages
        works, authors = passages.work[inside].nunique(), passages.author[~inside].nunique()
        if not works:
            return cls((0.0,), (0.0,), (0.0,), 1.0, 1.0)
        words = passages.words.to_numpy()
        leads = lead(trials.by_author.to_numpy(), trials.scores[SOMEONE_ELSE].to_numpy(), words)
        weights = np.empty(len(words))
        for side in (inside, ~inside):
            weights[side] = trial_weights(passages[side])

        shortest, longest = np.log(np.quantile(words[inside], [0.02, 0.98]))
        knots = np.linspace(shortest, longest, int((longest - shortest) / BANDWIDTH) + 1)
        usual_even, usual_slope = usual_line(features)
        even, slope = [], []
        for knot in knots:
            near = weights * np.exp(-np.square((np.log(words) - knot) / BANDWIDTH) / 2) + 1e-300
            own, width = centre_and_width(leads[inside], near[inside], 0.1)
            other, other_width = 0.0, 0.0
            if authors:
                other, other_width = centre_and_width(leads[~inside], near[~inside], 0.9)
            own, other = max(own * gain, 0), other * authors / (authors + PRIOR_AUTHORS)
            # Trials with few authors, or few works, understate how far leads vary.
            width = max((width + other_width) / 2, 0.8 * width, (own - other) / 4, 1e-9)
            evens, slopes = [(own + other) / 2, usual_even], [(own - other) / width**2, usual_slope]
            even.append(float(np.average(evens, weights=[works, WORKS_FOR_EVEN])))
            logs = np.log(np.maximum(slopes, 1e-3))
            slope.append(float(np.exp(np.average(logs, weights=[works, WORKS_FOR_SLOPE]))))
        bounds = 1 / (2 * works + 2), 2.0 * authors + 2
        return cls(tuple(knots.tolist()), tuple(even), tuple(slope), *bounds)

    def log_ratio(self, scores: np.ndarray, newcomer: np.ndarray, words: np.ndarray) -> np.ndarray:
        """How much likelier each text is from one of the scored authors than from an outsider."""
        # Outside the lengths that were tried, compare leads per word; a shorter text says less.
        tried = np.clip(words, *np.exp([self.log_words[0], self.log_words[-1]]))
        even, slope = (np.interp(np.log(tried), self.log_words, y) for y in (self.even, self.slope))
        line = slope * (lead(scores, newcomer, words) * np.sqrt(tried / words) - even)
        line *= np.minimum(words / tried, 1)
        # A soft bound keeps the order of texts, and leaves a ratio of 1 at 1.
        bound = np.where(line > 0, np.log(self.most), -np.log(self.least))
        return line * bound / np.maximum(line**4 + bound**4, 1e-30) ** 0.25
