"""Does the result hold on known texts of the disputed text's own genre?"""

import pandas as pd

from bayesattrib.checks.finding import OVER_BUDGET, SAVED_FIT, Finding, not_assessed
from bayesattrib.checks.genre import declared_genres, genres, mismatched_genres, nothing_to_correct
from bayesattrib.checks.inquiry import Inquiry
from bayesattrib.checks.reversals import refitted_leads, reversals


def check_genre_refit(inquiry: Inquiry) -> Finding:
    """Refit once for each mismatched genre in which the candidates can still be compared."""
    own, known = declared_genres(inquiry), inquiry.known
    if settled := nothing_to_correct(inquiry):
        return settled
    if known is None:
        return not_assessed(SAVED_FIT)

    fit = inquiry.result.calibrated
    candidates, usable = set(fit.candidates), {}
    for genre in mismatched_genres(inquiry):
        matching = known.select(genres(known.documents) == genre)
        authors = set(matching.documents.author)
        if len(authors) > 1 and len(authors & candidates) >= min(len(candidates), 2):
            usable[genre] = matching
    found = refitted_leads(inquiry, [(matching, fit.fit.model) for matching in usable.values()])
    if found is None:
        return not_assessed(OVER_BUDGET)
    parts = [odds[own.index[own == genre]] for genre, odds in zip(usable, found, strict=True)]
    if not any(part.notna().any() for part in parts):
        return not_assessed("no_shared_genre")
    absent = {name for m in usable.values() for name in candidates - set(m.documents.author)}
    return reversals(inquiry, {"same_genre_only": pd.concat(parts)}, absent=sorted(absent))
