"""A text as consecutive passages, and the calibrated evidence that they hold.

Two questions are kept apart. Whom each passage resembles shows where the hand changes. Who a hand
is, and whether they are known at all, is then judged once from all of that hand's passages: a work
that is unlike its author's others is so throughout, and would otherwise say so a hundred times.
"""

import numpy as np
import pandas as pd

from bayesattrib.attribution.calibrated import CalibratedFit
from bayesattrib.attribution.odds import shares
from bayesattrib.counts.counts import Counts
from bayesattrib.fitting.scoring import score_text

PASSAGE_WORDS, MOST_PASSAGES = 300, 100
# Neighbours share a topic and so their errors. Each counts as this much of an independent passage.
INDEPENDENCE = 0.7
STRANGENESS = 0.35  # likewise for being unlike everybody, which follows the topic even more
LEAST_PRESENCE = 0.01  # a hand that is nowhere this likely is not worth scoring


def consecutive_passages(counts: Counts, words: int | None = None) -> pd.DataFrame:
    """Passages of about `words` words that cover each text once, in the form of `Counts.spans`."""
    ends = np.r_[0, np.cumsum(counts.block_words)]
    found = []
    for text, first, stop, length in counts.spans().itertuples(index=False):
        size = words or max(PASSAGE_WORDS, length / MOST_PASSAGES)
        number = np.clip(round(length / size), 1, stop - first)
        edges = np.linspace(first, stop, number + 1).round().astype(int)
        columns = {"first": edges[:-1], "stop": edges[1:], "words": np.diff(ends[edges])}
        found.append(pd.DataFrame({"text": text, **columns}))
    return pd.concat(found, ignore_index=True)


def resemblance(fit: CalibratedFit, densities: np.ndarray, words: np.ndarray) -> np.ndarray:
    """Passages by hands: one like each known author, and last one like nobody in particular."""
    scores = densities[:, :-1]
    among = fit.calibration.scale.probabilities(scores, words) * scores.shape[1]
    ln_known = fit.calibration.outsiders.log_ratio(scores, densities[:, -1], words)
    # A text that is strange throughout is no sign of a change, so only the excess counts.
    strangeness = np.exp(STRANGENESS * (min(ln_known.mean(), 0) - ln_known))
    return np.column_stack([among**INDEPENDENCE, strangeness])


def identities(
    fit: CalibratedFit, hands: np.ndarray, rows: np.ndarray, words: np.ndarray, prior: np.ndarray
) -> np.ndarray:
    """Hands by hypotheses: who each is, by attributing its passages as one text.

    `hands` is passages by hands, as probabilities, and `rows` holds the passages' counts.
    """
    peak = hands.max(0)
    present = np.flatnonzero(peak >= min(LEAST_PRESENCE, peak.max()))
    own = (hands >= peak / 2).T[present]
    lengths = own @ words
    densities = [
        score_text(fit.fit.scorer.predictive, rows[chosen].sum(0), length).total
        for chosen, length in zip(own, lengths, strict=True)
    ]
    who = np.tile(prior, (len(peak), 1))
    who[present] *= fit.calibration.likelihoods(np.array(densities), lengths, fit.is_candidate)
    return shares(who)
