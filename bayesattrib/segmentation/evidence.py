"""A text as consecutive passages, and the calibrated evidence that they hold.

Two questions are kept apart. Whom each passage resembles shows where the hand changes. Who a hand
is, and whether they are known at all, is then judged once from all of that hand's passages: a work
that is unlike its author's others is so throughout, and would otherwise say so a hundred times.
"""

from dataclasses import replace

import numpy as np
import pandas as pd

from bayesattrib.attribution.calibrated import CalibratedFit
from bayesattrib.attribution.odds import shares
from bayesattrib.calibration.evidence import Evidence
from bayesattrib.counts.counts import Counts
from bayesattrib.prediction.scorer import Text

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


def resemblance(fit: CalibratedFit, evidence: Evidence) -> np.ndarray:
    """Passages by hands: one like each known author, and last one like nobody in particular."""
    among = fit.calibration.among(evidence) * len(fit.is_candidate)
    ln_known = fit.calibration.ln_ratio_known(evidence)
    # A text that is strange throughout is no sign of a change, so only the excess counts.
    strangeness = np.exp(STRANGENESS * (min(ln_known.mean(), 0) - ln_known))
    return np.column_stack([among**INDEPENDENCE, strangeness])


def identities(
    fit: CalibratedFit, hands: np.ndarray, passages: list[Text], prior: np.ndarray
) -> np.ndarray:
    """Hands by hypotheses: who each is, by attributing its passages as one text.

    `hands` is passages by hands, as probabilities.
    """
    peak = hands.max(0)
    present = np.flatnonzero(peak >= min(LEAST_PRESENCE, peak.max()))
    own = (hands >= peak / 2).T[present]
    rows, lengths = np.array([p.counts for p in passages]), own @ [p.words for p in passages]
    pooled = [
        replace(passages[0], counts=rows[chosen].sum(0), words=length)
        for chosen, length in zip(own, lengths, strict=True)
    ]
    evidence = fit.calibration.evidence(fit.scorer.levelled.scores_of(pooled, present), lengths)
    who = np.tile(prior, (len(peak), 1))
    who[present] *= fit.calibration.likelihoods(evidence, fit.is_candidate)
    return shares(who)
