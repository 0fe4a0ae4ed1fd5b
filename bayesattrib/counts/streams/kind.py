"""What a stream must say about itself, and what it is counted from."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass

import numpy as np

from bayesattrib.corpus.corpus import Corpus
from bayesattrib.corpus.settings import Settings
from bayesattrib.counts.arrays import with_gaps
from bayesattrib.counts.counts import Stream
from bayesattrib.counts.tokens import Tokens
from bayesattrib.counts.words import GAP


@dataclass(frozen=True)
class Material:
    """The texts, as read and as tokens, and the choices that bear on counting them.

    `omit` marks the words of some texts, by name, that have been left out of the tokens.
    """

    corpus: Corpus
    tokens: Tokens
    settings: Settings
    pair_tokens: tuple[str, ...]
    omit: Mapping[str, np.ndarray]

    def aligned(
        self, name: str, length: int, points: np.ndarray, units: np.ndarray
    ) -> tuple[np.ndarray, np.ndarray]:
        """Symbols for a text of `length` words, less what is omitted, and each one's word.

        `units` numbers each symbol by the stream's own division of the text. That is not quite the
        division into words, so each unit takes its share of them.
        """
        omit = self.omit.get(name, np.zeros(length, bool))
        word = units * len(omit) // (units[-1] + 1)
        points, places = with_gaps(points, omit[word], ord(GAP))
        return points, (np.cumsum(~omit) - 1)[word[places]]


@dataclass(frozen=True)
class StreamKind:
    """One kind of evidence.

    Attributes
    ----------
    name
        Its key in `Counts.streams`, and after `--` its option.
    count
        Counts it in the blocks of `Material.tokens`; None if the texts do not hold it.
    description, summary
        A sentence for the report, and the option's help.
    default
        The most features to use, or for a stream with few terms whether to use them.
    field
        The name of that number in `Features`, if it is not `name`.
    template
        How a term is shown, so that no two streams' features have one name.
    topical
        Its terms hold topic words or parts of them, which cannot be picked out.
    overlapping
        Its terms are runs that overlap, so one habit is counted several times over.
    """

    name: str
    count: Callable[[Material], Stream | None]
    description: str
    summary: str
    default: int | bool = 0
    field: str = ""
    template: str = "{}"
    topical: bool = False
    overlapping: bool = False

    @property
    def option(self) -> str:
        """Its field in `Features`."""
        return self.field or self.name
