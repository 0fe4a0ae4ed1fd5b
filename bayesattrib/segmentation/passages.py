"""A text as consecutive passages, none of which crosses one of its divisions."""

import numpy as np
import pandas as pd

from bayesattrib.counts.counts import Counts
from bayesattrib.counts.divisions import DIVISION, PART_OF

PASSAGE_WORDS, MOST_PASSAGES = 300, 100
LONG_ENOUGH = 6000  # words: room for two stretches of the length at which changes are found
AT_BOUNDARIES = 0.9  # the prior probability that a change falls between two divisions


def passage_length(words: float) -> float:
    """The default for a text of this length."""
    return max(PASSAGE_WORDS, words / MOST_PASSAGES)


def even_passages(counts: Counts, first: int, stop: int, size: float) -> pd.DataFrame:
    """Blocks `first` to `stop` in passages of about `size` words."""
    ends = np.r_[0, np.cumsum(counts.block_words[first:stop])]
    wanted = np.linspace(0, ends[-1], max(round(ends[-1] / size), 1) + 1)
    edges = np.unique(np.interp(wanted, ends, np.arange(len(ends))).round().astype(int))
    columns = {"first": first + edges[:-1], "stop": first + edges[1:]}
    return pd.DataFrame(columns | {"words": np.diff(ends[edges])})


def consecutive_passages(
    counts: Counts, words: int | None = None, divided: bool = False
) -> pd.DataFrame:
    """Passages of about `words` words that cover each text once, in the form of `Counts.spans`.

    Two more columns name the `whole` and the `division`, where the texts are `divided` ones.
    """
    spans, found = counts.spans(), []
    spans["whole"] = counts.documents[PART_OF].to_numpy() if divided else spans.text
    spans["division"] = counts.documents[DIVISION].to_numpy() if divided else ""
    spans["words"] = spans.groupby("whole").words.transform("sum")
    for text, first, stop, length, whole, division in spans.itertuples(index=False):
        own = even_passages(counts, first, stop, words or passage_length(length))
        found.append(own.assign(text=text, whole=whole, division=division))
    return pd.concat(found, ignore_index=True)


def is_boundary(passages: pd.DataFrame) -> np.ndarray:
    """For each join between one text's passages, whether a division opens there."""
    labels = passages.division.to_numpy()
    return labels[1:] != labels[:-1]


def join_weights(passages: pd.DataFrame) -> np.ndarray:
    """For each join, the prior probability that a given change of hand falls there."""
    words, boundaries = passages.words.to_numpy(), is_boundary(passages)
    anywhere = (words[1:] + words[:-1]) / (words[1:] + words[:-1]).sum()
    if not boundaries.any():
        return anywhere
    return (1 - AT_BOUNDARIES) * anywhere + AT_BOUNDARIES * boundaries / boundaries.sum()
