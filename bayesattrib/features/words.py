"""Choosing words from known texts."""

from collections.abc import Sequence

import numpy as np
import pandas as pd

from bayesattrib.counts.counts import WORDS, Counts


def most_frequent(terms: pd.Index, totals: np.ndarray, number: int) -> list[str]:
    """The commonest terms that occur at all; ties go by spelling, so file order has no say."""
    cutoff = np.partition(totals, -number)[-number] if 0 < number < len(totals) else 0
    common = totals >= max(cutoff, 1)
    ranked = sorted(zip(-totals[common], terms[common], strict=True))
    return [term for _, term in ranked[:number]]


def choose_words(known: Counts, choice: str | Sequence[str], number: int) -> list[str]:
    """Up to `number` words of a named kind ("frequent"), or the user's own list in full."""
    if choice == "frequent":
        return most_frequent(known.streams[WORDS].terms, known.totals().sum(0), number)
    return list(choice)
