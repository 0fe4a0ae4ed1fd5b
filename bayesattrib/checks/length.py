"""Are the disputed texts as long as published studies ask?"""

from bayesattrib.checks.finding import Finding, about_texts
from bayesattrib.checks.inquiry import Inquiry

# Burrows (2002) offers Delta from 1,500 words. Eder (2015) found attribution stable from 2,500
# words in Latin prose, and from 5,000 in novels.
THRESHOLDS = {"burrows": 1500, "eder_low": 2500, "eder_high": 5000}


def check_length(inquiry: Inquiry) -> Finding:
    """Flag texts that fall short of Eder's range."""
    words = inquiry.disputed.documents.words
    under = {name: int((words < least).sum()) for name, least in THRESHOLDS.items()}
    flags = words < THRESHOLDS["eder_low"]
    return about_texts(flags, words.reset_index(), thresholds=THRESHOLDS, under=under)
