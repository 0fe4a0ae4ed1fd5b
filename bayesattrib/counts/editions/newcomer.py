"""Finding the spelling habits of one disputed text, against the known texts' commonest words."""

from collections.abc import Container, Mapping

import numpy as np
import pandas as pd

from bayesattrib.counts.editions.contrast import (
    LEAST_USES,
    STRAY_SHARE,
    Contrast,
    are_several,
    is_habit,
    may_be_grammar,
)
from bayesattrib.counts.editions.edits import Edit
from bayesattrib.counts.editions.merges import Habit, find_merges
from bayesattrib.counts.editions.neighbours import Links, Neighbours


class KnownSpelling:
    """The known texts' commonest words and their counts, in `length` words in all."""

    def __init__(self, counts: Mapping[str, int], length: int) -> None:
        self.counts, self.length = counts, length
        self.words = np.array(list(counts), object)
        self.uses = np.array(list(counts.values()))
        self.unlisted = min(counts.values()) // 2  # a guess at the uses of any other word
        self.neighbours = Neighbours(self.words)

    def merges_for(
        self, own: Mapping[str, int], settled: Container[str]
    ) -> dict[str, tuple[str, Edit]]:
        """What `find_merges` makes of a text's habits, but for the `settled` forms.

        A form that is a word of the known texts too stays, as they go on counting it.
        """
        merges = find_merges([form for form in own if form not in settled], self.habits_of(own))
        return {
            form: (word, edit)
            for form, (word, edit) in merges.items()
            if self.counts.get(form, 0) <= STRAY_SHARE * self.counts[word]
        }

    def habits_of(self, own: Mapping[str, int]) -> list[Habit]:
        """The habits of a text with these word counts."""
        scale = sum(own.values()) / self.length
        words, links, rows = self.linked_pairs(own, scale)
        here = np.array([own.get(word, 0) for word in words])
        known = np.r_[self.uses, np.full(len(words) - len(self.words), self.unlisted)]

        def contrast_of(pairs: np.ndarray) -> Contrast:
            variant, usual = pairs.T
            return Contrast(here[variant], here[usual], known[variant], known[usual], scale)

        every = contrast_of(links.pairs)
        # No second text bears this one out, so its forms must be strange and its habit firm.
        strange = every.is_replaced & (links.pairs[:, 0] >= len(self.words))
        lead = (every.variant - every.usual) * (every.is_telling & every.is_stray)
        found = {}
        for edit in sorted(rows):
            pairs = links.pairs[chosen := rows[edit]]
            if lead[chosen].sum() > 0 and are_several(edit, words[pairs[strange[chosen], 1]]):
                contrast = contrast_of(pairs)
                if is_habit(edit, contrast, words[pairs]):
                    found[edit] = may_be_grammar(edit, contrast, words[pairs])
        if all(found.values()):
            return []
        return [Habit(edit, own, self.counts, scale) for edit in widest(list(found))]

    def linked_pairs(
        self, own: Mapping[str, int], scale: float
    ) -> tuple[np.ndarray, Links, dict[Edit, np.ndarray]]:
        """The known words and then the text's repeated ones, their links, and each edit's rows.

        Few edits lead from several strange forms to common words, and only those are given.
        """
        repeated = [word for word, count in own.items() if count >= LEAST_USES]
        links = self.neighbours.of(repeated)
        form, word = links.pairs.T
        known_uses = np.array([self.counts.get(each, 0) for each in repeated])
        own_uses = np.array([own[each] for each in repeated])
        is_strange = known_uses * scale <= own_uses * np.sqrt(STRAY_SHARE)
        expected = self.uses * scale
        is_short = (expected >= LEAST_USES) & ([own.get(w, 0) for w in self.counts] < expected)
        leads = is_strange[form] & is_short[word]
        numbers, words = pd.factorize(np.r_[self.words, np.array(repeated, object)])
        links = Links(np.c_[numbers[len(self.words) + form], word], links.codes).with_reversed()
        return words, links, links.by_edit(words, np.r_[leads, np.zeros_like(leads)])


def widest(edits: list[Edit]) -> list[Edit]:
    """Without the edits that are another in a narrower setting."""
    return [edit for edit in edits if edit.widened().intersection(edits) == {edit}]
