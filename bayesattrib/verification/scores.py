"""Raw scores from any verifier."""

import pandas as pd

from bayesattrib.comparison.verifiers import VerifierSettings, similarity_scores
from bayesattrib.counts.counts import Counts


def raw_scores(
    population: Counts,
    claimed: Counts,
    counts: Counts,
    passages: pd.DataFrame,
    settings: VerifierSettings,
) -> pd.DataFrame:
    """Passages by sorted claimed authors; the arguments are those of `similarity_scores`."""
    if settings.method != "bayes":
        return similarity_scores(population, claimed, counts, passages, settings)
    from bayesattrib.verification.bayes import log_odds  # only this method pays for PyMC

    return log_odds(population, claimed, counts, passages)
