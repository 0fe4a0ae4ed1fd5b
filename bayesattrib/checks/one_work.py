"""Does the result turn on one known work?"""

import numpy as np
import pandas as pd

from bayesattrib.checks.finding import OVER_BUDGET, SAVED_FIT, Finding, not_assessed
from bayesattrib.checks.inquiry import Inquiry
from bayesattrib.checks.reversals import refitted_leads, reversals


def check_one_work(inquiry: Inquiry) -> Finding:
    """Refit without each of the candidates' works in turn, but never without an only work."""
    if (known := inquiry.known) is None:
        return not_assessed(SAVED_FIT)
    works = inquiry.candidate_texts[["author", "work"]].drop_duplicates()
    works = works[works.author.duplicated(keep=False)]
    if works.empty:
        return not_assessed("one_work_each")
    texts, model = known.documents, inquiry.result.calibrated.fit.model
    refits = (
        (known.select((texts.author != author) | (texts.work != work)), model)
        for author, work in works.itertuples(index=False)
    )
    if (found := refitted_leads(inquiry, refits)) is None:
        return not_assessed(OVER_BUDGET)
    odds, fitted = np.array(found), inquiry.result.streams.raw_ln_odds
    worst = (odds * np.sign(fitted.to_numpy())).argmin(0)
    without = pd.Series(odds[worst, np.arange(len(worst))], fitted.index)
    names = pd.Series((works.author + ": " + works.work).to_numpy()[worst], fitted.index)
    return reversals(inquiry, {"without_it": without}, {"weightiest_work": names}, works=len(works))
