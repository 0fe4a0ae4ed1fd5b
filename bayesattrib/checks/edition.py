"""Do the texts come from one edition?"""

import pandas as pd

from bayesattrib.checks.finding import Finding, about_corpus, not_assessed
from bayesattrib.checks.inquiry import Inquiry


def check_edition(inquiry: Inquiry) -> Finding:
    """Compare the `edition` column of the known and the disputed texts."""
    texts = pd.concat([inquiry.result.calibrated.documents, inquiry.disputed.documents])
    edition = texts.get("edition", pd.Series("", texts.index)).fillna("").astype(str)
    named = sorted(set(edition) - {""})
    if len(named) < 2 and (edition == "").any():
        return not_assessed("no_editions")
    table = texts.assign(edition=edition.to_numpy()).groupby(["edition", "role", "author"]).size()
    return about_corpus(len(named) > 1, table.reset_index(name="texts"), editions=named)
