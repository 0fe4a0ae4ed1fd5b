"""Which features a model is to use, and choosing them from the known texts."""

from collections.abc import Collection
from dataclasses import dataclass, make_dataclass
from typing import Any, Self

import numpy as np

from bayesattrib.counts.counts import PAIRS, PUNCTUATION, WORDS, Counts
from bayesattrib.counts.streams.registry import STREAMS
from bayesattrib.errors import InputError
from bayesattrib.features.vocabulary import Vocabulary, coarsen_pairs
from bayesattrib.features.words import choose_words, most_frequent, topic_free

# A field for each stream in the registry.
StreamSizes: Any = make_dataclass(
    "StreamSizes",
    [(kind.option, type(kind.default), kind.default) for kind in STREAMS.values()],
    frozen=True,
    kw_only=True,
)


@dataclass(frozen=True)
class Features(StreamSizes):
    """The streams of evidence. A count of 0 turns a stream off.

    Attributes
    ----------
    words
        "frequent", "function", "distinguishing", the path of a word list, or the words themselves.
    word_count, pairs, characters, typography, lemmas, tags
        The most features to take from each stream.
    punctuation
        Whether to use the marks `, ; : . ! ?`, alone and inside pairs.
    pair_tokens
        How many frequent tokens keep their identity inside a pair.
    least_count
        A feature chosen by frequency must occur this often in the known texts.
    mask_content
        Let no topic word count: only function words do, alone and inside pairs, and lemmas and
        character n-grams are off. In a language without a list, the evenly used words stand in.
    """

    words: str | tuple[str, ...] = "frequent"
    pair_tokens: int = 300
    least_count: int = 5
    mask_content: bool = False

    def __post_init__(self) -> None:
        if not isinstance(self.words, str):
            object.__setattr__(self, "words", tuple(self.words))
        for name in ("pair_tokens", "least_count", *(kind.option for kind in STREAMS.values())):
            number = getattr(self, name)
            if not isinstance(number, int) or number < 0:
                raise InputError(f"{name} must be a whole number, 0 or more, not {number!r}")

    @classmethod
    def commonest(cls, streams: Collection[str], number: int) -> Self:
        """The `number` commonest terms of each of these streams, and no others."""
        sizes = {k.option: type(k.default)(number * (n in streams)) for n, k in STREAMS.items()}
        return cls(**sizes)

    @property
    def streams(self) -> tuple[str, ...]:
        """The streams to count. Words always are, because they give a text its length."""
        return tuple(
            name
            for name, kind in STREAMS.items()
            if name == WORDS
            or (getattr(self, kind.option) and not (self.mask_content and kind.topical))
        )


def choose_vocabulary(known: Counts, features: Features) -> Vocabulary:
    """The features for these known texts. A stream that was not counted is left out."""
    streams = [name for name in features.streams if name in known.streams]
    terms = {name: known.streams[name].terms for name in streams}
    totals = {name: known.totals(name).sum(0) for name in streams}
    if features.mask_content:
        allowed = choose_words(known, topic_free(known), len(terms[WORDS]))
        totals[WORDS] = totals[WORDS] * terms[WORDS].isin(allowed)

    tokens: list[str] = []
    if PAIRS in streams:
        single = [name for name in (WORDS, PUNCTUATION) if name in streams]
        tokens = most_frequent(
            terms[WORDS].append([terms[name] for name in single[1:]]),
            np.concatenate([totals[name] for name in single]),
            features.pair_tokens,
        )
        codes, terms[PAIRS] = coarsen_pairs(known.streams[PAIRS], tuple(tokens))
        totals[PAIRS] = np.bincount(codes, totals[PAIRS])

    chosen = {}
    for name in streams:
        kind = STREAMS[name]
        most = (
            len(terms[name]) if isinstance(kind.default, bool) else getattr(features, kind.option)
        )
        if name == WORDS and features.words != "frequent" and most:
            chosen[name] = choose_words(known, features.words, most)
            if features.mask_content:
                chosen[name] = [word for word in chosen[name] if word in allowed]
        else:
            least = min(features.least_count, totals[name].max(initial=0))
            common = np.where(totals[name] >= least, totals[name], 0)
            chosen[name] = most_frequent(terms[name], common, most)
    labelled = dict.fromkeys((label, name) for name in chosen for label in chosen[name])
    if not labelled:
        raise InputError(
            "no feature is left to model: every stream is off, or empty in these texts"
        )
    labels, names = zip(*labelled, strict=True)
    return Vocabulary(labels, names, tuple(tokens))
