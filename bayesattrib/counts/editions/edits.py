"""Small edits that lead from one word to another."""

from collections import defaultdict
from collections.abc import Iterable, Iterator
from typing import NamedTuple

from bayesattrib.counts.editions.accents import accent_count, bare

EDGE = "_"  # the start or end of a word


class Edit(NamedTuple):
    """`variant` is written for `usual`: anywhere, or only next to `before` or `after`."""

    variant: str
    usual: str
    before: str = ""
    after: str = ""

    def widened(self) -> set["Edit"]:
        """This edit with neither, either and both of its neighbouring letters."""
        return {
            Edit(self.variant, self.usual, before, after)
            for before in ("", self.before)
            for after in ("", self.after)
        }

    def reversed(self) -> "Edit":
        """The edit that leads back."""
        return Edit(self.usual, self.variant, self.before, self.after)

    def undone(self, word: str) -> Iterator[str]:
        """The word with the usual letters, at each one place where it has the variant."""
        padded, wanted = f"{EDGE}{word}{EDGE}", self.before + self.variant + self.after
        place = -1
        while (place := padded.find(wanted, place + 1)) >= 0:
            if 0 <= (start := place + len(self.before) - 1) <= len(word):
                yield word[:start] + self.usual + word[start + len(self.variant) :]


FEWER_ACCENTS, MORE_ACCENTS = Edit("", "◌"), Edit("◌", "")  # any accents, on any letters


def frames(word: str) -> Iterator[tuple[tuple[str, str], str]]:
    """Each way to take up to two adjacent letters out of a word: the rest, and those letters."""
    for size in range(min(len(word), 3)):
        for start in range(len(word) - size + 1):
            yield (word[:start], word[start + size :]), word[start : start + size]


def is_small(one: str, other: str) -> bool:
    """Do these differ by a letter added or changed, one written as two, or two swapped?"""
    if one[:1] == other[:1] or one[-1:] == other[-1:]:  # a shorter edit says the same
        return False
    return one == other[::-1] if len(one) == len(other) == 2 else abs(len(one) - len(other)) < 2


class Neighbours:
    """Finds the words of a list that are one small edit from any word."""

    def __init__(self, words: Iterable[str] = ()) -> None:
        self.fillings: dict[tuple[str, str], list[tuple[str, str]]] = defaultdict(list)
        self.by_letters: dict[str, list[str]] = defaultdict(list)
        for word in words:
            self.add(word)

    def add(self, word: str) -> None:
        """Put a word on the list."""
        self.by_letters[bare(word)].append(word)
        for frame, middle in frames(word):
            self.fillings[frame].append((middle, word))

    def of(self, word: str) -> Iterator[tuple[str, Edit]]:
        """Each neighbour, with the edit by which `word` would be its variant."""
        for other in self.by_letters.get(bare(word), ()):
            if more := accent_count(word) - accent_count(other):
                yield other, MORE_ACCENTS if more > 0 else FEWER_ACCENTS
        for frame, middle in frames(word):
            for usual, other in self.fillings.get(frame, ()):
                if is_small(middle, usual):
                    yield other, Edit(middle, usual, frame[0][-1:] or EDGE, frame[1][:1] or EDGE)
