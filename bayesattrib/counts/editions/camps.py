"""Finding the spelling habits on which the known texts take sides."""

from collections import defaultdict
from dataclasses import dataclass

import numpy as np

from bayesattrib.counts.editions.contrast import (
    FEWEST_STEMS,
    LEAST_SHARE,
    LEAST_USES,
    STRAY_SHARE,
    Contrast,
    is_habit,
    may_be_grammar,
)
from bayesattrib.counts.editions.edits import Edit
from bayesattrib.counts.editions.neighbours import Neighbours

PAIRS_AT_ONCE = 4096
NEARLY = 0.8


@dataclass(frozen=True)
class Split:
    """How the texts divide over one edit.

    Attributes
    ----------
    pairs
        The variants and usual forms that show it, each with the variant's share and its uses.
    sides
        For each text, 1 if it has the habit, -1 if it does not, and 0 if it does not show.
    is_doubtful
        It could be grammar, and counts only where another habit divides the texts alike.
    """

    edit: Edit
    pairs: dict[tuple[str, ...], tuple[float, float]]
    sides: np.ndarray
    is_doubtful: bool

    def agrees_with(self, sides: np.ndarray) -> bool:
        """Do those sides part the texts nearly as these do, either way round?"""
        return bool(abs(self.sides @ sides) >= NEARLY * (self.sides @ self.sides))


@dataclass(frozen=True)
class WordTable:
    """The counts of some words (rows) in texts of these lengths."""

    words: np.ndarray
    counts: np.ndarray
    lengths: np.ndarray

    def contrast(self, pairs: np.ndarray, leaning: np.ndarray) -> Contrast:
        """The uses of these pairs in the texts whose `leaning` is above 0, and below it.

        The leaning is one for each text, or one for each pair and text.
        """
        uses, has, lacks = self.counts[pairs.T], leaning > 0, leaning < 0
        variant, usual = np.vecdot(uses, has)
        variant_elsewhere, usual_elsewhere = np.vecdot(uses, lacks)
        scale = np.maximum(has @ self.lengths, 1) / np.maximum(lacks @ self.lengths, 1)
        return Contrast(variant, usual, variant_elsewhere, usual_elsewhere, scale)


def find_splits(table: WordTable) -> list[Split]:
    """The habits that the table shows, the best attested first."""
    links = Neighbours(table.words).of(table.words)
    pairs = links.pairs
    parts = np.array_split(pairs, len(pairs) // PAIRS_AT_ONCE + 1)
    ballots = np.concatenate([divisive_votes(*table.counts[part.T]) for part in parts])
    hopeful = links.by_edit(table.words, ballots.any(1))
    splits = []
    for edit, own in hopeful.items():
        vote = ballots[own]
        # Each pair is judged on the sides that the others give, or any pair would bear itself out.
        splits.append(split_by(edit, pairs[own], vote.sum(0) - vote, table))
    # Texts that one habit has parted can show others, which they follow too loosely to part them.
    for sides in {s.sides.tobytes(): s.sides for s in distinct(splits, table.lengths)}.values():
        replaced = np.concatenate([table.contrast(part, sides).is_replaced for part in parts])
        splits += [
            split_by(edit, pairs[own], sides, table)
            for edit, own in hopeful.items()
            if replaced[own].sum() >= FEWEST_STEMS
        ]
    return distinct(splits, table.lengths)


def votes(variant: np.ndarray, usual: np.ndarray) -> np.ndarray:
    """1 where a text prefers the variant, -1 where it avoids it, and otherwise 0."""
    total = variant + usual
    return (variant >= LEAST_SHARE * total).astype(np.int8) - (variant <= STRAY_SHARE * total)


def divisive_votes(variant: np.ndarray, usual: np.ndarray) -> np.ndarray:
    """The `votes` on pairs whose variant is mostly in texts that prefer it, if others avoid it."""
    vote = votes(variant, usual)
    preferred = np.vecdot(variant, vote > 0)
    avoided = np.vecdot(usual, vote < 0)
    divides = (np.minimum(preferred, avoided) >= LEAST_USES) & (2 * preferred >= variant.sum(1))
    return vote * divides[:, None]


def split_by(edit: Edit, pairs: np.ndarray, leaning: np.ndarray, table: WordTable) -> Split | None:
    """The split by one edit, if it is a habit of the texts whose `leaning` is above 0."""
    contrast, forms = table.contrast(pairs, leaning), table.words[pairs]
    if not is_habit(edit, contrast, forms):
        return None
    shown = contrast.is_replaced
    sides = np.sign(leaning if leaning.ndim == 1 else votes(*table.counts[pairs[shown].T]).sum(0))
    uses = contrast.variant[shown]
    amounts = zip(uses / contrast.total[shown], uses, strict=True)
    found = dict(zip(map(tuple, forms[shown]), amounts, strict=True))
    return Split(edit, found, sides, may_be_grammar(edit, contrast, forms))


def distinct(tried: list[Split | None], lengths: np.ndarray) -> list[Split]:
    """Without the splits that restate another, in a narrower setting or the other way round.

    The way with more words behind it leads to the more consistent spelling. Where both are about as
    consistent, the spelling of the greater part of the texts wins.
    """

    def rank(split: Split) -> tuple[float, int, Edit]:
        weight = NEARLY if split.sides @ lengths > 0 else 1
        return -len(split.pairs) * weight, len("".join(split.edit)), split.edit

    splits = without_echoes([split for split in tried if split])
    sure = [split.sides for split in splits if not split.is_doubtful]
    kept: list[Split] = []
    explained: set[str] = set()
    for split in sorted(splits, key=rank):
        is_borne_out = any(map(split.agrees_with, sure))
        if is_borne_out and 2 * sum(map(explained.isdisjoint, split.pairs)) > len(split.pairs):
            kept.append(split)
            explained.update(*split.pairs)
    return kept


def without_echoes(splits: list[Split]) -> list[Split]:
    """Without the splits whose variants another habit pairs more fully with other forms.

    Where `last` is written `laft`, it looks like the other texts' variant of `lad`.
    """

    having = np.array([split.sides > 0 for split in splits])
    claims = sorted(
        (share, pair, number)
        for number, split in enumerate(splits)
        for pair, (share, _) in split.pairs.items()
    )
    claims_to = defaultdict(list)
    for share, (variant, usual), number in reversed(claims):
        claims_to[usual].append((share, variant, number))

    def is_echo(split: Split) -> bool:
        lacking = split.sides < 0
        is_rival = (2 * having[:, lacking].sum(1) > lacking.sum()).tolist()
        lost = 0.0
        for (variant, usual), (share, uses) in split.pairs.items():
            rivals = (claim[:2] for claim in claims_to.get(variant, ()) if is_rival[claim[2]])
            other_share, partner = next(rivals, (0, usual))
            lost += uses if partner != usual and other_share > share else -uses
        return lost > 0

    return [split for split in splits if not is_echo(split)]
