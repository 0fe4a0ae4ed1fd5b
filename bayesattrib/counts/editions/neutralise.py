"""Taking the editions' habits out of the tokens."""

from collections.abc import Mapping
from dataclasses import replace
from typing import Any

import numpy as np
import pandas as pd

from bayesattrib.corpus.corpus import DISPUTED
from bayesattrib.corpus.settings import Settings
from bayesattrib.counts.editions.learn import highest, learn_editions
from bayesattrib.counts.editions.merges import describe
from bayesattrib.counts.editions.newcomer import KnownSpelling
from bayesattrib.counts.keys import word_key, word_keys
from bayesattrib.counts.tokens import Tokens, tally
from bayesattrib.counts.words import SIGNS

WORDS_RECORDED = 5000


def neutralise(
    tokens: Tokens, documents: pd.DataFrame, settings: Settings
) -> tuple[Tokens, Settings, dict[str, str]]:
    """The tokens in one spelling and without an editor's marks, the settings that treat a new text
    alike, and what was respelt in each disputed text on its own evidence.
    """
    known = (documents.role != DISPUTED).to_numpy()
    # A text shows its habits best before the merges have mended its commonest words.
    as_written = {} if settings.trusts_texts else word_counts(tokens, ~known)
    if settings.learned is None and known.any():
        tokens, found = (tokens, {}) if settings.trusts_texts else learn_editions(tokens, documents)
        settings = replace(settings, learned=found | common_words(tokens, known))
    else:
        tokens = tokens.merged(settings.merges)
    if settings.learned is None or settings.trusts_texts:
        return tokens, settings, {}
    tokens, own_merges = respell_disputed(tokens, as_written, settings)
    respelt = {documents.index[row]: said for row, said in own_merges.items()}
    tokens = tokens.parted(settings.learned.get("partings", {}))
    return tokens.without(settings.learned.get("marks", [])), settings, respelt


def common_words(tokens: Tokens, known: np.ndarray) -> dict[str, Any]:
    """The known texts' commonest `words` with their counts, and their whole `length`."""
    terms = np.array(tokens.terms[len(SIGNS) :], object)
    uses = tokens.uses(known)[len(SIGNS) :]
    places = highest(terms, uses, WORDS_RECORDED)
    words = dict(zip(terms[places], uses[places].tolist(), strict=True))
    return {"words": words, "length": int(uses.sum())}


def word_counts(tokens: Tokens, chosen: np.ndarray) -> dict[int, tuple[np.ndarray, np.ndarray]]:
    """For each chosen text by row, the keys of its words and their counts, the commonest first."""
    used, every_key = np.flatnonzero(tokens.uses(chosen)), np.array(tokens.terms, object)
    every_key[used] = word_keys(every_key[used].tolist())
    counts = {}
    for row in np.flatnonzero(chosen).tolist():
        present, uses = tally((text := tokens.texts[row])[text >= len(SIGNS)])
        keys = every_key[present]
        order = highest(keys, uses, len(present))
        counts[row] = keys[order], uses[order]
    return counts


def respell_disputed(
    tokens: Tokens, as_written: Mapping[int, tuple[np.ndarray, np.ndarray]], settings: Settings
) -> tuple[Tokens, dict[int, str]]:
    """Bring each of these texts to the known texts' spelling. No other text has a say in it."""
    if not as_written or not settings.learned:
        return tokens, {}
    spelt = {word_key(word): word for word in settings.learned["words"]}
    counts = {key: settings.learned["words"][word] for key, word in spelt.items()}
    known = KnownSpelling(counts, settings.learned["length"])
    settled = set(map(word_key, settings.merges))
    terms, respelt = list(tokens.terms), {}
    numbers: dict[str, int] = {}
    for row, (forms, uses) in as_written.items():
        own = dict(zip(forms, uses.tolist(), strict=True))
        if merges := known.merges_for(own, settled):
            numbers = numbers or {word_key(term): number for number, term in enumerate(terms)}
            new = np.arange(len(terms), dtype=np.int32)
            for form, (word, _) in merges.items():
                if word not in numbers:
                    numbers[word] = len(terms)
                    terms.append(spelt[word])
                new[numbers[form]] = numbers[word]
            tokens.texts[row][:] = new[tokens.texts[row]]
            respelt[row] = "; ".join(describe(merges).values())
    if respelt:
        tokens = tokens.rewritten(tokens.numbers, list(map(len, tokens.texts)), terms)
    return tokens, respelt
