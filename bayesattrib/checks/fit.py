"""Did the fit converge, and do the texts look as the model expects?"""

from collections.abc import Iterable
from dataclasses import replace

import numpy as np
import pandas as pd
from scipy.special import bdtrc, betainc

from bayesattrib.checks.budget import scoring_cost
from bayesattrib.checks.context import CheckContext
from bayesattrib.checks.finding import (
    OVER_BUDGET,
    SAVED_FIT,
    Finding,
    about_corpus,
    about_texts,
    not_assessed,
)
from bayesattrib.prediction.negative_binomial import NegativeBinomialForm
from bayesattrib.prediction.scorer import Text
from bayesattrib.segmentation.following import divisible_texts, uncalibrated_hands
from bayesattrib.segmentation.passages import LONG_ENOUGH

FEATURES = 200
OUTSIDE = 0.1  # of counts should lie outside their central predictive range
MOST_FOR_KNOWN, MOST_FOR_DISPUTED = 0.15, 0.2
CHANCE = 0.001
MOST_KNOWN_TEXTS = 200


def check_convergence(context: CheckContext) -> Finding:
    """Pass on what the engine measured of itself."""
    measured = dict(context.result.calibrated.fit.diagnostics)
    measured.pop("versions", None)
    return about_corpus(not measured["converged"], **measured)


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


def outside_shares(context: CheckContext, texts: Iterable[Text], authors: pd.Series) -> pd.Series:
    """Each text's share under its author, given its own place on the factors."""
    features = context.scorer.by_frequency[:FEATURES]
    scorer, shares = context.scorer.restricted(features), []
    for text, author in zip(texts, authors, strict=True):
        observed, row = text.counts[features], scorer.authors.index(author)
        score = scorer.score(replace(text, counts=observed))
        shares.append(outside_share(observed, score.words(row)[1], score.cells.shape[row]))
    return pd.Series(shares, authors.index, name="outside_share")


def is_excess[T: (float, pd.Series)](share: T, counts: int, most: float) -> T:
    """Whether a share is both large and beyond chance."""
    return (share > most) & (bdtrc(np.ceil(share * counts) - 1, counts, OUTSIDE) < CHANCE)


def check_known_fit(context: CheckContext) -> Finding:
    """Warn if the known texts vary more than the model allows."""
    if (known := context.known) is None:
        return not_assessed(SAVED_FIT)
    if not isinstance(context.scorer.form, NegativeBinomialForm):
        return not_assessed("own_likelihood")
    step = -(-len(known.documents) // MOST_KNOWN_TEXTS)
    known = known.select(np.arange(len(known.documents)) % step == 0)
    shares = outside_shares(context, context.scorer.texts(known), known.documents.author)
    features = len(context.scorer.by_frequency[:FEATURES])
    return about_corpus(
        is_excess(shares.mean(), features * len(shares), MOST_FOR_KNOWN),
        shares.groupby(known.documents.author).mean().reset_index(),
        share=shares.mean(),
        expected=OUTSIDE,
        features=features,
    )


def check_disputed_fit(context: CheckContext) -> Finding:
    """Flag texts that even their best candidate fits badly."""
    if not isinstance(context.scorer.form, NegativeBinomialForm):
        return not_assessed("own_likelihood")
    best = context.result.streams.candidate
    shares = outside_shares(context, context.texts, best)
    return about_texts(
        is_excess(shares, len(context.scorer.by_frequency[:FEATURES]), MOST_FOR_DISPUTED),
        pd.concat([best.rename("best_candidate"), shares], axis=1).reset_index(),
        share=shares.mean(),
        expected=OUTSIDE,
    )


def check_mixed(context: CheckContext) -> Finding:
    """Flag texts in which a change of hand is likelier than none."""
    words = context.disputed.documents.words
    if not (texts := divisible_texts(context.result, words.index[words >= LONG_ENOUGH])):
        return not_assessed("no_long_texts")
    if not context.budget.allows(scoring_cost(context.scorer, sum(map(len, texts.values())))):
        return not_assessed(OVER_BUDGET)
    rest = {name: own for name, own in texts.items() if name not in context.hands}
    hands = {**context.hands, **uncalibrated_hands(context.result, rest)}
    table = pd.concat([hands[name].summary() for name in texts]).set_axis(list(texts))
    return about_texts(table.probability_mixed > 0.5, table.reset_index(names="text"))
