"""Does the result hold on the words that do not follow a subject?"""

import numpy as np

from bayesattrib.checks.context import CheckContext
from bayesattrib.checks.finding import Finding, about_corpus, not_assessed
from bayesattrib.checks.reversals import leads, reversals
from bayesattrib.features.function_words import (
    LEAST_OF_LIST,
    LEAST_SHARE,
    function_words,
    languages,
)
from bayesattrib.features.vocabulary import word_forms


def modelled_function_words(context: CheckContext) -> tuple[str, np.ndarray] | None:
    """The language, and the positions of its function words among the features.

    The fitted rates tell the language, because a saved fit has no known texts to tell it by.
    """
    words, settings = context.words_by_frequency, context.result.counts.settings
    forms = [word_forms(context.scorer.vocabulary.labels[word])[0] for word in words]
    rate = context.scorer.frequency
    lists = {name: set(function_words(name, settings)) for name in languages()}
    found = {
        name: words[np.array([form in listed for form in forms], bool)]
        for name, listed in lists.items()
    }
    language = max(found, key=lambda name: rate[found[name]].sum())
    common = rate[found[language]].sum() > LEAST_SHARE * rate[words].sum()
    varied = len(found[language]) >= LEAST_OF_LIST * min(len(lists[language]), len(words))
    return (language, found[language]) if common and varied else None


def check_topic(context: CheckContext) -> Finding:
    """Score the texts on the model's function words, and on nothing else."""
    if (found := modelled_function_words(context)) is None:
        return not_assessed("no_function_words")
    language, words = found
    if len(words) == len(context.scorer.vocabulary.labels):
        return about_corpus(False, needless=True)
    odds = leads(context, context.rescored_on(words))
    return reversals(context, {"function_words_only": odds}, words=len(words), language=language)
