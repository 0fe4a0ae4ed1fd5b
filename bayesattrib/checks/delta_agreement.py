"""Does Burrows's Delta name the same candidate, and how firmly?"""

import numpy as np
import pandas as pd

from bayesattrib.checks.context import CheckContext
from bayesattrib.checks.finding import Finding, about_texts, not_assessed
from bayesattrib.comparison.delta import DeltaReference, DeltaSettings
from bayesattrib.comparison.nearest import margins
from bayesattrib.comparison.stability import resampled_shares
from bayesattrib.features.rates import word_rates


def check_delta(context: CheckContext) -> Finding:
    """Flag texts whose nearest candidate by Delta is not the model's best."""
    fit, counts = context.result.calibrated, context.result.counts
    if len(fit.candidates) < 2:
        return not_assessed("one_candidate")
    resampled = fit.delta
    if context.known is not None:
        known = counts.select(counts.documents.index.isin(fit.documents.index))
        settings = DeltaSettings(words=fit.delta.words, nearest_text=True)
        resampled = DeltaReference.from_known(known, settings)
    distances = fit.delta.distances(word_rates(context.disputed, fit.delta.words))
    shares = resampled_shares(resampled, word_rates(context.disputed, resampled.words))
    order = np.argsort(distances, 1, kind="stable")
    nearest, names = (np.arange(len(order)), order[:, 0]), np.array(fit.delta.candidates, object)
    columns = {
        "best_candidate": context.result.streams.candidate,
        "delta_nearest": names[order[:, 0]],
        "delta_next": names[order[:, 1]],
        "delta_margin": margins(distances)[nearest],
        "resampled_share": shares[nearest],
    }
    table = pd.DataFrame(columns)
    return about_texts(
        table.delta_nearest != table.best_candidate,
        table.reset_index(),
        words=len(fit.delta.words),
        texts_resampled=context.known is not None,
    )
