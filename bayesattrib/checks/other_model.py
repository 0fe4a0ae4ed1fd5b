"""Does another model, fitted to the same features, name the same candidate?"""

from dataclasses import replace

from bayesattrib.checks.finding import OVER_BUDGET, SAVED_FIT, Finding, not_assessed
from bayesattrib.checks.inquiry import Inquiry
from bayesattrib.checks.reversals import refitted_leads, reversals
from bayesattrib.model.specification import DEFAULT_MODEL, load_model

COMPILING_SECONDS = 2.0


def check_other_model(inquiry: Inquiry) -> Finding:
    """Refit the default model as a Poisson one, and any other as the default."""
    if inquiry.known is None:
        return not_assessed(SAVED_FIT)
    model = inquiry.result.calibrated.fit.model
    name = "poisson" if model.likelihood == DEFAULT_MODEL else DEFAULT_MODEL
    other = replace(load_model(name), features=model.features)
    found = refitted_leads(inquiry, [(inquiry.known, other)], COMPILING_SECONDS)
    if found is None:
        return not_assessed(OVER_BUDGET)
    return reversals(inquiry, {f"{name}_model": found[0]}, model=name)
