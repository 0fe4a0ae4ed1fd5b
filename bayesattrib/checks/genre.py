"""Are the candidates known from the genre of the disputed text?"""

import pandas as pd

from bayesattrib.checks.finding import Finding, about_corpus, about_texts, not_assessed
from bayesattrib.checks.inquiry import Inquiry

LEAST_MATCH = 0.9


def genres(documents: pd.DataFrame) -> pd.Series:
    """Each text's genre, without regard to case; empty where none is declared."""
    return documents.genre.str.strip().str.casefold()


def genre_shares(documents: pd.DataFrame) -> pd.DataFrame:
    """Authors by genres: the share of each author's words."""
    words = documents.words.groupby([documents.author, genres(documents)]).sum()
    table = words.unstack(fill_value=0)
    return table.div(table.sum(axis=1), axis=0)


def declared_genres(inquiry: Inquiry) -> pd.Series:
    """The genres of the disputed texts that have one; none if no candidate's text has."""
    own = genres(inquiry.disputed.documents)
    return own[(own != "") & (genres(inquiry.candidate_texts) != "").any()]


def mismatched_genres(inquiry: Inquiry) -> list[str]:
    """The disputed genres from which some candidate has too little of their words."""
    wanted = sorted(set(declared_genres(inquiry)))
    shares = genre_shares(inquiry.candidate_texts).reindex(columns=wanted, fill_value=0)
    return list(shares.columns[shares.min() < LEAST_MATCH])


def nothing_to_correct(inquiry: Inquiry) -> Finding | None:
    """The finding of any correction for genre, where the genres are undeclared or already match."""
    if declared_genres(inquiry).empty:
        return not_assessed("no_genres")
    return None if mismatched_genres(inquiry) else about_corpus(False, needless=True)


def check_genre(inquiry: Inquiry) -> Finding:
    """Flag texts for which a candidate is known largely or partly from other genres."""
    own = declared_genres(inquiry)
    if own.empty:
        return not_assessed("no_genres")
    shares = genre_shares(inquiry.candidate_texts)
    rows = [
        (genre, author, known.get(genre, 0.0), [name for name in known.index if name != genre])
        for genre in sorted(set(own))
        for author, known in ((author, row[row > 0]) for author, row in shares.iterrows())
    ]
    table = pd.DataFrame(rows, columns=["genre", "candidate", "matching_share", "other_genres"])
    table["other_genres"] = [
        ", ".join(name or "undeclared" for name in names) for names in table.other_genres
    ]
    everyone = genre_shares(inquiry.result.calibrated.documents).drop(columns="", errors="ignore")
    alone = everyone.columns[(everyone > 0).sum() == 1]
    worst = table[table.matching_share < LEAST_MATCH].sort_values("matching_share", kind="stable")
    return about_texts(
        own.isin(mismatched_genres(inquiry)),
        table,
        mismatches=worst.to_dict("records"),
        confounded=[{"genre": genre, "author": everyone[genre].idxmax()} for genre in alone],
    )
