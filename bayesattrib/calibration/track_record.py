"""How the method did on held-out passages of this corpus."""

import numpy as np
import pandas as pd

from bayesattrib.calibration.calibration import Calibration
from bayesattrib.calibration.trials import LENGTHS

BAND_EDGES = np.sqrt(np.multiply(LENGTHS[:-1], LENGTHS[1:]))


def tally(trials: pd.DataFrame) -> dict[str, float]:
    """Errors among the known authors, beside those that the odds foretold; and strangers missed."""
    inside, outside = trials[~trials.outsider], trials[trials.outsider]
    return {
        "shortest": trials.words.min(),
        "longest": trials.words.max(),
        "trials": len(inside),
        "wrong": int((inside.chosen != inside.author).sum()),
        "wrong_expected": (1 - inside.confidence).sum(),
        "stranger_trials": len(outside),
        "strangers_missed": int((outside.ln_ratio_known > 0).sum()),
    }


def record_by_length(calibration: Calibration) -> list[dict[str, float]]:
    """A tally for each band of lengths that was tried."""
    bands = np.searchsorted(BAND_EDGES, calibration.record.words)
    return [tally(trials) for _, trials in calibration.record.groupby(bands)]
