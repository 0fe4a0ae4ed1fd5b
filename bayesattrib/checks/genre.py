"""Could genre pass for authorship?"""

import pandas as pd

from bayesattrib.checks.context import CheckContext
from bayesattrib.checks.finding import (
    OVER_BUDGET,
    SAVED_FIT,
    Finding,
    about_corpus,
    about_texts,
    not_assessed,
)
from bayesattrib.checks.reversals import refitted_leads, reversals
from bayesattrib.model.metadata import labels_in

LEAST_MATCH = 0.9


def genres(documents: pd.DataFrame) -> pd.Series:
    """Each text's genre, without regard to case; empty where none is declared."""
    return labels_in(documents.genre)


def genre_shares(documents: pd.DataFrame) -> pd.DataFrame:
    """Authors by genres: the share of each author's words."""
    words = documents.words.groupby([documents.author, genres(documents)]).sum()
    table = words.unstack(fill_value=0)
    return table.div(table.sum(axis=1), axis=0)


def declared_genres(context: CheckContext) -> pd.Series:
    """The genres of the disputed texts that have one; none if no candidate's text has."""
    own = genres(context.disputed.documents)
    return own[(own != "") & (genres(context.candidate_texts) != "").any()]


def mismatched_genres(context: CheckContext) -> list[str]:
    """The disputed genres from which some candidate has too little of their words."""
    wanted = sorted(set(declared_genres(context)))
    shares = genre_shares(context.candidate_texts).reindex(columns=wanted, fill_value=0)
    return list(shares.columns[shares.min() < LEAST_MATCH])


def nothing_to_correct(context: CheckContext) -> Finding | None:
    """The finding of any correction for genre, where the genres are undeclared or already match."""
    if declared_genres(context).empty:
        return not_assessed("no_genres")
    return None if mismatched_genres(context) else about_corpus(False, needless=True)


def check_genre(context: CheckContext) -> Finding:
    """Flag texts for which a candidate is known largely or partly from other genres."""
    own = declared_genres(context)
    if own.empty:
        return not_assessed("no_genres")
    shares = genre_shares(context.candidate_texts)
    rows = [
        (genre, author, known.get(genre, 0.0), [name for name in known.index if name != genre])
        for genre in sorted(set(own))
        for author, known in ((author, row[row > 0]) for author, row in shares.iterrows())
    ]
    table = pd.DataFrame(rows, columns=["genre", "candidate", "matching_share", "other_genres"])
    table["other_genres"] = [
        ", ".join(name or "undeclared" for name in names) for names in table.other_genres
    ]
    everyone = genre_shares(context.result.calibrated.documents).drop(columns="", errors="ignore")
    alone = everyone.columns[(everyone > 0).sum() == 1]
    worst = table[table.matching_share < LEAST_MATCH].sort_values("matching_share", kind="stable")
    return about_texts(
        own.isin(mismatched_genres(context)),
        table,
        mismatches=worst.to_dict("records"),
        confounded=[{"genre": genre, "author": everyone[genre].idxmax()} for genre in alone],
    )


def check_genre_refit(context: CheckContext) -> Finding:
    """Refit once for each mismatched genre in which the candidates can still be compared."""
    own, known = declared_genres(context), context.known
    if settled := nothing_to_correct(context):
        return settled
    if known is None:
        return not_assessed(SAVED_FIT)

    fit = context.result.calibrated
    candidates, usable = set(fit.candidates), {}
    for genre in mismatched_genres(context):
        matching = known.select(genres(known.documents) == genre)
        authors = set(matching.documents.author)
        if len(authors) > 1 and len(authors & candidates) >= min(len(candidates), 2):
            usable[genre] = matching
    found = refitted_leads(context, [(matching, fit.model) for matching in usable.values()])
    if found is None:
        return not_assessed(OVER_BUDGET)
    parts = [odds[own.index[own == genre]] for genre, odds in zip(usable, found, strict=True)]
    if not any(part.notna().any() for part in parts):
        return not_assessed("no_shared_genre")
    absent = {name for m in usable.values() for name in candidates - set(m.documents.author)}
    return reversals(context, {"same_genre_only": pd.concat(parts)}, absent=sorted(absent))


def check_distance(context: CheckContext) -> Finding:
    """Flag texts that are unlike all that was validated, or that lie in one author's domain."""
    summary = context.result.summary
    if summary.distance.isna().all():
        return not_assessed("no_distances")
    far = summary.distance > context.scorer.constants.near_distance
    inside = summary.shared_domain != ""
    table = summary[["distance", "shared_domain"]].reset_index()
    owners = sorted(set(summary.shared_domain[inside]))
    return about_texts(
        far | inside, table, far=int(far.sum()), inside=int(inside.sum()), owners=owners
    )
