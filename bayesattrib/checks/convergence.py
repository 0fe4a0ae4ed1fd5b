"""Did the fit converge?"""

from bayesattrib.checks.finding import Finding, about_corpus
from bayesattrib.checks.inquiry import Inquiry


def check_convergence(inquiry: Inquiry) -> Finding:
    """Pass on what the engine measured of itself."""
    measured = dict(inquiry.result.calibrated.fit.diagnostics)
    measured.pop("versions", None)
    return about_corpus(not measured["converged"], **measured)
