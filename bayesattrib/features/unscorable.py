"""Telling the disputed texts that are not prose or verse in the known texts' language."""

import re
from collections.abc import Mapping

import numpy as np
import pandas as pd

from bayesattrib.counts.counts import WORDS, Counts

FIGURE = re.compile(r"\d+(?:[.,:/-]\d+)*")
LEAST_FIGURES, FIGURES_PER_WORD = 20, 2
SHORTEST_JUDGED, SMALLEST_REFERENCE = 30, 1000  # words
COMMON_WORDS = 100
# Real texts of any genre or century score over 0.44, and the nearest languages under 0.39. The
# score of a short text is allowed to fall short by `LEEWAY` over the root of its length.
LEAST_LIKENESS, LEEWAY = 0.42, 1.5
LEAST_VARIETY = 0.1


def unscorable_texts(counts: Counts, common: Mapping[str, float] | None = None) -> dict[str, str]:
    """The disputed texts that can have no odds among the candidates, each with the reason.

    They are compared with the known texts' commonest words, which `counts.settings` records. For
    counts or a fit without that record, the known texts in `counts` serve, or else `common`: some
    hundreds of the known texts' commonest words, with their rates per word.
    """
    disputed, rates = counts.disputed(), known_rates(counts, common or {})
    places, totals = counts.streams[WORDS].find(rates.index), disputed.totals()
    listed = totals[:, places[places >= 0]].astype(float)
    texts, reasons = counts.disputed_corpus.texts if counts.disputed_corpus else {}, {}
    for row, (name, length) in enumerate(disputed.documents.words.items()):
        figures = sum(1 for _ in FIGURE.finditer(texts.get(name, "")))
        uses = np.zeros(len(rates))
        uses[places >= 0] = listed[[row]].toarray()[0]
        if figures >= max(LEAST_FIGURES, FIGURES_PER_WORD * length):
            reasons[name] = f"It is hardly prose: it has {figures:,} figures to {length:,} words."
        # A table of counts may list only some of a text's words.
        elif len(rates) and (own := totals[[row]]).sum() == length >= SHORTEST_JUDGED:
            reasons[name] = strangeness(uses, rates.to_numpy(), length, own.count_nonzero())
    return {name: reason for name, reason in reasons.items() if reason}


def known_rates(counts: Counts, common: Mapping[str, float]) -> pd.Series:
    """The rates of the known texts' commonest words, highest first; none if there are too few."""
    known, learned = counts.known(), counts.settings.get("learned")
    if learned:
        uses, length = pd.Series(learned["words"]), learned["length"]
    elif len(known.documents):
        uses = pd.Series(known.totals().sum(0), counts.streams[WORDS].terms)
        length = known.documents.words.sum()
    else:
        return pd.Series(common, dtype=float).sort_values(ascending=False, kind="stable")
    # A word that was seen once says little of how often it will be seen again.
    uses = uses[(uses > 1) & (length >= SMALLEST_REFERENCE)]
    return uses.sort_values(ascending=False, kind="stable") / length


def strangeness(uses: np.ndarray, rates: np.ndarray, length: int, distinct: int) -> str:
    """Why a text with these uses of the known texts' words is not like them; empty if it is."""
    expected = rates * length
    # A related language has a few of the common words, so none may count for much over its due.
    common = np.minimum(uses, np.ceil(2 * expected))[:COMMON_WORDS].sum()
    likeness = (common / expected[:COMMON_WORDS].sum() + uses.sum() / expected.sum()) / 2
    if likeness < LEAST_LIKENESS - LEEWAY / np.sqrt(length):
        return (
            f"It seems to be in another language, or to be gibberish: {uses.sum() / length:.0%} of "
            f"its words are common in the known texts, against {rates.sum():.0%} of their own."
        )
    if distinct < LEAST_VARIETY * -np.expm1(-expected).sum():
        return f"It is hardly prose: its {length:,} words are only {distinct:,} different ones."
    return ""
