"""Which words best tell the leading candidates apart."""

from collections.abc import Sequence

import numpy as np
import pandas as pd
import xarray as xr

from bayesattrib.attribution.odds import INTERVAL
from bayesattrib.attribution.result import Attribution
from bayesattrib.counts.counts import WORDS
from bayesattrib.errors import InputError
from bayesattrib.fitting.fit import Fit

MARKER_WORDS, MOST_CANDIDATES = 12, 4


def leading_candidates(result: Attribution) -> list[str]:
    """Those who most often lead or come second; a lone one is joined by background authors."""
    fit = result.calibrated
    authors = fit.candidates if len(fit.candidates) > 1 else list(fit.scorer.authors)
    # A lead counts twice.
    named = pd.concat([result.streams.candidate, result.streams.candidate, result.streams.rival])
    often = named.value_counts().reindex(authors, fill_value=0)
    return list(often.sort_values(ascending=False, kind="stable").index[:MOST_CANDIDATES])


def held_rates(fit: Fit) -> xr.DataArray | None:
    """The draws of each author's rates that the fit holds; a user's own model need name none."""
    rate = fit.posterior["posterior"].get("rate")
    return rate if isinstance(rate, xr.DataArray) and {"author", "word"} <= set(rate.dims) else None


def has_rates(result: Attribution) -> bool:
    """Whether the model names each author's rates."""
    return held_rates(result.calibrated.fit) is not None


def marker_rates(
    result: Attribution, words: Sequence[str] = (), candidates: Sequence[str] = ()
) -> xr.DataArray:
    """Draws of rates per 1,000 words, by default of those that best part the authors."""
    if not has_rates(result):
        raise InputError('the model has no variable `rate` with dims ("author", "word")')
    draws = (result.inspect(words) if len(words) else result.posterior)["posterior"]
    rates = draws["rate"].transpose("chain", "draw", "word", "author")
    if unknown := [name for name in candidates if name not in rates.indexes["author"]]:
        raise InputError(f"the posterior holds no draws for the author {unknown[0]!r}")
    rates = rates.sel(author=list(candidates) or leading_candidates(result))
    if len(words):
        return rates
    logs = np.log(rates.to_numpy())
    mean, variance = logs.mean((0, 1)), logs.var((0, 1))
    centre = np.average(mean, 1, 1 / variance, keepdims=True)
    telling = (np.square(mean - centre) / variance).sum(1)
    vocabulary = result.calibrated.scorer.vocabulary
    stream = dict(zip(vocabulary.names, vocabulary.streams, strict=True))
    not_word = np.array([stream[name] != WORDS for name in rates.indexes["word"]])
    return rates.isel(word=np.lexsort((-telling, not_word))[:MARKER_WORDS])


def marker_table(rates: xr.DataArray) -> pd.DataFrame:
    """A row per word and author: the median rate, and its 90% interval."""
    median, low, high = np.quantile(rates.to_numpy(), (0.5, *INTERVAL), (0, 1)).reshape(3, -1)
    rows = pd.MultiIndex.from_product([rates.indexes["word"], rates.indexes["author"]])
    return pd.DataFrame({"rate": median, "rate_low": low, "rate_high": high}, rows).reset_index()
