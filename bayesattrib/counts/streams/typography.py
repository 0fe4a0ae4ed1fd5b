"""The stream of typography: what is left of a text when its words are masked."""

import unicodedata

import numpy as np
import regex

from bayesattrib.counts.counts import TYPOGRAPHY, Stream
from bayesattrib.counts.ngrams import block_places, code_points, from_code_points, ngram_stream
from bayesattrib.counts.quotes import without_quotations
from bayesattrib.counts.streams.kind import Material, StreamKind

SIZES = (1, 2, 3, 4)
AFTER_INITIAL = regex.compile(r"(?<=\p{L})[\p{L}\p{M}]+|(?<=\d)\d+")
LOWER, UPPER, SPACE = map(ord, "aA ")
# Spaces and control characters cannot be seen in a table, so terms show Unicode's pictures of them.
VISIBLE = {code: 0x2400 + code for code in range(SPACE)} | str.maketrans(" \n\t\xa0", "␣↵⇥⍽")


def symbol(character: str) -> str:
    """What stands for a word or number that begins with this character, or else the character."""
    if character.isalpha():
        return "A" if character != character.lower() else "a"
    return "0" if character.isdecimal() else character


def masked(text: str) -> np.ndarray:
    """The code points of a text in which each word is `a` or `A`, and each number `0`."""
    initials = AFTER_INITIAL.sub("", unicodedata.normalize("NFC", text).strip())
    distinct, places = np.unique(code_points(initials), return_inverse=True)
    return code_points("".join(map(symbol, from_code_points(distinct))))[places]


def count_typography(material: Material) -> Stream:
    """N-grams of each masked text, in which a run of `a a` is one `a`."""

    def line(name: str, length: int) -> tuple[str, np.ndarray]:
        text = material.corpus.texts[name]
        points = masked(without_quotations(text) if material.settings.skip_quotes else text)
        runs = np.maximum(np.cumsum((points == LOWER) | (points == UPPER)) - 1, 0)
        points, word = material.aligned(name, length, points, runs)
        inner = np.flatnonzero((points[:-2] == LOWER) & (points[1:-1] == SPACE))
        inner = inner[points[inner + 2] == LOWER]
        points, word = (np.delete(values, np.r_[inner + 1, inner + 2]) for values in (points, word))
        return from_code_points(points), block_places(word, length)

    lines = map(line, material.corpus.documents.index, material.tokens.lengths)
    return ngram_stream(lines, SIZES, material.tokens.bounds, lambda gram: gram.translate(VISIBLE))


KIND = StreamKind(
    TYPOGRAPHY,
    count_typography,
    description="How spaces, capitals, quotation marks, dashes, line breaks and emoji are used; "
    "a and A stand for words, and 0 for a number. In print these are an editor’s.",
    summary="the most n-grams of spacing, capitals and marks (default: none)",
    template="‹{}›",
    overlapping=True,
)
