"""Lists of function words, and telling a language by them."""

import tomllib
from collections.abc import Mapping
from functools import cache
from importlib.resources import files
from typing import Any

import numpy as np
import pandas as pd

from bayesattrib.corpus.corpus import DISPUTED
from bayesattrib.corpus.entries import some_of
from bayesattrib.corpus.settings import Settings
from bayesattrib.counts.counts import WORDS, Counts
from bayesattrib.counts.spelling import respell, words_of
from bayesattrib.counts.words import GAP
from bayesattrib.errors import InputError

# Function words make up a quarter to over half of running text. A related language can come near
# that with a few short words, so a good part of the list must be in use too.
LEAST_SHARE = 0.2
LEAST_OF_LIST = 0.3
WORDS_PER_NEW_ENTRY = 25  # a short text cannot use much of any list
SHORTEST_JUDGED = 50  # words


@cache
def lists() -> dict[str, dict[str, str]]:
    """Each language's `code` and `words`."""
    return tomllib.loads((files(__package__) / "data/function_words.toml").read_text("utf-8"))


def languages() -> tuple[str, ...]:
    """The languages that have a list."""
    return tuple(lists())


def function_words(language: str, settings: Mapping[str, Any] | None = None) -> list[str]:
    """A language's function words, spelled as they are counted under `settings`.

    The language goes by its English name or its ISO code.
    """
    asked = language.strip().casefold().replace("_", " ").replace("-", " ")
    for name, entry in lists().items():
        if asked in (name, entry["code"]):
            words = respell(words_of(entry["words"]), Settings.of(settings))
            return [word for word in dict.fromkeys(words) if word != GAP]
    raise InputError(f"no function words for {language!r}; there are {', '.join(languages())}")


def list_members(counts: Counts) -> pd.DataFrame:
    """The counted words by languages: 1 where a word is on the language's list."""
    words = counts.streams[WORDS]
    listed = {name: words.listed(function_words(name, counts.settings)) for name in languages()}
    return pd.DataFrame(listed).astype(np.int32)


def guess_language(counts: Counts) -> str | None:
    """The language of the known texts, if it is one that has a list."""
    known = counts.known()
    words = known.documents.words.sum()
    if not words:
        return None
    totals, members = known.totals().sum(0), list_members(counts)
    language = (totals @ members).idxmax()
    own = totals[members[language] > 0]
    expected = min(LEAST_OF_LIST * len(function_words(language)), words / WORDS_PER_NEW_ENTRY)
    fits = own.sum() >= LEAST_SHARE * words and np.count_nonzero(own) >= expected
    return language if fits else None


def language_warnings(counts: Counts) -> list[str]:
    """Name the texts that lack the commonest words of the known ones, in any language."""
    documents, totals = counts.documents, counts.totals()
    known = (documents.role != DISPUTED).to_numpy()
    if not known.any():
        return []
    lengths = documents.words.to_numpy()
    common = np.argsort(-((known / lengths) @ totals), kind="stable")[:30]
    shares = totals[:, common].sum(1) / lengths
    odd = (shares < np.median(shares[known]) / 3) & (lengths >= SHORTEST_JUDGED)
    # In an evenly mixed corpus no text is odd, but the lists still tell the parts apart.
    listed = totals @ list_members(counts).to_numpy() / lengths[:, None]
    usual, own = listed[known].mean(0).argmax(), listed.max(1)
    odd |= (own >= LEAST_SHARE) & (listed[:, usual] < own / 2) & (lengths >= SHORTEST_JUDGED)
    if not odd.any():
        return []
    return [f"Perhaps in another language, or misread: {some_of(documents.index[odd])}."]
