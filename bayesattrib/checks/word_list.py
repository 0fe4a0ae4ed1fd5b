"""Does the result turn on which features were counted?"""

from bayesattrib.checks.finding import Finding
from bayesattrib.checks.inquiry import Inquiry
from bayesattrib.checks.reversals import leads, reversals

WORD_COUNTS = (100, 500)


def check_word_list(inquiry: Inquiry) -> Finding:
    """Keep only the commonest words, or leave out one stream at a time."""
    words, contrasts = inquiry.words_by_frequency, inquiry.result.streams
    lists = {f"commonest_{n}_words": words[:n] for n in WORD_COUNTS if n < len(words)}
    if not lists:
        every = inquiry.by_frequency
        lists = {"commoner_half": every[: (len(every) + 1) // 2]}
    variants = {name: leads(inquiry, inquiry.rescored_on(kept)) for name, kept in lists.items()}
    if len(streams := dict.fromkeys(inquiry.scorer.vocabulary.streams)) > 1:
        variants |= {f"without_{name}": contrasts.raw_ln_odds - contrasts[name] for name in streams}
    return reversals(inquiry, variants, variants_tried=len(variants))
