"""Could the corpus itself mislead: by overlap, date, balance, spelling, edition or length?"""

import numpy as np
import pandas as pd

from bayesattrib.checks.context import CheckContext
from bayesattrib.checks.finding import Finding, about_corpus, about_texts, not_assessed
from bayesattrib.counts.editions.notices import edition_notices

FAR_YEARS = 10
MOST_FAR = 0.25
MOST_RATIO = 3
# Burrows (2002) offers Delta from 1,500 words. Eder (2015) found attribution stable from 2,500
# words in Latin prose, and from 5,000 in novels.
THRESHOLDS = {"burrows": 1500, "eder_low": 2500, "eder_high": 5000}


def check_overlap(context: CheckContext) -> Finding:
    """Flag texts that share a passage with a known one."""
    result = context.result
    if result.overlaps.empty and not len(result.calibrated.fingerprint):
        return not_assessed("no_word_order")
    table = result.overlaps.rename(columns={"other": "known_text"})
    return about_texts(
        result.summary.overlaps_known_text,
        table,
        left_out=int(result.summary.words_left_out.sum()),
        whole=int(
            (result.summary.overlaps_known_text & (result.summary.words_left_out == 0)).sum()
        ),
    )


def check_date(context: CheckContext) -> Finding:
    """Flag texts from which much of either leading candidate's dated writing is far in time."""
    dated = context.candidate_texts.dropna(subset="year")
    years = context.disputed.documents.year.dropna()
    pairs = context.result.streams.loc[years.index, ["candidate", "rival"]]
    own = dict(list(dated.groupby("author")))
    rows = []
    for text, *authors in pairs.itertuples():
        for author in filter(own.__contains__, authors):
            year, words = own[author].year, own[author].words
            far = np.average((year - years[text]).abs() > FAR_YEARS, weights=words)
            rows.append((text, years[text], author, year.min(), year.max(), far))
    if not rows:
        return not_assessed("no_years")
    columns = ["text", "year", "candidate", "first_year", "last_year", "distant_share"]
    table = pd.DataFrame(rows, columns=columns)
    distant = table.distant_share > MOST_FAR
    return about_texts(
        distant.groupby(table.text, sort=False).any(),
        table,
        years=FAR_YEARS,
        candidates=sorted(set(table.candidate[distant])),
        undated=len(context.candidate_texts) - len(dated),
    )


def check_imbalance(context: CheckContext) -> Finding:
    """Compare the candidates' known words, and how often each was missed when held out."""
    table = context.candidate_texts.groupby("author").agg(
        works=("work", "nunique"), words=("words", "sum")
    )
    if len(table) < 2:
        return not_assessed("one_candidate")
    trials = context.result.calibrated.calibration.record.query("not outsider")
    wrong = (trials.chosen != trials.author).groupby(trials.author).agg(["size", "sum"])
    table[["trials", "wrong"]] = wrong.reindex(table.index, fill_value=0).astype(int)
    ratio = table.words.max() / table.words.min()
    return about_corpus(
        ratio > MOST_RATIO,
        table.reset_index(),
        ratio=ratio,
        most=table.words.idxmax(),
        least=table.words.idxmin(),
    )


def check_spelling(context: CheckContext) -> Finding:
    """List what counting took for an edition's, and merged or set aside."""
    counts = context.result.counts
    if "merges" not in (counts.settings.get("learned") or {}):
        return not_assessed("spelling_kept")
    differences = edition_notices(counts.settings, counts.respelt)
    return about_corpus(differences, differences=differences)


def check_edition(context: CheckContext) -> Finding:
    """Compare the `edition` column of the known and the disputed texts."""
    texts = pd.concat([context.result.calibrated.documents, context.disputed.documents])
    edition = texts.get("edition", pd.Series("", texts.index)).fillna("").astype(str)
    named = sorted(set(edition) - {""})
    if len(named) < 2 and (edition == "").any():
        return not_assessed("no_editions")
    table = texts.assign(edition=edition.to_numpy()).groupby(["edition", "role", "author"]).size()
    return about_corpus(len(named) > 1, table.reset_index(name="texts"), editions=named)


def check_length(context: CheckContext) -> Finding:
    """Flag texts that fall short of Eder's range."""
    words = context.disputed.documents.words
    under = {name: int((words < least).sum()) for name, least in THRESHOLDS.items()}
    flags = words < THRESHOLDS["eder_low"]
    return about_texts(flags, words.reset_index(), thresholds=THRESHOLDS, under=under)
