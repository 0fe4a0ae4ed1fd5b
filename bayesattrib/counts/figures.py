"""Leaving out numbers, and the marks that belong to them and not to the sentence."""

import re

import numpy as np

from bayesattrib.counts.words import MARKS, NUMBER, SIGNS

NUMBER_ID = SIGNS.index(NUMBER)
# Figures that open a line, and the mark after them. Other scripts' digits begin with these bytes.
LINE_LABEL = re.compile(rb"\n[ \t]*([0-9\xd9\xdb\xe0\xe1\xef][0-9.:\x80-\xff]{0,24})[.:](?![0-9])")
LEADING_POINT = re.compile(rb"\.(?=[0-9])(?<=[\s(=<>+-]\.)")
LONGEST_LABEL = 3  # digits; a year that wrapping put first on a line may end its sentence


def without_label_marks(data: bytes) -> bytes:
    """UTF-8 text without the stop of `12.` at the start of a line, or that of `.05`."""

    def bare(found: re.Match[bytes]) -> bytes:
        parts = re.split("[.:]", found[1].decode())
        is_label = all(part.isdecimal() and len(part) <= LONGEST_LABEL for part in parts)
        return found[0][:-1] + b" " if is_label else found[0]

    return LINE_LABEL.sub(bare, LEADING_POINT.sub(b"", data))


def without_numbers(tokens: np.ndarray) -> np.ndarray:
    """One text's tokens without its numbers and their marks.

    Those are a mark between two numbers, as in `1:1`, and one after figures that follow no word,
    as in `so. 12. And`.
    """
    places = np.flatnonzero(tokens == NUMBER_ID)
    if not len(places):
        return tokens
    is_mark = np.r_[tokens < len(MARKS), False]
    gaps = np.diff(places)
    linked = (gaps == 2) & is_mark[places[:-1] + 1]
    opens = np.r_[True, ~linked & (gaps > 1)]
    first, last = places[opens], places[np.r_[opens[1:], True]]
    closing = last[((first == 0) | is_mark[first - 1]) & is_mark[last + 1]] + 1
    return np.delete(tokens, np.r_[places, places[:-1][linked] + 1, closing])
