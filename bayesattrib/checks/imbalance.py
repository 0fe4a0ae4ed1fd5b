"""Is much more known of one candidate than of another?"""

from bayesattrib.checks.finding import Finding, about_corpus, not_assessed
from bayesattrib.checks.inquiry import Inquiry

MOST_RATIO = 3


def check_imbalance(inquiry: Inquiry) -> Finding:
    """Compare the candidates' known words, and how often each was missed when held out."""
    table = inquiry.candidate_texts.groupby("author").agg(
        works=("work", "nunique"), words=("words", "sum")
    )
    if len(table) < 2:
        return not_assessed("one_candidate")
    trials = inquiry.result.calibrated.calibration.record.query("not outsider")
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
