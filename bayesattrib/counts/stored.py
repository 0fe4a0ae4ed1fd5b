"""Terms that an earlier version stored, in the spelling that texts are now counted in."""

from collections.abc import Iterable

import regex

from bayesattrib.counts.counts import CHARACTERS, PAIRS, WORDS
from bayesattrib.counts.keys import word_key
from bayesattrib.counts.words import WORD, normalise

A_WORD = regex.compile(WORD)


def respell_stored(terms: Iterable[str], stream: str = WORDS) -> list[str]:
    """Terms of one stream as they are counted now; those that already are stay as they are.

    Several may become one, as `καὶ` and `καί` do. Their counts or rates must then be added up.

    Examples
    --------
    >>> respell_stored(["εἰσ", "πρὸσ", "work(s)"])
    ['εἰς', 'πρός', 'work(s)']
    """

    def respelt(word: regex.Match[str]) -> str:
        spelt = normalise(word[0]).strip(" '")
        return word_key(spelt) if stream == CHARACTERS else spelt

    if stream not in (WORDS, PAIRS, CHARACTERS):
        return list(terms)
    return [term if term.isascii() else A_WORD.sub(respelt, term) for term in terms]
