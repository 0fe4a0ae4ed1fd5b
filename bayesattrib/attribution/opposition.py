"""The `oppose` call: what sets two authors apart, by Craig's Zeta and by the model's rates."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import numpy as np
import pandas as pd
import xarray as xr

from bayesattrib.attribution.markers import held_rates
from bayesattrib.attribution.odds import INTERVAL
from bayesattrib.attribution.result import Attribution
from bayesattrib.comparison.zeta import craig_zeta, require_pair
from bayesattrib.counts.counts import WORDS
from bayesattrib.counts.source import Source, as_counts
from bayesattrib.errors import InputError
from bayesattrib.fitting.fit import Fit, fit_model
from bayesattrib.model.specification import ModelChoice, model_for

RATE_COLUMNS = ["first_rate", "second_rate", "rate_ratio", "rate_ratio_low", "rate_ratio_high"]


@dataclass(frozen=True, repr=False)
class Opposition:
    """The words that the `first` author prefers and avoids, against the `second`.

    Attributes
    ----------
    table
        The words with the highest and the lowest `zeta`, and the share of each author's slices
        that hold them. Then the model's median rates per 1,000 words, and the first over the second
        (`rate_ratio`) with its 90% interval; these are NaN for a word that it does not count.
    zeta
        Every word's Zeta and shares.
    slice_words
        The length of a slice; 0 where each whole text was one.
    """

    first: str
    second: str
    table: pd.DataFrame
    zeta: pd.DataFrame
    slice_words: int
    notices: tuple[str, ...] = ()

    def __repr__(self) -> str:
        return self.table.to_string(index=False)

    def _repr_html_(self) -> str:
        return self.table.to_html(index=False, max_rows=100)


def oppose(
    source: Source | Attribution,
    first: str,
    second: str,
    *,
    each_way: int = 20,
    slice_words: int | None = None,
    model: ModelChoice | None = None,
    population: str | Path | None = None,
    settings: Mapping[str, Any] | None = None,
) -> Opposition:
    """Set two known authors' words against each other.

    Parameters
    ----------
    source
        The known texts, in any form that `as_counts` takes; or what `attribute` returned for them,
        which is then not refitted.
    each_way
        How many preferred words, and how many avoided ones, get the model's contrast.
    slice_words
        A multiple of 100, or 0 for whole texts. By default 3,000, or less for short texts.
    model, population, settings
        As for `attribute`.
    """
    if each_way < 1:
        raise InputError(f"ask for at least one word each way, not {each_way}")
    fit: Fit | None
    if isinstance(source, Attribution):
        if model or population or settings:
            raise InputError("an attribution keeps its texts and model; start from the corpus")
        counts, fit = source.counts, source.calibrated.fit
        if counts.known().documents.empty:
            raise InputError("Zeta needs the known texts, which a saved fit does not hold")
    else:
        model = model_for(model, population, settings)
        counts = as_counts(source, (), model.features.streams, None, settings)[1]
        require_pair(counts.known().documents, first, second)
        fit = fit_model(counts, model) if counts.has_lengths else None
    zeta, slice_words = craig_zeta(counts.known(), first, second, slice_words)
    ends = pd.concat([zeta[zeta.zeta > 1].head(each_way), zeta[zeta.zeta < 1].tail(each_way)])
    rates = word_rate_draws(fit, list(ends.word)) if fit else None
    table = ends.join(rate_contrast(rates, first, second), on="word").reset_index(drop=True)
    return Opposition(first, second, table, zeta, slice_words, counts.notices)


def word_rate_draws(fit: Fit, words: Sequence[str], held_only: bool = False) -> xr.DataArray | None:
    """Draws of the rates of those words that the model counts; None if it has none.

    `held_only` keeps to the draws at hand, and so spares a saved fit the building of its graph.
    """
    held, vocabulary = held_rates(fit), fit.scorer.vocabulary
    if held is None:
        return None
    counted = pd.Index(vocabulary.names)[np.array(vocabulary.streams) == WORDS]
    wanted = counted.intersection(held.indexes["word"] if held_only else counted)
    if not (words := list(wanted.intersection(words))):
        return None
    at_hand = set(words) <= set(held.indexes["word"])
    rates = held.sel(word=words) if at_hand else fit.draws_of("rate", words)
    return rates.transpose("chain", "draw", "word", "author")


def rate_contrast(rates: xr.DataArray | None, first: str, second: str) -> pd.DataFrame:
    """By word: two authors' median rates, and their ratio with its interval, draw by draw."""
    if rates is None or not {first, second} <= set(rates.indexes["author"]):
        return pd.DataFrame(columns=RATE_COLUMNS, index=pd.Index([], dtype=str), dtype=float)
    one, other = (rates.sel(author=name).to_numpy() for name in (first, second))
    ratios = np.quantile(one / other, (0.5, *INTERVAL), (0, 1))
    columns = [np.median(one, (0, 1)), np.median(other, (0, 1)), *ratios]
    return pd.DataFrame(dict(zip(RATE_COLUMNS, columns, strict=True)), rates.indexes["word"])
