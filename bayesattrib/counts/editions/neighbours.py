"""Finding the words that are one small edit apart, for thousands of words at once."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import pairwise
from typing import NamedTuple, Self

import numpy as np
import pandas as pd

from bayesattrib.counts.arrays import ranges
from bayesattrib.counts.editions.accents import accent_count, bare
from bayesattrib.counts.editions.contrast import FEWEST_STEMS, are_several
from bayesattrib.counts.editions.edits import EDGE, FEWER_ACCENTS, MORE_ACCENTS, Edit
from bayesattrib.counts.ngrams import code_points

# An `Edit` as a record, which is also six code points with 0 for each letter that is absent.
EDIT = np.dtype([("variant", "<U2"), ("usual", "<U2"), ("before", "<U1"), ("after", "<U1")])
# Which of the six each of `Edit.widened` keeps.
WIDENINGS = np.array([[1, 1, 1, 1, b, a] for b in (0, 1) for a in (0, 1)], np.uint32)


@dataclass(frozen=True)
class Links:
    """Variants and usual forms that are one edit apart.

    Attributes
    ----------
    pairs
        A row for each link: the numbers of the variant and of the usual form.
    codes
        The code points of its edit.
    """

    pairs: np.ndarray
    codes: np.ndarray

    def edits(self) -> list[Edit]:
        """The edit of each link."""
        return as_edits(self.codes)

    def with_reversed(self) -> Self:
        """These links, and then each of them the other way round."""
        pairs = np.r_[self.pairs, self.pairs[:, ::-1]]
        return type(self)(pairs, np.r_[self.codes, self.codes[:, [2, 3, 0, 1, 4, 5]]])

    def by_edit(self, words: np.ndarray, telling: np.ndarray) -> dict[Edit, np.ndarray]:
        """The rows of each edit, in any setting, whose `telling` rows lead to several `words`."""
        hashes = (self.codes @ (WIDENINGS * multipliers(np.arange(6))).T).ravel()
        found, uses = np.unique(hashes[np.repeat(telling, len(WIDENINGS))], return_counts=True)
        groups = pd.Index(found[uses >= FEWEST_STEMS]).get_indexer(hashes)
        places = np.flatnonzero(groups >= 0)
        variant, usual = self.pairs[places // len(WIDENINGS)].T
        # A doubled letter links its two words twice, and the first link is kept.
        numbers = (groups[places] * len(words) + variant) * len(words) + usual
        places = places[np.unique(numbers, return_index=True)[1]]
        starts = np.flatnonzero(np.diff(groups[places], prepend=-1))
        rows, widening = np.divmod(places, len(WIDENINGS))
        edits = as_edits(self.codes[rows[starts]] * WIDENINGS[widening[starts]])
        told = np.where(telling[rows], words[self.pairs[rows, 1]], "").tolist()
        return {
            edit: rows[start:stop]
            for edit, (start, stop) in zip(edits, pairwise([*starts, len(rows)]), strict=True)
            if are_several(edit, told[start:stop])
        }


def as_edits(codes: np.ndarray) -> list[Edit]:
    """The edit that each row of code points spells."""
    return list(map(Edit._make, np.ascontiguousarray(codes, "<u4").view(EDIT).ravel().tolist()))


def multipliers(numbers: np.ndarray) -> np.ndarray:
    """For each number, a fixed one of 64 random bits."""
    return pd.util.hash_array(numbers + 1)


class Frames(NamedTuple):
    """Each way to take up to two adjacent letters out of some words.

    Attributes
    ----------
    words
        The number of each frame's word.
    hashes
        Of the letters before the gap, by their place from the start, and those after, from the end.
    codes
        The code points of the two letters taken out, and of those before and after them.
    """

    words: np.ndarray
    hashes: np.ndarray
    codes: np.ndarray


def frames_of(words: Sequence[str] | np.ndarray) -> Frames:
    """The frames of these words, those with the smaller gaps first."""
    padded = code_points(EDGE.join(["", *words, "", ""]))
    lengths = np.fromiter(map(len, words), int, len(words))
    # A slot for each letter, and one for the edge that follows each word.
    owners, letters = np.repeat(np.arange(len(words)), lengths + 1), padded[1:-1]
    done = ranges(np.zeros_like(lengths), lengths + 1)
    left, slots = lengths[owners] - done, np.arange(len(owners))
    from_start, from_end = (
        np.r_[np.uint64(0), np.cumsum(letters * multipliers(places))]
        for places in (2 * done, 2 * left + 1)
    )
    heads = from_start[slots] - from_start[slots - done]
    tails = from_end[slots + left] - from_end[slots]
    starts = [np.flatnonzero((left >= size) & (lengths[owners] > size)) for size in range(3)]
    sizes = np.repeat(np.arange(3), list(map(len, starts)))
    start = np.concatenate(starts)
    taken = [padded[start + 1 + place] * (sizes > place) for place in range(2)]
    codes = np.column_stack([*taken, padded[start], padded[start + sizes + 1]])
    return Frames(owners[start], heads[start] + tails[start + sizes], codes)


def are_small(one: np.ndarray, other: np.ndarray) -> np.ndarray:
    """Do these gaps differ by a letter added or changed, one written as two, or two swapped?"""
    (first, second), (other_first, other_second) = one.T, other.T
    last = np.where(second, second, first)
    other_last = np.where(other_second, other_second, other_first)
    is_shortest = (first != other_first) & (last != other_last)
    size = (first > 0).astype(np.int8) + (second > 0)
    other_size = (other_first > 0).astype(np.int8) + (other_second > 0)
    is_swap = (first == other_second) & (second == other_first)
    return is_shortest & np.where(size + other_size == 4, is_swap, abs(size - other_size) < 2)


class Neighbours:
    """Finds the words of a list that are one small edit from any forms."""

    def __init__(self, words: Sequence[str] | np.ndarray) -> None:
        self.words = words
        frames = frames_of(words)
        order = np.argsort(frames.hashes)
        self.frames = Frames(*(part.take(order, 0) for part in frames))
        hashes, self.first, self.uses = np.unique(
            self.frames.hashes, return_index=True, return_counts=True
        )
        self.hashes = pd.Index(hashes)
        self.by_letters: dict[str, list[int]] = defaultdict(list)
        for number, word in enumerate(words):
            self.by_letters[bare(word)].append(number)

    def of(self, forms: Sequence[str] | np.ndarray) -> Links:
        """The links from these forms, as variants, to the listed words."""
        accents, letters = self.by_accents(forms), self.by_frames(forms)
        return Links(np.r_[accents.pairs, letters.pairs], np.r_[accents.codes, letters.codes])

    def by_accents(self, forms: Sequence[str] | np.ndarray) -> Links:
        """The links between forms and words of the same letters."""
        pairs, edits = [], []
        for number, form in enumerate(forms):
            for other in self.by_letters.get(bare(form), ()):
                word = self.words[other]
                if word != form and (more := accent_count(form) - accent_count(word)):
                    pairs.append((number, other))
                    edits.append(MORE_ACCENTS if more > 0 else FEWER_ACCENTS)
        codes = np.array(edits, EDIT).view("<u4").reshape(-1, 6)
        return Links(np.array(pairs, int).reshape(-1, 2), codes)

    def by_frames(self, forms: Sequence[str] | np.ndarray) -> Links:
        """The links between forms and words that fill the same frame."""
        own, listed = frames_of(forms), self.frames
        places = self.hashes.get_indexer(own.hashes)
        here = np.flatnonzero(places >= 0)
        uses = self.uses[places[here]]
        there, here = ranges(self.first[places[here]], uses), np.repeat(here, uses)
        small = are_small(own.codes.take(here, 0)[:, :2], listed.codes.take(there, 0)[:, :2])
        here, there = here[small], there[small]
        order = np.argsort(here * len(self.words) + listed.words[there])
        here, there = here[order], there[order]
        codes = np.c_[own.codes[here, :2], listed.codes[there]]
        return Links(np.c_[own.words[here], listed.words[there]], codes)
