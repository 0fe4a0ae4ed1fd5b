"""Does the result turn on one word?"""

from collections import defaultdict

import pandas as pd

from bayesattrib.checks.finding import Finding
from bayesattrib.checks.inquiry import Inquiry
from bayesattrib.checks.reversals import reversals
from bayesattrib.counts.counts import OTHER_TOKEN, PAIRS


def check_one_word(inquiry: Inquiry) -> Finding:
    """Take out the word that does most for the result, and the strong pairs that hold it."""
    fitted = inquiry.result.streams.raw_ln_odds
    parts: dict[str, dict[str, float]] = {text: defaultdict(float) for text in fitted.index}
    evidence = inquiry.result.evidence[["text", "word", "stream", "raw_ln_odds"]]
    for text, feature, stream, odds in evidence.itertuples(index=False):
        tokens = sorted(set(feature.split(" ")) - {OTHER_TOKEN}) if stream == PAIRS else []
        for token in tokens or [feature]:
            parts[text][token] += odds
    word = {
        text: (max if fitted[text] >= 0 else min)(own, key=own.__getitem__)
        for text, own in parts.items()
    }
    without = fitted - [parts[text][word[text]] for text in fitted.index]
    return reversals(inquiry, {"without_it": without}, {"strongest_word": pd.Series(word)})
