"""Which words carry a text's raw odds."""

from dataclasses import dataclass

import numpy as np
import pandas as pd

from bayesattrib.fitting.scorer import Scorer
from bayesattrib.fitting.scoring import Score

FACTORS = "shared factors"
WORDS_EACH_WAY = 15


@dataclass(frozen=True)
class Contrast:
    """One text under two hypotheses, word by word. Odds are raw, in natural logs, for the first."""

    by_word: np.ndarray
    total: float
    observed: np.ndarray
    expected: tuple[np.ndarray, np.ndarray]
    sd: float  # of the total, from the uncertainty in the two authors' rates


def contrast(
    scorer: Scorer, observed: np.ndarray, score: Score, first: int, second: int
) -> Contrast:
    """Set two of a scorer's hypotheses against each other."""
    one, other = score.words(first), score.words(second)
    variance = scorer.predictive.uncertainty
    sd = np.sqrt(np.square(one[2]) @ variance[first] + np.square(other[2]) @ variance[second])
    total = score.total[first] - score.total[second]
    return Contrast(one[0] - other[0], total, observed, (one[1], other[1]), float(sd))


def word_rows(found: Contrast, each_way: int | None = WORDS_EACH_WAY) -> dict[str, np.ndarray]:
    """Columns for the strongest words each way, or for all, from most to least in favour."""
    order = np.argsort(-found.by_word, kind="stable")
    if each_way is not None and len(order) > 2 * each_way:
        order = np.r_[order[:each_way], order[-each_way:]]
    return {
        "feature": order,
        "observed": found.observed[order],
        "expected": found.expected[0][order],
        "expected_by_rival": found.expected[1][order],
        "raw_ln_odds": found.by_word[order],
    }


def word_table(scorer: Scorer, columns: dict[str, np.ndarray]) -> pd.DataFrame:
    """`word_rows` with each feature's name and stream."""
    table = pd.DataFrame(columns)
    feature, place = table.pop("feature").to_numpy(int), list(columns).index("feature")
    table.insert(place, "stream", np.array(scorer.vocabulary.streams, object)[feature])
    table.insert(place, "word", np.array(scorer.vocabulary.names, object)[feature])
    return table
