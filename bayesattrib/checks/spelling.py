"""Do parts of the corpus follow different spelling conventions?"""

from bayesattrib.checks.finding import Finding, about_corpus, not_assessed
from bayesattrib.checks.inquiry import Inquiry
from bayesattrib.counts.editions.notices import edition_notices


def check_spelling(inquiry: Inquiry) -> Finding:
    """List what counting took for an edition's, and merged or set aside."""
    counts = inquiry.result.counts
    if "merges" not in (counts.settings.get("learned") or {}):
        return not_assessed("spelling_kept")
    differences = edition_notices(counts.settings, counts.respelt)
    return about_corpus(differences, differences=differences)
