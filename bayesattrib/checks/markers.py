"""Which words best tell the leading candidates apart."""

from collections.abc import Sequence

import numpy as np
import pandas as pd
import xarray as xr

from bayesattrib.attribution.result import Attribution
from bayesattrib.counts.counts import WORDS
from bayesattrib.errors import InputError

MARKER_WORDS, MOST_CANDIDATES = 12, 4


def leading_candidates(result: Attribution) -> list[str]:
    """Those who most often lead or come second; a lone one is joined by background authors."""
    fit = result.calibrated
    authors = fit.candidates if len(fit.candidates) > 1 else list(fit.fit.scorer.authors)
    named = pd.concat([result.streams.candidate, result.streams.candidate, result.streams.rival])
    often = named.value_counts().reindex(authors, fill_value=0)
    return list(often.sort_values(ascending=False, kind="stable").index[:MOST_CANDIDATES])


def marker_rates(
    result: Attribution, words: Sequence[str] = (), candidates: Sequence[str] = ()
) -> xr.DataArray:
    """Draws of rates per 1,000 words, by default of those that best part the first two authors."""
    rates = result.posterior["posterior"]["rate"].transpose("chain", "draw", "word", "author")
    for dimension, asked in (("word", words), ("author", candidates)):
        if unknown := [name for name in asked if name not in rates.indexes[dimension]]:
            raise InputError(f"the posterior holds no draws for the {dimension} {unknown[0]!r}")
    rates = rates.sel(author=list(candidates) or leading_candidates(result))
    if len(words):
        return rates.sel(word=list(words))
    logs = np.log(rates.to_numpy()[..., :2])
    telling = logs.mean((0, 1)).var(1) / logs.var((0, 1)).mean(1)
    vocabulary = result.calibrated.fit.scorer.vocabulary
    stream = dict(zip(vocabulary.names, vocabulary.streams, strict=True))
    not_word = np.array([stream[name] != WORDS for name in rates.indexes["word"]])
    return rates.isel(word=np.lexsort((-telling, not_word))[:MARKER_WORDS])


def marker_table(rates: xr.DataArray) -> pd.DataFrame:
    """A row per word and author: the median rate, and its 90% interval."""
    low, median, high = np.quantile(rates.to_numpy(), [0.05, 0.5, 0.95], (0, 1)).reshape(3, -1)
    rows = pd.MultiIndex.from_product([rates.indexes["word"], rates.indexes["author"]])
    return pd.DataFrame({"rate": median, "rate_low": low, "rate_high": high}, rows).reset_index()
