"""Does the result turn on the model's prior for how far authors differ?"""

import math

from bayesattrib.checks.finding import OVER_BUDGET, SAVED_FIT, Finding, not_assessed
from bayesattrib.checks.inquiry import Inquiry
from bayesattrib.checks.reversals import refitted_leads, reversals
from bayesattrib.fitting.fit import Fit
from bayesattrib.model.priors import Prior
from bayesattrib.model.specification import TWO_CANDIDATE_MODEL, Model

SPREADS = {"authors_half_as_far_apart": 0.5, "authors_twice_as_far_apart": 2.0}


def with_spread(fit: Fit, factor: float) -> Model:
    """The model with the spread of authors' rates fixed at a multiple of what was fitted.

    Thousands of words would overrule a prior that was merely shifted, and nothing would be tested.
    """

    def fitted(name: str) -> float:
        prior = dict(fit.model.priors)[name]
        return float(fit.posterior["posterior"][name].mean()) if isinstance(prior, Prior) else prior

    if fit.model.likelihood == TWO_CANDIDATE_MODEL:
        return fit.model.with_priors(beta1=fitted("beta1") / factor**2)
    return fit.model.with_priors(scale_level=fitted("scale_level") + math.log(factor))


def check_priors(inquiry: Inquiry) -> Finding:
    """Refit with stronger and with weaker shrinkage."""
    if inquiry.known is None:
        return not_assessed(SAVED_FIT)
    models = [with_spread(inquiry.result.calibrated.fit, factor) for factor in SPREADS.values()]
    found = refitted_leads(inquiry, [(inquiry.known, model) for model in models])
    if found is None:
        return not_assessed(OVER_BUDGET)
    return reversals(inquiry, dict(zip(SPREADS, found, strict=True)))
