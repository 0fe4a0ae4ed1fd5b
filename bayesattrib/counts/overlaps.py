"""Comparing new texts with known ones of which only a fingerprint is kept."""

from collections.abc import Sequence

import numpy as np
import pandas as pd

from bayesattrib.counts.counts import Counts
from bayesattrib.counts.shingles import capped_entries, shared_passages, shares_of


def fingerprint(counts: Counts) -> np.ndarray:
    """Sorted 64-bit entries, one per 16 words, that stand for these texts in `find_overlaps`.

    The words cannot be read back from it. It is empty for counts that came from a table.
    """
    return capped_entries(counts.wording())


def find_overlaps(counts: Counts, entries: np.ndarray, names: Sequence[str]) -> pd.DataFrame:
    """The `share` of each `text` of `counts` that is also in an `other`, fingerprinted text.

    `names` are those of the fingerprinted texts, in their order.
    """
    return shares_of(shared_passages(counts.wording(), entries, names), counts.documents)
