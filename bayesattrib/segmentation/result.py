"""The result of a segmentation."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass

import pandas as pd

from bayesattrib.attribution.result import Attribution
from bayesattrib.counts.counts import Counts
from bayesattrib.segmentation.places import places_of
from bayesattrib.segmentation.tables import Hands


@dataclass(frozen=True, repr=False)
class Segments:
    """The hands along each disputed text. Words are numbered from 1; intervals hold 90%.

    Attributes
    ----------
    table
        A row per `text`, passage (`first_word` to `last_word`) and hypothesis, as in
        `segments.csv`. `closed_set_probability` assumes that a candidate wrote the passage.
    summary
        A row per text: the probability that it is mixed, whether that was `calibrated` on this
        corpus, and its two largest shares.
    changes
        A row per change of hand: the `word` that it follows, an interval for that, the
        `probability` of a change thereabouts, and the likeliest author `before` and `after`. Then
        its `place` in words, with the `words_before` and `words_after` it.
    shares
        A row per text and hypothesis: its expected share of the words, with an interval.
    divisions
        Like `table`, with a row per `division` and hypothesis; empty unless `by` was given.
    attribution
        The texts attributed as wholes, with the fit and the prior; None with no candidates.
    counts
        What the passages were cut from. With `by`, each division is a disputed text there.
    """

    table: pd.DataFrame
    summary: pd.DataFrame
    changes: pd.DataFrame
    shares: pd.DataFrame
    divisions: pd.DataFrame
    attribution: Attribution | None
    counts: Counts
    notices: tuple[str, ...] = ()

    def __repr__(self) -> str:
        return self.summary.to_string()

    def _repr_html_(self) -> str:
        return self.summary.to_html(max_rows=100)


def tabulated(
    hands: Mapping[str, Hands], counts: Counts, result: Attribution | None, notices: list[str]
) -> Segments:
    """All the texts' tables, one below another."""

    def stacked(part: Callable[[Hands], pd.DataFrame]) -> pd.DataFrame:
        tables = pd.concat({text: part(found) for text, found in hands.items()}, names=["text"])
        return tables.reset_index(level=0).reset_index(drop=True)

    return Segments(
        stacked(Hands.table),
        stacked(Hands.summary).set_index("text"),
        stacked(lambda own: own.changes.join(places_of(counts, own.passages, own.changes.word))),
        stacked(Hands.shares),
        stacked(Hands.divisions),
        result,
        counts,
        tuple(notices),
    )
