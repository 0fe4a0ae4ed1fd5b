"""Cutting texts into passages, each of which remembers its text."""

import numpy as np
import pandas as pd

from bayesattrib.counts.counts import BLOCK_WORDS, Counts


def cut_passages(counts: Counts, words: int, most: int | None = None) -> pd.DataFrame:
    """Passages of about `words` words that do not overlap, in the form of `Counts.spans`.

    A text gives as many as fit, or `most` spread evenly along it; a shorter text gives none.
    """
    spans = counts.spans()
    size = max(round(words / BLOCK_WORDS), 1)
    blocks = (spans.stop - spans["first"]).to_numpy()
    number = blocks // size if most is None else np.minimum(blocks // size, most)
    text = np.repeat(np.arange(len(spans)), number)
    place = np.arange(len(text)) - np.repeat(np.cumsum(number) - number, number)
    # Each passage sits in the middle of its share of the text, away from title pages.
    share = blocks[text] / number[text]
    first = spans["first"].to_numpy()[text] + (place * share + (share - size) / 2 + 1e-9).astype(
        int
    )
    ends = np.concatenate([[0], np.cumsum(counts.block_words)])
    return pd.DataFrame(
        {
            "text": spans.text.to_numpy()[text],
            "first": first,
            "stop": first + size,
            "words": ends[first + size] - ends[first],
        }
    )
