"""Does the result turn on the model's allowance for clumping and for words that move together?"""

from dataclasses import replace

from bayesattrib.checks.budget import scoring_cost
from bayesattrib.checks.finding import OVER_BUDGET, Finding, about_corpus, not_assessed
from bayesattrib.checks.inquiry import Inquiry
from bayesattrib.checks.reversals import leads, reversals


def check_dispersion(inquiry: Inquiry) -> Finding:
    """Score with the fitted rates, but without the factors, and then as Poisson counts."""
    # Without clumping a lone candidate always loses to the newcomer, whose rates stay uncertain.
    if len(inquiry.result.calibrated.candidates) < 2:
        return not_assessed("one_candidate")
    fitted = inquiry.scorer.predictive
    independent = replace(fitted, loading=fitted.loading[:0])
    plainer = {"independent_words": independent} if len(fitted.loading) else {}
    if fitted.variation.any() or fitted.burst.any():
        none = {"variation": 0 * fitted.variation, "burst": 0 * fitted.burst}
        plainer["no_clumping"] = replace(independent, **none)
    if not plainer:
        return about_corpus(False, needless=True)
    if not inquiry.budget.allows(scoring_cost(independent, len(plainer) * len(inquiry.observed))):
        return not_assessed(OVER_BUDGET)
    variants = {name: leads(inquiry, inquiry.rescored(each)) for name, each in plainer.items()}
    return reversals(inquiry, variants)
