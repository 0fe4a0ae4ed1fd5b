"""Do Burrows's and Cosine Delta name the same candidate, and would it matter if they did not?"""

import numpy as np
import pandas as pd

from bayesattrib.attribution.deltas import DELTAS, right_share
from bayesattrib.calibration.track_record import record_by_length
from bayesattrib.checks.context import CheckContext
from bayesattrib.checks.finding import Finding, about_texts, not_assessed
from bayesattrib.comparison.delta import DeltaReference, DeltaSettings
from bayesattrib.comparison.nearest import margins
from bayesattrib.comparison.stability import resampled_shares
from bayesattrib.features.rates import word_rates

TRUSTED_SHARE = 0.75


def check_delta(context: CheckContext) -> Finding:
    """Flag texts for which a Delta with a good record at their length names another candidate."""
    fit, summary = context.result.calibrated, context.result.summary
    if len(fit.candidates) < 2:
        return not_assessed("one_candidate")
    table, words = burrows_table(context), summary.words.tolist()
    table["cosine_delta_nearest"] = summary.cosine_delta_nearest
    models = record_by_length(fit.calibration)
    needed = np.fmin(TRUSTED_SHARE, [right_share(models, "wrong", n) for n in words])
    differs, flags = {}, {}
    for name in DELTAS:
        right = [right_share(fit.delta_record, f"{name}_wrong", n) for n in words]
        table[f"{name}_right_share"] = right
        differs[name] = table[f"{name}_nearest"] != table.best_candidate
        flags[name] = differs[name] & (right >= needed)
    flagged = pd.DataFrame(flags).any(axis=1)
    return about_texts(
        flagged,
        table.reset_index(),
        words=len(fit.delta.words),
        texts_resampled=context.known is not None,
        flagged_by={name: list(own.index[own]) for name, own in flags.items()},
        passed_over=int((pd.DataFrame(differs).any(axis=1) & ~flagged).sum()),
        has_record=bool(fit.delta_record),
    )


def burrows_table(context: CheckContext) -> pd.DataFrame:
    """By text: the two nearest by Burrows's Delta, and how firm their order is."""
    fit = context.result.calibrated
    resampled = fit.delta
    if context.known is not None:
        settings = DeltaSettings(words=fit.delta.words, nearest_text=True)
        resampled = DeltaReference.from_known(context.result.fitted_counts, settings)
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
    return pd.DataFrame(columns)
