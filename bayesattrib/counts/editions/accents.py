"""Words without their accents, to leave out which is one habit whatever the letters."""

import re
import unicodedata
from functools import cache

ACCENT = re.compile("[\u0300-\u036f]")


@cache
def bare_letter(letter: str) -> str:
    """A letter without its accents, and without a stroke or hook, which Unicode cannot take off."""
    base = ACCENT.sub("", unicodedata.normalize("NFD", letter))
    name, has_mark, _ = unicodedata.name(letter, "").partition(" WITH ")
    try:
        return unicodedata.lookup(name) if has_mark and base == letter else base
    except KeyError:
        return letter


def bare(word: str) -> str:
    """A word without its accents."""
    return word if word.isascii() else "".join(map(bare_letter, word))


def accent_count(word: str) -> int:
    """How many accents a word has."""
    parts = unicodedata.normalize("NFD", word)
    return sum(bare_letter(part) != part for part in parts)
