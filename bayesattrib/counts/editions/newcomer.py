"""Finding the spelling habits of one disputed text, against the known texts' commonest words."""

from collections import defaultdict
from collections.abc import Container, Mapping
from functools import cache

import numpy as np

from bayesattrib.counts.editions.contrast import (
    LEAST_USES,
    STRAY_SHARE,
    Contrast,
    are_several,
    is_habit,
    may_be_grammar,
)
from bayesattrib.counts.editions.edits import Edit, Neighbours
from bayesattrib.counts.editions.merges import Habit, find_merges


class KnownSpelling:
    """The known texts' commonest words and their counts, in `length` words in all."""

    def __init__(self, counts: Mapping[str, int], length: int) -> None:
        self.counts, self.length, listed = counts, length, Neighbours(counts)
        self.unlisted = min(counts.values()) // 2  # a guess at the uses of any other word
        self.neighbours = cache(lambda word: list(listed.of(word)))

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
        repeated = [word for word, count in own.items() if count >= LEAST_USES]
        # Few edits lead from several strange forms to common words, and only those are weighed.
        leads: dict[Edit, list[str]] = defaultdict(list)
        for form in repeated:
            if self.counts.get(form, 0) * scale <= own[form] * np.sqrt(STRAY_SHARE):
                for word, edit in self.neighbours(form):
                    if own.get(word, 0) < self.counts[word] * scale >= LEAST_USES:
                        for wider in edit.widened():
                            leads[wider].append(word)
        edits = sorted(edit for edit, words in leads.items() if are_several(edit, words))
        found = {}
        for edit, linked in self.linked_pairs(repeated, edits).items():
            pairs = np.array(sorted(linked), object)
            here = np.array([[own.get(word, 0) for word in pair] for pair in pairs])
            known = np.array([[self.counts.get(w, self.unlisted) for w in pair] for pair in pairs])
            contrast = Contrast(here[:, 0], here[:, 1], known[:, 0], known[:, 1], scale)
            # No second text bears this one out, so its forms must be strange and its habit firm.
            strange = np.array([form not in self.counts for form in pairs[:, 0]])
            variant, usual = here[contrast.is_telling & contrast.is_stray].sum(0)
            is_firm = variant > usual and are_several(
                edit, pairs[contrast.is_replaced & strange, 1]
            )
            if is_firm and is_habit(edit, contrast, pairs):
                found[edit] = may_be_grammar(edit, contrast, pairs)
        if all(found.values()):
            return []
        return [Habit(edit, own, self.counts, scale) for edit in widest(list(found))]

    def linked_pairs(self, words: list[str], edits: list[Edit]) -> dict[Edit, set[tuple[str, str]]]:
        """For each edit, the variants and usual forms that it links, if one is among the words."""
        linked: dict[Edit, set[tuple[str, str]]] = {edit: set() for edit in edits}
        letters = {frozenset(edit[:2]) for edit in edits}
        for word in words if edits else ():
            for other, edit in self.neighbours(word):
                if frozenset(edit[:2]) in letters:
                    for way, pair in ((edit, (word, other)), (edit.reversed(), (other, word))):
                        for wider in linked.keys() & way.widened():
                            linked[wider].add(pair)
        return linked


def widest(edits: list[Edit]) -> list[Edit]:
    """Without the edits that are another in a narrower setting."""
    return [edit for edit in edits if edit.widened().intersection(edits) == {edit}]
