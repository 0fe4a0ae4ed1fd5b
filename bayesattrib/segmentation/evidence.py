"""The calibrated evidence in a text's passages, and the authors that it suggests along the text.

Two questions are kept apart. Whom each passage resembles shows where the hand changes. Who a hand
is, and whether they are known at all, is then judged once from all of that hand's passages: a work
that is unlike its author's others is so throughout, and would otherwise say so a hundred times.
"""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from itertools import compress

import numpy as np
import pandas as pd
from scipy.special import logit

from bayesattrib.attribution.odds import shares
from bayesattrib.calibration.calibration import Calibration
from bayesattrib.calibration.evidence import Evidence
from bayesattrib.prediction.scorer import Scorer, Text
from bayesattrib.segmentation.chain import MIXED, Chain

DRAWS = 2000
# Neighbours share a topic and so their errors. Each counts as this much of an independent passage.
INDEPENDENCE = 0.7
STRANGENESS = 0.35  # likewise for being unlike everybody, which follows the topic even more
LEAST_PRESENCE = 0.01  # a hand that is nowhere this likely is not worth scoring


@dataclass(frozen=True)
class Mixture:
    """What one text's passages suggest, before the question of mixture is calibrated.

    Attributes
    ----------
    authors
        Draws by passages: each passage's hypothesis, given that they are not all the same.
    ln_ratio
        The raw evidence for that, against one hand throughout.
    """

    authors: np.ndarray
    ln_ratio: float


@dataclass(frozen=True)
class Judge:
    """A scorer, a calibration for its scores, and the prior over who a hand is."""

    scorer: Scorer
    calibration: Calibration
    prior: pd.Series

    def evidence(self, texts: Sequence[Text]) -> Evidence:
        """Of some passages, or of pooled ones."""
        scores = self.scorer.levelled.scores_of(texts, range(len(texts)))
        return self.calibration.evidence(scores, np.array([text.words for text in texts]))

    def resemblance(self, evidence: Evidence) -> np.ndarray:
        """Passages by hands: one like each known author, and last one like nobody in particular."""
        # The doubt that few trials leave is about the text, and is not counted in every passage.
        sure = replace(self.calibration, scale=replace(self.calibration.scale, trials=np.inf))
        among = np.maximum(sure.among(evidence), np.finfo(float).eps) * len(self.scorer.authors)
        ln_known = self.calibration.ln_ratio_known(evidence)
        # A text that is strange throughout is no sign of a change, so only the excess counts.
        strangeness = np.exp(STRANGENESS * (min(ln_known.mean(), 0) - ln_known))
        return np.column_stack([among**INDEPENDENCE, strangeness])

    def pools(self, passages: Sequence[Text]) -> list[Text]:
        """One hand's passages, pooled up to the longest length that was calibrated.

        A newcomer's rates would come to fit any text that is long enough.
        """
        ends = np.cumsum([passage.words for passage in passages])
        number = max(round(ends[-1] / np.exp(self.calibration.outsiders.log_words[-1])), 1)
        if self.calibration.record.empty:
            number = 1
        pool = ((ends - 1) * number // ends[-1]).astype(int)
        return [pooled(list(compress(passages, pool == n))) for n in np.unique(pool)]

    def identities(self, passages: Sequence[Text], hands: np.ndarray) -> np.ndarray:
        """Hands by hypotheses: who each is, given a 0/1 table of hands by the passages they wrote.

        The pools' likelihood ratios are averaged, which is valid however much they depend on each
        other.
        """
        distinct, which = np.unique(hands, axis=0, return_inverse=True)
        pools = [self.pools(list(compress(passages, hand))) for hand in distinct]
        evidence = self.evidence([pool for own in pools for pool in own])
        is_candidate = np.isin(self.scorer.authors, self.prior.index)
        weighted = self.calibration.likelihoods(evidence, is_candidate) * evidence.words[:, None]
        sums = np.add.reduceat(weighted, np.cumsum([0, *map(len, pools[:-1])]))
        return shares(self.prior.to_numpy() * sums)[which]

    def mixture(
        self, passages: Sequence[Text], evidence: Evidence, joins: np.ndarray, seed: int
    ) -> Mixture:
        """Of one text's consecutive passages. `joins` is the prior over where a change falls."""
        random = np.random.default_rng(seed)
        chain = Chain.over(self.resemblance(evidence), joins, evidence.words.sum())
        changing = chain.changing()
        hands, paths = changing.probabilities(), changing.paths(DRAWS, random)
        peaks = hands.max(0)
        present = peaks >= min(LEAST_PRESENCE, peaks.max())
        who = np.tile(self.prior.to_numpy(), (len(peaks), 1))
        who[present] = self.identities(passages, (hands >= peaks / 2).T[present])
        named = np.column_stack([random.choice(len(each), DRAWS, p=each) for each in who])
        # Two hands that turn out to be one candidate are one, and so are two strangers.
        authors = np.take_along_axis(named, paths, 1)
        mixed = np.diff(authors).any(1)
        probability = chain.weight[1:].sum() * (mixed.sum() + 0.5) / (DRAWS + 1)
        probability = max(probability, 0.5 / DRAWS)
        return Mixture(authors[mixed], float(logit(probability) - logit(MIXED)))


def pooled(passages: Sequence[Text]) -> Text:
    """Some passages as one text."""
    counts = np.sum([passage.counts for passage in passages], 0)
    return replace(passages[0], counts=counts, words=sum(passage.words for passage in passages))
