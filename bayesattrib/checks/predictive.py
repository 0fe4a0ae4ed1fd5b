"""Posterior predictive checks: do the commonest counts fall where the model expects them?"""

import numpy as np
import pandas as pd
from scipy.special import bdtrc, betainc

from bayesattrib.checks.finding import SAVED_FIT, Finding, about_corpus, about_texts, not_assessed
from bayesattrib.checks.inquiry import Inquiry, cut_down
from bayesattrib.fitting.scoring import score_text

FEATURES = 200
OUTSIDE = 0.1  # of counts should lie outside their central predictive range
MOST_FOR_KNOWN, MOST_FOR_DISPUTED = 0.15, 0.2
CHANCE = 0.001
MOST_KNOWN_TEXTS = 200


def outside_share(observed: np.ndarray, mean: np.ndarray, shape: np.ndarray) -> float:
    """The share of counts in the tails of their negative binomials.

    A count that straddles an edge is counted in part, so the expected share is exactly `OUTSIDE`.
    """
    shape = shape.astype(float)
    success = shape / (shape + mean)
    upper = betainc(shape, observed + 1, success)
    lower = np.where(observed > 0, betainc(shape, np.maximum(observed, 1), success), 0)
    low, high = np.clip([lower, upper], OUTSIDE / 2, 1 - OUTSIDE / 2)
    return float(1 - np.mean((high - low) / np.maximum(upper - lower, 1e-300)))


def outside_shares(inquiry: Inquiry, counts: np.ndarray, texts: pd.DataFrame) -> pd.Series:
    """Each text's share under its `author`, given its own place on the factors."""
    features = inquiry.by_frequency[:FEATURES]
    predictive, shares = cut_down(inquiry.scorer.predictive, features), []
    for observed, words, author in zip(counts[:, features], texts.words, texts.author, strict=True):
        score, row = score_text(predictive, observed, words), inquiry.scorer.authors.index(author)
        shares.append(outside_share(observed, score.words(row)[1], score.shape[row]))
    return pd.Series(shares, texts.index, name="outside_share")


def is_excess[T: (float, pd.Series)](share: T, counts: int, most: float) -> T:
    """Whether a share is both large and beyond chance."""
    return (share > most) & (bdtrc(np.ceil(share * counts) - 1, counts, OUTSIDE) < CHANCE)


def check_known_fit(inquiry: Inquiry) -> Finding:
    """Warn if the known texts vary more than the model allows."""
    if (known := inquiry.known) is None:
        return not_assessed(SAVED_FIT)
    step = -(-len(known.documents) // MOST_KNOWN_TEXTS)
    known = known.select(np.arange(len(known.documents)) % step == 0)
    shares = outside_shares(inquiry, inquiry.tabulator.passages(known.spans()), known.documents)
    features = len(inquiry.by_frequency[:FEATURES])
    return about_corpus(
        is_excess(shares.mean(), features * len(shares), MOST_FOR_KNOWN),
        shares.groupby(known.documents.author).mean().reset_index(),
        share=shares.mean(),
        expected=OUTSIDE,
        features=features,
    )


def check_disputed_fit(inquiry: Inquiry) -> Finding:
    """Flag texts that even their best candidate fits badly."""
    best = inquiry.result.streams.candidate
    shares = outside_shares(
        inquiry, inquiry.observed, inquiry.disputed.documents.assign(author=best)
    )
    return about_texts(
        is_excess(shares, len(inquiry.by_frequency[:FEATURES]), MOST_FOR_DISPUTED),
        pd.concat([best.rename("best_candidate"), shares], axis=1).reset_index(),
        share=shares.mean(),
        expected=OUTSIDE,
    )
