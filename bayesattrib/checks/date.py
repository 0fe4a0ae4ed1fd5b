"""Were the known texts written at about the time of the disputed one?"""

import numpy as np
import pandas as pd

from bayesattrib.checks.finding import Finding, about_texts, not_assessed
from bayesattrib.checks.inquiry import Inquiry

FAR_YEARS = 10
MOST_FAR = 0.25


def check_date(inquiry: Inquiry) -> Finding:
    """Flag texts from which much of either leading candidate's dated writing is far in time."""
    dated = inquiry.candidate_texts.dropna(subset="year")
    years = inquiry.disputed.documents.year.dropna()
    pairs = inquiry.result.streams.loc[years.index, ["candidate", "rival"]]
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
        undated=len(inquiry.candidate_texts) - len(dated),
    )
