"""Does a long text look like the work of more than one hand?"""

from bayesattrib.attribution.segments import LONG_ENOUGH, looks_mixed
from bayesattrib.attribution.segments_evidence import consecutive_passages
from bayesattrib.checks.budget import scoring_cost
from bayesattrib.checks.finding import OVER_BUDGET, Finding, about_texts, not_assessed
from bayesattrib.checks.inquiry import Inquiry


def check_mixed(inquiry: Inquiry) -> Finding:
    """Flag texts in which a change of hand is likelier than none."""
    long = inquiry.disputed.select(inquiry.disputed.documents.words >= LONG_ENOUGH)
    passages = len(consecutive_passages(long)) if len(long.documents) else 0
    if not inquiry.budget.allows(scoring_cost(inquiry.scorer.predictive, passages)):
        return not_assessed(OVER_BUDGET)
    if (table := looks_mixed(inquiry.result)).empty:
        return not_assessed("no_long_texts")
    return about_texts(table.probability_mixed > 0.5, table.reset_index(names="text"))
