"""How far does genre move word rates, and what would correcting for it do to the odds?

Only an author who is known in two genres can show this. Each genre's counts are set against that
author's fitted rates, and the difference is shrunk by the noise that the model expects in it.
"""

from dataclasses import dataclass, replace

import numpy as np
import pandas as pd

from bayesattrib.checks.budget import scoring_cost
from bayesattrib.checks.finding import OVER_BUDGET, SAVED_FIT, Finding, not_assessed
from bayesattrib.checks.genre import declared_genres, genres, mismatched_genres, nothing_to_correct
from bayesattrib.checks.inquiry import Inquiry
from bayesattrib.checks.reversals import leads, reversals
from bayesattrib.counts.counts import Counts


@dataclass(frozen=True)
class Shift:
    """From one genre to another, in natural-log rate: by feature, and its spread over features."""

    by_feature: np.ndarray
    sd: float
    authors: list[str]
    works: int  # on the side that has fewer


def departure(inquiry: Inquiry, texts: Counts, author: str) -> tuple[np.ndarray, np.ndarray]:
    """Log observed over expected counts in some of an author's texts, and its variance."""
    predictive, row = inquiry.scorer.predictive, inquiry.scorer.authors.index(author)
    words, works = texts.documents.words.sum(), texts.documents.work.nunique()
    observed = inquiry.tabulator.passages(texts.spans()).sum(0) + 0.5
    expected = predictive.rate[row] * words + 0.5
    variance = 1 / expected + predictive.variation[row] / works + predictive.burst / words
    return np.log(observed / expected), variance


def estimate_shift(inquiry: Inquiry, known: Counts, start: str, end: str) -> Shift | None:
    """Pool the authors who wrote in both genres; None if nobody did."""
    author, genre = known.documents.author, genres(known.documents)
    both = sorted(set(author[genre == start]) & set(author[genre == end]))
    if not both:
        return None
    precision, weighted, works = np.zeros(1), np.zeros(1), np.zeros(2, int)
    for name in both:
        sides = [known.select((author == name) & (genre == side)) for side in (start, end)]
        (before, one), (after, other) = (departure(inquiry, side, name) for side in sides)
        precision = precision + 1 / (one + other)
        weighted = weighted + (after - before) / (one + other)
        works += [side.documents.work.nunique() for side in sides]
    raw, noise = weighted / precision, 1 / precision
    spread = max(float(np.average(raw**2 - noise, weights=precision)), 0.0)
    return Shift(raw * spread / (spread + noise), spread**0.5, both, int(works.min()))


def reliance(inquiry: Inquiry, known: Counts, genre: str) -> np.ndarray:
    """Hypotheses by features: the share of what is known of each rate that comes from a genre."""
    shares = np.zeros(inquiry.scorer.predictive.rate.shape)
    author, own = known.documents.author, genres(known.documents)
    for name in set(author[own == genre]):
        precision = {
            each: 1 / departure(inquiry, known.select((author == name) & (own == each)), name)[1]
            for each in sorted(set(own[author == name]))
        }
        shares[inquiry.scorer.authors.index(name)] = precision[genre] / sum(precision.values())
    return shares


def check_genre_shift(inquiry: Inquiry) -> Finding:
    """Move each author's rates into the disputed genre, and score again."""
    own, known, predictive = declared_genres(inquiry), inquiry.known, inquiry.scorer.predictive
    if settled := nothing_to_correct(inquiry):
        return settled
    if known is None:
        return not_assessed(SAVED_FIT)
    mismatched = mismatched_genres(inquiry)
    if not inquiry.budget.allows(scoring_cost(predictive, int(own.isin(mismatched).sum()))):
        return not_assessed(OVER_BUDGET)

    words, parts, shifts, unbridged = inquiry.disputed.documents.words, [], [], set()
    for genre in mismatched:
        moves = []
        for other in sorted(set(genres(known.documents)) - {genre, ""}):
            if (shift := estimate_shift(inquiry, known, other, genre)) is None:
                unbridged.add(other)
                continue
            moves.append(reliance(inquiry, known, other) * shift.by_feature)
            described = {"start": other, "end": genre, "authors": shift.authors}
            shifts.append(described | {"works": shift.works, "typical": np.expm1(shift.sd)})
        if moves:
            rate = (predictive.rate * np.exp(sum(moves))).astype(np.float32)
            rows = words.index.isin(own.index[own == genre])
            moved = inquiry.densities(
                replace(predictive, rate=rate), inquiry.observed[rows], words[rows]
            )
            parts.append(leads(inquiry, moved))
    if not parts:
        return not_assessed("no_bridge")
    variants = {"corrected_for_genre": pd.concat(parts)}
    return reversals(inquiry, variants, shifts=shifts, unbridged=sorted(unbridged))
