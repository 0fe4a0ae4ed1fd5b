"""Does the result hold on function words alone, which topic affects least?"""

import numpy as np

from bayesattrib.checks.finding import Finding, about_corpus, not_assessed
from bayesattrib.checks.inquiry import Inquiry
from bayesattrib.checks.reversals import leads, reversals
from bayesattrib.features.function_words import (
    LEAST_OF_LIST,
    LEAST_SHARE,
    function_words,
    languages,
)
from bayesattrib.features.vocabulary import word_forms


def modelled_function_words(inquiry: Inquiry) -> tuple[str, np.ndarray] | None:
    """The language, and the positions of its function words among the features.

    The fitted rates tell the language, because a saved fit has no known texts to tell it by.
    """
    words, settings = inquiry.words_by_frequency, inquiry.result.counts.settings
    forms = [word_forms(inquiry.scorer.vocabulary.labels[word])[0] for word in words]
    rate = inquiry.scorer.predictive.rate[:-1].mean(0)
    lists = {name: set(function_words(name, settings)) for name in languages()}
    found = {
        name: words[np.array([form in listed for form in forms], bool)]
        for name, listed in lists.items()
    }
    language = max(found, key=lambda name: rate[found[name]].sum())
    common = rate[found[language]].sum() > LEAST_SHARE * rate[words].sum()
    varied = len(found[language]) >= LEAST_OF_LIST * min(len(lists[language]), len(words))
    return (language, found[language]) if common and varied else None


def check_topic(inquiry: Inquiry) -> Finding:
    """Score the texts on the model's function words, and on nothing else."""
    if (found := modelled_function_words(inquiry)) is None:
        return not_assessed("no_function_words")
    language, words = found
    if len(words) == len(inquiry.by_frequency):
        return about_corpus(False, needless=True)
    odds = leads(inquiry, inquiry.rescored_on(words))
    return reversals(inquiry, {"function_words_only": odds}, words=len(words), language=language)
