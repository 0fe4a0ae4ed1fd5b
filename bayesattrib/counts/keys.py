"""Forms that differ only in how they were typed are one word, which is found by its key.

Which form is right depends on the language: Turkish has ş where Romanian has ș, and Arabic ي where
Persian has ی. So a term keeps the spelling of its texts, and only its key is folded.
"""

import re
import unicodedata
from collections.abc import Iterable, Sequence

import numpy as np
import pandas as pd
import pyarrow as pa
import pyarrow.compute as pc

LETTERS = {"ß": "ss", "ς": "σ", "\N{COMBINING GREEK YPOGEGRAMMENI}": "ι"}
LETTERS |= {"\N{COMBINING COMMA BELOW}": "\N{COMBINING CEDILLA}"}
LETTERS |= {"ی": "ي", "ى": "ي", "ک": "ك", "ٱ": "ا"}
# The vowel points and reading signs of Hebrew, Arabic and Syriac, which most print leaves out.
POINTS = "\u0591-\u05bd\u05bf\u05c1\u05c2\u05c4\u05c5\u05c7\u064b-\u0652\u0656-\u065f\u0670"
POINTS += "\u06d6-\u06dc\u06df-\u06e8\u06ea-\u06ed\u0730-\u074a"
OPTIONAL = re.compile(f"[{POINTS}]|(?<=[аеиоуыэюяії])\u0301")  # and Cyrillic stress marks
FOLDED = str.maketrans(LETTERS)
MAY_FOLD = f"[{''.join(LETTERS)}{POINTS}\u0301șțᾀ-ῼ]"


def word_key(term: str) -> str:
    """What all the ways of typing a normalised term have in common."""
    if term.isascii():
        return term
    parts = unicodedata.normalize("NFD", term).translate(FOLDED)
    return unicodedata.normalize("NFC", OPTIONAL.sub("", parts))


def letter_pattern(letter: str) -> str:
    """A regular expression for a letter of a term, in the ways that a text may type it."""
    if letter.isascii():
        return re.escape(letter)
    grave = unicodedata.normalize("NFD", letter).replace("\u0301", "\u0300")
    ways = [letter, *(way for way in "şșţțيیىكک" if word_key(way) == word_key(letter))]
    ways += [unicodedata.normalize("NFC", grave)] if "GREEK" in unicodedata.name(letter, "") else []
    return f"(?:{'|'.join(map(re.escape, ways))})[{POINTS}]*"


def word_keys(terms: Sequence[str] | pd.Index) -> pd.Index:
    """The key of each term."""
    terms = pd.Index(terms, dtype=str)
    places = np.flatnonzero(terms.str.contains(MAY_FOLD))
    if not len(places):
        return terms
    keys = terms.array.copy()
    keys[places] = [word_key(term) for term in terms[places].tolist()]
    return pd.Index(keys, dtype=str)


def find_terms(wanted: Iterable[str], among: Sequence[str] | pd.Index) -> np.ndarray:
    """The first place `among` the terms of each wanted one, however it was typed; else -1."""
    wanted = wanted if isinstance(wanted, pd.Index) else list(wanted)
    sought, keys = (pa.array(word_keys(terms), pa.large_string()) for terms in (wanted, among))
    return pc.index_in(sought, keys).fill_null(-1).to_numpy().astype(np.intp)


def commonest_forms(terms: list[str], uses: np.ndarray) -> list[str]:
    """Each term as the most used of those with its key.

    A tie goes to the shorter form, and then to the later letter in Unicode, as that was added for
    the language that needs it.
    """
    keys = word_keys(named := pd.Index(terms, dtype=str))
    best: dict[str, tuple[float, int, str]] = {}
    shared = np.flatnonzero(keys.isin(keys[keys != named]))
    for place, key in zip(shared, keys[shared], strict=True):
        rank = (uses[place], -len(terms[place]), terms[place])
        best[key] = max(rank, best.get(key, rank))
    forms = list(terms)
    for place, key in zip(shared, keys[shared], strict=True):
        forms[place] = best[key][-1]
    return forms
