"""Following the known authors along the disputed texts of an attribution."""

from collections.abc import Collection, Mapping
from functools import partial
from itertools import batched, islice

import numpy as np
import pandas as pd

from bayesattrib.attribution.result import Attribution
from bayesattrib.counts.counts import Counts
from bayesattrib.segmentation.evidence import Judge
from bayesattrib.segmentation.passages import consecutive_passages, join_weights
from bayesattrib.segmentation.splices import MixtureLine
from bayesattrib.segmentation.tables import Hands
from bayesattrib.workers import side_by_side

TEXTS_PER_TASK = 5


def hands_of(
    result: Attribution,
    counts: Counts,
    texts: Mapping[str, pd.DataFrame],
    lines: Mapping[str, MixtureLine],
    seed: int,
) -> dict[str, Hands]:
    """Each text's posterior. Each has the same seed, so none depends on the others."""
    fit = result.calibrated
    judge = Judge(fit.scorer, fit.calibration, result.prior)
    raw = MixtureLine(fit.calibration.scale.doubt)

    def hands_in(names: tuple[str, ...]) -> dict[str, Hands]:
        scored, hands = fit.scorer.texts(counts, pd.concat(texts[name] for name in names)), {}
        for name in names:
            passages = list(islice(scored, len(own := texts[name])))
            mixture = judge.mixture(passages, judge.evidence(passages), join_weights(own), seed)
            (whole,) = judge.identities(passages, np.ones((1, len(own)), bool))
            mixed = lines.get(name, raw).probability(mixture.ln_ratio)
            hands[name] = Hands(
                own, pd.Series(whole, result.prior.index), mixture.authors, mixed, name in lines
            )
        return hands

    tasks = [partial(hands_in, names) for names in batched(texts, TEXTS_PER_TASK)]
    return {name: own for part in side_by_side(tasks, local=True) for name, own in part.items()}


def divisible_texts(result: Attribution, names: Collection[str]) -> dict[str, pd.DataFrame]:
    """The passages of each of these disputed texts that makes more than one."""
    if not len(names):
        return {}
    counts = result.counts.select(result.counts.documents.index.isin(names))
    texts = consecutive_passages(counts).groupby("text", sort=False)
    return {str(name): own for name, own in texts if len(own) > 1}


def uncalibrated_hands(result: Attribution, texts: Mapping[str, pd.DataFrame]) -> dict[str, Hands]:
    """The hands in some `divisible_texts`, as a saved fit would give them. This needs no refit."""
    return hands_of(result, result.counts.disputed(), texts, {}, 0)
