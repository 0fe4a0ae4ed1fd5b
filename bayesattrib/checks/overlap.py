"""Does a disputed text share a passage with a known one?"""

from bayesattrib.checks.finding import Finding, about_texts, not_assessed
from bayesattrib.checks.inquiry import Inquiry


def check_overlap(inquiry: Inquiry) -> Finding:
    """Flag texts that the model has partly seen already."""
    result = inquiry.result
    if result.overlaps.empty and not len(result.calibrated.fingerprint):
        return not_assessed("no_word_order")
    table = result.overlaps.rename(columns={"other": "known_text"})
    return about_texts(result.summary.overlaps_known_text, table)
