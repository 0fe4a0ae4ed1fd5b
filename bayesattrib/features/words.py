"""Choosing words from known texts."""

from collections.abc import Sequence
from pathlib import Path

import numpy as np
import pandas as pd

from bayesattrib.counts.counts import WORDS, Counts
from bayesattrib.errors import InputError
from bayesattrib.features.evenness import is_even
from bayesattrib.features.rates import word_rates
from bayesattrib.features.stepwise import StepwiseSettings, select_stepwise

WordChoice = str | Path | Sequence[str]
KINDS = ("frequent", "function", "even", "distinguishing")
MOST_STARTING_WORDS = 5000


def most_frequent(terms: pd.Index, totals: np.ndarray, number: int) -> list[str]:
    """The commonest terms that occur at all; ties go by spelling, so file order has no say."""
    cutoff = np.partition(totals, -number)[-number] if 0 < number < len(totals) else 0
    common = totals >= max(cutoff, 1)
    ranked = sorted(zip(-totals[common], terms[common], strict=True))
    return [term for _, term in ranked[:number]]


def choose_words(known: Counts, choice: WordChoice, number: int, culling: float = 0) -> list[str]:
    """Up to `number` words of a named kind, or the user's own list in full.

    Parameters
    ----------
    known
        The only texts that have a say.
    choice
        "frequent"; "function", from the list for the texts' language; "even", the words used
        evenly across works; "distinguishing", chosen stepwise from the even words; the path of a
        word list; or the words themselves.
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
        words = _distinguishing(known, culling)[:number]
    elif isinstance(choice, str) and choice in KINDS:
        terms, table = known.streams[WORDS].terms, known.totals()
        totals = table.sum(0)
        if culling:
            totals = totals * ((table > 0).sum(0) >= least_texts)
        if choice == "function":
            from bayesattrib.features.function_words import function_words, guess_language

            totals = totals * terms.isin(function_words(guess_language(known)))
        if choice == "even":
            totals = totals * is_even(known)
        words = most_frequent(terms, totals, number)
    else:
        words = _own_words(choice)
        if culling and words:
            found_in = (word_rates(known, words) > 0).sum(0)
            words = [w for w, texts in zip(words, found_in, strict=True) if texts >= least_texts]
    if not words:
        raise InputError(f"the word choice {choice!r} finds no words in the known texts")
    return words


def _distinguishing(known: Counts, culling: float) -> list[str]:
    start = choose_words(known, "even", MOST_STARTING_WORDS, culling)
    authors = pd.factorize(known.documents.author)[0]
    columns, _ = select_stepwise(word_rates(known, start), authors, StepwiseSettings())
    return [start[column] for column in columns]


def _own_words(choice: WordChoice) -> list[str]:
    if isinstance(choice, str | Path):
        if not Path(choice).is_file():
            raise InputError(f"{choice}: neither a word list nor one of {', '.join(KINDS)}")
        lines = Path(choice).read_text("utf-8-sig").splitlines()
        choice = [word for line in lines for word in line.partition("#")[0].split()]
    return list(dict.fromkeys(word.casefold() for word in choice))
