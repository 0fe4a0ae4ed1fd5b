"""Which features' draws a fit keeps. Draws for thousands would fill gigabytes."""

from collections.abc import Sequence

import numpy as np
import xarray as xr

from bayesattrib.errors import InputError
from bayesattrib.features.vocabulary import membership

MOST_WORDS, LEAST_WORDS = 200, 20
MOST_CELLS = 15_000  # documents times words


def inspected_words(data: xr.Dataset, wanted: Sequence[str]) -> np.ndarray:
    """Positions of the wanted features, then by turns the most telling and the most frequent.

    The choice reads only the counts, so two models of the same features keep the same ones and
    can be compared.
    """
    asked = data.indexes["word"].get_indexer(list(wanted))
    if (asked < 0).any():
        raise InputError(f"{wanted[int(np.argmin(asked))]!r} is not among the model's features")
    by_turns = np.column_stack(
        [np.argsort(-separation(data)), np.argsort(-data["frequency"].values)]
    )
    ranked = np.array(list(dict.fromkeys([*asked, *by_turns.ravel()])))
    number = np.clip(MOST_CELLS // data.sizes["document"], LEAST_WORDS, MOST_WORDS)
    return np.sort(ranked[: max(number, len(asked))])


def separation(data: xr.Dataset) -> np.ndarray:
    """Variance between authors over variance within them, of counts on the square-root scale."""
    length, author = data["length"].values, data["author_index"].values
    roots = np.sqrt(data["observed_counts"].values / length[:, None], dtype=np.float32)
    members = membership(author)
    means = members @ roots / members.sum(1)[:, None]
    within = np.square(roots - means[author]).mean(0) + np.mean(1 / length) / 4
    return means[author].var(0) / within
