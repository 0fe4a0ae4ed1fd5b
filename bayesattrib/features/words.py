"""Choosing words from known texts."""

from collections.abc import Sequence
from pathlib import Path

import numpy as np
import pandas as pd

from bayesattrib.corpus.settings import Settings
from bayesattrib.counts.counts import WORDS, Counts
from bayesattrib.counts.spelling import read_word_list, respell, words_of
from bayesattrib.counts.words import GAP, normalise
from bayesattrib.errors import InputError
from bayesattrib.features.evenness import is_even
from bayesattrib.features.function_words import function_words, guess_language
from bayesattrib.features.rates import word_rates
from bayesattrib.features.stepwise import StepwiseSettings, select_stepwise

WordChoice = str | Path | Sequence[str]
KINDS = ("frequent", "function", "even", "distinguishing")
MOST_STARTING_WORDS = 5000


def most_frequent(terms: pd.Index, totals: np.ndarray, number: int) -> list[str]:
    """The commonest terms that occur at all; ties go by spelling, so file order has no say."""
    cutoff = np.partition(totals, -number)[-number] if 0 < number < len(totals) else 0
    common = totals >= max(cutoff, 1)
    ranked = sorted(zip((-totals[common]).tolist(), terms[common].tolist(), strict=True))
    return [term for _, term in ranked[:number]]


def choose_words(known: Counts, choice: WordChoice, number: int, culling: float = 0) -> list[str]:
    """Up to `number` words of a named kind, or the user's own list in full.

    Parameters
    ----------
    known
        The only texts that have a say.
    choice
        "frequent"; "function", from the list for the texts' language; "even", the words used
        evenly across works; "distinguishing", as `select_words` finds them; the path of a word
        list; or the words themselves.
    number
        The most words of a named kind. They come commonest first, or in order of entry.
    culling
        Keep only words found in at least this percentage of the known texts.
    """
    if number < 1:
        raise InputError("the number of words must be at least 1")
    if not 0 <= culling <= 100:
        raise InputError("culling is a percentage, from 0 to 100")
    least_texts = culling * len(known.documents) / 100
    if choice == "distinguishing":
        words = select_words(known, culling=culling)[0][:number]
    elif isinstance(choice, str) and choice in KINDS:
        terms, table = known.streams[WORDS].terms, known.totals()
        totals = table.sum(0)
        if culling:
            totals = totals * ((table > 0).sum(0) >= least_texts)
        if choice == "function":
            if (language := guess_language(known)) is None:
                raise InputError(
                    "there is no function-word list for the language of these texts;"
                    " choose the even words, or give a list of your own"
                )
            totals = totals * known.streams[WORDS].listed(function_words(language, known.settings))
        if choice == "even":
            totals = totals * is_even(known)
        words = most_frequent(terms, totals, number)
    else:
        words = _own_words(choice, known)
        if culling and words:
            found_in = (word_rates(known, words) > 0).sum(0)
            words = [w for w, texts in zip(words, found_in, strict=True) if texts >= least_texts]
    if not words:
        raise InputError(f"the word choice {choice!r} finds no words in the known texts")
    return words


def topic_free(known: Counts) -> str:
    """The kind of words that follow no topic: a language's list, or else those used evenly."""
    return "function" if guess_language(known) else "even"


def select_words(
    known: Counts,
    start: WordChoice | None = None,
    settings: StepwiseSettings | None = None,
    culling: float = 0,
) -> tuple[list[str], pd.DataFrame]:
    """The most distinguishing words in order of entry, and the steps of the search.

    It starts from `start`: by default the function words, or the even words in a language that
    has no list.
    """
    if start is None:
        start = topic_free(known)
    words = choose_words(known, start, MOST_STARTING_WORDS, culling)
    authors = pd.factorize(known.documents.author)[0]
    rates = word_rates(known, words)
    columns, steps = select_stepwise(rates, authors, settings or StepwiseSettings())
    if not columns:
        raise InputError("no word separates the known authors well enough to reach F to enter")
    steps.insert(0, "word", [words[column] for column in steps.pop("column")])
    return [words[column] for column in columns], steps


def _own_words(choice: WordChoice, known: Counts) -> list[str]:
    """A user's list, spelled as the texts were counted."""
    if isinstance(choice, str | Path):
        if not Path(choice).is_file():
            raise InputError(f"{choice}: neither a word list nor one of {', '.join(KINDS)}")
        choice = read_word_list(choice)
    # A label that pools forms is not one word to the tokeniser, so it is only lowered.
    found = [words_of(typed, segment=False) for typed in choice]
    words = [
        own[0] if len(own) == 1 else normalise(typed)
        for own, typed in zip(found, choice, strict=True)
    ]
    words, stream = respell(words, Settings.of(known.settings)), known.streams[WORDS]
    spelt = [
        stream.terms[i] if i >= 0 else w for i, w in zip(stream.find(words), words, strict=True)
    ]
    return [word for word in dict.fromkeys(spelt) if word != GAP]
