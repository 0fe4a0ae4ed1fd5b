"""Do parts of the corpus follow different spelling conventions?"""

from bayesattrib.checks.finding import SAVED_FIT, Finding, about_corpus, not_assessed
from bayesattrib.checks.inquiry import Inquiry
from bayesattrib.counts.conventions import CONVENTIONS, convention_notices


def check_spelling(inquiry: Inquiry) -> Finding:
    """Look for a convention that some texts nearly always follow and others never do."""
    if inquiry.known is None:
        return not_assessed(SAVED_FIT)
    differences = convention_notices(inquiry.result.counts)
    compared = [f"{one}/{other}" for one, other, *_ in CONVENTIONS]
    return about_corpus(differences, differences=differences, compared=compared)
