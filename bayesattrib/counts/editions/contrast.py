"""Comparing how two groups of texts spell the same words."""

from dataclasses import dataclass
from typing import Any

import numpy as np

from bayesattrib.counts.editions.edits import Edit

LEAST_SHARE = 0.25  # old spelling and OCR are not consistent
STRAY_SHARE = 0.05  # misprints, quotations, and other words that are spelt the same
LEAST_USES = 2
MOST_DRIFT = 4  # the ratio by which one word's rate may differ between the groups
LEAST_AGREEMENT = 0.7
ABSENT_SHARE, LEAST_ENDING_USES = 0.01, 200  # of the three commonest words
LEAST_ODDS_RATIO = 10
SURE_ABSENCE = 5  # expected uses
STEM_LETTERS, FEWEST_STEMS = 4, 4

type Amount = Any  # a number, or an array with one for each pair of forms


@dataclass(frozen=True)
class Contrast:
    """Uses of a variant and of a usual form, in the texts that may have a habit and elsewhere.

    `scale` is the length of the first group over that of the second.
    """

    variant: Amount
    usual: Amount
    variant_elsewhere: Amount
    usual_elsewhere: Amount
    scale: Amount

    def in_both(self, here: Amount, elsewhere: Amount) -> Amount:
        """The least of two counts, and of what each leads one to expect in the other group."""
        return np.minimum(here / np.maximum(self.scale, 1), elsewhere * np.minimum(self.scale, 1))

    @property
    def total(self) -> Amount:
        """Uses of either form in the first group."""
        return self.variant + self.usual

    @property
    def total_elsewhere(self) -> Amount:
        """Uses of either form in the second."""
        return self.variant_elsewhere + self.usual_elsewhere

    @property
    def is_stray(self) -> Amount:
        """The second group hardly has the variant."""
        return self.variant_elsewhere <= STRAY_SHARE * self.total_elsewhere

    @property
    def is_replaced(self) -> Amount:
        """The variant takes the usual form's place: that is rarer, and their sum much the same."""
        expected = self.scale * self.total_elsewhere
        return (
            self.is_stray
            & (self.in_both(self.variant, self.usual_elsewhere) >= LEAST_USES)
            & (self.variant >= LEAST_SHARE * self.total)
            & (self.usual <= (1 - LEAST_SHARE) * expected)
            & (self.total < MOST_DRIFT * expected)
            & (expected < MOST_DRIFT * self.total)
        )

    @property
    def is_telling(self) -> Amount:
        """Both forms are in use, and each group has enough of them to show a preference."""
        used = np.minimum(self.variant + self.variant_elsewhere, self.usual + self.usual_elsewhere)
        return np.minimum(self.in_both(self.total, self.total_elsewhere), used) >= LEAST_USES

    @property
    def is_raised(self) -> Amount:
        """The second group has the variant less often than the first leads one to expect."""
        return self.variant_elsewhere <= (1 - LEAST_SHARE) * (self.variant / self.scale)

    @property
    def is_one_word(self) -> bool:
        """Given that there is a habit, whether one pair of forms follows it.

        They may also be two words, as `fight` and `sight` are, that the habit has run together.
        """
        expected = self.variant / self.scale  # elsewhere, if it were a word like any other
        if self.variant_elsewhere and expected > MOST_DRIFT * self.total_elsewhere:
            return False
        if expected >= SURE_ABSENCE and self.variant_elsewhere <= STRAY_SHARE * expected:
            return True
        shift = self.variant / self.total - self.variant_elsewhere / self.total_elsewhere
        odds = self.variant * self.usual_elsewhere, self.usual * self.variant_elsewhere
        return self.is_raised and shift >= LEAST_SHARE and odds[0] > LEAST_ODDS_RATIO * odds[1]


def are_several(edit: Edit, words: np.ndarray | list[str]) -> bool:
    """Are these enough words to make a habit? One, in all its inflections, is an author's choice.

    There are far more long edits than short ones to agree by chance, so they need more words.
    A word of one or two letters is an edit away from too many others to count.
    """
    stems = {word[:STEM_LETTERS] for word in words if len(word) > 2}
    return len(stems) >= FEWEST_STEMS + max(len(edit.variant), len(edit.usual)) - 1


def is_habit(edit: Edit, contrast: Contrast, pairs: np.ndarray) -> bool:
    """Does an edit replace several words, and a good part of those that it links?

    An edit that makes other words or inflections links many pairs that both groups use.
    """
    replaced = contrast.is_replaced
    if not are_several(edit, pairs[replaced, 1]):
        return False
    telling = contrast.is_telling
    against = telling & ~contrast.is_stray
    if not is_ending(edit, pairs[replaced]):
        # A variant may happen to be a word, as `fight` is. It is no objection if `sight` is gone.
        against &= contrast.usual > STRAY_SHARE * contrast.total
    number = replaced.sum()
    return number >= max(LEAST_AGREEMENT * (number + against.sum()), LEAST_SHARE * telling.sum())


def is_ending(edit: Edit, pairs: np.ndarray) -> bool:
    """Does the edit only put one ending for another, as inflection does?"""
    are_letters = edit.variant.isalpha() and edit.usual.isalpha()
    return are_letters and all(one[-3:] != other[-3:] for one, other in pairs)


def may_be_grammar(edit: Edit, contrast: Contrast, pairs: np.ndarray) -> bool:
    """Is this an ending in too few words to tell it from a change of tense?

    A short story can keep to `looks` or to `looked`, but much text has both.
    """
    replaced = contrast.is_replaced
    is_absent = contrast.variant_elsewhere <= ABSENT_SHARE * contrast.total_elsewhere
    uses = np.sort(contrast.usual_elsewhere[replaced & is_absent])[-3:].sum()
    return is_ending(edit, pairs[replaced]) and uses < LEAST_ENDING_USES
