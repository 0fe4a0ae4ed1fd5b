"""Taking the editions' habits out of the tokens."""

from collections.abc import Mapping
from dataclasses import replace
from typing import Any

import numpy as np
import pandas as pd

from bayesattrib.corpus.corpus import DISPUTED
from bayesattrib.corpus.settings import Settings
from bayesattrib.counts.editions.learn import highest, learn_editions
from bayesattrib.counts.editions.merges import describe, find_merges
from bayesattrib.counts.editions.newcomer import KnownSpelling
from bayesattrib.counts.keys import word_key, word_keys
from bayesattrib.counts.tokens import Tokens
from bayesattrib.counts.words import SIGNS

WORDS_RECORDED = 5000


def neutralise(
    tokens: Tokens, documents: pd.DataFrame, settings: Settings
) -> tuple[Tokens, Settings, dict[str, str]]:
    """The tokens in one spelling and without an editor's marks, the settings that treat a new text
    alike, and what was respelt in each disputed text on its own evidence.
    """
    known = (documents.role != DISPUTED).to_numpy()
    if settings.learned is None and known.any():
        tokens, learned = (
            (tokens, {}) if settings.trusts_texts else learn_editions(tokens, documents)
        )
        settings = replace(settings, learned=learned | common_words(tokens, known))
    if settings.learned is None or settings.trusts_texts:
        return tokens, settings, {}
    tokens, respelt = respell_disputed(tokens, documents, settings.learned)
    tokens = tokens.parted(settings.learned.get("partings", {}))
    return tokens.without(settings.learned.get("marks", [])), settings, respelt


def common_words(tokens: Tokens, known: np.ndarray) -> dict[str, Any]:
    """The known texts' commonest `words` with their counts, and their whole `length`."""
    terms, uses = np.array(tokens.terms[len(SIGNS) :], object), tokens.uses(known)[len(SIGNS) :]
    places = highest(terms, uses, WORDS_RECORDED)
    words = dict(zip(terms[places], uses[places].tolist(), strict=True))
    return {"words": words, "length": int(uses.sum())}


def respell_disputed(
    tokens: Tokens, documents: pd.DataFrame, learned: Mapping[str, Any]
) -> tuple[Tokens, dict[str, str]]:
    """Bring each disputed text to the known texts' spelling. No other text has a say in it."""
    rows = np.flatnonzero(documents.role == DISPUTED).tolist()
    if not rows:
        return tokens, {}
    spelt = {word_key(word): word for word in learned["words"]}
    counts = {key: learned["words"][word] for key, word in spelt.items()}
    known = KnownSpelling(counts, learned["length"])
    terms, keys, respelt = list(tokens.terms), word_keys(tokens.terms).to_numpy(object), {}
    numbers: dict[str, int] = {}
    for row in rows:
        text = tokens.texts[row]
        present, uses = np.unique(text[text >= len(SIGNS)], return_counts=True)
        order = highest(keys[present], uses, len(present))
        own = dict(zip(keys[present[order]], uses[order].tolist(), strict=True))
        if (habits := known.habits_of(own)) and (merges := find_merges(own, habits)):
            numbers = numbers or {key: number for number, key in enumerate(keys)}
            new = np.arange(len(keys), dtype=np.int32)
            for form, (word, _) in merges.items():
                if word not in numbers:
                    numbers[word] = len(terms)
                    terms.append(spelt[word])
                new[numbers[form]] = numbers[word]
            text[:] = new[text]
            respelt[documents.index[row]] = "; ".join(describe(merges).values())
    return replace(tokens, terms=terms), respelt
